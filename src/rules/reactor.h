/* What reactions, fire and ageing share: sets of cells around a chunk, and the ways to change them. */
#pragma once

#include "rules/census.h"
#include "rules/kernels.h"

#include <scree/effects.h>

/* Cells of a chunk's dirty columns, and of the ring around them. */
typedef struct cell_set {
    strip own; /* A vector wider on each side. */
    strip rim; /* See ROW_RIM. */
} cell_set;

typedef struct reactor {
    site *site;
    const grid *cells;
    span columns, wide;
    uint64_t key;   /* Moves on with every roll. */
    cell_set fresh; /* Cells that have not changed in this step. */
    strip
        acting; /* Those of the chunk that did not come in from an earlier pass, where they had their turn. */
    strip rim_numbers;
    census present; /* Every material in and around the columns, air included. */
    tally restless;
    unsigned watched;    /* The types of event to report. */
    scree_material fuel; /* What is being burnt. A cell that becomes this has only gone out. */
    report pairing;      /* What react_pairs is to report of the pairs that come up. Its type may be none. */
} reactor;

/* What becomes of a cell: a material, or one of these. */
typedef uint16_t outcome;
enum { UNCHANGED = SCREE_NO_MATERIAL, LIT = UNCHANGED - 1 };

/* The cells that have one of a set on one side. */
ALWAYS_INLINE lanes having(const cell_set *set, side at, int x) {
    if (at == SIDE_ABOVE) return beneath(strip_at(&set->own, x), strip_at(&set->rim, x), 1);
    if (at == SIDE_BELOW) return above(strip_at(&set->own, x), strip_at(&set->rim, x), 1);
    return strip_at(&set->own, at == SIDE_LEFT ? x - 1 : x + 1);
}

ALWAYS_INLINE lanes touching(const cell_set *set, int x) {
    return having(set, SIDE_ABOVE, x) | having(set, SIDE_BELOW, x) | having(set, SIDE_LEFT, x) |
           having(set, SIDE_RIGHT, x);
}

ALWAYS_INLINE void set_clear(const reactor *job, cell_set *set) {
    FOR_COLUMNS (x, job->wide) {
        strip_put(&set->own, x, NO_LANES);
        strip_put(&set->rim, x, NO_LANES);
    }
}

/* Takes a cell that has changed out of the fresh ones. */
static inline void spend_cell(reactor *job, int x, int y) {
    if (y < -1 || y > CHUNK || x < job->wide.first || x >= job->wide.end) return;
    (y < 0 || y == CHUNK ? &job->fresh.rim : &job->fresh.own)->words[strip_index(x)] &=
        ~((uint64_t)1 << bit_of_row(y));
}

#define set_add_material KERNEL(scree_set_add_material)
#define set_add_in_state KERNEL(scree_set_add_in_state)
#define change_cell KERNEL(scree_change_cell)
#define change_phase KERNEL(scree_change_phase)
#define react_by_cell KERNEL(scree_react_by_cell)
#define find_actors KERNEL(scree_find_actors)
#define roll_cells KERNEL(scree_roll_cells)
#define change_cells KERNEL(scree_change_cells)
#define report_cells KERNEL(scree_report_cells)
#define react_pairs KERNEL(scree_react_pairs)
#define age_cells KERNEL(scree_age_cells)
#define stain_beside KERNEL(scree_stain_beside)
#define stain_cells KERNEL(scree_stain_cells)
#define burn_cells KERNEL(scree_burn_cells)

/* Takes only fresh cells. */
void set_add_material(const reactor *job, cell_set *set, scree_material material);

void set_add_in_state(const reactor *job, cell_set *set, scree_material material, state_test wanted);

/* The cells of a material that may act in this step. Returns whether there are any. */
bool find_actors(const reactor *job, scree_material material, strip *actors);

/* Keeps the cells awake, and then each with a chance. Returns whether any is left. */
bool roll_cells(reactor *job, strip *cells, chance odds);

void change_cells(reactor *job, const strip *cells, outcome result);

/* Any one cell of the window. */
void change_cell(reactor *job, int x, int y, outcome result);

/* They keep what heat they have beyond the threshold. */
void change_phase(reactor *job, const strip *cells, const threshold *past);

/* Reports each cell, for each type of the event that is watched. */
void report_cells(reactor *job, const strip *cells, report event);

/* Rolls for each actor with a partner on one of the sides, and changes the pairs that come up. */
void react_pairs(reactor *job, const strip *actors, const cell_set *partners, unsigned sides, chance odds,
                 outcome first, outcome second);

/* The cells that can be each input of a reaction. */
typedef struct cast {
    const strip *actors;
    cell_set partners[MAX_INPUTS - 1];
    bool only_pushes; /* So a cell that has no room to go is left to sleep. */
} cast;

/* by_cell.c. react_pairs, for a reaction that does more. */
void react_by_cell(reactor *job, const reaction *each, const cast *inputs);

/* Ages some cells, and leaves in the strip those whose time is up. Returns whether there are any. */
bool age_cells(reactor *job, strip *cells, ageing pace);

/* stain.c. Stains the clean solids that are of a set or beside it, but not beside a cleaner. A stain of 0
 * washes them. */
void stain_beside(const reactor *job, const cell_set *sources, const cell_set *cleaners, uint8_t stain);

/* All that materials do of both. */
void stain_cells(reactor *job);

/* All of fire. */
void burn_cells(reactor *job);
