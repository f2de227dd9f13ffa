#pragma once

#include "simd/lanes_pair.h"

#include <wasm_simd128.h>

#define KERNEL(name) name##_wasm

ALWAYS_INLINE bool lanes_any(lanes value) {
    return wasm_v128_any_true((v128_t)value);
}

ALWAYS_INLINE uint64_t lanes_nonzero(lanes value) {
    return (uint64_t)wasm_i64x2_bitmask((v128_t)(value != 0));
}

ALWAYS_INLINE lanes lanes_shift_by(lanes value, lanes counts) {
    return (lanes){shift_by(value[0], counts[0]), shift_by(value[1], counts[1])};
}

/* A swizzle gives 0 for a byte that is not in its quarter of the table. */
ALWAYS_INLINE lanes lanes_look_up(lanes indexes, const uint32_t table[16]) {
    v128_t bytes = (v128_t)bytes_of_entries(indexes), found = {0};
    for (int first = 0; first < 16; first += 4, bytes = wasm_i8x16_sub(bytes, wasm_i8x16_splat(16)))
        found |= wasm_i8x16_swizzle(wasm_v128_load(table + first), bytes);
    return (lanes)found;
}
