/* Matter that keeps its speed, and lakes with currents. The default gravity is a quarter of a cell a step,
 * each step. */
#include "rigid_support.h"

#include <math.h>

static int32_t depth_at(const scree_world *world, int32_t x) {
    return (int32_t)count_in(world, RECT(x, 0, 1, INT32_MAX), WATER);
}

static scree_world *create_lake(int32_t width, int32_t height, int32_t depth) {
    scree_world *world = create(sized(width, height));
    fill(world, RECT(0, height - depth, width, depth), WATER);
    settle(world, 2);
    return world;
}

/* Of the crests and troughs between two columns, over some steps. */
static int32_t greatest_swell(scree_world *world, int32_t first, int32_t end, int32_t depth, int steps) {
    int32_t greatest = 0;
    for (int i = 0; i < steps; i++, step(world, 1))
        for (int32_t x = first; x < end; x += 3)
            greatest = max_i32(greatest, abs(depth_at(world, x) - depth));
    return greatest;
}

/* Martin and Moyce (1952), figure 3: the time in units of sqrt(a / 2g), and the front in widths a. */
TEST(a_dams_front_follows_experiment_on_either_side) {
    enum { SIDE = 32, WIDTH = 640 };
    static const double measured[][2] = {{1.997, 2.292}, {3.345, 4.134}, {5.091, 6.980}, {6.822, 9.986}};
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        scree_world *world = create(sized(WIDTH, 128));
        fill(world, RECT(mirrored * (WIDTH - SIDE), 64, SIDE, 2 * SIDE), WATER);
        for (size_t i = 0; i < COUNT_OF(measured); i++) {
            step(world, (int)lround(measured[i][0] * 8) - (int)scree_world_stats(world).steps);
            int32_t front = 0;
            for (int32_t behind = 0; behind < 2 * SIDE * SIDE * 99 / 100; front++)
                behind += depth_at(world, mirrored ? WIDTH - 1 - front : front);
            assert_between(front / (SIDE * measured[i][1]), 0.75, 1.2);
        }
        scree_world_destroy(world);
    }
}

TEST(a_tank_sloshes_at_the_period_of_theory_and_then_sleeps_level) {
    scree_world *world = create(sized(256, 160));
    for (int32_t x = 0; x < 256; x++)
        fill(world, RECT(x, 100 - (int32_t)lround(16 * cos(M_PI * (x + 0.5) / 256)), 1, 160), WATER);
    const double lean = spread_of(world, WATER).x - 127.5,
                 half_period = M_PI / sqrt(0.25 * M_PI / 256 * tanh(M_PI * 60 / 256));
    for (int swing = 1; swing <= 3; swing++) {
        step(world, (int)lround(half_period));
        assert_between((spread_of(world, WATER).x - 127.5) / lean / pow(-0.8, swing), 0.7, 1.25);
    }
    settle(world, 1500);
    for (int32_t x = 0; x < 256; x++) assert_between(depth_at(world, x), 59, 61);
    scree_world_destroy(world);
}

static double jet_distance(int32_t head, bool momentum) {
    scree_world_def def = sized(640, 320);
    def.momentum = momentum;
    scree_world *world = create(def);
    fill(world, RECT(0, 0, 204, 154), STONE);
    fill(world, RECT(0, 0, 200, 150), AIR);
    fill(world, RECT(0, 134 - head, 200, head + 16), WATER);
    fill(world, RECT(200, 130, 4, 8), AIR);
    step(world, 70);
    fill(world, RECT(0, 0, 640, 224), AIR);
    fill(world, RECT(0, 244, 640, 76), AIR);
    const double distance = spread_of(world, WATER).x - 204;
    scree_world_destroy(world);
    return distance;
}

TEST(a_jet_carries_by_the_root_of_its_head_unless_momentum_is_off) {
    for (int32_t head = 25; head <= 100; head *= 2)
        assert_between(jet_distance(head, true) / (2 * sqrt(head * 100)), 0.55, 1);
    assert_between(jet_distance(100, false), 0, 16);
}

TEST(a_u_tube_overshoots) {
    scree_world *world = create(sized(200, 200));
    fill(world, RECT(48, 0, 104, 152), STONE);
    fill(world, RECT(0, 60, 48, 140), WATER);
    fill(world, RECT(0, 140, 200, 60), WATER);
    fill(world, RECT(48, 0, 104, 152), STONE);
    int32_t highest = 0;
    for (int i = 0; i < 250; i++, step(world, 1)) highest = max_i32(highest, depth_at(world, 176));
    assert_between(highest, 110, 140);
    settle(world, 2000);
    assert_int_equal(depth_at(world, 176), 100);
    scree_world_destroy(world);
}

TEST(what_drops_in_makes_waves_that_a_thin_wall_stops) {
    for (int32_t wall = 200; wall < 208; wall++) {
        scree_world *world = create_lake(384, 300, 80);
        fill(world, RECT(wall, 0, 1, 300), STONE);
        assert_ok(
            scree_world_paint(world, scree_area_disc(130, 80, 20), wall % 2 ? WATER : SAND, NULL, NULL));
        step(world, 30);
        scree_world *copy = duplicate(world, (scree_load_def){0});
        assert_between(greatest_swell(world, 0, 100, 80, 100), 10, 80);
        assert_int_equal(greatest_swell(copy, wall + 1, 384, 80, 200), 0);
        scree_world_destroy(copy);
        scree_world_destroy(world);
    }
}

TEST(a_blast_a_push_and_a_moving_body_make_waves) {
    for (int cause = 0; cause < 3; cause++) {
        scree_world *world = create_lake(400, 200, 80);
        if (cause == 0)
            assert_ok(scree_world_explode(world, &(scree_blast){100, 150, .radius_cells = 20}, NULL));
        if (cause == 1)
            assert_ok(scree_world_push(world, scree_area_disc(100, 140, 30), (scree_vector){4, 0}));
        const scree_body body =
            cause == 2 ? add_box(world, 20, 60, "wood", POSE(40, 125, 0)) : (scree_body){0};
        for (int i = 0; i < 30 && cause == 2; i++) move_body(world, body, POSE(40 + 3 * i, 125, 0));
        assert_between(greatest_swell(world, 250, 400, 80, 120), 2, 60);
        settle(world, 2000);
        assert_true(scree_world_flow_at(world, 300, 150).x == 0);
        scree_world_destroy(world);
    }
}

TEST(a_current_can_be_read_and_carries_drops_grains_and_bodies) {
    scree_world *world = create_lake(512, 256, 200);
    fill(world, RECT(200, 180, 6, 6), OIL);
    fill(world, RECT(200, 140, 6, 6), SAND);
    const scree_body body = add_box(world, 10, 10, "wood", POSE(260, 160, 0));
    for (int i = 0; i < 30; i++, step(world, 1))
        assert_ok(scree_world_push(world, scree_area_rect(RECT(100, 130, 300, 60)), (scree_vector){0.1, 0}));
    const scree_vector flow = scree_world_flow_at(world, 230, 160);
    assert_between(flow.x, 0.8, 3);
    assert_between(flow.y, -0.3, 0.3);
    assert_true(scree_world_flow_at(world, 230, 230).x < 0 && scree_world_flow_at(world, 230, 10).x == 0);
    float field[3][5][2];
    assert_ok(scree_world_read_flow(world, RECT(228, 159, 4, 3), **field, 5));
    assert_true((double)field[1][2][0] == flow.x && (double)field[1][2][1] == flow.y);
    assert_between(spread_of(world, OIL).x, 206, 230);
    assert_between(spread_of(world, SAND).x, 206, 230);
    scree_forces forces;
    assert_ok(scree_world_body_forces(world, &body, 1, 0.25, &forces));
    assert_true(forces.drag.x > 0);
    scree_world_destroy(world);
}

TEST(a_brush_gives_its_cells_a_velocity) {
    for (int way = -1; way <= 1; way += 2) {
        scree_world *world = create(sized(512, 512));
        const scree_brush brush = {way < 0 ? SAND : WATER, .velocity_x = 3.5f * (float)way, .velocity_y = 2};
        assert_ok(scree_world_paint_with(world, scree_area_disc(256, 20, 3), &brush, NULL, NULL));
        scree_cell_info cell;
        assert_ok(scree_world_get_cell(world, 256, 20, &cell));
        assert_true(cell.velocity.x == 3.5 * way && cell.velocity.y == 2);
        step(world, 20);
        const spread found = spread_of(world, brush.material);
        assert_between((found.x - 256) * way, 60, 75);
        assert_between(found.y - 20, 75, 100);
        assert_int_equal(scree_world_paint_with(world, scree_area_disc(9, 9, 3),
                                                &(scree_brush){SAND, .velocity_y = -1}, NULL, NULL),
                         SCREE_BAD_ARGUMENT);
        scree_world_destroy(world);
    }
}

TEST(a_dense_jet_crosses_chunk_borders_whole_and_stops_at_a_thin_wall) {
    scree_world *world = create(sized(400, 2000));
    fill(world, RECT(300, 0, 1, 2000), STONE);
    assert_ok(scree_world_paint_with(world, scree_area_rect(RECT(10, 0, 100, 1)),
                                     &(scree_brush){SAND, .velocity_x = 6.5f}, NULL, NULL));
    step(world, 1);
    const spread found = spread_of(world, SAND);
    assert_true(found.left >= 16 && found.right - found.left == 99);
    settle(world, 2000);
    assert_int_equal(count_in(world, RECT(0, 0, 300, 2000), SAND), 100);
    scree_world_destroy(world);
}

TEST(sand_leaves_a_ramp_with_speed_and_a_tower_falls_at_once) {
    scree_world *world = create(sized(512, 400));
    for (int32_t x = 0; x < 130; x++) fill(world, RECT(x, 61 + x * 6 / 5, 1, 8), STONE);
    fill(world, RECT(0, 20, 30, 40), SAND);
    step(world, 130);
    assert_true(count_in(world, RECT(155, 300, 100, 40), SAND) >
                count_in(world, RECT(0, 300, 155, 40), SAND));
    fill(world, RECT(0, 0, 512, 400), AIR);
    fill(world, RECT(236, 200, 40, 200), SAND);
    step(world, 170);
    assert_between(400 - spread_of(world, SAND).top, 75, 100);
    scree_world_destroy(world);
}

TEST(a_full_arm_drains_through_a_pipe_of_one_cell) {
    for (int32_t top = 0; top <= 64; top += 16) {
        scree_world *world = create(sized(128, 192));
        fill(world, RECT(0, 0, 128, 192), STONE);
        fill(world, RECT(100, top, 10, 110), AIR);
        fill(world, RECT(10, top + 109, 100, 1), AIR);
        fill(world, RECT(10, top, 10, 110), WATER);
        settle(world, 2000);
        assert_between(depth_at(world, 15) - depth_at(world, 105), -1, 1);
        scree_world_destroy(world);
    }
}

TEST(a_block_of_sand_plunges_whole_and_one_of_snow_floats) {
    scree_world *world = create_lake(384, 240, 90);
    fill(world, RECT(170, 0, 40, 60), SAND);
    step(world, 70);
    assert_between(count_in(world, RECT(170, 0, 40, 144), WATER), 0, 10);
    assert_between(count_in(world, RECT(0, 150, 384, 90), SAND), 1500, 2400);
    const spread sand = spread_of(world, SAND);
    assert_true(sand.left > 110 && sand.right < 270);
    scree_world_destroy(world);

    world = create_lake(384, 240, 90);
    fill_named(world, RECT(170, 0, 40, 60), "snow");
    step(world, 70);
    assert_between(count_in(world, RECT(0, 160, 384, 80), scree_world_material(world, "snow")), 0, 100);
    scree_world_destroy(world);
}

TEST(sand_sinks_through_a_raft_but_not_through_a_dry_heap) {
    for (int wet = 0; wet < 2; wet++) {
        scree_world *world = create(sized(60, 128));
        fill(world, RECT(0, 90, 60, 38), wet ? WATER : STONE);
        fill_named(world, RECT(0, 84, 60, 6), "splinters");
        fill(world, RECT(0, 79, 60, 5), SAND);
        settle(world, 3000);
        assert_int_equal(count_in(world, RECT(0, wet ? 110 : 79, 60, wet ? 18 : 5), SAND), 300);
        scree_world_destroy(world);
    }
}

TEST(no_current_takes_liquid_through_a_wall_of_one_cell_at_any_slant) {
    enum { SIDE = 192 };
    for (uint64_t seed = 0; seed < 24; seed++) {
        uint64_t random = seed;
        scree_world *world = create(sized(SIDE, SIDE));
        const int32_t top = roll(&random, 50, 140), lean = roll(&random, -40, 40),
                      levels[2] = {roll(&random, 20, 170), roll(&random, 20, 170)};
        for (int32_t y = 0; y < SIDE; y++) {
            const int32_t wall = top + lean * y / SIDE;
            if (y >= levels[0]) fill(world, RECT(0, y, wall, 1), WATER);
            if (y >= levels[1]) fill(world, RECT(wall, y, SIDE, 1), WATER);
            fill(world, RECT(wall, y, 1, 1), STONE);
        }
        uint64_t on_the_left[2] = {0, 0};
        for (int round = 0; round < 2; round++) {
            for (int32_t y = 0; y < SIDE; y++)
                on_the_left[round] += count_in(world, RECT(0, y, top + lean * y / SIDE, 1), WATER);
            for (int i = 0; i < 6 && !round; i++, step(world, 15))
                assert_ok(scree_world_push(
                    world, scree_area_disc(roll(&random, 20, 170), roll(&random, 100, 180), 30),
                    (scree_vector){roll(&random, -6, 6), roll(&random, -6, 6)}));
            settle(world, 5000);
        }
        assert_int_equal(on_the_left[1], on_the_left[0]);
        scree_world_destroy(world);
    }
}

TEST(a_ripple_does_not_wake_a_sea) {
    scree_world *world = create_lake(4096, 2100, 2048);
    assert_ok(scree_world_paint(world, scree_area_disc(2000, 5, 5), WATER, NULL, NULL));
    for (int i = 0; i < 300; i++, step(world, 1))
        assert_between(scree_world_stats(world).awake_chunks, 0, 2048 / 12.0);
    settle(world, 1000);
    scree_world_destroy(world);
}

TEST(displaced_water_finds_the_far_end_of_a_shelf) {
    scree_world *world = create_lake(1920, 1080, 700);
    fill(world, RECT(200, 370, 1720, 30), STONE);
    const uint64_t water = count_all(world, WATER);
    add_box(world, 32, 32, "wood", POSE(1800, 1000, 0));
    settle(world, 3000);
    assert_int_equal(scree_world_stats(world).held_particles, 0);
    assert_int_equal(count_all(world, WATER), water);
    scree_world_destroy(world);
}

TEST(random_caves_with_several_liquids_and_powders_come_to_rest) {
    static const char *const names[] = {"water", "oil", "sand", "water", "gravel", "gas"};
    const char *wanted = getenv("SCREE_TEST_SEEDS");
    for (uint64_t seed = 0; seed < (wanted ? strtoull(wanted, NULL, 10) : 12); seed++) {
        scree_world_def def = sized(330, 200);
        def.seed = seed;
        scree_world *world = create_scene("cave", def);
        uint64_t random = seed;
        for (int i = 0; i < 30; i++) {
            const scree_material material =
                scree_world_material(world, names[roll(&random, 0, (int32_t)(seed % COUNT_OF(names)))]);
            assert_ok(scree_world_pour(world, scree_area_rect(roll_rect(&random, RECT(0, 0, 330, 200), 90)),
                                       material, UINT64_MAX, NULL, NULL));
        }
        int steps = 0;
        do step(world, 1);
        while (scree_world_stats(world).awake_chunks && ++steps < 20000);
        if (steps == 20000) fail_msg("seed %d is not at rest", (int)seed);
        scree_world_destroy(world);
    }
}

RUN_TESTS(T(a_dams_front_follows_experiment_on_either_side),
          T(a_tank_sloshes_at_the_period_of_theory_and_then_sleeps_level),
          T(a_jet_carries_by_the_root_of_its_head_unless_momentum_is_off), T(a_u_tube_overshoots),
          T(what_drops_in_makes_waves_that_a_thin_wall_stops), T(a_blast_a_push_and_a_moving_body_make_waves),
          T(a_current_can_be_read_and_carries_drops_grains_and_bodies), T(a_brush_gives_its_cells_a_velocity),
          T(a_dense_jet_crosses_chunk_borders_whole_and_stops_at_a_thin_wall),
          T(sand_leaves_a_ramp_with_speed_and_a_tower_falls_at_once),
          T(a_full_arm_drains_through_a_pipe_of_one_cell), T(a_ripple_does_not_wake_a_sea),
          T(displaced_water_finds_the_far_end_of_a_shelf),
          T(a_block_of_sand_plunges_whole_and_one_of_snow_floats),
          T(sand_sinks_through_a_raft_but_not_through_a_dry_heap),
          T(no_current_takes_liquid_through_a_wall_of_one_cell_at_any_slant),
          T(random_caves_with_several_liquids_and_powders_come_to_rest))
