/* A flood fill through a world, a chunk at a time and nearest chunks first. */
#pragma once

#include "game/sieve.h"
#include "world/stamp.h"

/* One chunk's part of the region. */
typedef struct reached {
    selection cells;
    uint64_t seeds[CHUNK]; /* Where the region has come in, and is yet to spread from. */
    int32_t x, y;
    uint32_t next_waiting; /* One more than the index of the next in line, or 0. */
    bool waiting;
} reached;

/* Its memory is the world's scratch, so there is one at a time. */
typedef struct spreading {
    scree_world *world;
    const sieve *through;
    box within;
    bool active_only;
    uint32_t most_chunks;
    uint32_t count, first_waiting, last_waiting;
    scree_status status;
} spreading;

void scree_spread_start(spreading *job, int32_t x, int32_t y);

/* Spreads through one more chunk and gives it, until the next call. Null at the end, or on failure. */
const reached *scree_spread_next(spreading *job);

static inline reached *spread_part(const spreading *job, uint32_t index) {
    return (reached *)job->world->scratch[0].items + index;
}
