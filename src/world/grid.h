/* A world's cells: which chunks exist, how each is stored, and what is dirty.
 *
 * A chunk is stored (it has planes), uniform (one material, no planes) or absent (outside the bounds or
 * the active areas). An absent chunk keeps its cells, but is a wall to a step. */
#pragma once

#include "world/demands.h"
#include "world/directory.h"
#include "world/noise.h"

#include <scree/world.h>

#include <stdatomic.h>

typedef struct active_areas {
    box chunks[SCREE_MAX_ACTIVE_AREAS];
    uint32_t count;
} active_areas;

typedef struct grid {
    heap *memory;
    const scree_materials *materials;
    box bounds;
    active_areas active;
    directory pages;
    free_list spare_cells;
    uint64_t stored_count;
    chunk *first_woken;
    demands demands;
    /* The materials that custom rules act on, so that even a wide, uniform stretch of one must be visited. */
    uint64_t subjects[SCREE_MAX_MATERIALS / 64];
    uint64_t seed, step;
    scree_simd simd;
    noise_tables noise;
    uint64_t hash_sum;
    _Atomic(chunk *) journals[JOURNAL_COUNT];
    cell_planes wall; /* What a step sees of an absent chunk. Never written. */
} grid;

void scree_grid_init(grid *cells, heap *memory, const scree_materials *materials, box bounds, uint64_t seed);
void scree_grid_free(grid *cells);

/* The key for one purpose at one step. */
static inline uint64_t grid_key(const grid *cells, purpose use, uint64_t step) {
    return hash_with(hash_with(cells->seed, use), step);
}

static inline bool grid_is_bounded(const grid *cells) {
    return cells->bounds.x0 == 0;
}

static inline box grid_chunks(const grid *cells) {
    return box_in_tiles(cells->bounds, CHUNK_SHIFT);
}

static inline bool areas_contain(const active_areas *areas, int32_t x, int32_t y) {
    for (uint32_t i = 0; i < areas->count; i++)
        if (box_contains(areas->chunks[i], x, y)) return true;
    return false;
}

/* Must come before a material's first cell is placed. */
static inline void grid_admit(grid *cells, scree_material material) {
    if (!bitset_has(cells->demands.present, material))
        scree_demands_admit(&cells->demands, cells->materials, material);
}

/* The random bits that shade the cells placed in a chunk at a step. */
void scree_grid_shades(const grid *cells, int32_t x, int32_t y, uint32_t step, noise shades[SHADE_BITS]);

/* A chunk's planes, to read. Those of a uniform chunk are built in `scratch`. */
const cell_planes *scree_grid_view(const grid *cells, const chunk *viewed, cell_planes *scratch);

/* The one way to get planes to write. Null if memory runs out. */
cell_planes *scree_grid_make_writable(grid *cells, chunk *written);

/* Gives a chunk's planes back if a uniform chunk would read the same, unless the roster holds it. */
void scree_grid_compact(grid *cells, chunk *stored);

/* Makes a chunk all one material, whatever it held. It needs no storage. */
void scree_grid_reset(grid *cells, chunk *target, scree_material material, uint32_t fill_step);

/* False if the grid is confined, and lacks a page of a box of chunks. */
bool scree_grid_has_pages(const grid *cells, box chunks);
