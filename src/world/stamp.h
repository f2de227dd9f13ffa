/* Every edit between steps is a stamp: new materials for some cells of one chunk. */
#pragma once

#include "world/grid.h"

/* A stamp's planes are the material's bits, then these. Sixteen in all, so a cell's code is 16 bits. */
enum { STAMP_FALLS = MATERIAL_BITS, STAMP_FLOWS, STAMP_SOLID, STAMP_SHADED, STAMP_PLANES };

/* No material both falls and is solid, so that code is free to mean "leave this cell". */
enum { STAMP_SKIP = 1 << STAMP_FALLS | 1 << STAMP_SOLID };

typedef struct stamp {
    alignas(CACHE_LINE) uint64_t plane[STAMP_PLANES][CHUNK];
    uint64_t mask[CHUNK]; /* The cells to write. */
    int x0, x1;           /* Columns outside these are not read. */
} stamp;

static inline uint16_t stamp_code(const scree_materials *set, scree_material material) {
    cell_bits cell = cell_of(set, material);
    return (uint16_t)(material | (cell >> PLANE_FALLS & 3) << STAMP_FALLS |
                      (cell >> PLANE_SOLID & 1) << STAMP_SOLID |
                      (unsigned)set->traits[material].shaded << STAMP_SHADED);
}

/* A stamp of one material over a box of the chunk. */
void scree_stamp_box(stamp *made, const scree_materials *set, box cells, scree_material material);

/* Writes the cells whose material differs, at rest and freshly shaded, and wakes around them.
 * The caller has reserved the pages and, for a uniform chunk, storage. */
void scree_grid_stamp(grid *cells, chunk *target, stamp *source);

/* The same for one material over a box of the chunk. Covering a uniform chunk needs no storage. */
void scree_grid_fill_chunk(grid *cells, chunk *target, box inside, scree_material material);

/* The same for one cell of a stored chunk, in a fraction of the time. */
void scree_grid_set_cell(grid *cells, chunk *target, int32_t x, int32_t y, scree_material material);

/* Whether scree_grid_fill_chunk would take storage. */
bool scree_grid_fill_needs_storage(const grid *cells, const chunk *target, box inside,
                                   scree_material material);
