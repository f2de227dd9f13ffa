#include "grid/current.h"
#include "rigid_support.h"

/* Runs a call, and if it runs out of memory, checks that it changed nothing and runs it again. */
#define RETRYING(world, call)                                                                                \
    do {                                                                                                     \
        uint64_t hash_before = scree_world_hash(world), steps_before = scree_world_stats(world).steps;       \
        if ((call) == SCREE_OK) break;                                                                       \
        assert_int_equal(scree_world_hash(world), hash_before);                                              \
        assert_int_equal(scree_world_stats(world).steps, steps_before);                                      \
        assert_ok(call);                                                                                     \
    } while (0)

static uint64_t play(ledger *book) {
    scree_world_def def = scree_world_def_default();
    def.unbounded = true;
    def.data_bits = 5;
    def.allocator = ledger_allocator(book);
    scree_world *world = NULL;
    scree_status status = scree_world_create(&def, &world, NULL);
    if (status != SCREE_OK) {
        assert_int_equal(status, SCREE_OUT_OF_MEMORY);
        assert_int_equal(book->bytes, 0);
        world = create(def);
    }
    scree_material stripes[100];
    for (size_t i = 0; i < COUNT_OF(stripes); i++) stripes[i] = (scree_material)(i % BASIC_MATERIALS);
    RETRYING(world, scree_world_set_active_areas(world, &RECT(-128, -256, 256, 900), 1));
    RETRYING(world, scree_world_fill(world, RECT(-64, -200, 70, 200), SAND));
    RETRYING(world, scree_world_fill(world, RECT(-70, 0, 80, 2), STONE));
    RETRYING(world, scree_world_fill(world, RECT(60, 500, 60, 150), WATER));
    RETRYING(world, scree_world_write(world, RECT(20, 380, 50, 2), stripes, 50));
    RETRYING(world, scree_world_set_data(world, scree_area_disc(0, -100, 90), 21, NULL));
    RETRYING(world, scree_world_paint_with(world, scree_area_disc(70, 480, 30),
                                           &(scree_brush){WATER, .data = 3}, NULL, NULL));
    scree_snapshot *moment = NULL;
    for (int i = 0; i < 45; i++) {
        if (i == 14) RETRYING(world, scree_world_snapshot(world, &moment));
        if (i == 40) RETRYING(world, scree_world_restore(world, moment));
        if (i == 5) RETRYING(world, scree_world_fill(world, RECT(-70, 0, 80, 2), AIR));
        if (i == 12) RETRYING(world, scree_world_set_materials(world, scree_world_materials(world), NULL));
        if (i == 20) RETRYING(world, scree_world_set_active_areas(world, &RECT(-192, -128, 320, 900), 1));
        RETRYING(world, scree_world_step(world));
    }
    uint64_t hash = scree_world_hash(world);
    assert_int_equal(scree_world_stats(world).memory_bytes, book->bytes);
    scree_world_destroy(world);
    assert_int_equal(book->bytes, 0);
    return hash;
}

TEST(each_allocation_can_fail_in_turn) {
    ledger plenty = {0};
    uint64_t expected = play(&plenty);
    assert_between(plenty.calls, 50, 1000);
    for (size_t failing = 1; failing <= plenty.calls; failing++)
        assert_int_equal(play(&(ledger){.failing = failing}), expected);
}

/* A body or an island that lacks storage waits, so the result may differ. The matter may not. */
static void play_with_bodies(ledger *book) {
    const size_t failing = book->failing;
    scree_world_def def = sized(300, 200);
    def.allocator = ledger_allocator(book);
    def.collapse = SCREE_COLLAPSE_TO_BODIES;
    def.data_bits = 1;
    book->failing = 0;
    scree_world *world = create(def);
    fill(world, RECT(0, 150, 300, 50), WATER);
    fill(world, RECT(200, 0, 20, 80), STONE);
    assert_ok(scree_world_set_data(world, scree_area_rect(RECT(100, 0, 200, 200)), 1, NULL));
    book->calls = 0;
    book->failing = failing;
    scree_body_def plank = {box_sprite(90, 10, 0, STONE), .pose = POSE(60, 140, 0.2)};
    scree_body body;
    scree_snapshot *moment = NULL;
    RETRYING(world, scree_body_create(world, &plank, &body, NULL));
    RETRYING(world, scree_world_fill(world, RECT(200, 10, 20, 2), AIR));
    uint64_t dug[SCREE_MAX_MATERIALS];
    RETRYING(world, scree_world_dig(world, scree_area_rect(RECT(80, 100, 3, 49)), NULL, dug));
    for (int i = 0; i < 12; i++) {
        if (i == 3) RETRYING(world, scree_world_snapshot(world, &moment));
        if (i == 8) RETRYING(world, scree_world_restore(world, moment));
        assert_ok(scree_body_set_pose(world, body, POSE(60 + i * 9, 140 + i, 0.2)));
        RETRYING(world, scree_world_step(world));
        RETRYING(world, scree_world_take_outlines(world, &(scree_outline_def){.scale = 1},
                                                  &(scree_outline_list){0}));
        RETRYING(world, scree_body_pieces(world, body, 1, &(scree_piece_list){0}));
        assert_int_equal(count_all(world, WATER) + dug[WATER], 300 * 50);
        assert_int_equal(count_all(world, STONE) + count_named(world, "gravel") + dug[STONE], 900 + 20 * 78);
    }
    assert_between(scree_world_stats(world).bodies, 2, 3);
    scree_prefab_destroy(&plank.sprite);
    scree_world_destroy(world);
    assert_int_equal(book->bytes, 0);
}

TEST(bodies_lose_nothing_when_an_allocation_fails) {
    ledger plenty = {0};
    play_with_bodies(&plenty);
    assert_between(plenty.calls, 50, 1000);
    for (size_t failing = 1; failing <= plenty.calls; failing++)
        play_with_bodies(&(ledger){.failing = failing});
}

TEST(an_import_that_runs_out_of_memory_leaves_nothing) {
    scree_world_def def = sized(130, 130);
    def.data_bits = 3;
    scree_world *world = create_scene("mixed", def), *copy = NULL;
    assert_ok(scree_world_set_data(world, scree_area_disc(60, 60, 30), 5, NULL));
    assert_ok(scree_world_launch(world, 5, 5, SAND, (scree_vector){0, 0}));
    add_box(world, 20, 9, "wood", POSE(60, 60, 1));
    tape saved = {0};
    assert_ok(scree_world_export(world, tape_sink(&saved), NULL));
    for (size_t failing = 1; !copy; failing++) {
        static ledger book;
        book = (ledger){.failing = failing};
        const scree_status status = scree_world_import(
            tape_source(&saved), &(scree_load_def){.allocator = ledger_allocator(&book)}, &copy, NULL);
        assert_int_equal(status, copy ? SCREE_OK : SCREE_OUT_OF_MEMORY);
        assert_true(copy || book.bytes == 0);
    }
    assert_int_equal(scree_world_hash(copy), scree_world_hash(world));
    free(saved.bytes);
    scree_world_destroy(copy);
    scree_world_destroy(world);
}

TEST(a_step_allocates_only_at_a_new_peak) {
    ledger book = {0};
    scree_world_def def = sized(700, 700);
    def.allocator = ledger_allocator(&book);
    scree_world *world = create(def);
    size_t calls_after[3];
    for (int round = 0; round < 3; round++) {
        if (round == 0) shuffle(world, RECT(0, 0, 700, 700), 1);
        fill(world, round < 2 ? RECT(0, 100, 300, 600) : RECT(0, 600, 60, 100), WATER);
        fill(world, RECT(500, 0, 100, 200), SAND);
        step(world, 150);
        fill(world, RECT(0, 0, 700, 700), AIR);
        assert_ok(scree_world_land_particles(world));
        fill(world, RECT(0, 0, 700, 700), AIR);
        step(world, FULL_LIFE + 2);
        assert_int_equal(scree_world_stats(world).stored_chunks, 0);
        calls_after[round] = book.calls;
    }
    assert_int_equal(calls_after[2], calls_after[1]); /* The last round is the smallest in every way. */
    scree_world_destroy(world);
}

TEST(a_pool_uses_the_allocator_too) {
    ledger book = {.failing = 1};
    scree_pool_def def = scree_pool_def_default();
    def.allocator = ledger_allocator(&book);
    scree_pool *pool = NULL;
    assert_int_equal(scree_pool_create(&def, &pool, NULL), SCREE_OUT_OF_MEMORY);
    assert_ok(scree_pool_create(&def, &pool, NULL));
    assert_int_not_equal(book.bytes, 0);
    scree_pool_destroy(pool);
    assert_int_equal(book.bytes, 0);
}

RUN_TESTS(T(bodies_lose_nothing_when_an_allocation_fails), T(each_allocation_can_fail_in_turn),
          T(an_import_that_runs_out_of_memory_leaves_nothing), T(a_step_allocates_only_at_a_new_peak),
          T(a_pool_uses_the_allocator_too))
