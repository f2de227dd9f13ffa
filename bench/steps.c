/* Stepping. An iteration is the first 100 steps of a fresh world, so each does the same work. */
#include "suite.h"
#include "textbook.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS = 100 };

typedef struct step_settings {
    const char *scene;
    int32_t width, height;
    scree_simd simd;
    uint32_t threads;
    bool large_set;
} step_settings;

/* The defaults, extended to the size of Noita's set: 470 materials and 340 reactions. Each new material is a
 * variant of a default, and each new reaction has one of them as an input. */
static void use_large_set(scree_world *world) {
    enum { MATERIALS = 470, REACTIONS = 340 };
    scree_materials_def def = scree_materials_def_default();
    scree_material_def *materials = memcpy(must_allocate(MATERIALS * sizeof *materials), def.materials,
                                           def.material_count * sizeof *materials);
    scree_reaction_def *reactions = memcpy(must_allocate(REACTIONS * sizeof *reactions), def.reactions,
                                           def.reaction_count * sizeof *reactions);
    for (uint32_t i = def.material_count; i < MATERIALS; i++) {
        materials[i] = materials[1 + i % (def.material_count - 1)];
        (void)snprintf(materials[i].name, sizeof materials[i].name, "m%u", i);
        materials[i].key_color = 0x010000 + i;
        materials[i].density *= 1 - (float)i / 4000;
    }
    for (uint32_t i = def.reaction_count; i < REACTIONS; i++) {
        reactions[i].chance = 0.1f;
        memcpy(reactions[i].inputs[0], materials[1 + i % 40].name, SCREE_MAX_NAME_BYTES);
        memcpy(reactions[i].inputs[1], materials[MATERIALS - 1 - i].name, SCREE_MAX_NAME_BYTES);
        memcpy(reactions[i].outputs[0], materials[41 + i].name, SCREE_MAX_NAME_BYTES);
    }
    scree_materials *set;
    must(scree_materials_create(
        &(scree_materials_def){materials, MATERIALS, reactions, .reaction_count = REACTIONS}, &set, NULL));
    must(scree_world_set_materials(world, set, NULL));
    scree_materials_destroy(set);
    free(materials);
    free(reactions);
}

/* One drop a step onto the middle of still water. */
static void time_drip(bench *state, const void *context) {
    const step_settings *settings = context;
    scree_world_def def = scree_world_def_default();
    def.width_cells = settings->width;
    def.height_cells = settings->height + 64;
    scree_world *world;
    must(scree_world_create(&def, &world, NULL));
    const scree_material water = scree_world_material(world, "water");
    for (int32_t turn = 0; bench_running(state); turn++) {
        bench_pause(state);
        /* The level and the place move on, so that both meet the chunk borders in every way. */
        const int32_t level = 40 + turn % 64, x = settings->width / 2 + turn * 7 % 64;
        must(scree_world_fill(world, (scree_rect){0, 0, def.width_cells, level}, SCREE_AIR));
        must(scree_world_fill(world, (scree_rect){0, level, def.width_cells, def.height_cells}, water));
        for (int i = 0; i < 3; i++) must(scree_world_step(world));
        bench_resume(state);
        for (int i = 0; i < STEPS; i++) {
            must(scree_world_set(world, x, level - 30, water));
            must(scree_world_step(world));
        }
    }
    bench_report_rate(state, "steps", STEPS);
    scree_world_destroy(world);
}

static void time_steps(bench *state, const void *context) {
    const step_settings *settings = context;
    scree_pool *pool = open_pool(settings->threads);
    scree_world *world = NULL;
    while (bench_running(state)) {
        bench_pause(state);
        scree_world_destroy(world);
        world = open_scene(settings->scene, settings->width, settings->height, settings->simd, pool);
        if (settings->large_set) use_large_set(world);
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
    enum { TEXTBOOK_SCENES = 2 }; /* The baseline has no fire and no pressure. */
    static const char *const scenes[] = {"sandfall", "mixed", "dam", "forest"};
    uint32_t cores = scree_topology_read().default_threads;
    bench_add(time_steps, &(step_settings){"mixed", 1024, 1024, SCREE_SIMD_BEST, 1, true},
              sizeof(step_settings), "step/mixed/1024x1024/470-materials");
    for (int32_t width = 256; width <= 4096; width *= 16)
        bench_add(time_drip, &(step_settings){.width = width, .height = width / 2}, sizeof(step_settings),
                  "step/drip/%dx%d", width, width / 2);
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
        for (int32_t side = 256; side <= 4096; side *= 4) {
            step_settings settings = {.scene = scenes[i], .width = side, .height = side};
            if (i < TEXTBOOK_SCENES)
                bench_add(time_textbook, &settings, sizeof settings, "step/%s/%dx%d/textbook", scenes[i],
                          side, side);
            add_scene(settings, cores);
        }
}
