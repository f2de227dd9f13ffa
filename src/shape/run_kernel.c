/* Finding runs and which of them touch. A word holds a few runs, so loops over its bits would mispredict
 * at almost every word. These list a fixed number of bits at a time instead, and ignore the excess. */
#include "base/forest.h"
#include "shape/kernels.h"
#include "simd/lanes.h"

static uint32_t count_cells(const bitmap *bits) {
    uint32_t count = 0;
    for (size_t i = 0, words = bitmap_words(bits); i < words; i++)
        count += (uint32_t)count_bits(bits->words[i]);
    return count;
}

/* The cells whose left neighbour is set. The word before a row's first ends in a zero. */
ALWAYS_INLINE uint64_t after_set(const uint64_t *word) {
    return word[0] << 1 | word[-1] >> 63;
}

static void count_runs(void *context, int32_t y0, int32_t y1) {
    const run_job *job = context;
    for (int32_t y = y0; y < y1; y++) {
        const uint64_t *row = bitmap_row(job->bits, y);
        uint32_t count = 0;
        for (int32_t word = 0; word < job->bits->stride; word++)
            count += (uint32_t)count_bits(row[word] & ~after_set(row + word));
        job->row_starts[y + 1] = count;
    }
}

/* Never undefined, even with no bit left. */
ALWAYS_INLINE int lowest_bit_or_last(uint64_t bits) {
    return lowest_bit(bits | (uint64_t)1 << 63);
}

/* A run is the columns of two changes. Nothing is written at or past `limit`, which is another band's. */
static void list_runs(const uint64_t *row, int32_t stride, uint16_t *changes, const uint16_t *limit) {
    enum { BATCH = 12 };
    for (int32_t word = 0; word < stride; word++) {
        uint64_t bits = row[word] ^ after_set(row + word);
        uint16_t *next = changes;
        changes += count_bits(bits);
        if (limit - next >= BATCH) {
#pragma GCC unroll 12
            for (int i = 0; i < BATCH; i++, bits &= bits - 1)
                *next++ = (uint16_t)(word * 64 + lowest_bit_or_last(bits));
        }
        for (; bits; bits &= bits - 1) *next++ = (uint16_t)(word * 64 + lowest_bit(bits));
    }
}

typedef struct contact {
    uint32_t lower, upper;
} contact;

/* A fresh run's first contact needs no search: it takes the other's parent. That is most of them. */
ALWAYS_INLINE void join_contacts(uint32_t *parents, const contact *contacts, int count, bool fresh) {
    for (int i = 0; i < count; i++) {
        contact each = contacts[i];
        if (fresh && parents[each.lower] == each.lower)
            parents[each.lower] = parents[each.upper];
        else
            forest_join(parents, each.lower, each.upper);
    }
}

/* Two runs touch where the later one starts, if the other covers that column. Counting the starts up to
 * there says which runs they are. */
ALWAYS_INLINE void join_rows(const run_job *job, int32_t y, bool fresh) {
    enum { BATCH = 6, CAPACITY = 512 };
    const int32_t stride = job->bits->stride;
    const uint64_t *lower = bitmap_row(job->bits, y), *upper = lower - stride,
                   diagonal = job->diagonal ? ALL_BITS : 0;
    contact before = {job->row_starts[y] - 1, job->row_starts[y - 1] - 1}, contacts[CAPACITY + 64 + BATCH];
    int count = 0;
    for (int32_t word = 0; word < stride; word++) {
        uint64_t lower_after = after_set(lower + word), upper_after = after_set(upper + word);
        uint64_t lower_starts = lower[word] & ~lower_after, upper_starts = upper[word] & ~upper_after;
        uint64_t touches = (lower_starts & (upper[word] | (upper_after & diagonal))) |
                           (upper_starts & (lower[word] | (lower_after & diagonal)));
        contact *next = contacts + count;
        count += count_bits(touches);
        do {
#pragma GCC unroll 6
            for (int i = 0; i < BATCH; i++, touches &= touches - 1) {
                uint64_t so_far = touches ^ (touches - 1);
                *next++ = (contact){before.lower + (uint32_t)count_bits(lower_starts & so_far),
                                    before.upper + (uint32_t)count_bits(upper_starts & so_far)};
            }
        } while (touches);
        before.lower += (uint32_t)count_bits(lower_starts);
        before.upper += (uint32_t)count_bits(upper_starts);
        if (count < CAPACITY && word + 1 < stride) continue;
        join_contacts(job->parents, contacts, count, fresh);
        count = 0;
    }
}

static void find_runs(void *context, int32_t y0, int32_t y1) {
    const run_job *job = context;
    const uint16_t *limit = (const uint16_t *)(job->runs + job->row_starts[y1]);
    for (uint32_t i = job->row_starts[y0], end = job->row_starts[y1]; i < end; i++) job->parents[i] = i;
    for (int32_t y = y0; y < y1; y++) {
        list_runs(bitmap_row(job->bits, y), job->bits->stride, (uint16_t *)(job->runs + job->row_starts[y]),
                  limit);
        if (y > y0) join_rows(job, y, true);
    }
}

static void join_to_row_above(const run_job *job, int32_t y) {
    join_rows(job, y, false);
}

const run_kernels KERNEL(scree_run_kernels) = {count_cells, count_runs, find_runs, join_to_row_above};
