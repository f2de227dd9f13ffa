/* What a custom rule is given, and the kernels of its masks. */
#pragma once

#include "grid/filter.h"
#include "rules/custom.h"
#include "schedule/window.h"
#include "simd/dispatch.h"

struct scree_window {
    const grid *cells;
    site *site;
    const struct mask_kernels *kernels;
    box reach; /* In the world's coordinates, as is the origin. */
    int32_t origin_x, origin_y;
    uint64_t key;
    uint32_t roll_count, watched_events;
    /* A rule may place any material, and the grid admits it only after the passes. So these stand in for its
     * usage. */
    int end_plane;
    _Atomic uint64_t *placed;
    const custom_rule *rule;
    scree_mask subjects; /* Among the dirty cells, as the rule was called. Unless it acts on all. */
    task_scratch *scratch;
};

static inline void note_placed(const scree_window *window, scree_material material) {
    /* It publishes nothing: the end of the pass does. */
    if (!bitset_has(window->cells->usage.present, material))
        atomic_fetch_or_explicit(&window->placed[material / 64], (uint64_t)1 << material % 64,
                                 memory_order_relaxed);
}

/* Each takes arguments that were checked. One that narrows a mask returns whether any cell is left. */
typedef struct mask_kernels {
    bool (*find_subjects)(const scree_window *window, scree_mask *mask);
    bool (*select)(const scree_window *window, bool subjects_only, scree_mask *mask);
    bool (*keep)(const scree_window *window, scree_mask *mask, scree_point offset, scree_material material);
    bool (*keep_passing)(const scree_window *window, scree_mask *mask, scree_point offset,
                         const cell_filter *filter);
    bool (*roll)(scree_window *window, scree_mask *mask, chance odds);
    void (*set)(scree_window *window, const scree_mask *mask, scree_point offset, scree_material material);
    void (*move)(scree_window *window, const scree_mask *mask, scree_point offset);
} mask_kernels;

DECLARE_KERNEL(const mask_kernels, scree_mask_kernels);
