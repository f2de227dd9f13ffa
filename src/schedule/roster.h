/* The roster: every chunk that the next step may touch, stored and sorted into tasks.
 *
 * It holds the awake chunks and their neighbours. It outlives the step, so that the serial work is only
 * for what joins or leaves. What it holds beyond the need never changes a result. */
#pragma once

#include "base/sort.h"
#include "grid/grid.h"
#include "schedule/site.h"

enum { PASS_COUNT = 4 };

/* Sites that stand on each other, from `bottom` up to a gap. */
typedef struct stack {
    alignas(CACHE_LINE) site *bottom;
    uint32_t awake_count;
    bool outgrown; /* One of its sites woke, and has yet to be surrounded. */
} stack;

typedef struct roster {
    grid *cells;
    free_list spare_sites, spare_reports;
    ARRAY(keyed) sites, sort_scratch; /* By column, then from the bottom up. */
    ARRAY(stack) stacks;              /* In the same order. */
    ARRAY(site *) pass_sites;         /* Pass after pass. */
    ARRAY(site *) rows;               /* The leftmost of each run of sites that lie side by side. */
    uint32_t site_count, stack_count, row_count;
    uint32_t slice_count; /* Of each stack, in this step. */
    uint32_t pass_start[PASS_COUNT + 1];
    uint32_t awake_count, surrounded_count;
    uint32_t steps_since_trim;
    bool has_custom_rules;
    bool has_layer_marks;
    bool has_reports;   /* Every site has room for them. */
    bool unsorted;      /* Sites joined or left since the tasks were listed. */
    bool areas_changed; /* Some sites may be absent now, or have new neighbours. */
} roster;

void scree_roster_init(roster *list, grid *cells);
void scree_roster_free(roster *list);

/* Takes in what woke, and reserves all that the step may write. False if memory runs out, which changes
 * no cell and can be tried again. */
bool scree_roster_prepare(roster *list);

/* Gives each chunk the layers that the step may bring to it. It comes after all that marks one as carried. */
bool scree_roster_attach_layers(const roster *list);

static inline site *roster_site(const roster *list, uint32_t index) {
    return list->sites.items[index].item;
}

/* Chunks of one pass are two apart, so their windows tile the plane. */
static inline int pass_of_chunk(int32_t x, int32_t y) {
    return (x & 1) | (y & 1) << 1;
}
