#include "rigid_support.h"

/* A slab that hangs from the ceiling by a stem, and a platform that floats close by. */
static scree_world *create_cave(scree_collapse collapse, const char *stem) {
    scree_world_def def = sized(400, 300);
    def.collapse = collapse;
    scree_world *world = create(def);
    fill_named(world, RECT(126, 0, 4, 64), stem);
    fill(world, RECT(60, 64, 140, 70), STONE);
    fill_named(world, RECT(133, 20, 30, 4), "glass");
    step(world, 2);
    return world;
}

static void cut_stem(scree_world *world) {
    fill(world, RECT(126, 0, 4, 64), AIR);
    fill(world, RECT(170, 10, 4, 40), AIR);
    step(world, 1);
}

TEST(by_default_terrain_floats) {
    scree_world *world = create_cave(SCREE_COLLAPSE_NONE, "stone");
    cut_stem(world);
    assert_ok(scree_world_set_collapse(world, SCREE_COLLAPSE_TO_RUBBLE, 0));
    settle(world, 5);
    assert_int_equal(count_in(world, RECT(60, 64, 140, 70), STONE), 140 * 70);
    assert_int_equal(scree_world_set_collapse(world, 3, 0), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_set_collapse(world, SCREE_COLLAPSE_TO_RUBBLE, 513), SCREE_BAD_ARGUMENT);
    scree_world_destroy(world);
}

TEST(an_island_crumbles_and_what_was_not_disturbed_stays) {
    scree_world *world = create_cave(SCREE_COLLAPSE_TO_RUBBLE, "stone");
    fill(world, RECT(126, 30, 3, 2), AIR);
    step(world, 1);
    assert_int_equal(count_named(world, "gravel"), 0);
    cut_stem(world);
    settle(world, 2000);
    assert_int_equal(count_in(world, RECT(0, 200, 400, 100), scree_world_material(world, "gravel")),
                     140 * 70);
    assert_int_equal(count_named(world, "glass"), 120);
    assert_ok(scree_world_set(world, 133, 20, AIR));
    step(world, 1);
    assert_int_equal(count_all(world, SAND), 119);
    scree_world_destroy(world);
}

TEST(an_island_becomes_a_body_where_it_was) {
    scree_world *world = create_cave(SCREE_COLLAPSE_TO_BODIES, "stone");
    cut_stem(world);
    assert_int_equal(count_events(world, SCREE_BODY_COLLAPSED), 1);
    const scree_body body = scree_world_body_events(world).items->body;
    assert_int_equal(info_of(world, body).cell_count, 140 * 70);
    assert_int_equal(count_shown(world, RECT(60, 64, 140, 70), STONE), 140 * 70);
    move_body(world, body, POSE(130, 139, 0));
    assert_int_equal(count_shown(world, RECT(60, 104, 140, 70), STONE), 140 * 70);
    assert_int_equal(count_all(world, STONE), 140 * 70);
    scree_world_destroy(world);
}

static void eat_wood(void *wood, scree_window *window) {
    const scree_rect dirty = scree_window_dirty(window);
    for (int32_t x = dirty.x; x < dirty.x + dirty.width; x++)
        if (scree_window_get(window, x, 5) == *(scree_material *)wood) scree_window_set(window, x, 5, AIR);
}

TEST(fire_acid_a_blast_and_a_rule_all_cut) {
    for (int way = 0; way < 4; way++) {
        scree_world *world = create_cave(SCREE_COLLAPSE_TO_BODIES, "wood");
        scree_material wood = scree_world_material(world, "wood");
        scree_rule_def rule = scree_rule_def_default();
        rule.run = eat_wood;
        rule.context = &wood;
        if (way == 0) assert_ok(scree_world_ignite(world, scree_area_rect(RECT(126, 50, 4, 9))));
        if (way == 1) {
            fill_named(world, RECT(100, 0, 26, 40), "glass");
            fill_named(world, RECT(102, 0, 24, 36), "acid");
        }
        if (way == 2) assert_ok(scree_world_explode(world, &(scree_blast){128, 50, .radius_cells = 8}, NULL));
        if (way == 3) assert_ok(scree_world_add_rule(world, &rule));
        for (int i = 0; i < 900 && !scree_world_body_at(world, 180, 120).generation; i++) step(world, 1);
        assert_int_not_equal(scree_world_body_at(world, 180, 120).generation, 0);
        scree_world_destroy(world);
    }
}

TEST(a_whole_chunk_can_be_the_cut) {
    scree_world_def def = sized(320, 320);
    def.collapse = SCREE_COLLAPSE_TO_RUBBLE;
    scree_world *world = create(def);
    fill(world, RECT(0, 64, 64, 64), STONE);
    fill_named(world, RECT(64, 64, 64, 64), "spring");
    fill_named(world, RECT(64, 64, 64, 64), "tnt");
    fill(world, RECT(0, 64, 64, 64), AIR);
    scree_world *copy = duplicate(world, (scree_load_def){0});
    settle(world, 500);
    settle(copy, 500);
    /* It has no rubble, so it falls as it is. */
    assert_int_equal(count_shown(world, RECT(0, 230, 320, 90), scree_world_material(world, "tnt")), 64 * 64);
    assert_int_equal(scree_world_hash(copy), scree_world_hash(world));
    scree_world_destroy(copy);
    scree_world_destroy(world);
}

TEST(an_island_past_the_limit_or_the_active_areas_stays_up) {
    for (int way = 0; way < 3; way++) {
        scree_world *world = create_cave(SCREE_COLLAPSE_TO_RUBBLE, "stone");
        assert_ok(scree_world_set_collapse(world, SCREE_COLLAPSE_TO_RUBBLE, way ? 140 : 139));
        if (way == 1) assert_ok(scree_world_set_active_areas(world, &RECT(0, 0, 192, 300), 1));
        cut_stem(world);
        assert_int_equal(count_all(world, STONE), way == 2 ? 0 : 140 * 70);
        scree_world_destroy(world);
    }
}

TEST(a_solid_without_rubble_heaps_up_on_the_bed_of_a_lake) {
    scree_world *world = create(sized(400, 400));
    const scree_material tnt = scree_world_material(world, "tnt");
    fill(world, RECT(0, 340, 400, 60), WATER);
    fill(world, RECT(150, 20, 100, 100), tnt);
    fill(world, RECT(140, 130, 60, 30), SAND);
    const scree_body raft = add_box(world, 30, 6, "wood", POSE(240, 200, 0));
    assert_ok(scree_world_set_collapse(world, SCREE_COLLAPSE_TO_RUBBLE, 0));
    assert_ok(scree_world_set(world, 150, 20, AIR));
    settle(world, 3000);

    assert_int_equal(scree_world_stats(world).held_particles, 0);
    assert_int_equal(count_shown(world, RECT(0, 260, 400, 140), tnt), 9999);
    assert_int_equal(count_all(world, WATER), 400 * 60);
    assert_int_equal(info_of(world, raft).cell_count, 180);
    int unfounded = 0;
    for (int32_t i = 0; i < 400 * 399; i++) {
        const scree_material below = scree_world_get(world, i % 400, i / 400 + 1);
        unfounded += scree_world_get(world, i % 400, i / 400) == tnt && below != tnt && below != SAND;
    }
    assert_int_equal(unfounded, 0);
    scree_world_destroy(world);
}

RUN_TESTS(T(a_solid_without_rubble_heaps_up_on_the_bed_of_a_lake), T(by_default_terrain_floats),
          T(an_island_crumbles_and_what_was_not_disturbed_stays), T(an_island_becomes_a_body_where_it_was),
          T(fire_acid_a_blast_and_a_rule_all_cut), T(a_whole_chunk_can_be_the_cut),
          T(an_island_past_the_limit_or_the_active_areas_stays_up))
