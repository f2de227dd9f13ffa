/* A filter, ready to be applied to a column of cells at a time. */
#pragma once

#include "grid/grid.h"

#include <scree/area.h>

typedef struct cell_filter {
    const grid *cells;
    uint32_t phases, max_hardness;
    bool resting_only, listed, by_material; /* Most need only the phase planes. */
    bool without_bodies;
    uint32_t states;
    int32_t hot_temperature;
    uint64_t tags[SCREE_MAX_TAGS / 64];
    const scree_material *materials;
    uint32_t material_count;
} cell_filter;

/* A null filter stands for `otherwise`, which is given as phases. The ground is only what rests. */
scree_status scree_filter_init(cell_filter *made, const grid *cells, const scree_filter *filter,
                               uint32_t otherwise);

/* Leaves out what it asks of a cell's state. */
bool scree_filter_takes(const cell_filter *through, scree_material material);

bool scree_filter_passes_value(const cell_filter *through, cell_value cell);

/* For a cell as it is made. */
static inline bool scree_filter_passes(const cell_filter *through, scree_material material) {
    return through->states ? scree_filter_passes_value(
                                 through, value_of_bits(cell_of(through->cells->materials, material)))
                           : scree_filter_takes(through, material);
}

/* Those of some rows that pass, in a stored chunk. */
uint64_t scree_filter_stored(const cell_filter *through, const cell_planes *planes, int x, uint64_t rows);

/* The same for any chunk, or for null where its page does not exist. */
static inline uint64_t filter_column(const cell_filter *through, const chunk *tested, int x, uint64_t rows) {
    if (tested && tested->cells) return scree_filter_stored(through, tested->cells, x, rows);
    return scree_filter_passes(through, tested ? tested->material : SCREE_AIR) ? rows : 0;
}

static inline bool filter_passes_all(const cell_filter *through) {
    return through->phases == SCREE_ANYTHING && !through->by_material && !through->resting_only;
}
