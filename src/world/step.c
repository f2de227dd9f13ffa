/* A step: the phases in order. */
#include "base/clock.h"
#include "rules/kernels.h"
#include "threads/parallel.h"
#include "world/world.h"

/* The planes in use of so many fill about 14 MB. With half as many, prefetching costs 2%. */
enum { CHUNKS_IN_CACHE = 2000 };

typedef struct pass_work {
    const step_facts *facts;
    site_task *react, *skid, *flow;
    const custom_rules *custom;
} pass_work;

static void update_window(const void *context, site *owner, task_scratch *scratch) {
    const pass_work *work = context;
    if (work->facts->cells->usage.chemistry) work->react(work->facts, owner, scratch);
    if (owner->drift_columns) work->skid(work->facts, owner, scratch);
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
static void run_effects(scree_world *world, crew workers) {
    enum { MOVES_PER_THREAD = 12 };
    simulation *sim = &world->sim;
    forget_events(&world->log);
    if (sim->cells.usage.chemistry) scree_world_merge_reports(world);
    sim->bodies.event_count = 0;
    scree_apply_body_damage(&sim->bodies);
    if (sim->cells.collapse) scree_collapse_islands(&sim->bodies);
    scree_move_bodies(&sim->bodies, workers, min_u32(world->chunks_per_thread, MOVES_PER_THREAD));
    scree_particles_step(&sim->particles, &workers);
}

static void spray(void *particles, scree_point at, cell_value cell, scree_point velocity) {
    add_particle(particles, at.x, at.y, cell, velocity.x, velocity.y);
}

/* Only its first phase can fail, and that changes no cell. */
static scree_status run_phases(scree_world *world, crew workers, uint64_t started) {
    roster *list = &world->sim.roster;
    grid *cells = &world->sim.cells;
    world->sim.particles.room_may_have_changed |=
        list->awake_count || cells->first_woken || list->areas_changed;
    const bool levels = cells->levelling && cells->usage.liquids;
    if (levels && !scree_level_plan(&world->level, list, workers, world->chunks_per_thread))
        return out_of_memory(NULL);
    if (!scree_roster_prepare(list)) return out_of_memory(NULL);
    crew team = crew_limit(workers, list->awake_count / world->chunks_per_thread);
    if (list->site_count && !ARRAY_RESERVE(&world->memory, world->task_scratch, crew_size(&team)))
        return out_of_memory(NULL);
    team.scratch = world->task_scratch.items;
    const bool has_currents = cells->momentum && cells->usage.liquids && list->site_count;
    if (has_currents && !scree_currents_reserve(&world->currents, list)) return out_of_memory(NULL);
    const scree_status spray_room =
        has_currents ? scree_particles_reserve(&world->sim.particles, MOST_SPRAY) : SCREE_OK;
    if (spray_room == SCREE_OUT_OF_MEMORY) return spray_room;

    begin_phase(world, SCREE_STEP_LEVEL, &started);
    if (levels) scree_level_apply(&world->level, workers);

    begin_phase(world, SCREE_STEP_GRAVITY, &started);
    const step_facts facts = {.cells = cells,
                              .gravity_key = grid_key(cells, PURPOSE_GRAVITY, 0),
                              .flow_key = grid_key(cells, PURPOSE_FLOW, cells->step),
                              .react_key = grid_key(cells, PURPOSE_REACT, cells->step),
                              .drift_key = grid_key(cells, PURPOSE_DRIFT, cells->step),
                              .watched_events = world->log.types,
                              .is_mixture = levels ? scree_level_is_mixture : NULL,
                              .outgrows_cache = list->awake_count > CHUNKS_IN_CACHE};
    scree_run_stacks(list, &team, KERNEL_FOR(cells->simd, scree_fall), &facts);

    begin_phase(world, SCREE_STEP_MOMENTUM, &started);
    if (has_currents)
        scree_currents_step(&world->currents, list, &team,
                            (sprayer){spray_room == SCREE_OK ? spray : NULL, &world->sim.particles});
    if (cells->momentum) scree_run_rows(list, &team, KERNEL_FOR(cells->simd, scree_drift), &facts);

    begin_phase(world, SCREE_STEP_PASSES, &started);
    const pass_work work = {&facts, KERNEL_FOR(cells->simd, scree_react), KERNEL_FOR(cells->simd, scree_skid),
                            KERNEL_FOR(cells->simd, scree_flow), &world->sim.custom};
    scree_run_passes(list, &team, update_window, &work);

    begin_phase(world, SCREE_STEP_FINISH, &started);
    scree_run_finish(list, &team);

    begin_phase(world, SCREE_STEP_EFFECTS, &started);
    run_effects(world, workers);
    begin_phase(world, SCREE_STEP_EFFECTS, &started);
    cells->step++;
    return SCREE_OK;
}

scree_status scree_world_step(scree_world *world) {
    TRY(world_check(world));
    const uint64_t started = scree_clock_ns();
    memset(world->phase_ns, 0, sizeof world->phase_ns);
    world->profile = (timeline){&world->memory, world->profile.loops, world->profile.tasks,
                                .phase = SCREE_STEP_PREPARE, .origin_ns = started};
    world->sim.stepping = true;
    const scree_status status =
        run_phases(world, (crew){world->executor, world->profiling ? &world->profile : NULL, NULL}, started);
    world->sim.stepping = false;
    return status;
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
