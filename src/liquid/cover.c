#include "liquid/cover.h"

/* A taller cover counts as sealed, which bounds the time of a probe. */
enum { TALLEST_COVER = 4096 };

ALWAYS_INLINE fluid_run fluid_run_at(const grid *cells, int32_t x, int32_t y) {
    fluid_run found = {.end = round_down(y, CHUNK) - 1};
    const cell_planes *planes = grid_locate(cells, x, y, &found.cell);
    if (!planes) return found;
    const int row = bit_of_row(y), column = x & (CHUNK - 1);
    if (!(planes->plane[PLANE_FLOWS][column] >> row & 1))
        return (fluid_run){(planes->plane[PLANE_FALLS][column] | planes->plane[PLANE_SOLID][column]) >> row &
                                   1
                               ? plane_bit(PLANE_SOLID)
                               : 0,
                           y};
    found.cell = 0;
    uint64_t differs = 0;
    for (int plane = 0; plane < cells->usage.moving_planes;
         plane = plane == PLANE_FLOWS ? PLANE_MATERIAL : plane + 1) {
        const uint64_t word = planes->plane[plane][column], own = broadcast_bit(word, row);
        found.cell |= (cell_bits)own & plane_bit(plane);
        differs |= word ^ own;
    }
    if (differs >> row) found.end = y - lowest_bit(differs >> row);
    return found;
}

fluid_run scree_fluid_run_at(const grid *cells, int32_t x, int32_t y) {
    return fluid_run_at(cells, x, y);
}

cover scree_probe_cover(const grid *cells, int32_t x, int32_t y, scree_material liquid) {
    const scree_materials *set = cells->materials;
    cover found = {COVER_UNSETTLED, y, SCREE_AIR, 0};
    for (float heaviest = set->traits[liquid].density;;) {
        const fluid_run next = fluid_run_at(cells, x, found.top);
        const cell_bits cell = y - found.top < TALLEST_COVER ? next.cell : plane_bit(PLANE_SOLID);
        if (!(cell & plane_bit(PLANE_FLOWS))) {
            found.end = !cell ? COVER_OPEN : found.top == y ? COVER_UNSETTLED : COVER_SEALED;
            return found;
        }
        const scree_material material = material_of(cell);
        const bool is_liquid = cell & plane_bit(PLANE_FALLS), falling = cell & PLANES_OF(SPEED);
        const float density = set->traits[material].density;
        if (is_liquid && (falling || density > heaviest || density == set->traits[liquid].density))
            return found;
        if (found.top == y) found.first = material;
        int32_t end = max_i32(next.end, y - TALLEST_COVER);
        if (is_liquid) found.weight += (uint64_t)(found.top - end) * set->chemistry[material].weight;
        found.top = end;
        heaviest = density;
    }
}
