/* Drawing the cells of one chunk. */
#pragma once

#include "grid/grid.h"
#include "simd/transpose.h"

/* The values of a box of a chunk, which may be null: each cell's look, with its material above that.
 * With `shown` they are for the eye: a burning cell's look changes at random from step to step, and plugs
 * have one. */
typedef void unpack_fn(const grid *cells, const chunk *read, box inside, bool shown, tile *values);

/* `corner` is the pixel of the box's first cell. */
typedef void draw_fn(const grid *cells, const chunk *drawn, box inside, tile *values, const uint32_t *palette,
                     char *corner, size_t stride_bytes);

DECLARE_KERNEL(unpack_fn, scree_unpack);
DECLARE_KERNEL(draw_fn, scree_draw);

static inline scree_material material_of_value(uint16_t value) {
    return value / LOOKS;
}
