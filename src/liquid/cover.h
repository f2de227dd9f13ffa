/* What floats on a liquid: the column of lighter fluids above one place. */
#pragma once

#include "liquid/basin.h"

typedef enum cover_end {
    COVER_OPEN,      /* It ends in air. */
    COVER_SEALED,    /* It ends at a ceiling. */
    COVER_UNSETTLED, /* It is no cover: something in it is falling, or about to sink or rise. */
} cover_end;

typedef struct cover {
    cover_end end;
    int32_t top;          /* The row of the cell that ends it. */
    scree_material first; /* Its lowest cell's. Air if it has none. */
    uint64_t weight;      /* Of its liquids. */
} cover;

/* A run of one fluid, going up a column. Of anything else it says only whether that is air. */
typedef struct fluid_run {
    cell_bits cell; /* Without its look. */
    int32_t end;    /* The first row that differs, or that is in another chunk. */
} fluid_run;

fluid_run scree_fluid_run_at(const grid *cells, int32_t x, int32_t y);

/* Starts at (x, y) and goes up. */
cover scree_probe_cover(const grid *cells, int32_t x, int32_t y, scree_material liquid);

/* Rounded against the move, so that every move that is made lowers the energy and all of them come to an end.
 */
static inline int64_t head_under(const grid *cells, cover above, int32_t y, role end, scree_material liquid) {
    uint64_t own = cells->materials->chemistry[liquid].weight;
    uint64_t load = above.weight ? ((above.weight << HEAD_SHIFT) + (end == OPENING ? own - 1 : 0)) / own : 0;
    return (int64_t)load - (int64_t)y * (1 << HEAD_SHIFT);
}
