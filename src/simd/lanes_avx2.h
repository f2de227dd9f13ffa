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

ALWAYS_INLINE lanes lanes_shift_by(lanes value, lanes counts) {
    return (lanes)(_mm256_sllv_epi64((__m256i)value, (__m256i)counts) |
                   _mm256_srlv_epi64((__m256i)value, (__m256i)-counts));
}

ALWAYS_INLINE lanes lanes_look_up(lanes indexes, const uint32_t table[16]) {
    __m256 low = _mm256_permutevar8x32_ps(_mm256_loadu_ps((const float *)table), (__m256i)indexes);
    __m256 high = _mm256_permutevar8x32_ps(_mm256_loadu_ps((const float *)table + 8), (__m256i)indexes);
    return (lanes)_mm256_blendv_ps(low, high, (__m256)_mm256_slli_epi32((__m256i)indexes, 28));
}

ALWAYS_INLINE lanes lanes_pick_equal(lanes a, lanes b, lanes equal, lanes otherwise) {
    return (lanes)_mm256_blendv_ps((__m256)otherwise, (__m256)equal,
                                   (__m256)_mm256_cmpeq_epi32((__m256i)a, (__m256i)b));
}

ALWAYS_INLINE void lanes_store_halves(void *low, void *high, lanes value) {
    _mm256_storeu2_m128i(
        high, low, _mm256_permutevar8x32_epi32((__m256i)value, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7)));
}
