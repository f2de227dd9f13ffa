/* The public world: a simulation, with what works on it. */
#pragma once

#include "liquid/currents.h"
#include "liquid/level.h"
#include "outline/atlas.h"
#include "render/render.h"
#include "schedule/layer_pass.h"
#include "state/simulation.h"
#include "world/events.h"

struct scree_world {
    simulation sim;
    heap memory;
    editor edits;
    leveller level;
    current_solver currents;
    layer_pass layers;
    atlas outlines;
    event_log log;
    change_list changes;
    light_map light;
    ARRAY(task_scratch) task_scratch;
    scree_executor executor;
    uint32_t chunks_per_thread; /* A thread joins a step only if it would get this many awake chunks. */
    bool profiling;
    timeline profile;
    uint64_t phase_ns[SCREE_STEP_PHASE_COUNT];
};

/* The first check of every call on a world. */
static inline scree_status world_check(const scree_world *world) {
    REQUIRE_GIVEN(NULL, world);
    return world->sim.stepping ? fail_plainly(NULL, SCREE_BUSY) : SCREE_OK;
}

/* The same for a call on a rectangle and the host's rows of it. */
static inline scree_status world_check_rows(const scree_world *world, scree_rect rect, size_t stride_cells) {
    TRY(world_check(world));
    REQUIRE_RECT(NULL, rect);
    REQUIRE_STRIDE(NULL, stride_cells, rect.width);
    return SCREE_OK;
}
