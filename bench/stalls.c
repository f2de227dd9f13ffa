/* The worst step where liquid has to make room, as a multiple of a step of `mixed` at 1024 by 1024. */
#include "base/bits.h"
#include "base/clock.h"
#include "base/random.h"
#include "suite.h"

typedef struct ordeal {
    const char *name;
    scree_world *(*start)(void);
    void (*act)(scree_world *world, int32_t step);
    int32_t steps;
} ordeal;

static void fill(scree_world *world, scree_rect rect, const char *name) {
    must(scree_world_fill(world, rect, scree_world_material(world, name)));
}

static scree_world *open_empty(int32_t width, int32_t height) {
    scree_world_def def = scree_world_def_default();
    def.width_cells = width;
    def.height_cells = height;
    scree_world *world;
    must(scree_world_create(&def, &world, NULL));
    return world;
}

static void settle(scree_world *world) {
    do must(scree_world_step(world));
    while (scree_world_stats(world).awake_chunks);
}

static scree_world *flooded_cave(void) {
    scree_world *world = open_scene("cave", 1920, 1080, SCREE_SIMD_BEST, NULL);
    must(scree_world_pour(world, scree_area_rect((scree_rect){0, 200, 1920, 880}),
                          scree_world_material(world, "water"), UINT64_MAX, NULL, NULL));
    settle(world);
    return world;
}

static void blast(scree_world *world, int32_t step) {
    if (step % 30 == 0)
        must(scree_world_explode(
            world, &(scree_blast){200 + step * 37 % 1500, 400 + step * 11 % 600, .radius_cells = 40}, NULL));
}

static scree_world *shelf(void) {
    scree_world *world = open_empty(1920, 1080);
    fill(world, (scree_rect){0, 380, 1920, 700}, "water");
    fill(world, (scree_rect){200, 370, 1720, 30}, "stone");
    settle(world);
    scree_body_def def = {.pose = {{100, 300}, 0}};
    must(scree_prefab_create(100, 100, (scree_allocator){0}, &def.sprite));
    for (int i = 0; i < 100 * 100; i++) def.sprite.cells[i] = scree_world_material(world, "metal");
    must(scree_body_create(world, &def, &(scree_body){0}, NULL));
    scree_prefab_destroy(&def.sprite);
    return world;
}

static void dive(scree_world *world, int32_t step) {
    must(scree_body_set_pose(
        world, scree_world_next_body(world, (scree_body){0}),
        (scree_pose){{100 + 3 * max_i32(step - 100, 0), 300 + 3 * min_i32(step, 100)}, 0}));
}

static scree_world *thrown_sand(void) {
    scree_world *world = open_empty(1024, 1024);
    const scree_material sand = scree_world_material(world, "sand");
    for (uint64_t i = 0; i < 1000000; i++) {
        const uint64_t random = mix64(i);
        must(scree_world_launch(
            world, (int32_t)(random % 1024), (int32_t)((random >> 10) % 512), sand,
            (scree_vector){(double)((random >> 20) % 9) - 4, (double)((random >> 40) % 9) - 4}));
    }
    return world;
}

static double busy_step_us(void) {
    enum { STEPS = 100 };
    scree_world *world = open_scene("mixed", 1024, 1024, SCREE_SIMD_BEST, NULL);
    const uint64_t started = scree_clock_ns();
    for (int i = 0; i < STEPS; i++) must(scree_world_step(world));
    const double us = (double)(scree_clock_ns() - started) / 1000 / STEPS;
    scree_world_destroy(world);
    return us;
}

static void time_ordeal(bench *state, const void *context) {
    static samples times;
    const ordeal *chosen = context;
    double worst = 0;
    while (bench_running(state)) {
        bench_pause(state);
        scree_world *world = chosen->start();
        bench_resume(state);
        double slowest = 0;
        for (int32_t step = 0; step < chosen->steps; step++) {
            const uint64_t started = scree_clock_ns();
            if (chosen->act) chosen->act(world, step);
            must(scree_world_step(world));
            const uint64_t ended = scree_clock_ns();
            add_sample(&times, started, ended);
            if ((double)(ended - started) / 1000 > slowest) slowest = (double)(ended - started) / 1000;
        }
        /* Every run does the same work, so the least is the one that the machine disturbed least. */
        if (worst <= 0 || slowest < worst) worst = slowest;
        scree_world_destroy(world);
    }
    bench_report(state, "mean_us", take_summary(&times).mean);
    bench_report(state, "worst_us", worst);
    bench_report(state, "worst_to_mixed", worst / busy_step_us());
}

void add_stall_benchmarks(void) {
    static const ordeal ordeals[] = {
        {"blasts", flooded_cave, blast, 600}, {"shelf", shelf, dive, 500}, {"heap", thrown_sand, NULL, 100}};
    for (size_t i = 0; i < COUNT_OF(ordeals); i++)
        bench_add(time_ordeal, &ordeals[i], sizeof *ordeals, "stall/%s", ordeals[i].name);
}
