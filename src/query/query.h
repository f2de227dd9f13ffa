/* Asking about a world. Each checks its arguments, and does what the public call of the same name says. */
#pragma once

#include "bodies/store.h"
#include "grid/tiles.h"

#include <scree/cell.h>

/* count.c. They take in the particles, and the hidden cells of bodies. */
scree_status scree_query_count(const body_store *bodies, scree_area area, uint64_t *counts);
scree_status scree_query_tally(const body_store *bodies, scree_area area, const scree_filter *filter,
                               scree_tally *tallies, uint32_t capacity, uint32_t *count);
scree_status scree_query_overlaps(const grid *cells, scree_rect rect, const scree_filter *filter,
                                  bool *overlaps);

/* mover.c */
scree_status scree_query_move(const grid *cells, scree_mover *mover, scree_vector by);
scree_status scree_query_find_spot(const grid *cells, scree_rect wanted, int32_t radius_cells, bool on_floor,
                                   const scree_filter *filter, scree_point *spot);

/* raycast.c */
scree_status scree_query_raycast(const grid *cells, scree_vector from, scree_vector to,
                                 const scree_filter *filter, scree_hit *hit);

/* read.c. With `shades` it reads for the eye. */
void scree_query_read(const grid *cells, scree_rect rect, scree_material *materials, uint8_t *shades,
                      size_t stride);
scree_status scree_query_cell(const body_store *bodies, int32_t x, int32_t y, scree_cell_info *cell);

/* flow.c */
void scree_query_flow(const grid *cells, scree_rect rect, float *flow, size_t stride);

/* temperature.c */
float scree_query_temperature(const grid *cells, int32_t x, int32_t y);
void scree_query_temperatures(const grid *cells, scree_rect rect, float *degrees, size_t stride);

/* Replaces the codes of a tile with temperatures. */
void scree_tile_temperatures(const grid *cells, tile *codes, tile_place place);
