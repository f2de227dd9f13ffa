#include "schedule/phases.h"

#include "threads/parallel.h"
#include "world/wake.h"

typedef struct phase {
    const roster *list;
    site *const *sites;
    site_task *task;
    const void *context;
} phase;

static void run_stack(void *context, uint32_t index) {
    const phase *job = context;
    site *bottom = ((const stack *)job->list->stacks.items)[index].bottom;
    for (site *each = bottom; each; each = site_above(each)) {
        each->marks = each->early_marks;
        each->early_marks = NO_BOX;
    }
    job->task(job->context, bottom);
}

void scree_run_stacks(const roster *list, const scree_executor *team, site_task *task, const void *context) {
    phase job = {.list = list, .task = task, .context = context};
    scree_parallel_for(team, list->stack_count, run_stack, &job);
}

static void run_window(void *context, uint32_t index) {
    const phase *job = context;
    if (site_is_awake(job->sites[index])) job->task(job->context, job->sites[index]);
}

void scree_run_passes(const roster *list, const scree_executor *team, site_task *task, const void *context) {
    if (!list->site_count) return;
    for (unsigned turn = 0; turn < PASS_COUNT; turn++) {
        /* The earlier pass wins a contested border, so each side goes first equally often. */
        uint64_t pass = (turn ^ list->cells->step) % PASS_COUNT;
        uint32_t first = list->pass_start[pass];
        phase job = {
            .sites = (site *const *)list->pass_sites.items + first, .task = task, .context = context};
        scree_parallel_for(team, list->pass_start[pass + 1] - first, run_window, &job);
    }
}

static void gather_marks(grid *cells, const site *own) {
    box dirty = NO_BOX, changed = NO_BOX;
    for (int turn = 0; turn < 9 && !box_equals(changed, WHOLE_CHUNK); turn++) {
        const int row = (turn / 3 + 1) % 3,
                  column = (turn + 1) % 3; /* Its own first, which often covers all. */
        const site *near = own->around[row][column];
        if (!near || box_is_empty(near->marks)) continue;
        dirty =
            box_union(dirty, box_within_chunk(wake_box(&cells->demands, near->marks), 1 - column, 1 - row));
        changed = box_union(changed, box_within_chunk(near->marks, 1 - column, 1 - row));
    }
    grid_set_dirty(cells, own->chunk, dirty);
    grid_note_change(cells, own->chunk, changed);
}

static void finish_stack(void *context, uint32_t index) {
    const roster *list = context;
    stack *finished = (stack *)list->stacks.items + index;
    finished->awake_count = 0;
    for (site *each = finished->bottom; each; each = site_above(each)) {
        gather_marks(list->cells, each);
        if (!site_is_awake(each)) continue;
        finished->awake_count++;
        finished->outgrown |= !each->surrounded;
    }
}

void scree_run_finish(roster *list, const scree_executor *team) {
    scree_parallel_for(team, list->stack_count, finish_stack, list);
    list->awake_count = 0;
    for (uint32_t i = 0; i < list->stack_count; i++)
        list->awake_count += ((const stack *)list->stacks.items)[i].awake_count;
}
