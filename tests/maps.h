/* What the tests of shaping share. */
#pragma once

#include "plain.h"
#include "support.h"

static inline scree_map *create_map(int32_t width, int32_t height) {
    scree_map *map = NULL;
    assert_ok(scree_map_create(&(scree_map_def){.width = width, .height = height}, &map, NULL));
    return map;
}

static inline scree_map *parse_map(const char *text) {
    scree_map *map = NULL;
    assert_ok(scree_map_parse(text, strlen(text), &(scree_map_def){0}, &map, NULL));
    return map;
}

static inline void make_cave(scree_map *map, double open_chance, uint32_t rounds, uint64_t seed) {
    scree_automaton automaton = scree_automaton_default();
    automaton.rounds = rounds;
    assert_ok(scree_map_noise(map, open_chance, seed, NULL));
    assert_ok(scree_map_run(map, &automaton, NULL));
}

/* Awkward sizes, on each instruction set, from all closed through noise and caves to all open. */
static inline scree_map *random_map(uint64_t *seed) {
    static const int32_t sides[] = {1, 2, 3, 7, 31, 63, 64, 65, 127, 128, 129, 200};
    static const double chances[] = {0, 0.02, 0.3, 0.5, 0.55, 0.55, 0.62, 0.9, 1};
    scree_map_def def = {.width = sides[roll(seed, 0, COUNT_OF(sides) - 1)]};
    def.height = roll(seed, 0, 7) ? roll(seed, 1, 40) : sides[roll(seed, 0, COUNT_OF(sides) - 1)];
    do def.simd = (scree_simd)roll(seed, 0, SCREE_SIMD_COUNT - 1);
    while (!scree_simd_available(def.simd));
    scree_map *map = NULL;
    assert_ok(scree_map_create(&def, &map, NULL));
    double chance = chances[roll(seed, 0, COUNT_OF(chances) - 1)];
    uint32_t rounds = chance > 0.4 && chance < 1 ? (uint32_t)roll(seed, 0, 3) : 0;
    make_cave(map, chance, rounds, *seed);
    return map;
}

static inline void assert_same_cells(const scree_map *map, const plain *expected) {
    assert_true(scree_map_bounds(map).width == expected->width &&
                scree_map_bounds(map).height == expected->height);
    uint8_t *bytes = allocate(plain_area(expected));
    assert_ok(scree_map_read_bytes(map, bytes, (size_t)expected->width, 1, 0));
    assert_true(memcmp(bytes, expected->cells, plain_area(expected)) == 0);
    uint32_t open = 0;
    for (size_t i = 0; i < plain_area(expected); i++) open += bytes[i];
    assert_int_equal(scree_map_count(map, SCREE_OPEN), open); /* Which also shows a stray bit past a row. */
    free(bytes);
}

static inline uint32_t count_regions(scree_map *map) {
    scree_region_list regions = {0};
    assert_ok(scree_map_label(map, SCREE_OPEN, 4, &regions, NULL, 0));
    return regions.count;
}

/* Runs a check on many random maps, each with its twin in bytes. The two must end alike. */
static inline void for_random_maps(int count, void (*check)(scree_map *map, plain *twin, uint64_t *seed)) {
    for (uint64_t seed = 1; count > 0; count--) {
        scree_map *map = random_map(&seed);
        plain twin = plain_from_map(map);
        check(map, &twin, &seed);
        assert_same_cells(map, &twin);
        plain_destroy(&twin);
        scree_map_destroy(map);
    }
}

#define PROPERTY(name, count)                                                                                \
    static void check_##name(scree_map *map, plain *twin, uint64_t *seed);                                   \
    TEST(name) {                                                                                             \
        for_random_maps(count, check_##name);                                                                \
    }                                                                                                        \
    static void check_##name(scree_map *map, plain *twin, uint64_t *seed __attribute__((unused)))

static inline uint32_t roll_neighbors(uint64_t *seed) {
    return roll(seed, 0, 1) ? 4 : 8;
}
