/* Wind, and gases that billow or sink. */
#include "support.h"

static scree_world *windy(int32_t width, int32_t height, double speed) {
    scree_world *world = create(sized(width, height));
    assert_ok(scree_world_set_wind(world, (scree_vector){speed, 0}));
    return world;
}

TEST(gas_goes_at_the_speed_of_the_wind_either_way_and_still_rises) {
    static const double speeds[] = {-3, -0.5, 0.25, 1, 4};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        scree_world *world = windy(900, 300, speeds[i]);
        sprinkle(world, RECT(400, 200, 100, 90), GAS, 3, i);
        const spread before = spread_of(world, GAS);
        step(world, 80);
        const spread after = spread_of(world, GAS);
        assert_between((after.x - before.x) / 80 / speeds[i], 0.88, 1.1);
        assert_between((before.y - after.y) / 80, 0.6, 0.8);
        assert_int_equal(after.count, before.count);
        settle(world, 5000);
        scree_world_destroy(world);
    }
}

TEST(a_wall_gives_shelter) {
    scree_world *world = windy(300, 200, 2);
    fill(world, RECT(100, 0, 1, 200), STONE);
    fill(world, RECT(50, 190, 1, 1), GAS);
    fill(world, RECT(110, 190, 1, 1), GAS);
    step(world, 60);
    assert_int_equal(count_in(world, RECT(95, 0, 5, 200), GAS), 1);
    assert_int_equal(count_in(world, RECT(101, 0, 25, 200), GAS), 1);
    assert_between(scree_world_wind_at(world, 132, 50).x, 0, 0);
    assert_between(scree_world_wind_at(world, 133, 50).x, 2, 2);
    scree_world_destroy(world);
}

TEST(a_sleeping_heap_of_snow_blows_to_a_wall_and_sleeps_but_sand_stays) {
    for (int way = -1; way <= 1; way += 2) {
        scree_world *world = create(sized(400, 100));
        const scree_material snow = scree_world_material(world, "snow");
        fill(world, RECT(190, 80, 20, 20), snow);
        fill(world, RECT(200 - way * 120 - 5, 90, 10, 10), SAND);
        settle(world, 500);
        const double sand = spread_of(world, SAND).x;
        assert_ok(scree_world_set_wind(world, (scree_vector){0.4 * way, 0}));
        settle(world, 2);
        assert_ok(scree_world_set_wind(world, (scree_vector){2 * way, 0}));
        settle(world, 20000);
        assert_between((spread_of(world, snow).x - 200) * way, 120, 200);
        assert_between(spread_of(world, SAND).x, sand, sand);
        assert_ok(scree_world_set_wind(world, (scree_vector){2.1 * way, 0}));
        assert_int_equal(scree_world_stats(world).awake_chunks, 0);
        assert_ok(scree_world_wake(world, RECT(0, 0, 400, 100)));
        assert_int_equal(settle(world, 1), 1);
        scree_world_destroy(world);
    }
}

TEST(areas_replace_the_wind_and_are_in_snapshots_and_saves) {
    scree_world *world = windy(400, 300, 3);
    const scree_wind_area areas[] = {{RECT(0, 0, 400, 150), .velocity = {-1, 0}},
                                     {RECT(0, 0, 100, 300), .velocity = {0, -2}}};
    assert_ok(scree_world_set_wind_areas(world, areas, 2));
    fill(world, RECT(300, 140, 1, 1), GAS);
    fill_named(world, RECT(50, 250, 1, 1), "leaves");
    scree_snapshot *moment;
    assert_ok(scree_world_snapshot(world, &moment));
    scree_world *loaded = duplicate(world, (scree_load_def){0});
    assert_ok(scree_world_set_wind_areas(world, NULL, 0));
    assert_ok(scree_world_restore(world, moment));
    step(world, 60);
    step(loaded, 60);
    assert_int_equal(scree_world_hash(world), scree_world_hash(loaded));
    assert_between(spread_of(world, GAS).x, 220, 260);
    assert_between(spread_of(world, scree_world_material(world, "leaves")).y, 150, 248);
    assert_int_equal(scree_world_set_wind(world, (scree_vector){9, 0}), SCREE_BAD_ARGUMENT);
    scree_world_destroy(loaded);
    scree_world_destroy(world);
}

TEST(a_blast_blows_gas_away_and_heat_lifts_it) {
    double height[2];
    for (int hot = 0; hot < 2; hot++) {
        scree_world *world = create(sized(100, 200));
        fill_named(world, RECT(0, 190, 100, 10), hot ? "lava" : "stone");
        sprinkle(world, RECT(0, 180, 100, 8), scree_world_material(world, "smoke"), 5, 1);
        step(world, 20);
        height[hot] = spread_of(world, scree_world_material(world, "smoke")).y;
        scree_world_destroy(world);
    }
    assert_between(height[0] - height[1], 6, 16);
    scree_world *world = create(sized(300, 300));
    sprinkle(world, RECT(120, 120, 61, 61), GAS, 10, 1);
    const spread before = spread_of(world, GAS);
    assert_ok(scree_world_explode(world, &(scree_blast){150, 150, .radius_cells = 30}, NULL));
    step(world, 10);
    const spread after = spread_of(world, GAS);
    assert_between(after.x, before.x - 4, before.x + 4);
    assert_true(after.x_variance > 3 * before.x_variance && after.y_variance > 3 * before.y_variance);
    scree_world_destroy(world);
}

/* The mean count of a material's cells within two of each of them. */
static double crowding(const scree_world *world, scree_material material) {
    const scree_rect all = scree_world_bounds(world);
    uint64_t sum = 0;
    for (int32_t y = 0; y < all.height; y++)
        for (int32_t x = 0; x < all.width; x++)
            if (scree_world_get(world, x, y) == material)
                sum += count_in(world, RECT(x - 2, y - 2, 5, 5), material) - 1;
    return (double)sum / (double)count_all(world, material);
}

TEST(scattered_steam_gathers_in_puffs) {
    for (int speed = 0; speed < 2; speed++) {
        scree_world *world = windy(400, 200, speed);
        const scree_material steam = scree_world_material(world, "steam");
        sprinkle(world, RECT(20, 130, 200, 70), steam, 3, 1);
        const double before = crowding(world, steam);
        step(world, 80);
        assert_between(crowding(world, steam) / before, 2, 30);
        scree_world_destroy(world);
    }
}

TEST(a_heavy_gas_bubbles_out_of_water_sinks_through_air_and_pools) {
    scree_world *world = create(sized(100, 150));
    recipe set = open_recipe(world);
    recipe_add(&set, "damp", SCREE_PHASE_GAS, 1)->density = 2;
    recipe_add(&set, "fumes", SCREE_PHASE_GAS, 2)->density = 3;
    assert_ok(recipe_apply(&set, world, NULL));
    const scree_material damp = scree_world_material(world, "damp"),
                         fumes = scree_world_material(world, "fumes");
    fill(world, RECT(0, 120, 100, 30), WATER);
    fill(world, RECT(0, 140, 100, 10), damp);
    fill(world, RECT(30, 10, 40, 25), fumes);
    fill(world, RECT(30, 60, 40, 25), GAS);
    step(world, 10);
    assert_between(spread_of(world, fumes).y, 22.1, 32);
    settle(world, 10000);
    assert_between(spread_of(world, GAS).bottom, 9, 16);
    assert_between(spread_of(world, WATER).top, 130, 130);
    assert_between(spread_of(world, fumes).y, 123, 126);
    assert_between(spread_of(world, damp).y, 112, 116);
    scree_world_destroy(world);
}

RUN_TESTS(T(gas_goes_at_the_speed_of_the_wind_either_way_and_still_rises), T(a_wall_gives_shelter),
          T(a_sleeping_heap_of_snow_blows_to_a_wall_and_sleeps_but_sand_stays),
          T(areas_replace_the_wind_and_are_in_snapshots_and_saves),
          T(a_blast_blows_gas_away_and_heat_lifts_it), T(scattered_steam_gathers_in_puffs),
          T(a_heavy_gas_bubbles_out_of_water_sinks_through_air_and_pools))
