/* Heat, electricity, wind and rules on masks, each with the step that it is held against. */
#include "base/bits.h"
#include "base/random.h"
#include "scenes/recipe.h"
#include "suite.h"

enum { SIDE = 1024, STEPS = 40 };

static scree_world *open_empty(void) {
    scree_world *world;
    const scree_world_def def = scree_world_def_default();
    must(scree_world_create(&def, &world, NULL));
    return world;
}

static void fill_with(scree_world *world, scree_rect rect, const char *name) {
    must(scree_world_fill(world, rect, scree_world_material(world, name)));
}

static scree_rect random_rect(uint64_t index, int32_t side) {
    const uint64_t random = mix64(index + 1);
    return (scree_rect){(int32_t)(random % SIDE), (int32_t)((random >> 20) % SIDE), side, side};
}

static scree_world *open_mixed(void) {
    return open_scene("mixed", SIDE, SIDE, SCREE_SIMD_BEST, NULL);
}

static scree_world *open_conducting(void) {
    scree_world *world = open_empty();
    fill_with(world, scree_world_bounds(world), "metal");
    for (uint64_t i = 0; i < 4000; i++)
        must(scree_world_heat(world, scree_area_rect(random_rect(i, 12)), 400, NULL));
    return world;
}

static scree_world *open_alloyed(void) {
    scree_world *world = open_conducting();
    for (uint64_t i = 0; i < 3000; i++)
        fill_with(world, random_rect(~i, 8), (const char *[]){"glass", "stone", "air"}[i % 3]);
    return world;
}

static scree_world *open_charged(void) {
    scree_world *world = open_empty();
    fill_with(world, scree_world_bounds(world), "water");
    for (uint64_t i = 0; i < 16; i++) must(scree_world_pulse(world, scree_area_rect(random_rect(i, 1)), 0));
    return world;
}

static scree_world *open_windy(void) {
    scree_world *world = open_mixed();
    must(scree_world_set_wind(world, (scree_vector){1.5, 0}));
    return world;
}

static void do_nothing(void *context, scree_window *window) {
    (void)context;
    (void)window;
}

static scree_world *open_empty_rule(void) {
    scree_world *world = open_mixed();
    must(scree_world_add_rule(world, &(scree_rule_def){do_nothing, .wake_cells = 1}));
    return world;
}

static scree_world *open_ledges(void) {
    scree_world *world = open_empty();
    for (int32_t y = 4; y < SIDE; y += 8) fill_with(world, (scree_rect){0, y, SIDE, 1}, "stone");
    for (int32_t y = 4; y < SIDE; y += 8)
        for (int32_t x = y % 32; x < SIDE; x += 32) fill_with(world, (scree_rect){x, y, 1, 1}, "plant");
    return world;
}

#define MOSS_CHANCE 0.02f

static scree_world *open_moss_reaction(void) {
    scree_world *world = open_ledges();
    recipe set;
    must(recipe_open(&set, world) ? SCREE_OK : SCREE_OUT_OF_MEMORY);
    recipe_add_reaction(&set, (scree_reaction_def){
                                  {"plant", "stone"}, {"", "plant"}, MOSS_CHANCE, .direction = SCREE_BESIDE});
    must(recipe_apply(&set, world, NULL));
    return world;
}

/* As in docs/rules.md. */
static void grow_moss(void *context, scree_window *window) {
    const scree_material *kinds = context, moss = kinds[0], stone = kinds[1];
    for (int32_t side = -1; side <= 1; side += 2) {
        scree_mask mask;
        if (scree_window_select(window, NULL, &mask) && scree_window_keep(window, &mask, side, 0, stone) &&
            scree_window_keep(window, &mask, side, -1, SCREE_AIR) &&
            scree_window_roll(window, &mask, MOSS_CHANCE))
            scree_window_set_mask(window, &mask, side, 0, moss);
    }
}

static scree_world *open_moss_masks(void) {
    static scree_material kinds[2];
    scree_world *world = open_ledges();
    kinds[0] = scree_world_material(world, "plant");
    kinds[1] = scree_world_material(world, "stone");
    must(scree_world_add_rule(world, &(scree_rule_def){grow_moss, kinds, 1, kinds, .subject_count = 1}));
    return world;
}

typedef struct setting {
    const char *name;
    scree_world *(*open)(void);
} setting;

static void time_setting(bench *state, const void *context) {
    scree_world *world = NULL;
    while (bench_running(state)) {
        bench_pause(state);
        scree_world_destroy(world);
        world = ((const setting *)context)->open();
        for (int i = 0; i < 2; i++) must(scree_world_step(world));
        bench_resume(state);
        for (int i = 0; i < STEPS; i++) must(scree_world_step(world));
    }
    bench_report_rate(state, "steps", STEPS);
    scree_world_destroy(world);
}

void add_energy_benchmarks(void) {
    static const setting settings[] = {{"mixed", open_mixed},
                                       {"mixed-in-wind", open_windy},
                                       {"mixed-with-empty-rule", open_empty_rule},
                                       {"conducting", open_conducting},
                                       {"conducting-four-kinds", open_alloyed},
                                       {"pulses", open_charged},
                                       {"moss-reaction", open_moss_reaction},
                                       {"moss-masks", open_moss_masks}};
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        bench_add(time_setting, &settings[i], sizeof *settings, "energy/%s", settings[i].name);
}
