/* A map: its cells, and the working memory that the shaping calls share. */
#pragma once

#include "base/error.h"
#include "shape/bitmap.h"

/* Rows y0 up to y1 of a bitmap. */
typedef void band_fn(void *context, int32_t y0, int32_t y1);

/* A stretch of set cells in a row. */
typedef struct run {
    uint16_t x0, x1;
} run;

/* The regions of the bitmap last labelled. */
typedef struct labelling {
    ARRAY(uint32_t) row_starts; /* Each row's first run, and then the count of all. */
    ARRAY(run) runs;            /* In reading order. */
    ARRAY(uint32_t) labels;     /* Each run's region. */
    ARRAY(scree_region) regions;
    uint32_t region_count;
} labelling;

struct scree_map {
    heap memory;
    scree_executor executor;
    scree_simd simd;
    bitmap cells;
    /* A call that can fail midway works in the draft, and swaps it with the cells at the end. */
    bitmap draft, spare, blob;
    labelling found;
    ARRAY(struct found_run) flood_queue;
    ARRAY(uint32_t) walk_queue, tunnel_sets;
    ARRAY(struct tunnel) tunnel_candidates, tunnels;
    byte_array tunnel_sweep;
};

scree_status scree_map_check_size(int32_t width, int32_t height, scree_error *error);

static inline bool neighbors_are_valid(uint32_t neighbors) {
    return neighbors == 4 || neighbors == 8;
}

#define REQUIRE_NEIGHBORS(neighbors)                                                                         \
    REQUIRE(NULL, neighbors_are_valid(neighbors), "neighbors", "is 4 or 8, not %u", neighbors)

/* How many rows make one task. It is a multiple of 8, so that each band starts on a whole vector. */
int32_t scree_map_band_rows(const scree_map *map, const bitmap *bits);

/* Runs a task on each band, on as many threads as the bitmap deserves. */
void scree_map_for_bands(const scree_map *map, const bitmap *bits, band_fn *task, void *context);
