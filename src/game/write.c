/* Writing cells. Each call reserves all that it needs first, so one that fails has changed nothing. */
#include "game/world.h"
#include "simd/transpose.h"
#include "world/stamp.h"
#include "world/wake.h"

/* A rectangle's worth of new cells: a caller's buffer, or else one material. */
typedef struct source {
    scree_rect rect;
    const scree_material *cells;
    size_t stride;
    scree_material material;
} source;

/* No material has this number. */
enum { MIXED = SCREE_NO_MATERIAL - 1 };

static const scree_material *source_row(const source *from, const chunk *target, int x, int y) {
    return from->cells + (size_t)((int64_t)target->y * CHUNK + y - from->rect.y) * from->stride +
           ((int64_t)target->x * CHUNK + x - from->rect.x);
}

static unsigned sole_material(const source *from, const chunk *target, box inside) {
    if (!from->cells) return from->material;
    scree_material first = *source_row(from, target, inside.x0, inside.y0), differs = 0;
    for (int y = inside.y0; y < inside.y1 && !differs; y++) {
        const scree_material *row = source_row(from, target, inside.x0, y);
        for (int i = 0; i < inside.x1 - inside.x0; i++) differs |= row[i] ^ first;
    }
    return differs ? MIXED : first;
}

typedef struct writing {
    scree_world *world;
    const source *from;
    box area;
    size_t storage_needed;
    uint16_t codes[SCREE_MAX_MATERIALS + 1]; /* By material plus one, so that no material comes first. */
} writing;

/* Gives a code to each material in the buffer. False if one is unknown. */
static bool encode_materials(writing *job) {
    const source *from = job->from;
    const scree_materials *set = job->world->materials;
    uint16_t highest = 0;
    for (int32_t y = job->area.y0; y < job->area.y1; y++) {
        const scree_material *row = from->cells + (size_t)((int64_t)y - from->rect.y) * from->stride +
                                    ((int64_t)job->area.x0 - from->rect.x);
        for (int32_t i = 0; i < job->area.x1 - job->area.x0; i++) {
            uint16_t index = (uint16_t)(row[i] + 1);
            highest = index > highest ? index : highest;
        }
    }
    if (highest > set->count) return false;
    job->codes[0] = STAMP_SKIP;
    for (scree_material material = 0; material < highest; material++)
        job->codes[material + 1] = stamp_code(set, material);
    return true;
}

static void count_storage(void *context, chunk *target) {
    writing *job = context;
    box inside = box_within_chunk(job->area, target->x, target->y);
    unsigned sole = sole_material(job->from, target, inside);
    if (sole == MIXED)
        job->storage_needed += !target->cells;
    else if (sole != SCREE_NO_MATERIAL)
        job->storage_needed +=
            scree_grid_fill_needs_storage(&job->world->cells, target, inside, (scree_material)sole);
}

static void stamp_mixture(const writing *job, chunk *target, box inside) {
    grid *cells = &job->world->cells;
    tile codes;
    if (!box_equals(inside, WHOLE_CHUNK)) memset(&codes, 0, sizeof codes);
    for (int y = inside.y0; y < inside.y1; y++) {
        const scree_material *from = source_row(job->from, target, inside.x0, y);
        uint16_t *to = tile_row(&codes, y);
        for (int x = inside.x0; x < inside.x1; x++) to[x * TILE_STEP] = job->codes[(uint16_t)(*from++ + 1)];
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
    scree_grid_stamp(cells, target, &mixture);
}

static void write_chunk(void *context, chunk *target) {
    const writing *job = context;
    box inside = box_within_chunk(job->area, target->x, target->y);
    unsigned sole = sole_material(job->from, target, inside);
    if (job->from->cells && sole == MIXED)
        stamp_mixture(job, target, inside);
    else if (sole != SCREE_NO_MATERIAL)
        scree_grid_fill_chunk(&job->world->cells, target, inside, (scree_material)sole);
}

static scree_status write_cells(scree_world *world, const source *from) {
    grid *cells = &world->cells;
    writing job;
    job.world = world;
    job.from = from;
    job.area = box_clip_rect(cells->bounds, from->rect);
    job.storage_needed = 0;
    if (from->cells ? !encode_materials(&job) : from->material >= world->materials->count)
        return SCREE_BAD_ARGUMENT;

    /* Air needs no page made for it, so clearing any area is cheap. Waking skips missing pages too. */
    if (from->cells || from->material != SCREE_AIR) {
        scree_status status = scree_grid_reserve_pages(cells, job.area);
        if (status != SCREE_OK) return status;
    }
    box chunks = box_in_tiles(job.area, CHUNK_SHIFT);
    scree_directory_visit(&cells->pages, chunks, count_storage, &job);
    if (!scree_free_list_reserve(cells->memory, &cells->spare_cells, job.storage_needed))
        return SCREE_OUT_OF_MEMORY;
    scree_directory_visit(&cells->pages, chunks, write_chunk, &job);
    return SCREE_OK;
}

scree_status scree_world_fill(scree_world *world, scree_rect rect, scree_material material) {
    scree_status status = world_check_rect(world, rect, true);
    return status == SCREE_OK ? write_cells(world, &(source){rect, .material = material}) : status;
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

scree_status scree_world_write(scree_world *world, scree_rect rect, const scree_material *cells,
                               size_t stride_cells) {
    scree_status status = world_check_rect(world, rect, cells && stride_cells >= (size_t)rect.width);
    return status == SCREE_OK ? write_cells(world, &(source){rect, cells, .stride = stride_cells}) : status;
}

scree_status scree_world_wake(scree_world *world, scree_rect rect) {
    scree_status status = world_check_rect(world, rect, true);
    if (status != SCREE_OK) return status;
    grid *cells = &world->cells;
    box area = box_clip_rect(cells->bounds, rect);
    if (grid_is_restless(cells, SCREE_AIR)) status = scree_grid_reserve_pages(cells, area);
    if (status == SCREE_OK) scree_grid_wake(cells, area);
    return status;
}
