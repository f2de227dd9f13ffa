#include "rules/swaps.h"

/* Swaps as pairs of cells, named by the upper or the left one. */
typedef struct pairs {
    strip vertical, sideways;
    uint64_t through_floor, through_roof; /* The columns where a pair crosses into another chunk. */
} pairs;

#define TOP_ROW ((uint64_t)1 << (CHUNK - 1))

/* Of two vertical pairs that share a cell, the lower wins, as it would in a bottom-up scan. */
static void pair_vertically(span columns, const wishes *wanted, pairs *chosen, strip *taken) {
    uint64_t through_floor = 0, through_roof = 0;
    FOR_COLUMNS(x, columns) {
        lanes up = strip_at(&wanted->up, x), uppers = strip_at(&wanted->down, x) | up << 1;
        lanes granted = uppers & ~(uppers << 1), leaving = up & ~uppers & TOP_ROW;
        strip_put(&chosen->vertical, x, granted & ~(uint64_t)1);
        strip_put(taken, x, granted | granted >> 1 | leaving);
        through_floor |= lanes_nonzero(granted & 1) << x;
        through_roof |= lanes_nonzero(leaving) << x;
    }
    chosen->through_floor = through_floor;
    chosen->through_roof = through_roof;
    strip_put(taken, columns.first - LANE_COUNT, NO_LANES);
    strip_put(taken, columns.end, NO_LANES);
    strip_put(taken, columns.end + LANE_COUNT, NO_LANES);
}

/* A cell in two pairs tosses a coin for which to keep, so neither side is favoured. */
static void pair_sideways(span wide, const wishes *wanted, const strip *taken, noise coin, pairs *chosen) {
    strip proposed;
    FOR_COLUMNS(x, wide) {
        lanes either = strip_at(&wanted->right, x) | strip_at(&wanted->left, x + 1);
        strip_put(&proposed, x, either & ~(strip_at(taken, x) | strip_at(taken, x + 1)));
    }
    strip_put(&proposed, wide.end, NO_LANES);
    lanes before = NO_LANES;
    FOR_COLUMNS(x, wide) {
        lanes here = strip_at(&proposed, x);
        lanes lost = (lanes_shift_in(before, here) & noise_lanes(coin, x)) |
                     (strip_at(&proposed, x + 1) & ~noise_lanes(coin, x + 1));
        strip_put(&chosen->sideways, x, here & ~lost);
        before = here;
    }
}

static void swap_inside(cell_planes *cells, span columns, const pairs *chosen, int end_plane) {
    lanes carried[PLANE_COUNT], sideways_before = NO_LANES;
    for (int plane = PLANE_FALLS; plane < end_plane; plane++) carried[plane] = NO_LANES;
    FOR_COLUMNS(x, columns) {
        lanes vertical = strip_at(&chosen->vertical, x), sideways = strip_at(&chosen->sideways, x);
        lanes moved = vertical | vertical >> 1 | sideways | lanes_shift_in(sideways_before, sideways);
        lanes_or_into(&cells->plane[PLANE_BUSY][x], moved);
        sideways_before = sideways;
        for (int plane = PLANE_FALLS; plane < end_plane; plane++) {
            /* The last column's neighbour is a word of the next plane, but no pair inside asks for it. */
            const uint64_t *words = (const uint64_t *)cells + plane * CHUNK + x;
            lanes here = lanes_load(words);
            lanes across = (here ^ lanes_load(words + 1)) & sideways, down = (here ^ here << 1) & vertical;
            lanes_store(&cells->plane[plane][x], here ^ down ^ down >> 1 ^ across ^ lanes_shift_in(carried[plane], across));
            carried[plane] = across;
        }
    }
}

/* Swaps some rows of column x with the next, and takes those pairs off the list. */
static void swap_across_side(const site *owner, int x, pairs *chosen, int end_plane) {
    uint64_t *pair = &chosen->sideways.words[x + WINDOW_REACH + MAX_LANES], rows = *pair;
    if (!rows) return;
    *pair = 0;
    for (int plane = PLANE_FALLS; plane < end_plane; plane++) {
        uint64_t *left = window_words(owner, ROW_OWN, plane, x, 1), *right = window_words(owner, ROW_OWN, plane, x + 1, 1);
        uint64_t differs = (*left ^ *right) & rows;
        *left ^= differs;
        *right ^= differs;
    }
    *window_words(owner, ROW_OWN, PLANE_BUSY, x, 1) |= rows;
    *window_words(owner, ROW_OWN, PLANE_BUSY, x + 1, 1) |= rows;
}

void KERNEL(scree_swaps_grant)(site *owner, span columns, const wishes *wanted, noise coin, int end_plane) {
    /* A pair may have one cell just outside the columns. */
    span wide = {columns.first - LANE_COUNT, columns.end + LANE_COUNT};
    pairs chosen;
    strip taken;
    pair_vertically(columns, wanted, &chosen, &taken);
    pair_sideways(wide, wanted, &taken, coin, &chosen);
    strip_put(&chosen.vertical, wide.first, NO_LANES);
    strip_put(&chosen.vertical, columns.end, NO_LANES);

    if (columns.first == 0) swap_across_side(owner, -1, &chosen, end_plane);
    if (columns.end == CHUNK) swap_across_side(owner, CHUNK - 1, &chosen, end_plane);
    swap_inside(site_cells(owner), (span){max_i32(wide.first, 0), min_i32(wide.end, CHUNK)}, &chosen, end_plane);
    FOR_EACH_BIT (x, chosen.through_floor) window_swap(owner, x, CHUNK - 1, x, CHUNK, PLANE_FALLS, end_plane);
    FOR_EACH_BIT (x, chosen.through_roof) window_swap(owner, x, 0, x, -1, PLANE_FALLS, end_plane);
}
