/* Carries out the moves that the cells of a chunk wish for, each a swap with a neighbour. */
#pragma once

#include "rules/sight.h"

/* Each strip holds the cells that want to go that way. A cell may want both sides. */
typedef struct wishes {
    strip down, up, left, right;
} wishes;

/* Grants as many as it can without giving a cell two turns. Up and down come before sideways, and `coin`
 * settles the rest. The strips are zero for two vectors either side of `columns`. */
void KERNEL(scree_swaps_grant)(site *owner, span columns, const wishes *wanted, noise coin, int end_plane);
