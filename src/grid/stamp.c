#include "grid/stamp.h"

#include "grid/wake.h"

void scree_grid_stamp(grid *cells, chunk *target, stamp source) {
    const bool was_uniform = !target->cells;
    scree_grid_make_writable(cells, target);
    for (int x = source.cells->around.x0; cells->marked && x < source.cells->around.x1; x++)
        cells->bodies_cut |= (source.cells->columns[x] & target->cells->plane[PLANE_BODY][x]) != 0;
    box changed = KERNEL_FOR(cells->simd, scree_merge_stamp)(cells, target, source);
    if (!box_is_empty(changed))
        scree_grid_touch(cells, target, changed);
    else if (was_uniform)
        scree_grid_compact(cells, target);
}

void scree_grid_cover_chunk(grid *cells, chunk *target, scree_material material) {
    if (!target->cells && target->material == material) return;
    const box all = box_within_chunk(cells->bounds, target->x, target->y);
    target->fill_step = (uint32_t)cells->step;
    if (!target->cells) {
        chunk_history(target)->cut_whole |= cell_replacing(cells, cell_of(cells->materials, target->material),
                                                           cell_of(cells->materials, material)) >>
                                            PLANE_CUT;
        target->material = material;
        scree_grid_touch(cells, target, all);
        return;
    }
    selection every;
    select_box(&every, all);
    scree_grid_stamp(cells, target, (stamp){&every, .material = material});
    scree_grid_compact(cells, target);
}

void scree_grid_set_cell(grid *cells, chunk *target, int32_t x, int32_t y, scree_material material) {
    grid_admit(cells, material);
    cell_bits old = cell_read(target->cells, x, y, 0, cells->usage.material_planes);
    if (material_of(old) == material) return;
    old |= cell_read(target->cells, x, y, PLANE_SOLID, PLANE_BUSY);
    cells->bodies_cut |= old >> PLANE_BODY & 1;
    const cell_bits cell =
        scree_grid_fresh_cell(cells, target, (uint32_t)cells->step, (scree_point){x, y}, material);
    cell_flip(target->cells, x, y, old ^ cell_replacing(cells, old, cell));
    layers_write(target->cells, x, y, value_of_bits(0));
    scree_grid_touch(cells, target, cell_in_chunk(x, y));
}
