/* The window: a site's chunk and 32 cells around it, which is all that its task in a pass may touch.
 *
 * Coordinates are the chunk's own, so they run from -32 up to 96. Every access beyond the chunk goes
 * through here, and the checked build traps one that is out of reach. */
#pragma once

#include "base/check.h"
#include "schedule/site.h"

enum { WINDOW_REACH = SCREE_MAX_REACH, WINDOW_SIDE = CHUNK + 2 * WINDOW_REACH };

#define WINDOW box_grow(WHOLE_CHUNK, WINDOW_REACH)

/* Which of the three rows or columns of chunks holds a coordinate. */
static inline int window_third(int coordinate) {
    return (coordinate + CHUNK) >> CHUNK_SHIFT;
}

/* The chunk that holds a cell, for cell_read and cell_flip. */
static inline cell_planes *window_cells(const site *owner, int x, int y) {
    CHECK(box_contains(WINDOW, x, y));
    return owner->cells[window_third(y)][window_third(x)];
}

/* The words of `count` columns of one chunk. In the rows above and below, only the half of each word
 * that is nearer the task's own chunk is in reach. */
static inline uint64_t *window_words(const site *owner, int row, int plane, int x, int count) {
    CHECK(x >= -WINDOW_REACH && x + count <= CHUNK + WINDOW_REACH);
    CHECK(window_third(x) == window_third(x + count - 1));
    return (uint64_t *)owner->cells[row][window_third(x)] + plane * CHUNK + (x & (CHUNK - 1));
}

/* Exchanges planes `first` up to `end` of two cells, and their layers, and uses the turns of both. */
static inline void window_swap(const site *owner, int x, int y, int other_x, int other_y, int first,
                               int end) {
    cell_planes *one = window_cells(owner, x, y), *other = window_cells(owner, other_x, other_y);
    for (int plane = first; plane < end; plane++) {
        const uint32_t differs = cell_bit(one, plane, x, y) ^ cell_bit(other, plane, other_x, other_y);
        cell_bit_flip(one, plane, x, y, differs);
        cell_bit_flip(other, plane, other_x, other_y, differs);
    }
    layers_swap(one, (scree_point){x, y}, other, (scree_point){other_x, other_y});
    cell_bit_flip(one, PLANE_BUSY, x, y, !cell_bit(one, PLANE_BUSY, x, y));
    cell_bit_flip(other, PLANE_BUSY, other_x, other_y, !cell_bit(other, PLANE_BUSY, other_x, other_y));
}

static inline void window_mark(site *owner, box marked) {
    CHECK(box_is_empty(marked) || box_covers(WINDOW, marked));
    owner->marks = box_union(owner->marks, marked);
}
