/* A new loose cell whose texture has many colours is given its own, before it can move. */
#include "rules/kernels.h"
#include "rules/kinds.h"

layer_result KERNEL(scree_dye)(const void *context, site *owner, plane_words *next, task_scratch *scratch) {
    const grid *cells = context;
    memcpy(next, site_cells(owner)->layers[LAYER_COLOR], COLOR_BITS * sizeof *next);
    IN_SCRATCH(kind_walk, walk, scratch);
    for (walk_own_matter(walk, cells, owner); next_kind(walk);)
        FOR_COLUMNS (x, needs_colors(cells, walk->material) ? walk->columns : ((span){0, 0}))
            add_texture_colors(&cells->materials->appearances[walk->material].texture, owner->chunk, x,
                               strip_at(&walk->cells, x), *next + x);
    return compare_layer(site_cells(owner), LAYER_COLOR, next);
}
