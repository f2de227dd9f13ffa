#include "edit/write.h"

#include "edit/paint.h"
#include "grid/wake.h"
#include "simd/transpose.h"

typedef struct writing {
    painter brush; /* For the patches that are all one material. */
    patch_fn *source;
    const void *context;
    uint16_t highest_index;                  /* An index is a material plus one, so that no material is 0. */
    uint16_t codes[SCREE_MAX_MATERIALS + 1]; /* By index. */
    bool used[SCREE_MAX_MATERIALS + 1];
    scree_material scratch[CHUNK * CHUNK];
} writing;

static uint16_t index_of(scree_material material) {
    return (uint16_t)(material + 1);
}

/* Notes the highest index, and drops the rows of a patch that is all one material. */
static patch fetch(writing *job, const chunk *target, box inside) {
    patch got =
        job->source(job->context, box_shift(inside, target->x * CHUNK, target->y * CHUNK), job->scratch);
    if (got.rows) got.sole = got.rows[0];
    uint16_t highest = index_of(got.sole), differs = 0;
    for (int y = 0; got.rows && y < inside.y1 - inside.y0 && !(differs && job->brush.writing); y++)
        for (int x = 0; x < inside.x1 - inside.x0; x++) {
            scree_material material = got.rows[(size_t)y * got.stride + (size_t)x];
            highest = index_of(material) > highest ? index_of(material) : highest;
            differs |= material ^ got.sole;
        }
    if (highest > job->highest_index) job->highest_index = highest;
    if (!differs) got.rows = NULL;
    return got;
}

static void stamp_mixture(writing *job, chunk *target, selection *chosen, patch mixed) {
    grid *cells = &job->brush.world->cells;
    const box inside = chosen->around;
    tile codes;
    if (!box_equals(inside, WHOLE_CHUNK)) memset(&codes, 0, sizeof codes);
    for (int y = inside.y0; y < inside.y1; y++) {
        const scree_material *from = mixed.rows + (size_t)(y - inside.y0) * mixed.stride;
        uint16_t *to = tile_row(&codes, y);
        for (int x = inside.x0; x < inside.x1; x++, from++) {
            const uint16_t index = index_of(*from);
            to[x * TILE_STEP] = job->codes[index];
            job->used[index] = true;
        }
    }
    for (scree_material material = 0; material < job->highest_index; material++)
        if (job->used[index_of(material)]) grid_admit(cells, material);
    const uint64_t *rows[TILE_PLANES];
    for (int i = 0; i < TILE_PLANES; i++) rows[i] = codes.words[i];
    KERNEL_FOR(cells->simd, scree_transpose)(rows, codes.words, inside.x0, inside.x1);
    for (int x = inside.x0; x < inside.x1 && !filter_passes_all(&job->brush.filter); x++)
        chosen->columns[x] = filter_column(&job->brush.filter, target, x, chosen->columns[x]);
    scree_grid_stamp(cells, target, (stamp){chosen, codes.words, SCREE_AIR});
}

static void write_chunk(void *context, chunk *target, selection *chosen, coverage covered) {
    writing *job = context;
    painter *brush = &job->brush;
    const patch got = fetch(job, target, chosen->around);
    if (got.rows && brush->writing) stamp_mixture(job, target, chosen, got);
    if (got.rows) brush->storage_needed += !target->cells;
    if (got.rows || got.sole == SCREE_NO_MATERIAL) return;
    brush->material = got.sole;
    if (brush->writing) grid_admit(&brush->world->cells, got.sole);
    scree_paint_selection(brush, target, chosen, covered);
}

scree_status scree_world_write_patches(scree_world *world, box area, const scree_filter *filter,
                                       patch_fn *source, const void *context) {
    if (!scree_array_reserve(&world->memory, &world->write_tables, sizeof(writing)))
        return SCREE_OUT_OF_MEMORY;
    writing *job = world->write_tables.items;
    scree_status status = scree_painter_init(&job->brush, world, SCREE_AIR, filter, SCREE_ANYTHING, NULL);
    if (status == SCREE_OK) status = scree_grid_reserve_pages(&world->cells, area);
    if (status != SCREE_OK) return status;
    const zone shape = {scree_area_rect(box_to_rect(area)), area, 0};
    job->source = source;
    job->context = context;
    job->highest_index = 0;
    scree_zone_visit(&shape, &world->cells, write_chunk, job);
    job->brush.material = SCREE_AIR;
    status = job->highest_index > world->materials->count ? SCREE_BAD_ARGUMENT
                                                          : scree_painter_start_writing(&job->brush);
    if (status != SCREE_OK) return status;

    memset(job->used, 0, job->highest_index + (size_t)1);
    job->codes[index_of(SCREE_NO_MATERIAL)] = STAMP_SKIP;
    for (scree_material material = 0; material < job->highest_index; material++)
        job->codes[index_of(material)] = stamp_code(world->materials, material);
    scree_zone_visit(&shape, &world->cells, write_chunk, job);
    return SCREE_OK;
}

typedef struct buffer {
    scree_rect rect;
    patch all;
} buffer;

static patch patch_of_buffer(const void *context, box cells, scree_material scratch[CHUNK * CHUNK]) {
    (void)scratch;
    const buffer *from = context;
    patch part = from->all;
    part.rows +=
        (size_t)((int64_t)cells.y0 - from->rect.y) * part.stride + (size_t)((int64_t)cells.x0 - from->rect.x);
    return part;
}

scree_status scree_world_write_rows(scree_world *world, scree_rect rect, const scree_material *cells,
                                    size_t stride_cells, const scree_filter *filter) {
    scree_status status = world_check_rect(world, rect, cells && stride_cells >= (size_t)rect.width);
    if (status != SCREE_OK) return status;
    return scree_world_write_patches(world, box_clip_rect(world->cells.bounds, rect), filter, patch_of_buffer,
                                     &(buffer){rect, {.rows = cells, .stride = stride_cells}});
}

scree_status scree_world_write(scree_world *world, scree_rect rect, const scree_material *cells,
                               size_t stride_cells) {
    return scree_world_write_rows(world, rect, cells, stride_cells, NULL);
}

scree_status scree_world_set(scree_world *world, int32_t x, int32_t y, scree_material material) {
    bool usual = world_check(world) == SCREE_OK && material < world->materials->count &&
                 box_contains(world->cells.bounds, x, y);
    chunk *target =
        usual ? scree_directory_find(&world->cells.pages, x >> CHUNK_SHIFT, y >> CHUNK_SHIFT) : NULL;
    if (!target || !target->cells) return scree_world_fill(world, (scree_rect){x, y, 1, 1}, material);
    scree_status status = scree_grid_reserve_pages(&world->cells, box_of_cell(x, y));
    if (status == SCREE_OK) scree_grid_set_cell(&world->cells, target, x, y, material);
    return status;
}

scree_status scree_world_wake(scree_world *world, scree_rect rect) {
    scree_status status = world_check_rect(world, rect, true);
    if (status != SCREE_OK) return status;
    grid *cells = &world->cells;
    box area = box_clip_rect(cells->bounds, rect);
    if (bitset_has(cells->subjects, SCREE_AIR)) status = scree_grid_reserve_pages(cells, area);
    if (status == SCREE_OK) scree_grid_wake(cells, area);
    return status;
}
