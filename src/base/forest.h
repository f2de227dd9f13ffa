/* Disjoint sets, in which no parent comes after its child. So one pass in order can number the sets. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline uint32_t forest_root(uint32_t *parents, uint32_t item) {
    while (parents[item] != item) item = parents[item] = parents[parents[item]];
    return item;
}

/* Returns whether they were apart. */
static inline bool forest_join(uint32_t *parents, uint32_t a, uint32_t b) {
    a = forest_root(parents, a);
    b = forest_root(parents, b);
    parents[a > b ? a : b] = a < b ? a : b;
    return a != b;
}
