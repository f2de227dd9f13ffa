/* Counting the age of cells, for reactions that ask for one. */
#include "rules/kernels.h"
#include "rules/kinds.h"

layer_result KERNEL(scree_count_age)(const void *context, site *owner, plane_words *next,
                                     task_scratch *scratch) {
    const grid *cells = context;
    memcpy(next, site_cells(owner)->layers[LAYER_AGE], AGE_BITS * sizeof *next);
    IN_SCRATCH(kind_walk, walk, scratch);
    tally counted = {NO_LANES, 0};
    for (walk_own_matter(walk, cells, owner); next_kind(walk);) {
        const int32_t limit = cells->materials->chemistry[walk->material].age_limit;
        FOR_COLUMNS (x, limit ? walk->columns : ((span){0, 0})) {
            const lanes young =
                strip_at(&walk->cells, x) & ~numbers_at_least(*next + x, LAYER_AGE, WHOLE_COLUMN, limit);
            numbers_add(*next + x, AGE_BITS, young, 1);
            tally_add(&counted, x, young);
        }
    }
    /* Any step may be the one that a reaction waits for. */
    owner->early_marks = box_union(owner->early_marks, tally_box(&counted));
    return (layer_result){tally_box(&counted), true};
}
