/* Labelling: the regions of a bitmap's set cells, found over runs instead of cells. */
#pragma once

#include "shape/map.h"

/* Puts them in the map's `found`, with their sizes but not yet their boxes. False if memory runs out. */
bool scree_bitmap_label(scree_map *map, const bitmap *bits, uint32_t neighbors);

/* The same for the map's own open or closed cells. The closed ones take the spare bitmap. */
bool scree_map_label_cells(scree_map *map, scree_cell cell, uint32_t neighbors);

static inline scree_region *regions_of(const scree_map *map) {
    return map->found.regions.items;
}

static inline const run *runs_of(const scree_map *map) {
    return map->found.runs.items;
}

static inline const uint32_t *labels_of(const scree_map *map) {
    return map->found.labels.items;
}

static inline uint32_t row_start(const scree_map *map, int32_t y) {
    return map->found.row_starts.items[y];
}

/* The first of the largest. There must be one. */
uint32_t scree_largest_region(const scree_map *map);

void scree_measure_boxes(const scree_map *map, const bitmap *bits);

/* Gives each cell of a row its region plus one, or else 0. */
void scree_paint_labels(const scree_map *map, int32_t y, int32_t width, uint32_t *row);

/* Clears the bitmap that was labelled, but for one region. Returns that, with its box. */
scree_region scree_bitmap_keep_region(const scree_map *map, bitmap *bits, uint32_t label);
