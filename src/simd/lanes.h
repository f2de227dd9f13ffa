/* `lanes` is LANE_COUNT 64-bit words side by side. Kernels apply C's own & | ^ ~ + - << >> to it, plus
 * the few primitives below, and are compiled once for each instruction set.
 *
 * lanes_portable.h says what each primitive means. The others must agree with it bit for bit. */
#pragma once

#include "base/bits.h"
#include "simd/dispatch.h"

#include <string.h>

#if defined(SCREE_ISA_AVX512)
#include "simd/lanes_avx512.h"
#elif defined(SCREE_ISA_AVX2)
#include "simd/lanes_avx2.h"
#elif defined(SCREE_ISA_NEON)
#include "simd/lanes_neon.h"
#elif defined(SCREE_ISA_WASM)
#include "simd/lanes_wasm.h"
#else
#include "simd/lanes_portable.h"
#define SCREE_ISA_PORTABLE
#endif

#ifndef SCREE_ISA_PORTABLE
#include "simd/lanes_narrow.h"
#endif

/* Neither needs alignment. */
ALWAYS_INLINE lanes lanes_load(const uint64_t *words) {
    lanes value;
    memcpy(&value, words, sizeof value);
    return value;
}

ALWAYS_INLINE void lanes_store(uint64_t *words, lanes value) {
    /* Unlike memcpy, a typed store lets the compiler keep pointers and counts in registers. */
    *(unaligned_lanes *)words = value;
}

ALWAYS_INLINE lanes lanes_all(uint64_t word) {
    return (lanes){0} + word;
}

#define NO_LANES lanes_all(0)

/* 0, 1, 2 and so on. */
ALWAYS_INLINE lanes lanes_counting(void) {
    static const uint64_t counting[MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    return lanes_load(counting);
}

ALWAYS_INLINE void lanes_or_into(uint64_t *words, lanes value) {
    lanes_store(words, lanes_load(words) | value);
}

/* Each bit from `a` where the mask is set, else from `b`. */
ALWAYS_INLINE lanes lanes_select(lanes mask, lanes a, lanes b) {
    return b ^ ((a ^ b) & mask);
}

/* The OR of all lanes. */
ALWAYS_INLINE uint64_t lanes_fold_or(lanes value) {
    uint64_t words[LANE_COUNT], all = 0;
    lanes_store(words, value);
    for (int i = 0; i < LANE_COUNT; i++) all |= words[i];
    return all;
}

ALWAYS_INLINE uint64_t lanes_fold_sum(lanes value) {
    uint64_t words[LANE_COUNT], sum = 0;
    lanes_store(words, value);
    for (int i = 0; i < LANE_COUNT; i++) sum += words[i];
    return sum;
}

/* How many bits each lane has set. */
ALWAYS_INLINE lanes lanes_count_bits(lanes value) {
    value -= value >> 1 & 0x5555555555555555u;
    value = (value & 0x3333333333333333u) + (value >> 2 & 0x3333333333333333u);
    value = (value + (value >> 4)) & 0x0f0f0f0f0f0f0f0fu;
    value += value >> 8;
    value += value >> 16;
    return (value + (value >> 32)) & 127;
}
