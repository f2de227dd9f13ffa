/* Caves with no edge. A round looks one cell far, so noise with a margin of one cell a round is enough. */
#include "base/error.h"
#include "base/random.h"
#include "shape/automaton.h"

scree_status scree_map_endless(scree_map *map, const scree_automaton *automaton, uint64_t seed, int32_t x,
                               int32_t y, scree_error *error) {
    scree_status status =
        map && automaton ? scree_automaton_check(automaton, error) : fail_plainly(error, SCREE_BAD_ARGUMENT);
    if (status != SCREE_OK) return status;
    const uint32_t margin = automaton->rounds;
    const scree_map_def def = {map->cells.width + 2 * (int32_t)margin,
                               map->cells.height + 2 * (int32_t)margin, map->executor, map->simd,
                               .allocator = map->memory.allocator};
    scree_map *padded;
    status = scree_map_create(&def, &padded, error);
    if (status != SCREE_OK) return status;
    const uint64_t key = mix64(seed), odds = (uint64_t)(automaton->open_chance * 0x1p32);
    for (int32_t row = 0; row < def.height; row++)
        for (uint32_t column = 0; column < (uint32_t)def.width; column++) {
            const uint64_t random = hash_at(key, (int32_t)((uint32_t)x + column - margin),
                                            (int32_t)((uint32_t)y + (uint32_t)row - margin));
            bitmap_row(&padded->cells, row)[column / 64] |= (uint64_t)(random >> 32 < odds) << column % 64;
        }
    status = scree_map_run(padded, automaton, error);
    if (status == SCREE_OK)
        status = scree_map_stamp(map, padded, -(int32_t)margin, -(int32_t)margin, SCREE_STAMP_COPY);
    scree_map_destroy(padded);
    return status;
}
