#pragma once

#include <immintrin.h>

#define KERNEL(name) name##_avx2

enum { LANE_COUNT = 4 };
typedef uint64_t lanes __attribute__((vector_size(32)));
typedef lanes unaligned_lanes __attribute__((aligned(8)));

ALWAYS_INLINE bool lanes_any(lanes value) {
    return !_mm256_testz_si256((__m256i)value, (__m256i)value);
}

ALWAYS_INLINE uint64_t lanes_nonzero(lanes value) {
    return (uint64_t)_mm256_movemask_pd((__m256d)(value == 0)) ^ 15;
}

ALWAYS_INLINE lanes lanes_from_bits(uint64_t bits) {
    const lanes own_bit = {1, 2, 4, 8};
    return (lanes)((own_bit & bits) == own_bit);
}

ALWAYS_INLINE lanes lanes_shift_in(lanes before, lanes value) {
    __m256i middle = _mm256_permute2x128_si256((__m256i)before, (__m256i)value, 0x21);
    return (lanes)_mm256_alignr_epi8((__m256i)value, middle, 8);
}

ALWAYS_INLINE lanes lanes_load_half(const uint64_t *words, int half) {
    __m256i wanted = _mm256_set1_epi64x(half ? -0x100000000 : 0xffffffff);
    return (lanes)_mm256_maskload_epi32((const int *)words, wanted);
}
