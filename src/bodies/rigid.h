/* A pixel body. Its sprite is the truth, and the grid holds a raster of it: plain solid cells, marked in the
 * body plane. So every rule, edit and query treats them as it does terrain, and the body reads the damage
 * back. */
#pragma once

#include "bodies/pose.h"
#include "grid/grid.h"
#include "simd/dispatch.h"

/* A mask has a word for each column of its frame, in bands that are rows of chunks. */
typedef struct frame {
    int32_t x0, x1; /* Multiples of MAX_LANES. */
    int32_t first_band, end_band;
} frame;

static inline frame frame_around(box cells) {
    const box chunks = box_in_tiles(cells, CHUNK_SHIFT);
    return (frame){round_down(cells.x0, MAX_LANES), round_up(cells.x1, MAX_LANES), chunks.y0, chunks.y1};
}

static inline size_t frame_index(frame of, int32_t x, int32_t band) {
    return (size_t)((band - of.first_band) * (of.x1 - of.x0) + x - of.x0);
}

static inline size_t frame_words(frame of) {
    return frame_index(of, of.x0, of.end_band);
}

static inline bool mask_has(const uint64_t *mask, frame of, int32_t x, int32_t y) {
    return box_contains((box){of.x0, of.first_band, of.x1, of.end_band}, x, y >> CHUNK_SHIFT) &&
           mask[frame_index(of, x, y >> CHUNK_SHIFT)] >> bit_of_row(y) & 1;
}

/* A stencil is the sprite as bit planes, after its quarter turns, in squares that fit a word when sheared.
 * Its masks are the matter, each bit of the codes that varies, and the seams if it has any. */
enum { SQUARE = 32, CODE_BITS = 16, MAX_MASKS = CODE_BITS + 2, NO_STENCIL = -1 };

/* One block, with no pointers into itself, so that a snapshot can copy it.
 *
 * Four flags say what is yet to be done about it. A step clears the first three, in this order:
 *
 *     a cell is lost  ---->  torn  ------- split ------>  fragments, each out of sync
 *          |                                                    |
 *          +------------>  reshaped  ----- an event ---->  clear |
 *          |                                                    v
 *          +------------>  not in_sync  <---- it is new, or a hidden cell comes clear
 *                              |
 *                              +---------- placed ------>  in_sync
 *
 *     any change  ------->  modified  ---- a snapshot or a restore ---->  clear
 *
 * A flag stays set while memory or a page is lacking. scree_rigid_check has what must hold. */
typedef struct rigid {
    alignas(CACHE_LINE) struct rigid *kept; /* The snapshots' latest copy of the block, up to the stencil. */
    uint32_t owners;                        /* Of such a copy. */
    bool modified;                          /* Since that was made. */
    layer_set layers;                       /* Those that the sprite has room for. */

    uint64_t user_data;
    box extent;     /* Of the sprite, from the origin. */
    int grain_bits; /* Of an angle: those too fine to move a cell. */
    pose at, next, speed;

    placement placed;
    frame frame;   /* Of both masks. */
    box around;    /* The covered cells. */
    bool in_sync;  /* Whether the masks are true to the sprite. */
    bool torn;     /* It has lost cells, and may have come apart. */
    bool reshaped; /* The host has yet to hear that its shape changed. */

    /* These follow from the sprite. */
    uint32_t cell_count, mask_words;
    uint16_t common_bits, varying_bits;
    bool hollow, ages;
    layer_set carried; /* The layers in which some cell is not 0. */
    uint64_t hash;
    scree_mass mass;

    int stencil_octant;
    bool has_seams;
    enum { MAYBE_CAVITY, NO_CAVITY, SOME_CAVITY } cavities;
} rigid;

/* All the cells that its raster asks for. */
static inline uint64_t *rigid_covered(rigid *body) {
    return (uint64_t *)(body + 1);
}

/* Those that it got. The rest are hidden, by terrain, another body or a missing page. */
static inline uint64_t *rigid_shown(rigid *body) {
    return rigid_covered(body) + body->mask_words;
}

/* Each cell's code, row after row. 0 is see-through. */
static inline uint16_t *rigid_codes(rigid *body) {
    return (uint16_t *)(rigid_shown(body) + body->mask_words);
}

static inline uint16_t *rigid_code_at(rigid *body, scree_point cell) {
    const box all = body->extent;
    return rigid_codes(body) + (cell.y - all.y0) * (all.x1 - all.x0) + cell.x - all.x0;
}

static inline size_t rigid_layer_bytes(const rigid *body) {
    return (size_t)round_up((int32_t)(box_area(body->extent) * sizeof(uint32_t)), CACHE_LINE);
}

/* Up to one of its layers, which follow the codes. */
static inline size_t rigid_bytes_before(const rigid *body, int each) {
    return sizeof *body + 2 * sizeof(uint64_t) * body->mask_words +
           (size_t)round_up((int32_t)(box_area(body->extent) * sizeof(uint16_t)), CACHE_LINE) +
           (size_t)count_bits(body->layers & ((1u << each) - 1)) * rigid_layer_bytes(body);
}

static inline size_t rigid_state_bytes(const rigid *body) {
    return rigid_bytes_before(body, LAYER_COUNT);
}

/* A number for each cell, row after row. */
static inline uint32_t *rigid_layer(rigid *body, int each) {
    CHECK(body->layers >> each & 1);
    return (uint32_t *)((char *)body + rigid_bytes_before(body, each));
}

/* Gives a value the layers of a cell of the sprite. */
static inline cell_value sprite_layers(rigid *body, scree_point cell, cell_bits bits) {
    cell_value found = value_of_bits(bits);
    FOR_EACH_LAYER (each, body->layers)
        value_set_layer(&found, each, rigid_layer(body, each)[rigid_code_at(body, cell) - rigid_codes(body)]);
    return found;
}

static inline cell_value sprite_read(rigid *body, const scree_materials *set, scree_point cell) {
    return sprite_layers(body, cell, cell_of_code(set, *rigid_code_at(body, cell)));
}

/* Air is see-through. */
static inline void sprite_write(rigid *body, scree_point cell, cell_value given) {
    const bool is_matter = material_of(given.bits) != SCREE_AIR;
    *rigid_code_at(body, cell) = (uint16_t)(is_matter ? code_of(given.bits) : 0);
    FOR_EACH_LAYER (each, body->layers)
        rigid_layer(body, each)[rigid_code_at(body, cell) - rigid_codes(body)] =
            is_matter ? value_layer(given, each) : 0;
}

static inline uint64_t *rigid_stencil(rigid *body) {
    return (uint64_t *)((char *)body + rigid_state_bytes(body));
}

/* A sprite of some size, from its origin. */
static inline box centred_box(int32_t width, int32_t height) {
    return box_shift((box){0, 0, width, height}, -(width / 2), -(height / 2));
}

static inline int32_t extent_radius(box extent) {
    return max_i32(max_i32(-extent.x0, extent.x1), max_i32(-extent.y0, extent.y1));
}

static inline void rigid_start_at(rigid *body, pose at) {
    body->at = body->next = at;
    body->placed = placement_of(at, body->grain_bits);
}

/* With an empty sprite, and nowhere in the grid. It has room for the host's data and for some more layers.
 * Null if memory runs out. */
rigid *scree_rigid_create(const grid *cells, box extent, layer_set layers);

/* Replaces a body with one that has room for some more layers. False, with nothing changed, if memory runs
 * out. */
bool scree_rigid_add_layers(heap *memory, rigid **body, layer_set layers);

/* Traps a broken invariant, in a checked build. */
void scree_rigid_check(rigid *body);

/* Accepts null. */
void scree_rigid_destroy(heap *memory, rigid *body);

/* Must follow any change to the sprite. */
void scree_rigid_refresh(rigid *body, const scree_materials *set);

/* A copy to keep, with one more owner. Null if memory runs out. */
rigid *scree_rigid_keep(heap *memory, rigid *body);
void scree_rigid_release(heap *memory, rigid *kept);

/* A body as it was. Null if memory runs out. */
rigid *scree_rigid_restore(heap *memory, rigid *kept);

/* Sums over cells, which give a mass. */
typedef struct moments {
    double mass, x, y, squares;
} moments;

/* Cells of one material, side by side in a row of a sprite. */
typedef struct streak {
    int32_t x0, x1, y;
    scree_material material;
} streak;

/* Moves on to the next streak, in reading order. */
bool scree_next_streak(const uint16_t *codes, box extent, streak *at);

#define FOR_EACH_STREAK(at, codes, extent)                                                                   \
    for (streak at = {.x1 = (extent).x0, .y = (extent).y0}; scree_next_streak(codes, extent, &at);)

static inline void moments_add(moments *sums, streak cells, const scree_materials *set) {
    const double length = cells.x1 - cells.x0, mass = length * (double)set->traits[cells.material].density,
                 x = (cells.x0 + cells.x1) / 2.0, y = cells.y + 0.5;
    *sums = (moments){sums->mass + mass, sums->x + mass * x, sums->y + mass * y,
                      sums->squares + mass * (x * x + y * y + (length * length + 1) / 12)};
}

scree_mass scree_mass_of(moments sums);

/* A sprite keeps what a change of material set has made loose, until it is next split. */
static inline bool code_is_solid(const scree_materials *set, unsigned code) {
    return set->traits[code / LOOKS].phase == SCREE_PHASE_SOLID;
}
