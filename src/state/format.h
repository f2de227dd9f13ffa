/* The records of a save's body, which docs/saving.md describes. Every later release must read them, so a
 * change needs a new version. They have no padding, and scree runs only on little-endian CPUs. */
#pragma once

#include "world/world.h"

enum { SAVED_UNBOUNDED = 1, SAVED_LEVELLING = 2, SAVED_HEAT = 4, SAVED_ROOM_CHANGED = 8, SAVED_FLAGS = 15 };

typedef struct saved_world {
    uint32_t version, flags;
    int32_t width, height;
    uint64_t seed, step, chunk_count;
    uint32_t gravity, material_count, area_count, particle_count;
} saved_world;

/* From version 2 on, it follows the world. */
typedef struct saved_rigidity {
    uint32_t collapse;
    int32_t island_side;
    uint32_t slot_count;
} saved_rigidity;

enum { SAVED_HAS_CELLS = 1, SAVED_CUT_WHOLE = 2 };

typedef struct saved_chunk {
    uint64_t guard;
    int32_t x, y;
    uint8_t dirty[4];
    uint32_t fill_step, material, flags;
} saved_chunk;

/* Like bytes go together, which compresses better. */
typedef struct saved_cells {
    uint8_t material_low[CHUNK][CHUNK];
    uint8_t material_high[CHUNK][CHUNK]; /* With the body bit and the cut bit above that. */
    uint8_t state[CHUNK][CHUNK];         /* The look, with the speed above that. */
} saved_cells;

typedef struct saved_particle {
    int32_t x, y;
    int16_t velocity_x, velocity_y;
    uint16_t material, state;
    uint8_t fraction_x, fraction_y;
    uint16_t look;
} saved_particle;

typedef struct saved_slot {
    uint32_t generation, flags;
} saved_slot;

enum { SAVED_BODY = 1, SAVED_IN_SYNC = 2, SAVED_TORN = 4, SAVED_RESHAPED = 8 };

typedef struct saved_body {
    uint64_t user_data;
    int64_t at[3], next[3], speed[3];
    int32_t placed[3], grain_bits, extent[4], around[4], frame[4];
} saved_body;

_Static_assert(sizeof(saved_world) == 56 && sizeof(saved_chunk) == 32 && sizeof(saved_particle) == 20 &&
                   sizeof(scree_rect) == 16 && sizeof(saved_rigidity) == 12 && sizeof(saved_body) == 144,
               "the sizes in the format");

enum { PARTICLES_PER_GUARD = 512, SPRITE_CELLS_PER_GUARD = 4096, HIGH_MATERIAL_BITS = MATERIAL_BITS - 8 };

/* Each record that makes the loader take memory starts with eight bytes that do not compress. So a file's
 * size bounds the memory that it can ask for. This is SplitMix64, as base/random.h has it, and must stay so.
 */
static inline uint64_t guard_of(uint64_t record) {
    return hash_with(0, record);
}
