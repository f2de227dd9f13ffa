#pragma once

#include "simd/lanes_pair.h"

#include <arm_neon.h>

#define KERNEL(name) name##_neon

ALWAYS_INLINE bool lanes_any(lanes value) {
    return vgetq_lane_u64((uint64x2_t)vpmaxq_u32((uint32x4_t)value, (uint32x4_t)value), 0) != 0;
}

ALWAYS_INLINE uint64_t lanes_nonzero(lanes value) {
    return vaddvq_u64(vtstq_u64((uint64x2_t)value, (uint64x2_t)value) & (uint64x2_t){1, 2});
}

/* It reads only each count's lowest byte. One past 127 turns negative, and still clears the lane. */
ALWAYS_INLINE lanes lanes_shift_by(lanes value, lanes counts) {
    return (lanes)vshlq_u64((uint64x2_t)value, (int64x2_t)counts);
}

ALWAYS_INLINE lanes lanes_look_up(lanes indexes, const uint32_t table[16]) {
    return (lanes)vqtbl4q_u8(vld1q_u8_x4((const uint8_t *)table), (uint8x16_t)bytes_of_entries(indexes));
}
