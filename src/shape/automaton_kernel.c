/* Noise and rounds, 64 cells to a word. */
#include "base/random.h"
#include "shape/kernels.h"
#include "simd/lanes.h"

ALWAYS_INLINE lanes rotate(lanes value, int bits) {
    return value << bits | value >> (64 - bits);
}

/* xoroshiro128++ (Blackman and Vigna, 2019), which needs no multiplication. */
ALWAYS_INLINE lanes next_random(lanes state[2]) {
    lanes random = rotate(state[0] + state[1], 17) + state[0], both = state[0] ^ state[1];
    state[0] = rotate(state[0], 49) ^ both ^ both << 21;
    state[1] = rotate(both, 28);
    return random;
}

/* Each word has a generator of its own, seeded from its position. Each bit of the chance, lowest first,
 * halves the odds so far and adds a half if it is set. */
void KERNEL(scree_noise_band)(void *context, int32_t y0, int32_t y1) {

    const noise_job job = *(const noise_job *)context;
    const uint64_t key = hash_with(job.seed, 0), other_key = hash_with(job.seed, 1);
    const int first_bit = lowest_bit(job.chance | 1u << CHANCE_BITS);
    uint64_t *words = job.to->words;
    for (size_t i = (size_t)y0 * (size_t)job.to->stride, end = (size_t)y1 * (size_t)job.to->stride; i < end;
         i += LANE_COUNT) {
        lanes place = lanes_counting() * GOLDEN_GAMMA + i * GOLDEN_GAMMA, open = NO_LANES;
        lanes state[2] = {place + key, place + other_key};
        MIX64(state[0]);
        MIX64(state[1]);
        for (int bit = first_bit; bit < CHANCE_BITS; bit++) {
            lanes random = next_random(state);
            open = lanes_select(open ^ random, lanes_all(broadcast_bit(job.chance, bit)), open);
        }
        lanes_store(words + i, open);
    }
    scree_bitmap_trim(job.to, y0, y1);
}

typedef struct sum {
    lanes low, high;
} sum;

ALWAYS_INLINE sum add(lanes a, lanes b, lanes c) {
    return (sum){a ^ b ^ c, lanes_select(a ^ b, c, a)};
}

ALWAYS_INLINE lanes west_of(const uint64_t *words) {
    return lanes_load(words) << 1 | lanes_load(words - 1) >> 63;
}

ALWAYS_INLINE lanes east_of(const uint64_t *words) {
    return lanes_load(words) >> 1 | lanes_load(words + 1) << 63;
}

ALWAYS_INLINE sum row_sum(const uint64_t *words, bool corners) {
    return corners ? add(west_of(words), lanes_load(words), east_of(words))
                   : (sum){lanes_load(words), NO_LANES};
}

/* The rule is a table by count and state, which the bits of the count look up as a tree of choices. */
ALWAYS_INLINE void run_round(const round_job job, int32_t y0, int32_t y1, bool corners) {
    const ptrdiff_t stride = job.from->stride;
    const uint64_t *from = job.from->words;
    uint64_t *to = job.to->words;
    lanes born[9], differs[9];
    for (int n = 0; n < 9; n++) {
        born[n] = lanes_all(broadcast_bit(job.birth, n));
        differs[n] = lanes_all(broadcast_bit(job.birth ^ job.survival, n));
    }
    for (ptrdiff_t i = y0 * stride; i < y1 * stride; i += LANE_COUNT) {
        sum north = row_sum(from + i - stride, corners), south = row_sum(from + i + stride, corners);
        sum level = add(west_of(from + i), east_of(from + i), NO_LANES);
        sum ones = add(north.low, level.low, south.low), twos = add(north.high, level.high, south.high);
        lanes carry = ones.high & twos.low;
        lanes count[4] = {ones.low, ones.high ^ twos.low, twos.high ^ carry, twos.high & carry}, next[9];
#pragma GCC unroll 9
        for (int n = 0; n < 9; n++) next[n] = born[n] ^ (lanes_load(from + i) & differs[n]);
#pragma GCC unroll 4
        for (int bit = 0; bit < 4; bit++)
#pragma GCC unroll 4
            for (int n = 0; n + (1 << bit) < 9; n += 2 << bit)
                next[n] = lanes_select(count[bit], next[n + (1 << bit)], next[n]);
        lanes_store(to + i, next[0]);
    }
}

void KERNEL(scree_round_band)(void *context, int32_t y0, int32_t y1) {
    const round_job *job = context;
    if (job->neighbors == 8)
        run_round(*job, y0, y1, true);
    else
        run_round(*job, y0, y1, false);
    scree_bitmap_trim(job->to, y0, y1);
}
