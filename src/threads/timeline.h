/* The loops and tasks of one step, when the host asks for them. */
#pragma once

#include "base/memory.h"

#include <scree/profile.h>

typedef struct timeline {
    heap *memory;
    ARRAY(scree_loop) loops;
    ARRAY(scree_task) tasks;
    uint32_t loop_count, task_count;
    scree_step_phase phase; /* Of the loops to come. */
    uint64_t origin_ns;
} timeline;
