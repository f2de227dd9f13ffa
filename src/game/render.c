#include "game/read.h"

#include <scree/render.h>

typedef struct canvas {
    const uint32_t *palette;
    char *pixels;
    size_t stride_bytes;
} canvas;

static void paint_tile(void *context, tile *values, box inside, int64_t left, int64_t top) {
    const canvas out = *(const canvas *)context;
    for (int y = inside.y0; y < inside.y1; y++) {
        const uint16_t *from = tile_row(values, y);
        char *to =
            out.pixels + (size_t)(top + y) * out.stride_bytes + (size_t)(left + inside.x0) * sizeof(uint32_t);
        for (int x = inside.x0; x < inside.x1; x++, to += sizeof(uint32_t))
            memcpy(to, &out.palette[from[x * TILE_STEP]], sizeof(uint32_t));
    }
}

scree_status scree_world_render(const scree_world *world, scree_rect rect, void *pixels,
                                size_t stride_bytes) {
    scree_status status =
        world_check_rect(world, rect, pixels && stride_bytes / sizeof(uint32_t) >= (size_t)rect.width);
    if (status != SCREE_OK) return status;
    scree_world_blank_outside(world, rect, pixels, stride_bytes, sizeof(uint32_t), 0);
    scree_world_read_tiles(world, rect, paint_tile,
                           &(canvas){world->materials->pixels, pixels, stride_bytes});
    return SCREE_OK;
}
