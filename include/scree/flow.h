/// @file
/// The currents of lakes. Speeds are in cells a step, with y downward, and up to 8 along each axis.
#ifndef SCREE_FLOW_H
#define SCREE_FLOW_H

#include "query.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How the liquid in a cell is moving: with its lake's current, or in flight. 0 where there is no liquid.
SCREE_API scree_vector scree_world_flow_at(const scree_world *world, int32_t x, int32_t y);

/// The same for a rectangle, as two floats for each cell, x and then y. Rows are `stride_cells` cells apart.
SCREE_API scree_status scree_world_read_flow(const scree_world *world, scree_rect rect, float *flow,
                                             size_t stride_cells);

/// Adds a velocity to the pooled liquid in an area, as an oar or a pump would. The lake's volume is kept, so
/// most of it turns into eddies and waves. It does nothing outside the active areas, or in a world without
/// momentum.
SCREE_API scree_status scree_world_push(scree_world *world, scree_area area, scree_vector velocity);

#ifdef __cplusplus
}
#endif
#endif
