/* Which materials a window holds. It seldom holds more than a few, so rules go through them one at a time
 * and read what they need from the material's traits. No cell has to carry a density or a viscosity. */
#pragma once

#include "rules/sight.h"

typedef struct census {
    int count;
    scree_material materials[SCREE_MAX_MATERIALS];
} census;

/* Lists the materials of some cells: `own` in the site's row of chunks, and `edge` in the nearest row of
 * cells of `edge_row`. It empties both strips. Planes from `end_plane` on must be zero in those cells. */
ALWAYS_INLINE void take_census(const site *owner, span columns, strip *own, int edge_row, strip *edge,
                               int end_plane, census *found) {
    found->count = 0;
    for (span rest = columns; !span_is_empty(rest);) {
        uint64_t unlisted = lanes_nonzero(strip_at(own, rest.first) | strip_at(edge, rest.first));
        if (!unlisted) {
            rest.first += LANE_COUNT;
            continue;
        }
        int column = rest.first + lowest_bit(unlisted);
        uint64_t rows = strip_word(own, column);
        int y = rows ? CHUNK - 1 - lowest_bit(rows) : strip_word(edge, column) & 1 ? -1 : CHUNK;
        scree_material material =
            material_of(cell_read(window_cells(owner, column, y), column, y, PLANE_MATERIAL, end_plane));
        found->materials[found->count++] = material;
        matcher match;
        matcher_init(&match, material, end_plane);
        FOR_COLUMNS (x, rest) {
            strip_put(own, x, strip_at(own, x) & ~sight_material(owner, ROW_OWN, x, &match));
            strip_put(edge, x, strip_at(edge, x) & ~sight_material(owner, edge_row, x, &match));
        }
    }
}

ALWAYS_INLINE void census_sort(census *found) {
    for (int next = 1; next < found->count; next++) {
        scree_material material = found->materials[next];
        int at = next;
        for (; at > 0 && found->materials[at - 1] > material; at--)
            found->materials[at] = found->materials[at - 1];
        found->materials[at] = material;
    }
}
