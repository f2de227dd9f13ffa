/// @file
/// A world's light map: from what glows, from lamps and from the sky. Ground blocks light, and what is
/// translucent tints it. It reaches up to 128 cells. It is no part of the simulation, or of a snapshot or a
/// save.
#ifndef SCREE_LIGHT_H
#define SCREE_LIGHT_H

#include "render.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SCREE_LIGHT_CELLS = 4,  ///< The side of a texel.
    SCREE_FULL_LIGHT = 128, ///< The level of a channel that leaves a colour as it is. 255 doubles it.
    SCREE_MAX_LIGHT_SIDE = 8192,
    SCREE_MAX_LAMPS = 4096,
};

typedef struct scree_lamp {
    int32_t x, y;
    uint32_t color; ///< 0xRRGGBB of levels. A brighter one reaches further.
    uint64_t reserved[2];
} scree_lamp;

typedef struct scree_light_def {
    scree_rect rect;  ///< What is to be lit, such as the view.
    uint32_t ambient; ///< 0xRRGGBB of levels, added everywhere.
    uint32_t sky;     ///< The same, where nothing at rest lies above.
    int32_t sky_y; ///< The row that the sky shines down from. It lights nothing more than 4,096 cells lower.
    const scree_lamp *lamps;
    uint32_t lamp_count;
    uint64_t reserved[8];
} scree_light_def;

/// Brings the map up to date, on the world's executor, and counts what that changes among the changes to
/// draw. It redoes only what is near a change. A null def frees the map.
SCREE_API scree_status scree_world_update_light(scree_world *world, const scree_light_def *def);

/// Borrowed until the next update. It covers the def's rectangle, as far as the world does.
typedef struct scree_light_map {
    scree_rect rect;       ///< In cells.
    const uint8_t *texels; ///< R, G, B and 255. Null if there is no map.
    int32_t width, height;
    uint64_t reserved[4];
} scree_light_map;

SCREE_API scree_light_map scree_world_light_map(const scree_world *world);

/// How bright a cell is: 1 in full light, up to 2, and 0 outside the map.
SCREE_API float scree_world_brightness_at(const scree_world *world, int32_t x, int32_t y);

#ifdef __cplusplus
}
#endif
#endif
