/* Which materials a window holds. It seldom holds more than a few, so rules go through them one at a time
 * and read what they need from the material's traits. No cell has to carry a density or a viscosity. */
#pragma once

#include "rules/strips.h"

typedef struct census {
    int count;
    scree_material materials[SCREE_MAX_MATERIALS];
} census;

/* Lists the materials of some cells: `own` in the site's row of chunks, and `rim` in the rim. It empties both
 * strips. Planes from `end_plane` on must be zero in those cells. `kinds` gets the own cells of the first
 * few. */
ALWAYS_INLINE void take_census(const site *owner, span columns, strip *own, strip *rim,
                               const strip *rim_numbers, int end_plane, census *found, strip *kinds,
                               int kind_count) {
    found->count = 0;
    for (span rest = columns; !span_is_empty(rest);) {
        uint64_t unlisted = lanes_nonzero(strip_at(own, rest.first) | strip_at(rim, rest.first));
        if (!unlisted) {
            rest.first += LANE_COUNT;
            continue;
        }
        const int column = rest.first + lowest_bit(unlisted);
        const uint64_t rows = strip_word(own, column);
        const scree_material material =
            rows
                ? column_material(window_cells(owner, column, 0), column & (CHUNK - 1), rows, end_plane,
                                  &(uint64_t){0})
                : (scree_material)(strip_word(rim_numbers, column) >> (strip_word(rim, column) & 1 ? 0 : 32));
        strip *kind = found->count < kind_count ? kinds + found->count : NULL;
        found->materials[found->count++] = material;
        matcher match;
        matcher_init(&match, material, end_plane);
        FOR_COLUMNS (x, ((span){columns.first, kind ? rest.first : columns.first}))
            strip_put(kind, x, NO_LANES);
        FOR_COLUMNS (x, rest) {
            const lanes listed = strip_at(own, x) & window_material(owner, x, &match);
            if (kind) strip_put(kind, x, listed);
            strip_put(own, x, strip_at(own, x) ^ listed);
            strip_put(rim, x, strip_at(rim, x) ^ rim_material(rim_numbers, x, strip_at(rim, x), material));
        }
    }
}

ALWAYS_INLINE void census_sort(census *found) {
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it misses the census being taken. */
    for (int next = 1; next < found->count; next++) {
        scree_material material = found->materials[next];
        int at = next;
        for (; at > 0 && found->materials[at - 1] > material; at--)
            found->materials[at] = found->materials[at - 1];
        found->materials[at] = material;
    }
}
