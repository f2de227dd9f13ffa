/* Colours are 0xAARRGGBB here. */
#pragma once

#include "material/texture.h"

/* A cell has one of sixteen looks. Drawn flat, they are its eight shades, and then its eight ages as it
 * burns.
 *
 * Dressed, the first eight are still the shades of ground and of a liquid with a texture. For another liquid
 * they are its depths, and for a gas its thicknesses. The rest are these. Each trim has two, for a dark shade
 * and a light one. */
enum {
    LOOKS = 2 * SHADE_COUNT,
    LOOK_FIRE = 8,
    LOOK_TOP = 12,
    LOOK_SIDE = 14,
    LOOK_SURFACE = LOOK_TOP,
    LOOK_FOAM = LOOK_SIDE
};

typedef struct appearance {
    texture texture;
    uint32_t shades[SHADE_COUNT];
    /* The light that it gives, and what one cell takes from light that leaves its texel, as spread_channels
     * has them. */
    uint64_t emits, absorbs;
    uint8_t stain; /* That it leaves. */
    bool washes, opaque;
} appearance;

static inline uint32_t blend_colors(uint32_t from, uint32_t to, uint32_t part, uint32_t whole) {
    uint32_t color = 0;
    for (int shift = 0; shift < 32; shift += 8)
        color |= ((from >> shift & 255) * (whole - part) + (to >> shift & 255) * part + whole / 2) / whole
                 << shift;
    return color;
}

static inline uint32_t brightness_of(uint32_t color) {
    return (77 * (color >> 16 & 255) + 150 * (color >> 8 & 255) + 29 * (color & 255)) >> 8;
}

static inline uint32_t with_alpha(uint32_t color, uint32_t alpha) {
    return (color & 0xffffff) | alpha << 24;
}

/* 16 bits for each of R, G and B, from the lowest. */
static inline uint64_t spread_channels(uint32_t color) {
    return (color >> 16 & 255) | (uint64_t)(color >> 8 & 255) << 16 | (uint64_t)(color & 255) << 32;
}

/* A stain is a colour in 8 bits. 0 is none. */
enum { STAIN_SOOT = 1 };

static inline uint8_t stain_of_color(uint32_t color) {
    return (uint8_t)(color
                         ? max_u32((color >> 16 & 0xe0) | (color >> 11 & 0x1c) | (color >> 6 & 3), STAIN_SOOT)
                         : 0);
}

/* With the alpha that it is laid on with. */
static inline uint32_t color_of_stain(uint32_t stain) {
    if (stain <= STAIN_SOOT) return stain ? 0xa0100c0c : 0;
    return 0x90000000 | (stain >> 5) * 255 / 7 << 16 | (stain >> 2 & 7) * 255 / 7 << 8 | (stain & 3) * 85;
}
