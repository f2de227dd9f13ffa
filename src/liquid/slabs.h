/* A slab is heavy powder that has come down on a lake in a mass. Grain by grain it would take long to sink,
 * and the liquid would climb inside it. So it weighs on the current, which draws the liquid out from under
 * it. */
#pragma once

#include "liquid/flowing.h"

/* Grains that have three more on them, and liquid right beneath or across a small gap. */
ALWAYS_INLINE lanes slab_feet(phases own, lanes yielding_below, lanes liquid, lanes liquid_below) {
    return own.powder & own.powder >> 1 & own.powder >> 2 & own.powder >> 3 &
           above(own.air | own.liquid, yielding_below, 1) &
           (above(liquid, liquid_below, 1) | above(liquid, liquid_below, 3) | above(liquid, liquid_below, 6));
}

/* A slab sinks more slowly than a current would flow, so its whole weight would make a pump of it. Only its
 * lowest 32 rows count. */
ALWAYS_INLINE lanes slabs_at(const cell_planes *cells, const cell_planes *lower, int x) {
    const phases own = phases_at(cells, x), under = phases_at(lower, x);
    if (!lanes_any(own.powder)) return NO_LANES;
    lanes slabs = slab_feet(own, under.air | under.liquid, pooled_at(cells, x), pooled_at(lower, x)),
          slabs_below = slab_feet(under, NO_LANES, pooled_at(lower, x), NO_LANES);
    if (!lanes_any(slabs | slabs_below)) return NO_LANES;
    lanes joined = own.powder | own.powder >> 1 | own.powder >> 2,
          joined_below = under.powder | under.powder >> 1 | under.powder >> 2;
#pragma GCC unroll 5
    for (int rows = 1; rows < 32; rows *= 2) {
        slabs |= joined & above(slabs, slabs_below, rows);
        slabs_below |= joined_below & slabs_below << rows;
        joined &= above(joined, joined_below, rows);
        joined_below &= joined_below << rows;
    }
    return slabs & own.powder;
}

/* One grain stands for them all. */
static inline bool slabs_sink(const grid *all, const flowing *own, int x) {
    const cell_planes *cells = site_cells(own->site), *lower = cells_beside(own->site, SIDE_BELOW);
    const scree_material grain =
        column_material(cells, x, own->slabs[x], all->usage.moving_planes, &(uint64_t){0});
    return all->materials->traits[grain].density >
           all->materials->traits[cells->current.liquid ? cells->current.liquid : lower->current.liquid]
               .density;
}

static inline void find_slabs(const grid *all, flowing *own) {
    const cell_planes *cells = site_cells(own->site), *lower = cells_beside(own->site, SIDE_BELOW);
    uint64_t columns = 0;
    for (int x = 0; x < CHUNK; x += LANE_COUNT) {
        const lanes slabs = slabs_at(cells, lower, x);
        columns |= lanes_nonzero(slabs) << x;
        lanes_store(own->slabs + x, slabs);
    }
    if (columns && !slabs_sink(all, own, lowest_bit(columns))) memset(own->slabs, 0, sizeof own->slabs);
}
