#pragma once

#include "world/grid.h"

/* Sees logical state only: not how a chunk is stored, what is dirty, or scratch planes. */
uint64_t scree_grid_hash(const grid *cells);
