/* Noise, rules, blobs and lakes. */
#include "maps.h"

#include <math.h>

PROPERTY(any_rule_agrees_with_the_oracle, 400) {
    scree_automaton rule = {.neighbors = roll_neighbors(seed)};
    rule.birth = (uint32_t)roll(seed, 0, (2 << rule.neighbors) - 1);
    rule.survival = (uint32_t)roll(seed, 0, (2 << rule.neighbors) - 1);
    rule.rounds = (uint32_t)roll(seed, 0, 3);
    rule.open_edge = roll(seed, 0, 1);
    assert_ok(scree_map_run(map, &rule, NULL));
    plain_run(twin, &rule);
}

static scree_automaton parsed(const char *text) {
    scree_automaton rule = scree_automaton_default();
    assert_ok(scree_automaton_parse(text, &rule, NULL));
    return rule;
}

static void assert_rule(scree_automaton rule, uint32_t birth, uint32_t survival, uint32_t neighbors) {
    assert_int_equal(rule.birth, birth);
    assert_int_equal(rule.survival, survival);
    assert_int_equal(rule.neighbors, neighbors);
}

TEST(rules_are_read_as_people_type_them) {
    static const char *const life[] = {"B3/S23", "b3/s23", " B 3 / S 2 3\r\n", "S23/B3", "B3S23", "s32b3",
                                       "23/3",   "Life"};
    for (size_t i = 0; i < COUNT_OF(life); i++) assert_rule(parsed(life[i]), 1 << 3, 1 << 2 | 1 << 3, 8);
    assert_rule(parsed("B2/S"), 1 << 2, 0, 8);
    assert_rule(parsed("/2"), 1 << 2, 0, 8);
    assert_rule(parsed("B04/S1v"), 1 | 1 << 4, 1 << 1, 4);
    assert_rule(parsed("cave"), scree_automaton_default().birth, scree_automaton_default().survival, 8);

    static const char *const bad[][2] = {
        {"", "not a rule"},        {"B3", "not a rule"},     {"B3/23", "not a rule"},
        {"B3/B3", "not a rule"},   {"233", "not a rule"},    {"B3/S23H", "'B3/S23H' is not"},
        {"B3/S2/3", "not a rule"}, {"B9/S2", "counts to 9"}, {"B5/S2V", "has 4 neighbours"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        scree_automaton rule = parsed("life");
        scree_error error;
        assert_int_equal(scree_automaton_parse(bad[i][0], &rule, &error), SCREE_BAD_DATA);
        assert_mentions(error.message, bad[i][1]);
        assert_rule(rule, 1 << 3, 1 << 2 | 1 << 3, 8);
    }
}

TEST(thresholds_compile_to_birth_and_survival) {
    scree_automaton rule = scree_automaton_default();
    scree_thresholds walls = scree_thresholds_default();
    assert_ok(scree_automaton_from_thresholds(&walls, &rule, NULL));
    assert_rule(rule, parsed("lake").birth, parsed("lake").survival, 8);
    assert_between(rule.open_chance, 0.4499, 0.4501);
    assert_ok(scree_automaton_from_thresholds(&(scree_thresholds){0.5, 1, 5, 2, 4}, &rule, NULL));
    assert_rule(rule, 1 << 4, 31, 4);
    assert_int_equal(scree_automaton_from_thresholds(&(scree_thresholds){0.5, 6, 0, 2, 4}, &rule, NULL),
                     SCREE_BAD_ARGUMENT);
}

TEST(a_glider_crosses_a_word_border) {
    scree_map *map = create_map(80, 30), *glider = parse_map("#.#\n##.\n...\n");
    scree_automaton life = parsed("life");
    life.rounds = 40;
    assert_ok(scree_map_stamp(map, glider, 57, 2, SCREE_STAMP_COPY));
    assert_ok(scree_map_run(map, &life, NULL));
    assert_int_equal(scree_map_count(map, SCREE_OPEN), 5);
    assert_ok(scree_map_stamp(map, glider, 67, 12, SCREE_STAMP_PLUG));
    assert_int_equal(scree_map_count(map, SCREE_OPEN), 0);
    scree_map_destroy(glider);
    scree_map_destroy(map);
}

TEST(noise_has_its_chance_and_no_pattern) {
    static const double chances[] = {0, 0.001, 0.3, 0.5, 0.55, 1};
    static const scree_point offsets[] = {{1, 0}, {64, 0}, {0, 1}, {17, 8}};
    scree_map *map = create_map(1000, 1000), *other = create_map(1000, 1000);
    for (size_t i = 0; i < COUNT_OF(chances); i++)
        for (size_t j = 0; j <= COUNT_OF(offsets); j++) {
            /* Against itself shifted, and last against the next seed. */
            scree_point by = j < COUNT_OF(offsets) ? offsets[j] : (scree_point){0, 0};
            double chance = chances[i], slack = chance * (1 - chance) > 0 ? 0.002 : 0;
            assert_ok(scree_map_noise(map, chance, 0, NULL));
            assert_between(scree_map_count(map, SCREE_OPEN) / 1e6, chance - slack, chance + slack);
            assert_ok(scree_map_noise(other, chance, j == COUNT_OF(offsets), NULL));
            assert_ok(scree_map_stamp(map, other, by.x, by.y, SCREE_STAMP_BUILD));
            double overlap = (1000 - by.x) * (1000 - by.y) / 1e6,
                   both = overlap * chance * chance + (1 - overlap) * chance;
            assert_between(scree_map_count(map, SCREE_OPEN) / 1e6, both - slack - 1e-9, both + slack + 1e-9);
        }
    scree_map_destroy(map);
    scree_map_destroy(other);
}

static uint64_t shaped_hash(scree_map_def def) {
    scree_map *map;
    def.width = 2100;
    def.height = 1001;
    assert_ok(scree_map_create(&def, &map, NULL));
    make_cave(map, 0.55, 5, 0);
    assert_ok(scree_map_remove_small(map, SCREE_OPEN, 20, 8));
    scree_region_list regions;
    uint32_t *labels = allocate(sizeof(uint32_t) * 2100 * 1001);
    assert_ok(scree_map_label(map, SCREE_OPEN, 4, &regions, labels, 2100));
    assert_ok(scree_map_join(map, &(scree_join_def){1, 1, .player_height = 1}, NULL));
    uint64_t hash = scree_map_count(map, SCREE_OPEN);
    for (int32_t i = 0; i < 2100 * 1001; i++) hash = hash * 1000003 + labels[i];
    free(labels);
    scree_map_destroy(map);
    return hash;
}

TEST(shaping_is_the_same_on_any_threads_and_instruction_set) {
    const uint64_t golden = 0x2c5327216d88c9a; /* A commit that changes it says why. */
    for (scree_simd simd = SCREE_SIMD_BEST; simd < SCREE_SIMD_COUNT; simd++) {
        scree_pool *pool = create_pool(1 + 2 * simd);
        if (scree_simd_available(simd))
            assert_int_equal(
                shaped_hash((scree_map_def){.executor = scree_pool_executor(pool), .simd = simd}), golden);
        scree_pool_destroy(pool);
    }
}

TEST(a_blob_is_the_largest_region_of_its_last_attempt) {
    scree_map *map = create_map(60, 40), *replay = create_map(60, 40);
    scree_blob_def def = scree_blob_def_default();
    uint32_t most_attempts = 0;
    for (def.seed = 0; def.seed < 30; def.seed++) {
        scree_blob blob;
        assert_ok(scree_map_grow_blob(map, &def, &blob, NULL));
        assert_true(blob.region.box.width >= 30 && blob.region.box.height >= 20);
        most_attempts = max_u32(most_attempts, blob.attempts);
        assert_ok(scree_map_noise(replay, 0.55, blob.noise_seed, NULL));
        plain twin = plain_from_map(replay);
        plain_run(&twin, &def.automaton);
        plain_keep_largest(&twin, 1, 4);
        assert_same_cells(map, &twin);
        plain_label(&twin, SCREE_OPEN, 4);
        assert_memory_equal(&blob.region, &twin.regions[0], sizeof blob.region);
        plain_destroy(&twin);
    }
    assert_between(most_attempts, 2, 50);
    scree_map_destroy(map);
    scree_map_destroy(replay);
}

TEST(every_preset_succeeds_far_inside_its_cap) {
    static const int32_t least[][2] = {{3, 4}, {3, 15}, {20, 4}, {50, 20}};
    scree_map *map = create_map(1, 1);
    for (scree_blob_preset preset = SCREE_BLOB_COMPACT; preset <= SCREE_BLOB_CAVERN; preset++) {
        scree_blob_def def = scree_blob_def_preset(preset);
        double attempts = 0;
        for (def.seed = 0; def.seed < 1000; def.seed++) {
            scree_blob blob;
            assert_ok(scree_map_grow_blob(map, &def, &blob, NULL));
            assert_true(blob.region.box.width >= least[preset][0] &&
                        blob.region.box.height >= least[preset][1]);
            attempts += blob.attempts;
        }
        assert_int_equal(scree_map_bounds(map).width, def.width);
        assert_between(pow(1 - 1000 / attempts, def.max_attempts), 0,
                       1e-15); /* The chance that a seed fails. */
    }
    scree_map_destroy(map);
}

TEST(lakes_never_cut_the_dry_floor) {
    scree_map *level = create_map(79, 29), *lakes = create_map(1, 1), *before = create_map(79, 29);
    scree_lakes_def def = scree_lakes_def_default();
    uint32_t total = 0, drowned = 0;
    for (def.blob.seed = 0; def.blob.seed < 60; def.blob.seed++) {
        scree_blob_def cavern = scree_blob_def_default();
        cavern.seed = def.blob.seed;
        assert_ok(scree_map_grow_blob(level, &cavern, NULL, NULL));
        assert_ok(scree_map_stamp(before, level, 0, 0, SCREE_STAMP_COPY));
        uint32_t placed, floor = scree_map_count(level, SCREE_OPEN);
        assert_ok(scree_map_place_lakes(level, &def, lakes, &placed, NULL));
        total += placed;
        assert_ok(scree_map_stamp(before, lakes, 0, 0, SCREE_STAMP_CARVE));
        plain expected = plain_from_map(before);
        assert_same_cells(level, &expected);
        plain_destroy(&expected);
        assert_ok(scree_map_stamp(level, lakes, 0, 0, SCREE_STAMP_PLUG));
        assert_int_equal(count_regions(level), 1);
        drowned += floor - scree_map_count(level, SCREE_OPEN);
        assert_ok(scree_map_fill(lakes, RECT(1, 1, 77, 27), SCREE_CLOSED));
        assert_int_equal(scree_map_count(lakes, SCREE_OPEN), 0);
    }
    assert_between(total / 60.0, 4, 6);
    assert_between(drowned / 60.0, 50, 500);
    scree_map_destroy(level);
    scree_map_destroy(lakes);
    scree_map_destroy(before);
}

TEST(bad_input_is_named_and_leaves_the_map_untouched) {
    scree_map *map = create_map(40, 24), *other = NULL;
    make_cave(map, 0.5, 1, 1);
    plain before = plain_from_map(map);
    scree_error error;
    assert_int_equal(scree_map_create(&(scree_map_def){.width = 0, .height = 4}, &other, &error),
                     SCREE_BAD_ARGUMENT);
    assert_mentions(error.message, "0x4");
    assert_int_equal(scree_map_create(&(scree_map_def){.width = 32769, .height = 4}, &other, &error),
                     SCREE_TOO_LARGE);
    assert_int_equal(scree_map_noise(map, 1.5, 0, &error), SCREE_BAD_ARGUMENT);
    assert_mentions(error.message, "from 0 to 1, not 1.5");
    assert_int_equal(scree_map_noise(map, NAN, 0, &error), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_map_run(map, &(scree_automaton){.neighbors = 6}, &error), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_map_keep_largest(map, 1, 5), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_map_join(map, &(scree_join_def){1, 39, .player_height = 2}, &error),
                     SCREE_BAD_ARGUMENT);
    assert_mentions(error.message, "39x2 player does not fit");

    scree_blob_def def = scree_blob_def_preset(SCREE_BLOB_CAVERN);
    def.automaton.open_chance = 0.2;
    def.max_attempts = 7;
    assert_int_equal(scree_map_grow_blob(map, &def, NULL, &error), SCREE_NOT_FOUND);
    assert_mentions(error.message, "50x20 grew in 7 attempts");
    assert_mentions(error.message, "lower the minimum size");
    other = create_map(1, 1);
    scree_lakes_def lakes = scree_lakes_def_default();
    assert_int_equal(scree_map_place_lakes(map, &lakes, other, NULL, &error), SCREE_BAD_ARGUMENT);
    assert_mentions(error.message, "one region");
    assert_same_cells(map, &before);
    plain_destroy(&before);
    scree_map_destroy(other);
    scree_map_destroy(map);
}

RUN_TESTS(T(any_rule_agrees_with_the_oracle), T(rules_are_read_as_people_type_them),
          T(thresholds_compile_to_birth_and_survival), T(a_glider_crosses_a_word_border),
          T(noise_has_its_chance_and_no_pattern), T(shaping_is_the_same_on_any_threads_and_instruction_set),
          T(a_blob_is_the_largest_region_of_its_last_attempt), T(every_preset_succeeds_far_inside_its_cap),
          T(lakes_never_cut_the_dry_floor), T(bad_input_is_named_and_leaves_the_map_untouched))
