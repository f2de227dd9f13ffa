/* Users' rules. */
#include "support.h"

static void add_rule(scree_world *world, scree_rule_fn *run, void *context, uint32_t wake_cells) {
    scree_rule_def def = scree_rule_def_default();
    def.run = run;
    def.context = context;
    def.wake_cells = wake_cells;
    assert_ok(scree_world_add_rule(world, &def));
}

/* Stone walks one cell to the right each step. */
static void walk_right(void *context, scree_window *window) {
    (void)context;
    scree_rect dirty = scree_window_dirty(window);
    for (int32_t y = dirty.y; y < dirty.y + dirty.height; y++)
        for (int32_t x = dirty.x; x < dirty.x + dirty.width; x++)
            if (scree_window_get(window, x, y) == STONE && !scree_window_moved(window, x, y) &&
                scree_window_get(window, x + 1, y) == AIR)
                scree_window_swap(window, x, y, x + 1, y);
}

TEST(a_rule_moves_a_cell_once_a_step_across_borders_and_then_sleeps) {
    scree_world *world = create(sized(300, 70));
    for (int32_t y = 0; y < 4; y++) assert_ok(scree_world_set(world, y, 62 + y, STONE));
    settle(world, 1);
    add_rule(world, walk_right, NULL, 1);
    for (int32_t steps = 1; steps < 290; steps++) {
        step(world, 1);
        for (int32_t y = 0; y < 4; y++) assert_int_equal(scree_world_get(world, y + steps, 62 + y), STONE);
    }
    settle(world, 20);
    assert_int_equal(count_in(world, RECT(299, 62, 1, 4), STONE), 4);
    scree_world_destroy(world);
}

/* Each stone cell turns to sand with a chance of one in 16 a step. */
static void crumble(void *context, scree_window *window) {
    (void)context;
    scree_rect dirty = scree_window_dirty(window);
    for (int32_t y = dirty.y; y < dirty.y + dirty.height; y++)
        for (int32_t x = dirty.x; x < dirty.x + dirty.width; x++) {
            if (scree_window_get(window, x, y) != STONE) continue;
            if (scree_window_random(window, x, y, 0) % 16 == 0)
                scree_window_set(window, x, y, SAND);
            else
                scree_window_stay_awake(window, x, y);
        }
}

TEST(a_rule_stays_awake_through_unlucky_rolls_even_in_uniform_chunks) {
    scree_world *world = create(sized(192, 192));
    fill(world, RECT(0, 0, 192, 192), STONE);
    add_rule(world, crumble, NULL, 1);
    step(world, 1);
    assert_between(count_in(world, RECT(64, 64, 64, 64), SAND), 200, 312);
    settle(world, 400);
    assert_int_equal(count_all(world, SAND), 192 * 192);
    scree_world_destroy(world);
}

TEST(uniform_chunks_of_other_materials_sleep_through_a_rule) {
    scree_world *world = create(sized(1024, 1024));
    fill(world, RECT(0, 0, 1024, 1024), STONE);
    scree_rule_def def = scree_rule_def_default();
    def.run = walk_right;
    def.subjects = &(scree_material){OIL};
    def.subject_count = 1;
    assert_ok(scree_world_add_rule(world, &def));
    step(world, 1);
    assert_int_equal(scree_world_stats(world).stored_chunks, 0);
    scree_world_destroy(world);
}

/* Swaps cells all over the window, right up to its edge. */
static void stir(void *context, scree_window *window) {
    (void)context;
    scree_rect all = scree_window_bounds(window);
    for (uint32_t draw = 0; draw < 60; draw++) {
        uint64_t random = scree_window_random(window, all.x, all.y, draw);
        int32_t along = (int32_t)(random % 128), edge = random & 128 ? 127 : 0;
        scree_window_swap(window, all.x + (draw % 2 ? along : edge), all.y + (draw % 2 ? edge : along),
                          all.x + (int32_t)(random >> 8 & 127), all.y + (int32_t)(random >> 16 & 127));
    }
}

static uint64_t stirred(uint32_t threads, scree_simd simd) {
    scree_pool *pool = create_pool(threads);
    scree_world_def def = sized(450, 400);
    def.simd = simd;
    scree_world *world = create(def);
    use_every_thread(world, scree_pool_executor(pool));
    shuffle(world, RECT(0, 0, 450, 400), 3);
    uint64_t sand = count_all(world, SAND), stone = count_all(world, STONE);
    add_rule(world, stir, NULL, 32);
    step(world, 40);
    assert_int_equal(count_all(world, SAND), sand);
    assert_int_equal(count_all(world, STONE), stone);
    uint64_t hash = scree_world_hash(world);
    scree_world_destroy(world);
    scree_pool_destroy(pool);
    return hash;
}

TEST(a_rule_that_uses_its_whole_window_is_the_same_on_any_threads) {
    uint64_t alone = stirred(1, SCREE_SIMD_BEST);
    assert_int_equal(stirred(8, SCREE_SIMD_PORTABLE), alone);
    assert_int_equal(stirred(3, SCREE_SIMD_BEST), alone);
}

typedef struct probing {
    scree_world *world;
    int calls;
} probing;

static void probe(void *context, scree_window *window) {
    probing *job = context;
    scree_rect all = scree_window_bounds(window);
    if (all.x != 32 || all.y != 32) return;
    job->calls++;
    /* The world ends at x = 150, and the active area at y = 128. */
    static const int32_t outside[][2] = {{31, 70},  {70, 31},        {150, 70},
                                         {70, 128}, {INT32_MIN, 70}, {70, INT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(outside); i++) {
        int32_t x = outside[i][0], y = outside[i][1];
        assert_int_equal(scree_window_get(window, x, y), SCREE_NO_MATERIAL);
        assert_int_equal(scree_window_set(window, x, y, SAND), SCREE_OUT_OF_REACH);
        assert_int_equal(scree_window_swap(window, 70, 70, x, y), SCREE_OUT_OF_REACH);
        assert_int_equal(scree_window_stay_awake(window, x, y), SCREE_OUT_OF_REACH);
    }
    assert_int_equal(scree_window_set(window, 70, 70, SCREE_MAX_MATERIALS), SCREE_BAD_ARGUMENT);
    assert_ok(scree_window_set(window, 32, 32, STONE));
    assert_ok(scree_window_set(window, 149, 127, STONE));
    assert_int_equal(scree_world_set(job->world, 0, 0, SAND), SCREE_BUSY);
    assert_int_equal(scree_world_step(job->world), SCREE_BUSY);
    assert_int_equal(scree_world_get(job->world, 0, 0), SCREE_NO_MATERIAL);
}

TEST(a_rule_cannot_reach_outside_its_window) {
    probing job = {create(sized(150, 300)), 0};
    assert_ok(scree_world_set_active_areas(job.world, &RECT(0, 0, 150, 128), 1));
    assert_ok(scree_world_set(job.world, 70, 70, STONE));
    add_rule(job.world, probe, &job, 1);
    step(job.world, 1);
    assert_int_equal(job.calls, 1);
    assert_int_equal(count_all(job.world, STONE), 3);
    assert_int_equal(count_all(job.world, SAND), 0);
    scree_world_destroy(job.world);
}

TEST(bad_rules_are_refused) {
    scree_world *world = create(sized(10, 10));
    scree_rule_def def = scree_rule_def_default();
    assert_int_equal(scree_world_add_rule(world, &def), SCREE_BAD_ARGUMENT);
    def.run = walk_right;
    def.wake_cells = 33;
    assert_int_equal(scree_world_add_rule(world, &def), SCREE_BAD_ARGUMENT);
    def.wake_cells = 32;
    for (int i = 0; i < SCREE_MAX_RULES; i++) assert_ok(scree_world_add_rule(world, &def));
    assert_int_equal(scree_world_add_rule(world, &def), SCREE_TOO_LARGE);
    scree_world_destroy(world);
}

TEST(a_rule_goes_on_after_an_import) {
    scree_world *world = create(sized(300, 70));
    scree_rule_def rule = scree_rule_def_default();
    rule.run = walk_right;
    assert_ok(scree_world_add_rule(world, &rule));
    assert_ok(scree_world_set(world, 3, 20, STONE));
    step(world, 30);
    scree_world *copy = duplicate(world, (scree_load_def){.rules = &rule, .rule_count = 1});
    step(world, 70);
    step(copy, 70);
    assert_int_equal(scree_world_get(copy, 103, 20), STONE);
    assert_int_equal(scree_world_hash(copy), scree_world_hash(world));
    scree_world_destroy(copy);
    scree_world_destroy(world);
}

RUN_TESTS(T(a_rule_goes_on_after_an_import),
          T(a_rule_moves_a_cell_once_a_step_across_borders_and_then_sleeps),
          T(a_rule_stays_awake_through_unlucky_rolls_even_in_uniform_chunks),
          T(uniform_chunks_of_other_materials_sleep_through_a_rule),
          T(a_rule_that_uses_its_whole_window_is_the_same_on_any_threads),
          T(a_rule_cannot_reach_outside_its_window), T(bad_rules_are_refused))
