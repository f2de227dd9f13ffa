/* Counting cells by material, and looking for any. */
#include "edit/paint.h"

#include <scree/query.h>

typedef struct counting {
    const grid *cells;
    const zone *shape;
    uint64_t *counts;
} counting;

/* Everything starts out counted as air, which covers the pages that do not exist. */
static void count_chunk(void *context, chunk *counted, selection *chosen, coverage covered) {
    const counting *job = context;
    const uint64_t size = covered == COVERS_BOX ? box_area(chosen->around) : selection_size(chosen);
    job->counts[SCREE_AIR] -= size;
    if (counted->cells)
        scree_count_selection(job->cells, counted, chosen, job->counts);
    else
        job->counts[counted->material] += size;
}

/* For matter that is not in the grid. */
static void count_stray(void *context, scree_point at, unsigned value) {
    const counting *job = context;
    if (!box_contains(job->shape->around, at.x, at.y)) return;
    zone spot = *job->shape;
    selection cells;
    spot.around = box_of_cell(at.x, at.y);
    job->counts[value / LOOKS] +=
        spot.area.kind == SCREE_AREA_RECT ||
        scree_zone_select(&spot, at.x >> CHUNK_SHIFT, at.y >> CHUNK_SHIFT, &cells) != COVERS_NONE;
}

scree_status scree_world_count_area(const scree_world *world, scree_area area, uint64_t *counts) {
    zone shape;
    scree_status status = counts ? scree_zone_init(&shape, world, area) : SCREE_BAD_ARGUMENT;
    if (status != SCREE_OK) return status;
    memset(counts, 0, world->materials->count * sizeof *counts);
    counts[SCREE_AIR] = scree_zone_size(&shape);
    counting job = {&world->cells, &shape, counts};
    scree_zone_visit(&shape, &world->cells, count_chunk, &job);
    for (uint32_t i = 0; i < world->particles.count; i++) {
        const particle *each = particle_at(&world->particles, i);
        count_stray(&job, (scree_point){each->x, each->y}, each->material * (unsigned)LOOKS);
    }
    FOR_EACH_BODY (body, &world->bodies)
        scree_visit_hidden(&world->cells, body, shape.around, count_stray, &job);
    return SCREE_OK;
}

scree_status scree_world_count(const scree_world *world, scree_rect rect, uint64_t *counts) {
    return scree_world_count_area(world, scree_area_rect(rect), counts);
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

scree_status scree_world_overlaps(const scree_world *world, scree_rect rect, const scree_filter *filter,
                                  bool *overlaps) {
    looking job;
    scree_status status = overlaps && rect_is_valid(rect)
                              ? scree_filter_init(&job.filter, world, filter, SCREE_ANY_GROUND)
                              : SCREE_BAD_ARGUMENT;
    if (status != SCREE_OK) return status;
    job.area = box_clip_rect(world->cells.bounds, rect);
    job.unseen_cells = box_area(job.area);
    job.found = false;
    scree_directory_visit(&world->cells.pages, box_in_tiles(job.area, CHUNK_SHIFT), look_in_chunk, &job);
    *overlaps = job.found || (job.unseen_cells && scree_filter_passes(&job.filter, SCREE_AIR));
    return SCREE_OK;
}
