/// @file
/// All that one cell holds, and the host's own data on it.
///
/// A world whose def has `data_bits` keeps a number on each cell of matter, such as an owner or an item's id.
/// It goes wherever the cell goes, and stays when the cell reacts, burns or crumbles. Air has none, and a
/// cell that an edit makes starts at 0. A number that does not fit the world's bits is a bad argument. Chunks
/// that have none, and none beside them, pay nothing.
#ifndef SCREE_CELL_H
#define SCREE_CELL_H

#include "bodies.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct scree_cell_info {
    scree_material material;
    uint8_t shade; ///< 0 to 7. It is the age of what has a lifetime or burns.
    bool burning;
    uint32_t data;
    scree_vector velocity; ///< In cells a step.
    scree_body body;       ///< None, unless the cell is a body's.
    float temperature;
    bool charged;
    float wear;                     ///< The share of its hardness that blasts have worn away.
    uint32_t age_steps, generation; ///< As far as reactions with `min_age` and `max_growth` need them.
    uint32_t color, stain;          ///< 0xRRGGBB, or 0 for none. See scree/color.h.
    uint64_t reserved[8];
} scree_cell_info;

/// Reads a cell of the grid. SCREE_NOT_FOUND outside the world.
SCREE_API scree_status scree_world_get_cell(const scree_world *world, int32_t x, int32_t y,
                                            scree_cell_info *cell);

/// Sets the data of the matter in an area that passes a filter. A null filter passes all.
SCREE_API scree_status scree_world_set_data(scree_world *world, scree_area area, uint32_t data,
                                            const scree_filter *filter);

/// Copies a rectangle's data out, with rows `stride_cells` apart. Outside the world it is 0.
SCREE_API scree_status scree_world_read_data(const scree_world *world, scree_rect rect, uint32_t *data,
                                             size_t stride_cells);

/// Copies it in. Air is left without any.
SCREE_API scree_status scree_world_write_data(scree_world *world, scree_rect rect, const uint32_t *data,
                                              size_t stride_cells);

#ifdef __cplusplus
}
#endif
#endif
