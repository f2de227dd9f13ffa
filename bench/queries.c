/* Rays and boxes, each from many places in a world. */
#include "suite.h"

enum { SIDE = 4096, PLACES = 256 };

typedef struct query_settings {
    void (*ask)(const scree_world *world, scree_vector at, int32_t size);
    const char *scene; /* Null for a world of uniform chunks. */
    int32_t size;
} query_settings;

static void must_or_miss(scree_status status) {
    if (status != SCREE_NOT_FOUND) must(status);
}

/* It looks for gas, of which there is none, so it goes its whole length. */
static void cast(const scree_world *world, scree_vector at, int32_t size) {
    const scree_filter gas = scree_filter_of(SCREE_ANY_GAS);
    scree_hit hit;
    must_or_miss(
        scree_world_raycast(world, at, (scree_vector){at.x + size * 0.8, at.y + size * 0.6}, &gas, &hit));
}

static void overlap(const scree_world *world, scree_vector at, int32_t size) {
    const scree_filter gas = scree_filter_of(SCREE_ANY_GAS);
    bool found;
    must(scree_world_overlaps(world, (scree_rect){(int32_t)at.x, (int32_t)at.y, size, size}, &gas, &found));
}

static void move(const scree_world *world, scree_vector at, int32_t size) {
    scree_mover mover = {at, size / 2, size, .step_cells = 3};
    must(scree_world_move(world, &mover, (scree_vector){size / 8.0, size / 8.0}));
}

static void find_spot(const scree_world *world, scree_vector at, int32_t size) {
    scree_point spot;
    must_or_miss(scree_world_find_spot(world, (scree_rect){(int32_t)at.x, (int32_t)at.y, size / 2, size},
                                       size * 4, true, NULL, &spot));
}

static void time_query(bench *state, const void *context) {
    const query_settings *settings = context;
    scree_world *world =
        open_scene(settings->scene ? settings->scene : "cave", SIDE, SIDE, SCREE_SIMD_BEST, NULL);
    const scree_filter gas = scree_filter_of(SCREE_ANY_GAS);
    must(scree_world_dig(world, scree_area_rect(scree_world_bounds(world)), settings->scene ? &gas : NULL,
                         NULL));
    for (int32_t turn = 0; bench_running(state); turn = (turn + 1) % PLACES)
        settings->ask(world, (scree_vector){turn * 3 + 0.5, turn * 37 % PLACES * 3 + 0.5}, settings->size);
    scree_world_destroy(world);
}

void add_query_benchmarks(void) {
    static const struct {
        const char *name;
        query_settings settings;
    } all[] = {{"ray", {cast, "cave", 16}},
               {"ray", {cast, "cave", 4000}},
               {"ray_stored", {cast, "mixed", 4000}},
               {"ray_uniform", {cast, NULL, 4000}},
               {"overlap", {overlap, "cave", 16}},
               {"overlap", {overlap, "cave", 1000}},
               {"move", {move, "cave", 16}},
               {"move", {move, "cave", 128}},
               {"find_spot", {find_spot, "cave", 16}},
               {"find_spot", {find_spot, "cave", 128}}};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        bench_add(time_query, &all[i].settings, sizeof(query_settings), "query/%s/%d", all[i].name,
                  all[i].settings.size);
}
