/* Painting selections with one material. A painter goes over them twice, first to reserve and then to write,
 * so that a call that fails has changed nothing. */
#pragma once

#include "edit/area.h"
#include "grid/filter.h"

typedef struct painter {
    scree_world *world;
    cell_filter filter;
    scree_material material;
    uint64_t *counts; /* May be null. */
    uint64_t limit;   /* How many more cells may change. */
    size_t storage_needed;
    bool writing;
} painter;

scree_status scree_painter_init(painter *made, scree_world *world, scree_material material,
                                const scree_filter *filter, uint32_t otherwise, uint64_t *counts);

selection_visitor scree_paint_selection;

/* Comes between the two rounds. */
scree_status scree_painter_start_writing(painter *job);

/* Adds a selection's cells to counts by material. */
void scree_count_selection(const grid *cells, const chunk *counted, const selection *chosen,
                           uint64_t *counts);
