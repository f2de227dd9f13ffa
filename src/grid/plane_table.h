/* What each plane and layer of a chunk is. Everything that copies, hashes or saves cells goes by these two
 * tables. */
#pragma once

#include "material/set.h"

enum {
    DRIFT_BITS = 3,
    TOP_DRIFT = (1 << DRIFT_BITS) - 1,
    SPEED_BITS = 4,
    TOP_SPEED = 1 << (SPEED_BITS - 1),
    MATERIAL_BITS = 12
};

typedef enum plane_trait {
    TRAVELS = 1, /* It moves with the cell. */
    SAVED = 2,   /* Any other follows from the material, or is scratch. */
    HASHED = 4,
    SCRATCH = 8, /* It means nothing between steps. */
} plane_trait;

/* Name, count of planes, id of the first, traits. Saves and hashes go by the ids, so those never change and
 * are never used again. The order may change, within the assertions below. */
/* clang-format off */
#define PLANE_TABLE(X)                                                                                       \
    /* Cells a step, downward. 0 is at rest. */                                                              \
    X(SPEED,    SPEED_BITS,     0, TRAVELS | SAVED | HASHED)                                                 \
    /* Sideways: half a cell a step less than this. Without any, a cell is not leftward. */                 \
    X(DRIFT,    DRIFT_BITS,    27, TRAVELS | SAVED | HASHED)                                                 \
    X(LEFTWARD, 1,             30, TRAVELS | SAVED | HASHED)                                                 \
    /* Powder or liquid; liquid or gas. */                                                                   \
    X(FALLS,    1,              4, TRAVELS)                                                                  \
    X(FLOWS,    1,              5, TRAVELS)                                                                  \
    /* Or the age of what has a lifetime or burns. */                                                        \
    X(SHADE,    SHADE_BITS,     6, TRAVELS | SAVED | HASHED)                                                 \
    X(BURNING,  1,              9, TRAVELS | SAVED | HASHED)                                                 \
    X(MATERIAL, MATERIAL_BITS, 10, TRAVELS | SAVED | HASHED)                                                 \
    /* With material 0, a wall outside the world, or a plug in a body's wall. */                             \
    X(SOLID,    1,             22, 0)                                                                        \
    /* A solid that is a body's, and so is not terrain. */                                                   \
    X(BODY,     1,             23, SAVED)                                                                    \
    /* Terrain was removed here, and collapse has yet to look. */                                            \
    X(CUT,      1,             24, SAVED)                                                                    \
    /* Falling, or has had its turn in the passes. */                                                        \
    X(BUSY,     1,             25, SCRATCH)                                                                  \
    /* Has changed in this step. */                                                                          \
    X(REACTED,  1,             26, SCRATCH)

/* A layer is up to 32 more planes, which travel and are saved and hashed. A chunk has it only while it may need it.
 * Name, id of the first plane, count of planes, first bit in a cell_value, and whether loose cells have it too. */
#define LAYER_TABLE(X)                                                                                       \
    /* The host's own. A world may have fewer planes of it. */                                               \
    X(DATA,    64, 32,  0, true)                                                                             \
    /* Signed. See material/thermal.h. */                                                                    \
    X(HEAT,    96, 16, 32, true)                                                                             \
    /* In steps, for reactions that ask for it. */                                                           \
    X(AGE,    112, 16, 48, true)                                                                             \
    /* See grid/states.h. */                                                                                 \
    X(CHARGE, 128, 13, 64, true)                                                                             \
    /* In 256ths of the hardness. */                                                                         \
    X(WEAR,   144,  8, 80, false)                                                                            \
    /* The generation of what has grown. */                                                                  \
    X(GROWTH, 152,  8, 88, false)                                                                            \
    /* 0xRRGGBB, or 0 for its material's look. */                                                            \
    X(COLOR,  160, 24, 96, true)                                                                             \
    /* See material/looks.h. */                                                                              \
    X(STAIN,  184,  8, 120, false)
/* clang-format on */

#define AS_PLANE(name, count, id, traits) PLANE_##name, PLANE_##name##_LAST = PLANE_##name + (count)-1,
enum { PLANE_TABLE(AS_PLANE) PLANE_COUNT };

#define AS_LAYER(name, id, bits, first, loose) LAYER_##name,
typedef enum layer { LAYER_TABLE(AS_LAYER) LAYER_COUNT } layer;

#define AS_LAYER_BITS(name, id, bits, first, loose) name##_BITS = (bits),
enum { LAYER_TABLE(AS_LAYER_BITS) MAX_LAYER_BITS = 32, VALUE_WORDS = 4 };

#define LAYER_SET(name) (1u << LAYER_##name)
#define IF_LOOSE(name, id, bits, first, loose) | ((loose) ? LAYER_SET(name) : 0)
#define LOOSE_LAYERS (0 LAYER_TABLE(IF_LOOSE))
#define ALL_LAYERS ((1u << LAYER_COUNT) - 1)

/* One cell, with bit p taken from plane p. It serves as a set of planes too. */
typedef uint32_t cell_bits;

#define PLANES_OF(name) ((((cell_bits)2 << PLANE_##name##_LAST) - 1) >> PLANE_##name << PLANE_##name)

#define SIDEWAYS_PLANES (PLANES_OF(DRIFT) | PLANES_OF(LEFTWARD))
#define MOTION_PLANES (PLANES_OF(SPEED) | SIDEWAYS_PLANES)

#define IF_TRAVELS(name, count, id, traits) | ((traits)&TRAVELS ? PLANES_OF(name) : 0)
#define IF_SAVED(name, count, id, traits) | ((traits)&SAVED ? PLANES_OF(name) : 0)
#define IF_HASHED(name, count, id, traits) | ((traits)&HASHED ? PLANES_OF(name) : 0)
#define IF_SCRATCH(name, count, id, traits) | ((traits)&SCRATCH ? PLANES_OF(name) : 0)
#define TRAVELLING_PLANES (0 PLANE_TABLE(IF_TRAVELS))
#define SAVED_PLANES (0 PLANE_TABLE(IF_SAVED))
#define HASHED_PLANES (0 PLANE_TABLE(IF_HASHED))
#define SCRATCH_PLANES (0 PLANE_TABLE(IF_SCRATCH))

static inline uint32_t plane_id(int plane) {
#define AS_ID(name, count, id, traits) plane <= PLANE_##name##_LAST ? (uint32_t)((id) + plane - PLANE_##name):
    return PLANE_TABLE(AS_ID) UINT32_MAX;
}

typedef struct layer_facts {
    uint8_t id, bits, first;
} layer_facts;

static inline layer_facts facts_of_layer(int each) {
#define AS_FACTS(name, id, bits, first, loose) {id, bits, first},
    static const layer_facts all[] = {LAYER_TABLE(AS_FACTS)};
    return all[each];
}

static inline uint32_t layer_id(layer of) {
    return facts_of_layer((int)of).id;
}

/* The order that the kernels rely on. */
_Static_assert(PLANE_COUNT <= 32, "a cell's planes fit cell_bits; anything more is a layer");
_Static_assert(
    TRAVELLING_PLANES == ((cell_bits)1 << PLANE_SOLID) - 1 && PLANE_SOLID == PLANE_MATERIAL_LAST + 1,
    "what travels comes first and ends with the material, whose high planes most worlds never touch");
_Static_assert(PLANE_SPEED == 0 && PLANE_DRIFT == PLANE_SPEED_LAST + 1 &&
                   PLANE_LEFTWARD == PLANE_DRIFT_LAST + 1 && PLANE_FALLS == PLANE_LEFTWARD + 1,
               "a cell at rest is all its planes from FALLS on");
_Static_assert(PLANE_FLOWS == PLANE_FALLS + 1 && PLANE_SHADE == PLANE_FLOWS + 1,
               "the phase is the two before the code");
_Static_assert(PLANE_BURNING == PLANE_SHADE_LAST + 1 && PLANE_MATERIAL == PLANE_BURNING + 1 &&
                   PLANE_SOLID - PLANE_SHADE == 16,
               "shade, fire and material are a cell's code, which is one tile of a transpose");
_Static_assert(PLANE_BODY == PLANE_SOLID + 1 && PLANE_CUT == PLANE_BODY + 1 && PLANE_BUSY == PLANE_CUT + 1,
               "what stays in place is these three");
_Static_assert(SCRATCH_PLANES == (cell_bits)(((uint64_t)1 << PLANE_COUNT) - ((uint64_t)1 << PLANE_BUSY)),
               "scratch comes last, so a chunk's state is every plane before BUSY");
