/* Between a chunk's bit planes and one 16-bit value a cell. */
#pragma once

#include "simd/dispatch.h"

#include <stdalign.h>

enum { TILE_PLANES = 16, TILE_SIDE = 64 };

/* The values of 64 by 64 cells, in the order that a transpose leaves them. Use tile_row. */
typedef union tile {
    alignas(64) uint64_t words[TILE_PLANES][TILE_SIDE];
    uint16_t values[TILE_PLANES][TILE_SIDE * 4];
} tile;

/* The value at column x of a row is row[x * TILE_STEP]. */
enum { TILE_STEP = 4 };

static inline uint16_t *tile_row(tile *cells, int y) {
    int bit = TILE_SIDE - 1 - y;
    return &cells->values[bit % TILE_PLANES][bit / TILE_PLANES];
}

/* Bit p of each value is plane p. The transpose is its own inverse, so it also turns a tile's words
 * back into planes. Covers at least columns x0 up to x1; `from` may be the rows of `to`. */
typedef void transpose_fn(const uint64_t *const from[TILE_PLANES], uint64_t (*to)[TILE_SIDE], int x0, int x1);
DECLARE_KERNEL(transpose_fn, scree_transpose);

/* Turns a tile's values into planes, in place. */
static inline void tile_to_planes(scree_simd simd, tile *cells, int x0, int x1) {
    const uint64_t *rows[TILE_PLANES];
    for (int i = 0; i < TILE_PLANES; i++) rows[i] = cells->words[i];
    KERNEL_FOR(simd, scree_transpose)(rows, cells->words, x0, x1);
}

/* The same for eight planes. Bit b of a column ends as byte b / 8 of its word in row b % 8. */
enum { BYTE_PLANES = 8 };
typedef void byte_transpose_fn(const uint64_t *const from[BYTE_PLANES], uint64_t (*to)[TILE_SIDE], int x0,
                               int x1);
DECLARE_KERNEL(byte_transpose_fn, scree_transpose_bytes);
