/* The parallel phases of a step. Each says what its tasks own. None knows what the tasks do. */
#pragma once

#include "schedule/roster.h"

typedef void site_task(const void *context, site *owned);

/* A task gets the bottom of a stack, and owns the cells and marks of all its sites.
 * This comes first in a step, since it also clears the marks. */
void scree_run_stacks(const roster *list, const scree_executor *team, site_task *task, const void *context);

/* The checkerboard. A task gets an awake site, and owns its window and its marks. */
void scree_run_passes(const roster *list, const scree_executor *team, site_task *task, const void *context);

/* Turns the marks into the next step's dirty boxes. Each site gathers from its neighbours. */
void scree_run_finish(roster *list, const scree_executor *team);
