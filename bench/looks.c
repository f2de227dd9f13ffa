/* Drawing a screenful in each look, against a copy of its pixels. */
#include "base/bits.h"
#include "suite.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1920, HEIGHT = 1080, STRIDE = 4 * WIDTH };

typedef enum job { COPY, FLAT, FLAT_COLORED, DRESSED, DRESSED_AND_LIT, WHOLE_LIGHT, ASLEEP, JOB_COUNT } job;

typedef struct setting {
    const char *scene;
    job timed;
    uint32_t threads;
} setting;

static void time_look(bench *state, const void *context) {
    const setting *chosen = context;
    scree_pool *pool = open_pool(chosen->threads);
    scree_world *world = open_scene(chosen->scene, WIDTH, HEIGHT, SCREE_SIMD_BEST, pool);
    for (int i = 0; i < 30; i++) must(scree_world_step(world));
    const scree_rect all = scree_world_bounds(world);
    void *other = memset(must_allocate((size_t)STRIDE * HEIGHT), 1, (size_t)STRIDE * HEIGHT);
    const scree_canvas canvas = {all, must_allocate((size_t)STRIDE * HEIGHT), STRIDE,
                                 .flat = chosen->timed <= FLAT_COLORED,
                                 .lit = chosen->timed >= DRESSED_AND_LIT};
    scree_light_def light = {all, 0x303030, .sky = 0x808080};
    scree_rect_list changes;
    if (chosen->timed == FLAT_COLORED)
        must(scree_world_tint(world, scree_area_rect(all), 0x806040, 0.5f, NULL));
    must(scree_world_update_light(world, &light));
    must(scree_world_take_changes(world, all, &changes));
    while (bench_running(state)) {
        light.ambient ^= chosen->timed == WHOLE_LIGHT;
        if (chosen->timed >= WHOLE_LIGHT) must(scree_world_update_light(world, &light));
        if (chosen->timed == COPY)
            memcpy(canvas.pixels, other, (size_t)STRIDE * HEIGHT);
        else if (chosen->timed == ASLEEP)
            must(scree_world_render_changes(world, &canvas, &changes));
        else if (chosen->timed != WHOLE_LIGHT)
            must(scree_world_render(world, &canvas));
    }
    free(other);
    free(canvas.pixels);
    scree_world_destroy(world);
    scree_pool_destroy(pool);
}

void add_look_benchmarks(void) {
    static const char *const scenes[] = {"showcase", "clutter", "mixed"}, *const names[JOB_COUNT] = {
                                                                              "memcpy",          "flat",
                                                                              "flat-colored",    "dressed",
                                                                              "dressed-and-lit", "light-map",
                                                                              "asleep"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        for (setting each = {scenes[i], .timed = COPY}; each.timed < JOB_COUNT; each.timed++)
            for (each.threads = 1; each.threads; each.threads = next_thread_count(each.threads))
                bench_add(time_look, &each, sizeof each, "look/%s/%s/threads:%u", each.scene,
                          names[each.timed], each.threads);
}
