/* Reading a rectangle of cells, a chunk at a time, as a number for each. */
#pragma once

#include "grid/grid.h"
#include "simd/transpose.h"

/* For the eye, a burning cell's look changes at random from step to step, and a body's plugs have one. */
typedef enum tile_use { AS_STORED, FOR_THE_EYE } tile_use;

/* The codes of a box of a chunk, which may be null. */
typedef void unpack_fn(const grid *cells, const chunk *read, box inside, tile_use use, tile *codes);
DECLARE_KERNEL(unpack_fn, scree_unpack);

/* The same before the transpose. Those planes that the chunk does not hold as they are, it builds in `codes`.
 */
typedef void code_planes_fn(const grid *cells, const chunk *read, tile_use use, tile *codes,
                            const uint64_t *from[TILE_PLANES]);
DECLARE_KERNEL(code_planes_fn, scree_list_code_planes);

static inline scree_material material_of_code(uint16_t code) {
    return code / LOOKS;
}

/* Where one chunk's part of a rectangle is. */
typedef struct tile_place {
    const chunk *chunk; /* Null where its page does not exist. */
    box inside;
    size_t column, row; /* Of that box's first cell, from the rectangle's corner. */
} tile_place;

static inline tile_place tile_place_at(const grid *cells, scree_rect rect, box wanted, scree_point at) {
    const box inside = box_within_chunk(wanted, at.x, at.y);
    return (tile_place){scree_directory_find(&cells->pages, at.x, at.y), inside,
                        (size_t)((int64_t)at.x * CHUNK + inside.x0 - rect.x),
                        (size_t)((int64_t)at.y * CHUNK + inside.y0 - rect.y)};
}

typedef void tile_reader(const void *context, tile *codes, tile_place place);

/* Visits a box of the world, which lies in `rect`. */
void scree_grid_read_tiles(const grid *cells, scree_rect rect, box wanted, tile_use use, tile_reader *reader,
                           const void *context);

/* Sets each byte of a caller's buffer to `byte`, unless the world will cover all of it. */
void scree_grid_blank_outside(const grid *cells, scree_rect rect, void *rows, size_t stride_bytes,
                              size_t cell_bytes, int byte);

/* Copies a rectangle of one layer out. */
void scree_grid_read_layer(const grid *cells, layer each, scree_rect rect, uint32_t *rows, size_t stride);
