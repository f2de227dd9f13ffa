/* Textures and patterns, as bit planes. */
#pragma once

#include "base/bits.h"

enum { SHADE_BITS = 3, SHADE_COUNT = 1 << SHADE_BITS, TEXTURE_COLOR_BITS = 24, PATTERN_SIDE = 128 };

/* Each column has a string of bits for each plane, from the bottom row up. It repeats for 64 more, so any 64
 * rows are one shift away. The planes are the shade's, and then, in a texture with too many colours for that,
 * the colour's. */
typedef struct texture {
    uint64_t *words; /* Null for none. */
    int32_t width, height;
    int plane_count;
} texture;

static inline size_t texture_string_words(int32_t height) {
    return (size_t)height / 64 + 2;
}

static inline size_t texture_words(texture of) {
    return (size_t)of.width * (size_t)of.plane_count * texture_string_words(of.height);
}

static inline bool texture_has_colors(const texture *tested) {
    return tested->plane_count > SHADE_BITS;
}

/* Where 64 rows of one column of the world lie in a texture. */
typedef struct texture_place {
    const uint64_t *words;
    size_t plane_stride;
    int shift;
} texture_place;

static inline int32_t wrap(int32_t value, int32_t count) {
    return count & (count - 1) ? (value % count + count) % count : value & (count - 1);
}

static inline texture_place texture_at(const texture *of, int32_t x, int32_t bottom_row) {
    const size_t stride = texture_string_words(of->height);
    const int32_t first = of->height - 1 - wrap(bottom_row, of->height);
    return (texture_place){of->words + (size_t)wrap(x, of->width) * (size_t)of->plane_count * stride +
                               first / 64,
                           stride, first % 64};
}

static inline uint64_t texture_word(texture_place at, int plane) {
    const uint64_t *words = at.words + (size_t)plane * at.plane_stride;
    return words[0] >> at.shift | words[1] << 1 << (63 - at.shift);
}

/* Some planes of one pixel, as a number. */
static inline uint32_t texture_pixel(const texture *of, int32_t x, int32_t y, int first_plane, int count) {
    const texture_place at = texture_at(of, x, y);
    uint32_t number = 0;
    for (int bit = 0; bit < count; bit++)
        number |= (uint32_t)(texture_word(at, first_plane + bit) & 1) << bit;
    return number;
}

/* 0 unless it has colours of its own. */
static inline uint32_t texture_color(const texture *of, int32_t x, int32_t y) {
    return texture_has_colors(of) ? texture_pixel(of, x, y, SHADE_BITS, TEXTURE_COLOR_BITS) : 0;
}
