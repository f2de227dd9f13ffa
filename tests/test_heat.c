/* Conduction, changes of phase, and fire for gameplay. */
#include "support.h"

static scree_area area(int32_t x, int32_t y, int32_t width, int32_t height) {
    return scree_area_rect(RECT(x, y, width, height));
}

static scree_world *rock(int32_t width, int32_t height) {
    scree_world *world = create(sized(width, height));
    fill(world, RECT(0, 0, width, height), STONE);
    return world;
}

/* For matter with a capacity of 1, this is its heat. */
static double total_degrees(const scree_world *world) {
    const scree_rect all = scree_world_bounds(world);
    float *degrees = allocate((size_t)all.width * (size_t)all.height * sizeof *degrees);
    assert_ok(scree_world_read_temperature(world, all, degrees, (size_t)all.width));
    double sum = 0;
    for (int32_t i = 0; i < all.width * all.height; i++) sum += (double)degrees[i];
    free(degrees);
    return sum;
}

static void insulate_air(scree_world *world) {
    recipe set = open_recipe(world);
    set.materials[AIR].conductivity = 0;
    assert_ok(recipe_apply(&set, world, NULL));
}

static uint64_t count_in_state(const scree_world *world, scree_filter filter) {
    scree_tally found[40];
    uint32_t count;
    uint64_t sum = 0;
    assert_ok(scree_world_tally(world, scree_area_rect(scree_world_bounds(world)), &filter, found,
                                COUNT_OF(found), &count));
    while (count) sum += found[--count].count;
    return sum;
}

TEST(conduction_conserves_heat_exactly_while_matter_moves_and_chunks_sleep) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        scree_world *world = create(sized(260, 200));
        insulate_air(world);
        uint64_t random = seed;
        for (int i = 0; i < 40; i++)
            fill_named(world, roll_rect(&random, RECT(0, 0, 260, 200), 70),
                       (const char *[]){"metal", "scrap", "stone", "air", "metal"}[i % 5]);
        for (int i = 0; i < 20; i++)
            assert_ok(scree_world_heat(world, scree_area_rect(roll_rect(&random, RECT(0, 0, 260, 200), 40)),
                                       (float)roll(&random, -30, 300), NULL));
        const double before = total_degrees(world);
        assert_true(before > 100);
        settle(world, 40000);
        assert_between(total_degrees(world), before, before);
        const uint64_t asleep = scree_world_hash(world);
        assert_ok(scree_world_wake(world, RECT(0, 0, 260, 200)));
        step(world, 2);
        assert_int_equal(scree_world_hash(world), asleep);
        scree_world_destroy(world);
    }
}

TEST(heat_spreads_alike_every_way_and_across_borders) {
    scree_world *world = create(sized(256, 256));
    fill_named(world, RECT(0, 0, 256, 256), "metal");
    assert_ok(scree_world_set_temperature(world, area(114, 114, 12, 12), 2000, NULL));
    step(world, 300);
    const double left = (double)scree_world_temperature_at(world, 104, 120);
    assert_between(left, 50, 500);
    assert_between((double)scree_world_temperature_at(world, 135, 120), left - 1, left + 1);
    assert_between((double)scree_world_temperature_at(world, 120, 135), left - 1, left + 1);
    assert_between((double)scree_world_temperature_at(world, 131, 130), left * 0.95, left * 1.05);
    scree_world_destroy(world);
}

TEST(a_steady_gradient_sleeps) {
    scree_world *world = rock(200, 80);
    recipe set = open_recipe(world);
    scree_material_def *sink = recipe_add(&set, "sink", SCREE_PHASE_SOLID, 1);
    sink->conductivity = 1;
    sink->holds_temperature = true;
    assert_ok(recipe_apply(&set, world, NULL));
    fill_named(world, RECT(20, 58, 20, 12), "lava");
    fill_named(world, RECT(40, 60, 50, 8), "metal");
    fill_named(world, RECT(90, 58, 20, 12), "sink");
    settle(world, 30000);
    assert_between((double)scree_world_temperature_at(world, 52, 63), 840, 920);
    assert_between((double)scree_world_temperature_at(world, 77, 64), 260, 330);
    scree_world_destroy(world);
}

TEST(a_level_stays_as_built_and_keeps_no_heat) {
    scree_world *world = rock(300, 100);
    const char *const names[] = {"ice", "water", "metal", "snow", "stone", "lava", "stone", "wood"};
    for (int i = 0; i < (int)COUNT_OF(names); i++) fill_named(world, RECT(10 + 30 * i, 40, 30, 30), names[i]);
    const uint64_t built = scree_world_hash(world);
    settle(world, 3);
    assert_int_equal(scree_world_hash(world), built);
    scree_world_destroy(world);
}

TEST(latent_heat_is_taken_and_given_back) {
    scree_world *world = rock(20, 20);
    const scree_area cell = area(9, 9, 1, 1);
    fill_named(world, RECT(9, 9, 1, 1), "ice");
    assert_ok(scree_world_watch(world, SCREE_EVENT_PHASE_CHANGE, 4));
    assert_ok(scree_world_heat(world, cell, 79, NULL));
    settle(world, 3);
    assert_int_equal(count_named(world, "ice"), 1);
    assert_between((double)scree_world_temperature_at(world, 9, 9), 0, 0);
    assert_ok(scree_world_heat(world, cell, 21, NULL));
    step(world, 1);
    assert_int_equal(scree_world_events(world).count, 1);
    assert_int_equal(scree_world_get(world, 9, 9), WATER);
    assert_between((double)scree_world_temperature_at(world, 9, 9), 10, 10); /* It has twice the capacity. */
    assert_ok(scree_world_heat(world, cell, -49, NULL));
    settle(world, 3);
    assert_int_equal(scree_world_get(world, 9, 9), WATER);
    assert_ok(scree_world_heat(world, cell, -6, NULL));
    settle(world, 3);
    assert_int_equal(count_named(world, "ice"), 1);
    assert_between((double)scree_world_temperature_at(world, 9, 9), -10, -10);
    assert_ok(scree_world_set_temperature(world, cell, 60, NULL));
    settle(world, 3);
    assert_between((double)scree_world_temperature_at(world, 9, 9), 60, 60);
    assert_ok(scree_world_set_temperature(world, cell, 101, NULL));
    step(world, 1);
    assert_int_equal(count_named(world, "steam"), 1);
    scree_world_destroy(world);
}

TEST(a_great_capacity_does_not_overflow) {
    scree_world *world = rock(40, 40);
    recipe set = open_recipe(world);
    recipe_material(&set, "metal")->capacity = 16;
    recipe_material(&set, "lava")->temperature = SCREE_MAX_TEMPERATURE;
    assert_ok(recipe_apply(&set, world, NULL));
    fill_named(world, RECT(10, 10, 10, 10), "lava");
    fill_named(world, RECT(20, 10, 2, 10), "metal");
    settle(world, 5000);
    assert_between((double)scree_world_temperature_at(world, 21, 15), 2990, 3000);
    fill(world, RECT(10, 10, 10, 10), STONE);
    for (int i = 0; i < 9; i++) assert_ok(scree_world_heat(world, area(0, 0, 40, 40), -3000, NULL));
    assert_between((double)scree_world_temperature_at(world, 21, 15), -273, -273);
    scree_world_destroy(world);
}

TEST(ice_melts_behind_metal_and_a_fire_boils_a_pot) {
    scree_world *world = rock(128, 128);
    fill_named(world, RECT(10, 10, 20, 20), "lava");
    fill_named(world, RECT(30, 10, 4, 20), "metal");
    fill_named(world, RECT(34, 10, 20, 20), "ice");
    fill(world, RECT(80, 10, 30, 100), AIR);
    fill(world, RECT(80, 86, 30, 6), WATER);
    fill_named(world, RECT(80, 92, 30, 2), "metal");
    fill_named(world, RECT(80, 97, 30, 13), "wood");
    assert_ok(scree_world_ignite(world, area(80, 97, 30, 1)));
    step(world, 500);
    assert_between(count_named(world, "ice"), 100, 360);
    assert_between(count_in(world, RECT(80, 10, 30, 100), scree_world_material(world, "steam")), 5, 180);
    scree_world_destroy(world);
}

TEST(hot_metal_lights_wood_and_cools_in_air) {
    scree_world *world = create(sized(100, 100));
    fill_named(world, RECT(10, 60, 20, 4), "metal");
    fill_named(world, RECT(10, 64, 20, 4), "wood");
    assert_ok(scree_world_set_temperature(world, area(0, 0, 100, 100), 290, NULL));
    settle(world, 10000);
    assert_int_equal(count_named(world, "wood"), 80);
    assert_between((double)scree_world_temperature_at(world, 20, 62), 0, 6);
    assert_ok(scree_world_set_temperature(world, area(0, 0, 100, 100), 500, NULL));
    step(world, 30);
    assert_true(count_in_state(world, (scree_filter){.states = SCREE_BURNING}) > 0);
    scree_world_destroy(world);
}

TEST(heat_travels_with_cells_particles_bodies_snapshots_and_saves) {
    scree_world *world = create(sized(400, 200));
    insulate_air(world);
    scree_material cells[100];
    for (int i = 0; i < 100; i++) cells[i] = scree_world_material(world, "metal");
    scree_body crate;
    assert_ok(scree_body_create(world, &(scree_body_def){{10, 10, .cells = cells}, .pose = {{300, 30}, 0}},
                                &crate, NULL));
    fill_named(world, RECT(20, 20, 10, 10), "scrap");
    assert_ok(scree_world_set_temperature(world, area(0, 0, 400, 200), 200, NULL));
    assert_ok(scree_world_throw(world, area(20, 20, 5, 10), (scree_vector){3, -1}));
    assert_ok(scree_body_set_pose(world, crate, (scree_pose){{340, 100}, 0.7}));
    step(world, 5);
    const scree_filter hot = {.states = SCREE_HOT, .hot_degrees = 200};
    assert_int_equal(count_in_state(world, hot), 200);
    scree_snapshot *moment;
    assert_ok(scree_world_snapshot(world, &moment));
    scree_world *loaded = duplicate(world, (scree_load_def){.materials = scree_world_materials(world)});
    for (int run = 0; run < 3; run++) {
        scree_world *each = run == 1 ? loaded : world;
        if (run == 2) assert_ok(scree_world_restore(world, moment));
        assert_ok(scree_body_set_pose(each, crate, (scree_pose){{250, 60}, 2}));
        settle(each, 500);
        assert_int_equal(count_in_state(each, hot), 200);
        if (run) assert_int_equal(scree_world_hash(world), scree_world_hash(loaded));
    }
    scree_world_destroy(loaded);
    scree_world_destroy(world);
}

TEST(a_ray_finds_fire_and_the_host_puts_it_out) {
    scree_world *world = create(sized(200, 100));
    scree_material cells[100];
    for (int i = 0; i < 100; i++) cells[i] = scree_world_material(world, "wood");
    scree_body crate;
    assert_ok(scree_body_create(world, &(scree_body_def){{10, 10, .cells = cells}, .pose = {{150, 55}, 0}},
                                &crate, NULL));
    fill_named(world, RECT(10, 50, 100, 10), "wood");
    assert_ok(scree_world_ignite(world, area(80, 0, 120, 51)));
    const scree_filter burning = {.states = SCREE_BURNING}, hot = {.states = SCREE_HOT};
    scree_hit hit;
    assert_ok(scree_world_raycast(world, (scree_vector){0, 50.5}, (scree_vector){199, 50.5}, &burning, &hit));
    assert_int_equal(hit.cell.x, 80);
    assert_int_equal(count_in_state(world, hot), 40);
    assert_between((double)scree_world_temperature_at(world, 80, 50), 800, 800);
    step(world, 20);
    assert_true(count_named(world, "fire") > 0);
    assert_ok(scree_world_extinguish(world, area(0, 0, 200, 100)));
    const uint64_t saved = count_named(world, "wood");
    assert_ok(scree_body_set_pose(world, crate, (scree_pose){{160, 30}, 0}));
    settle(world, 2000);
    assert_int_equal(count_named(world, "wood"), saved);
    scree_world_destroy(world);
}

TEST(the_overlay_shows_heat) {
    scree_world *world = create(sized(3, 1));
    fill_named(world, RECT(0, 0, 3, 1), "metal");
    assert_ok(scree_world_set_temperature(world, area(0, 0, 1, 1), 200, NULL));
    assert_ok(scree_world_set_temperature(world, area(2, 0, 1, 1), -100, NULL));
    uint8_t plain[3][4], tinted[3][4];
    assert_ok(scree_world_render(world, &(scree_canvas){RECT(0, 0, 3, 1), plain, .stride_bytes = 12}));
    assert_ok(scree_world_render(world,
                                 &(scree_canvas){RECT(0, 0, 3, 1), tinted, 12, .temperature_overlay = true}));
    assert_true(tinted[0][0] > 200 && tinted[0][2] < 50 && tinted[2][2] > 200 && tinted[2][0] < 80);
    assert_memory_equal(plain[1], tinted[1], 4);
    assert_int_equal(scree_world_heat(world, area(0, 0, 1, 1), 3001, NULL), SCREE_BAD_ARGUMENT);
    scree_world_destroy(world);
}

RUN_TESTS(T(conduction_conserves_heat_exactly_while_matter_moves_and_chunks_sleep),
          T(heat_spreads_alike_every_way_and_across_borders), T(a_steady_gradient_sleeps),
          T(a_level_stays_as_built_and_keeps_no_heat), T(latent_heat_is_taken_and_given_back),
          T(a_great_capacity_does_not_overflow), T(ice_melts_behind_metal_and_a_fire_boils_a_pot),
          T(hot_metal_lights_wood_and_cools_in_air),
          T(heat_travels_with_cells_particles_bodies_snapshots_and_saves),
          T(a_ray_finds_fire_and_the_host_puts_it_out), T(the_overlay_shows_heat))
