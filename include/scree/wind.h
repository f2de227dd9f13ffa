/// @file
/// Wind, which carries gases and light powders. Velocities are in cells a step, with y downward, and up to
/// SCREE_MAX_WIND_SPEED along each axis. Ground gives shelter for 32 cells behind it.
#ifndef SCREE_WIND_H
#define SCREE_WIND_H

#include "query.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SCREE_MAX_WIND_AREAS = 64 };

/// Sets the wind over the whole world. It adds to air's own `wind` in the material set.
SCREE_API scree_status scree_world_set_wind(scree_world *world, scree_vector velocity);

/// Inside it, its own wind blows in place of the world's, and only what is inside it gives shelter.
typedef struct scree_wind_area {
    scree_rect rect;
    scree_vector velocity;
    uint64_t reserved[4];
} scree_wind_area;

/// Replaces the areas. Where they overlap, the later one counts.
SCREE_API scree_status scree_world_set_wind_areas(scree_world *world, const scree_wind_area *areas,
                                                  uint32_t area_count);

/// The steady wind that a cell feels, after shelter. It leaves out blasts and rising heat.
SCREE_API scree_vector scree_world_wind_at(const scree_world *world, int32_t x, int32_t y);

#ifdef __cplusplus
}
#endif
#endif
