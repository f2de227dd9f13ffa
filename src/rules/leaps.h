/* Single steps carry too little: a pour would stack into a tower and slowly melt. So a cell may also leap
 * along its row, through its own kind or a heap, straight to an exit. All leaps of a step have one random
 * length. */
#pragma once

#include "rules/planner.h"

ALWAYS_INLINE lanes under_falling_kind(const planner *plan, int x) {
    return beneath(window_plane(plan->site, ROW_OWN, PLANE_FALLS, x),
                   window_plane(plan->site, ROW_ABOVE, PLANE_FALLS, x), 1);
}

/* Who may leap, what they may pass, and what must be at their backs to push them. */
typedef struct runway {
    strip leapers, mixture;
    strip own_lips, other_lips; /* For a powder: the grains that could slide off by themselves. */
    const strip *through, *pushers;
} runway;

ALWAYS_INLINE int load_rows(const planner *plan, traits powder) {
    return (plan->wanted.leap_cells * powder.slope + EVEN_SLOPE - 1) / EVEN_SLOPE;
}

/* Around the grains that have enough on them to leap. A low heap has none. */
ALWAYS_INLINE span loaded_columns(const planner *plan, traits powder) {
    const int rows = load_rows(plan, powder);
    extent loaded = 0;
    FOR_COLUMNS (x, plan->unmoved)
        loaded |=
            extent_of(x, strip_at(plan->kind, x) & strip_at(&plan->idle, x) & under_powder(plan, x, rows));
    return span_of_extent(loaded);
}

ALWAYS_INLINE void map_runway(const planner *plan, span columns, traits mover, pressure pushed, runway *way) {

    way->through = pushed == BY_MIXTURE || !phase_flows(mover.phase) ? &way->mixture : &plan->path;
    way->pushers = pushed == BY_MIXTURE ? &plan->movers : plan->kind;
    FOR_COLUMNS (x, columns) {
        lanes leapers = strip_at(plan->kind, x) & strip_at(&plan->idle, x);
        if (pushed == BY_MIXTURE) {
            phases own = window_phases(plan->site, ROW_OWN, x);
            strip_put(&way->mixture, x, own.air | own.gas | own.liquid);
        } else {
            leapers &= ~strip_at(&plan->yields->ahead, x);
        }
        if (pushed == BY_LEVELLING) leapers &= ~under_falling_kind(plan, x);
        if (mover.phase == SCREE_PHASE_POWDER) {
            /* It is pushed only by a heap that is too steep to stand. */
            leapers &= under_powder(plan, x, load_rows(plan, mover));
            const lanes loaded = under_powder(plan, x, 1);
            strip_put(&way->own_lips, x,
                      strip_at(plan->kind, x) & (mover.slope > EVEN_SLOPE ? loaded : ~NO_LANES));
            strip_put(&way->other_lips, x, window_phases(plan->site, ROW_OWN, x).powder & loaded);
            /* It passes other buried matter too, or a skin of that would hold a tower up. */
            strip_put(&way->mixture, x,
                      strip_at(plan->kind, x) | (strip_at(&plan->movers, x) & under_falling_kind(plan, x)));
        }
        strip_put(&way->leapers, x, leapers);
    }
}

ALWAYS_INLINE void plan_leaps(planner *plan, traits mover) {
    const int length = plan->wanted.leap_cells;
    const bool fluid = phase_flows(mover.phase);

    const pressure pushed = mover.phase == SCREE_PHASE_LIQUID ? plan->pressure : BY_LEAPS;
    if ((fluid && length > mover.reach) || (pushed == BY_CURRENT && !plan->has_lighter)) return;
    strip landings, candidates;
    extent any = 0;
    const span starts = fluid ? plan->unmoved : loaded_columns(plan, mover),
               in_reach = span_near(plan->columns, starts, length);
    if (span_is_empty(starts)) return;
    FOR_COLUMNS (x, in_reach) {
        lanes open =
            vacant_at(plan, x) & strip_at(&plan->exits, x) & ~(fluid ? strip_at(&plan->held, x) : NO_LANES);
        if (pushed == BY_MIXTURE) open &= ~strip_at(&plan->movers, x);
        if (pushed == BY_CURRENT) open &= strip_at(&plan->movers, x);
        strip_put(&landings, x, open);
        any |= extent_of(x, open);
    }
    if (!any) return;
    const span ending = span_near(in_reach, span_of_extent(any), 0);
    runway way;
    map_runway(plan, span_near(plan->seen, ending, length), mover, pushed, &way);
    for (int from = 0; from < 2; from++) {
        const int back = from ? 1 : -1;
        uint64_t columns = 0, hopeful = 0;
        /* Sifted without a branch first, since no CPU can predict which vectors are left. */
        FOR_COLUMNS (x, ending) {
            lanes ends = strip_at(&landings, x) & strip_at(&way.leapers, x + back * length) &
                         strip_at(way.pushers, x + back * (length + 1)) & strip_at(way.through, x + back);
            /* A leap only hurries a slide that is under way, so a heap that sleeps has none left to make. */
            if (!fluid)
                ends &= strip_at(&way.own_lips, x + back) |
                        (strip_at(&way.other_lips, x + back) & ~strip_at(&plan->movers, x) &
                         ~behind(FALLING, strip_at(&plan->movers, x), strip_at(&plan->rim_movers, x)));
            strip_put(&candidates, x, ends);
            hopeful |= (uint64_t)lanes_any(ends) << x;
        }
        FOR_EACH_BIT (x, hopeful) {
            lanes ends = strip_at(&candidates, x);
            const uint64_t *through = &way.through->words[strip_index(x)];
#pragma GCC unroll 1
            for (ptrdiff_t passed = 2; passed < length; passed++) ends &= lanes_load(through + back * passed);
            strip_add(&plan->wanted.leaps[from], x, ends);
            columns |= lanes_nonzero(ends) << x;
        }
        plan->wanted.leap_columns[from] |= columns;
    }
}
