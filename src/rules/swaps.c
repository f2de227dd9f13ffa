#include "rules/swaps.h"

/* Swaps as pairs of cells, named by the upper or the left one. */
typedef struct pairs {
    strip vertical, sideways;
    uint64_t through_floor, through_roof; /* The columns where a pair crosses into another chunk. */
} pairs;

#define TOP_ROW ((uint64_t)1 << (CHUNK - 1))

/* Of two vertical pairs that share a cell, the lower wins, as it would in a bottom-up scan. */
static void pair_vertically(const site *owner, span columns, const wishes *wanted, pairs *chosen,
                            strip *taken) {
    uint64_t through_floor = 0, through_roof = 0;
    FOR_COLUMNS (x, columns) {
        lanes busy = window_plane(owner, ROW_OWN, PLANE_BUSY, x), up = strip_at(&wanted->up, x) & ~busy;
        lanes uppers = (strip_at(&wanted->down, x) | up << 1) & ~(busy | busy << 1);
        lanes granted = uppers & ~(uppers << 1), leaving = up & ~uppers & TOP_ROW;
        strip_put(&chosen->vertical, x, granted & ~(uint64_t)1);
        strip_put(taken, x, busy | granted | granted >> 1 | leaving);
        through_floor |= lanes_nonzero(granted & 1) << x;
        through_roof |= lanes_nonzero(leaving) << x;
    }
    chosen->through_floor = through_floor;
    chosen->through_roof = through_roof;
    strip_put(taken, columns.first - LANE_COUNT,
              window_plane(owner, ROW_OWN, PLANE_BUSY, columns.first - LANE_COUNT));
    strip_put(taken, columns.end, window_plane(owner, ROW_OWN, PLANE_BUSY, columns.end));
    strip_put(taken, columns.end + LANE_COUNT, NO_LANES);
}

/* A cell in two pairs tosses a coin for which to keep, so neither side is favoured. */
static void pair_sideways(span wide, const wishes *wanted, const strip *taken, noise coin, pairs *chosen) {
    strip proposed;
    FOR_COLUMNS (x, wide) {
        lanes either = strip_at(&wanted->right, x) | strip_at(&wanted->left, x + 1);
        strip_put(&proposed, x, either & ~(strip_at(taken, x) | strip_at(taken, x + 1)));
    }
    strip_put(&proposed, wide.end, NO_LANES);
    lanes before = NO_LANES;
    FOR_COLUMNS (x, wide) {
        lanes here = strip_at(&proposed, x);
        lanes lost = (lanes_shift_in(before, here) & noise_lanes(coin, x)) |
                     (strip_at(&proposed, x + 1) & ~noise_lanes(coin, x + 1));
        strip_put(&chosen->sideways, x, here & ~lost);
        before = here;
    }
}

/* `carried` is what the last vector swapped across into this one. The last column's neighbour is a word of
 * the next plane, but no pair inside asks for it. */
ALWAYS_INLINE void swap_in_plane(uint64_t *words, lanes next, lanes vertical, lanes sideways,
                                 lanes *carried) {
    const lanes here = lanes_load(words), across = (here ^ next) & sideways,
                down = (here ^ here << 1) & vertical;
    lanes_store(words, here ^ down ^ down >> 1 ^ across ^ lanes_shift_in(*carried, across));
    *carried = across;
}

static void swap_inside(cell_planes *cells, span columns, const pairs *chosen, cell_bits planes) {
    lanes carried[PLANE_COUNT], sideways_before = NO_LANES;
    FOR_PLANES(plane, planes & ~MOTION_PLANES, carried[plane] = NO_LANES);
    FOR_COLUMNS (x, columns) {
        lanes vertical = strip_at(&chosen->vertical, x), sideways = strip_at(&chosen->sideways, x);
        lanes moved = vertical | vertical >> 1 | sideways | lanes_shift_in(sideways_before, sideways);
        lanes_or_into(&cells->plane[PLANE_BUSY][x], moved);
        sideways_before = sideways;
        if (!lanes_any(moved)) continue;
        uint64_t *first = (uint64_t *)cells + x;
        FOR_PLANES(plane, planes & ~MOTION_PLANES,
                   swap_in_plane(first + plane * CHUNK, lanes_load(first + plane * CHUNK + 1), vertical,
                                 sideways, &carried[plane]));
    }
    FOR_LAYER_PLANES (words, cells, LOOSE_LAYERS) {
        lanes across = NO_LANES;
        FOR_COLUMNS (x, columns)
            swap_in_plane(words + x, lanes_load(words + x + 1), strip_at(&chosen->vertical, x),
                          strip_at(&chosen->sideways, x), &across);
    }
}

ALWAYS_INLINE void swap_rows(uint64_t *one, uint64_t *other, uint64_t rows) {
    const uint64_t differs = (*one ^ *other) & rows;
    *one ^= differs;
    *other ^= differs;
}

/* Swaps those of some rows of two columns in which both cells are idle, and gives those. */
static uint64_t swap_columns(const site *owner, int x, int other_x, uint64_t rows, int end_plane) {
    uint64_t *one = window_words(owner, ROW_OWN, 0, x, 1),
             *other = window_words(owner, ROW_OWN, 0, other_x, 1);
    rows &= ~(one[PLANE_BUSY * CHUNK] | other[PLANE_BUSY * CHUNK]);
    if (!rows) return 0;
    for (int at = PLANE_FALLS * CHUNK; at < end_plane * CHUNK; at += CHUNK)
        swap_rows(one + at, other + at, rows);
    const cell_planes *from = window_cells(owner, x, 0), *to = window_cells(owner, other_x, 0);
    FOR_EACH_LAYER (each, from->attached & to->attached & LOOSE_LAYERS)
        for (int bit = 0; bit < from->layer_bits[each]; bit++)
            swap_rows(&from->layers[each][bit][x & (CHUNK - 1)],
                      &to->layers[each][bit][other_x & (CHUNK - 1)], rows);
    one[PLANE_BUSY * CHUNK] |= rows;
    other[PLANE_BUSY * CHUNK] |= rows;
    return rows;
}

/* The powder and liquid over at least two cells of air. */
ALWAYS_INLINE lanes over_a_drop(const site *owner, int x) {
    const phases own = window_phases(owner, ROW_OWN, x);
    const lanes air_below = window_phases(owner, ROW_BELOW, x).air;
    return (own.powder | own.liquid) & above(own.air, air_below, 1) & above(own.air, air_below, 2);
}

/* Of cells that have just come from each side. They had no drift, since they were idle. */
ALWAYS_INLINE void launch(const site *owner, int x, lanes from_left, lanes from_right, int plane) {
    if (!lanes_any(from_left | from_right)) return;
    const lanes dropping = over_a_drop(owner, x) & ~drifting_at(window_cells(owner, x, 0), x & (CHUNK - 1));
    lanes_or_into(window_words(owner, ROW_OWN, plane, x, LANE_COUNT), (from_left | from_right) & dropping);
    lanes_or_into(window_words(owner, ROW_OWN, PLANE_LEFTWARD, x, LANE_COUNT), from_right & dropping);
}

static void leap(site *owner, wishes *wanted, int way, int end_plane) {
    int from = way ? wanted->leap_cells : -wanted->leap_cells;
    uint64_t rows = 0;
    FOR_EACH_BIT (x, wanted->leap_columns[way]) {
        uint64_t *ends = &wanted->leaps[way].words[strip_index(x)];
        rows |= *ends;
        *ends = swap_columns(owner, x, x + from, *ends, end_plane);
    }
    box ends = box_of_bits(wanted->leap_columns[way], rows);
    window_mark(owner, box_union(ends, box_shift(ends, from, 0)));
}

/* The vector loop stays inside the chunk, so a pair across a side is swapped here and taken off the list. */
static void swap_across_side(const site *owner, int x, pairs *chosen, int end_plane) {
    uint64_t *rows = &chosen->sideways.words[strip_index(x)];
    /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): it supposes that a span can be empty. */
    swap_columns(owner, x, x + 1, *rows, end_plane);
    *rows = 0;
}

void KERNEL(scree_swaps_grant)(site *owner, span columns, wishes *wanted, noise coin, int end_plane) {
    /* A pair may have one cell just outside the columns. */
    span wide = {columns.first - LANE_COUNT, columns.end + LANE_COUNT};
    pairs chosen;
    strip taken;
    for (int turn = 0; turn < 2; turn++) leap(owner, wanted, turn ^ (int)(coin.key & 1), end_plane);
    pair_vertically(owner, columns, wanted, &chosen, &taken);
    pair_sideways(wide, wanted, &taken, coin, &chosen);
    strip_put(&chosen.vertical, wide.first, NO_LANES);
    strip_put(&chosen.vertical, columns.end, NO_LANES);

    strip slid_right, slid_left; /* By where they end. */
    FOR_COLUMNS (x, wanted->launches ? wide : ((span){0, 0})) {
        const lanes paired = strip_at(&chosen.sideways, x);
        strip_put(&slid_right, x + 1, paired & strip_at(&wanted->right, x));
        strip_put(&slid_left, x, paired & strip_at(&wanted->left, x + 1));
    }
    slid_right.words[strip_index(wide.first)] = 0;

    if (columns.first == 0) swap_across_side(owner, -1, &chosen, end_plane);
    if (columns.end == CHUNK) swap_across_side(owner, CHUNK - 1, &chosen, end_plane);
    swap_inside(site_cells(owner), (span){max_i32(wide.first, 0), min_i32(wide.end, CHUNK)}, &chosen,
                wanted->planes);
    FOR_EACH_BIT (x, chosen.through_floor) window_swap(owner, x, CHUNK - 1, x, CHUNK, PLANE_FALLS, end_plane);
    FOR_EACH_BIT (x, chosen.through_roof) window_swap(owner, x, 0, x, -1, PLANE_FALLS, end_plane);
    if (!wanted->launches) return;
    FOR_COLUMNS (x, wide) launch(owner, x, strip_at(&slid_right, x), strip_at(&slid_left, x), PLANE_DRIFT);
    FOR_EACH_BIT (x, vectors_holding(wanted->leap_columns[0] | wanted->leap_columns[1]))
        launch(owner, x, strip_at(&wanted->leaps[0], x), strip_at(&wanted->leaps[1], x), PLANE_DRIFT + 1);
}
