/* Reading and pushing currents from outside a step: for the host, blasts and bodies. */
#pragma once

#include "grid/grid.h"

/* In 256ths of a cell a step, with y downward: at a cell of a stored chunk, whatever is in it. */
scree_point scree_current_at(const grid *cells, const chunk *home, int column, int bit);

typedef scree_point push_fn(const void *context, scree_point cell, scree_point flow);

/* Whether a push could act on a chunk, which must then be stored first. */
bool scree_can_push(const grid *cells, const chunk *target);

/* Changes the speed of the liquid among some cells of a stored chunk, by what `push` gives for a place and
 * the flow there. `chosen` has a word for each column. */
void scree_push_current(grid *cells, chunk *target, const uint64_t *chosen, push_fn *push,
                        const void *context);

/* The same for a box of the world. It leaves out a chunk that lacks storage, which a reserve rules out. */
void scree_push_currents_in(grid *cells, box area, push_fn *push, const void *context);
void scree_need_for_push(const grid *cells, box area, storage_need *need);
