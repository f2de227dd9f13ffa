/* Joining pieces into lakes across chunk borders. Lakes outlive the step, so the cost follows what changed:
 * a whole lake is walked again only when a change may have cut it in two. */
#pragma once

#include "liquid/basin.h"

typedef struct lake {
    piece *inner, *outer; /* Without ports, and with. Only the outer ones matter to a move. */
    struct lake *next_touched;
    uint32_t piece_count;
    bool touched, torn;
} lake;

typedef struct lake_list {
    grid *cells;
    free_list spare;
    lake *first_touched; /* Those with a piece that changed. No other can have ceased to be level. */
} lake_list;

/* Gives a chunk a new basin, or none, in place of its old one. False, with nothing changed, if memory runs
 * out. */
bool scree_lakes_replace(lake_list *lakes, chunk *home, basin *fresh);

/* Splits the torn lakes and drops the empty ones. False if memory runs out, which can be tried again. */
bool scree_lakes_mend(lake_list *lakes);

void scree_lakes_untouch(lake_list *lakes);
