/* Choosing and making one body's moves: from its highest surface to its lowest openings. */
#pragma once

#include "level/bodies.h"

typedef struct move {
    port ends[ROLE_COUNT];
} move;

/* A place in a heap of ports. It stands for all of a piece's ports until that piece's best comes up. */
typedef struct candidate {
    int64_t order; /* The port's. */
    const port *port;
    const piece *unopened;
} candidate;

/* A body that is not level, in one channel. */
typedef struct transfer {
    const liquid_body *body;
    const port *highest;
    channel channel;
    scree_material liquid;
    int64_t fall;        /* From its highest source to its lowest opening, as a head. */
    uint32_t port_count; /* Of the body, which bounds the candidates of each role. */
    uint32_t move_count; /* At first the most that it may make. */
    move *moves;
    candidate *candidates;
} transfer;

/* False if the body is level. Otherwise sets all but the two arrays. */
bool scree_transfer_size(const grid *cells, const liquid_body *of, channel through, transfer *sized);

/* Touches nothing but its own arrays. */
void scree_transfer_choose(const grid *cells, transfer *chosen);

/* Wakes the cells that its moves may change. */
void scree_transfer_wake(grid *cells, const transfer *planned);

/* Those cells must have been woken, and the roster prepared. A move that an earlier one spoilt is dropped. */
void scree_transfer_make(const grid *cells, const transfer *made);
