#include "schedule/layer_pass.h"

typedef struct screening {
    const roster *list;
    layer_screen *screen;
    const void *context;
} screening;

static void screen_stack(void *context, uint32_t index) {
    const screening *job = context;
    for (site *each = job->list->stacks.items[index].bottom; each; each = site_above(each))
        each->updates = site_is_awake(each) ? job->screen(job->context, each) : 0;
}

bool scree_layer_pass_plan(layer_pass *pass, const roster *list, const crew *team, layer_screen *screen,
                           const void *context) {
    pass->job_count = 0;
    scree_crew_for(team, list->stack_count, screen_stack, &(screening){list, screen, context});
    for (uint32_t i = 0; i < list->site_count; i++) {
        site *each = roster_site(list, i);
        if (!each->updates) continue;
        if (!ARRAY_RESERVE(list->cells->memory, pass->jobs, pass->job_count + 1) ||
            !scree_grid_make_layered(list->cells, each->chunk, each->updates))
            return false;
        pass->jobs.items[pass->job_count++].site = each;
    }
    return true;
}

bool scree_layer_pass_reserve(const layer_pass *pass, grid *cells) {
    storage_need need = {0};
    for (uint32_t i = 0; i < pass->job_count; i++)
        FOR_EACH_LAYER (each, pass->jobs.items[i].site->updates) need.layers[each]++;
    return !pass->job_count || scree_grid_reserve(cells, need);
}

typedef struct running {
    layer_job *jobs;
    layer_task *const *tasks;
    const void *context;
} running;

static void run_job(void *context, uint32_t index, task_scratch *scratch) {
    const running *all = context;
    layer_job *job = all->jobs + index;
    box changed = NO_BOX;
    job->carried = 0;
    FOR_EACH_LAYER (each, job->site->updates) {
        const layer_result result = all->tasks[each](all->context, job->site, job->next[each], scratch);
        changed = box_union(changed, result.changed);
        job->carried |= (layer_set)(result.carried << each);
    }
    job->site->layer_marks = box_shrink(changed);
}

void scree_layer_pass_run(layer_pass *pass, roster *list, const crew *team,
                          layer_task *const tasks[LAYER_COUNT], const void *context) {
    if (!pass->job_count) return;
    grid *cells = list->cells;
    layer_job *const first = pass->jobs.items, *const end = first + pass->job_count;
    for (layer_job *job = first; job < end; job++)
        FOR_EACH_LAYER (each, job->site->updates)
            job->next[each] = scree_free_list_take(cells->memory, &cells->layers.spare[each]);
    scree_crew_for_with_scratch(team, pass->job_count, run_job, &(running){first, tasks, context});
    for (const layer_job *job = first; job < end; job++) {
        cell_planes *planes = site_cells(job->site);
        FOR_EACH_LAYER (each, job->site->updates) {
            scree_free_list_give(&cells->layers.spare[each], planes->layers[each]);
            planes->layers[each] = job->next[each];
        }
        planes->carried = (layer_set)((planes->carried & ~job->site->updates) | job->carried);
    }
    list->has_layer_marks = true;
}

void scree_layer_pass_end(layer_pass *pass, roster *list) {
    for (; pass->job_count; pass->job_count--)
        pass->jobs.items[pass->job_count - 1].site->layer_marks = (small_box){0};
    list->has_layer_marks = false;
}
