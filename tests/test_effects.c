/* Particles, explosions and events. */
#include "support.h"

#include <math.h>

static void launch(scree_world *world, int32_t x, int32_t y, scree_material material, double along_x,
                   double along_y) {
    assert_ok(scree_world_launch(world, x, y, material, (scree_vector){along_x, along_y}));
}

TEST(a_particle_flies_a_parabola_and_lands_as_a_cell) {
    scree_world *world = create(sized(600, 300));
    const uint64_t empty = scree_world_hash(world);
    launch(world, 10, 299, SAND, 5, -8);
    assert_int_not_equal(scree_world_hash(world), empty);
    step(world, 32);
    assert_int_equal(count_in(world, RECT(168, 173, 5, 5), SAND), 1);
    assert_int_equal(scree_world_stats(world).flying_particles, 1);
    settle(world, 40);
    assert_between(spread_of(world, SAND).x, 320, 335);
    assert_int_equal(spread_of(world, SAND).top, 299);
    scree_world_destroy(world);
}

TEST(no_particle_is_lost_or_passes_a_wall_that_is_thin_and_diagonal) {
    scree_world *world = create(sized(300, 300));
    for (int32_t i = -100; i <= 100; i++)
        for (int32_t way = -1; way <= 1; way += 2)
            assert_ok(scree_world_set(world, 140 + i, 140 + way * (100 - abs(i)), STONE));
    uint64_t seed = 1;
    for (int i = 0; i < 6000; i++) {
        const double along_x = roll(&seed, -5000, 5000) / 100.0,
                     along_y = i % 3 ? roll(&seed, -5000, 5000) / 100.0 : along_x;
        launch(world, 140, 140, i % 2 ? SAND : WATER, along_x, along_y);
    }
    settle(world, 3000);
    uint64_t counts[SCREE_MAX_MATERIALS];
    assert_ok(scree_world_count_area(
        world, scree_area_polygon((scree_point[]){{140, 40}, {241, 140}, {141, 241}, {40, 141}}, 4), counts));
    assert_true(counts[SAND] == 3000 && counts[WATER] == 3000 &&
                scree_world_stats(world).held_particles == 0);
    scree_world_destroy(world);
}

TEST(matter_with_no_room_is_held_until_some_appears) {
    scree_world *world = create(sized(400, 100));
    fill(world, RECT(0, 20, 300, 80), STONE);
    fill(world, RECT(1, 21, 298, 78), WATER);
    for (int i = 0; i < 50; i++) launch(world, 10, 50, SAND, 1, 1);
    settle(world, 20);
    assert_true(scree_world_stats(world).held_particles == 50 && count_all(world, SAND) == 50 &&
                spread_of(world, SAND).count == 0);
    fill(world, RECT(280, 21, 10, 3), AIR);
    settle(world, 2000);
    assert_int_equal(scree_world_stats(world).held_particles, 20);
    assert_int_equal(count_in(world, RECT(1, 21, 298, 78), SAND), 50);
    fill(world, RECT(150, 20, 1, 1), AIR);
    settle(world, 2000);
    assert_true(scree_world_stats(world).held_particles == 0 && spread_of(world, SAND).count == 50);
    scree_world_destroy(world);
}

TEST(a_particle_lands_in_a_room_full_of_gas) {
    scree_world *world = create(sized(100, 100));
    fill(world, RECT(0, 0, 100, 100), GAS);
    launch(world, 50, 10, SAND, 0, 3);
    settle(world, 200);
    assert_int_equal(scree_world_get(world, 50, 99), SAND);
    assert_true(count_all(world, GAS) == 10000 && scree_world_stats(world).held_particles == 1);
    scree_world_destroy(world);
}

TEST(a_heavy_pour_spreads_instead_of_stacking_into_a_needle) {
    scree_world *world = create(sized(400, 1000));
    fill(world, RECT(198, 0, 4, 900), SAND);
    step(world, 500);
    assert_between(1000 - spread_of(world, SAND).top, 45, 90);
    scree_world_destroy(world);
}

TEST(a_blast_digs_by_hardness_and_a_wall_shields) {
    scree_world *world = create(sized(300, 300));
    fill(world, RECT(0, 0, 300, 300), STONE);
    fill_named(world, RECT(155, 0, 5, 300), "metal");
    uint64_t counts[SCREE_MAX_MATERIALS];
    assert_ok(scree_world_explode(world, &(scree_blast){150, 150, .radius_cells = 40}, counts));
    assert_int_equal(count_in(world, RECT(160, 0, 140, 300), STONE), 140 * 300);
    assert_int_equal(scree_world_get(world, 131, 150), AIR);
    assert_int_equal(scree_world_get(world, 130, 150), STONE);
    assert_int_equal(scree_world_get(world, 137, 137), AIR);
    assert_int_equal(scree_world_get(world, 135, 135), STONE); /* The crater is round. */
    assert_int_equal(counts[STONE], 295 * 300 - count_all(world, STONE));
    assert_between((double)count_named(world, "gravel") / (double)counts[STONE], 0.14, 0.26);
    scree_world_destroy(world);
}

TEST(an_impulse_throws_loose_matter_evenly_and_not_through_a_diagonal_wall) {
    scree_world *world = create(sized(600, 300));
    fill(world, RECT(0, 250, 600, 50), SAND);
    assert_ok(scree_world_impulse(world, 300, 260, 30, 7));
    assert_between(scree_world_stats(world).flying_particles, 1900, 2200);
    settle(world, 2000);
    assert_int_equal(count_all(world, SAND), 600 * 50);
    const double left = (double)count_in(world, RECT(0, 0, 300, 250), SAND),
                 right = (double)count_in(world, RECT(301, 0, 300, 250), SAND);
    assert_between(left, 100, 1000);
    assert_between(left / right, 0.8, 1.25);

    fill(world, RECT(0, 0, 600, 300), WATER);
    for (int32_t i = 0; i < 300; i++) assert_ok(scree_world_set(world, i, i, STONE));
    assert_ok(scree_world_impulse(world, 105, 95, 60, 5));
    for (int32_t i = 40; i < 160; i++) assert_int_equal(count_in(world, RECT(i, i, 1, 300), AIR), 0);
    assert_true(scree_world_stats(world).flying_particles > 5000 && count_all(world, STONE) == 300);
    scree_world_destroy(world);
}

TEST(a_fiery_blast_lights_what_it_cannot_break) {
    scree_world *world = create(sized(128, 128));
    fill_named(world, RECT(0, 64, 128, 64), "wood");
    assert_ok(scree_world_explode(
        world, &(scree_blast){64, 60, 10, 1, .flame = scree_world_material(world, "fire")}, NULL));
    scree_material material;
    uint8_t shade;
    assert_ok(scree_world_render_planes(world, RECT(64, 64, 1, 1), &material, &shade, 1));
    assert_true(shade >= 8 && count_named(world, "wood") == 128 * 64 && count_named(world, "fire") > 30);
    scree_world_destroy(world);
}

TEST(reactions_set_off_explosions_and_events_say_where) {
    scree_world *world = create(sized(256, 128));
    fill(world, RECT(0, 100, 256, 28), STONE);
    fill_named(world, RECT(70, 99, 1, 1), "tnt");
    fill_named(world, RECT(71, 99, 1, 1), "lava");
    fill_named(world, RECT(200, 99, 1, 1), "plant");
    fill_named(world, RECT(201, 99, 1, 1), "lava");
    assert_ok(scree_world_watch(world, SCREE_EVENT_EXPLOSION | SCREE_EVENT_IGNITION, 10));
    int seen = 0;
    for (int i = 0; i < 200; i++) {
        step(world, 1);
        const scree_event_list events = scree_world_events(world);
        for (uint32_t e = 0; e < events.count; e++) {
            const scree_event event = events.items[e];
            const bool blast = event.type == SCREE_EVENT_EXPLOSION;
            assert_true(event.x == (blast ? 70 : 200) && event.y == 99 &&
                        event.material == scree_world_material(world, blast ? "tnt" : "plant"));
            if (blast)
                assert_string_equal(scree_materials_describe(scree_world_materials(world))
                                        .reactions[event.reaction]
                                        .inputs[0],
                                    "tnt");
            seen += (int)event.type;
        }
    }
    assert_int_equal(seen, SCREE_EVENT_EXPLOSION + SCREE_EVENT_IGNITION);
    assert_between(256 * 28 - count_all(world, STONE), 100, 400);
    scree_world_destroy(world);
}

TEST(events_past_the_capacity_are_counted_and_watching_changes_nothing) {
    uint64_t hashes[3];
    for (int run = 0; run < 3; run++) {
        scree_world *world = create(sized(192, 128));
        fill_named(world, RECT(0, 0, 192, 128), "drain");
        sprinkle(world, RECT(0, 0, 192, 128), WATER, 20, 1);
        const uint64_t water = count_all(world, WATER);
        if (run) assert_ok(scree_world_watch(world, SCREE_EVENT_REACTION, run == 1 ? 100 : 100000));
        step(world, 1);
        const scree_event_list events = scree_world_events(world);
        assert_int_equal(events.count, run == 0 ? 0 : run == 1 ? 100 : 6 * 256);
        assert_int_equal(events.count + events.dropped, run ? water - count_all(world, WATER) : 0);
        hashes[run] = scree_world_hash(world);
        step(world, 10);
        assert_int_equal(scree_world_events(world).count + scree_world_events(world).dropped, 0);
        scree_world_destroy(world);
    }
    assert_true(hashes[0] == hashes[1] && hashes[1] == hashes[2]);
}

TEST(bad_effects_are_refused) {
    scree_world *world = create(sized(64, 64));
    assert_int_equal(scree_world_launch(world, 1, 1, STONE, (scree_vector){0, 0}), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_launch(world, -1, 1, SAND, (scree_vector){0, 0}), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_launch(world, 1, 1, SAND, (scree_vector){INFINITY, 0}), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_impulse(world, 1, 1, 5, NAN), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_impulse(world, 1, 1, -5, 1), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_explode(world, &(scree_blast){1, 1, .radius_cells = INT32_MAX}, NULL),
                     SCREE_TOO_LARGE);
    assert_int_equal(scree_world_explode(world, NULL, NULL), SCREE_BAD_ARGUMENT);
    assert_ok(scree_world_explode(world, &(scree_blast){INT32_MAX, INT32_MIN, .radius_cells = 512}, NULL));
    assert_int_equal(count_all(world, AIR), 64 * 64);
    scree_world_destroy(world);
}

/* Neither change gives a step any chunk to visit. */
TEST(a_held_particle_lands_after_the_quietest_change) {
    for (int while_away = 0; while_away < 2; while_away++) {
        scree_world *world = create(sized(128, 128));
        const scree_rect all = scree_world_bounds(world);
        fill(world, all, STONE);
        assert_ok(scree_world_launch(world, 70, 100, SAND, (scree_vector){0, 0}));
        step(world, 100);
        assert_int_equal(scree_world_stats(world).held_particles, 1);
        if (while_away) assert_ok(scree_world_set_active_areas(world, NULL, 0));
        fill(world, all, AIR);
        step(world, 20);
        assert_ok(scree_world_set_active_areas(world, &all, 1));
        settle(world, 100);
        assert_int_equal(scree_world_get(world, 70, 127), SAND);
        scree_world_destroy(world);
    }
}

TEST(a_blast_just_outside_the_world_reaches_in) {
    scree_world *world = create(sized(100, 100));
    fill(world, RECT(0, 0, 100, 100), STONE);
    uint64_t counts[SCREE_MAX_MATERIALS];
    const scree_point centres[] = {{-3, 50}, {50, -3}, {102, 50}, {50, 102}};
    for (size_t i = 0; i < COUNT_OF(centres); i++) {
        assert_ok(scree_world_explode(world, &(scree_blast){centres[i].x, centres[i].y, 20, .energy = 9999},
                                      counts));
        assert_between(counts[STONE], 520, 600);
    }
    assert_ok(scree_world_explode(world, &(scree_blast){INT32_MIN, 50, .radius_cells = 20}, counts));
    assert_int_equal(counts[STONE], 0);
    scree_world_destroy(world);
}

RUN_TESTS(T(a_blast_just_outside_the_world_reaches_in), T(a_held_particle_lands_after_the_quietest_change),
          T(a_particle_flies_a_parabola_and_lands_as_a_cell),
          T(no_particle_is_lost_or_passes_a_wall_that_is_thin_and_diagonal),
          T(matter_with_no_room_is_held_until_some_appears), T(a_particle_lands_in_a_room_full_of_gas),
          T(a_heavy_pour_spreads_instead_of_stacking_into_a_needle),
          T(a_blast_digs_by_hardness_and_a_wall_shields),
          T(an_impulse_throws_loose_matter_evenly_and_not_through_a_diagonal_wall),
          T(a_fiery_blast_lights_what_it_cannot_break), T(reactions_set_off_explosions_and_events_say_where),
          T(events_past_the_capacity_are_counted_and_watching_changes_nothing), T(bad_effects_are_refused))
