/* The public world: the grid, the scheduler and the rules, put together. */
#pragma once

#include "base/error.h"
#include "bodies/store.h"
#include "liquid/level.h"
#include "outline/atlas.h"
#include "particles/particles.h"
#include "rules/custom.h"
#include "schedule/roster.h"
#include "state/snapshot.h"
#include "world/events.h"

struct scree_world {
    grid cells;
    heap memory;
    scree_materials *materials;
    roster roster;
    leveller level;
    custom_rules custom;
    particle_system particles;
    body_store bodies;
    atlas outlines;
    event_log log;
    snapshot_list snapshots;
    array scratch[2]; /* For one call at a time. */
    array task_scratch, write_tables;
    array changes; /* The rectangles last given to the host. */
    scree_executor executor;

    uint32_t gravity;
    uint32_t chunks_per_thread; /* A thread joins a step only if it would get this many awake chunks. */
    bool levelling, stepping, profiling;
    timeline profile;
    uint64_t phase_ns[SCREE_STEP_PHASE_COUNT];
};

/* The first check of every call on a world. */
static inline scree_status world_check(const scree_world *world) {
    return !world ? SCREE_BAD_ARGUMENT : world->stepping ? SCREE_BUSY : SCREE_OK;
}

/* The same for a call on a rectangle, whose other arguments are `valid` or not. */
static inline scree_status world_check_rect(const scree_world *world, scree_rect rect, bool valid) {
    scree_status status = world_check(world);
    return status == SCREE_OK && !(valid && rect_is_valid(rect)) ? SCREE_BAD_ARGUMENT : status;
}

/* For the loops of a step. */
static inline crew world_crew(scree_world *world) {
    return (crew){world->executor, world->profiling ? &world->profile : NULL, NULL};
}

/* A physics engine's length for a cell. */
static inline bool is_scale(float scale) {
    return scale >= 1e-6f && scale <= 1e6f;
}

/* A custom rule may place any material. */
static inline void world_admit_for_rules(scree_world *world) {
    for (uint32_t material = 1; world->custom.count && material < world->materials->count; material++) {
        grid_admit(&world->cells, (scree_material)material);
        if (world->custom.act_on_all) bitset_add(world->cells.subjects, material);
    }
}
