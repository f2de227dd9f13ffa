/* Going through some cells of one row of a window, a material at a time. */
#pragma once

#include "rules/strips.h"
#include "schedule/layer_pass.h"

typedef struct kind_walk {
    const site *site;
    int row, end_plane;
    span columns; /* Those that may have any left. */
    strip left;   /* The caller fills it in. */

    /* What next_kind found. The strip holds only in `columns`. */
    scree_material material;
    strip cells;
} kind_walk;

ALWAYS_INLINE void start_walk(kind_walk *walk, const site *owner, int row, span columns, int end_plane) {
    walk->site = owner;
    walk->row = row;
    walk->columns = columns;
    walk->end_plane = end_plane;
}

/* They come in the order of their first cells, whatever the instruction set. It takes walls for air. */
ALWAYS_INLINE bool next_kind(kind_walk *walk) {
    while (!span_is_empty(walk->columns) && !lanes_any(strip_at(&walk->left, walk->columns.first)))
        walk->columns.first += LANE_COUNT;
    if (span_is_empty(walk->columns)) return false;
    const int column =
        walk->columns.first + lowest_bit(lanes_nonzero(strip_at(&walk->left, walk->columns.first)));
    walk->material = material_of(cell_read(walk->site->cells[walk->row][window_third(column)], column,
                                           CHUNK - 1 - lowest_bit(strip_word(&walk->left, column)),
                                           PLANE_MATERIAL, walk->end_plane));
    matcher match;
    matcher_init(&match, walk->material, walk->end_plane);
    FOR_COLUMNS (x, walk->columns) {
        const lanes found = strip_at(&walk->left, x) & row_material(walk->site, walk->row, x, &match);
        strip_put(&walk->cells, x, found);
        strip_put(&walk->left, x, strip_at(&walk->left, x) ^ found);
    }
    return true;
}

#define OWN_COLUMNS ((span){0, CHUNK})

/* Over all but the air of the task's own chunk. */
ALWAYS_INLINE void walk_own_matter(kind_walk *walk, const grid *cells, const site *owner) {
    start_walk(walk, owner, ROW_OWN, OWN_COLUMNS, cells->usage.material_planes);
    FOR_COLUMNS (x, OWN_COLUMNS) strip_put(&walk->left, x, ~phases_at(site_cells(owner), x).air);
}

ALWAYS_INLINE layer_result compare_layer(const cell_planes *before, layer of, plane_words *next) {
    tally changed = {NO_LANES, 0};
    lanes any = NO_LANES;
    FOR_COLUMNS (x, OWN_COLUMNS) {
        lanes differs = NO_LANES;
        for (int bit = 0; bit < facts_of_layer((int)of).bits; bit++) {
            any |= lanes_load(&next[bit][x]);
            differs |= lanes_load(&next[bit][x]) ^ lanes_load(&before->layers[of][bit][x]);
        }
        tally_add(&changed, x, differs);
    }
    return (layer_result){tally_box(&changed), lanes_any(any)};
}

/* Whether its cells must be given their texture's colours before they can move. */
static inline bool needs_colors(const grid *cells, scree_material material) {
    return cells->usage.colored_loose && phase_moves(cells->materials->traits[material].phase) &&
           texture_has_colors(&cells->materials->appearances[material].texture);
}
