/* Reactions with conditions, a third input, choices, patches, growth and velocities; and wear. */
#include "support.h"

static scree_world *with(int32_t width, int32_t height, scree_reaction_def added) {
    scree_world *world = create(sized(width, height));
    recipe set = open_recipe(world);
    recipe_add_reaction(&set, added);
    assert_ok(recipe_apply(&set, world, NULL));
    return world;
}

static void put(scree_world *world, int32_t x, int32_t y, const char *name) {
    fill_named(world, RECT(x, y, 1, 1), name);
}

TEST(a_third_input_is_needed_and_used_once_on_any_side_of_a_border) {
    for (int32_t at = 62; at <= 65; at++) {
        scree_world *world =
            with(128, 128,
                 (scree_reaction_def){{"wood", "glass", "plant"}, {"metal", "air", "basalt"}, .chance = 1});
        put(world, at, at - 1, "wood");
        put(world, at, at + 1, "wood");
        put(world, at + 1, at - 1, "glass");
        put(world, at - 1, at + 1, "glass");
        settle(world, 2);
        assert_int_equal(count_named(world, "wood"), 2);
        put(world, at, at, "plant");
        settle(world, 3);
        const char *const left[] = {"wood", "glass", "metal", "basalt"};
        for (size_t i = 0; i < COUNT_OF(left); i++) assert_int_equal(count_named(world, left[i]), 1);
        scree_world_destroy(world);
    }
}

TEST(an_absent_input_holds_it_back_until_that_goes) {
    scree_world *world =
        with(128, 128, (scree_reaction_def){{"glass"}, {"metal"}, 1, .absent = "any soluble"});
    put(world, 63, 63, "glass");
    put(world, 63, 64, "stone");
    fill_named(world, RECT(64, 0, 64, 60), "glass");
    settle(world, 4);
    assert_int_equal(count_named(world, "glass"), 1);
    put(world, 63, 64, "air");
    settle(world, 3);
    assert_int_equal(count_named(world, "glass"), 0);
    scree_world_destroy(world);
}

TEST(left_and_right_differ_even_from_air) {
    for (int turned = 0; turned < 2; turned++) {
        scree_world *world =
            with(20, 20,
                 turned ? (scree_reaction_def){{"air", "glass"}, {"metal"}, 1, .direction = SCREE_RIGHT}
                        : (scree_reaction_def){{"glass", "air"}, {"", "metal"}, 1, .direction = SCREE_LEFT});
        put(world, 9, 9, "glass");
        settle(world, 3);
        assert_int_equal(count_named(world, "metal"), 1);
        assert_int_equal(scree_world_get(world, 8, 9), scree_world_material(world, "metal"));
        scree_world_destroy(world);
    }
}

TEST(temperature_and_fire_are_conditions) {
    scree_world *world =
        with(40, 10,
             (scree_reaction_def){
                 {"metal"}, {"basalt"}, 1, .min_temperature = {true, 100}, .max_temperature = {true, 110}});
    fill(world, RECT(0, 0, 40, 10), STONE);
    static const float degrees[] = {99.75f, 100, 110, 110.25f};
    for (int32_t i = 0; i < 4; i++) {
        put(world, 2 * i, 5, "metal");
        assert_ok(scree_world_set_temperature(world, scree_area_disc(2 * i, 5, 0), degrees[i], NULL));
    }
    settle(world, 3);
    assert_int_equal(count_in(world, RECT(1, 5, 4, 1), scree_world_material(world, "basalt")), 2);
    assert_int_equal(count_named(world, "metal"), 2);
    fill_named(world, RECT(20, 5, 10, 1), "metal");
    put(world, 19, 5, "lava");
    step(world, 300);
    assert_true(count_named(world, "basalt") > 2);
    scree_world_destroy(world);

    world =
        with(20, 20, (scree_reaction_def){{"wood", "glass"}, {"", "metal"}, 1, .burning = SCREE_REQUIRED});
    put(world, 9, 9, "wood");
    put(world, 9, 10, "glass");
    settle(world, 2);
    assert_ok(scree_world_ignite(world, scree_area_disc(9, 9, 0)));
    assert_int_equal(count_named(world, "metal"), 0);
    step(world, 1);
    assert_int_equal(count_named(world, "metal"), 1);
    scree_world_destroy(world);
}

TEST(choices_come_up_by_weight) {
    scree_world *world = with(200, 200,
                              (scree_reaction_def){{"glass"},
                                                   .chance = 0.5f,
                                                   .choices = {{{"metal"}, 6}, {{"wood"}, 3}, {{"air"}, 1}},
                                                   .choice_count = 3});
    fill_named(world, RECT(0, 0, 200, 200), "glass");
    settle(world, 60);
    assert_between(count_named(world, "metal"), 23500, 24500);
    assert_between(count_named(world, "wood"), 11600, 12400);
    assert_between(count_all(world, AIR), 3700, 4300);
    scree_world_destroy(world);
}

TEST(a_patch_is_a_disc_that_a_wall_stops) {
    scree_world *world =
        with(128, 128,
             (scree_reaction_def){{"plant", "glass"}, {"stone", "metal"}, 1, SCREE_BELOW, .patch_cells = 10});
    fill_named(world, RECT(0, 0, 128, 128), "glass");
    fill(world, RECT(66, 0, 1, 128), STONE);
    put(world, 63, 63, "plant");
    settle(world, 3);
    const spread made = spread_of(world, scree_world_material(world, "metal"));
    assert_true(made.left == 53 && made.right == 65 && made.top == 54 && made.bottom == 74);
    assert_between(made.count, 215, 235);
    scree_world_destroy(world);
}

TEST(a_least_age_is_exact_and_travels) {
    scree_world *world = with(20, 400, (scree_reaction_def){{"sand"}, {"gravel"}, 1, .min_age_steps = 300});
    fill(world, RECT(5, 0, 5, 5), SAND);
    step(world, 299);
    assert_int_equal(count_all(world, SAND), 25);
    step(world, 1);
    assert_int_equal(count_all(world, SAND), 0);
    settle(world, 100);
    scree_world_destroy(world);
}

TEST(a_vine_stops) {
    scree_world *world = with(
        20, 200, (scree_reaction_def){{"plant", "air"}, {"", "plant"}, 0.5f, SCREE_ABOVE, .max_growth = 100});
    put(world, 9, 190, "plant");
    step(world, 100);
    scree_world *loaded = duplicate(world, (scree_load_def){.materials = scree_world_materials(world)});
    settle(loaded, 400);
    assert_int_equal(count_named(loaded, "plant"), 101);
    scree_world_destroy(loaded);
    scree_world_destroy(world);
}

TEST(a_conveyor_carries_to_a_wall_and_sleeps) {
    for (int momentum = 0; momentum < 2; momentum++) {
        scree_world_def def = sized(300, 60);
        def.momentum = momentum;
        scree_world *world = create(def);
        recipe set = open_recipe(world);
        recipe_add_reaction(
            &set,
            (scree_reaction_def){{"glass", "any powder"}, .chance = 1, SCREE_ABOVE, .velocity = {-1.5f, 0}});
        assert_ok(recipe_apply(&set, world, NULL));
        fill_named(world, RECT(0, 50, 300, 2), "glass");
        fill(world, RECT(250, 40, 6, 6), SAND);
        settle(world, 3000);
        assert_int_equal(count_in(world, RECT(0, 0, 40, 50), SAND), 36);
        scree_world_destroy(world);
    }
}

TEST(a_fan_throws_upward) {
    scree_world *world =
        with(40, 200, (scree_reaction_def){{"glass", "sand"}, .chance = 1, SCREE_ABOVE, .velocity = {0, -6}});
    fill_named(world, RECT(0, 190, 40, 2), "glass");
    put(world, 20, 189, "sand");
    step(world, 20);
    assert_int_equal(count_in(world, RECT(0, 100, 40, 40), SAND), 1);
    scree_world_destroy(world);
}

TEST(small_blasts_wear_metal_down_but_not_what_has_no_wear) {
    scree_world *world = create(sized(100, 60));
    fill_named(world, RECT(0, 30, 50, 30), "metal");
    fill_named(world, RECT(50, 30, 50, 30), "drain");
    scree_cell_info cell;
    for (int i = 0; i < 100; i++) {
        for (int32_t x = 25; x < 100; x += 50)
            assert_ok(scree_world_explode(world, &(scree_blast){x, 28, .radius_cells = 4}, NULL));
        if (i) continue;
        assert_int_equal(count_named(world, "metal"), 1500);
        assert_ok(scree_world_get_cell(world, 25, 30, &cell));
        assert_between((double)cell.wear, 0.1, 0.14);
    }
    assert_between(count_named(world, "metal"), 1470, 1490);
    assert_int_equal(count_named(world, "drain"), 1500);
    scree_world_destroy(world);
}

RUN_TESTS(T(a_third_input_is_needed_and_used_once_on_any_side_of_a_border),
          T(an_absent_input_holds_it_back_until_that_goes), T(left_and_right_differ_even_from_air),
          T(temperature_and_fire_are_conditions), T(choices_come_up_by_weight),
          T(a_patch_is_a_disc_that_a_wall_stops), T(a_least_age_is_exact_and_travels), T(a_vine_stops),
          T(a_conveyor_carries_to_a_wall_and_sleeps), T(a_fan_throws_upward),
          T(small_blasts_wear_metal_down_but_not_what_has_no_wear))
