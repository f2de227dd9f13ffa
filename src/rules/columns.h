/* Which columns of its window a task works on. */
#pragma once

#include "grid/masks.h"
#include "grid/noise_lanes.h"
#include "schedule/window.h"

/* The columns that a task works on. */
typedef struct span {
    int first, end;
} span;

#define FOR_COLUMNS(x, columns)                                                                              \
    for (int x = (columns).first, x##_end = (columns).end; x < x##_end; x += LANE_COUNT)

static inline bool span_is_empty(span columns) {
    return columns.first >= columns.end;
}

/* Rounded the same way for every instruction set, since a wider span can catch a move a step sooner. */
static inline span span_of_box(box cells) {
    return (span){round_down(cells.x0, MAX_LANES), round_up(cells.x1, MAX_LANES)};
}

/* The part of a span that is within some cells of another, in whole vectors. */
ALWAYS_INLINE span span_near(span whole, span middle, int cells) {
    const int margin = round_up(cells, LANE_COUNT);
    return (span){max_i32(whole.first, middle.first - margin), min_i32(whole.end, middle.end + margin)};
}

#define EACH_VECTOR (ALL_BITS / ((1u << LANE_COUNT) - 1))
#define EACH_GROUP EACH_BYTE /* A group of columns is a cache line of each plane. */

/* The first column of each vector. Whole groups, so that every instruction set and every cut of a stack
 * visits the same columns. */
ALWAYS_INLINE uint64_t vectors_holding(uint64_t columns) {
    for (int distance = 1; distance < MAX_LANES; distance *= 2) columns |= columns >> distance;
    return (columns & EACH_GROUP) * 255 & EACH_VECTOR;
}

/* The first column of just the vectors that hold some. */
ALWAYS_INLINE uint64_t first_lanes_of(uint64_t columns) {
    for (int distance = 1; distance < LANE_COUNT; distance *= 2) columns |= columns >> distance;
    return columns & EACH_VECTOR;
}

/* Collects the vectors of a window that hold any cells, to give the span around them. Most matter is in a
 * small part of its chunk. */
typedef uint64_t extent;
enum { EXTENT_UNIT = LANE_COUNT > 2 ? LANE_COUNT : 4 };

ALWAYS_INLINE extent extent_of(int x, lanes cells) {
    return (extent)lanes_any(cells) << (unsigned)(x + WINDOW_REACH) / EXTENT_UNIT;
}

ALWAYS_INLINE span span_of_extent(extent held) {
    if (!held) return (span){0, 0};
    return (span){lowest_bit(held) * EXTENT_UNIT - WINDOW_REACH,
                  (highest_bit(held) + 1) * EXTENT_UNIT - WINDOW_REACH};
}
