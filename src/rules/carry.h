/* A current carries whatever lies in its liquid: drops of another, and grains on their way down or up. */
#pragma once

#include "grid/noise_lanes.h"
#include "rules/swaps.h"

/* A byte of ones for each block whose speed is one way, with a chance that reaches 1 at a cell a step. */
ALWAYS_INLINE void rows_in_motion(const block_values speeds, int16_t way, const uint8_t *dice,
                                  uint64_t *rows) {
    uint8_t moves[BLOCK_COUNT];
    for (int i = 0; i < BLOCK_COUNT; i++) moves[i] = (uint8_t) - ((int16_t)(speeds[i] * way) > dice[i]);
    memcpy(rows, moves, sizeof moves);
}

/* Adds to the wishes. */
ALWAYS_INLINE void plan_carrying(const site *owner, span columns, noise random, const strip *liquid,
                                 wishes *wanted, tally *restless) {
    const cell_planes *cells = site_cells(owner);

    uint64_t dice[2 * BLOCKS_ACROSS], leftward[BLOCKS_ACROSS], rightward[BLOCKS_ACROSS],
        upward[BLOCKS_ACROSS];
    for (int x = 0; x < 2 * BLOCKS_ACROSS; x += LANE_COUNT) lanes_store(dice + x, noise_lanes(random, x));
    rows_in_motion(cells->current.rightward, -1, (const uint8_t *)dice, leftward);
    rows_in_motion(cells->current.rightward, 1, (const uint8_t *)dice, rightward);
    rows_in_motion(cells->current.upward, 1, (const uint8_t *)(dice + BLOCKS_ACROSS), upward);
    FOR_COLUMNS (x, columns) {
        const lanes around = strip_at(liquid, x), sunk = around << 1 & around >> 1,
                    carried = resting_at(cells, x) & plane_at(cells, PLANE_FALLS, x) & ~around & sunk;
        if (!lanes_any(carried)) continue;

        const lanes left = carried & leftward[x / BLOCK] & strip_at(liquid, x - 1),
                    right = carried & rightward[x / BLOCK] & strip_at(liquid, x + 1),
                    lifted = carried & upward[x / BLOCK];
        /* It has one move a step, so half of the time it goes on sinking or rising. */
        const lanes held = (left | right | lifted) & noise_lanes(random, x + WINDOW_REACH);
        strip_put(&wanted->down, x, strip_at(&wanted->down, x) & ~(held | held << 1));
        strip_add(&wanted->left, x, left);
        strip_add(&wanted->right, x, right);
        strip_add(&wanted->up, x, lifted & held & ~(left | right));
        tally_add(restless, x, left | right | lifted);
    }
}
