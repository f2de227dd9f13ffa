/* Reading a chunk's planes, whatever its form of storage. */
#pragma once

#include "simd/lanes.h"
#include "world/grid.h"

typedef struct view {
    const cell_planes *planes; /* Null where every cell is `uniform`. */
    cell_bits uniform;
} view;

#define VIEW_OF_WALL ((view){NULL, plane_bit(PLANE_SOLID)})

/* A page that does not exist is air. */
static inline view view_of_chunk(const grid *cells, const chunk *viewed) {
    if (viewed && viewed->cells) return (view){viewed->cells, 0};
    return (view){NULL, viewed ? cell_of(cells->materials, viewed->material) : 0};
}

/* Outside the world, and on a page that a confined world lacks, it is a wall. */
static inline view view_at(const grid *cells, int32_t x, int32_t y) {
    const chunk *found = scree_directory_find(&cells->pages, x, y);
    if (found && found->cells) return (view){found->cells, 0};
    return box_contains(grid_chunks(cells), x, y) && (found || !cells->pages.confined)
               ? view_of_chunk(cells, found)
               : VIEW_OF_WALL;
}

ALWAYS_INLINE lanes view_plane(view of, int plane, int x) {
    return of.planes ? lanes_load(&of.planes->plane[plane][x & (CHUNK - 1)])
                     : lanes_all(spread_bit(of.uniform, plane));
}

ALWAYS_INLINE uint64_t view_word(view of, int plane, int x) {
    return of.planes ? of.planes->plane[plane][x & (CHUNK - 1)] : spread_bit(of.uniform, plane);
}

ALWAYS_INLINE lanes view_matching(view of, int x, scree_material material, int end_plane) {
    lanes same = ~NO_LANES;
    for (int plane = PLANE_MATERIAL; plane < end_plane; plane++)
        same &= view_plane(of, plane, x) ^ ~spread_bit(material, plane - PLANE_MATERIAL);
    return same;
}

/* `words` are some columns of a chunk's first plane. */
ALWAYS_INLINE lanes terrain_at(const uint64_t *words) {
    return lanes_load(words + PLANE_SOLID * CHUNK) & ~lanes_load(words + PLANE_BODY * CHUNK);
}
