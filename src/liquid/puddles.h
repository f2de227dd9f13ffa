/* A puddle is a lake that lies within one chunk, as most do. Its chunk's own tasks level it, which spares the
 * serial work of joining pieces, ordering transfers and making their moves. */
#pragma once

#include "liquid/basin.h"

/* Takes the puddles out of a fresh basin, and leaves their trickles in their place. One that needs more than
 * a few bare moves within the chunk stays, as a piece like any other. It only reads cells. */
void scree_puddles_plan(const grid *cells, basin *surveyed);

/* Makes the trickles. It touches only the chunk, which must have been woken, and the roster prepared. */
void scree_puddles_trickle(const grid *cells, const chunk *home);
