#include "shape/automaton.h"

#include "base/error.h"
#include "shape/kernels.h"

scree_automaton scree_automaton_default(void) {
    return (scree_automaton){
        .birth = 0x1c0, .survival = 0x1f0, .neighbors = 8, .rounds = 5, .open_chance = 0.55};
}

scree_thresholds scree_thresholds_default(void) {
    return (scree_thresholds){.wall_chance = 0.55, .erode = 4, .regrow = 5, .iterations = 5, .neighbors = 8};
}

static scree_status check_chance(double chance, scree_error *error) {
    return chance >= 0 && chance <= 1
               ? SCREE_OK
               : FAIL(error, SCREE_BAD_ARGUMENT, "a chance is from 0 to 1, not %g", chance);
}

scree_status scree_automaton_check(const scree_automaton *automaton, scree_error *error) {
    REQUIRE_NO_RESERVED(error, automaton);
    if (!neighbors_are_valid(automaton->neighbors))
        return FAIL(error, SCREE_BAD_ARGUMENT, "a cell has 4 or 8 neighbours, not %u", automaton->neighbors);
    uint32_t counts = automaton->birth | automaton->survival;
    if (counts >> (automaton->neighbors + 1))
        return FAIL(error, SCREE_BAD_ARGUMENT, "the rule counts to %d, but a cell has %u neighbours",
                    highest_bit(counts), automaton->neighbors);
    if (automaton->rounds > SCREE_MAX_ROUNDS)
        return FAIL(error, SCREE_TOO_LARGE, "an automaton runs at most %d rounds, not %u", SCREE_MAX_ROUNDS,
                    automaton->rounds);
    return check_chance(automaton->open_chance, error);
}

/* Turns a set of counts of one kind of neighbour into counts of the other kind. */
static uint32_t mirror_counts(uint32_t counts, uint32_t neighbors) {
    uint32_t mirrored = 0;
    for (uint32_t n = 0; n <= neighbors; n++) mirrored |= (counts >> n & 1) << (neighbors - n);
    return mirrored;
}

scree_status scree_automaton_from_thresholds(const scree_thresholds *walls, scree_automaton *automaton,
                                             scree_error *error) {
    REQUIRE_GIVEN(error, walls);
    REQUIRE_GIVEN(error, automaton);
    scree_automaton made = {.neighbors = walls->neighbors,
                            .rounds = walls->iterations,
                            .open_chance = walls->wall_chance,
                            .open_edge = automaton->open_edge};
    scree_status status = scree_automaton_check(&made, error);
    if (status != SCREE_OK) return status;
    if (max_u32(walls->erode, walls->regrow) > walls->neighbors + 1)
        return FAIL(error, SCREE_BAD_ARGUMENT,
                    "with %u neighbours, erode and regrow are 0 to %u, not %u and %u", walls->neighbors,
                    walls->neighbors + 1, walls->erode, walls->regrow);
    made.birth = mirror_counts((1u << walls->erode) - 1, walls->neighbors);
    made.survival = mirror_counts((1u << walls->regrow) - 1, walls->neighbors);
    made.open_chance = 1 - walls->wall_chance;
    *automaton = made;
    return SCREE_OK;
}

void scree_bitmap_noise(const scree_map *map, bitmap *bits, double open_chance, uint64_t seed) {
    /* Scaling by a power of two is exact, so every platform rounds alike. */
    noise_job job = {bits, seed, ((uint32_t)(open_chance * (2 << CHANCE_BITS)) + 1) / 2};
    if (job.chance >> CHANCE_BITS)
        scree_bitmap_fill(bits, bitmap_box(bits), true);
    else
        scree_map_for_bands(map, bits, KERNEL_FOR(map->simd, scree_noise_band), &job);
}

bool scree_bitmap_run(scree_map *map, bitmap *bits, const scree_automaton *automaton) {
    if (!bitmap_shape_like(&map->memory, &map->spare, bits)) return false;
    round_job job = {&map->spare, bits, automaton->birth, automaton->survival, automaton->neighbors};
    /* Beyond the edge is always zero. So an open edge is the same automaton on the negative. */
    if (automaton->open_edge) {
        job.birth = mirror_counts(~automaton->survival, job.neighbors);
        job.survival = mirror_counts(~automaton->birth, job.neighbors);
        scree_bitmap_invert(bits, bits);
    }
    for (uint32_t round = 0; round < automaton->rounds; round++) {
        scree_map_for_bands(map, bits, KERNEL_FOR(map->simd, scree_round_band), &job);
        bitmap_swap(bits, &map->spare);
    }
    if (automaton->open_edge) scree_bitmap_invert(bits, bits);
    return true;
}

scree_status scree_map_noise(scree_map *map, double open_chance, uint64_t seed, scree_error *error) {
    REQUIRE_GIVEN(error, map);
    scree_status status = check_chance(open_chance, error);
    if (status == SCREE_OK) scree_bitmap_noise(map, &map->cells, open_chance, seed);
    return status;
}

scree_status scree_map_run(scree_map *map, const scree_automaton *automaton, scree_error *error) {
    REQUIRE_GIVEN(error, map);
    REQUIRE_GIVEN(error, automaton);
    scree_status status = scree_automaton_check(automaton, error);
    if (status != SCREE_OK) return status;
    return scree_bitmap_run(map, &map->cells, automaton) ? SCREE_OK : out_of_memory(error);
}
