/* Finding room for the loose cells that a body has come to cover. */
#pragma once

#include "bodies/place.h"
#include "grid/masks.h"
#include "grid/view.h"

/* The largest body's diagonal, with a sweep and the margins, spans fewer chunks than this. */
enum { PLOT_SIDE = 16 };

/* The chunks of a body's reach. Those that are absent are the grid's wall, which is never written. */
typedef struct plot {
    box reach;
    cell_planes *chunks[PLOT_SIDE * PLOT_SIDE];
} plot;

ALWAYS_INLINE size_t plot_index(int32_t chunk_x, int32_t chunk_y) {
    return (size_t)((chunk_y & (PLOT_SIDE - 1)) * PLOT_SIDE + (chunk_x & (PLOT_SIDE - 1)));
}

static inline void plot_init(plot *made, const grid *cells, box reach) {
    const box chunks = box_in_tiles(reach, CHUNK_SHIFT);
    CHECK(max_i32(chunks.x1 - chunks.x0, chunks.y1 - chunks.y0) <= PLOT_SIDE);
    made->reach = reach;
    FOR_EACH_CELL (at, chunks) {
        const chunk *found = scree_directory_find(&cells->pages, at.x, at.y);
        const cell_planes *planes = found && found->cells ? found->cells : &cells->wall;
        memcpy(&made->chunks[plot_index(at.x, at.y)], &planes, sizeof(void *));
    }
}

ALWAYS_INLINE cell_planes *plot_planes(const plot *of, int32_t x, int32_t y) {
    return of->chunks[plot_index(x >> CHUNK_SHIFT, y >> CHUNK_SHIFT)];
}

ALWAYS_INLINE uint64_t plot_word(const plot *of, int plane, int32_t x, int32_t y) {
    return plot_planes(of, x, y)->plane[plane][x & (CHUNK - 1)];
}

ALWAYS_INLINE uint64_t loose_in(const plot *ground, int32_t x, int32_t y) {
    return plot_word(ground, PLANE_FALLS, x, y) | plot_word(ground, PLANE_FLOWS, x, y);
}

/* So many planes are worth unrolling. */
enum { USUAL_END_PLANE = PLANE_MATERIAL + 3 };

/* Without its speed. */
ALWAYS_INLINE cell_value loose_cell_read(const cell_planes *planes, int column, int bit, int end_plane) {
    cell_bits cell = 0;
#pragma GCC unroll 16
    for (int plane = PLANE_FALLS; plane < USUAL_END_PLANE; plane++)
        cell |= (cell_bits)(planes->plane[plane][column] >> bit & 1) << plane;
    for (int plane = USUAL_END_PLANE; plane < end_plane; plane++)
        cell |= (cell_bits)(planes->plane[plane][column] >> bit & 1) << plane;
    return layers_read(planes, column, CHUNK - 1 - bit, cell);
}

typedef struct displacement {
    place_scratch *bench;
    rigid *body;
    const plot *ground;
    placement before;
    shears from, to;
    spill *end; /* Of the displaced cells, which follow the bench's spills. */
} displacement;

/* `vacated` is a mask of the cells that the body had, and `around` holds both rasters. What finds no room
 * joins the spills. */
void KERNEL(scree_displace)(displacement *job, const uint64_t *vacated, frame vacated_frame, box around);
