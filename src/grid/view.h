/* Reading a chunk's planes, whatever its form of storage. */
#pragma once

#include "grid/grid.h"
#include "grid/masks.h"

typedef struct view {
    const cell_planes *planes; /* Null where every cell is `uniform`. */
    cell_bits uniform;
    uint8_t wall_columns, wall_rows; /* Of a uniform chunk: the last ones, where the world ends inside it. */
} view;

#define VIEW_OF_WALL ((view){.uniform = plane_bit(PLANE_SOLID)})

/* Outside the world, and on a page that a confined world lacks, it is a wall. Other missing pages are air. */
static inline view view_at(const grid *cells, int32_t x, int32_t y) {
    const chunk *found = scree_directory_find(&cells->pages, x, y);
    if (found && found->cells) return (view){.planes = found->cells};
    if (!box_contains(grid_chunks(cells), x, y) || (!found && cells->pages.confined)) return VIEW_OF_WALL;
    const box inside = box_within_chunk(cells->bounds, x, y);
    return (view){NULL, found ? cell_of(cells->materials, found->material) : 0, (uint8_t)(CHUNK - inside.x1),
                  (uint8_t)(CHUNK - inside.y1)};
}

ALWAYS_INLINE uint64_t view_word(view of, int plane, int x) {
    if (of.planes) return of.planes->plane[plane][x & (CHUNK - 1)];
    const uint64_t inside = (x & (CHUNK - 1)) < CHUNK - of.wall_columns ? ALL_BITS << of.wall_rows : 0;
    return (broadcast_bit(of.uniform, plane) & inside) | (plane == PLANE_SOLID ? ~inside : 0);
}

ALWAYS_INLINE lanes view_plane(view of, int plane, int x) {
    if (of.planes) return lanes_load(&of.planes->plane[plane][x & (CHUNK - 1)]);
    if (!of.wall_columns) return lanes_all(view_word(of, plane, x));
    uint64_t words[LANE_COUNT];
    for (int lane = 0; lane < LANE_COUNT; lane++) words[lane] = view_word(of, plane, x + lane);
    return lanes_load(words);
}

ALWAYS_INLINE lanes view_matching(view of, int x, scree_material material, int end_plane) {
    lanes same = ~NO_LANES;
    for (int plane = PLANE_MATERIAL; plane < end_plane; plane++)
        same &= view_plane(of, plane, x) ^ ~broadcast_bit(material, plane - PLANE_MATERIAL);
    return same;
}

/* That of the lowest of some cells of a column. */
static inline scree_material view_first_material(view of, int x, uint64_t rows, int end_plane) {
    return of.planes ? column_material(of.planes, x & (CHUNK - 1), rows, end_plane, &(uint64_t){0})
                     : material_of(of.uniform);
}

/* Of a stored chunk or a uniform one. */
ALWAYS_INLINE phases view_phases(view of, int x) {
    return phases_of(view_plane(of, PLANE_FALLS, x), view_plane(of, PLANE_FLOWS, x),
                     view_plane(of, PLANE_SOLID, x));
}
