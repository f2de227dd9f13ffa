/* Reading a rectangle of cells, a chunk at a time. */
#pragma once

#include "game/world.h"
#include "simd/transpose.h"

/* In a tile that is read, a value is the cell's look, with its material above that. */
static inline scree_material material_of_value(uint16_t value) {
    return value / LOOKS;
}

/* Gets the values of `inside`, a box of the chunk whose corner is at (x, y) from the rectangle's. */
typedef void tile_reader(void *context, tile *values, box inside, int64_t x, int64_t y);

/* Visits the part of a rectangle that is in the world. */
void scree_world_read_tiles(const scree_world *world, scree_rect rect, tile_reader *reader, void *context);

/* Sets each byte of a caller's buffer to `byte`, unless the world will cover all of it. */
void scree_world_blank_outside(const scree_world *world, scree_rect rect, void *rows, size_t stride_bytes,
                               size_t cell_bytes, int byte);
