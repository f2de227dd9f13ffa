/* What the tasks of a step reported: events for the host, and explosions to set off. */
#pragma once

#include "base/memory.h"

#include <scree/effects.h>

typedef struct event_log {
    ARRAY(scree_event) events;
    uint32_t types, capacity, count;
    uint64_t dropped;
} event_log;

static inline void forget_events(event_log *log) {
    log->count = 0;
    log->dropped = 0;
}

/* Merges the sites' reports in the roster's order, and sets off the explosions and particles. */
void scree_world_merge_reports(scree_world *world);
