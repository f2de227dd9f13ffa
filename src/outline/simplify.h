/* Douglas and Peucker's line simplification (1973). */
#pragma once

#include "outline/trace.h"

enum { DOT_SIDE = LAST_DOT - FIRST_DOT + 1 };

typedef struct dot_set {
    uint64_t words[(DOT_SIDE * DOT_SIDE + 63) / 64];
} dot_set;

static inline size_t dot_index(int x, int y) {
    return (size_t)((x - FIRST_DOT) * DOT_SIDE + y - FIRST_DOT);
}

static inline void dot_set_flip(dot_set *set, dot flipped) {
    set->words[dot_index(flipped.x, flipped.y) / 64] ^= (uint64_t)1 << dot_index(flipped.x, flipped.y) % 64;
}

/* Writes the dots that a line keeps, and returns how many. A loop's first dot is given again at its end, and
 * is written once. `all` has the dots of every line of the chunk, and is left as it was. */
int scree_simplify(const dot *line, int count, bool is_loop, float tolerance_cells, dot_set *all, dot *kept);
