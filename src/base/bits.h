/* Integer helpers. */
#pragma once

#include "base/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { CACHE_LINE = 64 };

#define ALL_BITS (~(uint64_t)0)
#define EACH_BYTE (ALL_BITS / 255) /* The lowest bit of each. */

/* How many bits it takes to write the value. */
static inline int bit_width(uint64_t value) {
    return value ? highest_bit(value) + 1 : 0;
}

/* Bits `first` up to but not including `end`, where 0 <= first < end <= 64. */
static inline uint64_t bit_range(int first, int end) {
    if (first < 0 || first >= end || end > 64) UNREACHABLE();
    return (ALL_BITS >> (64 - (end - first))) << first;
}

/* Up by a count, or down by a negative one. */
static inline uint64_t shift_by(uint64_t bits, uint64_t count) {
    return count < 64 ? bits << count : 0 - count < 64 ? bits >> (0 - count) : 0;
}

/* All ones if the bit is set, else zero. */
static inline uint64_t broadcast_bit(uint64_t bits, int index) {
    return 0 - (bits >> index & 1);
}

static inline bool bitset_has(const uint64_t *words, size_t index) {
    return words[index / 64] >> index % 64 & 1;
}

static inline void bitset_add(uint64_t *words, size_t index) {
    words[index / 64] |= (uint64_t)1 << index % 64;
}

/* Runs a statement with `index` at each set bit, lowest first. */
#define FOR_EACH_BIT(index, bits)                                                                            \
    for (uint64_t index##_rest = (bits); index##_rest; index##_rest &= index##_rest - 1)                     \
        for (int index = lowest_bit(index##_rest), index##_once = 1; index##_once; index##_once = 0)

static inline int32_t min_i32(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max_i32(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline uint32_t min_u32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t max_u32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline int64_t clamp_i64(int64_t value, int64_t least, int64_t most) {
    return value < least ? least : value > most ? most : value;
}

/* To a multiple of a power of two. */
static inline int32_t round_down(int32_t value, int32_t multiple) {
    return value & -multiple;
}

static inline int32_t round_up(int32_t value, int32_t multiple) {
    return (value + multiple - 1) & -multiple;
}

static inline int64_t floor_divide(int64_t value, int64_t positive) {
    return value / positive - (value % positive < 0);
}

/* The greatest number whose square is no more than the value; 0 for a negative one. */
static inline int64_t integer_root(int64_t value) {
    if (value <= 0) return 0;
    /* From above, Newton's method falls to the root and then stops falling. */
    for (int64_t root = (int64_t)1 << (bit_width((uint64_t)value) + 1) / 2, next;; root = next) {
        next = (root + value / root) / 2;
        if (next >= root) return root;
    }
}

/* False for a NaN. */
static inline bool is_within(double value, double limit) {
    return value >= -limit && value <= limit;
}

/* For a value that fits. */
static inline int32_t floor_to_int(double value) {
    return (int32_t)value - (value < (int32_t)value);
}
