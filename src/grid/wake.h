/* Dirty boxes: which cells a change can set moving. */
#pragma once

#include "grid/journal.h"

/* The cells that must be looked at once those in `changed` have: all that can see one of them. */
static inline box wake_box(const material_usage *used, box changed) {
    const int sideways = max_i32(max_i32(used->down_reach, used->up_reach),
                                 max_i32(used->rule_reach, used->wind_reach.x)),
              upright = max_i32(used->rule_reach, used->wind_reach.y);
    return (box){changed.x0 - sideways, changed.y0 - upright, changed.x1 + sideways, changed.y1 + upright};
}

/* Makes the pages that changing and waking a box of cells can touch. */
scree_status scree_grid_reserve_pages(grid *cells, box changed);

/* Wakes around a change made between steps. Skips empty chunks, and pages that do not exist. */
void scree_grid_wake(grid *cells, box changed);

/* The same for a box of one chunk whose cells did change. That one always wakes, and the host is told. */
void scree_grid_touch(grid *cells, chunk *changed, box inside);

/* Puts a dirty chunk on the list that the scheduler reads. */
void scree_grid_list_woken(grid *cells, chunk *woken);

/* Whether a dirty chunk can go straight back to sleep: uniform, among others that give it no cause. */
bool scree_grid_is_calm(const grid *cells, const chunk *woken);

/* For a chunk that was given a state from elsewhere, with the dirty box that goes with it. */
void scree_grid_adopt(grid *cells, chunk *replaced, box dirty);

/* Visits the chunks at every edge that moves between the active areas and some others, some of them twice. */
void scree_grid_visit_frontier(grid *cells, const active_areas *others, chunk_visitor *visit, void *context);

/* Replaces the active areas, and wakes the chunks at every edge that moves.
 * Returns whether the areas differ from those before. */
bool scree_grid_activate(grid *cells, const active_areas *areas);
