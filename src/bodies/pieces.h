/* A sprite as convex pieces. */
#pragma once

#include "bodies/rigid.h"

/* Writes scree_pieces to `pieces`. False if memory runs out. */
bool scree_rigid_pieces(rigid *body, const grid *cells, float scale, array *scratch, array *pieces,
                        uint32_t *count);
