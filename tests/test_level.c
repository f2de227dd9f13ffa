/* Liquids finding their level. */
#include "support.h"

#include "grid/wake.h"
#include "world/world.h"

static int32_t depth_at(const scree_world *world, int32_t x, scree_material material) {
    return (int32_t)count_in(world, RECT(x, 0, 1, INT32_MAX), material);
}

static int32_t unevenness(const scree_world *world, scree_material material) {
    int32_t least = INT32_MAX, most = 0;
    for (int32_t x = 0; x < scree_world_bounds(world).width; x++) {
        least = min_i32(least, depth_at(world, x, material));
        most = max_i32(most, depth_at(world, x, material));
    }
    return most - least;
}

TEST(a_dam_runs_out_as_a_wave_and_ends_flat) {
    scree_world *world = create(sized(512, 256));
    fill(world, RECT(0, 64, 128, 192), WATER);
    fill(world, RECT(0, 63, 37, 1), WATER);
    step(world, 35);
    assert_between(spread_of(world, WATER).right, 250, 480);
    for (int32_t x = 100; x < 300; x += 100)
        assert_true(depth_at(world, x, WATER) > depth_at(world, x + 100, WATER) + 10);
    settle(world, 1000);
    assert_int_equal(unevenness(world, WATER), 1);
    assert_int_equal(count_all(world, WATER), 128 * 192 + 37);
    scree_world_destroy(world);
}

static scree_world *u_tube(scree_world_def def, int32_t right_width) {
    scree_world *world = create(def);
    fill(world, RECT(0, 0, 400, 300), STONE);
    fill(world, RECT(20, 0, 20, 290), AIR);
    fill(world, RECT(250, 0, right_width, 290), AIR);
    fill(world, RECT(20, 50, 20, 240), WATER);
    fill(world, RECT(20, 288, 230 + right_width, 2), WATER);
    return world;
}

TEST(connected_vessels_level_whatever_their_widths) {
    for (int32_t width = 1; width < 150; width = width * 5 + 2) {
        scree_world *world = u_tube(sized(400, 300), width);
        settle(world, 1500);
        for (int32_t x = 250; x < 250 + width; x++)
            assert_between(depth_at(world, x, WATER) - depth_at(world, 30, WATER), -1, 1);
        scree_world_destroy(world);
    }
}

/* Within one chunk it is a puddle, which takes another path. Returns the steps that it takes. */
static int level_small_tube(int32_t x, int32_t y) {
    scree_world *world = create(sized(192, 192));
    fill(world, RECT(0, 0, 192, 192), STONE);
    fill(world, RECT(x, y, 40, 40), AIR);
    fill(world, RECT(x + 10, y + 2, 20, 34), STONE);
    fill(world, RECT(x, y + 36, 40, 4), WATER);
    fill(world, RECT(x, y + 30, 10, 6), WATER);
    const int steps = settle(world, 200);
    assert_int_equal(count_in(world, RECT(x, y + 33, 10, 3), WATER), 30);
    assert_int_equal(count_in(world, RECT(x + 30, y + 33, 10, 3), WATER), 30);
    scree_world_destroy(world);
    return steps;
}

TEST(a_small_tube_levels_at_one_pace_inside_a_chunk_or_across_any_border) {
    double inside = 0, sideways = 0, upright = 0;
    for (int32_t i = 0; i < 24; i++) {
        inside += level_small_tube(64 + i, 64 + i);
        sideways += level_small_tube(28 + i, 64 + i);
        upright += level_small_tube(64 + i, 25 + i % 8);
    }
    assert_between(sideways / inside, 0.8, 1.25);
    assert_between(upright / inside, 0.8, 1.25);
}

TEST(levelling_can_be_turned_off) {
    scree_world_def def = sized(400, 300);
    def.levelling = false;
    scree_world *world = u_tube(def, 20);
    settle(world, 5);
    assert_int_equal(depth_at(world, 260, WATER), 2);
    scree_world_destroy(world);
}

TEST(oil_in_one_arm_stays_there_and_weighs_on_the_water) {
    for (int32_t oil = 1; oil < 200; oil = oil * 9 + 1) {
        scree_world *world = u_tube(sized(400, 300), 20);
        fill(world, RECT(250, 288 - oil, 20, oil), OIL);
        settle(world, 3000);
        assert_int_equal(count_in(world, RECT(240, 0, 40, 300), OIL), 20 * oil);
        assert_between(depth_at(world, 30, WATER) -
                           (depth_at(world, 260, WATER) + 0.85 * depth_at(world, 260, OIL)),
                       -2, 2);
        scree_world_destroy(world);
    }
}

TEST(a_holed_tank_drains_its_water_first_and_stops_at_the_hole) {
    scree_world *world = create(sized(300, 300));
    fill(world, RECT(0, 0, 101, 150), STONE);
    fill(world, RECT(0, 0, 100, 20), OIL);
    fill(world, RECT(0, 20, 100, 129), WATER);
    settle(world, 2);
    fill(world, RECT(100, 120, 1, 2), AIR);
    step(world, 150);
    assert_between(count_in(world, RECT(0, 0, 100, 149), WATER), 9000, 12000);
    assert_int_equal(count_in(world, RECT(0, 0, 100, 149), OIL), 2000);
    settle(world, 6000);
    assert_int_equal(count_in(world, RECT(0, 0, 100, 121), AIR),
                     100 * 121); /* A film may stay level with the sill. */
    assert_int_equal(count_in(world, RECT(0, 122, 100, 27), AIR), 0);
    scree_world_destroy(world);
}

TEST(basins_that_touch_only_at_a_corner_keep_their_levels) {
    scree_world *world = create(sized(128, 128));
    fill(world, RECT(0, 0, 128, 128), STONE);
    fill(world, RECT(0, 0, 64, 64), AIR);
    fill(world, RECT(64, 64, 64, 64), AIR);
    fill(world, RECT(0, 10, 64, 54), WATER);
    fill(world, RECT(64, 64, 1, 1), STONE);
    fill(world, RECT(64, 100, 64, 28), WATER);
    uint64_t before = scree_world_hash(world);
    settle(world, 2);
    assert_int_equal(scree_world_hash(world), before);
    scree_world_destroy(world);
}

TEST(a_wall_built_through_a_lake_parts_it) {
    scree_world *world = create(sized(400, 300));
    fill(world, RECT(0, 100, 400, 200), WATER);
    settle(world, 2);
    fill(world, RECT(170, 0, 1, 300), STONE);
    fill(world, RECT(0, 50, 170, 50), WATER);
    settle(world, 2);
    assert_int_equal(depth_at(world, 300, WATER), 200);
    fill(world, RECT(170, 299, 1, 1), AIR);
    settle(world, 2000);
    assert_between(depth_at(world, 300, WATER), 221, 222);
    scree_world_destroy(world);
}

TEST(two_liquids_end_in_flat_layers_in_an_open_or_a_sealed_tank) {
    for (int32_t top = 0; top <= 40; top += 40) {
        scree_world *world = create(sized(400, 140));
        fill(world, RECT(0, top, 150, 140), WATER);
        fill(world, RECT(150, top, 250, 140), OIL);
        settle(world, 4000);
        assert_between(unevenness(world, WATER), 0, 2);
        assert_between(unevenness(world, AIR), 0, 1);
        scree_world_destroy(world);
    }
}

static scree_world *flooded_cave(uint64_t seed, scree_material second) {
    scree_world_def def = sized(330, 200);
    def.seed = seed;
    scree_world *world = create_scene("cave", def);
    uint64_t random = seed;
    scree_material *cells = read_cells(world, RECT(0, 0, 330, 200));
    for (int32_t i = 0; i < 330 * 200; i++)
        if (cells[i] == AIR && i % 330 < 200) cells[i] = roll(&random, 0, 2) ? WATER : second;
    assert_ok(scree_world_write(world, RECT(0, 0, 330, 200), cells, 330));
    free(cells);
    return world;
}

TEST(a_flooded_cave_sleeps_with_any_second_fluid_and_loses_nothing) {
    for (uint64_t seed = 0; seed < 9; seed++) {
        const scree_material second = (scree_material)(WATER + seed % 3);
        scree_world *world = flooded_cave(seed, second);
        uint64_t water = count_all(world, WATER), other = count_all(world, second);
        settle(world, 8000);
        assert_int_equal(count_all(world, WATER), water);
        assert_int_equal(count_all(world, second), other);
        scree_world_destroy(world);
    }
}

TEST(what_levelling_remembers_never_changes_a_result) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        scree_world *worlds[2] = {flooded_cave(seed, OIL), flooded_cave(seed, OIL)};
        uint64_t random = seed;
        for (int i = 0; i < 500; i++) {
            scree_rect edit = roll_rect(&random, RECT(0, 0, 330, 200), i % 40 ? 0 : 50);
            scree_material material = (scree_material)roll(&random, AIR, GAS);
            scree_world *forgetful = worlds[1];
            scree_leveller_free(&forgetful->level);
            scree_leveller_init(&forgetful->level, &forgetful->sim.cells, forgetful->sim.cells.simd);
            for (int32_t at = 0; at < 6 * 4; at++)
                scree_grid_list_woken(&forgetful->sim.cells,
                                      scree_directory_find(&forgetful->sim.cells.pages, at % 6, at / 6));
            for (int w = 0; w < 2; w++) {
                fill(worlds[w], edit, material);
                step(worlds[w], 1);
            }
        }
        assert_int_equal(scree_world_hash(worlds[0]), scree_world_hash(worlds[1]));
        for (int w = 0; w < 2; w++) scree_world_destroy(worlds[w]);
    }
}

TEST(a_lake_ends_at_the_edge_of_the_active_areas) {
    scree_world *world = create(sized(256, 128));
    fill(world, RECT(0, 100, 256, 28), WATER);
    settle(world, 2);
    assert_ok(scree_world_set_active_areas(world, &RECT(0, 0, 128, 128), 1));
    fill(world, RECT(0, 60, 64, 40), WATER);
    settle(world, 1000);
    assert_int_equal(depth_at(world, 127, WATER), 48);
    assert_int_equal(depth_at(world, 128, WATER), 28);
    assert_ok(scree_world_set_active_areas(world, &RECT(0, 0, 256, 128), 1));
    settle(world, 1000);
    assert_int_equal(unevenness(world, WATER), 0);
    scree_world_destroy(world);
}

TEST(thicker_liquids_spread_more_slowly_and_still_end_flat) {
    static const char *const names[] = {"water", "lava", "honey"};
    int32_t front_before = 1000;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        scree_world *world = create(sized(300, 64));
        scree_material liquid = scree_world_material(world, names[i]);
        fill(world, RECT(0, 4, 30, 60), liquid);
        step(world, 60);
        int32_t front = spread_of(world, liquid).right - 30;
        assert_between(front, 3, front_before * 0.7);
        front_before = front;
        settle(world, 60000);
        assert_int_equal(unevenness(world, liquid), 0);
        scree_world_destroy(world);
    }
}

TEST(powders_pile_to_their_angle_of_repose) {
    static const struct {
        const char *name;
        double tangent;
    } powders[] = {{"salt", 0.625}, {"sand", 0.781}, {"snow", 1.28}, {"dirt", 1.483}};
    for (size_t i = 0; i < COUNT_OF(powders); i++) {
        scree_world *world = create(sized(400, 300));
        scree_material powder = scree_world_material(world, powders[i].name);
        fill(world, RECT(185, 40, 30, 260), powder);
        settle(world, 3000);
        spread pile = spread_of(world, powder);
        assert_between((300.0 - pile.top) * (300 - pile.top) / (30 * 260) / powders[i].tangent, 0.88,
                       1.06); /* Grains that skid leave a skirt. */
        assert_between(pile.x, 197.5, 201.5);
        scree_world_destroy(world);
    }
}

TEST(a_film_on_the_edge_of_the_active_areas_drains_from_above_it) {
    scree_world *world = create(sized(256, 512));
    assert_ok(
        scree_world_set_active_areas(world, (scree_rect[]){RECT(0, 0, 128, 512), RECT(128, 0, 128, 64)}, 2));
    fill(world, RECT(100, 63, 28, 449), WATER);
    fill(world, RECT(128, 63, 128, 1), WATER);
    step(world, 20);
    assert_int_equal(count_all(world, WATER), 28 * 449 + 128);
    assert_int_equal(count_in(world, RECT(128, 64, 128, 448), WATER), 0);
    scree_world_destroy(world);
}

TEST(a_lake_runs_into_a_page_that_nothing_has_touched) {
    scree_world *world = create(sized(1024, 128));
    assert_ok(scree_world_set_active_areas(world, &RECT(0, 0, 512, 128), 1));
    fill(world, RECT(0, 0, 256, 128), WATER);
    settle(world, 1000);
    assert_ok(scree_world_set_active_areas(world, &RECT(0, 0, 1024, 128), 1));
    settle(world, 2000);
    assert_int_equal(depth_at(world, 1023, WATER), 32);
    scree_world_destroy(world);
}

RUN_TESTS(T(a_lake_runs_into_a_page_that_nothing_has_touched),
          T(a_film_on_the_edge_of_the_active_areas_drains_from_above_it),
          T(a_dam_runs_out_as_a_wave_and_ends_flat), T(connected_vessels_level_whatever_their_widths),
          T(a_small_tube_levels_at_one_pace_inside_a_chunk_or_across_any_border),
          T(levelling_can_be_turned_off), T(oil_in_one_arm_stays_there_and_weighs_on_the_water),
          T(a_holed_tank_drains_its_water_first_and_stops_at_the_hole),
          T(basins_that_touch_only_at_a_corner_keep_their_levels), T(a_wall_built_through_a_lake_parts_it),
          T(two_liquids_end_in_flat_layers_in_an_open_or_a_sealed_tank),
          T(a_flooded_cave_sleeps_with_any_second_fluid_and_loses_nothing),
          T(what_levelling_remembers_never_changes_a_result), T(a_lake_ends_at_the_edge_of_the_active_areas),
          T(thicker_liquids_spread_more_slowly_and_still_end_flat), T(powders_pile_to_their_angle_of_repose))
