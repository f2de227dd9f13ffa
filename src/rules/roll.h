/* Rolling a chance for a whole set of cells at once. */
#pragma once

#include "rules/strips.h"

/* Keeps each cell with a chance. It compares a random number with the chance one bit at a time, from the top,
 * and each bit decides half of the cells that are left. So it is exact, yet seldom needs more than a dozen.
 * Returns whether any cell is kept. */
ALWAYS_INLINE bool strip_roll(strip *cells, span columns, chance odds, const noise_tables *tables,
                              uint64_t key) {
    lanes winners = NO_LANES;
    strip undecided;
    FOR_COLUMNS (x, columns) {
        strip_put(&undecided, x, strip_at(cells, x));
        winners |= strip_at(cells, x);
    }
    if (odds == CERTAIN || !lanes_any(winners)) return lanes_any(winners);
    winners = NO_LANES;
    FOR_COLUMNS (x, columns) strip_put(cells, x, NO_LANES);
    /* Two bits a turn, which halves the loads, stores and tests. */
    for (unsigned draw = 0; odds; odds <<= 2, draw += 2) {
        const noise first = noise_draw(tables, key, draw), second = noise_draw(tables, key, draw + 1);
        const uint64_t high = broadcast_bit(odds, 31), low = broadcast_bit(odds, 30);
        lanes left = NO_LANES;
        FOR_COLUMNS (x, columns) {
            lanes before = strip_at(&undecided, x), between = before & noise_lanes(first, x),
                  after = between & noise_lanes(second, x);
            lanes won = ((before ^ between) & high) | ((between ^ after) & low);
            strip_add(cells, x, won);
            strip_put(&undecided, x, after);
            winners |= won;
            left |= after;
        }
        if (!lanes_any(left)) break;
    }
    return lanes_any(winners);
}
