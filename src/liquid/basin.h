/* What levelling remembers of a chunk. All of it follows from the cells, so it is only a cache.
 *
 * A lake is a connected mass of one resting liquid. A piece is the part of it that is connected within one
 * chunk. Its ports are where it can lose a cell (sources, on its surface) or gain one (openings, beside it).
 */
#pragma once

#include "grid/grid.h"

/* Through the open air, a move takes a cell from one end and pushes it in at the other, under the weight of
 * whatever floats there. A trade exchanges it for the lighter fluid that covers both ends. */
typedef enum channel { THROUGH_AIR, BY_TRADE, CHANNEL_COUNT } channel;
typedef enum role { SOURCE, OPENING, ROLE_COUNT } role;

/* Heads are heights in 256ths of a cell, with the weight of the cover added. */
enum { HEAD_SHIFT = 8, TIE_BITS = 24 };

typedef struct port {
    int64_t order; /* Least is best: the head, negated for a source, then bits to break ties. */
    int32_t x, y;
    int32_t top; /* The row where its cover ends. */
    uint8_t channel, role;
    bool bare;    /* Nothing but air covers it. */
    bool roofed;  /* A source right under a solid. Only the top of a lake may leave that. */
    int8_t spout; /* For an opening with the liquid on one side only, the way out: -1 or 1. */
} port;

static inline int64_t order_of(role end, int64_t head) {
    return (end == SOURCE ? -head : head) * ((int64_t)1 << TIE_BITS);
}

static inline int64_t port_head(const port *of) {
    return of->role == SOURCE ? -(of->order >> TIE_BITS) : of->order >> TIE_BITS;
}

/* A total order, so that no choice depends on how the cache came to be. */
static inline bool port_precedes(const port *a, const port *b) {
    return a->order != b->order ? a->order < b->order : a->y != b->y ? a->y < b->y : a->x < b->x;
}

typedef struct piece {
    struct piece *next, **back; /* In one of its lake's lists. */
    struct lake *lake;
    const chunk *home;
    uint64_t borders[SIDE_COUNT]; /* Its cells that touch the same liquid across each side of the chunk. */
    const port *ports, *best[CHANNEL_COUNT][ROLE_COUNT];
    uint32_t port_count;
    scree_material material;
} piece;

/* A puddle's move, in its chunk's own coordinates. */
typedef struct trickle {
    uint8_t x[ROLE_COUNT], y[ROLE_COUNT];
    scree_material liquid;
} trickle;

/* One block, in which pieces grow from the front and ports from the back. Trickles follow the pieces. */
typedef struct basin {
    uint32_t size_class, used_bytes, piece_count, trickle_count;
    small_box stirred;     /* Around the trickles, and the puddles that drew none but must stay awake. */
    int32_t highest_chunk; /* The highest row of chunks that a cover reaches. */
    piece pieces[];
} basin;

enum { SMALLEST_BASIN_BYTES = 256, BASIN_CLASSES = 14 };

static inline size_t basin_bytes(uint32_t size_class) {
    return (size_t)SMALLEST_BASIN_BYTES << size_class;
}
