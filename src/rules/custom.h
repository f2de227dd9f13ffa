/* Users' rules, and the window API that they see. */
#pragma once

#include "grid/grid.h"
#include "schedule/site.h"

#include <scree/rule.h>

typedef struct custom_rules {
    struct {
        scree_rule_fn *run;
        void *context;
    } rules[SCREE_MAX_RULES];
    uint32_t count;
    bool act_on_all; /* One of them has every material but air for its subjects. */
} custom_rules;

/* Runs each rule in turn on a site's window. */
void scree_custom_rules_run(const custom_rules *list, const grid *cells, site *owner);
