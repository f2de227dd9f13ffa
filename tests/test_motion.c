/* How matter moves, and the faults that counts and hashes would not show. */
#include "support.h"

TEST(random_scenes_lose_nothing) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        uint64_t random = seed;
        scree_world_def def = sized(roll(&random, 1, 300), roll(&random, 1, 300));
        def.seed = seed;
        def.gravity = (uint32_t)roll(&random, 1, 256);
        scree_world *world = create(def);
        scree_rect all = scree_world_bounds(world);
        shuffle(world, all, seed);
        for (int i = 0; i < 6; i++)
            fill(world, roll_rect(&random, all, 90), (scree_material)roll(&random, AIR, GAS));
        uint64_t before[SCREE_MAX_MATERIALS] = {0}, after[SCREE_MAX_MATERIALS] = {0};
        assert_ok(scree_world_count(world, all, before));
        scree_material *start = read_cells(world, all);
        step(world, 200);
        assert_ok(scree_world_land_particles(world));
        assert_ok(scree_world_count(world, all, after));
        assert_memory_equal(before, after, sizeof before);
        scree_material *end = read_cells(world, all);
        for (int32_t i = 0; i < all.width * all.height; i++)
            assert_int_equal(start[i] == STONE, end[i] == STONE);
        free(start);
        free(end);
        scree_world_destroy(world);
    }
}

TEST(waking_a_sleeping_world_changes_nothing) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        uint64_t random = seed;
        scree_world *world = create(sized(roll(&random, 100, 260), roll(&random, 70, 200)));
        scree_rect all = scree_world_bounds(world);
        shuffle(world, all, seed);
        for (int edit = 0; edit < 4; edit++) {
            fill(world, roll_rect(&random, all, 70), (scree_material)roll(&random, AIR, GAS));
            settle(world, 20000);
            uint64_t asleep = scree_world_hash(world);
            assert_ok(scree_world_wake(world, all));
            assert_int_equal(settle(world, 1), 1);
            assert_int_equal(scree_world_hash(world), asleep);
        }
        scree_world_destroy(world);
    }
}

TEST(a_fall_accelerates_to_eight_cells_a_step) {
    scree_world *world = create(sized(200, 1000));
    for (int32_t x = 0; x < 200; x += 4) assert_ok(scree_world_set(world, x, 0, SAND));
    double depth[42] = {0};
    for (int i = 1; i <= 41; i++) {
        step(world, 1);
        depth[i] = spread_of(world, SAND).y;
    }
    assert_between(((depth[25] - depth[24]) - (depth[5] - depth[4])) / 20, 0.24, 0.26);
    assert_between(depth[41] - depth[40], 7.999, 8.001);
    scree_world_destroy(world);
}

TEST(nothing_falls_through_a_thin_floor_at_any_height) {
    for (int32_t floor = 250; floor < 270; floor++) {
        scree_world *world = create(sized(40, 400));
        fill(world, RECT(0, floor, 40, 1), STONE);
        sprinkle(world, RECT(0, 0, 40, 30), SAND, 40, 1);
        sprinkle(world, RECT(0, 0, 40, 30), WATER, 40, 2);
        sprinkle(world, RECT(0, 300, 40, 100), GAS, 20, 3);
        step(world, 250);
        assert_int_equal(count_in(world, RECT(0, floor, 40, 400), SAND) +
                             count_in(world, RECT(0, floor, 40, 400), WATER),
                         0);
        assert_int_equal(count_in(world, RECT(0, 0, 40, floor), GAS), 0);
        scree_world_destroy(world);
    }
}

TEST(diagonal_walls_hold) {
    for (scree_material material = SAND; material <= GAS; material++) {
        scree_world *world = create(sized(256, 256));
        for (int32_t y = -100; y <= 100; y++) {
            int32_t half = 100 - abs(y);
            fill(world, RECT(128 - half, 128 + y, 2 * half + 1, 1), STONE);
            if (half) fill(world, RECT(129 - half, 128 + y, 2 * half - 1, 1), AIR);
        }
        fill(world, RECT(95, 95, 66, 66), material);
        step(world, 400);
        uint64_t inside = 0;
        for (int32_t y = -99; y <= 99; y++)
            inside += count_in(world, RECT(29 + abs(y), 128 + y, 199 - 2 * abs(y), 1), material);
        assert_int_equal(inside, 66 * 66);
        scree_world_destroy(world);
    }
}

/* Compares each place in a chunk with the average, over the heart of a wide cloud. */
static void assert_no_seams(scree_material material, int32_t top) {
    scree_world *world = create(sized(2048, 1536));
    sprinkle(world, RECT(0, top, 2048, 768), material, 50, 3);
    step(world, 61);
    int32_t first = round_down((int32_t)spread_of(world, material).y - 192, 64);
    double all = (double)count_in(world, RECT(0, first, 2048, 384), material);
    for (int32_t place = 0; place < 128; place++) {
        uint64_t in_rows = 0, in_columns = 0;
        for (int32_t y = place; y < 384; y += 128)
            in_rows += count_in(world, RECT(0, first + y, 2048, 1), material);
        for (int32_t x = place; x < 2048; x += 128)
            in_columns += count_in(world, RECT(x, first, 1, 384), material);
        assert_between((double)in_rows * 128 / all, 0.93, 1.07);
        assert_between((double)in_columns * 128 / all, 0.93, 1.07);
    }
    scree_world_destroy(world);
}

TEST(clouds_show_no_chunk_borders) {
    assert_no_seams(SAND, 0);
    assert_no_seams(GAS, 768);
}

TEST(a_sleeping_block_falls_whole_when_its_floor_goes) {
    scree_world *world = create(sized(192, 1000));
    fill(world, RECT(0, 10, 192, 500), SAND);
    fill(world, RECT(0, 510, 192, 1), STONE);
    settle(world, 2);
    step(world, 1);
    fill(world, RECT(0, 510, 192, 1), AIR);
    step(world, 30);
    for (int32_t x = 0; x < 192; x++) {
        int32_t top = 0;
        while (scree_world_get(world, x, top) == AIR) top++;
        assert_between(top, 120, 180);
        assert_int_equal(count_in(world, RECT(x, top, 1, 500), SAND), 500);
    }
    scree_world_destroy(world);
}

static double drop_through(scree_material medium, int percent) {
    scree_world *world = create(sized(256, 1200));
    sprinkle(world, RECT(0, 0, 256, 1200), medium, percent, 1);
    sprinkle(world, RECT(0, 0, 256, 200), SAND, 30, 2);
    step(world, 80);
    double drop = spread_of(world, SAND).y - 100;
    scree_world_destroy(world);
    return drop;
}

TEST(gas_barely_slows_a_fall) {
    double through_air = drop_through(AIR, 0);
    assert_between(through_air, 500, 560);
    assert_between(drop_through(GAS, 10) / through_air, 0.9, 1);
    assert_between(drop_through(GAS, 100) / through_air, 0.6, 1);
}

TEST(a_bubble_climbs_a_lake_a_cell_a_step) {
    scree_world *world = create(sized(64, 300));
    fill(world, RECT(0, 20, 64, 280), WATER);
    assert_ok(scree_world_set(world, 30, 299, GAS));
    for (int i = 1; i <= 200; i++) {
        step(world, 1);
        assert_int_equal(spread_of(world, GAS).top, 299 - i);
    }
    scree_world_destroy(world);
}

TEST(a_tower_slumps_into_an_even_pile_and_sleeps) {
    for (int32_t middle = 256; middle < 320; middle += 29) {
        scree_world *world = create(sized(600, 256));
        fill(world, RECT(middle - 20, 56, 40, 200), SAND);
        settle(world, 1200);
        spread pile = spread_of(world, SAND);
        assert_between(pile.x + 0.5 - middle, -1.5, 1.5);
        assert_between(256 - pile.top, 74, 80); /* 79 is 38 degrees. */
        scree_world_destroy(world);
    }
}

TEST(a_skin_of_other_powder_does_not_hold_a_tower_up) {
    scree_world *world = create(sized(256, 320));
    fill(world, RECT(112, 200, 32, 60), STONE);
    fill_named(world, RECT(112, 20, 32, 60), "snow");
    fill_named(world, RECT(112, 80, 32, 60), "sand");
    fill_named(world, RECT(112, 140, 32, 60), "gravel");
    step(world, 400);
    assert_int_equal(count_in(world, RECT(0, 0, 256, 170), AIR), 256 * 170);
    scree_world_destroy(world);
}

TEST(fluids_spread_evenly_and_sleep) {
    for (scree_material material = WATER; material <= GAS; material++) {
        scree_world *world = create(sized(600, 200));
        fill(world, RECT(270, 70, 60, 60), material);
        settle(world, 6000);
        spread pool = spread_of(world, material);
        assert_between(pool.x, 291, 308);
        /* Flat is six rows. A gas is not levelled: it stops at a slope of one in its reach. */
        assert_between(pool.bottom - pool.top + 1, 6, material == GAS ? 22 : 6);
        assert_true(material == GAS ? pool.top == 0 : pool.bottom == 199);
        scree_world_destroy(world);
    }
}

TEST(heavier_ends_beneath_lighter) {
    scree_world *world = create(sized(100, 150));
    shuffle(world, RECT(0, 0, 100, 150), 5);
    scree_material *cells = read_cells(world, RECT(0, 0, 100, 150));
    for (int i = 0; i < 100 * 150; i++) cells[i] = cells[i] == STONE ? AIR : cells[i];
    assert_ok(scree_world_write(world, RECT(0, 0, 100, 150), cells, 100));
    free(cells);
    settle(world, 5000);
    static const int order[] = {[GAS] = 0, [AIR] = 1, [OIL] = 2, [WATER] = 3, [SAND] = 4};
    cells = read_cells(world, RECT(0, 0, 100, 150));
    for (int i = 100; i < 100 * 150; i++) assert_true(order[cells[i - 100]] <= order[cells[i]]);
    free(cells);
    scree_world_destroy(world);
}

TEST(no_cell_gets_a_second_turn_at_a_border) {
    /* A lone gas cell in air moves one cell at most: up, or to a side. */
    for (int32_t start = 0; start < 40; start++) {
        scree_world_def def = sized(128, 200);
        def.seed = (uint64_t)start;
        scree_world *world = create(def);
        int32_t x = 63 + start % 2, y = 130;
        assert_ok(scree_world_set(world, x, y, GAS));
        for (int i = 0; i < 100; i++) {
            step(world, 1);
            if (scree_world_get(world, x, y - 1) == GAS)
                y--;
            else if (scree_world_get(world, x, y) != GAS)
                x += scree_world_get(world, x + 1, y) == GAS ? 1 : -1;
            assert_int_equal(scree_world_get(world, x, y), GAS);
        }
        assert_between(y, 35, 75);
        scree_world_destroy(world);
    }
}

RUN_TESTS(T(random_scenes_lose_nothing), T(waking_a_sleeping_world_changes_nothing),
          T(a_fall_accelerates_to_eight_cells_a_step), T(nothing_falls_through_a_thin_floor_at_any_height),
          T(diagonal_walls_hold), T(clouds_show_no_chunk_borders),
          T(a_sleeping_block_falls_whole_when_its_floor_goes), T(gas_barely_slows_a_fall),
          T(a_bubble_climbs_a_lake_a_cell_a_step), T(a_tower_slumps_into_an_even_pile_and_sleeps),
          T(a_skin_of_other_powder_does_not_hold_a_tower_up), T(fluids_spread_evenly_and_sleep),
          T(heavier_ends_beneath_lighter), T(no_cell_gets_a_second_turn_at_a_border))
