/* What NEON and wasm SIMD share: two words, in the compiler's own vectors. */
#pragma once

enum { LANE_COUNT = 2 };
typedef uint64_t lanes __attribute__((vector_size(16)));
typedef lanes unaligned_lanes __attribute__((aligned(8)));
typedef uint32_t pixel_lanes __attribute__((vector_size(16)));

ALWAYS_INLINE lanes lanes_from_bits(uint64_t bits) {
    const lanes own_bit = {1, 2};
    return (lanes)((own_bit & bits) == own_bit);
}

ALWAYS_INLINE lanes lanes_shift_in(lanes before, lanes value) {
    return __builtin_shufflevector(before, value, 1, 2);
}

ALWAYS_INLINE lanes lanes_load_half(const uint64_t *words, int half) {
    uint32_t first, second;
    memcpy(&first, (const char *)words + (half ? sizeof first : 0), sizeof first);
    memcpy(&second, (const char *)(words + 1) + (half ? sizeof second : 0), sizeof second);
    return (lanes)(half ? (pixel_lanes){0, first, 0, second} : (pixel_lanes){first, 0, second, 0});
}

/* The byte indexes of each pixel's entry in a table of sixteen. */
ALWAYS_INLINE pixel_lanes bytes_of_entries(lanes indexes) {
    return ((pixel_lanes)indexes & 15) * 0x04040404 + 0x03020100;
}

ALWAYS_INLINE lanes lanes_pick_equal(lanes a, lanes b, lanes equal, lanes otherwise) {
    const lanes same = (lanes)((pixel_lanes)a == (pixel_lanes)b);
    return (equal & same) | (otherwise & ~same);
}

ALWAYS_INLINE void lanes_store_halves(void *low, void *high, lanes value) {
    const lanes sorted = (lanes)__builtin_shufflevector((pixel_lanes)value, (pixel_lanes)value, 0, 2, 1, 3);
    memcpy(low, &sorted, sizeof(uint64_t));
    memcpy(high, (const char *)&sorted + sizeof(uint64_t), sizeof(uint64_t));
}
