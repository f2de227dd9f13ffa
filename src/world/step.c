/* A step: the phases in order. */
#include "base/clock.h"
#include "rules/kernels.h"
#include "threads/parallel.h"
#include "world/world.h"

/* The planes in use of so many fill about 14 MB. With half as many, prefetching costs 2%. */
enum { CHUNKS_IN_CACHE = 2000 };

typedef struct pass_work {
    const step_facts *facts;
    site_task *react, *flow;
    const custom_rules *custom;
} pass_work;

static void update_window(const void *context, site *owner, task_scratch *scratch) {
    const pass_work *work = context;
    if (work->facts->cells->usage.chemistry) work->react(work->facts, owner, scratch);
    work->flow(work->facts, owner, scratch);
    if (work->custom->count) scree_custom_rules_run(work->custom, work->facts->cells, owner);
}

/* Ends the phase that was under way. */
static void begin_phase(scree_world *world, scree_step_phase phase, uint64_t *started) {
    uint64_t now = scree_clock_ns();
    world->phase_ns[world->profile.phase] += now - *started;
    world->profile.phase = phase;
    *started = now;
}

/* These are edits like the host's own, and come once the cells have stopped moving. */
static void run_effects(scree_world *world) {
    enum { STEPS_BETWEEN_RETRIES = 8 };
    particle_system *particles = &world->particles;
    world->log.count = 0;
    world->log.dropped = 0;
    if (world->cells.usage.chemistry) scree_world_merge_reports(world);
    world->bodies.event_count = 0;
    scree_apply_body_damage(world);
    if (world->cells.collapse) scree_collapse_islands(world);
    scree_move_bodies(world);
    if (!particles->count) return;
    particles->room_may_have_changed |= world->cells.first_woken != NULL;
    const bool retry = particles->room_may_have_changed && world->cells.step % STEPS_BETWEEN_RETRIES == 0;
    if (retry) particles->room_may_have_changed = false;
    if (!retry && particles->count == particles->held_count) return;
    if (scree_fly_particles(world) || retry) scree_land_particles(world, retry);
}

scree_status scree_world_step(scree_world *world) {
    scree_status status = world_check(world);
    if (status != SCREE_OK) return status;
    uint64_t started = scree_clock_ns();
    roster *list = &world->roster;
    grid *cells = &world->cells;
    memset(world->phase_ns, 0, sizeof world->phase_ns);
    world->profile = (timeline){&world->memory, world->profile.loops, world->profile.tasks,
                                .phase = SCREE_STEP_LEVEL, .origin_ns = started};
    world->particles.room_may_have_changed |= list->awake_count || cells->first_woken || list->areas_changed;
    const bool levels = world->levelling && cells->usage.liquids;
    if (levels && !scree_level_plan(&world->level, list, world_crew(world), world->chunks_per_thread))
        return SCREE_OUT_OF_MEMORY;
    begin_phase(world, SCREE_STEP_PREPARE, &started);
    if (!scree_roster_prepare(list)) return SCREE_OUT_OF_MEMORY;
    crew team = crew_limit(world_crew(world), list->awake_count / world->chunks_per_thread);
    if (list->site_count &&
        !scree_array_reserve(&world->memory, &world->task_scratch, crew_size(&team) * sizeof(task_scratch)))
        return SCREE_OUT_OF_MEMORY;
    team.scratch = world->task_scratch.items;
    begin_phase(world, SCREE_STEP_LEVEL, &started);

    world->stepping = true;
    if (levels) scree_level_apply(&world->level, world_crew(world));
    begin_phase(world, SCREE_STEP_GRAVITY, &started);

    step_facts facts = {.cells = cells,
                        .gravity_key = grid_key(cells, PURPOSE_GRAVITY, 0),
                        .flow_key = grid_key(cells, PURPOSE_FLOW, cells->step),
                        .react_key = grid_key(cells, PURPOSE_REACT, cells->step),
                        .gravity = world->gravity,
                        .watched_events = world->log.types,
                        .levelling = levels,
                        .outgrows_cache = list->awake_count > CHUNKS_IN_CACHE};
    scree_run_stacks(list, &team, KERNEL_FOR(world->cells.simd, scree_fall), &facts);
    begin_phase(world, SCREE_STEP_PASSES, &started);

    pass_work work = {&facts, KERNEL_FOR(world->cells.simd, scree_react),
                      KERNEL_FOR(world->cells.simd, scree_flow), &world->custom};
    scree_run_passes(list, &team, update_window, &work);
    begin_phase(world, SCREE_STEP_FINISH, &started);

    scree_run_finish(list, &team);
    begin_phase(world, SCREE_STEP_EFFECTS, &started);
    world->stepping = false;
    run_effects(world);
    begin_phase(world, SCREE_STEP_EFFECTS, &started);
    cells->step++;
    return SCREE_OK;
}

scree_status scree_world_set_profiling(scree_world *world, bool profiling) {
    const scree_status status = world_check(world);
    if (status == SCREE_OK) world->profiling = profiling;
    return status;
}

scree_profile scree_world_profile(const scree_world *world) {
    if (world_check(world) != SCREE_OK) return (scree_profile){0};
    const timeline *record = &world->profile;
    return (scree_profile){record->loops.items, record->tasks.items, record->loop_count, record->task_count};
}
