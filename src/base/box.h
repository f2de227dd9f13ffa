/* Half-open rectangles. The public scree_rect becomes one at the API's edge, where it is clipped. */
#pragma once

#include "base/bits.h"

#include <scree/base.h>

typedef struct box {
    int32_t x0, y0, x1, y1;
} box;

#define NO_BOX ((box){0, 0, 0, 0})

static inline bool box_is_empty(box b) {
    return b.x0 >= b.x1 || b.y0 >= b.y1;
}

static inline bool box_equals(box a, box b) {
    return a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 && a.y1 == b.y1;
}

static inline bool box_contains(box b, int32_t x, int32_t y) {
    return x >= b.x0 && x < b.x1 && y >= b.y0 && y < b.y1;
}

static inline bool box_covers(box outer, box inner) {
    return inner.x0 >= outer.x0 && inner.y0 >= outer.y0 && inner.x1 <= outer.x1 && inner.y1 <= outer.y1;
}

static inline box box_of_cell(int32_t x, int32_t y) {
    return (box){x, y, x + 1, y + 1};
}

static inline box box_intersect(box a, box b) {
    box both = {max_i32(a.x0, b.x0), max_i32(a.y0, b.y0), min_i32(a.x1, b.x1), min_i32(a.y1, b.y1)};
    return box_is_empty(both) ? NO_BOX : both;
}

static inline box box_union(box a, box b) {
    if (box_is_empty(a)) return b;
    if (box_is_empty(b)) return a;
    return (box){min_i32(a.x0, b.x0), min_i32(a.y0, b.y0), max_i32(a.x1, b.x1), max_i32(a.y1, b.y1)};
}

static inline box box_shift(box b, int32_t dx, int32_t dy) {
    return (box){b.x0 + dx, b.y0 + dy, b.x1 + dx, b.y1 + dy};
}

static inline box box_grow(box b, int32_t margin) {
    return (box){b.x0 - margin, b.y0 - margin, b.x1 + margin, b.y1 + margin};
}

/* The tiles of side 2^shift that a box touches. */
static inline box box_in_tiles(box b, int shift) {
    if (box_is_empty(b)) return NO_BOX;
    return (box){b.x0 >> shift, b.y0 >> shift, ((b.x1 - 1) >> shift) + 1, ((b.y1 - 1) >> shift) + 1};
}

/* All that is in those. */
static inline box box_of_tiles(box tiles, int shift) {
    return (box){tiles.x0 * (1 << shift), tiles.y0 * (1 << shift), tiles.x1 * (1 << shift),
                 tiles.y1 * (1 << shift)};
}

static inline uint64_t box_area(box b) {
    return box_is_empty(b) ? 0 : (uint64_t)(b.x1 - b.x0) * (uint64_t)(b.y1 - b.y0);
}

/* Runs a statement with a scree_point at each cell of a box, in reading order. */
#define FOR_EACH_CELL(cell, cells)                                                                           \
    for (scree_point cell = {(cells).x0, (cells).y0}; cell.y < (cells).y1; cell.x = (cells).x0, cell.y++)    \
        for (; cell.x < (cells).x1; cell.x++)

/* For a box that is not empty. */
static inline scree_point box_nearest(box b, scree_point to) {
    return (scree_point){max_i32(b.x0, min_i32(to.x, b.x1 - 1)), max_i32(b.y0, min_i32(to.y, b.y1 - 1))};
}

static inline bool rect_is_valid(scree_rect rect) {
    return rect.width >= 0 && rect.height >= 0;
}

/* Safe for any rect, even one whose far edge is past 32 bits. */
static inline box box_clip_rect(box bounds, scree_rect rect) {
    box clipped = {max_i32(rect.x, bounds.x0), max_i32(rect.y, bounds.y0),
                   (int32_t)clamp_i64((int64_t)rect.x + rect.width, bounds.x0, bounds.x1),
                   (int32_t)clamp_i64((int64_t)rect.y + rect.height, bounds.y0, bounds.y1)};
    return box_is_empty(clipped) ? NO_BOX : clipped;
}

static inline scree_rect box_to_rect(box b) {
    return (scree_rect){b.x0, b.y0, b.x1 - b.x0, b.y1 - b.y0};
}

/* Only for a rect that is known to fit. */
static inline box box_of_rect(scree_rect rect) {
    return (box){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}
