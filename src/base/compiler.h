/* The few things that C11 leaves to the compiler. Without GNU C, as with MSVC, they are spelt out in plain C.
 */
#pragma once

#include <stdint.h>
#include <stdlib.h>

/* Clang has all of GNU C, but does not say so when it stands in for MSVC. */
#if defined(__GNUC__) || defined(__clang__)

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE static __attribute__((noinline))
#define LIKE_PRINTF(text, first_value) __attribute__((format(printf, text, first_value)))
#define UNREACHABLE() __builtin_unreachable()
#define TRAP() __builtin_trap()
#define PREFETCH(address) __builtin_prefetch(address, 0, 2)

static inline int count_bits(uint64_t bits) {
    return __builtin_popcountll(bits);
}

/* These two need at least one bit set. */
static inline int lowest_bit(uint64_t bits) {
    return __builtin_ctzll(bits);
}

static inline int highest_bit(uint64_t bits) {
    return 63 - __builtin_clzll(bits);
}

#else

#define ALWAYS_INLINE static inline
#define NEVER_INLINE static
#define LIKE_PRINTF(text, first_value)
#define UNREACHABLE() ((void)0)
#define TRAP() abort()
#define PREFETCH(address) ((void)(address))

static inline int count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56);
}

static inline int lowest_bit(uint64_t bits) {
    return count_bits(~bits & (bits - 1));
}

static inline int highest_bit(uint64_t bits) {
    for (int distance = 1; distance < 64; distance *= 2) bits |= bits >> distance;
    return count_bits(bits) - 1;
}

#endif
