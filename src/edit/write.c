#include "edit/write.h"

#include "edit/paint.h"
#include "edit/write_layer.h"
#include "grid/masks.h"
#include "grid/wake.h"
#include "simd/transpose.h"

typedef struct writing {
    painter brush; /* For the patches that are all one material. */
    patch_fn *source;
    const void *context;
    uint32_t any_number[LAYER_COUNT];        /* The OR of all that each layer is given. */
    uint16_t highest_index;                  /* An index is a material plus one, so that no material is 0. */
    uint16_t codes[SCREE_MAX_MATERIALS + 1]; /* By index. */
    bool used[SCREE_MAX_MATERIALS + 1];
    scree_material scratch[CHUNK * CHUNK];
} writing;

static uint16_t index_of(scree_material material) {
    return (uint16_t)(material + 1);
}

/* Notes the highest index, and drops the rows of a patch that is all one material and no more. */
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
    for (int each = 0; each < LAYER_COUNT; each++) differs |= got.layers.of[each] != NULL;
    if (!differs && !got.shades) got.rows = NULL;
    return got;
}

static void stamp_mixture(writing *job, chunk *target, selection *chosen, patch mixed) {
    grid *cells = job->brush.cells;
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
    tile_to_planes(cells->simd, &codes, inside.x0, inside.x1);
    for (int x = inside.x0; x < inside.x1 && !filter_passes_all(&job->brush.filter); x++)
        chosen->columns[x] = filter_column(&job->brush.filter, target, x, chosen->columns[x]);
    scree_grid_stamp(cells, target, (stamp){chosen, codes.words, SCREE_AIR});
    for (int x = inside.x0; x < inside.x1; x++)
        chosen->columns[x] &= ~(codes.words[STAMP_FALLS][x] & codes.words[STAMP_SOLID][x]);
}

/* A burning cell keeps its age. */
static void write_shades(grid *cells, chunk *target, const selection *chosen, patch mixed) {
    const box inside = chosen->around;
    cell_planes *planes = scree_grid_make_writable(cells, target);
    tile sliced = {0};
    for (int y = inside.y0; y < inside.y1; y++)
        for (int x = inside.x0; x < inside.x1; x++) {
            const size_t at = (size_t)(y - inside.y0) * mixed.stride + (size_t)(x - inside.x0);
            /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a patch with shades has rows. */
            const bool varies = mixed.rows[at] != SCREE_NO_MATERIAL &&
                                cell_freedom(cells->materials, mixed.rows[at]) & PLANES_OF(SHADE);
            tile_row(&sliced, y)[x * TILE_STEP] = varies ? mixed.shades[at] : 0;
        }
    tile_to_planes(cells->simd, &sliced, inside.x0, inside.x1);
    tally changed = {0, 0};
    for (int bit = 0; bit < SHADE_BITS; bit++)
        for (int x = inside.x0; x < inside.x1; x++) {
            const uint64_t flips = (planes->plane[PLANE_SHADE + bit][x] ^ sliced.words[bit][x]) &
                                   chosen->columns[x] &
                                   ~(planes->plane[PLANE_BURNING][x] | planes->plane[PLANE_BODY][x]);
            planes->plane[PLANE_SHADE + bit][x] ^= flips;
            tally_add(&changed, x, flips);
        }
    if (changed.columns) scree_grid_touch(cells, target, tally_box(&changed));
}

/* They go on every cell that is not skipped, even one that had its material already. */
static void write_layers(writing *job, chunk *target, const selection *chosen, patch mixed) {
    unsigned needed = 0;
    for (layer each = 0; each < LAYER_COUNT; each++) {
        const numbers given = {mixed.layers.of[each], .stride = mixed.stride};
        if (job->brush.writing && given.rows)
            scree_write_layer(job->brush.cells, target, chosen, each, given);
        const uint32_t any = job->brush.writing ? 0 : scree_numbers_union(given, chosen->around);
        job->any_number[each] |= any;
        needed |= (unsigned)(any != 0) << each;
    }
    need_storage(&job->brush.need, target, (layer_set)needed);
}

static void write_chunk(void *context, chunk *target, selection *chosen, coverage covered) {
    writing *job = context;
    painter *brush = &job->brush;
    const patch got = fetch(job, target, chosen->around);
    if (got.rows && brush->writing) stamp_mixture(job, target, chosen, got);
    if (got.shades && brush->writing) write_shades(brush->cells, target, chosen, got);
    if (got.rows) write_layers(job, target, chosen, got);
    if (got.rows || got.sole == SCREE_NO_MATERIAL) return;
    brush->material = got.sole;
    if (brush->writing) grid_admit(brush->cells, got.sole);
    scree_paint_selection(brush, target, chosen, covered);
}

scree_status scree_write_patches(editor *edits, box area, const scree_filter *filter, patch_fn *source,
                                 const void *context) {
    grid *cells = edits->cells;
    if (!scree_array_reserve(cells->memory, &edits->write_tables, sizeof(writing)))
        return out_of_memory(NULL);
    writing *job = edits->write_tables.items;
    TRY(scree_painter_init(&job->brush, cells, SCREE_AIR, filter, SCREE_ANYTHING, NULL));
    TRY(scree_grid_reserve_pages(cells, area));
    memset(job->any_number, 0, sizeof job->any_number);
    const zone shape = {scree_area_rect(box_to_rect(area)), area, 0};
    job->source = source;
    job->context = context;
    job->highest_index = 0;
    scree_zone_visit(&shape, cells, write_chunk, job);
    job->brush.material = SCREE_AIR;
    REQUIRE(NULL, job->highest_index <= cells->materials->count, "cells",
            "has the material %d, but the set has only %u", job->highest_index - 1, cells->materials->count);
    for (int each = 0; each < LAYER_COUNT; each++) TRY(grid_check_layer(cells, each, job->any_number[each]));
    TRY(scree_painter_start_writing(&job->brush));

    memset(job->used, 0, job->highest_index + (size_t)1);
    job->codes[index_of(SCREE_NO_MATERIAL)] = STAMP_SKIP;
    for (scree_material material = 0; material < job->highest_index; material++)
        job->codes[index_of(material)] = stamp_code(cells->materials, material);
    scree_zone_visit(&shape, cells, write_chunk, job);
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
    const size_t first =
        (size_t)((int64_t)cells.y0 - from->rect.y) * part.stride + (size_t)((int64_t)cells.x0 - from->rect.x);
    part.rows += first;
    if (part.shades) part.shades += first;
    for (int each = 0; each < LAYER_COUNT; each++)
        if (part.layers.of[each]) part.layers.of[each] += first;
    return part;
}

scree_status scree_edit_write(editor *edits, scree_rect rect, const scree_material *rows, layer_rows layers,
                              size_t stride, const scree_filter *filter) {
    return scree_write_patches(edits, box_clip_rect(edits->cells->bounds, rect), filter, patch_of_buffer,
                               &(buffer){rect, {.rows = rows, .stride = stride, .layers = layers}});
}

scree_status scree_edit_paste(editor *edits, const scree_prefab *prefab, scree_point corner,
                              const scree_filter *filter) {
    const scree_rect rect = {corner.x, corner.y, prefab->width, prefab->height};
    const patch all = {prefab->cells, (size_t)prefab->width, .layers = layers_of_prefab(prefab),
                       prefab->shades};
    return scree_write_patches(edits, box_clip_rect(edits->cells->bounds, rect), filter, patch_of_buffer,
                               &(buffer){rect, all});
}
