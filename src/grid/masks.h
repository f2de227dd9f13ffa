/* The one vocabulary of sets of cells. A `lanes` value is such a set in a few neighbouring columns. Outside
 * the kernels it is one column, so plain code uses these too. */
#pragma once

#include "grid/layers.h"
#include "simd/lanes.h"

ALWAYS_INLINE lanes plane_at(const cell_planes *cells, int plane, int x) {
    return lanes_load(&cells->plane[plane][x]);
}

typedef struct phases {
    lanes air, powder, liquid, gas, solid;
} phases;

ALWAYS_INLINE phases phases_of(lanes falls, lanes flows, lanes solid) {
    return (phases){~(falls | flows | solid), falls & ~flows, falls & flows, flows & ~falls, solid};
}

ALWAYS_INLINE phases phases_at(const cell_planes *cells, int x) {
    return phases_of(plane_at(cells, PLANE_FALLS, x), plane_at(cells, PLANE_FLOWS, x),
                     plane_at(cells, PLANE_SOLID, x));
}

/* The cells of some phases, which has a bit for each. */
ALWAYS_INLINE lanes phases_among(phases cells, uint32_t wanted) {
    return (cells.solid & broadcast_bit(wanted, SCREE_PHASE_SOLID)) |
           (cells.air & broadcast_bit(wanted, SCREE_PHASE_AIR)) |
           (cells.powder & broadcast_bit(wanted, SCREE_PHASE_POWDER)) |
           (cells.liquid & broadcast_bit(wanted, SCREE_PHASE_LIQUID)) |
           (cells.gas & broadcast_bit(wanted, SCREE_PHASE_GAS));
}

/* The cells that are falling. */
ALWAYS_INLINE lanes moving_at(const cell_planes *cells, int x) {
    lanes any = NO_LANES;
#pragma GCC unroll 8
    for (int plane = PLANE_SPEED; plane <= PLANE_SPEED_LAST; plane++) any |= plane_at(cells, plane, x);
    return any;
}

/* The cells with any sideways speed. */
ALWAYS_INLINE lanes drifting_at(const cell_planes *cells, int x) {
    return plane_at(cells, PLANE_DRIFT, x) | plane_at(cells, PLANE_DRIFT + 1, x) |
           plane_at(cells, PLANE_DRIFT_LAST, x);
}

ALWAYS_INLINE void stop_drifting(cell_planes *cells, int x, lanes stopped) {
    for (int plane = PLANE_DRIFT; plane <= PLANE_LEFTWARD; plane++)
        lanes_store(&cells->plane[plane][x], plane_at(cells, plane, x) & ~stopped);
}

/* What cannot be pushed aside. Between gravity and the next step, the busy plane has all that moves. */
ALWAYS_INLINE lanes resting_at(const cell_planes *cells, int x) {
    return plane_at(cells, PLANE_SOLID, x) |
           (plane_at(cells, PLANE_FALLS, x) & ~plane_at(cells, PLANE_BUSY, x));
}

/* The rows of a column that no solid parts from the middle of their block. Any other cell is not that
 * block's, and must not push its current. */
static inline uint64_t rows_seeing_middle(const cell_planes *cells, int x) {
    const int middle = round_down(x, BLOCK) + BLOCK / 2;
    uint64_t walls = 0;
    for (int between = min_i32(x, middle); between <= max_i32(x, middle); between++)
        walls |= cells->plane[PLANE_SOLID][between];
    return ~walls;
}

/* moving_at for one column, whatever the instruction set. */
ALWAYS_INLINE uint64_t moving_in_column(const cell_planes *cells, int x) {
    uint64_t words[LANE_COUNT];
    lanes_store(words, moving_at(cells, round_down(x, LANE_COUNT)));
    return words[x % LANE_COUNT];
}

ALWAYS_INLINE lanes terrain_at(const cell_planes *cells, int x) {
    return plane_at(cells, PLANE_SOLID, x) & ~plane_at(cells, PLANE_BODY, x);
}

ALWAYS_INLINE void layers_clear(const cell_planes *cells, int x, lanes cleared) {
    FOR_LAYER_PLANES (words, cells, ALL_LAYERS) lanes_store(words + x, lanes_load(words + x) & ~cleared);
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

/* The runs of a column that hold any of the seeds, of which there is at least one. */
static inline uint64_t runs_holding(uint64_t seeds, uint64_t column) {
    uint64_t found = 0;
    do {
        const uint64_t gaps_below = ~column & ((seeds & (0 - seeds)) - 1);
        found |= column & ~(column + ((uint64_t)1 << highest_bit(2 * gaps_below + 1)));
    } while (seeds &= ~found);
    return found;
}

/* Floods one way from a column until nothing more is joined. Adds to `turns` the columns from which it could
 * go back. */
ALWAYS_INLINE uint64_t flood_one_way(plane_words open, plane_words reached, int first, int way,
                                     uint64_t *turns) {
    uint64_t found = reached[first], behind = open[first], back = 0;
    int x = first + way;
    for (; x != (way > 0 ? CHUNK : -1) && (found &= open[x]); x += way) {
        found = runs_holding(found, open[x]);
        reached[x] |= found;
        back |= (uint64_t)((found & behind) != 0) << x;
        behind = open[x] ^= found;
    }
    *turns |= back;
    return way > 0 ? bit_range(first, x) : bit_range(x + 1, first + 1);
}

/* A flood fill within a chunk. It moves from `open` to `reached` the cells that are joined by their sides to
 * some seeds of one column, and returns the columns that it added to. */
ALWAYS_INLINE uint64_t flood_columns(plane_words open, plane_words reached, int first, uint64_t seeds) {
    if (!(seeds &= open[first])) return 0;
    const uint64_t found = runs_holding(seeds, open[first]);
    reached[first] |= found;
    open[first] ^= found;
    uint64_t columns = 0, leftward = (uint64_t)1 << first, rightward = leftward;
    while (leftward | rightward) {
        for (; rightward; rightward &= rightward - 1)
            columns |= flood_one_way(open, reached, lowest_bit(rightward), 1, &leftward);
        for (; leftward; leftward &= leftward - 1)
            columns |= flood_one_way(open, reached, lowest_bit(leftward), -1, &rightward);
    }
    return columns;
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
