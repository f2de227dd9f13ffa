/* Currents: the inertia of pooled liquid.
 *
 * Each step solves for the pressure on a grid of blocks (the marker-and-cell scheme of Harlow and Welch,
 * 1965). The inside of a lake is all alike, so only its surface has to move: cells go from where the current
 * draws it back to where the current pushes it out. A chunk that has no current is a wall to one that has. */
#pragma once

#include "schedule/phases.h"

typedef struct lake_tally {
    uint32_t asked[2],
        passed[2]; /* Cells to empty and to fill: of all its parts, and of those served so far. */
    uint32_t moves, queue_start;
    int64_t descent;
    site *fast_site;
    bool is_stirred;
} lake_tally;

typedef struct current_solver {
    grid *cells;
    byte_array work; /* A `flowing` for each chunk that may have a current. */
    ARRAY(uint8_t) screened;
    ARRAY(struct flowing *) by_pass;
    ARRAY(uint32_t) parents; /* Of each part, which joins them into lakes. */
    ARRAY(lake_tally) lakes; /* Under the index of each one's first part. */
    ARRAY(cell_value) queue; /* The cells that are on their way from one surface to another. */
} current_solver;

/* Takes the cells that a surface throws off, at most MOST_SPRAY in a step. With no function, they stay. */
typedef struct sprayer {
    void (*throw_cell)(void *context, scree_point at, cell_value cell, scree_point velocity);
    void *context;
} sprayer;

enum { MOST_SPRAY = 256 };

/* After the roster is prepared. False if memory runs out. */
bool scree_currents_reserve(current_solver *solver, const roster *list);
void scree_currents_free(current_solver *solver);

/* Between gravity and the sideways sweep. */
void scree_currents_step(current_solver *solver, const roster *list, const crew *team, sprayer spray);

/* Whether a chunk, or the top of the one below, has a block that is full of liquid. */
bool scree_is_deep(const site *tested);
