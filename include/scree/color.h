/// @file
/// A cell's own colour, which it keeps as it moves, crumbles and joins a body, and loses when it becomes
/// another material. Colours are 0xRRGGBB, and 0 means none, so give black as 1. Chunks that have none, and
/// none beside them, pay nothing.
#ifndef SCREE_COLOR_H
#define SCREE_COLOR_H

#include "area.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Mixes a colour into the matter that passes a filter, by a strength from 0 to 1. A colour of 0 gives cells
/// their material's look again. A null filter passes all.
SCREE_API scree_status scree_world_tint(scree_world *world, scree_area area, uint32_t color, float strength,
                                        const scree_filter *filter);

/// Stains the solids that pass a filter, as a liquid would. A colour of 0 washes them.
SCREE_API scree_status scree_world_stain(scree_world *world, scree_area area, uint32_t color,
                                         const scree_filter *filter);

/// Copies a rectangle's own colours in, with rows `stride_cells` apart. Air is left without any.
SCREE_API scree_status scree_world_write_colors(scree_world *world, scree_rect rect, const uint32_t *colors,
                                                size_t stride_cells);

#ifdef __cplusplus
}
#endif
#endif
