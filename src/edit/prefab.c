#include "edit/write.h"

#include <scree/edit.h>

static size_t bytes_of(const scree_prefab *prefab) {
    return (size_t)prefab->width * (size_t)prefab->height * sizeof *prefab->cells;
}

scree_status scree_prefab_create(int32_t width, int32_t height, scree_allocator allocator,
                                 scree_prefab *prefab) {
    if (!prefab || width < 1 || height < 1 || !allocator_is_valid(allocator)) return SCREE_BAD_ARGUMENT;
    if ((int64_t)width * height > 16384 * 16384) return SCREE_TOO_LARGE;
    scree_prefab made = {width, height, NULL, allocator};
    made.cells = scree_heap_take(&(heap){.allocator = allocator}, bytes_of(&made));
    if (!made.cells) return SCREE_OUT_OF_MEMORY;
    memset(made.cells, 0xff, bytes_of(&made));
    *prefab = made;
    return SCREE_OK;
}

void scree_prefab_destroy(scree_prefab *prefab) {
    if (!prefab) return;
    scree_heap_give(&(heap){prefab->allocator, bytes_of(prefab)}, prefab->cells, bytes_of(prefab));
    *prefab = (scree_prefab){0};
}

typedef struct copying {
    cell_filter filter;
    scree_rect rect;
    box area;
    scree_material *cells;
} copying;

static void hide_failing(const copying *job, int32_t chunk_x, int32_t chunk_y) {
    const chunk *source = scree_directory_find(&job->filter.cells->pages, chunk_x, chunk_y);
    const box inside = box_within_chunk(job->area, chunk_x, chunk_y);
    const uint64_t rows = row_bits(inside.y0, inside.y1);
    for (int x = inside.x0; x < inside.x1; x++)
        FOR_EACH_BIT (bit, rows & ~filter_column(&job->filter, source, x, rows))
            job->cells[((int64_t)chunk_y * CHUNK + CHUNK - 1 - bit - job->rect.y) * job->rect.width +
                       ((int64_t)chunk_x * CHUNK + x - job->rect.x)] = SCREE_NO_MATERIAL;
}

scree_status scree_world_copy(scree_world *world, scree_rect rect, const scree_filter *filter,
                              scree_prefab *prefab) {
    copying job = {.rect = rect};
    scree_status status = scree_filter_init(&job.filter, world, filter, SCREE_ANYTHING);
    if (status == SCREE_OK)
        status = scree_prefab_create(rect.width, rect.height, world->memory.allocator, prefab);
    if (status != SCREE_OK) return status;
    job.cells = prefab->cells;
    job.area = box_clip_rect(world->cells.bounds, rect);
    status = scree_world_read(world, rect, job.cells, (size_t)rect.width);
    const box chunks = filter_passes_all(&job.filter) ? NO_BOX : box_in_tiles(job.area, CHUNK_SHIFT);
    for (int32_t y = chunks.y0; y < chunks.y1; y++)
        for (int32_t x = chunks.x0; x < chunks.x1; x++) hide_failing(&job, x, y);
    return status;
}

scree_status scree_world_paste(scree_world *world, const scree_prefab *prefab, int32_t x, int32_t y,
                               const scree_filter *filter) {
    if (!prefab) return SCREE_BAD_ARGUMENT;
    return scree_world_write_rows(world, (scree_rect){x, y, prefab->width, prefab->height}, prefab->cells,
                                  (size_t)prefab->width, filter);
}
