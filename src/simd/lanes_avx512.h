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

ALWAYS_INLINE lanes lanes_shift_by(lanes value, lanes counts) {
    return (lanes)(_mm512_sllv_epi64((__m512i)value, (__m512i)counts) |
                   _mm512_srlv_epi64((__m512i)value, (__m512i)-counts));
}

ALWAYS_INLINE lanes lanes_look_up(lanes indexes, const uint32_t table[16]) {
    return (lanes)_mm512_permutexvar_epi32((__m512i)indexes, _mm512_loadu_si512(table));
}

ALWAYS_INLINE lanes lanes_pick_equal(lanes a, lanes b, lanes equal, lanes otherwise) {
    return (lanes)_mm512_mask_mov_epi32((__m512i)otherwise, _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b),
                                        (__m512i)equal);
}

ALWAYS_INLINE void lanes_store_halves(void *low, void *high, lanes value) {
    __m512i sorted = _mm512_permutexvar_epi32(
        _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15), (__m512i)value);
    _mm256_storeu_si256(low, _mm512_castsi512_si256(sorted));
    _mm256_storeu_si256(high, _mm512_extracti64x4_epi64(sorted, 1));
}
