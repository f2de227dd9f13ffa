#include "bodies/cavity.h"

#include "base/forest.h"

/* Set 0 is the outside, and each cell's set is one more than its index. */
cavity_map scree_map_cavities(rigid *body, uint32_t *scratch) {
    if (body->cavities == NO_CAVITY) return (cavity_map){body->extent, NULL};
    const uint32_t width = (uint32_t)(body->extent.x1 - body->extent.x0),
                   count = (uint32_t)box_area(body->extent);
    const uint16_t *codes = rigid_codes(body);
    scratch[0] = OUTSIDE;
    for (uint32_t i = 0, x = 0; i < count; i++, x = x + 1 == width ? 0 : x + 1) {
        const bool on_rim = !x || x + 1 == width || i < width || i + width >= count;
        scratch[i + 1] = codes[i] || on_rim ? OUTSIDE : i + 1;
        if (codes[i]) continue;
        if (x && !codes[i - 1]) forest_join(scratch, i + 1, i);
        if (i >= width && !codes[i - width]) forest_join(scratch, i + 1, i + 1 - width);
    }
    uint32_t any = 0;
    for (uint32_t i = 1; i <= count; i++) any |= scratch[i] = scratch[scratch[i]];
    body->cavities = any ? SOME_CAVITY : NO_CAVITY;
    return (cavity_map){body->extent, any ? scratch + 1 : NULL};
}

scree_point scree_nearest_in_region(rigid *body, cavity_map map, uint32_t region, scree_point from,
                                    box within) {
    const shears by = scree_shears_of(body->placed);
    for (box ring = box_of_cell(from.x, from.y); !box_covers(box_grow(ring, -1), within);
         ring = box_grow(ring, 1))
        for (int32_t y = ring.y0; y < ring.y1; y++)
            for (int32_t x = ring.x0; x < ring.x1;
                 x = y == ring.y0 || y == ring.y1 - 1 || x > ring.x0 ? x + 1 : ring.x1 - 1)
                if (box_contains(within, x, y) && region_at(map, &by, x, y) == region &&
                    !mask_has(rigid_covered(body), body->frame, x, y))
                    return (scree_point){x, y};
    return from;
}
