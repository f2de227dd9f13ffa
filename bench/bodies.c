/* Bodies, outlines and collapse. */
#include "base/clock.h"
#include "suite.h"

#include <stdlib.h>

enum { STEPS = 100 };

typedef struct body_settings {
    const char *scene;
    int32_t side, count, body_side;
    uint32_t threads;
} body_settings;

/* Each wanders about its own place at up to 1.5 cells a step, and spins at up to 0.03 radians. */
static scree_pose pose_at(const body_settings *settings, int32_t index, int32_t step) {
    int32_t across = 1;
    while (across * across < settings->count) across++;
    const int32_t pitch = settings->side / across, row = index / across;
    const double one = abs((step + index * 7) % 40 - 20) - 10,
                 other = abs((step + index * 13) % 52 - 26) - 13;
    return (scree_pose){{(index % across + 0.5) * pitch + one * (0.5 + index % 11 / 10.0),
                         (row + 0.5) * pitch + other * (0.5 + index % 7 / 8.0)},
                        index + step * (index % 13 - 6) * 0.005};
}

static void add_bodies(scree_world *world, const body_settings *settings, scree_body *bodies) {
    scree_body_def def = {0};
    must(scree_prefab_create(settings->body_side, settings->body_side, (scree_allocator){0}, &def.sprite));
    const scree_material stone = scree_world_material(world, "stone");
    for (int32_t i = 0; i < settings->body_side * settings->body_side; i++) def.sprite.cells[i] = stone;
    for (int32_t i = 0; i < settings->count; i++) {
        def.pose = pose_at(settings, i, 0);
        must(scree_body_create(world, &def, &bodies[i], NULL));
    }
    must(scree_world_land_particles(world));
    scree_prefab_destroy(&def.sprite);
}

/* A frame is poses in, a step, and forces and outlines out. What is the bodies' own is all but the step's
 * moving of cells, which is the rest. The plain step is of the same scene with no bodies to stir it. */
static void time_frames(bench *state, const void *context) {
    const body_settings *settings = context;
    const uint32_t count = (uint32_t)settings->count;
    scree_pool *pool = open_pool(settings->threads);
    scree_body *bodies = must_allocate(count * sizeof *bodies);
    scree_forces *forces = must_allocate(count * sizeof *forces);
    const scree_outline_def def = scree_outline_def_default();
    scree_pose *poses = must_allocate((STEPS + 1) * count * sizeof *poses);
    for (int32_t i = 0; i < (STEPS + 1) * settings->count; i++)
        poses[i] = pose_at(settings, i % settings->count, i / settings->count);
    uint64_t plain_ns = 0, frames_ns = 0, cells_ns = 0;
    while (bench_running(state)) {
        bench_pause(state);
        scree_world *world =
            open_scene(settings->scene, settings->side, settings->side, SCREE_SIMD_BEST, pool);
        uint64_t started = scree_clock_ns();
        for (int i = 0; i < STEPS; i++) must(scree_world_step(world));
        plain_ns += scree_clock_ns() - started;
        scree_world_destroy(world);
        world = open_scene(settings->scene, settings->side, settings->side, SCREE_SIMD_BEST, pool);
        add_bodies(world, settings, bodies);
        bench_resume(state);
        started = scree_clock_ns();
        for (int32_t step = 1; step <= STEPS; step++) {
            for (int32_t i = 0; i < settings->count; i++)
                must(scree_body_set_pose(world, bodies[i], poses[step * settings->count + i]));
            must(scree_world_step(world));
            must(scree_world_body_forces(world, bodies, count, 0.25, forces));
            must(scree_world_take_outlines(world, &def, &(scree_outline_list){0}));
            const scree_stats stats = scree_world_stats(world);
            for (int phase = 0; phase < SCREE_STEP_PHASE_COUNT; phase++)
                cells_ns += phase == SCREE_STEP_EFFECTS ? 0 : stats.phase_ns[phase];
        }
        frames_ns += scree_clock_ns() - started;
        bench_pause(state);
        scree_world_destroy(world);
        bench_resume(state);
    }
    bench_report_rate(state, "steps", STEPS);
    bench_report(state, "own_to_rest", (double)(frames_ns - cells_ns) / (double)cells_ns);
    bench_report(state, "own_to_plain", (double)(frames_ns - cells_ns) / (double)plain_ns);
    bench_report(state, "frame_to_plain", (double)frames_ns / (double)plain_ns);
    free(poses);
    free(bodies);
    free(forces);
    scree_pool_destroy(pool);
}

static void time_all_outlines(bench *state, const void *context) {
    const int32_t side = *(const int32_t *)context;
    scree_world *world = open_scene("cave", side, side, SCREE_SIMD_BEST, NULL);
    scree_outline_def def = scree_outline_def_default();
    for (int turn = 0; bench_running(state); turn++) {
        def.scale = (float)(1 + turn % 2);
        must(scree_world_take_outlines(world, &def, &(scree_outline_list){0}));
    }
    bench_report_rate(state, "chunks", side / 64.0 * side / 64.0);
    scree_world_destroy(world);
}

/* One small dig in a cave, a step, and the outlines. */
static void time_dig(bench *state, const void *context) {
    const scree_collapse collapse = *(const scree_collapse *)context;
    scree_world *world = open_scene("cave", 4096, 4096, SCREE_SIMD_BEST, NULL);
    const scree_outline_def def = scree_outline_def_default();
    const scree_material stone = scree_world_material(world, "stone");
    must(scree_world_fill(world, (scree_rect){1500, 1500, 1000, 1000}, stone));
    must(scree_world_set_collapse(world, collapse, 0));
    must(scree_world_take_outlines(world, &def, &(scree_outline_list){0}));
    for (int32_t turn = 0; bench_running(state); turn++) {
        must(scree_world_paint(world, scree_area_disc(2000 + turn / 2 % 64, 2000, 6),
                               turn % 2 ? stone : SCREE_AIR, NULL, NULL));
        must(scree_world_step(world));
        must(scree_world_take_outlines(world, &def, &(scree_outline_list){0}));
    }
    scree_world_destroy(world);
}

static void time_burning_collapse(bench *state, const void *context) {
    while (bench_running(state)) {
        bench_pause(state);
        scree_world *world = open_scene("forest", 1024, 1024, SCREE_SIMD_BEST, NULL);
        must(scree_world_set_collapse(world, *(const scree_collapse *)context, 0));
        bench_resume(state);
        for (int i = 0; i < 3 * STEPS; i++) must(scree_world_step(world));
        scree_world_destroy(world);
    }
    bench_report_rate(state, "steps", 3 * STEPS);
}

/* An empty world, and a square of cave to make a body of. */
static scree_world *open_quarry(int32_t side, scree_body_def *def) {
    scree_world *world = open_scene("cave", 1024, 1024, SCREE_SIMD_BEST, NULL);
    const scree_rect square = {100, 100, side, side};
    *def = (scree_body_def){.pose = {{500, 500}, 0.3}};
    must(scree_world_copy(world, square, NULL, &def->sprite));
    must(scree_world_fill(world, scree_world_bounds(world), SCREE_AIR));
    return world;
}

static void time_create_and_bake(bench *state, const void *context) {
    scree_body_def def;
    scree_body body;
    scree_world *world = open_quarry(*(const int32_t *)context, &def);
    while (bench_running(state)) {
        must(scree_body_create(world, &def, &body, NULL));
        must(scree_body_bake(world, body));
        bench_pause(state);
        must(scree_world_land_particles(world));
        must(scree_world_fill(world, scree_world_bounds(world), SCREE_AIR));
        bench_resume(state);
    }
    scree_prefab_destroy(&def.sprite);
    scree_world_destroy(world);
}

static void time_pieces(bench *state, const void *context) {
    scree_body_def def;
    scree_body body;
    scree_world *world = open_quarry(*(const int32_t *)context, &def);
    must(scree_body_create(world, &def, &body, NULL));
    scree_piece_list pieces = {0};
    while (bench_running(state)) must(scree_body_pieces(world, body, 1, &pieces));
    bench_report(state, "pieces", pieces.count);
    scree_prefab_destroy(&def.sprite);
    scree_world_destroy(world);
}

void add_body_benchmarks(void) {
    static const body_settings crowds[] = {{"mixed", 1024, 200, 32, 1},  {"mixed", 1024, 200, 32, 2},
                                           {"mixed", 4096, 2000, 32, 1}, {"mixed", 1024, 2000, 8, 1},
                                           {"mixed", 1024, 4, 256, 1},   {"dam", 1024, 200, 32, 1}};
    static const char *const collapses[] = {"none", "rubble", "bodies"};
    for (const body_settings *each = crowds; each < crowds + sizeof crowds / sizeof *crowds; each++)
        bench_add(time_frames, each, sizeof *each, "bodies/%s/%dx%d/%d-of-%dx%d/threads:%u", each->scene,
                  each->side, each->side, each->count, each->body_side, each->body_side, each->threads);
    for (int32_t side = 256; side <= 4096; side *= 16)
        bench_add(time_all_outlines, &side, sizeof side, "outlines/%dx%d", side, side);
    for (int32_t side = 32; side <= 512; side *= 16) {
        bench_add(time_pieces, &side, sizeof side, "pieces/%dx%d", side, side);
        bench_add(time_create_and_bake, &side, sizeof side, "create_and_bake/%dx%d", side, side);
    }
    for (scree_collapse each = SCREE_COLLAPSE_NONE; each <= SCREE_COLLAPSE_TO_BODIES; each++) {
        bench_add(time_dig, &each, sizeof each, "collapse/dig/%s", collapses[each]);
        bench_add(time_burning_collapse, &each, sizeof each, "collapse/forest/%s", collapses[each]);
    }
}
