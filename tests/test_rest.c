/* Whatever is inert comes to rest, and what is asleep has nothing left to do. */
#include "support.h"

static scree_world *create_jumble(uint64_t seed) {
    static const char *const names[] = {"sand",      "water", "stone", "gas",    "oil", "dirt",
                                        "splinters", "salt",  "honey", "gravel", "ash"};
    scree_world_def def = sized(128, 96);
    def.seed = seed;
    scree_world *world = create(def);
    const int32_t kinds = roll(&seed, 3, COUNT_OF(names));
    for (int i = 0; i < 30; i++) {
        const char *name = names[roll(&seed, 0, kinds - 1)];
        fill_named(world, roll_rect(&seed, RECT(0, 0, 128, 96), roll(&seed, 0, 2) ? 36 : 6), name);
    }
    return world;
}

TEST(a_random_inert_world_sleeps_and_waking_it_changes_nothing) {
    const char *wanted = getenv("SCREE_TEST_SEEDS");
    for (uint64_t seed = 0; seed < (wanted ? strtoull(wanted, NULL, 10) : 150); seed++) {
        scree_world *world = create_jumble(seed);
        int steps = 0;
        do step(world, 1);
        while (scree_world_stats(world).awake_chunks && ++steps < 60000);
        const uint64_t hash = scree_world_hash(world);
        for (int i = 0; i < 60; i++, step(world, 1))
            assert_ok(scree_world_wake(world, scree_world_bounds(world)));
        if (steps == 60000 || hash != scree_world_hash(world))
            fail_msg("seed %d is not at rest after %d steps", (int)seed, steps);

        scree_world_destroy(world);
    }
}

TEST(water_beside_gas_in_a_pocket_sleeps) {
    for (int32_t size = 0; size < 64; size++) {
        scree_world *world = create(sized(128, 128));
        const scree_rect pocket = RECT(61, 61, 2 + size % 8, 2 + size / 8);
        fill(world, RECT(0, 0, 128, 128), STONE);
        fill(world, pocket, GAS);
        fill(world, RECT(61, 61, pocket.width / 2, pocket.height), WATER);
        settle(world, 1000);
        assert_int_equal(count_in(world, RECT(61, 61, pocket.width, pocket.height / 2), WATER), 0);
        scree_world_destroy(world);
    }
}

TEST(a_light_powder_floats_up_and_a_heavier_one_sinks_past_it) {
    scree_world *world = create(sized(100, 140));
    const scree_material splinters = scree_world_material(world, "splinters");
    fill(world, RECT(0, 130, 100, 10), splinters);
    fill(world, RECT(0, 70, 100, 60), WATER);
    settle(world, 3000);
    assert_int_equal(count_in(world, RECT(0, 81, 100, 59), WATER), 5900);
    fill(world, RECT(0, 30, 100, 2), SAND);
    settle(world, 3000);
    assert_int_equal(count_in(world, RECT(0, 130, 100, 10), SAND), 200);
    scree_world_destroy(world);
}

RUN_TESTS(T(a_random_inert_world_sleeps_and_waking_it_changes_nothing),
          T(water_beside_gas_in_a_pocket_sleeps), T(a_light_powder_floats_up_and_a_heavier_one_sinks_past_it))
