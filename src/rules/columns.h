/* The vocabulary of the rules. A `lanes` value is a set of cells in a few neighbouring columns. */
#pragma once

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

ALWAYS_INLINE lanes plane_at(const cell_planes *cells, int plane, int x) {
    return lanes_load(&cells->plane[plane][x]);
}

/* The cells with any speed. */
ALWAYS_INLINE lanes moving_at(const cell_planes *cells, int x) {
    return plane_at(cells, PLANE_SPEED, x) | plane_at(cells, PLANE_SPEED + 1, x) |
           plane_at(cells, PLANE_SPEED + 2, x) | plane_at(cells, PLANE_SPEED + 3, x);
}

/* The cells that are `rows` above one of a set, which goes on in the chunk below. */
ALWAYS_INLINE lanes above(lanes set, lanes set_below, int rows) {
    return set << rows | set_below >> (CHUNK - rows);
}

/* The cells that are `rows` beneath one of a set, which goes on in the chunk above. */
ALWAYS_INLINE lanes beneath(lanes set, lanes set_above, int rows) {
    return set >> rows | set_above << (CHUNK - rows);
}

/* The cells of `through` that are seeds or stand on one, however high they are stacked.
 * The carry of an addition does the climbing. */
ALWAYS_INLINE lanes stacked_on(lanes seeds, lanes through) {
    seeds &= through;
    return (through & ~(through + seeds)) | seeds;
}

/* Collects cells, to give the box around them. */
typedef struct tally {
    lanes rows;
    uint64_t columns;
} tally;

ALWAYS_INLINE void tally_add(tally *to, int x, lanes cells) {
    to->rows |= cells;
    to->columns |= lanes_nonzero(cells) << x;
}

ALWAYS_INLINE box tally_box(const tally *of) {
    return box_of_bits(of->columns, lanes_fold_or(of->rows));
}
