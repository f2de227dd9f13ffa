/* Particles and explosions. */
#include "suite.h"

#include <stdlib.h>

enum { SIDE = 1024 };

/* One step of a flight in the open. */
static void time_flight(bench *state, const void *context) {
    enum { FLIGHT_STEPS = 50 };
    const int32_t count = *(const int32_t *)context;
    const scree_world_def def = scree_world_def_default();
    scree_world *world = NULL;
    for (int turn = 0; bench_running(state); turn++) {
        if (turn % FLIGHT_STEPS == 0) {
            bench_pause(state);
            scree_world_destroy(world);
            must(scree_world_create(&def, &world, NULL));
            const scree_material sand = scree_world_material(world, "sand");
            for (int32_t i = 0; i < count; i++)
                must(scree_world_launch(world, 350 + i % 300, 400 + i / 300 % 400, sand,
                                        (scree_vector){(i * 37 % 101 - 50) / 10.0, -(i * 53 % 97) / 12.0}));
            bench_resume(state);
        }
        must(scree_world_step(world));
    }
    scree_world_destroy(world);
}

typedef struct blast_settings {
    const char *scene;
    int32_t radius;
} blast_settings;

static void time_blast(bench *state, const void *context) {
    const blast_settings *settings = context;
    scree_world *world = open_scene(settings->scene, SIDE, SIDE, SCREE_SIMD_BEST, NULL);
    const int32_t radius = settings->radius, corner = SIDE / 2 - radius;
    const scree_blast blast = {SIDE / 2, SIDE / 2, radius, .flame = scree_world_material(world, "fire")};
    scree_prefab before;
    must(
        scree_world_copy(world, (scree_rect){corner, corner, 2 * radius + 1, 2 * radius + 1}, NULL, &before));
    while (bench_running(state)) {
        must(scree_world_explode(world, &blast, NULL));
        bench_pause(state);
        bench_report(state, "thrown", (double)scree_world_stats(world).flying_particles);
        must(scree_world_land_particles(world));
        must(scree_world_paste(world, &before, corner, corner, NULL));
        bench_resume(state);
    }
    scree_prefab_destroy(&before);
    scree_world_destroy(world);
}

/* Drawing only what a step changed. */
static void time_changes(bench *state, const void *context) {
    const char *const *name = context;
    scree_world *world = NULL;
    const scree_canvas canvas = {
        {0, 0, SIDE, SIDE}, must_allocate((size_t)SIDE * SIDE * 4), .stride_bytes = (size_t)SIDE * 4};
    scree_rect_list changes;
    for (int turn = 0; bench_running(state); turn++) {
        bench_pause(state);
        if (turn % 200 == 0) {
            scree_world_destroy(world);
            world = open_scene(*name, SIDE, SIDE, SCREE_SIMD_BEST, NULL);
        }
        must(scree_world_step(world));
        bench_resume(state);
        must(scree_world_render_changes(world, &canvas, &changes));
    }
    free(canvas.pixels);
    scree_world_destroy(world);
}

void add_effect_benchmarks(void) {
    static const char *const scenes[] = {"mixed", "cave", "hourglass"};
    for (int32_t count = 100; count <= 1000000; count *= 10)
        bench_add(time_flight, &count, sizeof count, "particles/%d", count);
    for (int32_t i = 0; i < 2; i++)
        for (int32_t radius = 10; radius <= 100; radius *= 10)
            bench_add(time_blast, &(blast_settings){scenes[i], radius}, sizeof(blast_settings),
                      "explode/%s/%d", scenes[i], radius);
    for (int32_t i = 0; i < 3; i++)
        bench_add(time_changes, &scenes[i], sizeof *scenes, "render_changes/%s", scenes[i]);
}
