/* Users' rules. */
#pragma once

#include "schedule/phases.h"

#include <scree/rule.h>

enum { MATERIAL_WORDS = SCREE_MAX_MATERIALS / 64 };

typedef struct custom_rule {
    scree_rule_fn *run;
    void *context;
    int32_t wake_cells;
    bool acts_on_all; /* But air. */
    uint64_t subjects[MATERIAL_WORDS];
} custom_rule;

typedef struct custom_rules {
    custom_rule rules[SCREE_MAX_RULES];
    uint32_t count;
} custom_rules;

/* As the public calls, but for waking. */
scree_status scree_custom_rules_add(custom_rules *list, grid *cells, const scree_rule_def *def);
scree_status scree_custom_rules_remove(custom_rules *list, grid *cells, scree_rule_fn *run,
                                       const void *context);

/* `renamed` has each old material's new number, or SCREE_NO_MATERIAL. */
void scree_custom_rules_renumber(custom_rules *list, const scree_material *renamed, uint32_t old_count);

/* Tells the grid what the rules act on, and how far they look. */
void scree_custom_rules_publish(const custom_rules *list, grid *cells);

/* Four passes of their own, between the built-in ones and the finish. */
void scree_custom_rules_run(const custom_rules *list, const roster *sites, const crew *team,
                            uint32_t watched_events);
