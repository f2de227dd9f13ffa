/* The edges of one chunk's terrain, by marching squares.
 *
 * A square has a cell's centre at each corner, and a chunk has the squares around its cells' top left
 * corners. So it sees one column and one row of its neighbours. */
#pragma once

#include "grid/planes.h"

typedef struct relief {
    uint64_t columns[CHUNK + 1]; /* From the one left of the chunk. */
    uint64_t above, corner;      /* The row above it, a bit for each column, and the cell left of that. */
} relief;

/* In half cells from the chunk's corner. A chain that reaches FIRST_DOT or LAST_DOT goes on in a neighbour.
 */
typedef struct dot {
    int8_t x, y;
} dot;

enum { FIRST_DOT = -1, LAST_DOT = 2 * CHUNK - 1 };

typedef struct strand {
    uint16_t first, count;
    bool is_loop;
    int16_t ghosts[2][2]; /* Before and after, in the dots' coordinates. */
} strand;

/* What a chunk keeps. Its dots follow its strands. */
typedef struct tracing {
    relief terrain;
    uint32_t strand_count, strand_capacity, dot_count;
    strand strands[];
} tracing;

static inline dot *tracing_dots(tracing *of) {
    return (dot *)(of->strands + of->strand_capacity);
}

/* The sides of cells that have terrain on one hand only. */
uint32_t scree_count_edges(const relief *terrain);

/* Each strand that is not a loop takes two of the edges on the border, and a loop takes at least four edges.
 */
static inline uint32_t most_strands(uint32_t edge_count) {
    return edge_count / 4 + min_u32(edge_count / 2, 2 * CHUNK);
}

static inline size_t tracing_bytes(uint32_t edge_count) {
    return sizeof(tracing) + most_strands(edge_count) * sizeof(strand) + edge_count * sizeof(dot);
}

/* `made` has its terrain, and tracing_bytes. The ghosts are left unset. */
void scree_trace(tracing *made, float tolerance_cells);
