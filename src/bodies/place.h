/* A body's raster in the grid: reading it back, lifting it and placing it down elsewhere.
 *
 * All the bodies that will move are lifted before any is placed, so that one can follow close behind another.
 * A lifted cell keeps its body bit and loses its solid bit: any body may take it, and no loose cell may. */
#pragma once

#include "bodies/cavity.h"
#include "bodies/raster.h"

/* A loose cell that a body has displaced. */
typedef struct spill {
    int32_t x, y;
    cell_value cell;
    int16_t velocity_x, velocity_y; /* With both, it is thrown from the surface above. With x alone, it is
                                       pushed on that way. */
} spill;

/* How far around its raster a body pushes cells, and how far it may move and still sweep its way. */
enum { PUSH_MARGIN = 4, LONGEST_SWEEP = 64 };

static inline size_t cavity_map_offset(const rigid *body) {
    return raster_bytes(body) + body->mask_words * sizeof(uint64_t);
}

/* The raster, the cells that it vacates, and the map of cavities. */
static inline size_t place_bytes(const rigid *body) {
    return cavity_map_offset(body) + cavity_map_bytes(body);
}

/* In one leg. Each cell may have a plug beside it, and each cell of a cavity may lose one cell and gain
 * another. */
static inline uint32_t most_spills(const rigid *body) {
    return 2 * (body->cavities == NO_CAVITY ? body->cell_count : (uint32_t)box_area(body->extent));
}

/* What placing needs besides the body. */
typedef struct place_scratch {
    const grid *cells;
    uint64_t *scratch; /* With place_bytes. */
    spill *spills;     /* Those that found no room nearby. */
    uint32_t spill_count, spill_capacity;
    cavity_map cavities;      /* Of the body that is being placed. */
    uint32_t first_own_spill; /* From here on they are of this body, which must not run them over. */
} place_scratch;

typedef struct body_kernels {
    /* Copies to the sprite what has happened to its cells in the grid. */
    void (*read_back)(const grid *cells, rigid *body);

    void (*lift)(const grid *cells, rigid *body);

    /* Undoes that, for the cells that no other body has taken. */
    void (*lower)(const grid *cells, rigid *body);

    /* Clears the cells that it has lifted and still has. */
    void (*wipe)(const grid *cells, rigid *body);

    /* Moves a lifted body. `reach` holds both rasters and the margin, and its chunks are stored. Nothing
     * outside it is touched, and nothing is woken. False, with nothing changed, if the spills might not fit.
     */
    bool (*place)(place_scratch *bench, rigid *body, placement at, box reach);

    /* Copies the layers of its sprite to the cells that it has, once it has stopped. */
    void (*write_layers)(const grid *cells, rigid *body);
} body_kernels;

DECLARE_KERNEL(const body_kernels, scree_body_kernels);

/* Runs a statement for each chunk of a frame, with the columns of the world that the frame has in it. */
#define FOR_FRAME(part, all)                                                                                 \
    for (frame part = {.first_band = (all).first_band}; part.first_band < (all).end_band; part.first_band++) \
        for (part.x0 = (all).x0;                                                                             \
             part.x1 = min_i32((part.x0 | (CHUNK - 1)) + 1, (all).x1), part.x0 < (all).x1;                   \
             part.x0 = part.x1)

#define FOR_PART(x, part) for (int32_t x = (part).x0; x < (part).x1; x += LANE_COUNT)
