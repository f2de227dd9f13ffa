#include "support.h"
#include "world/world.h"

static scree_snapshot *take(scree_world *world) {
    scree_snapshot *snapshot;
    assert_ok(scree_world_snapshot(world, &snapshot));
    return snapshot;
}

TEST(a_restored_world_repeats_its_next_500_steps) {
    static const char *const names[] = {"mixed", "forest", "volcano", "vessels", "dam", "cascade"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        scree_world *world = create_scene(names[i], sized(320, 200));
        for (int at = 0; at < 30; at++, step(world, 1))
            assert_ok(scene_feed(scene_find(names[i]), world, NULL));
        assert_true(scree_world_stats(world).awake_chunks > 0);
        scree_snapshot *moment = take(world);
        scree_world *copy = duplicate(world, (scree_load_def){0});
        uint64_t hashes[500];
        for (int run = 0; run < 3; run++) {
            scree_world *running = run == 2 ? copy : world;
            for (size_t at = 0; at < COUNT_OF(hashes); at++) {
                step(running, 1);
                if (!run) hashes[at] = scree_world_hash(running);
                assert_int_equal(scree_world_hash(running), hashes[at]);
            }
            assert_ok(scree_world_restore(world, moment));
            assert_int_equal(scree_world_stats(world).steps, 30);
        }
        scree_world_destroy(copy);
        scree_world_destroy(world);
    }
}

TEST(a_restore_reports_what_it_changed_and_little_else) {
    enum { SIDE = 512 };
    scree_world *world = create(sized(SIDE, SIDE));
    fill(world, RECT(0, 100, SIDE, SIDE), STONE);
    step(world, 2);
    const scree_canvas canvas = {RECT(0, 0, SIDE, SIDE), allocate(SIDE * SIDE * 4), SIDE * 4,
                                 .format = SCREE_RGBA};
    void *original = allocate(SIDE * SIDE * 4);
    scree_rect_list changes;
    scree_snapshot *moment = take(world);
    assert_ok(scree_world_render(world, &canvas));
    memcpy(original, canvas.pixels, SIDE * SIDE * 4);
    assert_ok(scree_world_explode(world, &(scree_blast){100, 100, .radius_cells = 20}, NULL));
    step(world, 3);
    assert_ok(scree_world_render_changes(world, &canvas, &changes));
    assert_memory_not_equal(original, canvas.pixels, SIDE * SIDE * 4);
    assert_ok(scree_world_restore(world, moment));
    assert_ok(scree_world_render_changes(world, &canvas, &changes));
    assert_memory_equal(original, canvas.pixels, SIDE * SIDE * 4);
    assert_between(changes.count, 1, 9);
    free(original);
    free(canvas.pixels);
    scree_world_destroy(world);
}

TEST(snapshots_share_what_did_not_change_and_give_it_back) {
    scree_world_def def = scree_world_def_default();
    def.unbounded = true;
    scree_world *world = create(def);
    shuffle(world, RECT(-500, -500, 1000, 1000), 1);
    fill(world, RECT(-SCREE_COORDINATE_LIMIT, SCREE_COORDINATE_LIMIT - 9, 9, 9), STONE);
    scree_snapshot *first = take(world);
    const uint64_t bytes = scree_world_stats(world).memory_bytes, hash = scree_world_hash(world);
    fill(world, RECT(30, 30, 3, 3), AIR);
    scree_snapshot *second = take(world);
    assert_between(scree_world_stats(world).memory_bytes - bytes, 1000, 20000);
    fill(world, scree_world_bounds(world), AIR);
    assert_ok(scree_world_restore(world, first));
    assert_int_equal(scree_world_hash(world), hash);
    scree_snapshot_destroy(second);
    assert_int_equal(scree_world_stats(world).memory_bytes, bytes);
    scree_world_destroy(world);
}

TEST(a_snapshot_that_does_not_fit_is_refused) {
    scree_world *world = create(sized(64, 64)), *other = create(sized(64, 64));
    scree_snapshot *moment = take(world);
    fill(world, RECT(0, 0, 9, 9), SAND);
    assert_int_equal(scree_world_restore(other, moment), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_restore(world, NULL), SCREE_BAD_ARGUMENT);
    assert_ok(scree_world_set_materials(world, scree_world_materials(other), NULL));
    assert_int_equal(scree_world_restore(world, moment), SCREE_BAD_ARGUMENT);
    assert_int_equal(count_all(world, SAND), 81);
    scree_world_destroy(other);
    scree_world_destroy(world);
}

/* Only a visit clears these, and a chunk that is restored asleep gets none. */
TEST(a_restore_leaves_no_cell_marked_as_busy) {
    scree_world *world = create(sized(64, 64));
    fill(world, RECT(0, 60, 64, 4), STONE);
    step(world, 2);
    scree_snapshot *moment = take(world);
    fill(world, RECT(10, 0, 40, 20), SAND);
    step(world, 3);
    const uint64_t *busy = scree_directory_find(&world->sim.cells.pages, 0, 0)->cells->plane[PLANE_BUSY];
    assert_int_not_equal(busy[30], 0);
    assert_ok(scree_world_restore(world, moment));
    assert_int_equal(busy[30], 0);
    scree_world_destroy(world);
}

RUN_TESTS(T(a_restore_leaves_no_cell_marked_as_busy), T(a_restored_world_repeats_its_next_500_steps),
          T(a_restore_reports_what_it_changed_and_little_else),
          T(snapshots_share_what_did_not_change_and_give_it_back), T(a_snapshot_that_does_not_fit_is_refused))
