/* Painting selections with one material. A painter goes over them twice, first to reserve and then to write,
 * so that a call that fails has changed nothing. */
#pragma once

#include "edit/area.h"
#include "edit/edit.h"
#include "grid/filter.h"

typedef struct painter {
    grid *cells;
    cell_filter filter;
    scree_material material;
    uint64_t *counts;     /* May be null. */
    uint64_t limit;       /* How many more cells may change. */
    cell_value layers;    /* What the new cells get besides. */
    scree_point velocity; /* In 256ths. */
    storage_need need;
    bool writing;
} painter;

scree_status scree_painter_init(painter *made, grid *cells, scree_material material,
                                const scree_filter *filter, uint32_t otherwise, uint64_t *counts);

selection_visitor scree_paint_selection;

/* Comes between the two rounds. */
scree_status scree_painter_start_writing(painter *job);
