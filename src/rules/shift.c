#include "rules/shift.h"

/* `down` rows lie between each cell of `rows` and its partner. */
static inline void swap_shifted(uint64_t *one, uint64_t *other, uint64_t rows, int down) {
    const int up = max_i32(-down, 0), lower = max_i32(down, 0);
    const uint64_t differs = (*one ^ *other << lower >> up) & rows;
    *one ^= differs;
    *other ^= differs >> lower << up;
}

static void swap_cell(const site *owner, scree_point at, scree_point other_at, cell_bits planes) {
    cell_planes *one = window_cells(owner, at.x, at.y), *other = window_cells(owner, other_at.x, other_at.y);
    FOR_EACH_BIT (plane, planes) {
        const uint32_t differs =
            cell_bit(one, plane, at.x, at.y) ^ cell_bit(other, plane, other_at.x, other_at.y);
        cell_bit_flip(one, plane, at.x, at.y, differs);
        cell_bit_flip(other, plane, other_at.x, other_at.y, differs);
    }
    layers_swap(one, at, other, other_at);
}

void scree_shift_cells(site *owner, const uint64_t *cells, uint64_t columns, scree_point by,
                       cell_bits planes) {
    const uint64_t staying_rows = shift_by(ALL_BITS, (uint64_t)by.y);
    cell_planes *from = site_cells(owner);
    uint64_t all_rows = 0;
    FOR_EACH_BIT (x, columns) {
        const uint64_t rows = cells[x] & staying_rows;
        all_rows |= cells[x];
        FOR_EACH_BIT (bit, cells[x] & ~rows)
            swap_cell(owner, (scree_point){x, CHUNK - 1 - bit},
                      (scree_point){x + by.x, CHUNK - 1 - bit + by.y}, planes);
        if (!rows) continue;
        cell_planes *to = window_cells(owner, x + by.x, 0);
        const int to_x = (x + by.x) & (CHUNK - 1);
        FOR_EACH_BIT (plane, planes)
            swap_shifted(&from->plane[plane][x], &to->plane[plane][to_x], rows, by.y);
        FOR_EACH_LAYER (each, from->attached & to->attached)
            for (int bit = 0; bit < from->layer_bits[each]; bit++)
                swap_shifted(&from->layers[each][bit][x], &to->layers[each][bit][to_x], rows, by.y);
    }
    const box left = box_of_bits(columns, all_rows);
    if (columns) window_mark(owner, box_union(left, box_shift(left, by.x, by.y)));
}
