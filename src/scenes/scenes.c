#include "scenes/scenes.h"

#include "base/bits.h"
#include "scenes/sketch.h"

#include <strings.h>

static void draw_cascade(sketch *on) {
    PATH(on, 26, "stone", {70, 130}, {130, 250}, {190, 340}, {215, 350});
    PATH(on, 26, "stone", {330, 400}, {270, 510}, {215, 590});
    PATH(on, 26, "stone", {930, 170}, {800, 240}, {700, 250});
    PATH(on, 22, "stone", {560, 370}, {585, 460}, {640, 500}, {700, 495}, {750, 440});
    PATH(on, 22, "stone", {700, 640}, {730, 720}, {800, 745}, {870, 720}, {905, 600});
    PATH(on, 22, "stone", {395, 760}, {420, 660}, {480, 625}, {540, 660}, {565, 760});
    PATH(on, 120, "stone", {0, 960}, {130, 1000}, {330, 1030}, {600, 1040}, {850, 1020}, {1000, 950});
    PATH(on, 70, "stone", {190, 730});
}

static void feed_cascade(sketch *on) {
    if (on->step >= 900) return;
    SCATTER(on, 110, 0, 135, 5, {"sand", 60});
    SCATTER(on, 850, 0, 885, 5, {"water", 90});
    if (on->step >= 300) SCATTER(on, 640, 0, 660, 5, {"oil", 80});
    SCATTER(on, 470, 940, 490, 945, {"gas", 25});
}

static void draw_hourglass(sketch *on) {
    for (int32_t y = 260; y < 480; y += 4) {
        int32_t half_width = (500 - y) * 7 / 5;
        BOX(on, 500 - half_width, y, 500 + half_width, y + 6, "sand");
    }
    PATH(on, 16, "stone", {120, 30}, {120, 200}, {170, 280}, {465, 490}, {465, 510}, {170, 720}, {120, 800},
         {120, 970}, {880, 970}, {880, 800}, {830, 720}, {535, 510}, {535, 490}, {830, 280}, {880, 200},
         {880, 30}, {120, 30});
}

static void draw_layers(sketch *on) {
    SCATTER(on, 0, 150, 1000, 1000, {"sand", 22}, {"water", 30}, {"oil", 24}, {"gas", 10});
}

static scree_status grow_cave(scree_map *map, uint64_t seed) {
    const scree_rect all = scree_map_bounds(map);
    scree_automaton automaton = scree_automaton_default();
    scree_join_def join = {.tunnel_width = 2, .player_width = 1, .player_height = 1};
    scree_status status = scree_map_noise(map, 0.61, seed, NULL);
    if (status == SCREE_OK) status = scree_map_run(map, &automaton, NULL);
    /* A gallery along the top, for the taps to pour from. */
    if (status == SCREE_OK) status = scree_map_fill(map, (scree_rect){0, 0, all.width, 3}, SCREE_OPEN);
    if (status == SCREE_OK) status = scree_map_remove_small(map, SCREE_OPEN, 12, 4);
    return status == SCREE_OK ? scree_map_join(map, &join, NULL) : status;
}

static void draw_cave(sketch *on) {
    enum { SCALE = 8 };
    scree_map_def def = {.width = min_i32(on->bounds.width / SCALE + 1, SCREE_MAX_MAP_SIDE),
                         .height = min_i32(on->bounds.height / SCALE + 1, SCREE_MAX_MAP_SIDE)};
    scree_map *map = NULL;
    scree_material stone = sketch_material(on, "stone");
    sketch_note(on, scree_map_create(&def, &map, NULL));
    if (on->status == SCREE_OK) sketch_note(on, grow_cave(map, on->seed));
    if (on->status == SCREE_OK)
        sketch_note(on, scree_world_stamp_map(on->world, map, 0, 0, SCALE, SCREE_AIR, stone));
    scree_map_destroy(map);
}

static void feed_cave(sketch *on) {
    for (int32_t x = 100; x < 1000 && on->step < 900; x += 200)
        SCATTER(on, x, 0, x + 15, 5, {x % 400 == 100 ? "water" : "sand", x % 400 == 100 ? 90 : 40});
}

static void draw_sandfall(sketch *on) {
    SCATTER(on, 0, 0, 1000, 500, {"sand", 50});
}

static void draw_mixed(sketch *on) {
    SCATTER(on, 0, 0, 1000, 1000, {"sand", 15}, {"water", 15}, {"oil", 10}, {"gas", 5});
}

static const scene scenes[] = {
    {"cascade", "sand, water and oil pour over ledges while gas fills a dome", 640, 360, 1200, draw_cascade,
     feed_cascade},
    {"cave", "sand and water pour through a cave grown from the seed", 640, 360, 1200, draw_cave, feed_cave},
    {"hourglass", "sand runs through a narrow neck", 256, 400, 1500, draw_hourglass, NULL},
    {"layers", "a shaken tank sorts itself by density", 384, 256, 400, draw_layers, NULL},
    {"sandfall", "a cloud of sand falls: a benchmark", 1024, 1024, 100, draw_sandfall, NULL},
    {"mixed", "sand, water, oil and gas everywhere: a benchmark", 1024, 1024, 100, draw_mixed, NULL},
};

const scene *scene_at(size_t index) {
    return index < COUNT_OF(scenes) ? &scenes[index] : NULL;
}

const scene *scene_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        if (strcasecmp(scenes[i].name, name) == 0) return &scenes[i];
    return NULL;
}

static scree_status apply(void (*action)(sketch *on), scree_world *world, scree_error *error) {
    sketch on = {
        world, scree_world_seed(world), scree_world_bounds(world), scree_world_stats(world).steps, SCREE_OK,
        error};
    action(&on);
    return on.status;
}

scree_status scene_create(const scene *chosen, const scree_world_def *def, scree_world **world,
                          scree_error *error) {
    scree_world *made;
    scree_status status = scree_world_create(def, &made, error);
    if (status != SCREE_OK) return status;
    status = apply(chosen->draw, made, error);
    if (status == SCREE_OK)
        *world = made;
    else
        scree_world_destroy(made);
    return status;
}

scree_status scene_feed(const scene *chosen, scree_world *world, scree_error *error) {
    return chosen->feed ? apply(chosen->feed, world, error) : SCREE_OK;
}
