/* What a task in a pass can see: sets of cells by phase or material, across its whole window. */
#pragma once

#include "rules/columns.h"
#include "world/grid.h"

/* One word for each column of a window, and a spare vector at each end. */
typedef struct strip {
    alignas(CACHE_LINE) uint64_t words[WINDOW_SIDE + 2 * MAX_LANES];
} strip;

ALWAYS_INLINE int strip_index(int x) {
    return x + WINDOW_REACH + MAX_LANES;
}

ALWAYS_INLINE lanes strip_at(const strip *from, int x) {
    return lanes_load(&from->words[strip_index(x)]);
}

ALWAYS_INLINE void strip_put(strip *to, int x, lanes cells) {
    lanes_store(&to->words[strip_index(x)], cells);
}

ALWAYS_INLINE void strip_add(strip *to, int x, lanes cells) {
    strip_put(to, x, strip_at(to, x) | cells);
}

ALWAYS_INLINE uint64_t strip_word(const strip *from, int x) {
    return from->words[strip_index(x)];
}

/* Not a row of chunks, but the two rows of cells that border on the task's own, in their usual bits. */
enum { ROW_RIM = ROW_BELOW + 1 };
#define RIM_BITS ((uint64_t)1 << (CHUNK - 1) | 1)

/* In the rows above and below, cells out of reach read as air. */
ALWAYS_INLINE lanes sight_plane(const site *owner, int row, int plane, int x) {
    if (row == ROW_RIM)
        return (lanes_load_half(window_words(owner, ROW_ABOVE, plane, x, LANE_COUNT), 0) |
                lanes_load_half(window_words(owner, ROW_BELOW, plane, x, LANE_COUNT), 1)) &
               RIM_BITS;
    const uint64_t *words = window_words(owner, row, plane, x, LANE_COUNT);
    return row == ROW_OWN ? lanes_load(words) : lanes_load_half(words, row == ROW_BELOW);
}

typedef struct phases {
    lanes air, powder, liquid, gas;
} phases;

ALWAYS_INLINE phases sight_phases(const site *owner, int row, int x) {
    lanes falls = sight_plane(owner, row, PLANE_FALLS, x), flows = sight_plane(owner, row, PLANE_FLOWS, x);
    return (phases){~(falls | flows | sight_plane(owner, row, PLANE_SOLID, x)), falls & ~flows, falls & flows,
                    flows & ~falls};
}

/* Nearly every world needs this many, and a loop over so few costs more than its work. */
enum { FEWEST_MATERIAL_PLANES = 3 };

/* A material, ready to be compared with planes. */
typedef struct matcher {
    uint64_t bits[MATERIAL_BITS];
    int count;
} matcher;

/* Planes from `end_plane` on are left out, so the caller must rule out cells that could differ there. */
ALWAYS_INLINE void matcher_init(matcher *match, scree_material material, int end_plane) {
    match->count = max_i32(end_plane - PLANE_MATERIAL, FEWEST_MATERIAL_PLANES);
    for (int bit = 0; bit < MATERIAL_BITS; bit++) match->bits[bit] = spread_bit(material, bit);
}

ALWAYS_INLINE lanes sight_material(const site *owner, int row, int x, const matcher *match) {
    lanes differs = NO_LANES;
#pragma GCC unroll 3
    for (int bit = 0; bit < FEWEST_MATERIAL_PLANES; bit++)
        differs |= sight_plane(owner, row, PLANE_MATERIAL + bit, x) ^ match->bits[bit];
    for (int bit = FEWEST_MATERIAL_PLANES; bit < match->count; bit++)
        differs |= sight_plane(owner, row, PLANE_MATERIAL + bit, x) ^ match->bits[bit];
    return ~differs;
}
