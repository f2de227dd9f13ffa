/// @file
/// From a shaped map to a world's cells.
#ifndef SCREE_TERRAIN_H
#define SCREE_TERRAIN_H

#include "shape.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SCREE_MAX_TERRAIN_SCALE = 256,
    SCREE_KEEP_CELLS = 0xfffe, ///< In place of a material, it leaves those cells as they are.
};

/// Writes a map with its corner at (x, y), each of its cells `scale` cells wide. Edges are rounded, and every
/// passage and wall between side-by-side cells is kept. SCREE_NO_MATERIAL, which a misspelt name
/// gives, is a bad argument.
SCREE_API scree_status scree_world_stamp_map(scree_world *world, const scree_map *map, int32_t x, int32_t y,
                                             int32_t scale, scree_material open, scree_material closed);

#ifdef __cplusplus
}
#endif
#endif
