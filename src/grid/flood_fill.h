/* A flood fill through a world, a chunk at a time and nearest chunks first. */
#pragma once

#include "grid/filter.h"
#include "grid/stamp.h"

/* One chunk's part of the region. */
typedef struct flood_part {
    selection cells;
    uint64_t seeds[CHUNK]; /* Where the region has come in, and is yet to go on from. */
    int32_t x, y;
    uint32_t next_waiting; /* One more than the index of the next in line, or 0. */
    bool waiting;
} flood_part;

/* Kept from one fill to the next. All zeroes is empty. */
typedef struct flood_memory {
    ARRAY(flood_part) parts;
    ARRAY(uint32_t) index;
} flood_memory;

static inline void flood_memory_free(flood_memory *owned, heap *to) {
    ARRAY_FREE(to, owned->parts);
    ARRAY_FREE(to, owned->index);
}

typedef struct flood_fill {
    flood_memory *memory;
    const cell_filter *through;
    box within;
    bool active_only;
    uint32_t most_chunks;
    uint32_t count, first_waiting, last_waiting;
    scree_status status;
} flood_fill;

void scree_flood_start(flood_fill *job, int32_t x, int32_t y);

/* Fills one more chunk and gives it, until the next call. Null at the end, or on failure. */
const flood_part *scree_flood_next(flood_fill *job);

static inline flood_part *flood_part_at(const flood_fill *job, uint32_t index) {
    return job->memory->parts.items + index;
}
