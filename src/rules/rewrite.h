/* Turning cells of a window into another material. */
#pragma once

#include "rules/strips.h"

/* The planes that it sets and those that it leaves alone. */
typedef struct rewrite {
    cell_bits set, kept;
    layer_set cleared;
    bool shaded;
} rewrite;

#define SPENT_PLANES (PLANES_OF(BUSY) | PLANES_OF(REACTED))

/* As an edit would. */
static inline rewrite replacing_with(const scree_materials *set, scree_material material) {
    return (rewrite){cell_of(set, material) | SPENT_PLANES, PLANES_OF(CUT), ALL_LAYERS,
                     set->traits[material].shaded};
}

/* Some columns of the task's own row of chunks. Material planes from `end_plane` on are 0 before and after.
 */
ALWAYS_INLINE void rewrite_vector(const grid *cells, const site *owner, int x, lanes changed, rewrite how,
                                  int end_plane, const noise shades[SHADE_BITS]) {
    const cell_bits written =
        (plane_bit(PLANE_COUNT) - 1) & ~how.kept & ~(plane_bit(PLANE_SOLID) - plane_bit(end_plane));
    uint64_t *words = window_words(owner, ROW_OWN, 0, x, LANE_COUNT);
    cell_planes *planes = window_cells(owner, x, 0);
    if (cells->collapse && !((how.set | how.kept) & plane_bit(PLANE_SOLID)))
        lanes_or_into(words + PLANE_CUT * CHUNK, changed & terrain_at(planes, x & (CHUNK - 1)));
    FOR_LAYER_PLANES (numbers, planes, how.cleared)
        lanes_store(numbers + (x & (CHUNK - 1)), lanes_load(numbers + (x & (CHUNK - 1))) & ~changed);
    FOR_EACH_BIT (plane, written)
        lanes_store(words + plane * CHUNK, lanes_select(changed, lanes_all(broadcast_bit(how.set, plane)),
                                                        lanes_load(words + plane * CHUNK)));
    for (int bit = 0; how.shaded && bit < SHADE_BITS; bit++)
        lanes_or_into(words + (PLANE_SHADE + bit) * CHUNK, changed & noise_lanes(shades[bit], x));
    if (!how.shaded || !cells->materials->appearances[material_of(how.set)].texture.words) return;
    uint64_t rows[LANE_COUNT];
    lanes_store(rows, changed);
    FOR_EACH_BIT (lane, lanes_nonzero(changed))
        shade_by_texture(cells->materials, material_of(how.set), owner->chunk, planes, x + lane, rows[lane]);
}

/* Any one cell of the window. */
static inline void rewrite_cell(const grid *cells, const site *owner, int x, int y, rewrite how,
                                uint64_t random) {
    cell_planes *planes = window_cells(owner, x, y);
    const scree_point at = {owner->chunk->x * CHUNK + x, owner->chunk->y * CHUNK + y};
    const cell_bits old = cell_read(planes, x, y, 0, PLANE_COUNT),
                    shade = how.shaded ? cell_made_at(cells->materials, material_of(how.set), at, random) &
                                             PLANES_OF(SHADE)
                                       : 0;
    cell_flip(planes, x, y, old ^ cell_replacing(cells, old, (old & how.kept) | how.set | shade));
    FOR_EACH_LAYER (each, planes->attached & how.cleared) layer_write(planes, each, x, y, 0);
}
