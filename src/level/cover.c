#include "level/cover.h"

/* A taller cover counts as sealed, which bounds the time of a probe. */
enum { TALLEST_COVER = 4096 };

static const chunk *chunk_at(const grid *cells, int32_t x, int32_t y) {
    return scree_directory_find(&cells->pages, x >> CHUNK_SHIFT, y >> CHUNK_SHIFT);
}

int32_t scree_end_of_layer(const grid *cells, int32_t x, int32_t y) {
    const cell_planes *planes = chunk_at(cells, x, y)->cells;
    uint64_t differs = 0;
    for (int plane = 0; planes && plane < cells->demands.moving_planes; plane++) {
        if (plane == PLANE_SHADE) plane = PLANE_MATERIAL;
        uint64_t word = planes->plane[plane][x & (CHUNK - 1)];
        differs |= word ^ spread_bit(word, bit_of_row(y));
    }
    differs >>= bit_of_row(y);
    return differs ? y - lowest_bit(differs) : round_down(y, CHUNK) - 1;
}

cover scree_probe_cover(const grid *cells, int32_t x, int32_t y, scree_material liquid) {
    const scree_materials *set = cells->materials;
    cover found = {COVER_UNSETTLED, y, SCREE_AIR, 0};
    for (float heaviest = set->traits[liquid].density;;) {
        cell_bits cell =
            y - found.top < TALLEST_COVER ? scree_grid_cell(cells, x, found.top) : plane_bit(PLANE_SOLID);
        if (!(cell & plane_bit(PLANE_FLOWS))) {
            found.end = !cell ? COVER_OPEN : found.top == y ? COVER_UNSETTLED : COVER_SEALED;
            return found;
        }
        const scree_material material = material_of(cell);
        const bool is_liquid = cell & plane_bit(PLANE_FALLS), falling = cell & (plane_bit(SPEED_BITS) - 1);
        const float density = set->traits[material].density;
        if (is_liquid && (falling || density > heaviest || density == set->traits[liquid].density))
            return found;
        if (found.top == y) found.first = material;
        int32_t end = max_i32(scree_end_of_layer(cells, x, found.top), y - TALLEST_COVER);
        if (is_liquid) found.weight += (uint64_t)(found.top - end) * set->chemistry[material].weight;
        found.top = end;
        heaviest = density;
    }
}
