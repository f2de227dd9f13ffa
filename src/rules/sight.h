/* What a task in a pass can see: sets of cells by phase or material, across its whole window. */
#pragma once

#include "rules/columns.h"
#include "world/grid.h"

/* One word for each column of a window, and a spare vector at each end. */
typedef struct strip {
    alignas(CACHE_LINE) uint64_t words[WINDOW_SIDE + 2 * MAX_LANES];
} strip;

ALWAYS_INLINE lanes strip_at(const strip *from, int x) {
    return lanes_load(&from->words[x + WINDOW_REACH + MAX_LANES]);
}

ALWAYS_INLINE void strip_put(strip *to, int x, lanes cells) {
    lanes_store(&to->words[x + WINDOW_REACH + MAX_LANES], cells);
}

ALWAYS_INLINE void strip_add(strip *to, int x, lanes cells) {
    strip_put(to, x, strip_at(to, x) | cells);
}

ALWAYS_INLINE uint64_t strip_word(const strip *from, int x) {
    return from->words[x + WINDOW_REACH + MAX_LANES];
}

/* In the rows above and below, cells out of reach read as air. */
ALWAYS_INLINE lanes sight_plane(const site *owner, int row, int plane, int x) {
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

/* Those of `among` that are of one material, judged by the planes below `end_plane`. */
ALWAYS_INLINE lanes sight_material(const site *owner, int row, int x, lanes among, scree_material material,
                                   int end_plane) {
    for (int plane = PLANE_MATERIAL; plane < end_plane; plane++)
        among &= sight_plane(owner, row, plane, x) ^ ~spread_bit(material, plane - PLANE_MATERIAL);
    return among;
}
