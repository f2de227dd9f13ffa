/* A site is a chunk that a step may touch, with what its tasks need close at hand. */
#pragma once

#include "grid/directory.h"

#include <scree/effects.h>

/* Indexes into a site's 3 by 3 surroundings. */
enum { ROW_ABOVE, ROW_OWN, ROW_BELOW, COLUMN_OWN = 1 };

/* Something that happened in a task, for the step to pass on afterwards. */
typedef struct report {
    uint16_t type; /* Of event, or one of those below. */
    int8_t x, y;
    scree_material material;
    uint16_t reaction;
    union {
        uint32_t code;
        int16_t velocity[2];
    };
} report;

/* A new particle, and one that a cell of the grid is to become. */
enum { REPORT_LAUNCH = 1 << 14, REPORT_LIFT = 1 << 15 };

/* Each class has room of its own, so that watching events changes no result. Reports past it are dropped. */
typedef enum report_class { EVENT_REPORTS, BLAST_REPORTS, PARTICLE_REPORTS, REPORT_CLASSES } report_class;
enum { MAX_EVENT_REPORTS = 256, MAX_BLAST_REPORTS = 16, MAX_PARTICLE_REPORTS = 128 };
enum { MAX_REPORTS = MAX_EVENT_REPORTS + MAX_BLAST_REPORTS + MAX_PARTICLE_REPORTS };

/* A slice of a stack is at least two cache lines wide, since CPUs fetch lines in pairs. */
enum { MAX_SLICES = 4 };

typedef struct site {
    /* What its tasks changed in this step, or want looked at again, in the chunk's own coordinates.
     * It may stick out into the window. Only the site's own tasks write it, so it needs no lock, and it
     * has a cache line to itself. */
    alignas(CACHE_LINE) box marks;
    box early_marks;                   /* What changed between preparing the step and its first task. */
    small_box slice_marks[MAX_SLICES]; /* What each task of its stack changed. */
    /* Columns that may have cells with a sideways speed: as each task of its stack left them, as its row's
     * task did, of those that head left and right, and in the hop that is under way. */
    uint64_t slice_drift[MAX_SLICES], drift_columns, heading_columns[2], hop_columns;
    struct flowing *flowing; /* Null unless its current is being worked out. */
    uint32_t report_count, dropped_reports;
    uint16_t class_counts[REPORT_CLASSES];
    small_box layer_marks; /* Where the layer pass changed numbers. That keeps chunks awake, but none of their
                              cells. */
    layer_set updates;     /* The layers that the layer pass is to work out. */

    alignas(CACHE_LINE) chunk *chunk;
    struct site *around[3][3]; /* Null where the roster has none. */
    cell_planes *cells[3][3];  /* The grid's wall where the roster has none. */
    bool surrounded;           /* Every neighbour that is not absent has a site too. */
    bool needed;               /* Is surrounded, or surrounds one that is. */

    report *reports; /* Room for MAX_REPORTS, in a world where a task can have any. */
} site;

static inline bool site_is_awake(const site *tested) {
    return !box_is_empty(tested->chunk->dirty);
}

/* False if there is no room for it. */
static inline bool site_report(site *owner, report added) {
    static const uint16_t room[REPORT_CLASSES] = {MAX_EVENT_REPORTS, MAX_BLAST_REPORTS, MAX_PARTICLE_REPORTS};
    const report_class kind = added.type >= REPORT_LAUNCH           ? PARTICLE_REPORTS
                              : added.type == SCREE_EVENT_EXPLOSION ? BLAST_REPORTS
                                                                    : EVENT_REPORTS;
    if (owner->class_counts[kind] == room[kind]) {
        owner->dropped_reports += kind != PARTICLE_REPORTS;
        return false;
    }
    owner->class_counts[kind]++;
    owner->reports[owner->report_count++] = added;
    return true;
}

static inline site *site_above(const site *from) {
    return from->around[ROW_ABOVE][COLUMN_OWN];
}

static inline site *site_below(const site *from) {
    return from->around[ROW_BELOW][COLUMN_OWN];
}

static inline cell_planes *cells_beside(const site *owner, side at) {
    return owner->cells[ROW_OWN + (at == SIDE_BELOW) - (at == SIDE_ABOVE)]
                       [COLUMN_OWN + (at == SIDE_RIGHT) - (at == SIDE_LEFT)];
}

static inline bool current_spreads_to(const site *owner) {
    bool spreads = false;
    for (side at = 0; at < SIDE_COUNT; at++)
        spreads |= current_spreads(&cells_beside(owner, at)->current, at ^ 1);
    return spreads;
}

static inline cell_planes *site_cells(const site *owner) {
    return owner->cells[ROW_OWN][COLUMN_OWN];
}
