/* Every edit between steps is a stamp: new materials for some cells of one chunk. */
#pragma once

#include "grid/grid.h"
#include "simd/dispatch.h"

/* A mixture's planes are the material's bits, then these. Sixteen in all, so a cell's code is 16 bits. */
enum { STAMP_FALLS = MATERIAL_BITS, STAMP_FLOWS, STAMP_SOLID, STAMP_SHADED, STAMP_PLANES };

/* No material both falls and is solid, so that code is free to mean "leave this cell". */
enum { STAMP_SKIP = 1 << STAMP_FALLS | 1 << STAMP_SOLID };

/* Some cells of a chunk. The words outside `around` are zero. */
typedef struct selection {
    alignas(CACHE_LINE) uint64_t columns[CHUNK];
    box around;
} selection;

typedef struct stamp {
    selection *cells;
    uint64_t (*mixture)[CHUNK]; /* Null if every cell gets `material`. */
    scree_material material;
} stamp;

static inline void select_box(selection *cells, box inside) {
    cells->around = inside;
    memset(cells->columns, 0, sizeof cells->columns);
    for (int x = inside.x0; x < inside.x1; x++) cells->columns[x] = row_bits(inside.y0, inside.y1);
}

static inline uint64_t selection_size(const selection *cells) {
    uint64_t size = 0;
    for (int x = cells->around.x0; x < cells->around.x1; x++) size += (uint64_t)count_bits(cells->columns[x]);
    return size;
}

static inline uint16_t stamp_code(const scree_materials *set, scree_material material) {
    cell_bits cell = cell_of(set, material);
    return (uint16_t)(material | (cell >> PLANE_FALLS & 3) << STAMP_FALLS |
                      (cell >> PLANE_SOLID & 1) << STAMP_SOLID |
                      (unsigned)set->traits[material].shaded << STAMP_SHADED);
}

/* Writes the cells whose material differs, at rest and freshly shaded. Returns the box around them. */
typedef box merge_fn(const grid *cells, const chunk *target, stamp source);
DECLARE_KERNEL(merge_fn, scree_merge_stamp);

/* The same, and wakes around them. The caller has admitted the materials and reserved the pages and, for a
 * uniform chunk, storage. */
void scree_grid_stamp(grid *cells, chunk *target, stamp source);

/* The same for one material over a whole chunk, which needs no storage. */
void scree_grid_cover_chunk(grid *cells, chunk *target, scree_material material);

/* The same for one cell of a stored chunk, in a fraction of the time. It admits the material itself. */
void scree_grid_set_cell(grid *cells, chunk *target, int32_t x, int32_t y, scree_material material);

/* Whether a box of a chunk is all of it that the world has. */
static inline bool box_fills_chunk(const grid *cells, const chunk *target, box inside) {
    return box_equals(inside, box_within_chunk(cells->bounds, target->x, target->y));
}

/* Gives each material of a selection with some count of its cells, perhaps more than once. */
typedef void count_fn(void *context, scree_material material, uint64_t count);

ALWAYS_INLINE void count_selection(const grid *cells, const chunk *counted, const selection *chosen,
                                   count_fn *add, void *context) {
    if (!counted->cells) add(context, counted->material, selection_size(chosen));
    for (int x = chosen->around.x0; counted->cells && x < chosen->around.x1; x++)
        for (uint64_t rows = chosen->columns[x], alike; rows; rows &= ~alike) {
            const scree_material material =
                column_material(counted->cells, x, rows, cells->usage.material_planes, &alike);
            add(context, material, (uint64_t)count_bits(alike));
        }
}

/* A count_fn for an array with an entry for each material. */
static inline void add_to_counts(void *counts, scree_material material, uint64_t count) {
    ((uint64_t *)counts)[material] += count;
}
