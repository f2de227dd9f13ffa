#include "edit/write_layer.h"

#include "edit/area.h"
#include "edit/edit.h"
#include "grid/masks.h"
#include "grid/wake.h"
#include "simd/transpose.h"

uint32_t scree_numbers_union(numbers given, box cells) {
    uint32_t any = given.sole;
    for (int y = 0; given.rows && y < cells.y1 - cells.y0; y++)
        for (int x = 0; x < cells.x1 - cells.x0; x++) any |= given.rows[(size_t)y * given.stride + (size_t)x];
    return any;
}

/* Sixteen bits of the numbers, as planes. */
static void slice_numbers(const grid *cells, numbers given, box inside, int first_bit, tile *planes) {
    memset(planes, 0, sizeof *planes);
    for (int y = inside.y0; y < inside.y1; y++, given.rows += given.stride) {
        uint16_t *to = tile_row(planes, y) + inside.x0 * TILE_STEP;
        for (int x = 0; x < inside.x1 - inside.x0; x++)
            to[x * TILE_STEP] = (uint16_t)(given.rows[x] >> first_bit);
    }
    tile_to_planes(cells->simd, planes, inside.x0, inside.x1);
}

void scree_write_layer(grid *cells, chunk *target, const selection *chosen, layer each, numbers given) {
    const box inside = chosen->around;
    const bool has_some = target->cells && target->cells->layers[each];
    if ((!target->cells && target->material == SCREE_AIR) ||
        (!has_some && !scree_numbers_union(given, inside)))
        return;
    cell_planes *planes = scree_grid_make_layered(cells, target, (layer_set)(1 << each));
    plane_words matter;
    for (int x = inside.x0; x < inside.x1; x++)
        matter[x] = chosen->columns[x] &
                    ~column_matching(planes, x, SCREE_AIR, cells->usage.material_planes) &
                    (LOOSE_LAYERS >> each & 1 ? ALL_BITS : planes->plane[PLANE_SOLID][x]);
    tally changed = {0, 0};
    tile sliced;
    for (int bit = 0; bit < planes->layer_bits[each]; bit++) {
        if (given.rows && bit % TILE_PLANES == 0) slice_numbers(cells, given, inside, bit, &sliced);
        for (int x = inside.x0; x < inside.x1; x++) {
            const uint64_t wanted = given.rows ? sliced.words[bit % TILE_PLANES][x]
                                               : broadcast_bit(given.sole, bit),
                           flips = (planes->layers[each][bit][x] ^ wanted) & matter[x];
            planes->layers[each][bit][x] ^= flips;
            tally_add(&changed, x, flips);
        }
    }
    if (changed.columns) grid_add_causes(cells, causes_of_layers(1u << each));
    if (changed.columns) scree_grid_touch(cells, target, tally_box(&changed));
    if (!has_some && !changed.columns) scree_grid_compact(cells, target);
}

typedef struct layer_writing {
    grid *cells;
    layer each;
    cell_filter filter;
    numbers given;
    scree_rect rect; /* Of the rows. */
    uint32_t any;
    storage_need need;
    bool writing;
} layer_writing;

static void write_selection(void *context, chunk *target, selection *chosen, coverage covered) {
    (void)covered;
    layer_writing *job = context;
    numbers part = job->given;
    const box inside = chosen->around;
    if (!target->cells &&
        (target->material == SCREE_AIR || !scree_filter_passes(&job->filter, target->material)))
        return;
    if (part.rows)
        part.rows += (size_t)((int64_t)target->y * CHUNK + inside.y0 - job->rect.y) * part.stride +
                     (size_t)((int64_t)target->x * CHUNK + inside.x0 - job->rect.x);
    if (!job->writing) {
        const uint32_t any = scree_numbers_union(part, inside);
        if (any) need_storage(&job->need, target, (layer_set)(1 << job->each));
        job->any |= any;
        return;
    }
    for (int x = inside.x0; x < inside.x1 && !filter_passes_all(&job->filter); x++)
        chosen->columns[x] = filter_column(&job->filter, target, x, chosen->columns[x]);
    scree_write_layer(job->cells, target, chosen, job->each, part);
}

static scree_status write_area(layer_writing job, scree_area area, const scree_filter *filter) {
    zone shape;
    TRY(scree_filter_init(&job.filter, job.cells, filter, SCREE_ANYTHING));
    TRY(scree_zone_init(&shape, job.cells, area));
    scree_zone_visit(&shape, job.cells, write_selection, &job);
    TRY(grid_check_layer(job.cells, (int)job.each, job.any | job.given.sole));
    if (!scree_grid_reserve(job.cells, job.need)) return out_of_memory(NULL);
    job.writing = true;
    scree_zone_visit(&shape, job.cells, write_selection, &job);
    return SCREE_OK;
}

scree_status scree_edit_set_layer(grid *cells, layer each, scree_area area, uint32_t number,
                                  const scree_filter *filter) {
    return write_area((layer_writing){cells, each, .given.sole = number}, area, filter);
}

scree_status scree_edit_write_layer(grid *cells, layer each, scree_rect rect, const uint32_t *rows,
                                    size_t stride) {
    return write_area((layer_writing){cells, each, .given = {.rows = rows, .stride = stride}, .rect = rect},
                      scree_area_rect(rect), NULL);
}
