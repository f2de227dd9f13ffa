/* Shaping done the obvious way, a byte a cell. It is the tests' oracle and the benchmarks' baseline. */
#pragma once

#include <scree/shape.h>

typedef struct plain {
    int32_t width, height;
    uint8_t *cells, *spare;
    uint32_t *labels, *queue, *distances;
    scree_region *regions;
    uint32_t region_count;
} plain;

plain plain_create(int32_t width, int32_t height);
plain plain_from_map(const scree_map *map);
void plain_destroy(plain *grid);

static inline size_t plain_area(const plain *grid) {
    return (size_t)grid->width * (size_t)grid->height;
}

/* Closed outside. */
bool plain_open(const plain *grid, int32_t x, int32_t y);

/* Its random numbers are not scree's. */
void plain_noise(plain *grid, double open_chance, uint64_t seed);
void plain_run(plain *grid, const scree_automaton *automaton);

void plain_label(plain *grid, scree_cell cell, uint32_t neighbors);
scree_region plain_flood(plain *grid, scree_point start, uint32_t neighbors, scree_flood_mode mode);
void plain_keep_largest(plain *grid, uint32_t count, uint32_t neighbors);
void plain_remove_small(plain *grid, scree_cell cell, uint32_t min_cells, uint32_t neighbors);
void plain_bridge_diagonals(plain *grid);

/* Returns the tunnels' total length, from open cell to open cell. */
uint64_t plain_join(plain *grid);

/* Returns the attempts, or 0. The def has no zeroes to fill in. */
uint32_t plain_grow_blob(plain *grid, const scree_blob_def *def);
uint32_t plain_place_lakes(plain *level, const scree_lakes_def *def);

void plain_stamp(plain *grid, const plain *stamp, int32_t x, int32_t y, scree_stamp_mode mode);
size_t plain_list(const plain *grid, scree_cell cell, scree_point origin, scree_point *points);
void plain_distances(plain *grid, const scree_point *sources, size_t count, uint32_t neighbors);
bool plain_fits(const plain *grid, scree_rect rect);
bool plain_find_spot(const plain *grid, scree_rect wanted, bool on_floor, scree_point *spot);
