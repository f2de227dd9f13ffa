#pragma once

#include "world/grid.h"

/* Sees logical state only: not how a chunk is stored, what is dirty, or scratch planes. It reads just the
 * chunks that changed since the last call. */
uint64_t scree_grid_hash(grid *cells);
