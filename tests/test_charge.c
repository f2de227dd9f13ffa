/* Electricity. */
#include "support.h"

#include <math.h>

static bool is_charged(const scree_world *world, int32_t x, int32_t y) {
    scree_cell_info cell;
    assert_ok(scree_world_get_cell(world, x, y, &cell));
    return cell.charged;
}

static void pulse(scree_world *world, int32_t x, int32_t y, uint32_t steps) {
    assert_ok(scree_world_pulse(world, scree_area_disc(x, y, 0), steps));
}

/* How often a cell becomes charged within some steps. */
static int count_pulses(scree_world *world, scree_point at, int steps) {
    int count = 0;
    for (bool was = false; steps > 0; steps--) {
        step(world, 1);
        count += !was && is_charged(world, at.x, at.y);
        was = is_charged(world, at.x, at.y);
    }
    return count;
}

TEST(a_pulse_runs_at_its_speed_in_every_direction) {
    enum { SIDE = 400, STEPS = 20, REACH = 8 * STEPS };
    scree_world *world = create(sized(SIDE, SIDE));
    fill_named(world, RECT(0, 0, SIDE, SIDE), "metal");
    pulse(world, 190, 200, 0);
    step(world, STEPS);
    for (int turn = 0; turn < 32; turn++) {
        int32_t radius = REACH + 25;
        while (radius && !is_charged(world, 190 + (int32_t)lround(radius * cos(turn * acos(-1) / 16)),
                                     200 + (int32_t)lround(radius * sin(turn * acos(-1) / 16))))
            radius--;
        assert_between(radius, turn % 8 ? REACH - 2 : REACH, turn % 8 ? REACH * 1.09 : REACH);
    }
    assert_false(is_charged(world, 190, 200));
    scree_world_destroy(world);
}

TEST(it_needs_a_shared_side_and_dies_away) {
    scree_world *world = create(sized(300, 20));
    fill_named(world, RECT(0, 5, 300, 1), "metal");
    fill_named(world, RECT(0, 15, 20, 1), "metal");
    fill_named(world, RECT(20, 14, 20, 1), "metal");
    const uint64_t before = scree_world_hash(world);
    pulse(world, 0, 15, 0);
    assert_int_equal(count_pulses(world, (scree_point){25, 14}, 20), 0);
    pulse(world, 0, 5, 10);
    assert_int_equal(count_pulses(world, (scree_point){80, 5}, 30), 1);
    pulse(world, 0, 5, 10);
    assert_int_equal(count_pulses(world, (scree_point){81, 5}, 30), 0);
    settle(world, 130);
    assert_int_equal(scree_world_hash(world), before);
    scree_world_destroy(world);
}

TEST(it_never_comes_back_by_a_slower_way) {
    scree_world *world = create(sized(200, 100));
    fill(world, RECT(0, 0, 200, 100), STONE);
    fill_named(world, RECT(10, 10, 180, 1), "metal");
    fill(world, RECT(20, 11, 160, 80), WATER);
    fill(world, RECT(22, 11, 156, 78), STONE);
    fill(world, RECT(178, 11, 2, 1), STONE);
    fill_named(world, RECT(179, 11, 1, 1), "scrap");
    pulse(world, 10, 10, 1000);
    assert_int_equal(count_pulses(world, (scree_point){100, 10}, 300), 1);
    pulse(world, 10, 10, 1000);
    assert_int_equal(count_pulses(world, (scree_point){100, 90}, 300), 1);
    scree_world_destroy(world);
}

TEST(a_battery_heats_a_coil_and_sets_off_a_reaction_and_sparks_light_fuel) {
    scree_world *world = create(sized(200, 40));
    recipe set = open_recipe(world);
    scree_material_def *battery = recipe_add(&set, "battery", SCREE_PHASE_SOLID, 1),
                       *coil = recipe_add(&set, "coil", SCREE_PHASE_SOLID, 2);
    battery->charge_speed = coil->charge_speed = 2;
    battery->pulse_period_steps = 25;
    coil->conductivity = 1;
    coil->charge_heat = 50;
    set.materials[AIR].conductivity = 0;
    recipe_material(&set, "metal")->conductivity = 0;
    recipe_add_reaction(&set,
                        (scree_reaction_def){{"metal", "glass"}, {"", "air"}, 1, .charged = SCREE_REQUIRED});
    assert_ok(recipe_apply(&set, world, NULL));
    fill_named(world, RECT(10, 20, 150, 1), "metal");
    fill_named(world, RECT(160, 20, 1, 1), "coil");
    fill_named(world, RECT(100, 19, 1, 1), "glass");
    fill_named(world, RECT(50, 19, 1, 1), "gunpowder");
    step(world, 1);
    assert_int_equal(count_named(world, "glass") + count_named(world, "gunpowder"), 2);
    fill_named(world, RECT(9, 20, 1, 1), "battery");
    assert_int_equal(count_pulses(world, (scree_point){160, 20}, 122), 4);
    assert_between((double)scree_world_temperature_at(world, 160, 20), 200, 200);
    assert_int_equal(count_named(world, "glass") + count_named(world, "gunpowder"), 0);
    scree_world_destroy(world);
}

TEST(a_pulse_is_drawn_found_and_saved) {
    scree_world *world = create(sized(200, 1));
    fill_named(world, RECT(0, 0, 200, 1), "metal");
    uint32_t before[200], after[200];
    assert_ok(scree_world_render(world,
                                 &(scree_canvas){RECT(0, 0, 200, 1), before, .stride_bytes = sizeof before}));
    pulse(world, 0, 0, 0);
    step(world, 10);
    assert_ok(
        scree_world_render(world, &(scree_canvas){RECT(0, 0, 200, 1), after, .stride_bytes = sizeof after}));
    for (int32_t x = 0; x < 200; x++) assert_int_equal(before[x] != after[x], x > 24 && x <= 80);
    scree_world *loaded = duplicate(world, (scree_load_def){0});
    step(loaded, 5);
    scree_hit hit;
    assert_ok(scree_world_raycast(loaded, (scree_vector){199, 0.5}, (scree_vector){0, 0.5},
                                  &(scree_filter){.states = SCREE_CHARGED}, &hit));
    assert_int_equal(hit.cell.x, 120);
    assert_int_equal(scree_world_pulse(world, scree_area_disc(0, 0, 1), SCREE_MAX_PULSE_STEPS + 1),
                     SCREE_TOO_LARGE);
    scree_world_destroy(loaded);
    scree_world_destroy(world);
}

RUN_TESTS(T(a_pulse_runs_at_its_speed_in_every_direction), T(it_needs_a_shared_side_and_dies_away),
          T(it_never_comes_back_by_a_slower_way),
          T(a_battery_heats_a_coil_and_sets_off_a_reaction_and_sparks_light_fuel),
          T(a_pulse_is_drawn_found_and_saved))
