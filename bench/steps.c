/* Stepping. An iteration is the first 100 steps of a fresh world, so each does the same work. */
#include "suite.h"
#include "textbook.h"

enum { STEPS = 100 };

typedef struct step_settings {
    const char *scene;
    int32_t width, height;
    scree_simd simd;
    uint32_t threads;
} step_settings;

static void time_steps(bench *state, const void *context) {
    const step_settings *settings = context;
    scree_pool *pool = open_pool(settings->threads);
    scree_world *world = NULL;
    while (bench_running(state)) {
        bench_pause(state);
        scree_world_destroy(world);
        world = open_scene(settings->scene, settings->width, settings->height, settings->simd, pool);
        bench_resume(state);
        for (int i = 0; i < STEPS; i++) must(scree_world_step(world));
    }
    bench_report_rate(state, "steps", STEPS);
    bench_report(state, "bytes_per_cell",
                 (double)scree_world_stats(world).memory_bytes / settings->width / settings->height);
    scree_world_destroy(world);
    scree_pool_destroy(pool);
}

static void time_textbook(bench *state, const void *context) {
    const step_settings *settings = context;
    scree_world *start =
        open_scene(settings->scene, settings->width, settings->height, SCREE_SIMD_BEST, NULL);
    while (bench_running(state)) {
        bench_pause(state);
        textbook *board = textbook_create(start);
        bench_resume(state);
        for (int i = 0; i < STEPS; i++) textbook_step(board);
        textbook_destroy(board);
    }
    bench_report_rate(state, "steps", STEPS);
    scree_world_destroy(start);
}

static void add_scene(step_settings settings, uint32_t cores) {
    for (settings.simd = SCREE_SIMD_PORTABLE; settings.simd < SCREE_SIMD_COUNT; settings.simd++)
        for (settings.threads = 1; scree_simd_available(settings.simd) && settings.threads <= cores;
             settings.threads *= 2)
            bench_add(time_steps, &settings, sizeof settings, "step/%s/%dx%d/%s/threads:%u", settings.scene,
                      settings.width, settings.height, scree_simd_name(settings.simd), settings.threads);
}

void add_step_benchmarks(void) {
    static const char *const scenes[] = {"sandfall", "mixed"};
    uint32_t cores = scree_topology_read().default_threads;
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
        for (int32_t side = 256; side <= 4096; side *= 4) {
            step_settings settings = {.scene = scenes[i], .width = side, .height = side};
            bench_add(time_textbook, &settings, sizeof settings, "step/%s/%dx%d/textbook", scenes[i], side,
                      side);
            add_scene(settings, cores);
        }
}
