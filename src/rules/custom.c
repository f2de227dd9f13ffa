/* The list of users' rules, and running them. */
#include "rules/custom_window.h"

scree_status scree_custom_rules_add(custom_rules *list, grid *cells, const scree_rule_def *def) {
    REQUIRE_GIVEN(NULL, def);
    REQUIRE_NO_RESERVED(NULL, def);
    REQUIRE(NULL, def->run, "run", "is null");
    REQUIRE(NULL, def->wake_cells >= 1 && def->wake_cells <= SCREE_MAX_REACH, "wake_cells",
            "is 1 to %d, not %u", SCREE_MAX_REACH, def->wake_cells);
    custom_rule added = {def->run, def->context, (int32_t)def->wake_cells, .acts_on_all = !def->subjects};
    for (uint32_t i = 0; i < def->subject_count; i++) {
        REQUIRE(NULL, def->subjects && def->subjects[i] < cells->materials->count, "subjects",
                "is null, or has a material that is not in the set");
        bitset_add(added.subjects, def->subjects[i]);
    }
    if (list->count == SCREE_MAX_RULES)
        return FAIL(NULL, SCREE_TOO_LARGE, "a world has at most %d rules", SCREE_MAX_RULES);
    list->rules[list->count++] = added;
    scree_custom_rules_publish(list, cells);
    return SCREE_OK;
}

scree_status scree_custom_rules_remove(custom_rules *list, grid *cells, scree_rule_fn *run,
                                       const void *context) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->rules[i].run != run || list->rules[i].context != context) continue;
        memmove(list->rules + i, list->rules + i + 1, (--list->count - i) * sizeof *list->rules);
        scree_custom_rules_publish(list, cells);
        return SCREE_OK;
    }
    return FAIL(NULL, SCREE_NOT_FOUND, "the world has no rule with that function and context");
}

void scree_custom_rules_renumber(custom_rules *list, const scree_material *renamed, uint32_t old_count) {
    for (custom_rule *each = list->rules; each < list->rules + list->count; each++) {
        uint64_t subjects[MATERIAL_WORDS] = {0};
        for (uint32_t old = 0; old < old_count; old++)
            if (bitset_has(each->subjects, old) && renamed[old] != SCREE_NO_MATERIAL)
                bitset_add(subjects, renamed[old]);
        memcpy(each->subjects, subjects, sizeof subjects);
    }
}

void scree_custom_rules_publish(const custom_rules *list, grid *cells) {
    memset(cells->subjects, 0, sizeof cells->subjects);
    cells->usage.rule_reach = 1;
    for (const custom_rule *each = list->rules; each < list->rules + list->count; each++) {
        cells->usage.rule_reach = max_i32(cells->usage.rule_reach, each->wake_cells);
        for (int word = 0; word < MATERIAL_WORDS; word++)
            cells->subjects[word] |= each->acts_on_all ? ALL_BITS << !word : each->subjects[word];
    }
}

typedef struct rule_pass {
    const custom_rules *list;
    const grid *cells;
    uint32_t watched_events;
    _Atomic uint64_t *placed;
} rule_pass;

static void run_rules(const void *context, site *owner, task_scratch *scratch) {
    const rule_pass *job = context;
    const grid *cells = job->cells;
    scree_window window;
    window.cells = cells;
    window.site = owner;
    window.kernels = KERNEL_FOR(cells->simd, scree_mask_kernels);
    window.origin_x = owner->chunk->x * CHUNK;
    window.origin_y = owner->chunk->y * CHUNK;
    window.reach = box_intersect(box_shift(WINDOW, window.origin_x, window.origin_y), cells->bounds);
    window.watched_events = job->watched_events;
    window.end_plane = PLANE_MATERIAL + max_i32(bit_width(cells->materials->count - 1), 1);
    window.placed = job->placed;
    window.scratch = scratch;
    for (uint32_t i = 0; i < job->list->count; i++) {
        window.rule = &job->list->rules[i];
        window.key = hash_with(grid_key(cells, PURPOSE_CUSTOM_RULE, cells->step), i);
        window.roll_count = 0;
        if (window.rule->acts_on_all || window.kernels->find_subjects(&window, &window.subjects))
            window.rule->run(window.rule->context, &window);
    }
}

void scree_custom_rules_run(const custom_rules *list, const roster *sites, const crew *team,
                            uint32_t watched_events) {
    _Atomic uint64_t placed[MATERIAL_WORDS] = {0};
    scree_run_more_passes(sites, team, run_rules, &(rule_pass){list, sites->cells, watched_events, placed});
    for (int word = 0; word < MATERIAL_WORDS; word++)
        FOR_EACH_BIT (bit, atomic_load_explicit(&placed[word], memory_order_relaxed))
            grid_admit(sites->cells, (scree_material)(word * 64 + bit));
}
