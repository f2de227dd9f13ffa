/* The light map.
 *
 * A texel has the brightest of all that reaches it, less what it lost on the way. That ends at a known
 * distance, so a change is redone only so far around, and any part can be worked out alone. It spreads as the
 * root of a level, so that it fades softly. */
#pragma once

#include "render/draw.h"
#include "threads/parallel.h"

#include <scree/light.h>

enum { TEXEL_SHIFT = 2, CHUNK_TEXELS = CHUNK >> TEXEL_SHIFT, TEXELS_SHIFT = CHUNK_SHIFT - TEXEL_SHIFT };
_Static_assert(1 << TEXEL_SHIFT == SCREE_LIGHT_CELLS, "the public size");

/* Light loses the first in each texel of air. It then soaks into ground for a few texels, so that a surface
 * is lit. */
enum { AIR_LOSS = 8, SOAK_TEXELS = 6, LIGHT_REACH = 256 / AIR_LOSS + SOAK_TEXELS };

/* Texels are R, G, B bytes and a fourth. */
typedef struct light_map {
    box shown, sources;         /* In chunks. The second has all that can reach the first. */
    uint32_t *texels;           /* Of the first. */
    uint32_t *emitted, *losses; /* Of the second. The fourth byte of a loss is set in ground. */
    int32_t *sky_ends;          /* For each column of cells, the first row that the sky does not reach. */
    uint8_t *flags;             /* For each chunk. */
    uint32_t ambient, sky;
    int32_t sky_y;
    uint32_t lamp_count;
    ARRAY(scree_lamp) lamps;
    ARRAY(struct light_job) jobs;
    byte_array block, benches;
} light_map;

/* light.c. As the public calls. */
scree_status scree_light_update(light_map *map, grid *cells, scree_executor executor,
                                const scree_light_def *def);
void scree_light_free(light_map *map, heap *memory);
scree_light_map scree_light_describe(const light_map *map);
float scree_light_brightness(const light_map *map, int32_t x, int32_t y);

static inline size_t texel_stride(box chunks) {
    return (size_t)(chunks.x1 - chunks.x0) * CHUNK_TEXELS;
}

/* By the world's coordinates, in texels. */
static inline size_t texel_index(box chunks, int32_t x, int32_t y) {
    return (size_t)(y - chunks.y0 * CHUNK_TEXELS) * texel_stride(chunks) +
           (size_t)(x - chunks.x0 * CHUNK_TEXELS);
}

static inline box texels_of(box chunks) {
    return box_of_tiles(chunks, TEXELS_SHIFT);
}

/* light_sources.c. Reads a chunk into the map, and returns whether that changed it. */
typedef bool source_fn(const light_map *map, const grid *cells, scree_point place);
DECLARE_KERNEL(source_fn, scree_read_light_sources);

/* light_spread.c. Works out a box of at most TILE_TEXELS on a side, and gives the box around those that
 * changed. */
enum { TILE_TEXELS = 128, BENCH_SIDE = TILE_TEXELS + 2 * LIGHT_REACH + 12 };
typedef struct light_bench {
    alignas(CACHE_LINE) uint32_t light[2][BENCH_SIDE][BENCH_SIDE], losses[2][BENCH_SIDE][BENCH_SIDE];
} light_bench;

typedef box spread_fn(const light_map *map, box texels, light_bench *bench);
DECLARE_KERNEL(spread_fn, scree_spread_light);

/* compose.c. Puts a box of pixels over a background, which may be null, and then lights them if there is a
 * map. */
typedef void compose_fn(pixel_box to, const uint8_t *background, uint32_t air_pixel, const light_map *map);
DECLARE_KERNEL(compose_fn, scree_compose);
