/* Counting cells by material, 64 at a time. */
#include "game/world.h"

typedef struct counting {
    box area;
    int end_plane;
    uint64_t *counts;
} counting;

static void count_column(const counting *job, const cell_planes *planes, int x, uint64_t rows) {
    for (uint64_t alike; rows; rows &= ~alike) {
        scree_material material = column_material(planes, x, rows, job->end_plane, &alike);
        job->counts[material] += (uint64_t)count_bits(alike);
    }
}

/* Everything starts out counted as air, which covers the pages that do not exist. */
static void count_chunk(void *context, chunk *counted) {
    const counting *job = context;
    box inside = box_within_chunk(job->area, counted->x, counted->y);
    job->counts[SCREE_AIR] -= box_area(inside);
    if (!counted->cells) job->counts[counted->material] += box_area(inside);
    for (int x = inside.x0; counted->cells && x < inside.x1; x++)
        count_column(job, counted->cells, x, row_bits(inside.y0, inside.y1));
}

scree_status scree_world_count(const scree_world *world, scree_rect rect, uint64_t *counts) {
    scree_status status = world_check_rect(world, rect, counts != NULL);
    if (status != SCREE_OK) return status;
    counting job = {box_clip_rect(world->cells.bounds, rect), world->cells.demands.material_planes, counts};
    memset(counts, 0, world->materials->count * sizeof *counts);
    counts[SCREE_AIR] = box_area(job.area);
    scree_directory_visit(&world->cells.pages, box_in_tiles(job.area, CHUNK_SHIFT), count_chunk, &job);
    return SCREE_OK;
}
