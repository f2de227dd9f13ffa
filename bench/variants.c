/* Steps that differ from the usual in one way: a large set, a rule, a single drop, or nothing to do. */
#include "base/random.h"
#include "suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS = 100 };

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

/* Reads every dirty cell, as any rule must. */
static void count_air(void *total, scree_window *window) {
    const scree_rect dirty = scree_window_dirty(window);
    for (int32_t y = dirty.y; y < dirty.y + dirty.height; y++)
        for (int32_t x = dirty.x; x < dirty.x + dirty.width; x++)
            *(uint64_t *)total += scree_window_get(window, x, y) == SCREE_AIR;
}

static void use_rule(scree_world *world) {
    static uint64_t total;
    must(scree_world_add_rule(world, &(scree_rule_def){count_air, &total, .wake_cells = 1}));
}

static void use_defaults(scree_world *world) {
    (void)world;
}

typedef struct variant {
    const char *name;
    void (*apply)(scree_world *world);
} variant;

static void time_variant(bench *state, const void *context) {
    scree_world *world = NULL;
    while (bench_running(state)) {
        bench_pause(state);
        scree_world_destroy(world);
        world = open_scene("mixed", 1024, 1024, SCREE_SIMD_BEST, NULL);
        ((const variant *)context)->apply(world);
        bench_resume(state);
        for (int i = 0; i < STEPS; i++) must(scree_world_step(world));
    }
    bench_report_rate(state, "steps", STEPS);
    scree_world_destroy(world);
}

typedef struct data_case {
    const char *scene;
    uint32_t bits;
} data_case;

static void time_data(bench *state, const void *context) {
    enum { SIDE = 1024 };
    const data_case *wanted = context;
    uint32_t *numbers = must_allocate(sizeof *numbers * SIDE * SIDE);
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        numbers[i] = (uint32_t)(mix64(i) & (((uint64_t)1 << wanted->bits) - 1));
    scree_world_def def = scree_world_def_default();
    def.data_bits = wanted->bits;
    scree_world *world = NULL;
    while (bench_running(state)) {
        bench_pause(state);
        scree_world_destroy(world);
        must(scene_create(scene_find(wanted->scene), &def, &world, NULL));
        must(scree_world_write_data(world, scree_world_bounds(world), numbers, SIDE));
        must(scree_world_step(world));
        bench_resume(state);
        for (int i = 0; i < STEPS; i++) must(scree_world_step(world));
    }
    bench_report_rate(state, "steps", STEPS);
    scree_world_destroy(world);
    free(numbers);
}

/* One drop a step onto the middle of still water. */
static void time_drip(bench *state, const void *context) {
    const int32_t width = *(const int32_t *)context;
    scree_world_def def = scree_world_def_default();
    def.width_cells = width;
    def.height_cells = width / 2 + 64;
    scree_world *world;
    must(scree_world_create(&def, &world, NULL));
    const scree_material water = scree_world_material(world, "water");
    for (int32_t turn = 0; bench_running(state); turn++) {
        bench_pause(state);
        /* The level and the place move on, so that both meet the chunk borders in every way. */
        const int32_t level = 40 + turn % 64, x = width / 2 + turn * 7 % 64;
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

static void time_asleep(bench *state, const void *context) {
    scree_pool *pool = open_pool(*(const uint32_t *)context);
    scree_world *world = open_scene("stream", 4096, 4096, SCREE_SIMD_BEST, pool);
    for (int i = 0; i < STEPS; i++) must(scree_world_step(world));
    while (bench_running(state)) must(scree_world_step(world));
    if (scree_world_stats(world).awake_chunks) bench_fail(state, "the world is awake");
    scree_world_destroy(world);
    scree_pool_destroy(pool);
}

void add_variant_benchmarks(void) {
    static const variant variants[] = {
        {"defaults", use_defaults}, {"470-materials", use_large_set}, {"custom-rule", use_rule}};
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++)
        bench_add(time_variant, &variants[i], sizeof *variants, "variant/mixed/%s", variants[i].name);
    static const data_case cases[] = {{"sandfall", 0}, {"sandfall", 8}, {"sandfall", 32},
                                      {"mixed", 0},    {"mixed", 8},    {"mixed", 32}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        bench_add(time_data, &cases[i], sizeof *cases, "variant/%s/data-bits:%u", cases[i].scene,
                  cases[i].bits);
    for (int32_t width = 256; width <= 4096; width *= 16)
        bench_add(time_drip, &width, sizeof width, "variant/drip/%dx%d", width, width / 2);
    for (uint32_t threads = 1; threads <= 8; threads *= 8)
        bench_add(time_asleep, &threads, sizeof threads, "variant/asleep/threads:%u", threads);
}
