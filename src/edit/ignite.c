#include "edit/area.h"
#include "edit/edit.h"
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
    scree_usage_add_heat(&job->cells->usage, job->cells->materials);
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
