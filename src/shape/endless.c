/* Caves with no edge. A round looks one cell far, so noise with a margin of one cell a round is enough. */
#include "base/error.h"
#include "base/random.h"
#include "shape/automaton.h"

typedef struct field {
    const bitmap *into;
    uint32_t x, y; /* They wrap. */
    uint64_t key, odds;
} field;

static void sample_band(void *context, int32_t y0, int32_t y1) {
    const field noise = *(const field *)context;
    const uint32_t width = (uint32_t)noise.into->width;
    for (int32_t row = y0; row < y1; row++)
        for (uint32_t first = 0; first < width; first += 64) {
            uint64_t word = 0;
            for (uint32_t column = min_u32(first + 64, width); column-- > first;)
                word = word << 1 |
                       (hash_at(noise.key, (int32_t)(noise.x + column), (int32_t)(noise.y + (uint32_t)row)) >>
                        32 < noise.odds);
            bitmap_row(noise.into, row)[first / 64] = word;
        }
}

scree_status scree_map_endless(scree_map *map, const scree_automaton *automaton, uint64_t seed, int32_t x,
                               int32_t y, scree_error *error) {
    REQUIRE_GIVEN(error, map);
    REQUIRE_GIVEN(error, automaton);
    scree_status status = scree_automaton_check(automaton, error);
    if (status != SCREE_OK) return status;
    const uint32_t margin = automaton->rounds;
    const scree_map_def def = {map->cells.width + 2 * (int32_t)margin,
                               map->cells.height + 2 * (int32_t)margin, map->executor, map->simd,
                               .allocator = map->memory.allocator};
    scree_map *padded;
    status = scree_map_create(&def, &padded, error);
    if (status != SCREE_OK) return status;
    field noise = {&padded->cells, (uint32_t)x - margin, (uint32_t)y - margin, mix64(seed),
                   (uint64_t)(automaton->open_chance * 0x1p32)};
    scree_map_for_bands(padded, &padded->cells, sample_band, &noise);
    status = scree_map_run(padded, automaton, error);
    if (status == SCREE_OK)
        status = scree_map_stamp(map, padded, -(int32_t)margin, -(int32_t)margin, SCREE_STAMP_COPY);
    scree_map_destroy(padded);
    return status;
}
