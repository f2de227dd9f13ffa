/* The host's edits. Each checks its arguments, and does what the public call of the same name says. */
#pragma once

#include "grid/flood_fill.h"

#include <scree/edit.h>
#include <scree/query.h>
#include <scree/terrain.h>

/* A grid, with the working memory of the edits. */
typedef struct editor {
    grid *cells;
    byte_array write_tables;
    flood_memory flood;
} editor;

static inline void editor_free(editor *edits) {
    scree_array_free(edits->cells->memory, &edits->write_tables);
    flood_memory_free(&edits->flood, edits->cells->memory);
}

/* Rows of numbers for each layer. Null is all 0. */
typedef struct layer_rows {
    uint32_t *of[LAYER_COUNT];
} layer_rows;

/* Where the public structs keep each layer. */
static inline layer_rows layers_of_prefab(const scree_prefab *prefab) {
    return (layer_rows){
        {[LAYER_DATA] = prefab->data, [LAYER_COLOR] = prefab->colors, [LAYER_STAIN] = prefab->stains}};
}

static inline cell_value value_of_brush(const scree_brush *brush) {
    cell_value cell = {0};
    value_set_layer(&cell, LAYER_DATA, brush->data);
    return cell;
}

/* To 256ths of a cell a step, and no more than any cell can have. */
static inline scree_status quantise_velocity(scree_vector velocity, scree_point *found) {
    REQUIRE(NULL, is_within(velocity.x, 1e9) && is_within(velocity.y, 1e9), "velocity",
            "is not a number, or is over a billion");
    *found = (scree_point){(int32_t)clamp_i64((int64_t)(velocity.x * CURRENT_UNIT), -INT16_MAX, INT16_MAX),
                           (int32_t)clamp_i64((int64_t)(velocity.y * CURRENT_UNIT), -INT16_MAX, INT16_MAX)};
    return SCREE_OK;
}

/* push.c */
scree_status scree_edit_push(grid *cells, scree_area area, scree_vector velocity);

/* paint.c */
scree_status scree_edit_paint(grid *cells, scree_area area, const scree_brush *brush,
                              const scree_filter *filter, uint64_t *counts);
scree_status scree_edit_pour(grid *cells, scree_area area, const scree_brush *brush,
                             const scree_filter *filter, uint64_t *counts);
scree_status scree_edit_flood(editor *edits, scree_point start, scree_rect within, scree_material material,
                              uint64_t *counts);
scree_status scree_edit_set(grid *cells, int32_t x, int32_t y, scree_material material);

/* ignite.c */
scree_status scree_edit_ignite(grid *cells, scree_area area);

/* It leaves the cells that go out marked as reacted, for their bodies to read back. */
scree_status scree_edit_extinguish(grid *cells, scree_area area);

/* energise.c */
typedef enum heating { BY_DEGREES, TO_DEGREES } heating;
scree_status scree_edit_heat(grid *cells, scree_area area, heating how, float degrees,
                             const scree_filter *filter);
scree_status scree_edit_pulse(grid *cells, scree_area area, uint32_t steps);

/* write.c. A null filter passes all. */
scree_status scree_edit_write(editor *edits, scree_rect rect, const scree_material *rows, layer_rows layers,
                              size_t stride, const scree_filter *filter);

scree_status scree_edit_paste(editor *edits, const scree_prefab *prefab, scree_point corner,
                              const scree_filter *filter);

/* tint.c */
scree_status scree_edit_tint(grid *cells, scree_area area, uint32_t color, float strength,
                             const scree_filter *filter);

/* write_layer.c */
scree_status scree_edit_set_layer(grid *cells, layer each, scree_area area, uint32_t number,
                                  const scree_filter *filter);
scree_status scree_edit_write_layer(grid *cells, layer each, scree_rect rect, const uint32_t *rows,
                                    size_t stride);

/* prefab.c */
scree_status scree_edit_copy(const grid *cells, scree_rect rect, const scree_filter *filter,
                             scree_prefab *prefab);

/* One with shades, the grid's data, and those of some layers that a prefab can have. */
scree_status scree_prefab_create_for(const grid *cells, scree_rect size, layer_set layers,
                                     scree_prefab *prefab);

/* terrain.c */
scree_status scree_edit_stamp_map(editor *edits, const scree_map *map, scree_point corner, int32_t scale,
                                  scree_material open, scree_material closed);
