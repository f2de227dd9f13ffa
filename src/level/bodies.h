/* Joining pieces into bodies across chunk borders. Bodies outlive the step, so the cost follows what changed:
 * a whole body is walked again only when a change may have cut it in two. */
#pragma once

#include "level/basin.h"

typedef struct liquid_body {
    piece *inner, *outer; /* Without ports, and with. Only the outer ones matter to a move. */
    struct liquid_body *next_touched;
    uint32_t piece_count;
    bool touched, torn;
} liquid_body;

typedef struct body_list {
    grid *cells;
    free_list spare;
    liquid_body *first_touched; /* Those with a piece that changed. No other can have ceased to be level. */
} body_list;

/* Gives a chunk a new basin, or none, in place of its old one. False, with nothing changed, if memory runs
 * out. */
bool scree_bodies_replace(body_list *bodies, chunk *home, basin *fresh);

/* Splits the torn bodies and drops the empty ones. False if memory runs out, which can be tried again. */
bool scree_bodies_mend(body_list *bodies);

void scree_bodies_untouch(body_list *bodies);
