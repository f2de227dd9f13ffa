/// @file
/// Cells as pixels.
#ifndef SCREE_RENDER_H
#define SCREE_RENDER_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Draws a rectangle as R, G, B, A bytes, one pixel a cell, with rows `stride_bytes` apart.
/// Air has its palette's colour and an alpha of 0. Outside the world, all four bytes are 0.
SCREE_API scree_status scree_world_render(const scree_world *world, scree_rect rect, void *pixels,
                                          size_t stride_bytes);

#ifdef __cplusplus
}
#endif
#endif
