#include "liquid/push.h"

#include "edit/area.h"
#include "edit/edit.h"

typedef struct pushing {
    grid *cells;
    scree_point velocity;
    storage_need need;
    bool writing;
} pushing;

static scree_point evenly(const void *velocity, scree_point cell, scree_point flow) {
    (void)cell;
    (void)flow;
    return *(const scree_point *)velocity;
}

static void push_selection(void *context, chunk *target, selection *chosen, coverage covered) {
    (void)covered;
    pushing *job = context;
    if (!scree_can_push(job->cells, target)) return;
    if (!job->writing) {
        need_storage(&job->need, target, 0);
        return;
    }
    scree_grid_make_writable(job->cells, target);
    scree_push_current(job->cells, target, chosen->columns, evenly, &job->velocity);
    scree_grid_compact(job->cells, target);
}

scree_status scree_edit_push(grid *cells, scree_area area, scree_vector velocity) {
    pushing job = {.cells = cells};
    zone shape;
    TRY(quantise_velocity(velocity, &job.velocity));
    TRY(scree_zone_init(&shape, cells, area));
    scree_zone_visit(&shape, cells, push_selection, &job);
    if (!scree_grid_reserve(cells, job.need)) return out_of_memory(NULL);
    job.writing = true;
    scree_zone_visit(&shape, cells, push_selection, &job);
    return SCREE_OK;
}
