/* Reactions, lifetimes and fire. */
#include "support.h"

/* Solids, so that only a reaction can change a count. */
enum { A = 1, B, C, D };

static scree_world *lab(int32_t width, int32_t height, scree_reaction_def reaction, uint32_t lifetime_of_c) {
    scree_material_def defs[5] = {scree_materials_def_default().materials[AIR]};
    for (uint32_t i = A; i <= D; i++) {
        defs[i] = scree_material_def_default(SCREE_PHASE_SOLID);
        defs[i].name[0] = (char)('a' + i - A);
        defs[i].key_color = i;
    }
    memcpy(defs[A].tags, "first", 6);
    defs[C].lifetime_steps = lifetime_of_c;
    defs[C].becomes[0] = 'd';
    scree_materials *set;
    assert_ok(scree_materials_create(
        &(scree_materials_def){defs, COUNT_OF(defs), &reaction, .reaction_count = 1}, &set, NULL));
    scree_world_def def = sized(width, height);
    def.materials = set;
    scree_world *world = create(def);
    scree_materials_destroy(set);
    return world;
}

static void fill_stripes(scree_world *world, bool rows) {
    scree_rect all = scree_world_bounds(world);
    for (int32_t i = 0; i < (rows ? all.height : all.width); i++)
        fill(world, rows ? RECT(0, i, all.width, 1) : RECT(i, 0, 1, all.height), i % 2 ? A : B);
}

TEST(a_pair_reacts_as_often_at_a_chunk_border_as_anywhere) {
    for (int rows = 0; rows < 2; rows++) {
        scree_world *world =
            lab(rows ? 8192 : 131, rows ? 131 : 8192,
                (scree_reaction_def){{"any first", "b"}, {"c", "d"}, 0.01f, .direction = SCREE_ANYWHERE}, 0);
        fill_stripes(world, rows);
        step(world, 10);
        assert_int_equal(count_all(world, C), count_all(world, D));
        for (int32_t i = 4; i < 130; i++) /* Two partners each, for ten steps, less those that others took. */
            assert_between(count_in(world, rows ? RECT(0, i, 8192, 1) : RECT(i, 0, 1, 8192), i % 2 ? C : D) /
                               8192.0,
                           0.158, 0.192);
        scree_world_destroy(world);
    }
}

TEST(a_chance_of_one_in_a_million_comes_up_that_often_and_never_sleeps) {
    scree_world *world =
        lab(1000, 1000, (scree_reaction_def){{"a", "b"}, {"c", ""}, 1e-6f, .direction = SCREE_ANYWHERE}, 0);
    fill_stripes(world, true);
    step(world, 200);
    assert_between(count_all(world, C), 155, 245);
    assert_int_equal(scree_world_stats(world).awake_chunks, 256);
    scree_world_destroy(world);
}

TEST(a_lone_pair_stays_awake_until_it_reacts) {
    scree_world *world =
        lab(128, 128, (scree_reaction_def){{"a", "b"}, {"air", "c"}, 0.002f, .direction = SCREE_ANYWHERE}, 0);
    fill(world, RECT(0, 0, 64, 64), A);
    assert_ok(scree_world_set(world, 64, 63, B));
    assert_between(settle(world, 20000), 5, 20000);
    assert_int_equal(scree_world_get(world, 64, 63), C);
    assert_int_equal(count_all(world, A), 64 * 64 - 1);
    scree_world_destroy(world);
}

TEST(a_direction_says_where_the_second_input_is) {
    static const scree_material expected[][4] = {
        {B, B, B, B}, {B, AIR, AIR, AIR}, {AIR, B, AIR, AIR}, {AIR, AIR, B, B}};
    for (scree_direction direction = SCREE_ANYWHERE; direction <= SCREE_BESIDE; direction++)
        for (int32_t at = 63; at <= 64; at++) {
            /* The same source, written from matter's side and then from air's. */
            scree_direction turned = direction == SCREE_ABOVE   ? SCREE_BELOW
                                     : direction == SCREE_BELOW ? SCREE_ABOVE
                                                                : direction;
            scree_world *world =
                lab(128, 128,
                    at == 63 ? (scree_reaction_def){{"a", "air"}, {"", "b"}, 1, .direction = direction}
                             : (scree_reaction_def){{"air", "a"}, {"b", ""}, 1, .direction = turned},
                    0);
            assert_ok(scree_world_set(world, at, at, A));
            settle(world, 3);
            const scree_material found[4] = {
                scree_world_get(world, at, at - 1), scree_world_get(world, at, at + 1),
                scree_world_get(world, at - 1, at), scree_world_get(world, at + 1, at)};
            assert_memory_equal(found, expected[direction], sizeof found);
            scree_world_destroy(world);
        }
}

TEST(a_certain_reaction_spreads_one_cell_a_step_across_borders) {
    scree_world *world =
        lab(300, 300, (scree_reaction_def){{"a", "b"}, {"", "a"}, 1, .direction = SCREE_ANYWHERE}, 0);
    fill(world, RECT(0, 0, 300, 300), B);
    assert_ok(scree_world_set(world, 150, 150, A));
    for (uint64_t radius = 1; radius < 120; radius++) {
        step(world, 1);
        assert_int_equal(count_all(world, A), 2 * radius * (radius + 1) + 1);
    }
    scree_world_destroy(world);
}

TEST(a_material_reacts_with_itself_in_whole_pairs) {
    scree_world *world =
        lab(256, 256, (scree_reaction_def){{"a", "a"}, {"b", "d"}, 0.5f, .direction = SCREE_ANYWHERE}, 0);
    fill(world, RECT(0, 0, 256, 256), A);
    settle(world, 200);
    assert_int_equal(count_all(world, B), count_all(world, D));
    assert_between(count_in(world, RECT(64, 64, 64, 64), A), 100, 600);
    scree_world_destroy(world);
}

TEST(a_lifetime_is_the_average_age) {
    static const uint32_t lifetimes[] = {1, 3, 8, 100};
    for (size_t i = 0; i < COUNT_OF(lifetimes); i++) {
        scree_world *world =
            lab(192, 192, (scree_reaction_def){{"a", "b"}, {"b", ""}, 1, .direction = SCREE_ANYWHERE},
                lifetimes[i]);
        fill(world, RECT(0, 0, 192, 192), C);
        double lived = 0;
        for (uint64_t left; (left = count_all(world, C)); step(world, 1)) lived += (double)left;
        assert_between(lived / (192 * 192) / lifetimes[i], 0.98, 1.02);
        assert_int_equal(count_all(world, D), 192 * 192);
        settle(world, 2);
        scree_world_destroy(world);
    }
}

TEST(a_spring_fills_a_basin_that_a_drain_empties) {
    scree_world *world = create(sized(100, 60));
    fill_named(world, RECT(10, 30, 1, 1), "spring");
    settle(world, 10000);
    assert_between(count_all(world, WATER), 100 * 29, 100 * 31); /* It stops once it is under water. */
    fill_named(world, RECT(10, 30, 1, 1), "air");
    fill_named(world, RECT(90, 59, 1, 1), "drain");
    settle(world, 10000);
    assert_between(count_all(world, WATER), 0, 99);
    scree_world_destroy(world);
}

TEST(wood_burns_slowly_in_place_and_not_behind_stone) {
    scree_world *world = create(sized(300, 150));
    fill_named(world, RECT(30, 90, 240, 8), "wood");
    fill(world, RECT(100, 80, 22, 7), STONE);
    fill_named(world, RECT(101, 81, 20, 5), "wood");
    fill_named(world, RECT(24, 88, 6, 16), "fire");
    step(world, 300);
    const uint64_t beam = count_in(world, RECT(30, 90, 240, 8), scree_world_material(world, "wood"));
    assert_int_equal(count_named(world, "wood"), beam + 100);
    assert_between(beam, 1500, 1900);
    assert_true(count_named(world, "fire") > 10 && count_named(world, "smoke") > 10);
    settle(world, 8000);
    assert_between(count_named(world, "wood"), 100, 130);
    assert_between(count_named(world, "ash"), 70, 170);
    assert_int_equal(count_named(world, "fire") + count_named(world, "smoke"), 0);
    scree_world_destroy(world);
}

TEST(oil_burns_across_its_surface_on_water) {
    scree_world *world = create(sized(200, 120));
    fill(world, RECT(0, 100, 200, 20), WATER);
    fill(world, RECT(0, 88, 200, 12), OIL);
    fill_named(world, RECT(0, 86, 4, 2), "fire");
    step(world, 400);
    assert_true(count_in(world, RECT(150, 0, 50, 120), scree_world_material(world, "fire")) > 20);
    assert_between(count_all(world, OIL), 600, 2350);
    assert_between(spread_of(world, OIL).y_variance, 0, 14); /* It has flowed, and so has stayed one layer. */
    step(world, 2800);
    assert_between(count_all(world, OIL), 0, 60); /* Stray drops: 16 to 48 over 15 seeds. */
    scree_world_destroy(world);
}

TEST(gunpowder_flashes_even_when_buried) {
    scree_world *world = create(sized(200, 40));
    fill(world, RECT(0, 0, 200, 40), STONE);
    fill_named(world, RECT(10, 20, 150, 4), "gunpowder");
    fill_named(world, RECT(9, 20, 1, 1), "fire");
    step(world, 170);
    assert_int_equal(count_named(world, "gunpowder"), 0);
    scree_world_destroy(world);
}

static uint64_t wood_left_after(scree_material poured, uint64_t *steam) {
    scree_world *world = create(sized(80, 80));
    fill_named(world, RECT(0, 60, 80, 20), "wood");
    fill_named(world, RECT(0, 57, 80, 3), "fire");
    step(world, 60);
    fill(world, RECT(0, 20, 80, 25), poured);
    step(world, 60);
    *steam = count_named(world, "steam");
    step(world, 3000);
    uint64_t left = count_named(world, "wood");
    scree_world_destroy(world);
    return left;
}

TEST(water_puts_a_fire_out_and_sand_smothers_it) {
    uint64_t steam;
    assert_between(wood_left_after(AIR, &steam), 0, 1000);
    assert_between(wood_left_after(SAND, &steam), 1400, 1600);
    assert_int_equal(steam, 0);
    assert_between(wood_left_after(WATER, &steam), 1450, 1600);
    assert_between(steam, 30, 1000);
}

TEST(lava_under_water_crusts_over_and_its_steam_rains_back) {
    scree_world *world = create(sized(100, 100));
    fill_named(world, RECT(0, 80, 100, 20), "lava");
    fill(world, RECT(0, 60, 100, 20), WATER);
    step(world, 60);
    assert_between(count_named(world, "steam"), 90, 400);
    settle(world, 5000);
    assert_between(count_named(world, "lava"), 1600, 1900);
    assert_int_equal(count_all(world, WATER), 2000);
    scree_world_destroy(world);
}

/* A spring runs for ever, and so would a closed pot over lava if its steam came back as rain. */
TEST(every_default_together_comes_to_a_rest_that_waking_does_not_disturb) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        scree_world *world = create(sized(150, 140));
        recipe dry = open_recipe(world);
        NAME(recipe_material(&dry, "steam")->becomes, "air");
        assert_ok(recipe_apply(&dry, world, NULL));
        uint64_t random = seed;
        for (int i = 0; i < 60; i++) {
            scree_material material = (scree_material)roll(
                &random, 0, (int32_t)scree_materials_count(scree_world_materials(world)) - 1);
            if (material != scree_world_material(world, "spring"))
                fill(world, roll_rect(&random, RECT(0, 0, 150, 140), 30), material);
        }
        settle(world, 200000);
        uint64_t asleep = scree_world_hash(world);
        assert_ok(scree_world_wake(world, RECT(0, 0, 150, 140)));
        assert_int_equal(settle(world, 1), 1);
        assert_int_equal(scree_world_hash(world), asleep);
        scree_world_destroy(world);
    }
}

TEST(wet_fuel_does_not_catch_so_lava_cannot_boil_water_through_it) {
    scree_world *world = create(sized(60, 60));
    fill_named(world, RECT(0, 50, 60, 10), "lava");
    fill_named(world, RECT(0, 49, 60, 1), "wood");
    fill(world, RECT(0, 30, 60, 19), WATER);
    settle(world, 5);
    assert_int_equal(count_named(world, "wood"), 60);
    scree_world_destroy(world);
}

TEST(fire_without_air_goes_out_and_leaves_the_grain_of_the_wood) {
    scree_world *world = create(sized(64, 64));
    fill_named(world, RECT(0, 0, 64, 64), "wood");
    scree_material materials[1024];
    uint8_t shades[1024], grain[1024];
    assert_ok(scree_world_render_planes(world, RECT(16, 16, 32, 32), materials, grain, 32));
    assert_ok(scree_world_ignite(world, scree_area_rect(RECT(16, 16, 32, 32))));
    settle(world, 2000);
    assert_int_equal(count_named(world, "wood"), 4096);

    assert_ok(scree_world_render_planes(world, RECT(16, 16, 32, 32), materials, shades, 32));
    assert_true(memcmp(shades, grain, sizeof grain) == 0);

    scree_world_destroy(world);
}

TEST(nothing_but_gunpowder_burns_under_water) {
    static const char *const fuels[] = {"plant", "leaves", "wood", "coal"};
    for (size_t i = 0; i < COUNT_OF(fuels); i++) {
        scree_world *world = create(sized(64, 128));
        fill(world, RECT(0, 10, 64, 118), WATER);
        fill_named(world, RECT(18, 118, 28, 10), fuels[i]);
        assert_ok(scree_world_ignite(world, scree_area_disc(32, 122, 3)));
        step(world, 1500);
        assert_between(count_named(world, fuels[i]), 275, 280);
        scree_world_destroy(world);
    }
}

RUN_TESTS(T(fire_without_air_goes_out_and_leaves_the_grain_of_the_wood),
          T(nothing_but_gunpowder_burns_under_water),
          T(wet_fuel_does_not_catch_so_lava_cannot_boil_water_through_it),
          T(a_pair_reacts_as_often_at_a_chunk_border_as_anywhere),
          T(a_chance_of_one_in_a_million_comes_up_that_often_and_never_sleeps),
          T(a_lone_pair_stays_awake_until_it_reacts), T(a_direction_says_where_the_second_input_is),
          T(a_certain_reaction_spreads_one_cell_a_step_across_borders),
          T(a_material_reacts_with_itself_in_whole_pairs), T(a_lifetime_is_the_average_age),
          T(a_spring_fills_a_basin_that_a_drain_empties), T(wood_burns_slowly_in_place_and_not_behind_stone),
          T(oil_burns_across_its_surface_on_water), T(gunpowder_flashes_even_when_buried),
          T(water_puts_a_fire_out_and_sand_smothers_it),
          T(lava_under_water_crusts_over_and_its_steam_rains_back),
          T(every_default_together_comes_to_a_rest_that_waking_does_not_disturb))
