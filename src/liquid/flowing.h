/* What one step works out about a chunk that has a current. Each stage reads only what earlier ones wrote of
 * its neighbours. */
#pragma once

#include "grid/masks.h"
#include "liquid/currents.h"
#include "simd/dispatch.h"

/* A block is wet, and has a pressure, from half full on. */
enum { FULL_BLOCK = 64, WET_BLOCK = FULL_BLOCK / 2 };

enum { EMPTIES, FILLS };

/* A cell that the current fills or empties: its bit, and its column above that. */
typedef uint16_t spot;

ALWAYS_INLINE int spot_column(spot of) {
    return of / CHUNK;
}

ALWAYS_INLINE int spot_bit(spot of) {
    return of % CHUNK;
}

/* The spots of one kind that a part has, and its share of its lake's moves. */
typedef struct spot_range {
    uint16_t first, count, granted;
    cell_value *queued; /* Its stretch of the queue. */
    int32_t bit_sum;    /* Of those granted. */
} spot_range;

/* The part of a lake that is connected within the chunk. */
typedef struct lake_part {
    uint64_t borders[SIDE_COUNT]; /* Its cells along each side. */
    spot_range spots[2];          /* Those that empty, and those that fill. */
    scree_material material;      /* Air for a mixture. */
    bool is_stirred; /* Whether the solve found it moving. What is spread beyond that may come through a thin
                        wall. */
    bool is_fast;    /* Whether it has filled a cell at a speed that keeps a current young. */
} lake_part;

enum { MAX_PARTS = 8, MAX_SPOTS = 384, MAX_DROPS = 12 };

/* A cell that a rising surface throws off. */
typedef struct drop {
    spot from;
    int16_t velocity_x, velocity_y;
} drop;

typedef struct flowing {
    /* From the census. A block has only the cells that its middle can see, so a thin wall stops pressure. */
    alignas(CACHE_LINE) block_values fill;
    block_values kind; /* A byte that stands for the liquid along its bottom, or 0. */
    /* Two bytes each: the open cells along its left and right, and its bottom and top. */
    block_values sides, ends;
    block_values rightward, upward, pressure;
    plane_words slabs;

    /* From the solve: how readily each face gives to pressure, in 16ths. 0 where it is shut or dry. */
    block_values left_give, bottom_give;

    /* From the projection: twice the new speed and 1 more, or 0 where there is none. */
    block_values new_rightward, new_upward;

    site *site;
    const struct flowing *around[3][3]; /* All zeroes where there is none, or it waits. */
    uint16_t age, shores;
    uint8_t life, churn;
    bool waits;      /* It has only just been pushed, so its neighbours are not ready. */
    bool is_mixture; /* Its liquids and sinking powders are so mixed that they flow as one. */
    uint64_t wet;    /* A bit for each block. */

    /* From the surface. */
    block_values middle_rightward, middle_upward, middle_speed; /* The speed in each block. */
    plane_words over_air;            /* The cells to fill that are pushed out sideways over a drop. */
    uint32_t part_count, first_part; /* The second counts those of all chunks before. */
    uint32_t spot_counts[2], drop_count;

    lake_part parts[MAX_PARTS];
    drop drops[MAX_DROPS];
    spot spots[2][MAX_SPOTS + CHUNK]; /* Listing writes a little past the end. */
} flowing;

#define FOR_EACH_PART(part, home)                                                                            \
    for (lake_part *part = (home)->parts; part < (home)->parts + (home)->part_count; part++)

/* A chunk's blocks with two more all round. A step of 1 is upward, and of PATCH_SIDE to the right. */
enum {
    PATCH_MARGIN = 2,
    PATCH_SIDE = BLOCKS_ACROSS + 2 * PATCH_MARGIN,
    PATCH_COUNT = PATCH_SIDE * PATCH_SIDE
};
enum { FIRST_OWN = PATCH_MARGIN * PATCH_SIDE, END_OWN = PATCH_COUNT - FIRST_OWN }; /* By whole columns. */

typedef struct patch {
    alignas(CACHE_LINE) int16_t at[PATCH_COUNT];
} patch;

ALWAYS_INLINE int patch_index(int column, int row) {
    return (column + PATCH_MARGIN) * PATCH_SIDE + row + PATCH_MARGIN;
}

#define GATHER(own, field, into) gather(own, offsetof(flowing, field), into)

ALWAYS_INLINE void gather(const flowing *own, size_t field, patch *into) {
    enum { MARGIN_BYTES = PATCH_MARGIN * sizeof(int16_t), COLUMN_BYTES = BLOCKS_ACROSS * sizeof(int16_t) };
#pragma GCC unroll 12
    for (int column = -PATCH_MARGIN; column < BLOCKS_ACROSS + PATCH_MARGIN; column++) {
        const int third = (column + BLOCKS_ACROSS) / BLOCKS_ACROSS;
        const size_t first = field + (size_t)(column & (BLOCKS_ACROSS - 1)) * COLUMN_BYTES;
        int16_t *to = into->at + patch_index(column, 0);
        memcpy(to - PATCH_MARGIN,
               (const char *)own->around[ROW_BELOW][third] + first + COLUMN_BYTES - MARGIN_BYTES,
               MARGIN_BYTES);
        memcpy(to, (const char *)own->around[ROW_OWN][third] + first, COLUMN_BYTES);
        memcpy(to + BLOCKS_ACROSS, (const char *)own->around[ROW_ABOVE][third] + first, MARGIN_BYTES);
    }
}

ALWAYS_INLINE void scatter(const patch *from, block_values into) {
    for (int column = 0; column < BLOCKS_ACROSS; column++)
        memcpy(into + column * BLOCKS_ACROSS, from->at + patch_index(column, 0),
               BLOCKS_ACROSS * sizeof *into);
}

/* For each block, that of the one beneath it. */
ALWAYS_INLINE void pressure_below(const flowing *own, block_values below) {
    memcpy(below + 1, own->pressure, (BLOCK_COUNT - 1) * sizeof *below);
    for (int i = 0; i < BLOCK_COUNT; i += BLOCKS_ACROSS)
        below[i] = own->around[ROW_BELOW][COLUMN_OWN]->pressure[i + BLOCKS_ACROSS - 1];
}

/* Whole-number division, which no instruction set has for vectors. Below 2^24 a float's is exact. */
ALWAYS_INLINE int32_t divide_small(int32_t dividend, int32_t divisor) {
    return (int32_t)((float)dividend / (float)divisor);
}

/* These keep to 16 bits, so that compilers do. */
ALWAYS_INLINE int16_t least_of(int16_t one, int16_t other) {
    return (int16_t)(one < other ? one : other);
}

ALWAYS_INLINE int16_t within(int16_t value, int16_t least, int16_t most) {
    return least_of((int16_t)(value > least ? value : least), most);
}

/* The weight is in 32768ths. It is one instruction, if the weight comes straight from an array. */
ALWAYS_INLINE int16_t weighted(int16_t value, int16_t weight) {
    return (int16_t)((((int32_t)value * weight >> 14) + 1) >> 1);
}

ALWAYS_INLINE int16_t size_of(int16_t value) {
    const int16_t negated = (int16_t)-value;
    return (int16_t)(value > negated ? value : negated);
}

ALWAYS_INLINE int16_t limit_pressure(int32_t pressure) {
    return (int16_t)max_i32(min_i32(pressure, INT16_MAX), 0);
}

/* A bit for each block. */
ALWAYS_INLINE uint64_t blocks_reaching(const block_values values, int16_t least) {
    union {
        uint8_t bytes[BLOCK_COUNT];
        uint64_t words[BLOCKS_ACROSS];
    } flags;
    for (int i = 0; i < BLOCK_COUNT; i++) flags.bytes[i] = values[i] >= least;
    uint64_t found = 0;
    for (int column = 0; column < BLOCKS_ACROSS; column++)
        found |= (flags.words[column] * 0x0102040810204080u >> 56) << column * BLOCKS_ACROSS;
    return found;
}

/* The rows of a column of blocks that some bits stand for. */
ALWAYS_INLINE uint64_t rows_of_byte(uint64_t bits) {
    const uint64_t bytes = (bits & 255) * EACH_BYTE & 0x8040201008040201u;
    return ((bytes + 0x7f7f7f7f7f7f7f7fu) >> 7 & EACH_BYTE) * 255;
}

/* The rows of a column that lie in some blocks, which have a bit each. */
ALWAYS_INLINE uint64_t rows_of_blocks(uint64_t blocks, int x) {
    return rows_of_byte(blocks >> (x & -BLOCK));
}

/* Liquid that is not falling. */
ALWAYS_INLINE lanes pooled_at(const cell_planes *cells, int x) {
    return phases_at(cells, x).liquid & ~plane_at(cells, PLANE_BUSY, x);
}

/* Powder that is sinking counts as liquid. */
ALWAYS_INLINE lanes sodden_at(const cell_planes *cells, const cell_planes *lower, int x) {
    const lanes liquid = pooled_at(cells, x), below = pooled_at(lower, x);
    return resting_at(cells, x) & plane_at(cells, PLANE_FALLS, x) &
           (liquid | above(liquid, below, 1) | above(liquid, below, 2));
}

/* The stages, in order. The solve runs on the checkerboard, and the others on all chunks at once. */
typedef void current_stage(const grid *cells, flowing *own);
DECLARE_KERNEL(current_stage, scree_take_census);
DECLARE_KERNEL(current_stage, scree_solve_pressure);
DECLARE_KERNEL(current_stage, scree_project);
DECLARE_KERNEL(current_stage, scree_advect);

/* Whether an awake chunk has a current in this step. It forgets a push that is too weak to start one. */
DECLARE_KERNEL(site_test, scree_has_current);

/* A chunk's speeds, on into the air around its liquid. */
typedef struct speed_patches {
    patch rightward, upward, fill;
} speed_patches;

/* The last part of advection: finds the cells to fill and to empty, and the parts of lakes that they are in.
 */
typedef void surface_fn(const grid *cells, flowing *own, const speed_patches *speeds);
DECLARE_KERNEL(surface_fn, scree_plan_surface);

/* The two halves of a move. The cells wait in the queue. */
DECLARE_KERNEL(current_stage, scree_empty_spots);
DECLARE_KERNEL(current_stage, scree_fill_spots);

/* Joins the parts into lakes, and grants each its moves. Lists the chunks that have any, and returns how
 * many. */
uint32_t scree_grant_moves(current_solver *solver, uint32_t count);

/* Once those chunks have made them. */
void scree_finish_moves(const current_solver *solver, uint32_t listed, sprayer spray);
