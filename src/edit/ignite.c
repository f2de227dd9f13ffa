/* Lighting fires, and putting them out. */
#include "edit/area.h"
#include "edit/edit.h"
#include "grid/masks.h"
#include "grid/wake.h"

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
    grid_add_causes(job->cells, CAUSES_FIRE);
    scree_grid_touch(job->cells, target, box_of_bits(columns, rows));
}

scree_status scree_edit_ignite(grid *cells, scree_area area) {
    zone shape;
    TRY(scree_zone_init(&shape, cells, area));
    lighting job = {.cells = cells};
    scree_zone_visit(&shape, job.cells, light_selection, &job);
    if (!scree_free_list_reserve(cells->memory, &cells->spare_cells, job.storage_needed))
        return out_of_memory(NULL);
    job.writing = true;
    scree_zone_visit(&shape, job.cells, light_selection, &job);
    return SCREE_OK;
}

/* A cell that goes out gets a new shade, since its age has replaced the old one. */
static void put_out_selection(void *context, chunk *target, selection *chosen, coverage covered) {
    (void)covered;
    grid *cells = context;
    cell_planes *planes = target->cells;
    noise shades[SHADE_BITS];
    scree_grid_shades(cells, target->x, target->y, (uint32_t)cells->step, shades);
    tally changed = {0, 0};
    for (int x = chosen->around.x0; planes && x < chosen->around.x1; x++)
        for (uint64_t left = chosen->columns[x] & planes->plane[PLANE_BURNING][x], alike; left;
             left &= ~alike) {
            const scree_material material =
                column_material(planes, x, left, cells->usage.material_planes, &alike);
            const bool shaded = cells->materials->traits[material].shaded;
            for (int bit = 0; bit < SHADE_BITS; bit++)
                planes->plane[PLANE_SHADE + bit][x] = lanes_select(
                    alike, shaded ? noise_word(shades[bit], x) : 0, planes->plane[PLANE_SHADE + bit][x]);
            shade_by_texture(cells->materials, material, target, planes, x, alike);
            planes->plane[PLANE_BURNING][x] &= ~alike;
            planes->plane[PLANE_REACTED][x] |= alike;
            tally_add(&changed, x, alike);
        }
    if (changed.columns) scree_grid_touch(cells, target, tally_box(&changed));
}

scree_status scree_edit_extinguish(grid *cells, scree_area area) {
    zone shape;
    TRY(scree_zone_init(&shape, cells, area));
    scree_material flames[SCREE_MAX_MATERIALS];
    scree_filter filter = {SCREE_ANY_GAS, .materials = flames};
    for (uint32_t material = 0; material < cells->materials->count; material++)
        if (cells->materials->chemistry[material].ignites)
            flames[filter.material_count++] = (scree_material)material;
    if (filter.material_count)
        TRY(scree_edit_paint(cells, area, &(scree_brush){.material = SCREE_AIR}, &filter, NULL));
    scree_zone_visit(&shape, cells, put_out_selection, cells);
    return SCREE_OK;
}
