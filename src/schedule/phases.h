/* The parallel phases of a step. Each says what its tasks own. None knows what the tasks do. */
#pragma once

#include "schedule/roster.h"
#include "threads/parallel.h"

typedef void site_task(const void *context, site *owned, task_scratch *scratch);

/* Some columns of a stack: a bit for each, in whole groups of MAX_LANES. */
typedef struct slice {
    site *bottom;
    uint64_t columns;
    int index;
} slice;

typedef void slice_task(const void *context, slice owned);

/* A task owns its columns in every site of the stack, and must set each one's slice marks for its index.
 * Stacks are cut only when there are too few to go round, so a result must not depend on how. This comes
 * first in a step. */
void scree_run_stacks(roster *list, const crew *team, slice_task *task, const void *context);

/* Tests every awake site, in parallel. `passed` gets a bit for each of the roster's, eight to a byte, and has
 * room for that. */
typedef bool site_test(const void *context, const site *tested);
void scree_screen_sites(const roster *list, const crew *team, site_test *test, const void *context,
                        uint8_t *passed);

static inline uint32_t screen_bytes(const roster *list) {
    return (list->site_count + 7) / 8;
}

/* A task owns a run of sites that lie side by side, and nothing above or below them. */
typedef void row_task(const void *context, site *leftmost, uint32_t slice_count);
void scree_run_rows(const roster *list, const crew *team, row_task *task, const void *context);

/* The checkerboard. A task gets an awake site, and owns its window and its marks. */
void scree_run_passes(const roster *list, const crew *team, site_task *task, const void *context);

/* The checkerboard once more, with the marks as the first left them. */
void scree_run_more_passes(const roster *list, const crew *team, site_task *task, const void *context);

/* Turns the marks into the next step's dirty boxes. Each site gathers from its neighbours. */
void scree_run_finish(roster *list, const crew *team);
