/// @file
/// Temperatures, in degrees Celsius and to a quarter of one. Only a material that conducts, and does not hold
/// its temperature, can be heated or cooled. A burning cell has its flame's temperature.
#ifndef SCREE_HEAT_H
#define SCREE_HEAT_H

#include "area.h"

#ifdef __cplusplus
extern "C" {
#endif

/// 0 outside the world.
SCREE_API float scree_world_temperature_at(const scree_world *world, int32_t x, int32_t y);

/// The same for a rectangle, with rows `stride_cells` apart.
SCREE_API scree_status scree_world_read_temperature(const scree_world *world, scree_rect rect, float *degrees,
                                                    size_t stride_cells);

/// Gives the cells that pass a filter the heat that would warm them by some degrees, or takes it for a
/// negative number. At a threshold it goes into the change of phase. A null filter passes all.
SCREE_API scree_status scree_world_heat(scree_world *world, scree_area area, float degrees,
                                        const scree_filter *filter);

/// Brings them to a temperature. One that is then past a threshold changes phase in the next step.
SCREE_API scree_status scree_world_set_temperature(scree_world *world, scree_area area, float degrees,
                                                   const scree_filter *filter);

#ifdef __cplusplus
}
#endif
#endif
