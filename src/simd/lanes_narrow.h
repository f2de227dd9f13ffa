/* The primitives on parts of a word, which all vector instruction sets write alike. */
#pragma once

typedef uint16_t quarter_lanes __attribute__((vector_size(sizeof(lanes))));
typedef int8_t byte_lanes __attribute__((vector_size(sizeof(lanes))));

ALWAYS_INLINE lanes lanes_scale_quarters(lanes value, lanes factors) {
    return (lanes)((quarter_lanes)value * (quarter_lanes)factors);
}

ALWAYS_INLINE lanes lanes_spread_top_bits(lanes value) {
    return (lanes)((byte_lanes)value < 0);
}
