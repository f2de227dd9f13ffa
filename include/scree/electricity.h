/// @file
/// Pulses, which run outward through conductors that share a side. A cell is charged for seven steps as one
/// passes.
#ifndef SCREE_ELECTRICITY_H
#define SCREE_ELECTRICITY_H

#include "area.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Starts a pulse in the conductors of an area that are not charged already. It runs for some steps, up to
/// SCREE_MAX_PULSE_STEPS; 0 means 120.
SCREE_API scree_status scree_world_pulse(scree_world *world, scree_area area, uint32_t steps);

#ifdef __cplusplus
}
#endif
#endif
