/* The layer pass works out new numbers for layers such as heat, before any cell moves.
 *
 * A task reads its window and writes a spare copy of its own chunk's layer, so it needs no checkerboard. Two
 * chunks see their border alike, and one that sleeps is one that the pass would leave as it is. */
#pragma once

#include "schedule/phases.h"

/* Which layers of an awake site could change. It may name too many, since that changes no result. */
typedef layer_set layer_screen(const void *context, const site *tested);

typedef struct layer_result {
    box changed; /* Or to be kept awake. */
    bool carried;
} layer_result;

/* Fills all of `next`. It may add to the site's early marks. */
typedef layer_result layer_task(const void *context, site *owner, plane_words *next, task_scratch *scratch);

typedef struct layer_job {
    site *site;
    plane_words *next[LAYER_COUNT];
    layer_set carried;
} layer_job;

typedef struct layer_pass {
    ARRAY(layer_job) jobs;
    uint32_t job_count;
} layer_pass;

/* Lists the work, and marks those layers as carried. Each of these two gives false if memory runs out. */
bool scree_layer_pass_plan(layer_pass *pass, const roster *list, const crew *team, layer_screen *screen,
                           const void *context);

/* After the roster has attached its layers. */
bool scree_layer_pass_reserve(const layer_pass *pass, grid *cells);

void scree_layer_pass_run(layer_pass *pass, roster *list, const crew *team,
                          layer_task *const tasks[LAYER_COUNT], const void *context);

/* After the finish phase, which reads its marks. */
void scree_layer_pass_end(layer_pass *pass, roster *list);
