/* Which chunks the layer pass has work in. */
#include "rules/kernels.h"
#include "rules/kinds.h"

/* Heat can reach a chunk from its ring of cells, corners included. */
#define WITH_RING ((span){-LANE_COUNT, CHUNK + LANE_COUNT})

/* The cells that conduct, and may not be at air's temperature. */
static void find_warm(const grid *cells, const site *tested, int row, strip *found) {
    const uint64_t rows = row == ROW_OWN ? ALL_BITS : rows_in_reach(row) & RIM_BITS;
    const thermal *all = cells->materials->thermals;
    kind_walk walk;
    start_walk(&walk, tested, row, WITH_RING, cells->usage.material_planes);
    FOR_COLUMNS (x, WITH_RING) {
        const cell_planes *planes = window_chunk(tested, row, x);
        const uint64_t *heat =
            planes->carried & LAYER_SET(HEAT) ? layer_at(planes, LAYER_HEAT, x & (CHUNK - 1)) : NULL;
        strip_put(&walk.left, x, ~window_phases(tested, row, x).air & rows);
        strip_put(
            found, x,
            (window_plane(tested, row, PLANE_BURNING, x) | numbers_nonzero(heat, HEAT_BITS, WHOLE_COLUMN)) &
                rows);
    }
    while (next_kind(&walk))
        if (all[walk.material].conductance && all[walk.material].start != all[SCREE_AIR].start)
            FOR_COLUMNS (x, walk.columns) strip_add(found, x, strip_at(&walk.cells, x));
}

/* In one step, heat goes up to two cells along each axis. */
static bool is_near_warmth(const grid *cells, const site *tested, const strip *conductors) {
    strip warm[3];
    for (int row = 0; row < 3; row++) find_warm(cells, tested, row, &warm[row]);
    strip *near = &warm[ROW_OWN];
    FOR_COLUMNS (x, WITH_RING) {
        const lanes own = strip_at(near, x);
        lanes grown = own;
        for (int rows = 1; rows <= 2; rows++)
            grown |= above(own, strip_at(&warm[ROW_BELOW], x), rows) |
                     beneath(own, strip_at(&warm[ROW_ABOVE], x), rows);
        strip_put(near, x, grown);
    }
    near->words[strip_index(-2)] = near->words[strip_index(CHUNK + 1)] = 0;
    lanes met = NO_LANES;
    FOR_COLUMNS (x, OWN_COLUMNS)
        for (int aside = -2; aside <= 2; aside++) met |= strip_at(conductors, x) & strip_at(near, x + aside);
    return lanes_any(met);
}

layer_set KERNEL(scree_screen_layers)(const void *context, const site *tested) {
    const grid *cells = context;
    const cell_planes *own = site_cells(tested);
    unsigned needed = own->carried & (LAYER_SET(HEAT) | LAYER_SET(CHARGE)), near = 0;
    if (needed == LAYER_SET(HEAT) && !cells->usage.charge && !cells->usage.ages &&
        !cells->usage.colored_loose)
        return (layer_set)needed;
    for (int each = 0; cells->usage.charge && each < 9; each++)
        near |= tested->cells[each / 3][each % 3]->carried;
    kind_walk walk;
    strip conductors;
    bool conducts = false;
    for (walk_own_matter(&walk, cells, tested); next_kind(&walk);) {
        const chemistry *acts = &cells->materials->chemistry[walk.material];
        if (acts->age_limit) needed |= LAYER_SET(AGE);
        if (needs_colors(cells, walk.material)) needed |= LAYER_SET(COLOR);
        if (acts->pulse_period || (acts->charge_speed && near & LAYER_SET(CHARGE)))
            needed |= LAYER_SET(CHARGE);
        if (acts->charge_heat && own->carried & LAYER_SET(CHARGE)) needed |= LAYER_SET(HEAT);
        if (!cells->usage.heat || !cells->materials->thermals[walk.material].rise) continue;
        FOR_COLUMNS (x, conducts ? ((span){0, 0}) : OWN_COLUMNS) strip_put(&conductors, x, NO_LANES);
        FOR_COLUMNS (x, walk.columns) strip_add(&conductors, x, strip_at(&walk.cells, x));
        conducts = true;
    }
    if (conducts && !(needed & LAYER_SET(HEAT)) && is_near_warmth(cells, tested, &conductors))
        needed |= LAYER_SET(HEAT);
    return (layer_set)needed;
}
