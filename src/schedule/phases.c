#include "schedule/phases.h"

#include "grid/wake.h"

typedef struct phase {
    const roster *list;
    site *const *sites;
    site_task *task;
    const void *context;
} phase;

typedef struct sweep {
    const roster *list;
    slice_task *task;
    const void *context;
} sweep;

static void run_slice(void *context, uint32_t item) {
    const sweep *job = context;
    const uint32_t count = job->list->slice_count;
    const int index = (int)(item % count), width = CHUNK / (int)count;
    job->task(job->context, (slice){job->list->stacks.items[item / count].bottom,
                                    bit_range(index * width, (index + 1) * width), index});
}

void scree_run_stacks(roster *list, const crew *team, slice_task *task, const void *context) {
    enum { TASKS_PER_HELPER = 4 };
    list->slice_count = 1;
    while (list->slice_count < MAX_SLICES &&
           list->slice_count * list->stack_count < TASKS_PER_HELPER * (crew_size(team) - 1))
        list->slice_count *= 2;
    scree_crew_for(team, list->stack_count * list->slice_count, run_slice, &(sweep){list, task, context});
}

typedef struct screening {
    const roster *list;
    site_test *test;
    const void *context;
    uint8_t *passed;
} screening;

static void screen_eight(void *context, uint32_t byte) {
    const screening *job = context;
    unsigned passed = 0;
    for (uint32_t i = 0; i < min_u32(job->list->site_count - 8 * byte, 8); i++) {
        const site *each = roster_site(job->list, 8 * byte + i);
        if (site_is_awake(each) && job->test(job->context, each)) passed |= 1u << i;
    }
    job->passed[byte] = (uint8_t)passed;
}

void scree_screen_sites(const roster *list, const crew *team, site_test *test, const void *context,
                        uint8_t *passed) {
    scree_crew_for(team, screen_bytes(list), screen_eight, &(screening){list, test, context, passed});
}

typedef struct row_sweep {
    const roster *list;
    row_task *task;
    const void *context;
} row_sweep;

static void run_row(void *context, uint32_t index) {
    const row_sweep *job = context;
    job->task(job->context, job->list->rows.items[index], job->list->slice_count);
}

void scree_run_rows(const roster *list, const crew *team, row_task *task, const void *context) {
    if (list->site_count) scree_crew_for(team, list->row_count, run_row, &(row_sweep){list, task, context});
}

static void run_window(void *context, uint32_t index, task_scratch *scratch) {
    const phase *job = context;
    site *own = job->sites[index];
    own->marks = own->early_marks;
    own->early_marks = NO_BOX;
    for (uint32_t i = 0; i < job->list->slice_count; i++)
        own->marks = box_union(own->marks, box_widen(own->slice_marks[i]));
    if (site_is_awake(own)) job->task(job->context, own, scratch);
}

static void run_window_again(void *context, uint32_t index, task_scratch *scratch) {
    const phase *job = context;
    if (site_is_awake(job->sites[index])) job->task(job->context, job->sites[index], scratch);
}

static void run_checkerboard(const roster *list, const crew *team, scratch_task_fn *run, site_task *task,
                             const void *context) {
    if (!list->site_count) return;
    for (unsigned turn = 0; turn < PASS_COUNT; turn++) {
        /* The earlier pass wins a contested border, so each side goes first equally often. */
        uint64_t pass = (turn ^ list->cells->step) % PASS_COUNT;
        uint32_t first = list->pass_start[pass];
        phase job = {.list = list, .sites = list->pass_sites.items + first, .task = task, .context = context};
        scree_crew_for_with_scratch(team, list->pass_start[pass + 1] - first, run, &job);
    }
}

void scree_run_passes(const roster *list, const crew *team, site_task *task, const void *context) {
    run_checkerboard(list, team, run_window, task, context);
}

void scree_run_more_passes(const roster *list, const crew *team, site_task *task, const void *context) {
    run_checkerboard(list, team, run_window_again, task, context);
}

static bool is_near_layer_marks(const site *own) {
    for (int near = 0; near < 9; near++) {
        const site *other = own->around[near / 3][near % 3];
        if (other && other->layer_marks.x1 &&
            !box_is_empty(
                box_within_chunk(box_grow(box_widen(other->layer_marks), 1), 1 - near % 3, 1 - near / 3)))
            return true;
    }
    return false;
}

static void gather_marks(const roster *list, const site *own, journal_batch *news) {
    const grid *cells = list->cells;
    box dirty = NO_BOX, changed = NO_BOX;
    for (int turn = 0; turn < 9 && !box_equals(changed, WHOLE_CHUNK); turn++) {
        const int row = (turn / 3 + 1) % 3,
                  column = (turn + 1) % 3; /* Its own first, which often covers all. */
        const site *near = own->around[row][column];
        if (!near || box_is_empty(near->marks)) continue;
        dirty = box_union(dirty, box_within_chunk(wake_box(&cells->usage, near->marks), 1 - column, 1 - row));
        changed = box_union(changed, box_within_chunk(near->marks, 1 - column, 1 - row));
    }
    if (cells->momentum && cells->usage.liquids && !box_equals(changed, WHOLE_CHUNK)) {
        /* A current needs its chunk awake, but none of the cells. */
        if (site_cells(own)->current.life) journal_batch_add(news, FOR_HASH, own->chunk);
        if (box_is_empty(dirty) && (site_cells(own)->current.life || current_spreads_to(own)))
            dirty = box_of_cell(0, 0);
    }
    if (list->has_layer_marks) {
        if (own->layer_marks.x1) journal_batch_add(news, FOR_HASH, own->chunk);
        if (box_is_empty(dirty) && is_near_layer_marks(own)) dirty = box_of_cell(0, 0);
    }
    if (!box_is_empty(dirty) || site_is_awake(own)) journal_batch_add(news, FOR_SNAPSHOT, own->chunk);
    own->chunk->dirty = dirty;
    if (box_is_empty(changed)) return;
    if (site_cells(own)->attached) site_cells(own)->carried = scree_layers_in_use(site_cells(own));
    chunk_note_change(own->chunk, changed);
    for (journal reader = 0; reader < JOURNAL_COUNT; reader++) journal_batch_add(news, reader, own->chunk);
}

static void finish_stack(void *context, uint32_t index) {
    const roster *list = context;
    stack *finished = list->stacks.items + index;
    finished->awake_count = 0;
    journal_batch news = {0};
    for (site *each = finished->bottom; each; each = site_above(each)) {
        gather_marks(list, each, &news);
        if (!site_is_awake(each)) continue;
        finished->awake_count++;
        finished->outgrown |= !each->surrounded;
    }
    journal_batch_post(list->cells, &news);
}

void scree_run_finish(roster *list, const crew *team) {
    scree_crew_for(team, list->stack_count, finish_stack, list);
    list->awake_count = 0;
    for (uint32_t i = 0; i < list->stack_count; i++) list->awake_count += list->stacks.items[i].awake_count;
}
