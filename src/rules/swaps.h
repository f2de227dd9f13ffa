/* Carries out the moves that the cells of a chunk wish for, each a swap with a neighbour. */
#pragma once

#include "rules/strips.h"

/* Each strip holds the cells that want to go that way. A cell may want both sides. */
typedef struct wishes {
    strip down, up, left, right;
    /* Leaps are listed by where they end: [0] for those from the left, [1] from the right. */
    strip leaps[2];
    uint64_t leap_columns[2];
    int leap_cells;
    cell_bits planes; /* Those that a cell which moves may have set. */
    bool launches;    /* Whether a cell that goes over a drop keeps its sideways speed. */
} wishes;

ALWAYS_INLINE void wishes_clear(wishes *wanted, span columns) {
    /* Pairing looks a little past the columns. */
    FOR_COLUMNS (x, ((span){columns.first - LANE_COUNT, columns.end + 2 * LANE_COUNT})) {
        strip_put(&wanted->down, x, NO_LANES);
        strip_put(&wanted->up, x, NO_LANES);
        strip_put(&wanted->left, x, NO_LANES);
        strip_put(&wanted->right, x, NO_LANES);
        strip_put(&wanted->leaps[0], x, NO_LANES);
        strip_put(&wanted->leaps[1], x, NO_LANES);
    }
    wanted->leap_columns[0] = wanted->leap_columns[1] = 0;
}

/* Grants as many as it can without giving a cell two turns. Leaps come first, then up and down, and
 * `coin` settles the rest. */
void KERNEL(scree_swaps_grant)(site *owner, span columns, wishes *wanted, noise coin, int end_plane);
