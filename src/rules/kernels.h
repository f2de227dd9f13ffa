/* The built-in rules, as tasks for the scheduler. Each is compiled once for each instruction set. */
#pragma once

#include "schedule/layer_pass.h"
#include "simd/dispatch.h"

/* What a step's tasks share. It does not change while they run. */
typedef struct step_facts {
    const grid *cells;
    uint64_t gravity_key, flow_key, react_key, drift_key, wind_key;
    uint32_t watched_events;
    /* Whether a chunk's liquids are too mixed to be levelled, and so must spread by themselves. Null if none
     * are levelled. */
    bool (*is_mixture)(const chunk *tested);
    bool outgrows_cache; /* So much is awake that it pays to prefetch. */
} step_facts;

/* Their context is the step_facts. */
DECLARE_KERNEL(slice_task, scree_fall);
DECLARE_KERNEL(row_task, scree_drift);
DECLARE_KERNEL(site_task, scree_skid);  /* For a window. */
DECLARE_KERNEL(site_task, scree_flow);  /* For a window. */
DECLARE_KERNEL(site_task, scree_react); /* For a window. */
DECLARE_KERNEL(site_task, scree_blow);  /* For a window. */

/* Their context is the grid. */
DECLARE_KERNEL(layer_screen, scree_screen_layers);
DECLARE_KERNEL(layer_task, scree_conduct);
DECLARE_KERNEL(layer_task, scree_spread_charge);
DECLARE_KERNEL(layer_task, scree_count_age);
DECLARE_KERNEL(layer_task, scree_dye);
