#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct keyed {
    uint64_t key;
    void *item;
} keyed;

/* Sorts by one signed number and then by another. */
static inline uint64_t position_key(int32_t major, int32_t minor) {
    return ((uint64_t)(uint32_t)major << 32 | (uint32_t)minor) ^ 0x8000000080000000u;
}

/* Stable, and linear when all but a short tail is in order. `scratch` holds `count` entries.
 * Stands in for qsort, which may call malloc behind the host's allocator. */
void scree_sort_keyed(keyed *entries, keyed *scratch, size_t count);
