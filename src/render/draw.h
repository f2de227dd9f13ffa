/* Drawing the cells of one chunk. */
#pragma once

#include "grid/tiles.h"

/* `corner` is the pixel of the box's first cell. */
typedef void draw_fn(const grid *cells, const chunk *drawn, box inside, tile *codes, const uint32_t *palette,
                     char *corner, size_t stride_bytes);

DECLARE_KERNEL(draw_fn, scree_draw);
