/* Writing one layer of some cells of a chunk. Air is left out, and storage has been reserved. */
#pragma once

#include "grid/stamp.h"

/* Numbers for a box of cells, from its corner. With `rows` null, every cell gets `sole`. */
typedef struct numbers {
    const uint32_t *rows;
    size_t stride;
    uint32_t sole;
} numbers;

/* The OR of them all. */
uint32_t scree_numbers_union(numbers given, box cells);

void scree_write_layer(grid *cells, chunk *target, const selection *chosen, layer each, numbers given);
