/* Bodies in the grid: their rasters, and what they displace. */
#include "grid/flood_fill.h"
#include "rigid_support.h"
#include "world/world.h"

#include <math.h>

static scree_prefab ragged_sprite(const scree_world *world, uint64_t *seed, int32_t most) {
    const scree_material kinds[] = {STONE, scree_world_material(world, "metal"), SCREE_NO_MATERIAL, AIR};
    const int32_t width = roll(seed, 1, most);
    scree_prefab sprite = box_sprite(width, roll(seed, 1, most), 0, STONE);
    for (int32_t i = 1; i < sprite.width * sprite.height; i++) sprite.cells[i] = kinds[roll(seed, 0, 3)];
    return sprite;
}

TEST(each_cell_is_printed_once_and_near_its_true_place) {
    uint64_t seed = 1;
    for (int round = 0; round < 120; round++) {
        scree_world_def def = sized(256, 256);
        do def.simd = (scree_simd)roll(&seed, 1, SCREE_SIMD_COUNT - 1);
        while (!scree_simd_available(def.simd));
        scree_world *world = create(def);
        scree_prefab sprite = ragged_sprite(world, &seed, round % 2 ? 32 : 100);
        const double angle = round < 16 ? round * M_PI / 4 : roll(&seed, -7000, 7000) / 1000.0;
        const scree_pose pose = POSE(100 + round % 50, 150 - round % 47, angle);
        scree_body body;
        assert_ok(scree_body_create(world, &(scree_body_def){.sprite = sprite, .pose = POSE(128, 128, 1)},
                                    &body, NULL));
        move_body(world, body, pose);
        const rigid *inside = store_slot(&world->sim.bodies, 0)->body;
        const shears by = scree_shears_of(inside->placed);
        uint64_t stone = 0;
        FOR_EACH_CELL (cell, inside->extent) {
            const scree_material wanted =
                sprite.cells[(cell.y - inside->extent.y0) * sprite.width + cell.x - inside->extent.x0];
            const scree_point at = cell_in_world(&by, cell), back = cell_in_sprite(&by, at);
            const double x = cell.x + 0.5, y = cell.y + 0.5;
            assert_int_equal(scree_world_get(world, at.x, at.y), wanted == SCREE_NO_MATERIAL ? AIR : wanted);
            assert_true(back.x == cell.x && back.y == cell.y);
            assert_between(hypot(at.x + 0.5 - pose.position.x - x * cos(angle) + y * sin(angle),
                                 at.y + 0.5 - pose.position.y - x * sin(angle) - y * cos(angle)),
                           0, 2.2);
            stone += wanted == STONE;
        }
        assert_int_equal(count_shown(world, RECT(0, 0, 256, 256), STONE), stone);
        scree_prefab_destroy(&sprite);
        scree_world_destroy(world);
    }
}

TEST(a_wall_one_cell_thick_holds_at_any_angle) {
    for (int turn = 0; turn < 200; turn++) {
        scree_world *world = create(sized(128, 128));
        add_body(world, box_sprite(40 + turn % 30, 30 + turn % 11, 1, STONE), POSE(64, 64, turn * 0.0317));
        const scree_filter air = scree_filter_of(SCREE_ANY_AIR);
        assert_ok(scree_world_paint(world, scree_area_disc(64, 64, 11), turn % 2 ? WATER : SAND, &air, NULL));
        assert_ok(scree_world_paint(world, scree_area_disc(64, 64, 13), GAS, &air, NULL));
        step(world, 80);
        for (scree_material each = SAND; each <= GAS; each++)
            assert_int_equal(
                count_in(world, RECT(0, 112, 128, 16), each) + count_in(world, RECT(0, 0, 128, 16), each), 0);
        /* Nor is there a way out by the sides of cells. */
        cell_filter open;
        assert_ok(scree_filter_init(&open, &world->sim.cells, NULL, SCREE_ANYTHING & ~SCREE_ANY_SOLID));
        flood_fill fill = {&world->edits.flood, &open, world->sim.cells.bounds, .most_chunks = 9};
        scree_flood_start(&fill, 64, 64);
        for (const flood_part *part; (part = scree_flood_next(&fill));)
            assert_int_equal(part->cells.columns[part->x * 63], 0);
        scree_world_destroy(world);
    }
}

/* With momentum, a sudden stop can throw a few drops over an open rim. */
TEST(a_bucket_carries_its_water) {
    enum { CALM, LIDDED, OPEN };
    for (int kind = CALM; kind <= OPEN; kind++) {
        scree_world_def def = sized(400, 300);
        def.momentum = kind != CALM;
        scree_world *world = create(def);
        scree_prefab sprite = box_sprite(40, 60, 2, STONE);
        for (int i = 0; i < 2 * 40 && kind != LIDDED; i++) sprite.cells[i] = AIR;
        const scree_body bucket = add_body(world, sprite, POSE(50, 250, 0));
        fill(world, RECT(32, 258, 36, 20), WATER);
        for (int i = 1; i <= 60; i++) move_body(world, bucket, POSE(50 + i * 3, 250 - i * 3, 0));
        settle(world, 1000);
        assert_between(36 * 20 - count_in(world, info_of(world, bucket).cells, WATER), 0,
                       kind == OPEN ? 7 : 0);
        scree_world_destroy(world);
    }
}

TEST(a_plough_pushes_its_heap) {
    scree_world *world = create(sized(300, 100));
    fill(world, RECT(60, 92, 60, 8), SAND);
    const scree_body blade = add_box(world, 8, 80, "metal", POSE(20, 60, 0));
    for (int i = 0; i < 240; i++) move_body(world, blade, POSE(20 + i / 2.0, 60, 0));
    settle(world, 500);
    assert_int_equal(count_in(world, RECT(140, 0, 160, 100), SAND), 60 * 8);
    scree_world_destroy(world);
}

TEST(a_full_sealed_tank_holds_what_is_displaced_until_there_is_room) {
    scree_world *world = create(sized(200, 200));
    fill(world, RECT(20, 60, 160, 140), STONE);
    fill(world, RECT(30, 70, 140, 120), WATER);
    const scree_body body = add_box(world, 30, 20, "metal", POSE(70, 100, 0.3));
    for (int i = 0; i < 40; i++) {
        move_body(world, body, POSE(70 + i * 1.5, 100 + i, 0.3 + i * 0.05));
        assert_int_equal(count_all(world, WATER), 140 * 120);
        assert_int_equal(count_in(world, RECT(30, 70, 140, 120), WATER), 140 * 120);
    }
    settle(world, 200);
    assert_int_equal(scree_world_stats(world).held_particles, 600);
    assert_ok(scree_body_destroy(world, body));
    settle(world, 200);
    assert_int_equal(count_shown(world, RECT(30, 70, 140, 120), WATER), 140 * 120);
    scree_world_destroy(world);
}

TEST(hidden_cells_are_counted_and_come_back) {
    scree_world *world = create(sized(128, 128));
    const scree_material wood = scree_world_material(world, "wood");
    fill(world, RECT(0, 100, 128, 28), STONE);
    const scree_body one = add_box(world, 20, 20, "wood", POSE(3, 95, 0.5)),
                     other = add_box(world, 20, 20, "wood", POSE(12, 85, 0));
    settle(world, 10);
    assert_between(count_shown(world, RECT(0, 0, 128, 128), wood), 400, 650);
    assert_int_equal(count_all(world, wood), 800);
    assert_int_equal(count_all(world, STONE), 128 * 28);
    move_body(world, one, POSE(-500, 40, 0));
    settle(world, 10);
    assert_int_equal(count_shown(world, RECT(2, 75, 20, 20), wood), 400);
    assert_int_equal(count_all(world, wood), 800);
    assert_int_equal(scree_world_body_at(world, 12, 85).index, other.index);
    assert_int_equal(scree_world_body_at(world, 12, 110).generation, 0);
    scree_world_destroy(world);
}

TEST(bodies_that_move_together_leave_no_gap) {
    scree_world *world = create(sized(128, 300));
    scree_body stack[3];
    for (int i = 0; i < 3; i++) stack[i] = add_box(world, 20, 20, "stone", POSE(64, 20 + 20 * i, 0));
    for (int32_t drop = 7; drop < 200; drop += 7) {
        for (int i = 0; i < 3; i++)
            assert_ok(scree_body_set_pose(world, stack[i], POSE(64, 20 + 20 * i + drop, 0)));
        step(world, 1);
        assert_int_equal(count_shown(world, RECT(54, 10 + drop, 20, 60), STONE), 1200);
    }
    scree_world_destroy(world);
}

TEST(a_body_at_rest_sleeps_and_bakes_whole) {
    scree_world *world = create(sized(200, 128));
    fill(world, RECT(0, 110, 200, 18), STONE);
    const scree_body body =
        add_body(world, box_sprite(40, 30, 1, scree_world_material(world, "wood")), POSE(64, 92, 0.6));
    fill(world, RECT(50, 0, 30, 20), SAND);
    settle(world, 800); /* The last grains creep off its tilted lid for about 660 steps. */
    move_body(world, body, POSE(64.1, 91.9, 0.6001));
    assert_int_equal(scree_world_stats(world).awake_chunks, 0);
    assert_ok(scree_body_bake(world, body));
    settle(world, 100);
    assert_int_equal(count_shown(world, RECT(0, 0, 200, 128), scree_world_material(world, "wood")), 136);
    bool left_behind;
    assert_ok(scree_world_dig(world, scree_area_rect(RECT(0, 0, 200, 128)), NULL, NULL));
    assert_ok(scree_world_overlaps(world, RECT(0, 0, 200, 128), NULL, &left_behind));
    assert_false(left_behind);
    scree_world_destroy(world);
}

TEST(equal_poses_give_equal_bits) {
    uint64_t hashes[3];
    for (int i = 0; i < 3; i++) {
        scree_world *world = create_scene("mixed", sized(128, 128));
        const double error = i == 1 ? 1e-6 : i == 2 ? 0.01 : 0;
        const scree_body body = add_box(world, 20, 20, "wood", POSE(40, 40, 0));
        move_body(world, body, POSE(43.25 + error, 41 - error, 0.25 + error + (i == 1) * 2 * M_PI));
        hashes[i] = scree_world_hash(world);
        scree_world_destroy(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
    assert_int_not_equal(hashes[0], hashes[2]);
}

static void assert_refused(scree_world *world, scree_prefab sprite, scree_pose pose, scree_status status,
                           const char *cause) {
    scree_body body = {0};
    scree_error error;
    assert_int_equal(
        scree_body_create(world, &(scree_body_def){.sprite = sprite, .pose = pose}, &body, &error), status);
    assert_mentions(error.message, cause);
    assert_int_equal(body.generation, 0);
    scree_prefab_destroy(&sprite);
}

TEST(bad_input_changes_nothing) {
    scree_world *world = create_scene("mixed", sized(128, 128));
    const scree_body stale = add_box(world, 9, 9, "wood", POSE(9, 9, 0));
    assert_ok(scree_body_destroy(world, stale));
    const scree_body body = add_box(world, 9, 9, "wood", POSE(60, 60, 0));
    assert_int_equal(body.index, stale.index);
    const uint64_t hash = scree_world_hash(world);
    assert_refused(world, (scree_prefab){0}, POSE(5, 5, 0), SCREE_BAD_ARGUMENT, "no cells");
    assert_refused(world, box_sprite(4, 4, 0, AIR), POSE(5, 5, 0), SCREE_BAD_ARGUMENT, "see-through");
    assert_refused(world, box_sprite(4, 4, 0, WATER), POSE(5, 5, 0), SCREE_BAD_ARGUMENT, "water");
    assert_refused(world, box_sprite(4, 4, 0, 999), POSE(5, 5, 0), SCREE_BAD_ARGUMENT, "unknown");
    assert_refused(world, box_sprite(513, 4, 0, STONE), POSE(5, 5, 0), SCREE_TOO_LARGE, "513x4");
    const scree_pose bad[] = {POSE(NAN, 5, 0), POSE(5, INFINITY, 0), POSE(5, 5, NAN),
                              POSE(5, 5, 1e7), POSE(-1025, 5, 0),    POSE(5, 1e300, 0)};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_refused(world, box_sprite(4, 4, 0, STONE), bad[i], SCREE_BAD_ARGUMENT, "pose");
        assert_int_equal(scree_body_set_pose(world, body, bad[i]), SCREE_BAD_ARGUMENT);
    }
    const scree_body gone[] = {stale, {0, 0}, {7, 1}};
    for (size_t i = 0; i < COUNT_OF(gone); i++) {
        assert_int_equal(scree_body_set_pose(world, gone[i], POSE(5, 5, 0)), SCREE_NOT_FOUND);
        assert_int_equal(scree_body_bake(world, gone[i]), SCREE_NOT_FOUND);
        assert_int_equal(scree_body_destroy(world, gone[i]), SCREE_NOT_FOUND);
        assert_int_equal(scree_world_body_forces(world, &gone[i], 1, 1, &(scree_forces){0}), SCREE_NOT_FOUND);
    }
    assert_int_equal(scree_world_hash(world), hash);
    scree_world_destroy(world);
}

TEST(the_largest_body_turns_whole) {
    scree_world *world = create_scene("mixed", sized(900, 900));
    const uint64_t sand = count_all(world, SAND);
    const scree_body body = add_box(world, 512, 512, "stone", POSE(400, 450, 0.7));
    for (int i = 0; i < 4; i++) move_body(world, body, POSE(400 + 25 * i, 450, 0.7 + 0.05 * i));
    assert_int_equal(count_shown(world, RECT(0, 0, 900, 900), STONE), 512 * 512);
    assert_int_equal(count_all(world, SAND), sand);
    scree_world_destroy(world);
}

TEST(a_body_leaves_no_storage_in_its_wake) {
    scree_world *world = create(sized(2048, 256));
    const scree_body body = add_box(world, 20, 20, "wood", POSE(20, 70, 0));
    for (int x = 30; x < 2000; x += 10) move_body(world, body, POSE(x, 70, x * 0.01));
    assert_ok(scree_body_destroy(world, body));
    step(world, 2);
    assert_int_equal(scree_world_stats(world).stored_chunks, 0);
    scree_world_destroy(world);
}

TEST(a_sealed_body_leaks_neither_way_as_it_moves_and_turns) {
    uint64_t seed = 4;
    for (int round = 0; round < 36; round++) {
        scree_world *world = create(sized(400, 400));
        const int32_t side = round % 4 == 3 ? 70 : 40, wall = (int32_t[]){1, 2, 6}[round / 3 % 3],
                      inner = side - 2 * wall;
        scree_pose pose = POSE(200, 60, 0);
        const scree_body tank = add_body(world, box_sprite(side, side, wall, STONE), pose);
        /* Empty in a lake, half full in the air, and brim full in another liquid. */
        /* A wall one cell thick takes some of the room for its plugs as it turns. */
        const int32_t depth = min_i32(inner * (round % 3) / 2, wall > 1 ? inner : inner / 2);
        fill(world, RECT(200 - inner / 2, 60 + inner / 2 - depth, inner, depth), WATER);
        if (round % 3 != 1) fill(world, RECT(0, 120, 400, 280), round % 3 ? OIL : WATER);
        const scree_pose speed =
            POSE(roll(&seed, -20, 20) / 10.0, roll(&seed, 20, 40) / 10.0, roll(&seed, -90, 90) / 1000.0);
        for (int i = 1; i <= 60; i++)
            move_body(world, tank,
                      pose = POSE(200 + speed.position.x * i, 60 + speed.position.y * i, speed.angle * i));
        for (int i = 59; i >= 0; i--)
            move_body(world, tank, pose = POSE(pose.position.x, pose.position.y, speed.angle * i));
        step(world, 100);
        const scree_rect inside = RECT((int32_t)floor(pose.position.x + 0.5) - inner / 2,
                                       (int32_t)floor(pose.position.y + 0.5) - inner / 2, inner, inner);
        assert_int_equal(count_in(world, inside, WATER), inner * depth);
        assert_int_equal(count_in(world, inside, OIL), 0);
        scree_world_destroy(world);
    }
}

TEST(baking_one_body_looks_at_no_other) {
    scree_world *world = create(sized(100, 100));
    const scree_body baked = add_box(world, 10, 10, "wood", POSE(20, 20, 0)),
                     dug = add_box(world, 10, 10, "wood", POSE(40, 20, 0));
    fill(world, RECT(0, 20, 100, 1), AIR);
    assert_ok(scree_body_bake(world, baked));
    assert_int_equal(info_of(world, dug).cell_count, 100);
    assert_int_equal(count_named(world, "wood"), 180);
    /* But one that is made over the gap must not be taken for part of it. */
    add_box(world, 10, 1, "metal", POSE(40, 20, 0));
    step(world, 1);
    assert_true(count_named(world, "wood") == 180 && count_named(world, "metal") == 10);
    scree_world_destroy(world);
}

RUN_TESTS(T(a_sealed_body_leaks_neither_way_as_it_moves_and_turns), T(baking_one_body_looks_at_no_other),
          T(a_body_leaves_no_storage_in_its_wake), T(each_cell_is_printed_once_and_near_its_true_place),
          T(a_wall_one_cell_thick_holds_at_any_angle), T(a_bucket_carries_its_water),
          T(a_plough_pushes_its_heap), T(a_full_sealed_tank_holds_what_is_displaced_until_there_is_room),
          T(hidden_cells_are_counted_and_come_back), T(bodies_that_move_together_leave_no_gap),
          T(a_body_at_rest_sleeps_and_bakes_whole), T(equal_poses_give_equal_bits),
          T(bad_input_changes_nothing), T(the_largest_body_turns_whole))
