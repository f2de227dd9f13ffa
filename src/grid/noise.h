/* Random bits for whole columns of cells, at the price of two loads.
 *
 * This is tabulation hashing: a key, itself a hash of seed, step, chunk and purpose, picks a stretch
 * of each of two tables, and a column's word is the XOR of their entries and the key. */
#pragma once

#include "base/random.h"

/* A draw serves columns -32 up to 96, which is a window's width. */
enum { NOISE_STARTS = 256, NOISE_MARGIN = 32, NOISE_WORDS = NOISE_STARTS + 128 };

typedef struct noise_tables {
    uint64_t first[NOISE_WORDS], second[NOISE_WORDS];
} noise_tables;

typedef struct noise {
    const uint64_t *first, *second;
    uint64_t key;
} noise;

/* Each use of randomness has its own purpose, so that no two share bits. */
typedef enum purpose {
    PURPOSE_TABLES,
    PURPOSE_SHADE,
    PURPOSE_GRAVITY,
    PURPOSE_FLOW,
    PURPOSE_CUSTOM_RULE,
    PURPOSE_REACT,
    PURPOSE_LEVEL,
    PURPOSE_BLAST,
    PURPOSE_FLICKER,
    PURPOSE_BODY,
    PURPOSE_DRIFT,
    PURPOSE_CURRENT,
    PURPOSE_WIND,
} purpose;

static inline void noise_tables_fill(noise_tables *tables, uint64_t seed) {
    uint64_t key = hash_with(seed, PURPOSE_TABLES);
    for (int i = 0; i < NOISE_WORDS; i++) {
        tables->first[i] = hash_at(key, 0, i);
        tables->second[i] = hash_at(key, 1, i);
    }
}

/* Draw number `draw` under a key. */
static inline noise noise_draw(const noise_tables *tables, uint64_t key, unsigned draw) {
    key = hash_with(key, draw);
    uint64_t starts = key * GOLDEN_GAMMA >> 48;
    return (noise){tables->first + NOISE_MARGIN + starts % NOISE_STARTS,
                   tables->second + NOISE_MARGIN + starts / NOISE_STARTS, key};
}

static inline uint64_t noise_word(noise from, int x) {
    return from.first[x] ^ from.second[x] ^ from.key;
}
