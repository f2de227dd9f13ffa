#include "scenes/scenes.h"

#include "base/bits.h"
#include "base/random.h"
#include "base/text.h"
#include "scenes/energy.h"
#include "scenes/showcase.h"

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

/* Drops appear in the open, one in every few thousand cells. */
static void feed_rain(sketch *on) {
    const scree_material water = sketch_material(on, "water");
    for (int64_t drop = 0; drop <= (int64_t)on->bounds.width * on->bounds.height / 4000 && on->step < 900;
         drop++) {
        const uint64_t random = hash_with(mix64(on->step), (uint64_t)drop);
        const int32_t x = (int32_t)random_below(random, (uint32_t)on->bounds.width),
                      y = (int32_t)random_below(random << 32, (uint32_t)on->bounds.height);
        if (scree_world_get(on->world, x, y) == SCREE_AIR)
            sketch_note(on, scree_world_set(on->world, x, y, water));
    }
}

/* A cave with a deposit of something in every pocket, and seams in its rock. */
static void draw_clutter(sketch *on) {
    enum { SPACING = 72 };
    static const char *const loose[] = {"water", "sand", "oil",  "dirt", "water", "gravel", "snow",
                                        "lava",  "acid", "coal", "gas",  "honey", "fire"};
    static const char *const seams[] = {"wood", "basalt", "ice", "plant", "metal"};
    const scree_filter rock = scree_filter_of(SCREE_ANY_SOLID);
    draw_cave(on);
    for (int32_t y = SPACING / 2; y < on->bounds.height; y += SPACING)
        for (int32_t x = SPACING / 2; x < on->bounds.width && on->status == SCREE_OK; x += SPACING) {
            const uint64_t random = hash_at(on->seed, x, y);
            sketch_note(
                on, scree_world_paint(on->world,
                                      scree_area_line((scree_point){x, y}, (scree_point){x + 40, y + 12}, 4),
                                      sketch_material(on, seams[random % COUNT_OF(seams)]), &rock, NULL));
            sketch_note(on,
                        scree_world_pour(on->world, scree_area_disc(x, y, 24),
                                         sketch_material(on, loose[random_below(random, COUNT_OF(loose))]),
                                         900, NULL, NULL));
        }
}

/* A lake and a bed of sand, both at rest, beside a shaft that is the same at any size. */
static void draw_stream(sketch *on) {
    BOX(on, 0, 0, 1000, 1000, "stone");
    BOX(on, 0, 300, 1000, 600, "water");
    BOX(on, 0, 700, 1000, 900, "sand");
    sketch_note(on, scree_world_fill(on->world, (scree_rect){0, 0, 170, 256}, sketch_material(on, "stone")));
    sketch_note(on, scree_world_fill(on->world, (scree_rect){0, 0, 160, 250}, SCREE_AIR));
}

static void feed_stream(sketch *on) {
    if (on->step < 1500)
        sketch_note(on, scree_world_fill(on->world, (scree_rect){60, 0, 6, 2}, sketch_material(on, "water")));
}

static void draw_dam(sketch *on) {
    BOX(on, 0, 250, 250, 1000, "water");
    PATH(on, 90, "stone", {620, 1000}, {660, 960});
}

static void draw_vessels(sketch *on) {
    BOX(on, 0, 200, 1000, 1000, "stone");
    PATH(on, 40, "air", {120, 900}, {900, 900});
    BOX(on, 40, 200, 260, 900, "air");
    PATH(on, 24, "air", {340, 900}, {340, 200});
    PATH(on, 44, "air", {430, 900}, {500, 760}, {430, 620}, {500, 480}, {430, 340}, {470, 200});
    PATH(on, 36, "air", {640, 900}, {640, 200});
    PATH(on, 200, "air", {640, 600});
    PATH(on, 110, "air", {800, 900}, {930, 200});
    BOX(on, 40, 220, 260, 920, "water");
    BOX(on, 838, 500, 888, 580, "oil");
}

static void draw_volcano(sketch *on) {
    BOX(on, 0, 820, 1000, 1000, "water");
    for (int32_t y = 330; y < 1000; y += 3) {
        int32_t half_width = 45 + (y - 330) / 4 + (y - 330) * (y - 330) / 2200;
        BOX(on, 440 - half_width, y, 440 + half_width, y + 6, y < 380 ? "basalt" : "stone");
    }
    PATH(on, 60, "air", {440, 320}, {440, 370});
    PATH(on, 36, "lava", {440, 380}, {430, 560}, {445, 800});
    PATH(on, 150, "lava", {410, 860}, {470, 860});
    for (int32_t tree = 0; tree < 3; tree++) {
        int32_t y = 620 + 70 * tree, x = 440 - (45 + (y - 330) / 4 + (y - 330) * (y - 330) / 2200);
        PATH(on, 9, "wood", {x, y}, {x, y - 70});
        PATH(on, 55, "plant", {x, y - 85});
    }
    BOX(on, 520, 380, 560, 420, "snow");
    sketch_note(on, scree_world_set_collapse(on->world, SCREE_COLLAPSE_TO_RUBBLE, 0));
}

static void feed_volcano(sketch *on) {
    if (on->step < 1500) SCATTER(on, 425, 270, 458, 280, {"lava", 9}, {"smoke", 12}, {"fire", 12});
}

/* Trees on terraces, all alight, so that any size burns from the first step. */
static void draw_forest(sketch *on) {
    for (int32_t ground = 245; ground < 1000; ground += 250) {
        for (int32_t x = 25; x < 1000; x += 50) {
            int32_t crown = ground - 110 - x * 7 % 60;
            PATH(on, 42, "plant", {x, crown}, {x, crown + 40});
            PATH(on, 9, "wood", {x, crown}, {x, ground});
            BOX(on, x - 25, crown + 62, x + 25, crown + 72, "fire");
        }
        BOX(on, 0, ground, 1000, ground + 5, "wood");
    }
}

static scree_pose mill_pose(const sketch *on, uint64_t wheel) {
    const scree_rect hub = sketch_rect(on, (spot){wheel ? 700 : 300, wheel ? 450 : 740}, (spot){0, 0});
    return (scree_pose){{hub.x, hub.y}, (double)on->step * (wheel ? -0.01 : 0.03)};
}

static void add_wheel(sketch *on, uint64_t wheel, scree_material material) {
    const int32_t side = max_i32(min_i32(on->bounds.height / 3, SCREE_MAX_BODY_SIDE), 3);
    scree_body_def def = {.pose = mill_pose(on, wheel), .user_data = wheel};
    sketch_note(on, scree_prefab_create(side, side, (scree_allocator){0}, &def.sprite));
    for (int32_t i = 0; on->status == SCREE_OK && i < side * side; i++)
        if (min_i32(abs(i % side - side / 2), abs(i / side - side / 2)) <= side / 16)
            def.sprite.cells[i] = material;
    if (on->status == SCREE_OK) sketch_note(on, scree_body_create(on->world, &def, &(scree_body){0}, NULL));
    scree_prefab_destroy(&def.sprite);
}

static void draw_mill(sketch *on) {
    add_wheel(on, 0, sketch_material(on, "metal"));
    add_wheel(on, 1, sketch_material(on, "wood"));
    BOX(on, 0, 930, 1000, 1000, "water");
    BOX(on, 0, 780, 190, 930, "water");
    BOX(on, 410, 780, 1000, 930, "water");
    BOX(on, 480, 0, 490, 100, "plant");
    BOX(on, 430, 100, 540, 200, "stone");
    BOX(on, 470, 40, 480, 100, "fire");
    BOX(on, 760, 490, 800, 540, "fire");
    sketch_note(on, scree_world_set_collapse(on->world, SCREE_COLLAPSE_TO_RUBBLE, 0));
}

/* Fragments keep turning with their wheel, since there is no physics engine here. */
static void feed_mill(sketch *on) {
    SCATTER(on, 320, 0, 335, 5, {"sand", 50});
    scree_body_info info;
    for (scree_body each = {0}; (each = scree_world_next_body(on->world, each)).generation;)
        if (scree_body_describe(on->world, each, &info) == SCREE_OK)
            sketch_note(on, scree_body_set_pose(on->world, each, mill_pose(on, info.user_data)));
}

static void draw_sandfall(sketch *on) {
    SCATTER(on, 0, 0, 1000, 500, {"sand", 50});
}

static void draw_mixed(sketch *on) {
    SCATTER(on, 0, 0, 1000, 1000, {"sand", 15}, {"water", 15}, {"oil", 10}, {"gas", 5});
}

static void draw_ledges(sketch *on) {
    enum { CELLS_PER_SHELF = 1037 };
    const scree_material stone = sketch_material(on, "stone");
    SCATTER(on, 0, 0, 1000, 1000, {"sand", 8}, {"water", 20});
    for (int64_t i = 0;
         i < (int64_t)on->bounds.width * on->bounds.height / CELLS_PER_SHELF && on->status == SCREE_OK; i++) {
        const uint64_t random = hash_with(on->seed, (uint64_t)i);
        const scree_rect shelf = {(int32_t)random_below(random, (uint32_t)on->bounds.width),
                                  (int32_t)random_below(random << 24, (uint32_t)on->bounds.height),
                                  6 + (int32_t)(random % 44), 4};
        sketch_note(on, scree_world_fill(on->world, shelf, stone));
    }
}

static void draw_cave_in(sketch *on) {
    sketch_blobs(on, 40, 27, "water");
    sketch_blobs(on, 40, 8, "oil");
    sketch_blobs(on, 40, 12, "sand");
    sketch_blobs(on, 68, 33, "stone");
}

static void draw_flood(sketch *on) {
    BOX(on, 0, 185, 469, 1000, "water");
    sketch_blobs(on, 40, 10, "stone");
}

static const scene scenes[] = {
    {"showcase", "a burning tower drops its sand beside a waterfall", 640, 360, 1200, draw_showcase,
     feed_showcase},
    {"volcano", "lava runs down through trees into the sea", 640, 360, 2400, draw_volcano, feed_volcano},
    {"dam", "a wall of water breaks", 640, 360, 400, draw_dam, NULL},
    {"vessels", "water finds its level in connected vessels, one under oil", 512, 288, 600, draw_vessels,
     NULL},
    {"forest", "terraces of trees burn", 512, 512, 1200, draw_forest, NULL},
    {"cascade", "sand, water and oil pour over ledges while gas fills a dome", 640, 360, 1200, draw_cascade,
     feed_cascade},
    {"cave", "sand and water pour through a cave grown from the seed", 640, 360, 1200, draw_cave, feed_cave},
    {"rain", "rain falls all through a cave", 640, 360, 900, draw_cave, feed_rain},
    {"clutter", "a cave with every kind of matter in its pockets", 640, 360, 900, draw_clutter, NULL},
    {"stream", "one stream runs in a world that sleeps", 640, 360, 900, draw_stream, feed_stream},
    {"mill", "wheels turn through water and fire, and a hanging rock falls", 640, 360, 600, draw_mill,
     feed_mill},
    {"foundry", "scrap melts over lava, and sets in a cooled mould", 480, 270, 2400, draw_foundry,
     feed_foundry},
    {"frost", "a lake freezes over, and snow settles on it", 480, 270, 2400, draw_frost, feed_frost},
    {"trap", "a pulse crosses a pool and sets off a charge", 480, 270, 400, draw_trap, feed_trap},
    {"gale", "wind drives a fire through trees", 640, 360, 1200, draw_gale, feed_gale},
    {"hourglass", "sand runs through a narrow neck", 256, 400, 1500, draw_hourglass, NULL},
    {"layers", "a shaken tank sorts itself by density", 384, 256, 400, draw_layers, NULL},
    {"ledges", "sand and water rain through shelves: a benchmark", 1920, 1080, 300, draw_ledges, NULL},
    {"cave_in", "masses of water, oil and sand drop through a cave: a benchmark", 1920, 1080, 300,
     draw_cave_in, NULL},
    {"flood", "a great lake breaks over rocks: a benchmark", 1920, 1080, 300, draw_flood, NULL},
    {"sandfall", "a cloud of sand falls: a benchmark", 1024, 1024, 100, draw_sandfall, NULL},
    {"mixed", "sand, water, oil and gas everywhere: a benchmark", 1024, 1024, 100, draw_mixed, NULL},
};

const scene *scene_at(size_t index) {
    return index < COUNT_OF(scenes) ? &scenes[index] : NULL;
}

const scene *scene_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        if (same_name(scenes[i].name, name)) return &scenes[i];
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
