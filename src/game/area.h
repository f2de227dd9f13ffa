/* Areas as selections of cells, a chunk at a time. */
#pragma once

#include "game/world.h"
#include "world/stamp.h"

#include <scree/area.h>

/* An area that has been checked, and clipped to the world. */
typedef struct outline {
    scree_area area;
    box around;
    int64_t lean; /* For a line: how far along x its outermost cell lies from the centre of its disc. */
} outline;

scree_status scree_outline_init(outline *made, const scree_world *world, scree_area area);

/* The box around its part in a column of chunks. For a line, that is far less than all of `around`. */
box scree_outline_strip(const outline *shape, int32_t chunk_x);

typedef enum coverage { COVERS_NONE, COVERS_SOME, COVERS_BOX /* All of the selection's box. */ } coverage;

coverage scree_outline_select(const outline *shape, int32_t chunk_x, int32_t chunk_y, selection *cells);

/* Makes the pages that changing its cells can touch. */
scree_status scree_outline_reserve(const outline *shape, grid *cells);

/* Visits its cells in each chunk that exists: by column of chunks, unless it spans more than an edit may. */
typedef void selection_visitor(void *context, chunk *visited, selection *cells, coverage covered);
void scree_outline_visit(const outline *shape, const grid *cells, selection_visitor *visit, void *context);

uint64_t scree_outline_size(const outline *shape);
