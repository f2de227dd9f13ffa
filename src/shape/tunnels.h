/* The shortest set of tunnels that joins all regions: a minimum spanning tree by walking distance. */
#pragma once

#include "shape/map.h"

/* From an open cell to another, in the same row or a later one. */
typedef struct tunnel {
    uint16_t x0, y0, x1, y1;
    uint32_t regions[2];
} tunnel;

/* For the bitmap last labelled. Gives one tunnel fewer than it has regions, borrowed from the map's lists.
 * Null if memory runs out. */
const tunnel *scree_plan_tunnels(scree_map *map, const bitmap *bits);
