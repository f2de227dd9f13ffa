#pragma once

#include "grid/noise.h"
#include "simd/lanes.h"

ALWAYS_INLINE lanes noise_lanes(noise from, int x) {
    return lanes_load(from.first + x) ^ lanes_load(from.second + x) ^ from.key;
}
