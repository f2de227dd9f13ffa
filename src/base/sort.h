#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct keyed {
    uint64_t key;
    void *item;
} keyed;

/* Stable, and linear when all but a short tail is in order. `scratch` holds `count` entries.
 * Stands in for qsort, which may call malloc behind the host's allocator. */
void scree_sort_keyed(keyed *entries, keyed *scratch, size_t count);
