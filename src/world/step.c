/* A step: the phases in order. */
#include "base/clock.h"
#include "rules/kernels.h"
#include "threads/parallel.h"
#include "world/world.h"

/* The planes in use of so many fill about 14 MB. With half as many, prefetching costs 2%. */
enum { CHUNKS_IN_CACHE = 2000 };

/* A chunk takes several microseconds in the layer pass, and up to tens under a custom rule. */
enum { HEAVY_CHUNKS_PER_THREAD = 4 };

typedef struct pass_work {
    const step_facts *facts;
    site_task *react, *skid, *flow, *blow; /* The last is null in a calm. */
} pass_work;

static void update_window(const void *context, site *owner, task_scratch *scratch) {
    const pass_work *work = context;
    if (work->facts->cells->usage.chemistry || site_cells(owner)->carried & LAYER_SET(STAIN))
        work->react(work->facts, owner, scratch);
    if (owner->drift_columns) work->skid(work->facts, owner, scratch);
    work->flow(work->facts, owner, scratch);
    if (work->blow) work->blow(work->facts, owner, scratch);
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
    if (sim->cells.usage.chemistry || sim->custom.count) scree_world_merge_reports(world);
    sim->bodies.event_count = 0;
    const bool may_move = scree_apply_body_damage(&sim->bodies);
    if (sim->cells.collapse) scree_collapse_islands(&sim->bodies);
    if (may_move)
        scree_move_bodies(&sim->bodies, workers, min_u32(world->chunks_per_thread, MOVES_PER_THREAD));
    scree_particles_step(&sim->particles, &workers);
}

static void spray(void *particles, scree_point at, cell_value cell, scree_point velocity) {
    add_particle(particles, at.x, at.y, cell, velocity.x, velocity.y);
}

/* The threads of a step, for its light work and its heavy. */
typedef struct teams {
    crew all, light, heavy;
} teams;

static crew heavy_team(const scree_world *world, const teams *threads, uint32_t chunks) {
    return crew_limit(threads->all, chunks / min_u32(world->chunks_per_thread, HEAVY_CHUNKS_PER_THREAD));
}

static bool has_levelling(const grid *cells) {
    return cells->levelling && cells->usage.liquids;
}

static bool has_currents(const roster *list) {
    return list->cells->momentum && list->cells->usage.liquids && list->site_count;
}

static bool has_wind(const grid *cells) {
    const material_usage *used = &cells->usage;
    return used->windborne &&
           (used->wind_reach.x || used->wind_reach.y || cells->wind.gust_count || used->fire || used->heat);
}

static bool prepare_layers(scree_world *world, const crew *team) {
    roster *list = &world->sim.roster;
    grid *cells = list->cells;
    const material_usage *used = &cells->usage;
    world->layers.job_count = 0;
    if (list->site_count &&
        ((used->heat && used->conductors) || used->charge || used->ages || used->colored_loose) &&
        !scree_layer_pass_plan(&world->layers, list, team, KERNEL_FOR(cells->simd, scree_screen_layers),
                               cells))
        return false;
    return (!has_levelling(cells) || scree_level_share_layers(&world->level)) &&
           scree_roster_attach_layers(list) && scree_layer_pass_reserve(&world->layers, cells);
}

/* Takes all the memory that the step must have. It changes no cell. */
static bool prepare(scree_world *world, teams *threads, sprayer *spray_room) {
    roster *list = &world->sim.roster;
    grid *cells = list->cells;
    world->sim.particles.room_may_have_changed |=
        list->awake_count || cells->first_woken || list->areas_changed;
    if (has_levelling(cells) &&
        !scree_level_plan(&world->level, list, threads->all, world->chunks_per_thread))
        return false;
    if (!scree_roster_prepare(list)) return false;
    threads->light = crew_limit(threads->all, list->awake_count / world->chunks_per_thread);
    if (!prepare_layers(world, &threads->light)) return false;
    threads->heavy =
        heavy_team(world, threads, world->sim.custom.count ? list->awake_count : world->layers.job_count);
    if (list->site_count && !ARRAY_RESERVE(&world->memory, world->task_scratch,
                                           max_u32(crew_size(&threads->light), crew_size(&threads->heavy))))
        return false;
    threads->light.scratch = threads->heavy.scratch = world->task_scratch.items;
    if (!has_currents(list)) return true;
    const scree_status room = scree_particles_reserve(&world->sim.particles, MOST_SPRAY);
    *spray_room = (sprayer){room == SCREE_OK ? spray : NULL, &world->sim.particles};
    return room != SCREE_OUT_OF_MEMORY && scree_currents_reserve(&world->currents, list);
}

static step_facts facts_of(const scree_world *world) {
    const grid *cells = &world->sim.cells;
    return (step_facts){.cells = cells,
                        .gravity_key = grid_key(cells, PURPOSE_GRAVITY, 0),
                        .flow_key = grid_key(cells, PURPOSE_FLOW, cells->step),
                        .react_key = grid_key(cells, PURPOSE_REACT, cells->step),
                        .drift_key = grid_key(cells, PURPOSE_DRIFT, cells->step),
                        .wind_key = grid_key(cells, PURPOSE_WIND, cells->step),
                        .watched_events = world->log.types,
                        .is_mixture = has_levelling(cells) ? scree_level_is_mixture : NULL,
                        .outgrows_cache = world->sim.roster.awake_count > CHUNKS_IN_CACHE};
}

static scree_status run_phases(scree_world *world, crew workers, uint64_t started) {
    roster *list = &world->sim.roster;
    grid *cells = &world->sim.cells;
    teams threads = {.all = workers};
    sprayer spray_room = {0};
    if (!prepare(world, &threads, &spray_room)) return out_of_memory(NULL);
    const crew *team = &threads.light;
    const step_facts facts = facts_of(world);
    cells->takes_turns |= has_wind(cells);

    if (world->layers.job_count) {
        begin_phase(world, SCREE_STEP_HEAT, &started);
        layer_task *const tasks[LAYER_COUNT] = {[LAYER_HEAT] = KERNEL_FOR(cells->simd, scree_conduct),
                                                [LAYER_COLOR] = KERNEL_FOR(cells->simd, scree_dye),
                                                [LAYER_AGE] = KERNEL_FOR(cells->simd, scree_count_age),
                                                [LAYER_CHARGE] =
                                                    KERNEL_FOR(cells->simd, scree_spread_charge)};
        scree_layer_pass_run(&world->layers, list, &threads.heavy, tasks, cells);
    }

    begin_phase(world, SCREE_STEP_LEVEL, &started);
    if (has_levelling(cells)) scree_level_apply(&world->level, workers);

    begin_phase(world, SCREE_STEP_GRAVITY, &started);
    scree_run_stacks(list, team, KERNEL_FOR(cells->simd, scree_fall), &facts);

    begin_phase(world, SCREE_STEP_MOMENTUM, &started);
    if (has_currents(list)) scree_currents_step(&world->currents, list, team, spray_room);
    if (cells->momentum) scree_run_rows(list, team, KERNEL_FOR(cells->simd, scree_drift), &facts);

    begin_phase(world, SCREE_STEP_PASSES, &started);
    const pass_work work = {&facts, KERNEL_FOR(cells->simd, scree_react), KERNEL_FOR(cells->simd, scree_skid),
                            KERNEL_FOR(cells->simd, scree_flow),
                            has_wind(cells) ? KERNEL_FOR(cells->simd, scree_blow) : NULL};
    scree_run_passes(list, team, update_window, &work);

    if (world->sim.custom.count) {
        begin_phase(world, SCREE_STEP_RULES, &started);
        scree_custom_rules_run(&world->sim.custom, list, &threads.heavy, world->log.types);
    }

    begin_phase(world, SCREE_STEP_FINISH, &started);
    scree_run_finish(list, team);
    scree_layer_pass_end(&world->layers, list);

    begin_phase(world, SCREE_STEP_EFFECTS, &started);
    run_effects(world, workers);
    begin_phase(world, SCREE_STEP_EFFECTS, &started);
    cells->step++;
    scree_wind_drop_spent_gusts(cells);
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
