/* Counting cells by material, and looking for any. */
#include "edit/area.h"
#include "query/query.h"

typedef struct counting {
    const grid *cells;
    zone shape;
    cell_filter filter;
    count_fn *add;
    void *into;
    uint64_t unseen_cells; /* Those on pages that do not exist, which are air. */
} counting;

static void count_chunk(void *context, chunk *counted, selection *chosen, coverage covered) {
    counting *job = context;
    const uint64_t size = covered == COVERS_BOX ? box_area(chosen->around) : selection_size(chosen);
    job->unseen_cells -= size;
    if (!counted->cells) {
        if (scree_filter_passes(&job->filter, counted->material))
            job->add(job->into, counted->material, size);
        return;
    }
    for (int x = chosen->around.x0; x < chosen->around.x1 && !filter_passes_all(&job->filter); x++)
        chosen->columns[x] = filter_column(&job->filter, counted, x, chosen->columns[x]);
    /* The usual case gets a loop of its own. */
    if (job->add == add_to_counts)
        count_selection(job->cells, counted, chosen, add_to_counts, job->into);
    else
        count_selection(job->cells, counted, chosen, job->add, job->into);
}

/* For matter that is not in the grid. */
static void count_stray(void *context, scree_point at, cell_value cell) {
    const counting *job = context;
    if (scree_zone_contains(&job->shape, at) && scree_filter_passes_value(&job->filter, cell))
        job->add(job->into, material_of(cell.bits), 1);
}

static void count_all(counting *job, const body_store *bodies) {
    job->unseen_cells = scree_zone_size(&job->shape);
    scree_zone_visit(&job->shape, job->cells, count_chunk, job);
    if (job->unseen_cells && scree_filter_passes(&job->filter, SCREE_AIR))
        job->add(job->into, SCREE_AIR, job->unseen_cells);
    for (uint32_t i = 0; i < bodies->particles->count; i++) {
        const particle *each = particle_at(bodies->particles, i);
        if (box_contains(job->shape.around, each->x, each->y) &&
            !(job->filter.resting_only && each->state != HELD))
            count_stray(job, (scree_point){each->x, each->y}, each->cell);
    }
    FOR_EACH_BODY (body, bodies) scree_visit_hidden(job->cells, body, job->shape.around, count_stray, job);
}

scree_status scree_query_count(const body_store *bodies, scree_area area, uint64_t *counts) {
    counting job = {bodies->cells, .add = add_to_counts, .into = counts};
    REQUIRE_GIVEN(NULL, counts);
    TRY(scree_zone_init(&job.shape, job.cells, area));
    scree_filter_init(&job.filter, job.cells, NULL, SCREE_ANYTHING);
    memset(counts, 0, job.cells->materials->count * sizeof *counts);
    count_all(&job, bodies);
    return SCREE_OK;
}

typedef struct tally_list {
    scree_tally *items;
    uint32_t count, capacity;
    bool overflowed;
} tally_list;

static void add_to_tallies(void *into, scree_material material, uint64_t count) {
    tally_list *list = into;
    uint32_t at = 0;
    while (at < list->count && list->items[at].material < material) at++;
    if (at < list->count && list->items[at].material == material) {
        list->items[at].count += count;
    } else if (list->count == list->capacity) {
        list->overflowed = true;
    } else {
        memmove(list->items + at + 1, list->items + at, (list->count++ - at) * sizeof *list->items);
        list->items[at] = (scree_tally){material, count};
    }
}

scree_status scree_query_tally(const body_store *bodies, scree_area area, const scree_filter *filter,
                               scree_tally *tallies, uint32_t capacity, uint32_t *count) {
    tally_list list = {tallies, .capacity = capacity};
    counting job = {bodies->cells, .add = add_to_tallies, .into = &list};
    REQUIRE_GIVEN(NULL, tallies);
    REQUIRE_GIVEN(NULL, count);
    TRY(scree_zone_init(&job.shape, job.cells, area));
    TRY(scree_filter_init(&job.filter, job.cells, filter, SCREE_ANY_MATTER));
    count_all(&job, bodies);
    if (list.overflowed)
        return TOO_LARGE(NULL, "capacity", "is %u, and the area has more materials than that", capacity);
    *count = list.count;
    return SCREE_OK;
}

typedef struct looking {
    cell_filter filter;
    box area;
    uint64_t unseen_cells;
    bool found;
} looking;

static void look_in_chunk(void *context, chunk *tested) {
    looking *job = context;
    const box inside = box_within_chunk(job->area, tested->x, tested->y);
    job->unseen_cells -= box_area(inside);
    for (int x = inside.x0; x < (tested->cells ? inside.x1 : inside.x0 + 1) && !job->found; x++)
        job->found = filter_column(&job->filter, tested, x, row_bits(inside.y0, inside.y1)) != 0;
}

scree_status scree_query_overlaps(const grid *cells, scree_rect rect, const scree_filter *filter,
                                  bool *overlaps) {
    looking job;
    REQUIRE_GIVEN(NULL, overlaps);
    REQUIRE_RECT(NULL, rect);
    TRY(scree_filter_init(&job.filter, cells, filter, SCREE_ANY_GROUND));
    job.area = box_clip_rect(cells->bounds, rect);
    job.unseen_cells = box_area(job.area);
    job.found = false;
    scree_directory_visit(&cells->pages, box_in_tiles(job.area, CHUNK_SHIFT), look_in_chunk, &job);
    *overlaps = job.found || (job.unseen_cells && scree_filter_passes(&job.filter, SCREE_AIR));
    return SCREE_OK;
}
