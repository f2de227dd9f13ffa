/* How many whole cells a current goes in this step, for every cell of a chunk at once. */
#pragma once

#include "liquid/flowing.h"

enum { STRIDE_BITS = 3, LONGEST_STRIDE = (1 << STRIDE_BITS) - 1 };

/* A speed here has 16 bits: a sign, three for whole cells, and a fraction. A word holds those of every other
 * block in a column. */
enum { WORDS_PER_COLUMN = 2 };
#define EACH_QUARTER (ALL_BITS / 0xffff)

/* Neighbours round alike, which keeps a surface smooth. From step to step the rounding goes by the golden
 * ratio. */
enum { DITHER_STEP = 158, DITHER_SLOPE = 5 };

/* One component of the speeds, at the faces from two blocks left of the chunk on. */
typedef struct stride_field {
    uint64_t faces[PATCH_SIDE][WORDS_PER_COLUMN];
    uint64_t dither[WORDS_PER_COLUMN];
    /* Eight rows share a stride. Their bounds move from step to step, so that no block shows. */
    int raised, lowered;
    uint64_t end_rows; /* Those that this leaves out. */
} stride_field;

/* For each cell: how far it goes, as a binary number, and whether that is rightward or upward. */
typedef struct strides {
    lanes bit[STRIDE_BITS], forward;
} strides;

ALWAYS_INLINE void stride_field_init(stride_field *field, const patch *speeds, bool upward, uint64_t step,
                                     const chunk *home) {
    enum { FASTEST = LONGEST_STRIDE * CURRENT_UNIT - 1 };
    const int shift = (int)(step * 3 % (BLOCK - 1)) - (BLOCK / 2 - 1),
              height = shift + (upward ? BLOCK / 2 : 0), beyond = height < 0 ? -1 : 1;
    const int16_t weight = (int16_t)(height * beyond);
    patch level;
    for (int i = 1; i < PATCH_COUNT - 1; i++) {
        const int16_t sum = (int16_t)(speeds->at[i] * (BLOCK - weight) + speeds->at[i + beyond] * weight);
        level.at[i] = (int16_t)(within((int16_t)(sum / BLOCK), -FASTEST, FASTEST) + FASTEST_CURRENT);
    }
    for (int column = 0; column < PATCH_SIDE; column++) {
        const int16_t *rows = level.at + column * PATCH_SIDE + PATCH_MARGIN;
        int16_t sorted[WORDS_PER_COLUMN][BLOCKS_ACROSS / 2];
        for (int row = 0; row < BLOCKS_ACROSS; row++) sorted[row % 2][row / 2] = rows[row];
        memcpy(field->faces[column], sorted, sizeof sorted);
    }
    const uint64_t first =
                       step * DITHER_STEP + (uint64_t)(upward ? home->x : -home->y) * CHUNK * DITHER_SLOPE,
                   block_slope = upward ? 0 : BLOCK * DITHER_SLOPE;
    for (uint64_t odd = 0; odd < WORDS_PER_COLUMN; odd++)
        field->dither[odd] =
            (first + odd * block_slope) % CURRENT_UNIT * EACH_QUARTER + block_slope * 0x0006000400020000u;

    field->raised = max_i32(shift, 0);
    field->lowered = max_i32(-shift, 0);
    field->end_rows = ~(ALL_BITS << field->raised >> field->lowered);
}

/* Each lane's column, in all four quarters of its word. */
ALWAYS_INLINE lanes columns_from(unsigned first) {
    const lanes counting = lanes_counting() | lanes_counting() << 16;
    return (counting | counting << 32) + first * EACH_QUARTER;
}

/* A byte for each block's rows: the stride from bit 4 up, and over that whether it is forward. */
ALWAYS_INLINE lanes stride_bytes(const stride_field *field, int x, bool upward) {
    enum { SIDE = 2 * BLOCK }; /* In half cells. */
    const unsigned place = (unsigned)(x + PATCH_MARGIN * BLOCK - (upward ? BLOCK / 2 : 0));
    const uint64_t(*faces)[WORDS_PER_COLUMN] = field->faces + place / BLOCK;
    const lanes columns = columns_from(place % BLOCK),
                weights = (columns & EACH_QUARTER * (BLOCK - 1)) * 2 + EACH_QUARTER;
    /* Only a vector as wide as a block can lie across a face. */
    const bool straddles = upward && LANE_COUNT > BLOCK / 2;
    const lanes past = straddles ? 0 - (columns >> 3 & 1) : NO_LANES;
    const lanes slope = upward ? columns_from(place) * DITHER_SLOPE : NO_LANES;
    lanes found = NO_LANES;
#pragma GCC unroll 2
    for (int odd = 0; odd < WORDS_PER_COLUMN; odd++) {
        const lanes left = lanes_select(past, lanes_all(faces[1][odd]), lanes_all(faces[0][odd])),
                    right =
                        lanes_select(past, lanes_all(faces[1 + straddles][odd]), lanes_all(faces[1][odd]));
        const lanes speeds = lanes_scale_quarters(left, SIDE * EACH_QUARTER - weights) +
                             lanes_scale_quarters(right, weights),
                    backward = ~speeds & EACH_QUARTER << 15,
                    dither = ((slope + field->dither[odd]) & EACH_QUARTER * 255) * SIDE;
        found |=
            (((speeds ^ (backward - (backward >> 15))) + dither) & EACH_QUARTER * 0xf000) >> (odd ? 0 : 8);
    }
    return found;
}

ALWAYS_INLINE lanes rows_of_top_bits(const stride_field *field, lanes bytes) {
    const lanes rows = lanes_spread_top_bits(bytes);
    return rows << field->raised >> field->lowered | (rows & field->end_rows);
}

ALWAYS_INLINE strides strides_at(const stride_field *field, int x, bool upward) {
    const lanes bytes = stride_bytes(field, x, upward);
    return (strides){{rows_of_top_bits(field, bytes << 3), rows_of_top_bits(field, bytes << 2),
                      rows_of_top_bits(field, bytes << 1)},
                     rows_of_top_bits(field, bytes)};
}

/* `cells` is a constant, so this folds to one or two operations. */
ALWAYS_INLINE lanes going_as_far(strides of, int cells) {
    lanes enough = cells > LONGEST_STRIDE ? NO_LANES : ~NO_LANES;
#pragma GCC unroll 3
    for (int bit = 0; bit < STRIDE_BITS && cells <= LONGEST_STRIDE; bit++)
        enough = cells >> bit & 1 ? enough & of.bit[bit] : enough | of.bit[bit];
    return enough;
}
