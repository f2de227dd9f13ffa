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
    return broadcast_bit(bits, 0);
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

/* Each lane up by its own count, or down by a negative one. Counts are from -191 to 191. */
ALWAYS_INLINE lanes lanes_shift_by(lanes value, lanes counts) {
    return shift_by(value, counts);
}

/* Multiplies each 16 bits by those of `factors`, where all four of a word are the same. None may overflow. */
ALWAYS_INLINE lanes lanes_scale_quarters(lanes value, lanes factors) {
    return value * (uint16_t)factors;
}

/* Each byte becomes eight copies of its top bit. */
ALWAYS_INLINE lanes lanes_spread_top_bits(lanes value) {
    return (value >> 7 & 0x0101010101010101u) * 255;
}

/* The rest treat each word as two pixels of 32 bits. */

/* Each pixel's entry in a table, by its lowest four bits. */
ALWAYS_INLINE lanes lanes_look_up(lanes indexes, const uint32_t table[16]) {
    return table[indexes & 15] | (lanes)table[indexes >> 32 & 15] << 32;
}

/* Each pixel from `equal` where those of a and b are the same, else from `otherwise`. */
ALWAYS_INLINE lanes lanes_pick_equal(lanes a, lanes b, lanes equal, lanes otherwise) {
    return ((uint32_t)(a ^ b) ? (uint32_t)otherwise : (uint32_t)equal) |
           ((a ^ b) >> 32 ? otherwise : equal) >> 32 << 32;
}

/* Stores the low pixels side by side in one place, and the high ones in another. */
ALWAYS_INLINE void lanes_store_halves(void *low, void *high, lanes value) {
    memcpy(low, &value, 4);
    memcpy(high, (char *)&value + 4, 4);
}
