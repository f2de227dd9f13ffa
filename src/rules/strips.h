/* What a task in a pass can see: sets of cells by phase or material, across its whole window. */
#pragma once

#include "grid/grid.h"
#include "grid/states.h"
#include "rules/columns.h"

/* One word for each column of a window, and a spare vector at each end. */
typedef struct strip {
    alignas(CACHE_LINE) uint64_t words[WINDOW_SIDE + 2 * MAX_LANES];
} strip;

ALWAYS_INLINE int strip_index(int x) {
    return x + WINDOW_REACH + MAX_LANES;
}

ALWAYS_INLINE lanes strip_at(const strip *from, int x) {
    return lanes_load(&from->words[strip_index(x)]);
}

ALWAYS_INLINE void strip_put(strip *to, int x, lanes cells) {
    lanes_store(&to->words[strip_index(x)], cells);
}

ALWAYS_INLINE void strip_add(strip *to, int x, lanes cells) {
    strip_put(to, x, strip_at(to, x) | cells);
}

ALWAYS_INLINE uint64_t strip_word(const strip *from, int x) {
    return from->words[strip_index(x)];
}

/* Not a row of chunks, but the two rows of cells that border on the task's own, in their usual bits. */
enum { ROW_RIM = ROW_BELOW + 1 };
#define RIM_BITS ((uint64_t)1 << (CHUNK - 1) | 1)

/* In the rows above and below, cells out of reach read as air. */
ALWAYS_INLINE lanes window_plane(const site *owner, int row, int plane, int x) {
    if (row == ROW_RIM)
        return (lanes_load_half(window_words(owner, ROW_ABOVE, plane, x, LANE_COUNT), 0) |
                lanes_load_half(window_words(owner, ROW_BELOW, plane, x, LANE_COUNT), 1)) &
               RIM_BITS;
    const uint64_t *words = window_words(owner, row, plane, x, LANE_COUNT);
    return row == ROW_OWN ? lanes_load(words) : lanes_load_half(words, row == ROW_BELOW);
}

ALWAYS_INLINE phases window_phases(const site *owner, int row, int x) {
    return phases_of(window_plane(owner, row, PLANE_FALLS, x), window_plane(owner, row, PLANE_FLOWS, x),
                     window_plane(owner, row, PLANE_SOLID, x));
}

ALWAYS_INLINE row_reach reach_of_row(int row) {
    return row == ROW_OWN ? WHOLE_COLUMN : row == ROW_BELOW ? UPPER_HALF : LOWER_HALF;
}

/* The cells of a row of chunks that are in the window. */
ALWAYS_INLINE uint64_t rows_in_reach(int row) {
    return row == ROW_OWN ? ALL_BITS : row == ROW_BELOW ? ALL_BITS << WINDOW_REACH : ALL_BITS >> WINDOW_REACH;
}

ALWAYS_INLINE const cell_planes *window_chunk(const site *owner, int row, int x) {
    CHECK(x >= -WINDOW_REACH && x + LANE_COUNT <= CHUNK + WINDOW_REACH);
    return owner->cells[row][window_third(x)];
}

ALWAYS_INLINE lanes state_in_row(const site *owner, int row, int x, state_test wanted) {
    return cells_in_state(window_chunk(owner, row, x), x & (CHUNK - 1), reach_of_row(row), wanted) &
           rows_in_reach(row);
}

ALWAYS_INLINE lanes window_state(const site *owner, int row, int x, state_test wanted) {
    if (row != ROW_RIM) return state_in_row(owner, row, x, wanted);
    return (state_in_row(owner, ROW_ABOVE, x, wanted) | state_in_row(owner, ROW_BELOW, x, wanted)) & RIM_BITS;
}

/* The cells that are falling or drifting. */
ALWAYS_INLINE lanes window_in_motion(const site *owner, int row, int x) {
    lanes any = NO_LANES;
    for (int plane = PLANE_SPEED; plane <= PLANE_DRIFT_LAST; plane++)
        any |= window_plane(owner, row, plane, x);
    return any;
}

/* A material, ready to be compared with planes. */
typedef struct matcher {
    uint64_t bits[MATERIAL_BITS];
    int count;
} matcher;

/* Planes from `end_plane` on are left out, so the caller must rule out cells that could differ there. */
ALWAYS_INLINE void matcher_init(matcher *match, scree_material material, int end_plane) {
    match->count = end_plane - PLANE_MATERIAL;
    for (int bit = 0; bit < MATERIAL_BITS; bit++) match->bits[bit] = broadcast_bit(material, bit);
}

/* `words` are some columns of a chunk's first plane of materials. */
ALWAYS_INLINE lanes words_matching(const uint64_t *words, const matcher *match) {
    lanes differs = NO_LANES;
#pragma GCC unroll 5
    for (int bit = 0; bit < USUAL_MATERIAL_PLANES; bit++) {
        if (bit >= FEWEST_MATERIAL_PLANES && bit >= match->count) return ~differs;
        differs |= lanes_load(words + bit * CHUNK) ^ match->bits[bit];
    }
#pragma GCC unroll 1
    for (int bit = USUAL_MATERIAL_PLANES; bit < match->count; bit++)
        differs |= lanes_load(words + bit * CHUNK) ^ match->bits[bit];
    return ~differs;
}

/* In the task's own row of chunks. */
ALWAYS_INLINE lanes window_material(const site *owner, int x, const matcher *match) {
    return words_matching(window_words(owner, ROW_OWN, PLANE_MATERIAL, x, LANE_COUNT), match);
}

/* In any row of chunks. It takes walls for air. */
ALWAYS_INLINE lanes row_material(const site *owner, int row, int x, const matcher *match) {
    if (row == ROW_OWN) return window_material(owner, x, match);
    lanes differs = NO_LANES;
    for (int bit = 0; bit < match->count; bit++)
        differs |= window_plane(owner, row, PLANE_MATERIAL + bit, x) ^ match->bits[bit];
    return ~differs & rows_in_reach(row);
}

/* The rim's materials as numbers: the cell above in a word's low half, and the one below in its high half.
 * One comparison then stands for a load from every plane. `row` may name just one of the two. */
ALWAYS_INLINE lanes rim_numbers_at(const site *owner, int row, int x, int end_plane) {
    lanes upper = NO_LANES, lower = NO_LANES;
#pragma GCC unroll 1
    for (int plane = end_plane - 1; plane >= PLANE_MATERIAL; plane--) {
        if (row != ROW_BELOW) upper = (upper + upper) | (window_plane(owner, ROW_ABOVE, plane, x) & 1);
        if (row != ROW_ABOVE)
            lower = (lower + lower) | window_plane(owner, ROW_BELOW, plane, x) >> (CHUNK - 1);
    }
    return upper | lower << 32;
}

/* Those of some rim cells that are of a material. */
ALWAYS_INLINE lanes rim_material(const strip *numbers, int x, lanes cells, scree_material material) {
    return lanes_pick_equal(strip_at(numbers, x), lanes_all((uint64_t)material << 32 | material), cells,
                            NO_LANES);
}
