/* The pluged hollows of a body. What is in one stays in it and what is outside stays out, however the body
 * moves: a turn can shift a wall by more than its thickness, so sweeping alone cannot promise that. */
#pragma once

#include "bodies/rigid.h"

/* A region is OUTSIDE or a cavity's number. A cell of the body itself counts as outside. */
enum { OUTSIDE = 0 };

typedef struct cavity_map {
    box extent;
    const uint32_t *regions; /* For each cell of the sprite. Null if it has no cavity. */
} cavity_map;

static inline size_t cavity_map_bytes(const rigid *body) {
    return body->cavities == NO_CAVITY
               ? 0
               : (size_t)round_up((int32_t)(box_area(body->extent) + 1) * 4, CACHE_LINE);
}

/* `scratch` has cavity_map_bytes. The body remembers whether there was any. */
cavity_map scree_map_cavities(rigid *body, uint32_t *scratch);

static inline uint32_t region_of_sprite(cavity_map map, scree_point cell) {
    const box all = map.extent;
    return box_contains(all, cell.x, cell.y)
               ? map.regions[(cell.y - all.y0) * (all.x1 - all.x0) + cell.x - all.x0]
               : OUTSIDE;
}

static inline uint32_t region_at(cavity_map map, const shears *by, int32_t x, int32_t y) {
    return map.regions ? region_of_sprite(map, cell_in_sprite(by, (scree_point){x, y})) : OUTSIDE;
}

/* The nearest cell of a region that the body does not cover. The point stays if there is none in the box. */
scree_point scree_nearest_in_region(rigid *body, cavity_map map, uint32_t region, scree_point from,
                                    box within);
