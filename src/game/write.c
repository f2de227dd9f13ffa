#include "game/write.h"

#include "simd/transpose.h"
#include "world/stamp.h"
#include "world/wake.h"

typedef struct writing {
    scree_world *world;
    box area;
    patch_fn *source;
    const void *context;
    size_t storage_needed;
    uint16_t highest_index;                  /* An index is a material plus one, so that no material is 0. */
    uint16_t codes[SCREE_MAX_MATERIALS + 1]; /* By index. */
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
    for (int y = 0; got.rows && y < inside.y1 - inside.y0; y++)
        for (int x = 0; x < inside.x1 - inside.x0; x++) {
            scree_material material = got.rows[(size_t)y * got.stride + (size_t)x];
            highest = index_of(material) > highest ? index_of(material) : highest;
            differs |= material ^ got.sole;
        }
    if (highest > job->highest_index) job->highest_index = highest;
    if (!differs) got.rows = NULL;
    return got;
}

static void survey_chunk(void *context, chunk *target) {
    writing *job = context;
    box inside = box_within_chunk(job->area, target->x, target->y);
    patch got = fetch(job, target, inside);
    if (got.rows)
        job->storage_needed += !target->cells;
    else if (got.sole != SCREE_NO_MATERIAL)
        job->storage_needed += scree_grid_fill_needs_storage(&job->world->cells, target, inside, got.sole);
}

static void stamp_mixture(const writing *job, chunk *target, box inside, patch mixed) {
    tile codes;
    if (!box_equals(inside, WHOLE_CHUNK)) memset(&codes, 0, sizeof codes);
    for (int y = inside.y0; y < inside.y1; y++) {
        const scree_material *from = mixed.rows + (size_t)(y - inside.y0) * mixed.stride;
        uint16_t *to = tile_row(&codes, y);
        for (int x = inside.x0; x < inside.x1; x++) to[x * TILE_STEP] = job->codes[index_of(*from++)];
    }
    stamp mixture;
    const uint64_t *rows[TILE_PLANES];
    for (int i = 0; i < TILE_PLANES; i++) rows[i] = codes.words[i];
    KERNEL_FOR(job->world->simd, scree_transpose)(rows, mixture.plane, inside.x0, inside.x1);
    mixture.x0 = inside.x0;
    mixture.x1 = inside.x1;
    for (int x = inside.x0; x < inside.x1; x++)
        mixture.mask[x] =
            row_bits(inside.y0, inside.y1) & ~(mixture.plane[STAMP_FALLS][x] & mixture.plane[STAMP_SOLID][x]);
    scree_grid_stamp(&job->world->cells, target, &mixture);
}

static void write_chunk(void *context, chunk *target) {
    writing *job = context;
    box inside = box_within_chunk(job->area, target->x, target->y);
    patch got = fetch(job, target, inside);
    if (got.rows)
        stamp_mixture(job, target, inside, got);
    else if (got.sole != SCREE_NO_MATERIAL)
        scree_grid_fill_chunk(&job->world->cells, target, inside, got.sole);
}

scree_status scree_world_write_patches(scree_world *world, box area, bool only_air, patch_fn *source,
                                       const void *context) {
    grid *cells = &world->cells;
    scree_status status = only_air ? SCREE_OK : scree_grid_reserve_pages(cells, area);
    if (status != SCREE_OK) return status;
    writing job;
    memset(&job, 0, offsetof(writing, codes));
    job.world = world;
    job.area = area;
    job.source = source;
    job.context = context;
    box chunks = box_in_tiles(area, CHUNK_SHIFT);
    scree_directory_visit(&cells->pages, chunks, survey_chunk, &job);
    if (job.highest_index > world->materials->count) return SCREE_BAD_ARGUMENT;
    if (!scree_free_list_reserve(cells->memory, &cells->spare_cells, job.storage_needed))
        return SCREE_OUT_OF_MEMORY;

    job.codes[index_of(SCREE_NO_MATERIAL)] = STAMP_SKIP;
    for (scree_material material = 0; material < job.highest_index; material++)
        job.codes[index_of(material)] = stamp_code(world->materials, material);
    scree_directory_visit(&cells->pages, chunks, write_chunk, &job);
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
    if (part.rows)
        part.rows += (size_t)((int64_t)cells.y0 - from->rect.y) * part.stride +
                     (size_t)((int64_t)cells.x0 - from->rect.x);
    return part;
}

scree_status scree_world_fill(scree_world *world, scree_rect rect, scree_material material) {
    scree_status status = world_check_rect(world, rect, world && material < world->materials->count);
    if (status != SCREE_OK) return status;
    return scree_world_write_patches(world, box_clip_rect(world->cells.bounds, rect), material == SCREE_AIR,
                                     patch_of_buffer, &(buffer){rect, {.sole = material}});
}

scree_status scree_world_write(scree_world *world, scree_rect rect, const scree_material *cells,
                               size_t stride_cells) {
    scree_status status = world_check_rect(world, rect, cells && stride_cells >= (size_t)rect.width);
    if (status != SCREE_OK) return status;
    return scree_world_write_patches(world, box_clip_rect(world->cells.bounds, rect), false, patch_of_buffer,
                                     &(buffer){rect, {.rows = cells, .stride = stride_cells}});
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
