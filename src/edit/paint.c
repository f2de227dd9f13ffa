#include "edit/paint.h"

#include "grid/wake.h"

#include <scree/edit.h>

scree_status scree_painter_init(painter *made, scree_world *world, scree_material material,
                                const scree_filter *filter, uint32_t otherwise, uint64_t *counts) {
    *made = (painter){world, .material = material, .counts = counts, .limit = UINT64_MAX};
    scree_status status = scree_filter_init(&made->filter, world, filter, otherwise);
    return status == SCREE_OK && material >= world->materials->count ? SCREE_BAD_ARGUMENT : status;
}

scree_status scree_painter_start_writing(painter *job) {
    grid *cells = &job->world->cells;
    if (!scree_free_list_reserve(cells->memory, &cells->spare_cells, job->storage_needed))
        return SCREE_OUT_OF_MEMORY;
    if (job->counts) memset(job->counts, 0, cells->materials->count * sizeof *job->counts);
    grid_admit(cells, job->material);
    job->writing = true;
    return SCREE_OK;
}

void scree_count_selection(const grid *cells, const chunk *counted, const selection *chosen,
                           uint64_t *counts) {
    if (!counted->cells) counts[counted->material] += selection_size(chosen);
    for (int x = chosen->around.x0; counted->cells && x < chosen->around.x1; x++)
        for (uint64_t rows = chosen->columns[x], alike; rows; rows &= ~alike) {
            scree_material material =
                column_material(counted->cells, x, rows, cells->usage.material_planes, &alike);
            counts[material] += (uint64_t)count_bits(alike);
        }
}

/* Leaves only the cells that will change, and no more than the limit. */
static void narrow(painter *job, const chunk *target, selection *cells) {
    const int end_plane = job->world->cells.usage.material_planes;
    for (int x = cells->around.x0; x < cells->around.x1; x++) {
        uint64_t rows = filter_column(&job->filter, target, x, cells->columns[x]);
        if (target->cells) rows &= ~column_matching(target->cells, x, job->material, end_plane);
        if (job->limit != UINT64_MAX) {
            while ((uint64_t)count_bits(rows) > job->limit) rows ^= (uint64_t)1 << highest_bit(rows);
            job->limit -= (uint64_t)count_bits(rows);
        }
        cells->columns[x] = rows;
    }
}

void scree_paint_selection(void *context, chunk *target, selection *chosen, coverage covered) {
    painter *job = context;
    grid *cells = &job->world->cells;
    if (!target->cells &&
        (target->material == job->material || !scree_filter_passes(&job->filter, target->material)))
        return;
    const bool plain = job->limit == UINT64_MAX && (!target->cells || filter_passes_all(&job->filter));
    const bool whole = plain && covered == COVERS_BOX && box_fills_chunk(cells, target, chosen->around);
    if (!job->writing) {
        job->storage_needed += !target->cells && !whole;
        return;
    }
    if (!plain || job->counts) narrow(job, target, chosen);
    if (job->counts) scree_count_selection(cells, target, chosen, job->counts);
    if (whole)
        scree_grid_cover_chunk(cells, target, job->material);
    else
        scree_grid_stamp(cells, target, (stamp){chosen, .material = job->material});
}

/* Air needs no page made for it, so clearing any area is cheap. */
static scree_status reserve(painter *job, zone *shape, scree_area area) {
    scree_status status = scree_zone_init(shape, job->world, area);
    if (status == SCREE_OK && job->material != SCREE_AIR)
        status = scree_zone_reserve(shape, &job->world->cells);
    if (status != SCREE_OK) return status;
    scree_zone_visit(shape, &job->world->cells, scree_paint_selection, job);
    return scree_painter_start_writing(job);
}

scree_status scree_world_paint(scree_world *world, scree_area area, scree_material material,
                               const scree_filter *filter, uint64_t *counts) {
    painter job;
    zone shape;
    scree_status status = scree_painter_init(&job, world, material, filter, SCREE_ANYTHING, counts);
    if (status == SCREE_OK) status = reserve(&job, &shape, area);
    if (status == SCREE_OK) scree_zone_visit(&shape, &world->cells, scree_paint_selection, &job);
    return status;
}

scree_status scree_world_dig(scree_world *world, scree_area area, const scree_filter *filter,
                             uint64_t *counts) {
    return scree_world_paint(world, area, SCREE_AIR, filter, counts);
}

scree_status scree_world_fill(scree_world *world, scree_rect rect, scree_material material) {
    return scree_world_paint(world, scree_area_rect(rect), material, NULL, NULL);
}

static void count_room(void *context, chunk *target, selection *chosen, coverage covered) {
    (void)covered;
    painter *probe = context;
    if (target->cells || target->material != probe->material) narrow(probe, target, chosen);
}

/* The highest row from which all the room beneath can be filled. */
static int32_t find_surface(const painter *job, zone shape) {
    int32_t too_high = shape.around.y0 - 1, low_enough = shape.around.y1;
    while (low_enough - too_high > 1) {
        painter probe = *job;
        probe.limit++;
        shape.around.y0 = too_high + (low_enough - too_high) / 2;
        scree_zone_visit(&shape, &job->world->cells, count_room, &probe);
        *(probe.limit ? &low_enough : &too_high) = shape.around.y0;
    }
    return low_enough;
}

scree_status scree_world_pour(scree_world *world, scree_area area, scree_material material,
                              uint64_t max_cells, const scree_filter *filter, uint64_t *counts) {
    painter job;
    zone shape;
    scree_status status = material == SCREE_AIR
                              ? SCREE_BAD_ARGUMENT
                              : scree_painter_init(&job, world, material, filter, SCREE_ANY_AIR, counts);
    if (status == SCREE_OK) status = scree_zone_init(&shape, world, area);
    if (status == SCREE_OK) status = scree_zone_reserve(&shape, &world->cells);
    if (status != SCREE_OK) return status;
    job.limit = max_cells < INT64_MAX ? max_cells : INT64_MAX;
    /* First the rows that it fills, then what is left in the row above them. */
    const int32_t surface = find_surface(&job, shape);
    zone parts[2] = {shape, shape};
    parts[0].around.y0 = parts[1].around.y1 = surface;
    parts[1].around.y0 = max_i32(surface - 1, shape.around.y0);
    for (int round = 0; round < 2 && status == SCREE_OK; round++) {
        for (int part = 0; part < 2; part++)
            scree_zone_visit(&parts[part], &world->cells, scree_paint_selection, &job);
        if (!round) status = scree_painter_start_writing(&job);
    }
    return status;
}

typedef struct lighting {
    grid *cells;
    size_t storage_needed;
    bool writing;
} lighting;

static void light_selection(void *context, chunk *target, selection *chosen, coverage covered) {
    (void)covered;
    lighting *job = context;
    const chemistry *all = job->cells->materials->chemistry;
    if (!target->cells && !all[target->material].catches) return;
    job->storage_needed += !target->cells;
    if (!job->writing) return;
    cell_planes *planes = scree_grid_make_writable(job->cells, target);
    uint64_t columns = 0, rows = 0;
    for (int x = chosen->around.x0; x < chosen->around.x1; x++)
        for (uint64_t left = chosen->columns[x] & ~planes->plane[PLANE_BURNING][x], alike; left;
             left &= ~alike) {
            if (!all[column_material(planes, x, left, job->cells->usage.material_planes, &alike)].catches)
                continue;
            for (int bit = 0; bit < SHADE_BITS; bit++) planes->plane[PLANE_SHADE + bit][x] &= ~alike;
            planes->plane[PLANE_BURNING][x] |= alike;
            columns |= (uint64_t)1 << x;
            rows |= alike;
        }
    if (!columns) return;
    scree_usage_add_heat(&job->cells->usage, job->cells->materials);
    scree_grid_touch(job->cells, target, box_of_bits(columns, rows));
}

scree_status scree_world_ignite(scree_world *world, scree_area area) {
    zone shape;
    scree_status status = scree_zone_init(&shape, world, area);
    if (status != SCREE_OK) return status;
    lighting job = {.cells = &world->cells};
    scree_zone_visit(&shape, job.cells, light_selection, &job);
    if (!scree_free_list_reserve(&world->memory, &job.cells->spare_cells, job.storage_needed))
        return SCREE_OUT_OF_MEMORY;
    job.writing = true;
    scree_zone_visit(&shape, job.cells, light_selection, &job);
    return SCREE_OK;
}
