#pragma once

#include "schedule/window.h"

/* Swaps some cells of a site's chunk with those at an offset of up to WINDOW_REACH, none of which is among
 * them. It swaps `planes` and the layers, and marks both ends. `cells` has a word for each column, and
 * `columns` a bit for each that has any. */
void scree_shift_cells(site *owner, const uint64_t *cells, uint64_t columns, scree_point by,
                       cell_bits planes);
