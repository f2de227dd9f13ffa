/* Making cells that come from a file, or from another material set, into what their material allows. */
#pragma once

#include "grid/layers.h"

/* Gives some cells of a column a material. They keep whatever of their speed, shade, fire and layers it can
 * have. */
static inline void conform_cells(cell_planes *planes, int x, uint64_t rows, const scree_materials *set,
                                 scree_material material) {
    const cell_bits cell = cell_of(set, material), kept = cell_freedom(set, material) |
                                                          (cell & PLANES_OF(SOLID) ? PLANES_OF(BODY) : 0) |
                                                          PLANES_OF(CUT) | SCRATCH_PLANES;
    FOR_EACH_BIT (plane, (plane_bit(PLANE_COUNT) - 1) & ~kept)
        planes->plane[plane][x] ^= (planes->plane[plane][x] ^ broadcast_bit(cell, plane)) & rows;
    layers_clear_column(planes, layers_denied(cell), x, rows);
}

/* The same for a cell of a sprite. */
static inline cell_value conform_value(cell_value cell, const scree_materials *set, scree_material material) {
    return value_becoming(cell, cell_of(set, material) | (cell.bits & cell_freedom(set, material)));
}
