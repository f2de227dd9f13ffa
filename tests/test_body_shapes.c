/* What the host reads back from a body: forces, pieces, and what breaks off. */
#include "rigid_support.h"

#include <math.h>

static scree_forces forces_on(const scree_world *world, scree_body body) {
    scree_forces found;
    assert_ok(scree_world_body_forces(world, &body, 1, 2, &found));
    return found;
}

TEST(buoyancy_is_the_weight_of_what_is_displaced) {
    scree_world *world = create(sized(512, 256));
    const scree_body deep = add_box(world, 30, 20, "metal", POSE(64, 200, 0.4)),
                     layered = add_box(world, 20, 40, "wood", POSE(130, 128, 0)),
                     tilted = add_box(world, 60, 10, "wood", POSE(250, 100, 0.3)),
                     boat = add_body(world, box_sprite(40, 40, 2, STONE), POSE(350, 200, 0)),
                     dry = add_box(world, 20, 20, "wood", POSE(450, 40, 0));
    scree_body raft[3];
    for (int i = 0; i < 3; i++) raft[i] = add_box(world, 20, 20, "wood", POSE(420 + 20 * i, 200, 0));
    assert_ok(scree_world_flood(world, 0, 255, RECT(0, 128, 512, 128), WATER, NULL));
    const scree_filter air = scree_filter_of(SCREE_ANY_AIR);
    assert_ok(scree_world_paint(world, scree_area_rect(RECT(0, 100, 512, 28)), OIL, &air, NULL));
    assert_between(forces_on(world, deep).buoyancy, 2 * 600 * 1000, 2 * 600 * 1000);
    assert_between(forces_on(world, deep).force.y, -2 * 600 * 1000, -2 * 600 * 1000);
    /* The lever is in cells. Shears round each cell to the grid, which puts this raster's centre 0.115 off.
     */
    assert_between(forces_on(world, deep).torque / forces_on(world, deep).buoyancy, -0.125, 0.125);
    assert_between(forces_on(world, layered).buoyancy, 2 * 400 * 1850, 2 * 400 * 1850);
    assert_between(forces_on(world, tilted).submerged, 280, 320);
    assert_between(forces_on(world, tilted).torque / forces_on(world, tilted).buoyancy, -16, -9);
    assert_between(forces_on(world, boat).submerged, 1600, 1600);
    assert_between(forces_on(world, raft[1]).submerged, 400, 400);
    assert_between(forces_on(world, dry).force.y, 0, 0);
    scree_world_destroy(world);
}

TEST(a_body_just_outside_a_flooded_world_is_dry) {
    scree_world *world = create(sized(130, 130));
    fill(world, scree_world_bounds(world), WATER);
    const scree_body beside = add_box(world, 10, 10, "wood", POSE(160, 30, 0)),
                     below = add_box(world, 10, 10, "wood", POSE(40, 170, 0));
    settle(world, 10);
    assert_between(forces_on(world, beside).submerged, 0, 0);
    assert_between(forces_on(world, below).submerged, 0, 0);
    scree_world_destroy(world);
}

TEST(a_body_in_a_snug_pit_is_wet_only_if_the_pit_opens_to_the_lake) {
    for (int roof = 0; roof < 2; roof++) {
        scree_world *world = create(sized(200, 200));
        fill(world, RECT(0, 100, 200, 100), STONE);
        fill(world, RECT(90, 100 + roof, 20, 50 - roof), AIR);
        const scree_body body = add_box(world, 20, 20, "wood", POSE(100, 140, 0));
        assert_ok(scree_world_flood(world, 0, 99, RECT(0, 50, 200, 150), WATER, NULL));
        assert_between(forces_on(world, body).submerged, roof ? 0 : 400, roof ? 0 : 400);
        scree_world_destroy(world);
    }
}

TEST(drag_opposes_a_move_and_grows_with_viscosity) {
    double drags[2];
    for (int thick = 0; thick < 2; thick++) {
        scree_world_def def = sized(200, 200);
        def.momentum = false; /* So that the lake stays still. */
        scree_world *world = create(def);
        const scree_body body = add_box(world, 20, 20, "metal", POSE(100, 100, 0));
        assert_ok(scree_world_flood(world, 0, 0, RECT(0, 0, 200, 200), thick ? OIL : WATER, NULL));
        move_body(world, body, POSE(102, 99, 0.05));
        const scree_forces found = forces_on(world, body);
        assert_true(found.drag.x < 0 && found.torque < 0);
        assert_between(found.drag.y / found.drag.x, -0.501, -0.499);
        drags[thick] = -found.drag.x;
        step(world, 1);
        assert_between(forces_on(world, body).drag.x, 0, 0);
        scree_world_destroy(world);
    }
    assert_between(drags[1] / drags[0], 1.5, 10);
}

TEST(a_load_presses_where_it_lies) {
    scree_world *world = create(sized(200, 200));
    const scree_body shelf = add_box(world, 100, 6, "wood", POSE(100, 133, 0));
    fill(world, RECT(120, 120, 10, 10), SAND);
    fill(world, RECT(70, 110, 10, 10), SAND);
    assert_between(forces_on(world, shelf).load, 2 * 100 * 1600, 2 * 100 * 1600);
    assert_between(forces_on(world, shelf).torque / forces_on(world, shelf).load, 24.999, 25.001);
    assert_ok(scree_world_flood(world, 0, 0, RECT(0, 0, 200, 200), WATER, NULL));
    assert_between(forces_on(world, shelf).load, 2 * 200 * 600, 2 * 200 * 600);
    scree_world_destroy(world);
}

static double cross(scree_vertex from, scree_vertex to, double x, double y) {
    return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
}

/* Negative outside. */
static double depth_in(scree_piece_list pieces, double x, double y) {
    double deepest = -1e9;
    for (const scree_piece *each = pieces.items; each < pieces.items + pieces.count; each++) {
        double depth = 1e9;
        for (uint32_t i = 0; i < each->vertex_count; i++) {
            const scree_vertex from = each->vertices[i], to = each->vertices[(i + 1) % each->vertex_count];
            depth = fmin(depth, cross(from, to, x, y) / hypotf(to.x - from.x, to.y - from.y));
        }
        deepest = fmax(deepest, depth);
    }
    return deepest;
}

static void assert_pieces_fit(scree_world *world, scree_body body, scree_piece_list pieces) {
    double mass = 0;
    for (const scree_piece *each = pieces.items; each < pieces.items + pieces.count; each++) {
        assert_between(each->vertex_count, 3, 8);
        for (uint32_t i = 0, n = each->vertex_count; i < n; i++)
            assert_true(cross(each->vertices[i], each->vertices[(i + 1) % n], each->vertices[(i + 2) % n].x,
                              each->vertices[(i + 2) % n].y) > 0);
        mass += each->mass.mass;
    }
    const scree_body_info info = info_of(world, body);
    assert_between(mass, info.mass.mass, info.mass.mass);
    scree_prefab sprite;
    assert_ok(scree_body_copy_sprite(world, body, &sprite));
    for (int32_t i = 0; i < sprite.width * sprite.height; i++) {
        const int32_t x = info.sprite.x + i % sprite.width, y = info.sprite.y + i / sprite.width;
        const double depth = depth_in(pieces, x + 0.5, y + 0.5);
        assert_true(sprite.cells[i] == SCREE_NO_MATERIAL ? depth <= 1.5 : depth >= -1.5);
    }
    scree_prefab_destroy(&sprite);
}

TEST(pieces_are_convex_and_follow_the_sprite) {
    uint64_t seed = 3;
    scree_world *world = create(sized(200, 200));
    for (int round = 0; round < 60; round++) {
        fill(world, RECT(0, 0, 200, 200), AIR);
        for (int i = 0; i <= round % 12; i++) {
            const int32_t x = roll(&seed, 30, 70), y = roll(&seed, 30, 70);
            assert_ok(scree_world_paint(world, scree_area_disc(x, y, i ? roll(&seed, 0, 12) : 28),
                                        i % 2 ? AIR : STONE, NULL, NULL));
        }
        if (round % 5 == 4) sprinkle(world, RECT(0, 0, 100, 100), AIR, 10, seed);
        scree_prefab sprite;
        assert_ok(scree_world_copy(world, RECT(0, 0, 100, 100), NULL, &sprite));
        const scree_body body = add_body(world, sprite, POSE(150, 150, 0));
        scree_piece_list pieces;
        assert_ok(scree_body_pieces(world, body, 1, &pieces));
        assert_pieces_fit(world, body, pieces);
        if (round == 0) assert_between(pieces.count, 2, 5);
        assert_ok(scree_body_destroy(world, body));
    }
    const scree_body crate = add_box(world, 31, 20, "wood", POSE(150, 150, 1));
    scree_piece_list pieces;
    assert_ok(scree_body_pieces(world, crate, 0.5f, &pieces));
    assert_true(pieces.count == 1 && pieces.items->vertex_count == 4);
    assert_true(pieces.items->vertices[0].x == 8 && pieces.items->vertices[0].y == -5);
    const scree_mass mass = info_of(world, crate).mass;
    assert_true(mass.mass == 620 * 700 && mass.centre.x == 0.5 && mass.centre.y == 0);
    assert_between(mass.inertia / (mass.mass * (31 * 31 + 20 * 20) / 12), 0.999999, 1.000001);
    scree_world_destroy(world);
}

TEST(a_body_that_is_dug_through_splits_in_place) {
    scree_world *world = create(sized(200, 200));
    const scree_material wood = scree_world_material(world, "wood");
    const scree_body plank = add_box(world, 120, 12, "wood", POSE(100, 100, 0.5));
    uint64_t dug[SCREE_MAX_MATERIALS];
    assert_ok(scree_world_dig(world, scree_area_rect(RECT(115, 0, 5, 200)), NULL, dug));
    assert_int_equal(count_all(world, wood), 1440 - dug[wood]);
    scree_material *before = read_cells(world, RECT(0, 0, 200, 200));
    step(world, 1);
    const scree_body_event_list events = scree_world_body_events(world);
    assert_int_equal(events.count, 2);
    assert_true(events.items[0].type == SCREE_BODY_SPLIT_OFF && events.items[0].parent.index == plank.index);
    assert_int_equal(events.items[1].type, SCREE_BODY_RESHAPED);
    const scree_body_info large = info_of(world, plank), small = info_of(world, events.items[0].body);
    assert_int_equal(large.cell_count + small.cell_count, 1440 - dug[wood]);
    assert_true(small.cell_count < large.cell_count && small.mass.centre.x > 30 &&
                small.pose.angle == large.pose.angle);
    scree_material *after = read_cells(world, RECT(0, 0, 200, 200));
    assert_memory_equal(before, after, 200 * 200 * sizeof *after);
    assert_int_equal(scree_world_next_body(world, scree_world_next_body(world, (scree_body){0})).index, 1);
    free(before);
    free(after);
    scree_world_destroy(world);
}

TEST(a_moving_body_burns_dissolves_and_is_blown_away) {
    for (int way = 0; way < 3; way++) {
        scree_world *world = create(sized(200, 200));
        const scree_body body = add_box(world, 16, 16, "wood", POSE(100, 150, 0));
        if (way == 0) assert_ok(scree_world_ignite(world, scree_area_disc(93, 157, 4)));
        if (way == 1)
            assert_ok(scree_world_flood(world, 0, 199, RECT(0, 100, 200, 100),
                                        scree_world_material(world, "acid"), NULL));
        if (way == 2)
            assert_ok(scree_world_explode(world, &(scree_blast){100, 150, 30, .energy = 9999}, NULL));
        uint32_t reshaped = 0, gone = 0;
        for (int i = 0; i < 3000 && scree_world_stats(world).bodies; i++) {
            (void)scree_body_set_pose(world, body, POSE(100 + 20 * sin(i * 0.02), 150, i * 0.01));
            step(world, 1);
            reshaped += count_events(world, SCREE_BODY_RESHAPED);
            gone += count_events(world, SCREE_BODY_GONE);
        }
        assert_true(gone && (way == 2 || reshaped > 20));
        assert_int_equal(count_named(world, "wood"), 0);
        assert_int_equal(scree_body_describe(world, body, &(scree_body_info){0}), SCREE_NOT_FOUND);
        scree_world_destroy(world);
    }
}

TEST(a_new_material_set_reaches_a_body) {
    scree_world *world = create(sized(100, 100));
    fill(world, RECT(0, 60, 100, 40), STONE);
    scree_prefab sprite = box_sprite(20, 20, 0, scree_world_material(world, "metal"));
    for (int i = 0; i < 400; i += 2)
        sprite.cells[i / 20 * 20 + i % 20 / 2] = scree_world_material(world, "ice");
    const scree_body body = add_body(world, sprite, POSE(50, 55, 0));
    const scree_materials_def all = scree_materials_def_default();
    scree_material_def defs[] = {all.materials[AIR], all.materials[SAND], all.materials[STONE]};
    defs[2].rubble[0] = '\0';
    scree_materials *set;
    assert_ok(
        scree_materials_create(&(scree_materials_def){.materials = defs, .material_count = 3}, &set, NULL));
    assert_ok(scree_world_migrate_materials(
        world, set, (scree_replacement[]){{"metal", "stone"}, {"ice", "sand"}}, 2, NULL));
    for (int i = 0; i < 2; i++, step(world, 30))
        assert_true(count_named(world, "sand") == 200 && count_named(world, "stone") == 4200);
    assert_between(info_of(world, body).mass.mass, 200 * 2600, 200 * 2600);
    scree_materials_destroy(set);
    scree_world_destroy(world);
}

/* Box2D 3 welds vertices within 0.02, and drops those within 0.01 of an edge. */
TEST(pieces_are_coarse_enough_for_an_engine_at_any_scale) {
    scree_world *world = create(sized(200, 200));
    for (int round = 0; round < 40; round++) {
        fill(world, RECT(0, 0, 64, 64), AIR);
        assert_ok(scree_world_paint(world, scree_area_disc(30, 30, 3 + round % 27), STONE, NULL, NULL));
        sprinkle(world, RECT(0, 0, 64, 64), AIR, round % 4 * 10, (uint64_t)round);
        scree_prefab sprite;
        assert_ok(scree_world_copy(world, RECT(0, 0, 64, 64), NULL, &sprite));
        const scree_body body = add_body(world, sprite, POSE(150, 150, 0));
        const float scale = 1.0f / (float)(16 << round % 5);
        scree_piece_list pieces;
        assert_ok(scree_body_pieces(world, body, scale, &pieces));
        double mass = 0;
        for (uint32_t i = 0; i < pieces.count; i++) mass += pieces.items[i].mass.mass;
        for (const scree_piece *each = pieces.items; each < pieces.items + pieces.count; each++)
            for (uint32_t i = 0, n = each->vertex_count; i < n; i++) {
                const scree_vertex from = each->vertices[i], at = each->vertices[(i + 1) % n],
                                   to = each->vertices[(i + 2) % n];
                assert_between(hypotf(at.x - from.x, at.y - from.y), 0.0201, 99);
                assert_between(cross(from, at, to.x, to.y) / hypotf(to.x - from.x, to.y - from.y), 0.0101,
                               99);
                assert_between(hypotf(at.x + 1.5f * scale, at.y + 1.5f * scale), 0,
                               (5 + round % 27) * scale + 0.04);
            }
        assert_between(mass, info_of(world, body).mass.mass, info_of(world, body).mass.mass);
        assert_ok(scree_body_destroy(world, body));
    }
    scree_world_destroy(world);
}

RUN_TESTS(T(pieces_are_coarse_enough_for_an_engine_at_any_scale),
          T(buoyancy_is_the_weight_of_what_is_displaced), T(a_body_just_outside_a_flooded_world_is_dry),
          T(a_body_in_a_snug_pit_is_wet_only_if_the_pit_opens_to_the_lake),
          T(drag_opposes_a_move_and_grows_with_viscosity), T(a_load_presses_where_it_lies),
          T(pieces_are_convex_and_follow_the_sprite), T(a_body_that_is_dug_through_splits_in_place),
          T(a_moving_body_burns_dissolves_and_is_blown_away), T(a_new_material_set_reaches_a_body))
