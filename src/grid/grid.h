/* A world's cells: which chunks exist, how each is stored, and what is dirty.
 *
 * A chunk is stored (it has planes), uniform (one material, no planes) or absent (outside the bounds or
 * the active areas). An absent chunk keeps its cells, but is a wall to a step. */
#pragma once

#include "base/error.h"
#include "grid/directory.h"
#include "grid/noise.h"
#include "grid/usage.h"
#include "grid/wind.h"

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
    layer_store layers;
    chunk *first_woken;
    material_usage usage;
    /* The materials that custom rules act on, so that even a wide, uniform stretch of one must be visited. */
    uint64_t subjects[SCREE_MAX_MATERIALS / 64];
    uint64_t seed, step;
    uint32_t gravity;
    bool levelling, momentum;
    scree_collapse collapse;
    int32_t island_side;
    wind_state wind;
    bool
        takes_turns; /* Whether wind or a rule has ever used the reacted plane, so that it must be cleared. */
    bool marked;     /* Whether the body and cut planes have ever been in use. */
    bool bodies_cut; /* An edit may have taken a cell from a body that has yet to notice. */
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

static inline bool areas_equal(const active_areas *one, const active_areas *other) {
    return one->count == other->count && memcmp(one->chunks, other->chunks, one->count * sizeof(box)) == 0;
}

static inline scree_status collapse_check(scree_collapse collapse, int32_t island_side, scree_error *error) {
    REQUIRE(error, (unsigned)collapse <= SCREE_COLLAPSE_TO_BODIES, "collapse", "is unknown");
    REQUIRE(error, island_side >= 0 && island_side <= SCREE_MAX_ISLAND_SIDE, "island_side_cells",
            "is 0 to %d, not %d", SCREE_MAX_ISLAND_SIDE, island_side);
    return SCREE_OK;
}

static inline void grid_set_collapse(grid *cells, scree_collapse collapse, int32_t island_side) {
    cells->collapse = collapse;
    cells->island_side = island_side ? island_side : SCREE_MAX_ISLAND_SIDE / 2;
    cells->marked |= collapse != SCREE_COLLAPSE_NONE;
}

/* A cell that is to replace another, with the cut bit that it then has. */
static inline cell_bits cell_replacing(const grid *cells, cell_bits old, cell_bits cell) {
    const bool cuts = cells->collapse && (old & ~(old >> 1) & ~cell) >> PLANE_SOLID & 1;
    return cell | (old & plane_bit(PLANE_CUT)) | (cell_bits)cuts << PLANE_CUT;
}

/* The others are scratch, or zero everywhere. */
static inline cell_bits grid_planes_in_use(const grid *cells) {
    return (plane_bit(cells->usage.material_planes) - 1) | PLANES_OF(SOLID) |
           (cells->marked ? PLANES_OF(BODY) | PLANES_OF(CUT) : 0);
}

/* Must come before a material's first cell is placed. */
static inline void grid_admit(grid *cells, scree_material material) {
    if (!bitset_has(cells->usage.present, material))
        scree_usage_admit(&cells->usage, cells->materials, material);
}

static inline void grid_add_causes(grid *cells, unsigned causes) {
    scree_usage_add_causes(&cells->usage, cells->materials, causes);
}

static inline scree_status grid_check_material(const grid *cells, scree_material material) {
    REQUIRE(NULL, material != SCREE_NO_MATERIAL, "material",
            "is SCREE_NO_MATERIAL, as the look-up of an unknown name gives");
    REQUIRE(NULL, material < cells->materials->count, "material", "is %u, but the set has only %u", material,
            cells->materials->count);
    return SCREE_OK;
}

static inline scree_status grid_check_layer(const grid *cells, int each, uint32_t number) {
    REQUIRE(NULL, each != LAYER_COLOR || number <= 0xffffff, "color", "is not 0xRRGGBB");
    REQUIRE(NULL, !((uint64_t)number >> cells->layers.bits[each]), "data",
            "needs more than the %u bits that the world has for it", cells->layers.bits[each]);
    return SCREE_OK;
}

/* Null where its page does not exist. */
static inline chunk *grid_chunk_at(const grid *cells, int32_t x, int32_t y) {
    return scree_directory_find(&cells->pages, x >> CHUNK_SHIFT, y >> CHUNK_SHIFT);
}

/* The random bits that shade the cells placed in a chunk at a step. */
void scree_grid_shades(const grid *cells, int32_t x, int32_t y, uint32_t step, noise shades[SHADE_BITS]);

/* Gives some rows of a column the shades of a material's texture, if it has one. `x` may lie beside the chunk
 * at `place`. */
static inline void shade_by_texture(const scree_materials *set, scree_material material, const chunk *place,
                                    cell_planes *planes, int x, uint64_t rows) {
    const texture *own = &set->appearances[material].texture;
    if (!own->words || !rows) return;
    const texture_place at = texture_at(own, place->x * CHUNK + x, place->y * CHUNK + CHUNK - 1);
    for (int bit = 0; bit < SHADE_BITS; bit++) {
        uint64_t *word = &planes->plane[PLANE_SHADE + bit][x & (CHUNK - 1)];
        *word ^= (*word ^ texture_word(at, bit)) & rows;
    }
}

/* One cell of a material, with the shade that it gets if it is placed at that step. */
cell_bits scree_grid_fresh_cell(const grid *cells, const chunk *home, uint32_t step, scree_point at,
                                scree_material material);

/* One plane of a chunk that is all one material. */
void scree_grid_uniform_plane(const grid *cells, const chunk *place, scree_material material, int plane,
                              uint64_t words[CHUNK]);

/* One plane of any chunk, to read. That of a uniform chunk is built in `scratch`. */
static inline const uint64_t *grid_plane(const grid *cells, const chunk *read, int plane,
                                         uint64_t scratch[CHUNK]) {
    if (read->cells) return read->cells->plane[plane];
    scree_grid_uniform_plane(cells, read, read->material, plane, scratch);
    return scratch;
}

/* All of them. Those of a uniform chunk are built in `scratch`. */
const cell_planes *scree_grid_view(const grid *cells, const chunk *viewed, cell_planes *scratch);

/* The planes of a cell that a step sees, or null and the cell itself. Outside the active areas is a wall. */
ALWAYS_INLINE const cell_planes *grid_locate(const grid *cells, int32_t x, int32_t y, cell_bits *uniform) {
    *uniform = plane_bit(PLANE_SOLID);
    if (!box_contains(cells->bounds, x, y) ||
        !areas_contain(&cells->active, x >> CHUNK_SHIFT, y >> CHUNK_SHIFT))
        return NULL;
    const chunk *found = scree_directory_find(&cells->pages, x >> CHUNK_SHIFT, y >> CHUNK_SHIFT);
    if (found && found->cells) return found->cells;
    *uniform = found ? cell_of(cells->materials, found->material) : 0;
    return NULL;
}

/* scree_grid_cell, for a caller that needs only whether it is solid and the planes before `end`. */
ALWAYS_INLINE cell_bits grid_read(const grid *cells, int32_t x, int32_t y, int end) {
    cell_bits uniform;
    const cell_planes *planes = grid_locate(cells, x, y, &uniform);
    return planes ? cell_read(planes, x, y, PLANE_SOLID, PLANE_BODY + 1) | cell_read(planes, x, y, 0, end)
                  : uniform;
}

/* Of any cell of the world, whether it is simulated or not. */
scree_material scree_grid_material(const grid *cells, int32_t x, int32_t y);

/* A cell as a step sees it. A solid may lack the high bits of its material. */
cell_bits scree_grid_cell(const grid *cells, int32_t x, int32_t y);

/* The one way to get planes to write. Null if memory runs out. */
cell_planes *scree_grid_make_writable(grid *cells, chunk *written);

/* The same, for writing to some layers too. */
cell_planes *scree_grid_make_layered(grid *cells, chunk *written, layer_set layers);

/* What an edit will take, added up beforehand so that it cannot fail halfway. */
typedef struct storage_need {
    size_t chunks, layers[LAYER_COUNT];
} storage_need;

static inline void need_storage(storage_need *need, const chunk *written, layer_set layers) {
    need->chunks += !written || !written->cells;
    FOR_EACH_LAYER (each, layers)
        need->layers[each] += !written || !written->cells || !written->cells->layers[each];
}

bool scree_grid_reserve(grid *cells, storage_need need);

/* Gives a chunk's planes back if a uniform chunk would read the same, unless the roster holds it. */
void scree_grid_compact(grid *cells, chunk *stored);

/* Makes a chunk all one material, whatever it held. It needs no storage. */
void scree_grid_reset(grid *cells, chunk *target, scree_material material, uint32_t fill_step);

/* The layers that a box of chunks may carry. */
layer_set scree_layers_in(const grid *cells, box chunks);

/* False if the grid is confined, and lacks a page of a box of chunks. */
bool scree_grid_has_pages(const grid *cells, box chunks);
