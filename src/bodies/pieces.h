/* A sprite as convex pieces. */
#pragma once

#include "bodies/rigid.h"

typedef ARRAY(scree_piece) piece_array;

/* False if memory runs out. */
bool scree_rigid_pieces(rigid *body, const grid *cells, float scale, byte_array *scratch, piece_array *pieces,
                        uint32_t *count);
