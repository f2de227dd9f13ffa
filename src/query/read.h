/* Reading a rectangle of cells, a chunk at a time. */
#pragma once

#include "render/draw.h"
#include "world/world.h"

/* Where one chunk's part of a rectangle is. */
typedef struct tile_place {
    const chunk *chunk; /* Null where its page does not exist. */
    box inside;
    size_t column, row; /* Of that box's first cell, from the rectangle's corner. */
} tile_place;

typedef void tile_reader(const void *context, tile *values, tile_place place);

/* Visits a box of the world, which lies in `rect`. */
void scree_world_read_tiles(const scree_world *world, scree_rect rect, box wanted, bool shown,
                            tile_reader *reader, const void *context);

/* Sets each byte of a caller's buffer to `byte`, unless the world will cover all of it. */
void scree_world_blank_outside(const scree_world *world, scree_rect rect, void *rows, size_t stride_bytes,
                               size_t cell_bytes, int byte);
