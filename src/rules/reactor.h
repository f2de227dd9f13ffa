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
    unsigned watched; /* The types of event to report. */
    report pairing;   /* What react_pairs is to report of the pairs that come up. Its type may be none. */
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

#define set_add_material KERNEL(scree_set_add_material)
#define find_actors KERNEL(scree_find_actors)
#define roll_cells KERNEL(scree_roll_cells)
#define change_cells KERNEL(scree_change_cells)
#define report_cells KERNEL(scree_report_cells)
#define react_pairs KERNEL(scree_react_pairs)
#define age_cells KERNEL(scree_age_cells)
#define burn_cells KERNEL(scree_burn_cells)

/* Takes only fresh cells. */
void set_add_material(const reactor *job, cell_set *set, scree_material material);

/* The cells of a material that may act in this step. Returns whether there are any. */
bool find_actors(const reactor *job, scree_material material, strip *actors);

/* Keeps the cells awake, and then each with a chance. Returns whether any is left. */
bool roll_cells(reactor *job, strip *cells, chance odds);

void change_cells(reactor *job, const strip *cells, outcome result);

/* Reports each cell, for each type of the event that is watched. */
void report_cells(reactor *job, const strip *cells, report event);

/* Rolls for each actor with a partner on one of the sides, and changes the pairs that come up. */
void react_pairs(reactor *job, const strip *actors, const cell_set *partners, unsigned sides, chance odds,
                 outcome first, outcome second);

/* Ages some cells, and leaves in the strip those whose time is up. Returns whether there are any. */
bool age_cells(reactor *job, strip *cells, ageing pace);

/* All of fire. */
void burn_cells(reactor *job);
