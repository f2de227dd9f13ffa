/* A current carries whatever lies in its liquid: drops of another, and grains on their way down or up. */
#pragma once

#include "grid/noise_lanes.h"
#include "rules/swaps.h"

/* The rows of a column of blocks whose speed is towards each end, with a chance that reaches 1 at a cell a
 * step. */
ALWAYS_INLINE void rows_in_motion(const int16_t *speeds, uint64_t random, uint64_t rows[2]) {
    rows[0] = rows[1] = 0;
    for (int row = 0; row < BLOCKS_ACROSS; row++, random >>= 8) {
        rows[0] |= (uint64_t)(speeds[row] < -(int)(random & 255)) * 255 << row * BLOCK;
        rows[1] |= (uint64_t)(speeds[row] > (int)(random & 255)) * 255 << row * BLOCK;
    }
}

/* Adds to the wishes. `liquid` is scratch. */
ALWAYS_INLINE void plan_carrying(const site *owner, span columns, int end_plane, noise random, strip *liquid,
                                 wishes *wanted, tally *restless) {
    const cell_planes *cells = site_cells(owner);
    matcher match;
    matcher_init(&match, cells->current.liquid, end_plane);
    FOR_COLUMNS (x, ((span){columns.first - LANE_COUNT, columns.end + LANE_COUNT}))
        strip_put(liquid, x, window_phases(owner, ROW_OWN, x).liquid & window_material(owner, x, &match));
    FOR_COLUMNS (x, columns) {
        const lanes around = strip_at(liquid, x), sunk = around << 1 & around >> 1,
                    carried = resting_at(cells, x) & plane_at(cells, PLANE_FALLS, x) & ~around & sunk;
        if (!lanes_any(carried)) continue;
        uint64_t across[2], up[2];
        const int first = round_down(x, BLOCK);
        rows_in_motion(cells->current.rightward + first, noise_word(random, first), across);
        rows_in_motion(cells->current.upward + first, noise_word(random, first + 1), up);
        const lanes left = carried & across[0] & strip_at(liquid, x - 1),
                    right = carried & across[1] & strip_at(liquid, x + 1), lifted = carried & up[1];
        /* It has one move a step, so half of the time it goes on sinking or rising. */
        const lanes held = (left | right | lifted) & noise_lanes(random, x + WINDOW_REACH);
        strip_put(&wanted->down, x, strip_at(&wanted->down, x) & ~(held | held << 1));
        strip_add(&wanted->left, x, left);
        strip_add(&wanted->right, x, right);
        strip_add(&wanted->up, x, lifted & held & ~(left | right));
        tally_add(restless, x, left | right | lifted);
    }
}
