#pragma once

#include <immintrin.h>

#define KERNEL(name) name##_avx512

enum { LANE_COUNT = 8 };
typedef uint64_t lanes __attribute__((vector_size(64)));
typedef lanes unaligned_lanes __attribute__((aligned(8)));

ALWAYS_INLINE uint64_t lanes_nonzero(lanes value) {
    return _mm512_test_epi64_mask((__m512i)value, (__m512i)value);
}

ALWAYS_INLINE bool lanes_any(lanes value) {
    return lanes_nonzero(value) != 0;
}

ALWAYS_INLINE lanes lanes_from_bits(uint64_t bits) {
    return (lanes)_mm512_maskz_set1_epi64((__mmask8)bits, -1);
}

ALWAYS_INLINE lanes lanes_shift_in(lanes before, lanes value) {
    return (lanes)_mm512_alignr_epi64((__m512i)value, (__m512i)before, 7);
}

ALWAYS_INLINE lanes lanes_load_half(const uint64_t *words, int half) {
    return (lanes)_mm512_maskz_loadu_epi32(half ? 0xaaaa : 0x5555, words);
}
