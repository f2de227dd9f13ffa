/* Drawing the cells of one chunk. */
#pragma once

#include "grid/tiles.h"

/* How far a cell can change the look of others: on every side, and downward. */
enum { LOOK_REACH = 3, LOOK_DEPTH = 32 };

enum { LOOK_BITS = SHADE_BITS + 1 };

/* A chunk's codes, before the transpose. */
typedef struct code_planes {
    const uint64_t *of[TILE_PLANES];
    int material_bits;
} code_planes;

/* dress.c. Replaces the planes with dressed ones, which it builds in `room`. */
typedef void dress_fn(const grid *cells, const chunk *read, code_planes *planes, tile *room);
DECLARE_KERNEL(dress_fn, scree_dress);

/* clouds.c. The second changes planes that are in `room`. */
typedef bool gas_test(const grid *cells, const chunk *tested);
typedef void cloud_fn(const grid *cells, const chunk *read, int material_bits, tile *room);
DECLARE_KERNEL(gas_test, scree_is_near_gas);
DECLARE_KERNEL(cloud_fn, scree_add_clouds);

typedef struct chunk_looks {
    tile codes;
    int material_count; /* 0 unless they are few. */
    scree_material materials[MAX_LANES];
} chunk_looks;

/* Where a box of a chunk goes in a picture. */
typedef struct pixel_box {
    const chunk *chunk; /* Null where its page does not exist. */
    box inside;
    uint8_t *corner; /* The pixel of the box's first cell. */
    size_t stride_bytes;
    bool blue_first;
} pixel_box;

static inline uint8_t *box_pixel(pixel_box to, int x, int y) {
    return to.corner + (size_t)(y - to.inside.y0) * to.stride_bytes +
           (size_t)(x - to.inside.x0) * sizeof(uint32_t);
}

/* draw.c */
typedef void looks_fn(const grid *cells, const chunk *read, box inside, bool flat, chunk_looks *found);
typedef void draw_fn(chunk_looks *found, const uint32_t *palette, pixel_box to);
DECLARE_KERNEL(looks_fn, scree_read_looks);
DECLARE_KERNEL(draw_fn, scree_draw);

/* Three channels of a colour, mixed with air's by an alpha. */
static inline uint32_t over_air(uint32_t color, uint32_t alpha, uint32_t air) {
    const uint32_t part = alpha + (alpha >> 7), rest = 256 - part;
    return (((color & 0xff00ff) * part + (air & 0xff00ff) * rest) >> 8 & 0xff00ff) |
           (((color & 0xff00) * part + (air & 0xff00) * rest) >> 8 & 0xff00);
}

/* own_colors.c. Draws the cells that have colours of their own over that. They keep its alpha, and are mixed
 * with air's pixel unless that is null. */
typedef void color_fn(const grid *cells, tile *codes, bool flat, const uint32_t *air, pixel_box to);
DECLARE_KERNEL(color_fn, scree_draw_colors);
