#include "world/stamp.h"

#include "world/wake.h"

void scree_stamp_box(stamp *made, const scree_materials *set, box cells, scree_material material) {
    uint16_t code = stamp_code(set, material);
    made->x0 = cells.x0;
    made->x1 = cells.x1;
    for (int x = cells.x0; x < cells.x1; x++) made->mask[x] = row_bits(cells.y0, cells.y1);
    for (int plane = 0; plane < STAMP_PLANES; plane++)
        for (int x = cells.x0; x < cells.x1; x++) made->plane[plane][x] = spread_bit(code, plane);
}

/* Narrows the mask to the cells that change, and returns the box around them. */
static box keep_differences(const cell_planes *planes, stamp *source) {
    uint64_t columns = 0, rows = 0;
    for (int x = source->x0; x < source->x1; x++) {
        uint64_t differs = 0;
        for (int bit = 0; bit < MATERIAL_BITS; bit++)
            differs |= planes->plane[PLANE_MATERIAL + bit][x] ^ source->plane[bit][x];
        source->mask[x] &= differs;
        rows |= source->mask[x];
        columns |= (uint64_t)(source->mask[x] != 0) << x;
    }
    return box_of_bits(columns, rows);
}

static void merge_word(uint64_t *word, uint64_t bits, uint64_t mask) {
    *word ^= (*word ^ bits) & mask;
}

static void merge_columns(cell_planes *planes, const stamp *source, box changed, const noise *shades) {
    for (int x = changed.x0; x < changed.x1; x++) {
        uint64_t mask = source->mask[x];
        for (int bit = 0; bit < SPEED_BITS; bit++) planes->plane[PLANE_SPEED + bit][x] &= ~mask;
        planes->plane[PLANE_BURNING][x] &= ~mask;
        for (int bit = 0; bit < SHADE_BITS; bit++)
            merge_word(&planes->plane[PLANE_SHADE + bit][x],
                       noise_word(shades[bit], x) & source->plane[STAMP_SHADED][x], mask);
        for (int bit = 0; bit < MATERIAL_BITS; bit++)
            merge_word(&planes->plane[PLANE_MATERIAL + bit][x], source->plane[bit][x], mask);
        merge_word(&planes->plane[PLANE_FALLS][x], source->plane[STAMP_FALLS][x], mask);
        merge_word(&planes->plane[PLANE_FLOWS][x], source->plane[STAMP_FLOWS][x], mask);
        merge_word(&planes->plane[PLANE_SOLID][x], source->plane[STAMP_SOLID][x], mask);
    }
}

/* Takes each distinct material once. */
static void admit_materials(grid *cells, const stamp *source, box changed) {
    uint64_t unseen[CHUNK];
    for (int x = changed.x0; x < changed.x1; x++) unseen[x] = source->mask[x];
    for (int x = changed.x0; x < changed.x1; x++)
        while (unseen[x]) {
            unsigned material = 0;
            for (int bit = 0; bit < MATERIAL_BITS; bit++)
                material |= (unsigned)(source->plane[bit][x] >> lowest_bit(unseen[x]) & 1) << bit;
            grid_admit(cells, (scree_material)material);
            for (int rest = x; rest < changed.x1; rest++) {
                uint64_t differs = 0;
                for (int bit = 0; bit < MATERIAL_BITS; bit++)
                    differs |= source->plane[bit][rest] ^ spread_bit(material, bit);
                unseen[rest] &= differs;
            }
        }
}

void scree_grid_stamp(grid *cells, chunk *target, stamp *source) {
    bool was_uniform = !target->cells;
    cell_planes *planes = scree_grid_make_writable(cells, target);
    box changed = keep_differences(planes, source);
    if (box_is_empty(changed)) {
        if (was_uniform) scree_grid_compact(cells, target);
        return;
    }
    admit_materials(cells, source, changed);
    noise shades[SHADE_BITS];
    scree_grid_shades(cells, target->x, target->y, (uint32_t)cells->step, shades);
    merge_columns(planes, source, changed, shades);
    scree_grid_wake(cells, box_shift(changed, target->x * CHUNK, target->y * CHUNK));
}

void scree_grid_set_cell(grid *cells, chunk *target, int32_t x, int32_t y, scree_material material) {
    cell_bits old = cell_read(target->cells, x, y, 0, cells->demands.material_planes);
    if (material_of(old) == material) return;
    old |= cell_read(target->cells, x, y, PLANE_SOLID, PLANE_BUSY);
    noise shades[SHADE_BITS];
    scree_grid_shades(cells, target->x, target->y, (uint32_t)cells->step, shades);
    uint64_t shade = 0;
    for (int bit = 0; bit < SHADE_BITS; bit++)
        shade |= (noise_word(shades[bit], x & (CHUNK - 1)) >> bit_of_row(y) & 1) << bit;
    cell_flip(scree_grid_make_writable(cells, target), x, y,
              old ^ cell_shaded(cells->materials, material, shade));
    grid_admit(cells, material);
    scree_grid_wake(cells, box_of_cell(x, y));
}

static bool covers(const grid *cells, const chunk *target, box inside) {
    return box_equals(inside, box_within_chunk(cells->bounds, target->x, target->y));
}

bool scree_grid_fill_needs_storage(const grid *cells, const chunk *target, box inside,
                                   scree_material material) {
    return !target->cells && target->material != material && !covers(cells, target, inside);
}

void scree_grid_fill_chunk(grid *cells, chunk *target, box inside, scree_material material) {
    if (!target->cells && target->material == material) return;
    bool whole = covers(cells, target, inside);
    if (whole) target->fill_step = (uint32_t)cells->step;
    if (whole && !target->cells) {
        target->material = material;
        grid_admit(cells, material);
        scree_grid_wake(cells, box_shift(inside, target->x * CHUNK, target->y * CHUNK));
        return;
    }
    stamp filling;
    scree_stamp_box(&filling, cells->materials, inside, material);
    scree_grid_stamp(cells, target, &filling);
    if (whole) scree_grid_compact(cells, target);
}
