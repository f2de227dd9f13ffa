/* Sideways flight: cells with a drift move along their rows, through air.
 *
 * It is gravity's sweep on its side, with hops of 1, 2 and 4 columns. It has no reach up or down, so a task
 * takes a row of chunks from the front to the back, and a dense jet crosses a border as it does any column.
 * In half of the rows a cell goes one column less, which smears the seven speeds into one another. */
#include "rules/columns.h"
#include "rules/kernels.h"

#define ALWAYS_CARRIED (MOTION_PLANES | PLANES_OF(FALLS))

typedef struct sweep {
    uint64_t slow_rows;
    cell_bits planes; /* Those that a drifting cell may have set. */
} sweep;

/* `way` is 1 for rightward, or -1. Both are constants wherever one is used. */
typedef struct hop {
    int way, bit;
} hop;

ALWAYS_INLINE int reach_of(hop of) {
    return of.way * (1 << of.bit);
}

/* A word for each column of a chunk, and a spare group at each end. */
typedef struct padded {
    alignas(CACHE_LINE) uint64_t words[CHUNK + 2 * MAX_LANES];
} padded;

ALWAYS_INLINE uint64_t *columns_of(padded *all) {
    return all->words + MAX_LANES;
}

/* Gives the cells that make a hop, and sets `later` to those that make a longer one. */
ALWAYS_INLINE lanes hopping_at(const sweep *state, const cell_planes *cells, int x, hop of, lanes *later) {
    lanes distance[DRIFT_BITS], borrow = lanes_all(state->slow_rows);
#pragma GCC unroll 3
    for (int bit = 0; bit < DRIFT_BITS; bit++) {
        distance[bit] = plane_at(cells, PLANE_DRIFT + bit, x) ^ borrow;
        borrow &= distance[bit];
    }
    const lanes leftward = plane_at(cells, PLANE_LEFTWARD, x),
                heading = ~borrow & (of.way < 0 ? leftward : ~leftward);
    *later = heading & ((of.bit < 1 ? distance[1] : NO_LANES) | (of.bit < 2 ? distance[2] : NO_LANES));
    return heading & distance[of.bit];
}

ALWAYS_INLINE void shift_words(uint64_t *words, lanes behind, lanes staying, lanes arriving) {
    lanes_store(words, (lanes_load(words) & staying) | (behind & arriving));
}

/* Before the first column of a plane lies the plane before, which `arriving` rules out. The first has none.
 */
ALWAYS_INLINE lanes behind_first(const uint64_t *words, int x, int reach) {
    if (x >= reach) return lanes_load(words + x - reach);
    lanes behind = lanes_load(words);
    for (int i = x; i < reach; i++) behind = lanes_shift_in(NO_LANES, behind);
    return behind;
}

/* Every vector goes before the one that it takes cells from. */
ALWAYS_INLINE void shift_vector(const sweep *state, cell_planes *cells, int x, const uint64_t *going,
                                int reach) {
    const lanes staying = ~lanes_load(going + x), arriving = lanes_load(going + x - reach);
    uint64_t *first = (uint64_t *)cells + x;
    shift_words(first, behind_first(first - x, x, reach), staying, arriving);
    FOR_PLANES(
        plane, (state->planes | ALWAYS_CARRIED) & ~plane_bit(0),
        shift_words(first + plane * CHUNK, lanes_load(first + plane * CHUNK - reach), staying, arriving));
    lanes_or_into(&cells->plane[PLANE_BUSY][x], arriving);
    FOR_LAYER_PLANES (words, cells, LOOSE_LAYERS) {
        /* A layer's last plane has nothing after it either. */
        uint64_t behind[LANE_COUNT];
        for (int i = 0; i < LANE_COUNT; i++) behind[i] = words[(x + i - reach) & (CHUNK - 1)];
        const bool inside = x - reach >= 0 && x - reach <= CHUNK - LANE_COUNT;
        shift_words(words + x, lanes_load(inside ? words + x - reach : behind), staying, arriving);
    }
}

static void cross_border(const sweep *state, const cell_planes *from, cell_planes *to, int x, int to_x,
                         uint64_t rows) {
    FOR_PLANES(plane, state->planes | ALWAYS_CARRIED, to->plane[plane][to_x] |= from->plane[plane][x] & rows);
    to->plane[PLANE_BUSY][to_x] |= rows;
    FOR_EACH_LAYER (each, from->attached & to->attached & LOOSE_LAYERS)
        for (int bit = 0; bit < from->layer_bits[each]; bit++)
            to->layers[each][bit][to_x] |= from->layers[each][bit][x] & rows;
}

/* A set of columns in the order of a sweep. */
ALWAYS_INLINE int take_frontmost(uint64_t *columns, int way) {
    const int x = way > 0 ? highest_bit(*columns) : lowest_bit(*columns);
    *columns ^= (uint64_t)1 << x;
    return x;
}

typedef struct lane_map {
    padded wishing, air, firm, going;
} lane_map;

ALWAYS_INLINE void map_room(lane_map *map, const cell_planes *cells, int x, int column) {
    lanes_store(columns_of(&map->air) + x, phases_at(cells, column).air);
    lanes_store(columns_of(&map->firm) + x, resting_at(cells, column));
}

/* Finds who goes: a cell may pass others that fly, and needs air to end in or the place of one that goes too.
 */
ALWAYS_INLINE tally choose_going(const sweep *state, site *own, hop of, span columns, lane_map *map,
                                 uint64_t *later_columns) {
    const cell_planes *cells = site_cells(own);
    const int reach = reach_of(of), margin = round_up(1 << of.bit, LANE_COUNT);
    uint64_t *wishing = columns_of(&map->wishing), *going = columns_of(&map->going);
    FOR_COLUMNS (x, columns) {
        lanes later;
        lanes_store(wishing + x, hopping_at(state, cells, x, of, &later));
        *later_columns |= lanes_nonzero(later) << x;
        map_room(map, cells, x, x);
    }
    const int beyond = of.way > 0 ? columns.end : columns.first - margin;
    for (int x = beyond; x < beyond + margin; x += LANE_COUNT) {
        map_room(map, own->cells[ROW_OWN][window_third(x)], x, x & (CHUNK - 1));
        lanes_store(wishing + x, NO_LANES);
    }
    tally movers = {NO_LANES, 0};
    uint64_t following = 0;
    FOR_COLUMNS (x, columns) {
        lanes free = lanes_load(wishing + x);
        for (int passed = of.way; passed != reach; passed += of.way)
            free &= ~lanes_load(columns_of(&map->firm) + x + passed);
        const lanes found = free & lanes_load(columns_of(&map->air) + x + reach);
        lanes_store(going + x, found);
        tally_add(&movers, x, found);
        following |= lanes_nonzero(free & lanes_load(wishing + x + reach)) << x;
    }
    while (following) {
        const int x = take_frontmost(&following, of.way);
        uint64_t found = wishing[x] & going[x + reach];
        for (int passed = of.way; passed != reach; passed += of.way)
            found &= ~columns_of(&map->firm)[x + passed];
        going[x] |= found;
        movers.columns |= (uint64_t)(found != 0) << x;
    }
    return movers;
}

ALWAYS_INLINE void hop_chunk(const sweep *state, site *own, hop of) {
    const int reach = reach_of(of);
    const span columns = span_of_box(box_of_bits(own->hop_columns, 1));
    lane_map map;
    uint64_t *going = columns_of(&map.going), later = 0;
    for (int i = 0; i < MAX_LANES; i += LANE_COUNT) {
        lanes_store(going + columns.first - MAX_LANES + i, NO_LANES);
        lanes_store(going + columns.end + i, NO_LANES);
    }
    const tally movers = choose_going(state, own, of, columns, &map, &later);
    own->hop_columns = later | shift_by(later & movers.columns, (uint64_t)reach);
    if (!movers.columns) return;
    const uint64_t reached = shift_by(movers.columns, (uint64_t)reach);
    own->drift_columns |= reached;
    const box left = tally_box(&movers);
    own->early_marks = box_union(own->early_marks, box_union(left, box_shift(left, reach, 0)));
    FOR_EACH_BIT (x, movers.columns & ~shift_by(ALL_BITS, (uint64_t)-reach)) {
        site *next = own->around[ROW_OWN][COLUMN_OWN + of.way];
        const int to_x = (x + reach) & (CHUNK - 1);
        cross_border(state, site_cells(own), own->cells[ROW_OWN][COLUMN_OWN + of.way], x, to_x, going[x]);
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): where there is no site, there is a wall. */
        next->hop_columns |= (later >> x & 1) << to_x;
        next->drift_columns |= (uint64_t)1 << to_x;
    }
    for (uint64_t vectors = first_lanes_of(movers.columns | reached); vectors;)
        shift_vector(state, site_cells(own), take_frontmost(&vectors, of.way), going, reach);
}

ALWAYS_INLINE void hop_row(const sweep *state, site *front, hop of) {
    for (site *each = front; each; each = each->around[ROW_OWN][COLUMN_OWN - of.way])
        if (each->hop_columns) hop_chunk(state, each, of);
}

ALWAYS_INLINE void sweep_row(const sweep *state, site *front, int way) {
    for (site *each = front; each; each = each->around[ROW_OWN][COLUMN_OWN - way])
        each->hop_columns = each->heading_columns[way > 0];
    hop_row(state, front, (hop){way, 0});
    hop_row(state, front, (hop){way, 1});
    hop_row(state, front, (hop){way, 2});
}

/* A drifting cell is busy, so that the passes leave it alone. One that has run into something stops. */
static void start_drifting(site *own, uint64_t suspects) {
    cell_planes *cells = site_cells(own);
    const span columns = span_of_box(box_of_bits(suspects, 1));
    padded resting;
    uint64_t *firm = columns_of(&resting), heading[2] = {0, 0};
    FOR_COLUMNS (x, ((span){columns.first - LANE_COUNT, columns.end + LANE_COUNT})) {
        const cell_planes *near = own->cells[ROW_OWN][window_third(x)];
        lanes_store(firm + x, resting_at(near, x & (CHUNK - 1)) & ~drifting_at(near, x & (CHUNK - 1)));
    }
    tally found = {NO_LANES, 0};
    FOR_COLUMNS (x, columns) {
        const lanes drifting = drifting_at(cells, x), leftward = plane_at(cells, PLANE_LEFTWARD, x),
                    stopped =
                        drifting & lanes_select(leftward, lanes_load(firm + x - 1), lanes_load(firm + x + 1));
        lanes_or_into(&cells->plane[PLANE_BUSY][x], drifting);
        stop_drifting(cells, x, stopped);
        tally_add(&found, x, drifting);
        heading[false] |= lanes_nonzero(leftward & ~stopped) << x;
        heading[true] |= lanes_nonzero(drifting & ~(leftward | stopped)) << x;
    }
    memcpy(own->heading_columns, heading, sizeof heading);
    own->drift_columns = found.columns;
    own->early_marks = box_union(own->early_marks, tally_box(&found));
}

void KERNEL(scree_drift)(const void *context, site *leftmost, uint32_t slice_count) {
    const step_facts *facts = context;
    site *rightmost = leftmost;
    uint64_t any = 0;
    for (site *each = leftmost; each; each = each->around[ROW_OWN][COLUMN_OWN + 1]) {
        uint64_t suspects = 0;
        for (uint32_t i = 0; i < slice_count; i++) suspects |= each->slice_drift[i];
        each->drift_columns = each->heading_columns[false] = each->heading_columns[true] = 0;
        if (suspects) start_drifting(each, suspects);
        any |= each->drift_columns;
        rightmost = each;
    }
    if (!any) return;
    const sweep state = {hash_at(facts->drift_key, 0, leftmost->chunk->y),
                         planes_in_play(&facts->cells->usage, facts->cells->usage.falling_bits)};
    /* Where two cells want one place, each way wins equally often. */
    for (uint64_t turn = 0; turn < 2; turn++) {
        if (facts->cells->step / PASS_COUNT % 2 == turn)
            sweep_row(&state, leftmost, -1);
        else
            sweep_row(&state, rightmost, 1);
    }
}
