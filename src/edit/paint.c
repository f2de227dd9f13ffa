#include "edit/paint.h"

#include "edit/write_layer.h"
#include "grid/wake.h"

scree_status scree_painter_init(painter *made, grid *cells, scree_material material,
                                const scree_filter *filter, uint32_t otherwise, uint64_t *counts) {
    *made = (painter){cells, .material = material, .counts = counts, .limit = UINT64_MAX};
    TRY(scree_filter_init(&made->filter, cells, filter, otherwise));
    return grid_check_material(cells, material);
}

static scree_status painter_of_brush(painter *made, grid *cells, const scree_brush *brush,
                                     const scree_filter *filter, uint32_t otherwise, uint64_t *counts) {
    TRY(scree_painter_init(made, cells, brush->material, filter, otherwise, counts));
    const cell_value given = value_of_brush(brush);
    FOR_EACH_LAYER (each, value_layers(given)) TRY(grid_check_layer(cells, each, value_layer(given, each)));
    TRY(quantise_velocity((scree_vector){(double)brush->velocity_x, (double)brush->velocity_y},
                          &made->velocity));
    REQUIRE(NULL, made->velocity.y >= 0, "velocity_y", "is upward, which only a particle can go");
    if (!cells->momentum) made->velocity.x = 0;
    if (!phase_falls(cells->materials->traits[brush->material].phase)) made->velocity = (scree_point){0, 0};
    made->layers = value_becoming(given, cell_of(cells->materials, brush->material));
    return SCREE_OK;
}

scree_status scree_painter_start_writing(painter *job) {
    grid *cells = job->cells;
    if (!scree_grid_reserve(cells, job->need)) return out_of_memory(NULL);
    if (job->counts) memset(job->counts, 0, cells->materials->count * sizeof *job->counts);
    grid_admit(cells, job->material);
    job->writing = true;
    return SCREE_OK;
}

/* Leaves only the cells that will change, and no more than the limit. */
static void narrow(painter *job, const chunk *target, selection *cells) {
    const int end_plane = job->cells->usage.material_planes;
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

/* Each column rounds the velocity in its own way. */
static void set_moving(const painter *job, chunk *target, const selection *chosen) {
    const uint64_t key = hash_at(grid_key(job->cells, PURPOSE_DRIFT, job->cells->step), target->x, target->y);
    for (int x = chosen->around.x0; x < chosen->around.x1; x++) {
        if (!chosen->columns[x]) continue;
        cell_planes *planes = scree_grid_make_writable(job->cells, target);
        FOR_EACH_BIT (plane, motion_of(job->velocity, hash_with(key, (uint64_t)x)))
            planes->plane[plane][x] |= chosen->columns[x];
    }
}

void scree_paint_selection(void *context, chunk *target, selection *chosen, coverage covered) {
    painter *job = context;
    grid *cells = job->cells;
    if (!target->cells &&
        (target->material == job->material || !scree_filter_passes(&job->filter, target->material)))
        return;
    const layer_set layers = value_layers(job->layers);
    const bool moves = job->velocity.x || job->velocity.y;
    const bool plain =
        job->limit == UINT64_MAX && !layers && !moves && (!target->cells || filter_passes_all(&job->filter));
    const bool whole = plain && covered == COVERS_BOX && box_fills_chunk(cells, target, chosen->around);
    if (!job->writing) {
        if (!whole) need_storage(&job->need, target, layers);
        return;
    }
    if (!plain || job->counts) narrow(job, target, chosen);
    if (job->counts) count_selection(cells, target, chosen, add_to_counts, job->counts);
    if (whole)
        scree_grid_cover_chunk(cells, target, job->material);
    else
        scree_grid_stamp(cells, target, (stamp){chosen, .material = job->material});
    if (moves) set_moving(job, target, chosen);
    FOR_EACH_LAYER (each, layers)
        scree_write_layer(cells, target, chosen, (layer)each,
                          (numbers){.sole = value_layer(job->layers, each)});
}

scree_status scree_edit_paint(grid *cells, scree_area area, const scree_brush *brush,
                              const scree_filter *filter, uint64_t *counts) {
    painter job;
    zone shape;
    TRY(painter_of_brush(&job, cells, brush, filter, SCREE_ANYTHING, counts));
    TRY(scree_zone_init(&shape, cells, area));
    /* Air needs no page made for it, so clearing any area is cheap. */
    if (job.material != SCREE_AIR) TRY(scree_zone_reserve(&shape, cells));
    scree_zone_visit(&shape, cells, scree_paint_selection, &job);
    TRY(scree_painter_start_writing(&job));
    scree_zone_visit(&shape, cells, scree_paint_selection, &job);
    return SCREE_OK;
}

scree_status scree_edit_set(grid *cells, int32_t x, int32_t y, scree_material material) {
    chunk *target = material < cells->materials->count && box_contains(cells->bounds, x, y)
                        ? grid_chunk_at(cells, x, y)
                        : NULL;
    if (!target || !target->cells)
        return scree_edit_paint(cells, scree_area_rect((scree_rect){x, y, 1, 1}),
                                &(scree_brush){.material = material}, NULL, NULL);
    TRY(scree_grid_reserve_pages(cells, box_of_cell(x, y)));
    scree_grid_set_cell(cells, target, x, y, material);
    return SCREE_OK;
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
        scree_zone_visit(&shape, job->cells, count_room, &probe);
        *(probe.limit ? &low_enough : &too_high) = shape.around.y0;
    }
    return low_enough;
}

scree_status scree_edit_pour(grid *cells, scree_area area, const scree_brush *brush,
                             const scree_filter *filter, uint64_t *counts) {
    painter job;
    zone shape;
    REQUIRE(NULL, brush->material != SCREE_AIR, "material", "is air, which cannot be poured");
    TRY(painter_of_brush(&job, cells, brush, filter, SCREE_ANY_AIR, counts));
    TRY(scree_zone_init(&shape, cells, area));
    TRY(scree_zone_reserve(&shape, cells));
    job.limit = brush->max_cells < INT64_MAX ? brush->max_cells : INT64_MAX;
    /* First the rows that it fills, then what is left in the row above them. */
    const int32_t surface = find_surface(&job, shape);
    zone parts[2] = {shape, shape};
    parts[0].around.y0 = parts[1].around.y1 = surface;
    parts[1].around.y0 = max_i32(surface - 1, shape.around.y0);
    for (int round = 0; round < 2; round++) {
        for (int part = 0; part < 2; part++)
            scree_zone_visit(&parts[part], cells, scree_paint_selection, &job);
        if (!round) TRY(scree_painter_start_writing(&job));
    }
    return SCREE_OK;
}

static void paint_region(painter *brush, const flood_fill *job) {
    for (uint32_t i = 0; i < job->count; i++) {
        flood_part *part = flood_part_at(job, i);
        scree_paint_selection(
            brush, scree_directory_find(&brush->cells->pages, part->x, part->y), &part->cells,
            selection_size(&part->cells) == box_area(part->cells.around) ? COVERS_BOX : COVERS_SOME);
    }
}

scree_status scree_edit_flood(editor *edits, scree_point start, scree_rect within, scree_material material,
                              uint64_t *counts) {
    enum { MOST_CHUNKS = 16384 };
    grid *cells = edits->cells;
    painter brush;
    TRY(scree_painter_init(&brush, cells, material, NULL, SCREE_ANYTHING, counts));
    REQUIRE_RECT(NULL, within);
    const scree_material old = scree_grid_material(cells, start.x, start.y);
    cell_filter same = brush.filter;
    same.listed = same.by_material = true;
    same.materials = &old;
    same.material_count = 1;
    flood_fill job = {&edits->flood, &same, box_clip_rect(cells->bounds, within), .most_chunks = MOST_CHUNKS};
    if (old != material && box_contains(job.within, start.x, start.y))
        scree_flood_start(&job, start.x, start.y);
    while (scree_flood_next(&job)) continue;
    TRY(job.status);
    for (uint32_t i = 0; i < job.count; i++)
        TRY(scree_grid_reserve_pages(cells, chunk_box(flood_part_at(&job, i)->x, flood_part_at(&job, i)->y)));
    paint_region(&brush, &job);
    TRY(scree_painter_start_writing(&brush));
    paint_region(&brush, &job);
    return SCREE_OK;
}
