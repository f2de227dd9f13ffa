/* What the ground does to a drifting cell: friction slows it, and a slope that it could not rest on speeds it
 * up. */
#include "rules/kernels.h"
#include "rules/strips.h"

/* A slope is measured over so many columns. */
enum { LOOK_AHEAD = 4 };

typedef struct ground {
    strip own, below, air;
} ground;

ALWAYS_INLINE lanes ground_at(const site *owner, int row, int x) {
    return window_plane(owner, row, PLANE_SOLID, x) |
           (window_plane(owner, row, PLANE_FALLS, x) & ~window_plane(owner, row, PLANE_BUSY, x));
}

ALWAYS_INLINE lanes over_ground(const ground *firm, int x, int rows) {
    return above(strip_at(&firm->own, x), strip_at(&firm->below, x), rows);
}

ALWAYS_INLINE void change_drift(cell_planes *cells, int x, lanes faster, lanes slower) {
    faster &= ~(plane_at(cells, PLANE_DRIFT_LAST, x) & plane_at(cells, PLANE_DRIFT + 1, x));
    for (int plane = PLANE_DRIFT; plane <= PLANE_DRIFT_LAST; plane++) {
        const lanes was = plane_at(cells, plane, x);
        lanes_store(&cells->plane[plane][x], was ^ (faster | slower));
        faster &= was;
        slower &= ~was;
    }
}

ALWAYS_INLINE void skid_vector(const grid *all, const site *owner, const ground *firm, int x, lanes sliding,
                               noise random) {
    cell_planes *cells = site_cells(owner);
    const lanes leftward = plane_at(cells, PLANE_LEFTWARD, x), grounded = over_ground(firm, x, 1),
                half = noise_lanes(random, x);
    lanes downhill = NO_LANES,
          stopped = sliding & strip_at(&firm->own, x) >> 1 & plane_at(cells, PLANE_FALLS, x) >> 1;
    for (lanes left = sliding; lanes_any(left);) {
        uint64_t words[LANE_COUNT], alike;
        lanes_store(words, left);
        const int lane = lowest_bit(lanes_nonzero(left));
        const scree_material material =
            column_material(cells, x + lane, words[lane], all->usage.moving_planes, &alike);
        lanes kind = left;
        for (int plane = PLANE_MATERIAL; plane < all->usage.moving_planes; plane++)
            kind &= ~(plane_at(cells, plane, x) ^ broadcast_bit(material, plane - PLANE_MATERIAL));
        left &= ~kind;
        const traits mover = all->materials->traits[material];
        const int drop = mover.phase == SCREE_PHASE_LIQUID ? 2 : 1 + mover.slope * LOOK_AHEAD / EVEN_SLOPE;
        downhill |= kind & ~lanes_select(leftward, over_ground(firm, x - LOOK_AHEAD, drop),
                                         over_ground(firm, x + LOOK_AHEAD, drop));
        if (mover.viscosity >= TOO_THICK_FOR_MOMENTUM) stopped |= kind;
    }
    /* Two that meet at the bottom of a dip would otherwise push on for ever. */
    downhill &= lanes_select(leftward, strip_at(&firm->air, x - 1), strip_at(&firm->air, x + 1));
    /* A liquid runs far over dry ground. */
    const lanes slippery =
        plane_at(cells, PLANE_FLOWS, x) &
        ~above(plane_at(cells, PLANE_FLOWS, x), window_plane(owner, ROW_BELOW, PLANE_FLOWS, x), 1);
    const lanes rubbed = sliding & grounded & half,
                quarter = noise_lanes(random, x - WINDOW_REACH) & noise_lanes(random, x + WINDOW_REACH);
    change_drift(cells, x, rubbed & downhill, rubbed & ~downhill & (~slippery | quarter));
    stop_drifting(cells, x, stopped | ~drifting_at(cells, x));
}

void KERNEL(scree_skid)(const void *context, site *owner, task_scratch *scratch) {
    const step_facts *facts = context;
    const cell_planes *cells = site_cells(owner);
    uint64_t columns = 0;
    FOR_EACH_BIT (x, vectors_holding(owner->drift_columns))
        columns |= lanes_nonzero(drifting_at(cells, x) & ~moving_at(cells, x)) << x;
    columns &= owner->drift_columns;
    if (!columns) return;
    IN_SCRATCH(ground, firm, scratch);
    const span around =
        span_near((span){-MAX_LANES, CHUNK + MAX_LANES}, span_of_box(box_of_bits(columns, 1)), MAX_LANES);
    FOR_COLUMNS (x, around) {
        strip_put(&firm->air, x, window_phases(owner, ROW_OWN, x).air);
        strip_put(&firm->own, x, ground_at(owner, ROW_OWN, x));
        strip_put(&firm->below, x, ground_at(owner, ROW_BELOW, x));
    }
    const noise random =
        noise_draw(&facts->cells->noise, hash_at(facts->drift_key, owner->chunk->x, owner->chunk->y), 1);
    FOR_EACH_BIT (x, vectors_holding(columns))
        if (columns >> x & bit_range(0, LANE_COUNT))
            skid_vector(facts->cells, owner, firm, x,
                        drifting_at(cells, x) & ~moving_at(cells, x) & lanes_from_bits(columns >> x), random);
}
