#include "grid/noise_lanes.h"
#include "grid/stamp.h"
#include "grid/view.h"

static void texture_vector(const grid *cells, const chunk *target, int first, lanes made) {
    uint64_t rows[LANE_COUNT], alike;
    lanes_store(rows, made);
    for (int lane = 0; lane < LANE_COUNT; lane++)
        for (uint64_t left = rows[lane]; left; left &= ~alike) {
            const scree_material material =
                column_material(target->cells, first + lane, left, cells->usage.material_planes, &alike);
            shade_by_texture(cells->materials, material, target, target->cells, first + lane, alike);
        }
}

ALWAYS_INLINE box merge(const grid *cells, const chunk *target, stamp source, bool mixed) {
    cell_planes *planes = target->cells;
    const int material_bits = cells->usage.material_planes - PLANE_MATERIAL;
    const uint16_t code = stamp_code(cells->materials, source.material);
    noise shades[SHADE_BITS];
    scree_grid_shades(cells, target->x, target->y, (uint32_t)cells->step, shades);
    uint64_t columns = 0;
    lanes rows = NO_LANES;
    for (int x = round_down(source.cells->around.x0, LANE_COUNT); x < source.cells->around.x1;
         x += LANE_COUNT) {
#define NEW(plane) (mixed ? lanes_load(&source.mixture[plane][x]) : lanes_all(broadcast_bit(code, plane)))
#define PUT(index, bits)                                                                                     \
    lanes_store(&planes->plane[index][x], lanes_select(changed, bits, lanes_load(&planes->plane[index][x])))
        lanes changed = NO_LANES;
        for (int bit = 0; bit < material_bits; bit++)
            changed |= lanes_load(&planes->plane[PLANE_MATERIAL + bit][x]) ^ NEW(bit);
        changed &= lanes_load(&source.cells->columns[x]) & ~(NEW(STAMP_FALLS) & NEW(STAMP_SOLID));
        if (!lanes_any(changed)) continue;
        columns |= lanes_nonzero(changed) << x;
        rows |= changed;
        for (int plane = 0; plane < PLANE_FALLS; plane++) PUT(plane, NO_LANES);
        for (int bit = 0; bit < SHADE_BITS; bit++)
            PUT(PLANE_SHADE + bit, NEW(STAMP_SHADED) & noise_lanes(shades[bit], x));
        for (int bit = 0; bit < material_bits; bit++) PUT(PLANE_MATERIAL + bit, NEW(bit));
        PUT(PLANE_BURNING, NO_LANES);
        PUT(PLANE_FALLS, NEW(STAMP_FALLS));
        PUT(PLANE_FLOWS, NEW(STAMP_FLOWS));
        if (cells->collapse)
            lanes_or_into(&planes->plane[PLANE_CUT][x], changed & ~NEW(STAMP_SOLID) & terrain_at(planes, x));
        layers_clear(planes, x, changed);
        PUT(PLANE_SOLID, NEW(STAMP_SOLID));
        if (cells->marked) PUT(PLANE_BODY, NO_LANES);
        if (mixed || cells->materials->appearances[source.material].texture.words)
            texture_vector(cells, target, x, changed & NEW(STAMP_SHADED));
    }
    return box_of_bits(columns, lanes_fold_or(rows));
}

box KERNEL(scree_merge_stamp)(const grid *cells, const chunk *target, stamp source) {
    return source.mixture ? merge(cells, target, source, true) : merge(cells, target, source, false);
}
