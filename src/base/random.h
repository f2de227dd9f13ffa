/* All randomness is a hash of what identifies the draw, so no thread or order of work can change it. */
#pragma once

#include <stdint.h>

#define GOLDEN_GAMMA 0x9e3779b97f4a7c15u

/* The output function of SplitMix64 (Steele, Lea and Flood, 2014), with Stafford's constants.
 * It is a macro too so that it can serve vectors. */
#define MIX64(x)                                                                                             \
    ((x) = ((x) ^ (x) >> 30) * 0xbf58476d1ce4e5b9u, (x) = ((x) ^ (x) >> 27) * 0x94d049bb133111ebu,           \
     (x) ^= (x) >> 31)

static inline uint64_t mix64(uint64_t x) {
    MIX64(x);
    return x;
}

/* A key and one more fact give the next key. */
static inline uint64_t hash_with(uint64_t key, uint64_t fact) {
    return mix64(key + (fact + 1) * GOLDEN_GAMMA);
}

static inline uint64_t pack_position(int32_t x, int32_t y) {
    return (uint64_t)(uint32_t)x << 32 | (uint32_t)y;
}

static inline uint64_t hash_at(uint64_t key, int32_t x, int32_t y) {
    return hash_with(key, pack_position(x, y));
}

/* Maps 64 random bits to a number below `count`. */
static inline uint32_t random_below(uint64_t random, uint32_t count) {
    return (uint32_t)((random >> 32) * count >> 32);
}
