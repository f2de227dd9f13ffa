/* A gas that billows gathers in puffs, and sways. Only a cell that is free to rise does so, and so it still
 * comes to rest. */
#pragma once

#include "rules/planner.h"

/* A cell is drawn to gas that is this near. */
enum { PUFF_REACH = 8, PUFF_SPREAD = 3 };

/* Bands of rows that sway left, and with a shift, right. They slope one way and then the other, and creep
 * upward. */
ALWAYS_INLINE lanes sway_at(const planner *plan, int x) {
    const lanes across =
        (lanes_counting() + (uint64_t)(plan->site->chunk->x * CHUNK + x) + plan->step / 8) & 127;
    const lanes phase = (((across ^ (0 - (across >> 6))) & 63) + plan->step / 4) & 63,
                rows = lanes_all(0xfffff);
    return lanes_shift_by(rows, phase) | lanes_shift_by(rows, phase - CHUNK);
}

/* Changes the wishes of the material that was just planned. */
ALWAYS_INLINE void plan_billows(planner *plan) {
    const span columns = span_near(plan->columns, plan->unmoved, 0),
               wide = {columns.first - MAX_LANES, columns.end + MAX_LANES};
    strip level, higher, lower;
    FOR_COLUMNS (x, wide) {
        const lanes own = window_phases(plan->site, ROW_OWN, x).gas,
                    over = window_phases(plan->site, ROW_ABOVE, x).gas,
                    under = window_phases(plan->site, ROW_BELOW, x).gas;
        lanes up = NO_LANES, down = NO_LANES;
        for (int rows = 1; rows <= PUFF_REACH; rows++) {
            up |= beneath(own, over, rows);
            down |= above(own, under, rows);
            if (rows == PUFF_SPREAD) strip_put(&level, x, own | up | down);
        }
        strip_put(&higher, x, up);
        strip_put(&lower, x, down);
    }
    const noise first = noise_draw(plan->noise, plan->key, 5), second = noise_draw(plan->noise, plan->key, 6);
    FOR_COLUMNS (x, columns) {
        const lanes rising = strip_at(&plan->wanted.up, x) & strip_at(plan->kind, x) &
                             window_phases(plan->site, ROW_OWN, x).gas;
        if (!lanes_any(rising)) continue;
        lanes left = NO_LANES, right = NO_LANES, up = NO_LANES, down = NO_LANES;
        for (int aside = 1; aside <= PUFF_REACH; aside++) {
            left |= strip_at(&level, x - aside);
            right |= strip_at(&level, x + aside);
        }
        for (int aside = -PUFF_SPREAD; aside <= PUFF_SPREAD; aside++) {
            up |= strip_at(&higher, x + aside);
            down |= strip_at(&lower, x + aside);
        }
        const lanes coin = noise_lanes(first, x), other = noise_lanes(second, x), sway = sway_at(plan, x),
                    drawn = coin | other, swayed = rising & ~drawn;
        const lanes leftward = ((rising & drawn & left & ~right) | (swayed & sway)) & vacant_at(plan, x - 1),
                    rightward = ((rising & drawn & right & ~left) |
                                 (swayed & (sway << CHUNK / 2 | sway >> CHUNK / 2))) &
                                vacant_at(plan, x + 1),
                    waiting = rising & down & ~up & coin;
        strip_put(&plan->wanted.up, x, strip_at(&plan->wanted.up, x) & ~(leftward | rightward | waiting));
        strip_add(&plan->wanted.left, x, leftward);
        strip_add(&plan->wanted.right, x, rightward);
    }
}
