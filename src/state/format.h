/* The records of a save's body, which docs/saving.md describes. Every later release must read them, so a
 * change needs a new version. They have no padding, and scree runs only on little-endian CPUs. */
#pragma once

#include "state/simulation.h"

enum {
    SAVED_UNBOUNDED = 1,
    SAVED_LEVELLING = 2,
    SAVED_FIRE = 4,
    SAVED_ROOM_CHANGED = 8,
    SAVED_NO_MOMENTUM = 16,
    SAVED_HEAT = 32,
    SAVED_CHARGE = 64,
    SAVED_STAINS = 128,
    SAVED_FLAGS = 255
};

/* Four letters, as they lie in the file. A reader may skip a section whose tag starts with a small letter. */
#define SECTION_TAG(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)
enum {
    TAG_WORLD = SECTION_TAG('W', 'R', 'L', 'D'),
    TAG_AREAS = SECTION_TAG('A', 'R', 'E', 'A'),
    TAG_IN_PLAY = SECTION_TAG('U', 'S', 'E', 'D'),
    TAG_WIND = SECTION_TAG('W', 'I', 'N', 'D'),
    TAG_CHUNK = SECTION_TAG('C', 'H', 'N', 'K'),
    TAG_PARTICLES = SECTION_TAG('P', 'A', 'R', 'T'),
    TAG_BODY = SECTION_TAG('B', 'O', 'D', 'Y'),
    TAG_END = SECTION_TAG('D', 'O', 'N', 'E'),
    TAG_IS_OPTIONAL = 'a' - 'A',
};

typedef struct saved_section {
    uint32_t tag, bytes;
    uint64_t guard;
} saved_section;

typedef struct saved_world {
    uint32_t flags, gravity;
    int32_t width, height;
    uint64_t seed, step;
    uint32_t material_count, collapse;
    int32_t island_side;
    uint32_t layer_count;
} saved_world;

/* These follow the world. */
typedef struct saved_layer {
    uint32_t id, bits;
} saved_layer;

enum { SAVED_HAS_CELLS = 1, SAVED_CUT_WHOLE = 2, SAVED_HAS_CURRENT = 4 };

typedef struct saved_chunk {
    int32_t x, y;
    uint8_t dirty[4];
    uint32_t fill_step, material, flags;
} saved_chunk;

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

_Static_assert(sizeof(saved_section) == 16 && sizeof(saved_world) == 48 && sizeof(saved_chunk) == 24 &&
                   sizeof(saved_particle) == 20 && sizeof(scree_rect) == 16 && sizeof(saved_body) == 144 &&
                   sizeof(wind_state) == 2320,
               "the sizes in the format");

enum { PARTICLES_PER_GUARD = 512, SPRITE_CELLS_PER_GUARD = 4096 };

/* Each record that makes the loader take memory starts with eight bytes that do not compress. So a file's
 * size bounds the memory that it can ask for. This is SplitMix64, as base/random.h has it, and must stay so.
 */
static inline uint64_t guard_of(uint64_t record) {
    return hash_with(0, record);
}
