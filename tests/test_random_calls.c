/* Random sequences of calls, sane and wild, against a ledger of matter and across threads. */
#include "grid/wake.h"
#include "rigid_support.h"
#include "scenes/player.h"
#include "world/world.h"

static uint64_t play(uint64_t seed, uint32_t threads, scree_simd simd) {
    static player game;
    scree_pool *pool = create_pool(threads);
    scree_world_def def = sized(330, 260);
    def.seed = seed;
    def.simd = simd;
    def.gravity = seed % 4 == 3 ? 256 : def.gravity;
    def.momentum = seed % 5 != 4;
    def.data_bits = seed % 3 ? 8 : 0;
    player_start(&game, create(def), seed, seed % 2);
    use_every_thread(game.world, scree_pool_executor(pool));
    for (int i = 0; i < 250; i++) assert_true(player_take_turn(&game, 2) && player_ledger_holds(&game));
    const uint64_t trace = hash_with(game.trace, scree_world_hash(game.world));
    scree_world_destroy(game.world);
    scree_pool_destroy(pool);
    return trace;
}

static uint64_t seed_count(void) {
    const char *wanted = getenv("SCREE_TEST_SEEDS");
    return wanted ? strtoull(wanted, NULL, 10) : 6;
}

TEST(random_calls_conserve_matter_and_agree_on_any_threads) {
    for (uint64_t seed = 0; seed < seed_count(); seed++)
        assert_int_equal(play(seed, 1, SCREE_SIMD_BEST), play(seed, 5, SCREE_SIMD_PORTABLE));
}

/* The same turn of the same seed makes the same calls on any world. */
static uint64_t play_turn(scree_world *world, uint64_t seed, int turn) {
    static player game;
    player_start(&game, world, hash_with(seed, (uint64_t)turn), seed % 3);
    assert_true(player_take_turn(&game, 5));
    return scree_world_hash(world);
}

TEST(any_moment_can_be_restored_or_imported_and_goes_on_the_same) {
    enum { TURNS = 120, REPLAYED = 12 };
    scree_pool *pool = create_pool(3);
    for (uint64_t seed = 0, random = 1; seed < seed_count(); seed++) {
        scree_world_def def = sized(330, 260);
        def.data_bits = seed % 2 ? 8 : 0;
        scree_world *world = create(def);
        use_every_thread(world, scree_pool_executor(pool));
        scree_snapshot *before[TURNS];
        uint64_t after[TURNS];
        for (int turn = 0; turn < TURNS; turn++) {
            assert_ok(scree_world_snapshot(world, &before[turn]));
            after[turn] = play_turn(world, seed, turn);
        }
        for (int jump = 0; jump < 10; jump++) {
            const int first = roll(&random, 1, TURNS - REPLAYED);
            assert_ok(scree_world_restore(world, before[first]));
            scree_world *copy = duplicate(world, (scree_load_def){.simd = SCREE_SIMD_PORTABLE});
            assert_int_equal(scree_world_hash(copy), after[first - 1]);
            for (int turn = first; turn < first + REPLAYED; turn++) {
                assert_int_equal(play_turn(world, seed, turn), after[turn]);
                assert_int_equal(play_turn(copy, seed, turn), after[turn]);
            }
            scree_world_destroy(copy);
        }
        scree_world_destroy(world);
    }
    scree_pool_destroy(pool);
}

static void store_every_chunk(grid *cells) {
    assert_ok(scree_grid_reserve_pages(cells, cells->bounds));
    const box chunks = grid_chunks(cells);
    FOR_EACH_CELL (at, chunks)
        assert_non_null(scree_grid_make_writable(cells, scree_directory_find(&cells->pages, at.x, at.y)));
}

/* The hash leaves out what is awake, though later steps depend on it. */
static void assert_equally_awake(const grid *sparse, const grid *full) {
    const box chunks = grid_chunks(full);
    FOR_EACH_CELL (at, chunks) {
        const chunk *found = scree_directory_find(&sparse->pages, at.x, at.y);
        assert_true(
            box_equals(found ? found->dirty : NO_BOX, scree_directory_find(&full->pages, at.x, at.y)->dirty));
    }
}

/* Whether a chunk is stored or uniform depends on what was restored. These worlds are of one material, and
 * end inside a chunk. */
TEST(how_chunks_are_stored_changes_nothing) {
    for (uint64_t seed = 0, random = 1; seed < 40 * seed_count(); seed++) {
        static player games[2];
        const int32_t width = roll(&random, 130, seed % 7 ? 330 : 700), height = roll(&random, 65, 200);
        for (int i = 0; i < 2; i++) {
            scree_world_def def = sized(width, height);
            def.data_bits = seed % 4 ? 0 : 8;
            scree_world *world = create(def);
            fill(world, scree_world_bounds(world), (scree_material)(seed % BASIC_MATERIALS));
            player_start(&games[i], world, seed, seed % 5 == 0);
        }
        for (int turn = 0; turn < 20; turn++) {
            store_every_chunk(&games[1].world->sim.cells);
            for (int i = 0; i < 2; i++) assert_true(player_take_turn(&games[i], 2));
            assert_int_equal(games[0].trace, games[1].trace);
            assert_int_equal(scree_world_hash(games[0].world), scree_world_hash(games[1].world));
            assert_equally_awake(&games[0].world->sim.cells, &games[1].world->sim.cells);
        }
        for (int i = 0; i < 2; i++) scree_world_destroy(games[i].world);
    }
}

TEST(a_page_that_was_made_and_taken_back_changes_nothing) {
    scree_world *worlds[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = create(sized(1024, 64));
        assert_ok(scree_world_set_active_areas(worlds[i], &RECT(0, 0, 512, 64), 1));
        fill(worlds[i], RECT(0, 0, 256, 64), WATER);
        settle(worlds[i], 1000);
    }
    scree_snapshot *before;
    assert_ok(scree_world_snapshot(worlds[1], &before));
    fill(worlds[1], RECT(600, 0, 1, 1), SAND);
    assert_ok(scree_world_restore(worlds[1], before));
    for (int i = 0; i < 2; i++) fill(worlds[i], RECT(500, 0, 12, 64), AIR);
    assert_equally_awake(&worlds[0]->sim.cells, &worlds[1]->sim.cells);
    for (int i = 0; i < 2; i++) scree_world_destroy(worlds[i]);
}

TEST(baking_a_buried_body_wakes_the_same_cells_however_the_rock_is_stored) {
    scree_world *worlds[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = create(sized(128, 128));
        fill(worlds[i], scree_world_bounds(worlds[i]), STONE);
        const scree_body body = add_box(worlds[i], 10, 10, "wood", POSE(30, 30, 0));
        settle(worlds[i], 10);
        step(worlds[i], 1);
        assert_int_equal(scree_world_stats(worlds[i]).stored_chunks, 0);
        if (i) store_every_chunk(&worlds[i]->sim.cells);
        assert_ok(scree_body_bake(worlds[i], body));
    }
    assert_equally_awake(&worlds[0]->sim.cells, &worlds[1]->sim.cells);
    for (int i = 0; i < 2; i++) scree_world_destroy(worlds[i]);
}

RUN_TESTS(T(baking_a_buried_body_wakes_the_same_cells_however_the_rock_is_stored),
          T(a_page_that_was_made_and_taken_back_changes_nothing),
          T(random_calls_conserve_matter_and_agree_on_any_threads),
          T(any_moment_can_be_restored_or_imported_and_goes_on_the_same),
          T(how_chunks_are_stored_changes_nothing))
