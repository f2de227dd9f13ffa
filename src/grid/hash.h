#pragma once

#include "grid/grid.h"
#include "simd/dispatch.h"

/* Sees logical state only: not how a chunk is stored, what is dirty, or scratch planes. It reads just the
 * chunks that changed since the last call. */
uint64_t scree_grid_hash(grid *cells);

/* One plane as 64 bits. */
typedef uint64_t digest_fn(const uint64_t words[CHUNK], const uint64_t keys[CHUNK]);
DECLARE_KERNEL(digest_fn, scree_digest);

/* Folds in the layers of a cell that is out of the grid. One that has none leaves the hash as it is. */
static inline uint64_t hash_layers(uint64_t hash, cell_value cell) {
    FOR_EACH_LAYER (each, value_layers(cell))
        hash = hash_with(hash_with(hash, layer_id((layer)each)), value_layer(cell, each));
    return hash;
}
