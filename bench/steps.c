/* Stepping each scene. Every iteration replays the same steps from a snapshot, so each does the same work. */
#include "base/bits.h"
#include "base/clock.h"
#include "suite.h"
#include "textbook.h"

/* The steps of one scene at one size, and what all its benchmarks share. */
typedef struct course {
    const char *scene;
    int32_t lead_in; /* Untimed steps, until the scene is in full swing. */
    int32_t width, height, steps;
    /* Found when first needed, so that any filter still gives a ratio from its own run. */
    double textbook_us, moved_cells;
    bool settles;
} course;

typedef struct step_settings {
    course *course;
    scree_simd simd;
    uint32_t threads;
} step_settings;

static void advance(const course *on, scree_world *world, samples *times) {
    must(scene_feed(scene_find(on->scene), world, NULL));
    const uint64_t started = scree_clock_ns();
    must(scree_world_step(world));
    if (times) add_sample(times, started, scree_clock_ns());
}

static scree_world *open_course(const course *on, scree_simd simd, scree_pool *pool) {
    scree_world *world = open_scene(on->scene, on->width, on->height, simd, pool);
    for (int32_t i = 0; i < on->lead_in; i++) advance(on, world, NULL);
    return world;
}

/* A cell counts as moved when its material changes, which misses one that replaces its own kind. */
static void count_moves(course *on) {
    enum { SETTLED_BELOW_ONE_IN = 10 };
    const size_t area = (size_t)on->width * (size_t)on->height;
    scree_material *frames = must_allocate(2 * area * sizeof *frames);
    scree_world *world = open_course(on, SCREE_SIMD_BEST, NULL);
    uint32_t moved = 0;
    for (int32_t step = 0; step <= on->steps; step++) {
        advance(on, world, NULL);
        must(scree_world_read(world, scree_world_bounds(world), frames + (size_t)(step % 2) * area,
                              (size_t)on->width));
        moved = 0;
        for (size_t i = 0; i < area && step; i++) moved += frames[i] != frames[area + i];
        on->moved_cells += (double)moved / on->steps;
    }
    on->settles = moved * SETTLED_BELOW_ONE_IN <= on->moved_cells;
    scree_world_destroy(world);
    free(frames);
}

/* It starts from the same cells, but has no taps, fire or pressure. */
static void run_textbook(const course *on, const scree_world *start, samples *times) {
    textbook *board = textbook_create(start);
    for (int32_t i = 0; i < on->steps; i++) {
        const uint64_t started = scree_clock_ns();
        textbook_step(board);
        add_sample(times, started, scree_clock_ns());
    }
    textbook_destroy(board);
}

static double report_steps(bench *state, samples *times) {
    const summary us = take_summary(times);
    bench_report(state, "mean_us", us.mean);
    bench_report(state, "median_us", us.median);
    bench_report(state, "p99_us", us.p99);
    return us.mean;
}

static void time_textbook(bench *state, const void *context) {
    static samples times;
    course *on = ((const step_settings *)context)->course;
    scree_world *start = open_course(on, SCREE_SIMD_BEST, NULL);
    while (bench_running(state)) run_textbook(on, start, &times);
    on->textbook_us = report_steps(state, &times);
    scree_world_destroy(start);
}

static void time_steps(bench *state, const void *context) {
    static samples times;
    const step_settings *settings = context;
    course *on = settings->course;
    if (on->moved_cells <= 0) count_moves(on);
    if (on->settles) {
        bench_fail(state, "the scene settles while it is timed");
        return;
    }
    scree_pool *pool = open_pool(settings->threads);
    scree_world *world = open_course(on, settings->simd, pool);
    if (on->textbook_us <= 0) {
        run_textbook(on, world, &times);
        on->textbook_us = take_summary(&times).mean;
    }
    const double bytes = (double)scree_world_stats(world).memory_bytes;
    scree_snapshot *start;
    must(scree_world_snapshot(world, &start));
    while (bench_running(state)) {
        bench_pause(state);
        must(scree_world_restore(world, start));
        advance(on, world, NULL); /* It pays for the restore. */
        bench_resume(state);
        for (int32_t i = 0; i < on->steps; i++) advance(on, world, &times);
    }
    bench_report(state, "x_textbook", on->textbook_us / report_steps(state, &times));
    bench_report(state, "bytes_per_cell", bytes / on->width / on->height);
    bench_report_rate(state, "moved", on->moved_cells * on->steps);
    scree_world_destroy(world);
    scree_pool_destroy(pool);
}

static void add_course(course *on) {
    step_settings settings = {.course = on};
    bench_add(time_textbook, &settings, sizeof settings, "step/%s/%dx%d/textbook", on->scene, on->width,
              on->height);
    for (settings.simd = SCREE_SIMD_PORTABLE; settings.simd < SCREE_SIMD_COUNT; settings.simd++)
        for (settings.threads = 1; scree_simd_available(settings.simd) && settings.threads;
             settings.threads = next_thread_count(settings.threads))
            bench_add(time_steps, &settings, sizeof settings, "step/%s/%dx%d/%s/threads:%u", on->scene,
                      on->width, on->height, scree_simd_name(settings.simd), settings.threads);
}

void add_step_benchmarks(void) {
    static const course scenes[] = {{"sandfall", .lead_in = 1}, {"mixed", .lead_in = 1},
                                    {"dam", .lead_in = 10},     {"forest", .lead_in = 100},
                                    {"rain", .lead_in = 200},   {"stream", .lead_in = 100},
                                    {"clutter", .lead_in = 50}, {"ledges", .lead_in = 1},
                                    {"cave_in", .lead_in = 1},  {"flood", .lead_in = 1}};
    static const int32_t sizes[][2] = {{256, 256}, {1024, 1024}, {1920, 1080}, {4096, 4096}};
    static course courses[COUNT_OF(scenes) * COUNT_OF(sizes)];
    for (size_t i = 0; i < COUNT_OF(courses); i++) {
        course *on = &courses[i];
        *on = scenes[i / COUNT_OF(sizes)];
        on->width = sizes[i % COUNT_OF(sizes)][0];
        on->height = sizes[i % COUNT_OF(sizes)][1];
        /* In a low world, what falls lands sooner. */
        on->steps = min_i32(100, 20 + on->height / 16);
        add_course(on);
    }
}
