/* A grid of bits, row after row, with column 0 in bit 0.
 *
 * Each row ends in at least one zero bit, and zero rows lie above and below. So a kernel can treat the
 * whole grid as one run of words and find every cell's neighbours without testing for an edge. */
#pragma once

#include "base/box.h"
#include "base/memory.h"

#include <scree/shape.h>

typedef struct bitmap {
    byte_array storage;
    uint64_t *words;
    int32_t width, height, stride; /* The stride is in words. */
} bitmap;

/* Gives it a size. The cells are undefined afterwards, unless the size is the same. False if memory runs
 * out, with the bitmap as it was. */
bool scree_bitmap_shape(heap *memory, bitmap *bits, int32_t width, int32_t height);

static inline bool bitmap_shape_like(heap *memory, bitmap *bits, const bitmap *model) {
    return scree_bitmap_shape(memory, bits, model->width, model->height);
}

static inline uint64_t *bitmap_row(const bitmap *bits, int32_t y) {
    return bits->words + (ptrdiff_t)y * bits->stride;
}

static inline size_t bitmap_words(const bitmap *bits) {
    return (size_t)bits->stride * (size_t)bits->height;
}

static inline box bitmap_box(const bitmap *bits) {
    return (box){0, 0, bits->width, bits->height};
}

/* Also for the cells one beyond each edge. */
static inline bool bitmap_get(const bitmap *bits, int32_t x, int32_t y) {
    return bitmap_row(bits, y)[x >> 6] >> (x & 63) & 1;
}

/* The bits of a row's word that are cells. */
static inline uint64_t bitmap_cells_of_word(const bitmap *bits, int32_t word) {
    return word == bits->stride - 1 ? ~(ALL_BITS << (bits->width & 63)) : ALL_BITS;
}

/* 64 cells from column x on, which may be up to 64 before the row. */
static inline uint64_t row_window(const uint64_t *row, int32_t x) {
    return row[x >> 6] >> (x & 63) | row[(x >> 6) + 1] << 1 << (63 - (x & 63));
}

/* The bits of a word that lie from column x0 up to x1, of which there is at least one. */
static inline uint64_t word_part(int32_t word, int32_t x0, int32_t x1) {
    return bit_range(max_i32(x0 - word * 64, 0), min_i32(x1 - word * 64, 64));
}

static inline void row_flip(uint64_t *row, int32_t x0, int32_t x1) {
    for (int32_t word = x0 >> 6; word <= (x1 - 1) >> 6; word++) row[word] ^= word_part(word, x0, x1);
}

static inline void bitmap_swap(bitmap *a, bitmap *b) {
    bitmap held = *a;
    *a = *b;
    *b = held;
}

/* Zeroes what a kernel spilled past the ends of rows y0 up to y1, and past the last row. */
void scree_bitmap_trim(bitmap *bits, int32_t y0, int32_t y1);

/* These three need `to` to have the size of `from`, which it may be. */
void scree_bitmap_copy(bitmap *to, const bitmap *from);
void scree_bitmap_invert(bitmap *to, const bitmap *from);
/* Keeps the corners of the boxes of a size that are all set. */
void scree_bitmap_erode(bitmap *to, const bitmap *from, int32_t width, int32_t height);

/* Both clip. */
void scree_bitmap_fill(bitmap *bits, box cells, bool set);
void scree_bitmap_stamp(bitmap *to, const bitmap *from, int32_t x, int32_t y, scree_stamp_mode mode);

/* One bit for each of 64 bytes that are 0 or 1. */
uint64_t scree_pack_flags(const uint8_t flags[64]);

/* Sets a row from a test of each column `x`. Going by way of bytes lets the compiler vectorise the test. */
#define ROW_FROM_TEST(bits, y, x, test)                                                                      \
    for (int32_t word = 0; word < (bits)->stride; word++) {                                                  \
        uint8_t flags[64] = {0};                                                                             \
        for (int32_t x = word * 64, end = min_i32(x + 64, (bits)->width); x < end; x++)                      \
            flags[x - word * 64] = (test);                                                                   \
        bitmap_row(bits, y)[word] = scree_pack_flags(flags);                                                 \
    }
