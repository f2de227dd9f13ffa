/* Sideways flight: cells with a drift move along their rows, through air.
 *
 * It is gravity's sweep on its side. It has no reach up or down, so a task takes a row of chunks from the
 * front to the back, and a dense jet crosses a border as it does any column. A cell makes one hop of a column
 * for each unit of drift, so it cannot pass through a wall. The first hop is made in only half of the rows,
 * which smears the seven speeds into one another. */
#include "rules/columns.h"
#include "rules/kernels.h"

/* One hop of a row of chunks. */
typedef struct hop {
    const plane_list *planes;
    int least_drift;
    uint64_t rows;
} hop;

ALWAYS_INLINE lanes heading_at(const cell_planes *cells, int x, int way, int least_drift) {
    lanes enough = ~NO_LANES;
    for (int bit = 0; bit < DRIFT_BITS; bit++) {
        const lanes set = plane_at(cells, PLANE_DRIFT + bit, x);
        const uint64_t needed = broadcast_bit((uint64_t)least_drift, bit);
        enough = (enough & set) | ((enough | set) & ~needed);
    }
    return enough & (way < 0 ? plane_at(cells, PLANE_LEFTWARD, x) : ~plane_at(cells, PLANE_LEFTWARD, x));
}

/* A word for each column of a chunk, and a spare vector at each end. */
typedef struct padded {
    alignas(CACHE_LINE) uint64_t words[CHUNK + 2 * MAX_LANES];
} padded;

ALWAYS_INLINE uint64_t *columns_of(padded *all) {
    return all->words + MAX_LANES;
}

/* Every vector goes before the one that it takes cells from. Only the first of a chunk has no word to its
 * left. */
ALWAYS_INLINE void shift_words(uint64_t *words, lanes staying, lanes arriving, int way, bool is_first) {
    const lanes here = lanes_load(words),
                behind = way > 0 && is_first ? lanes_shift_in(NO_LANES, here) : lanes_load(words - way);
    lanes_store(words, (here & staying) | (behind & arriving));
}

ALWAYS_INLINE void shift_vector(const hop *job, cell_planes *cells, int x, const uint64_t *going, int way,
                                bool is_first) {
    const lanes staying = ~lanes_load(going + x), arriving = lanes_load(going + x - way);
    if (!lanes_any(~staying | arriving)) return;
    uint64_t *first = (uint64_t *)cells + x;
    FOR_PLANES (plane, job->planes) shift_words(first + *plane, staying, arriving, way, is_first);
    lanes_or_into(&cells->plane[PLANE_BUSY][x], arriving);
    FOR_LAYER_PLANES (words, cells) shift_words(words + x, staying, arriving, way, is_first);
}

ALWAYS_INLINE void cross_border(const hop *job, const cell_planes *from, cell_planes *to, int edge,
                                uint64_t rows) {
    FOR_PLANES (plane, job->planes)
        ((uint64_t *)to + *plane)[CHUNK - 1 - edge] |= ((const uint64_t *)from + *plane)[edge] & rows;
    to->plane[PLANE_BUSY][CHUNK - 1 - edge] |= rows;
    FOR_EACH_LAYER (each, from->attached & to->attached)
        for (int bit = 0; bit < from->layer_bits[each]; bit++)
            to->layers[each][bit][CHUNK - 1 - edge] |= from->layers[each][bit][edge] & rows;
}

/* Those of a column of the next chunk. */
ALWAYS_INLINE uint64_t air_in_column(const cell_planes *cells, int x) {
    return ~(cells->plane[PLANE_FALLS][x] | cells->plane[PLANE_FLOWS][x] | cells->plane[PLANE_SOLID][x]);
}

ALWAYS_INLINE void stop_the_blocked(cell_planes *cells, const cell_planes *ahead, span columns,
                                    const uint64_t *movers, int way) {
    padded resting;
    uint64_t *firm = columns_of(&resting);
    FOR_COLUMNS (x, columns) lanes_store(firm + x, resting_at(cells, x));
    const int beyond = way > 0 ? CHUNK : -1, far = beyond & (CHUNK - 1);
    firm[columns.first - 1] = firm[columns.end] = 0;
    firm[beyond] =
        ahead->plane[PLANE_SOLID][far] | (ahead->plane[PLANE_FALLS][far] & ~ahead->plane[PLANE_BUSY][far]);
    FOR_COLUMNS (x, columns) stop_drifting(cells, x, lanes_load(movers + x) & lanes_load(firm + x + way));
}

/* Returns whether the chunk had a cell that is fast enough. */
ALWAYS_INLINE bool hop_chunk(const hop *job, site *own, int way) {
    cell_planes *cells = site_cells(own), *ahead = own->cells[ROW_OWN][COLUMN_OWN + way];
    const uint64_t looked_at = own->hop_columns | shift_by(own->hop_columns, (uint64_t)way);
    const span columns = span_of_box(box_of_bits(looked_at, 1));
    padded wishing, vacant;
    uint64_t *going = columns_of(&wishing), *air = columns_of(&vacant);
    tally movers = {NO_LANES, 0};
    FOR_COLUMNS (x, columns) {
        const lanes found = heading_at(cells, x, way, job->least_drift);
        tally_add(&movers, x, found);
        lanes_store(going + x, found);
        lanes_store(air + x, phases_at(cells, x).air);
    }
    own->hop_columns = movers.columns | shift_by(movers.columns, (uint64_t)way);
    if (!movers.columns) return false;
    own->drift_columns |= own->hop_columns;
    box around = tally_box(&movers);
    if (job->least_drift == 1) stop_the_blocked(cells, ahead, columns, going, way);

    const int edge = way > 0 ? CHUNK - 1 : 0, front = way > 0 ? around.x1 - 1 : around.x0,
              behind = way > 0 ? around.x0 - 1 : around.x1;
    uint64_t room = front == edge ? air_in_column(ahead, CHUNK - 1 - edge) : air[front + way];
    /* NOLINTBEGIN(clang-analyzer-core.*): it supposes that the movers can lie outside the columns. */
    for (int x = front; x != behind; x -= way) {
        going[x] &= room & job->rows;
        room = going[x] | air[x];
    }
    going[columns.first - 1] = going[columns.end] = 0;
    if (front == edge && going[edge]) {
        site *next = own->around[ROW_OWN][COLUMN_OWN + way];
        cross_border(job, cells, ahead, edge, going[edge]);
        next->hop_columns |= (uint64_t)1 << (CHUNK - 1 - edge);
        next->drift_columns |= next->hop_columns;
    }
    /* NOLINTEND(clang-analyzer-core.*) */
    const span touched = span_of_box(box_of_bits(own->hop_columns, 1));
    if (way < 0) {
        FOR_COLUMNS (x, touched) shift_vector(job, cells, x, going, way, false);
    } else {
        for (int x = touched.end - LANE_COUNT; x >= max_i32(touched.first, 1); x -= LANE_COUNT)
            shift_vector(job, cells, x, going, way, false);
        if (!touched.first) shift_vector(job, cells, 0, going, way, true);
    }
    *(way > 0 ? &around.x1 : &around.x0) += way;
    own->early_marks = box_union(own->early_marks, around);
    return true;
}

ALWAYS_INLINE void sweep_row(hop job, site *front, int way) {
    for (site *each = front; each; each = each->around[ROW_OWN][COLUMN_OWN - way])
        each->hop_columns = each->drift_columns;
    for (bool any = true; any && job.least_drift <= TOP_DRIFT; job.least_drift++, job.rows = ALL_BITS) {
        any = false;
        for (site *each = front; each; each = each->around[ROW_OWN][COLUMN_OWN - way])
            if (each->hop_columns) any |= hop_chunk(&job, each, way);
    }
}

/* A drifting cell is busy, so that the passes leave it alone. */
static uint64_t find_drifting(cell_planes *cells, uint64_t suspects) {
    uint64_t columns = 0;
    FOR_EACH_BIT (x, vectors_holding(suspects)) {
        const lanes drifting = drifting_at(cells, x);
        lanes_or_into(&cells->plane[PLANE_BUSY][x], drifting);
        columns |= lanes_nonzero(drifting) << x;
    }
    return columns;
}

void KERNEL(scree_drift)(const void *context, site *leftmost, uint32_t slice_count) {
    const step_facts *facts = context;
    site *rightmost = leftmost;
    uint64_t any = 0;
    for (site *each = leftmost; each; each = each->around[ROW_OWN][COLUMN_OWN + 1]) {
        uint64_t suspects = 0;
        for (uint32_t i = 0; i < slice_count; i++) suspects |= each->slice_drift[i];
        any |= each->drift_columns = find_drifting(site_cells(each), suspects);
        rightmost = each;
    }
    if (!any) return;
    const material_usage *used = &facts->cells->usage;
    plane_list planes;
    list_planes(&planes, used->falling_bits & ~(used->heat ? 0 : PLANES_OF(BURNING)));
    const hop first = {&planes, 1, hash_at(facts->drift_key, 0, leftmost->chunk->y)};
    /* Where two cells want one place, each way wins equally often. */
    const bool rightward_first = facts->cells->step / PASS_COUNT % 2;
    if (rightward_first) sweep_row(first, rightmost, 1);
    sweep_row(first, leftmost, -1);
    if (!rightward_first) sweep_row(first, rightmost, 1);
}
