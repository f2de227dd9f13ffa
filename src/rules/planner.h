/* What the parts of the flow rule share, as they plan the moves of one window. */
#pragma once

#include "rules/census.h"
#include "rules/heading.h"
#include "rules/swaps.h"

/* With 16, a 40 by 200 tower of sand is a pile in 500 steps. Without leaps it takes 3000. */
enum { SHORTEST_LEAP = 2, LONGEST_LEAP = 16 };

/* In a froth or a current, a fluid looks no further than a powder can. */
enum { NEAR_LOOK = 2 };

/* The cells of so many materials are found only once. Few windows have more. */
enum { KEPT_KINDS = 4 };

/* What pushes the liquids here, which decides how they leap. */
typedef enum pressure {
    BY_LEAPS,     /* Any blocked cell leaps, through its own kind. */
    BY_LEVELLING, /* Only the surface leaps, since each leap from deeper down leaves a bubble. */
    BY_CURRENT,   /* A cell leaps only into a lighter liquid. */
    BY_MIXTURE,   /* Too mixed for either: any cell leaps, through any liquid, but only into the open. */
} pressure;

/* The cells that give way to a mover, and those that have such a cell directly ahead. */
typedef struct yielding {
    strip here, ahead;
} yielding;

typedef struct planner {
    const site *site;
    const traits *traits;
    const noise_tables *noise;
    uint64_t key, step;
    int end_plane;
    pressure pressure;
    bool frothing;     /* This chunk itself, and not just one beside it. */
    int farthest_look; /* For an exit. */
    span columns;      /* Where moves start, and leaps end. */
    span seen;         /* Those and as far as any cell looks. */
    strip hesitating;  /* A quarter of all cells wait a step, which breaks up marching ranks. */
    strip drifting;    /* Half of those, if they are gas, try a side instead. */

    /* For the heading being planned. */
    strip movers, idle, open; /* Open cells are idle, and no cell going straight has a claim on them. */
    strip idle_ahead, swappable_ahead;
    strip rim_movers, rim_numbers; /* Of the row of cells just ahead of the chunk. */
    /* These grow as the materials get denser. Powder gives way to liquid alone, so the second is for liquids,
     * once there is a powder that floats. */
    yielding to_all, to_liquid;
    strip afloat; /* Set only with has_floating. */
    bool has_lighter, has_floating;
    census present;
    strip unlisted, unlisted_edge;             /* The census uses these up. */
    scree_material kept_materials[KEPT_KINDS]; /* Air where there is none. */
    strip kept_kinds[KEPT_KINDS], spare_kind;

    /* For the material that is being added to those that yield. */
    strip pressed, stiff; /* The cells that have it directly ahead, and where it is too thick to give way. */

    /* For the material being planned. */
    span unmoved; /* Around its idle cells. */
    const yielding *yields;
    const strip *kind;
    strip path, exits;
    strip held; /* The cells that viscosity or friction keeps from going sideways in this step. */

    tally restless; /* Cells that could move, whether or not they get to. */
    wishes wanted;
} planner;

ALWAYS_INLINE lanes vacant_at(const planner *plan, int x) {
    return strip_at(&plan->yields->here, x) & strip_at(&plan->open, x);
}

ALWAYS_INLINE lanes under_powder(const planner *plan, int x, int rows) {
    return beneath(window_phases(plan->site, ROW_OWN, x).powder,
                   window_phases(plan->site, ROW_ABOVE, x).powder, rows);
}
