/* How the pooled liquid of a chunk moves. It is a field on blocks of 8 by 8 cells, and stays in place. */
#pragma once

#include "material/set.h"

#include <string.h>

enum { BLOCK = 8, BLOCKS_ACROSS = 8, BLOCK_COUNT = BLOCKS_ACROSS * BLOCKS_ACROSS };

/* Speeds are in 256ths of a cell a step, as gravity is. */
enum { CURRENT_UNIT = 256, FASTEST_CURRENT = 8 * CURRENT_UNIT };

/* A number for each block: column after column, each from the bottom up, as the bytes of a plane are. */
typedef int16_t block_values[BLOCK_COUNT];

static inline int block_of(int column, int bit) {
    return column / BLOCK * BLOCKS_ACROSS + bit / BLOCK;
}

/* A current lives for so many steps after it was last stirred. */
enum { FULL_LIFE = 48 };

/* Each chunk that it spreads to has less, so a ripple does not wake a sea. It goes further up, to find the
 * surface. */
static inline int life_lost_spreading(side towards) {
    return towards == SIDE_ABOVE ? 2 : 8;
}

/* Its drag grows from the first age on, and from the second nothing stirs it. So every current ends. */
enum { AGE_OF_YOUTH = 250, AGE_LIMIT = 900 };

/* All zeroes is still. While it has no life, its speeds hold the pushes that may start it. */
typedef struct current {
    block_values rightward; /* Through each block's left face. */
    block_values upward;    /* Through its bottom face. */
    block_values pressure;  /* As the speed that it would give the next block in one step. */
    uint16_t age;           /* Steps since something drove it hard. */
    scree_material liquid;  /* The main one, which carries the rest. */
    uint8_t life;
    uint8_t churn;   /* The same as life, but only for stirring that moved cells. It holds levelling off. */
    uint16_t shores; /* A bit for each side that has liquid near it. */
} current;

enum { CURRENT_WORDS = sizeof(current) / sizeof(uint64_t) };
_Static_assert(sizeof(current) == 392, "saves hold it as it is");

static inline bool current_is_still(const current *tested) {
    static const current still;
    return memcmp(tested, &still, sizeof still) == 0;
}

static inline bool current_spreads(const current *from, side towards) {
    return from->life > life_lost_spreading(towards) && from->shores >> towards & 1;
}

static inline int16_t limit_current(int32_t speed) {
    return (int16_t)max_i32(min_i32(speed, FASTEST_CURRENT), -FASTEST_CURRENT);
}
