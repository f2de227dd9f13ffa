/* One lane in plain C: the specification of the primitives. */
#pragma once

#define KERNEL(name) name##_portable

enum { LANE_COUNT = 1 };
typedef uint64_t lanes;
typedef uint64_t unaligned_lanes;

/* Whether any bit of any lane is set. */
ALWAYS_INLINE bool lanes_any(lanes value) {
    return value != 0;
}

/* Bit i says whether lane i has a bit set. */
ALWAYS_INLINE uint64_t lanes_nonzero(lanes value) {
    return value != 0;
}

/* Lane i is all ones if bit i is set, else zero. */
ALWAYS_INLINE lanes lanes_from_bits(uint64_t bits) {
    return spread_bit(bits, 0);
}

/* Moves each lane up by one place. The first takes the last lane of `before`. */
ALWAYS_INLINE lanes lanes_shift_in(lanes before, lanes value) {
    (void)value;
    return before;
}

/* Loads the low (0) or high (1) 32 bits of each word, in place, with zeroes for the rest.
 * The other half is not read, since another thread may be writing it. */
ALWAYS_INLINE lanes lanes_load_half(const uint64_t *words, int half) {
    uint32_t bits;
    memcpy(&bits, (const char *)words + (half ? sizeof bits : 0), sizeof bits);
    return (lanes)bits << (32 * half);
}
