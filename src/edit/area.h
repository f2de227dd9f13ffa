/* Areas as selections of cells, a chunk at a time. */
#pragma once

#include "grid/stamp.h"

#include <scree/area.h>

/* An area that has been checked, and clipped to the world. */
typedef struct zone {
    scree_area area;
    box around;
    int64_t lean; /* For a line: how far along x its outermost cell lies from the centre of its disc. */
} zone;

scree_status scree_zone_init(zone *made, const grid *cells, scree_area area);

/* The box around its part in a column of chunks. For a line, that is far less than all of `around`. */
box scree_zone_strip(const zone *shape, int32_t chunk_x);

typedef enum coverage { COVERS_NONE, COVERS_SOME, COVERS_BOX /* All of the selection's box. */ } coverage;

coverage scree_zone_select(const zone *shape, int32_t chunk_x, int32_t chunk_y, selection *cells);

/* Makes the pages that changing its cells can touch. */
scree_status scree_zone_reserve(const zone *shape, grid *cells);

/* Visits its cells in each chunk that exists: by column of chunks, unless it spans more than an edit may. */
typedef void selection_visitor(void *context, chunk *visited, selection *cells, coverage covered);
void scree_zone_visit(const zone *shape, const grid *cells, selection_visitor *visit, void *context);

uint64_t scree_zone_size(const zone *shape);

static inline bool scree_zone_contains(const zone *shape, scree_point at) {
    if (!box_contains(shape->around, at.x, at.y)) return false;
    zone spot = *shape;
    selection cells;
    spot.around = box_of_cell(at.x, at.y);
    return spot.area.kind == SCREE_AREA_RECT ||
           scree_zone_select(&spot, at.x >> CHUNK_SHIFT, at.y >> CHUNK_SHIFT, &cells) != COVERS_NONE;
}
