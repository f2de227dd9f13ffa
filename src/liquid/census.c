/* From a chunk's cells to its blocks: how full each is, and which faces are open. */
#include "grid/view.h"
#include "liquid/slabs.h"

/* A push of three quarters of a cell a step starts a current. That is six cells landing in one block at top
 * speed. */
enum { LEAST_PUSH = 3 * CURRENT_UNIT / 4 };

enum { MIDDLE = BLOCK / 2 };

bool KERNEL(scree_has_current)(const void *context, const site *tested) {
    (void)context;
    current *own = &site_cells(tested)->current;
    if (own->life || current_spreads_to(tested)) return true;
    int16_t most = 0, least = 0;
    for (int i = 0; i < BLOCK_COUNT; i++) {
        most = (int16_t)max_i32(most, own->upward[i]);
        least = (int16_t)min_i32(least, own->upward[i]);
    }
    if (!most && !least) return false;
    if (least <= -LEAST_PUSH && scree_is_deep(tested)) return true;
    memset(own->upward, 0, sizeof own->upward);
    return false;
}

ALWAYS_INLINE lanes count_by_byte(lanes cells) {
    cells -= cells >> 1 & EACH_BYTE * 0x55;
    cells = (cells & EACH_BYTE * 0x33) + (cells >> 2 & EACH_BYTE * 0x33);
    return (cells + (cells >> 4)) & EACH_BYTE * 0x0f;
}

/* Narrows the open cells of a column of blocks to the rows that a clear line joins to each block's middle. */
ALWAYS_INLINE void keep_visible(uint64_t *open) {
    uint64_t seen = open[MIDDLE] & EACH_BYTE << MIDDLE;
    for (int rows = 0; rows < MIDDLE; rows++)
        seen |= open[MIDDLE] & ((seen << 1 & ~EACH_BYTE) | (seen & ~EACH_BYTE) >> 1);
    open[MIDDLE] = seen;
    for (int x = MIDDLE + 1; x < BLOCK; x++) open[x] &= open[x - 1];
    for (int x = MIDDLE - 1; x >= 0; x--) open[x] &= open[x + 1];
}

/* A body of gas is firm, since a current cannot move it. Returns the columns that have anything firm. */
static uint64_t sort_cells(const flowing *own, plane_words open, plane_words filled) {
    const site *owner = own->site;
    const cell_planes *cells = site_cells(owner);
    uint64_t firm_columns = 0;
    for (int x = 0; x < CHUNK; x += LANE_COUNT) {
        const lanes wet = sodden_at(cells, cells_beside(owner, SIDE_BELOW), x) | lanes_load(own->slabs + x);
        lanes_store(filled + x, wet | phases_at(cells, x).liquid);
        const lanes gas = phases_at(cells, x).gas,
                    firm = (resting_at(cells, x) & ~wet) |
                           (gas & beneath(gas, phases_at(cells_beside(owner, SIDE_ABOVE), x).gas, 1));
        lanes_store(open + x, ~firm);
        firm_columns |= lanes_nonzero(firm) << x;
    }
    return firm_columns;
}

/* Two layers meet once in a column. */
static bool is_mixture(const cell_planes *cells, int end_plane) {
    enum { LEAST_MEETINGS = 3 * BLOCKS_ACROSS };
    int meetings = 0;
    for (int x = MIDDLE; x < CHUNK; x += BLOCK) {
        const uint64_t loose = cells->plane[PLANE_FALLS][x] & ~cells->plane[PLANE_BUSY][x],
                       flows = cells->plane[PLANE_FLOWS][x];
        uint64_t differs = 0;
        for (int plane = PLANE_MATERIAL; plane < end_plane; plane++)
            differs |= cells->plane[plane][x] ^ cells->plane[plane][x] >> 1;
        meetings += count_bits(differs & loose & loose >> 1 & (flows | flows >> 1));
    }
    return meetings >= LEAST_MEETINGS;
}

static uint64_t kinds_in_column(const cell_planes *cells, int x, int end_plane) {
    const uint64_t liquid = cells->plane[PLANE_FALLS][x] & cells->plane[PLANE_FLOWS][x] & EACH_BYTE;
    uint64_t kinds = 0;
    for (int plane = PLANE_MATERIAL; plane < end_plane; plane++)
        kinds ^= (cells->plane[plane][x] & liquid) << (plane - PLANE_MATERIAL) % 8;
    return kinds;
}

/* Words of a byte for each block, for each column of blocks. */
enum { ROOM, LIQUID, LEFT, RIGHT, BOTTOM, TOP, KIND, SUM_COUNT };
typedef union block_sums {
    uint64_t words[SUM_COUNT][BLOCKS_ACROSS];
    uint8_t bytes[SUM_COUNT][BLOCK_COUNT];
} block_sums;

ALWAYS_INLINE void sum_column(const uint64_t *open, const uint64_t *filled, int column, block_sums *sums) {
    lanes room = NO_LANES, liquid = NO_LANES, bottom = NO_LANES, top = NO_LANES;
#pragma GCC unroll 8
    for (int x = 0; x < BLOCK; x += LANE_COUNT) {
        const lanes seen = lanes_load(open + x), place = (lanes_all(EACH_BYTE) << lanes_counting()) << x;
        room += count_by_byte(seen);
        liquid += count_by_byte(seen & lanes_load(filled + x));
        bottom |= lanes_spread_top_bits(seen << (BLOCK - 1)) & place;
        top |= lanes_spread_top_bits(seen) & place;
    }
    sums->words[ROOM][column] = lanes_fold_sum(room);
    sums->words[LIQUID][column] = lanes_fold_sum(liquid);
    sums->words[LEFT][column] = open[0];
    sums->words[RIGHT][column] = open[BLOCK - 1];
    sums->words[BOTTOM][column] = lanes_fold_sum(bottom);
    sums->words[TOP][column] = lanes_fold_sum(top);
}

static void count_blocks(flowing *own, int end_plane) {
    alignas(CACHE_LINE) plane_words open, filled;
    const uint64_t firm_columns = sort_cells(own, open, filled);
    block_sums sums;
    for (int x = 0; x < CHUNK; x += BLOCK)
        if (firm_columns >> x & 255) keep_visible(open + x);
    for (int column = 0; column < BLOCKS_ACROSS; column++) {
        sum_column(open + column * BLOCK, filled + column * BLOCK, column, &sums);
        sums.words[KIND][column] =
            own->is_mixture ? 0 : kinds_in_column(site_cells(own->site), column * BLOCK + MIDDLE, end_plane);
    }
    for (int i = 0; i < BLOCK_COUNT; i++) {
        own->fill[i] =
            (int16_t)divide_small(sums.bytes[LIQUID][i] * FULL_BLOCK, max_i32(sums.bytes[ROOM][i], 1));
        own->kind[i] = (int16_t)(own->fill[i] >= WET_BLOCK ? sums.bytes[KIND][i] : 0);
        own->sides[i] = (int16_t)(sums.bytes[LEFT][i] | sums.bytes[RIGHT][i] << 8);
        own->ends[i] = (int16_t)(sums.bytes[BOTTOM][i] | sums.bytes[TOP][i] << 8);
    }
}

/* A front can cross a block in a step, so the next chunk is warned three blocks ahead. */
static uint16_t shores_of(uint64_t wet) {
    const uint64_t near[SIDE_COUNT] = {[SIDE_ABOVE] = EACH_BYTE * 0xe0,
                                       [SIDE_BELOW] = EACH_BYTE * 0x07,
                                       [SIDE_LEFT] = ALL_BITS >> 40,
                                       [SIDE_RIGHT] = ALL_BITS << 40};
    unsigned shores = 0;
    for (side at = 0; at < SIDE_COUNT; at++) shores |= (unsigned)((wet & near[at]) != 0) << at;
    return (uint16_t)shores;
}

/* For each block of a column of them: how many of some cells it has, and the sum of their sideways speeds. */
ALWAYS_INLINE void sum_drift(const cell_planes *cells, int first, const uint64_t *chosen, int32_t *counts,
                             int32_t *totals) {
    uint64_t seeing[BLOCK];
    for (int x = 0; x < BLOCK; x++) seeing[x] = ~cells->plane[PLANE_SOLID][first + x];
    keep_visible(seeing);
    /* A leftward cell's bits are counted inverted, which gives TOP_DRIFT less its drift. */
    enum { LEFTWARD = DRIFT_BITS, ALL, KINDS };
    uint64_t sums[KINDS];
#pragma GCC unroll 5
    for (int kind = 0; kind < KINDS; kind++) {
        lanes sum = NO_LANES;
        for (int x = 0; x < BLOCK; x += LANE_COUNT) {
            const lanes leftward = plane_at(cells, PLANE_LEFTWARD, first + x);
            sum += count_by_byte(lanes_load(chosen + x) & lanes_load(seeing + x) &
                                 (kind == ALL ? ~NO_LANES
                                  : kind == LEFTWARD
                                      ? leftward
                                      : leftward ^ plane_at(cells, PLANE_DRIFT + kind, first + x)));
        }
        sums[kind] = lanes_fold_sum(sum);
    }
    uint8_t bytes[KINDS][BLOCKS_ACROSS];
    memcpy(bytes, sums, sizeof bytes);
    for (int row = 0; row < BLOCKS_ACROSS; row++) {
        counts[row] = bytes[ALL][row];
        totals[row] =
            (bytes[0][row] + 2 * bytes[1][row] + 4 * bytes[2][row] - (TOP_DRIFT - 1) * bytes[LEFTWARD][row]) *
                CURRENT_UNIT -
            counts[row] * CURRENT_UNIT / 2;
    }
}

/* A cell that has come to a lake gives its sideways speed to the current. */
static void absorb_drift(flowing *own, uint64_t wet) {
    cell_planes *cells = site_cells(own->site);
    for (int first = 0; first < CHUNK; first += BLOCK) {
        if (!(wet >> first & 255)) continue;
        uint64_t joining[BLOCK], any = 0;
        for (int x = 0; x < BLOCK; x += LANE_COUNT) {
            const lanes found =
                drifting_at(cells, first + x) & pooled_at(cells, first + x) & rows_of_blocks(wet, first);
            lanes_store(joining + x, found);
            any |= lanes_any(found);
        }
        if (!any) continue;
        int32_t counts[BLOCKS_ACROSS], totals[BLOCKS_ACROSS];
        sum_drift(cells, first, joining, counts, totals);
        for (int face = max_i32(first, BLOCK); face < min_i32(first + 2 * BLOCKS_ACROSS, BLOCK_COUNT); face++)
            own->rightward[face] =
                limit_current(own->rightward[face] + (totals[face % BLOCKS_ACROSS] -
                                                      counts[face % BLOCKS_ACROSS] * own->rightward[face]) /
                                                         (2 * FULL_BLOCK));
        for (int x = 0; x < BLOCK; x += LANE_COUNT) stop_drifting(cells, first + x, lanes_load(joining + x));
    }
}

/* How many cells of liquid stand on the middle of a block. Says whether they end at a ceiling. */
static int32_t depth_at(const grid *cells, const chunk *home, int column, int row, bool *is_roofed) {
    enum { DEEPEST_CHUNKS = 64 };
    const int x = column * BLOCK + MIDDLE;
    int32_t depth = 0;
    for (int bit = row * BLOCK + MIDDLE, band = home->y; band > home->y - DEEPEST_CHUNKS; bit = 0, band--) {
        const view there = view_at(cells, home->x, band);
        const uint64_t ends = ~(view_word(there, PLANE_FALLS, x) & view_word(there, PLANE_FLOWS, x)) >> bit;
        depth += ends ? lowest_bit(ends) : CHUNK - bit;
        *is_roofed = ends && (view_word(there, PLANE_SOLID, x) | view_word(there, PLANE_FALLS, x)) >>
                                     (bit + lowest_bit(ends)) &
                                 1;
        if (ends) break;
    }
    return depth;
}

/* A head is a pressure with the block's height added, so it is the same all over a still lake. */
static int32_t highest_head_beside(const site *owner, int32_t gravity) {
    int32_t head = 0;
    for (side at = 0; at < SIDE_COUNT; at++)
        for (int along = 0; along < BLOCKS_ACROSS; along++) {
            const int row = at == SIDE_ABOVE   ? BLOCKS_ACROSS
                            : at == SIDE_BELOW ? -1
                                               : along,
                      column = at == SIDE_LEFT    ? BLOCKS_ACROSS - 1
                               : at == SIDE_RIGHT ? 0
                                                  : along;
            const int32_t pressure =
                cells_beside(owner, at)
                    ->current.pressure[column * BLOCKS_ACROSS + (row & (BLOCKS_ACROSS - 1))];
            if (pressure) head = max_i32(head, pressure + row * gravity);
        }
    return head;
}

/* Without the pressure of its own weight, a lake would sag when it wakes. Under a roof, that comes from
 * beside it. */
static void start_pressure(const grid *cells, flowing *own, uint64_t wet) {
    const int32_t gravity = (int32_t)cells->gravity;
    int32_t open_head = 0;
    uint64_t roofed = 0;
    FOR_EACH_BIT (block, wet) {
        bool is_roofed = false;
        const int row = block % BLOCKS_ACROSS;
        const int32_t pressure =
            depth_at(cells, own->site->chunk, block / BLOCKS_ACROSS, row, &is_roofed) * gravity / BLOCK;
        own->pressure[block] = limit_pressure(pressure);
        roofed |= (uint64_t)is_roofed << block;
        if (!is_roofed) open_head = max_i32(open_head, pressure + row * gravity);
    }
    const int32_t head = open_head ? open_head : highest_head_beside(own->site, gravity);
    FOR_EACH_BIT (block, roofed)
        own->pressure[block] =
            limit_pressure(max_i32(own->pressure[block], head - block % BLOCKS_ACROSS * gravity));
}

static void inherit_life(flowing *own, const current *was) {
    int32_t life = was->life || !own->waits ? was->life : FULL_LIFE, churn = was->churn,
            age = was->age ? was->age : UINT16_MAX;
    for (side at = 0; at < SIDE_COUNT; at++) {
        const current *near = &cells_beside(own->site, at)->current;
        if (!current_spreads(near, at ^ 1)) continue;
        life = max_i32(life, near->life - life_lost_spreading(at ^ 1) + 1);
        churn = max_i32(churn, near->churn - life_lost_spreading(at ^ 1) + 1);
        age = min_i32(age, near->age);
    }
    own->life = (uint8_t)(life - 1);
    own->age = (uint16_t)(own->waits ? 1 : min_i32(age + 1, AGE_LIMIT));
    own->churn = (uint8_t)(own->age < AGE_LIMIT ? max_i32(churn - 1, 0) : 0);
}

void KERNEL(scree_take_census)(const grid *cells, flowing *own) {
    static const flowing none;
    const current *was = &site_cells(own->site)->current;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            const site *near = own->site->around[row][column];
            own->around[row][column] = near && near->flowing && !near->flowing->waits ? near->flowing : &none;
        }
    memcpy(own->rightward, was->rightward, sizeof own->rightward);
    memcpy(own->upward, was->upward, sizeof own->upward);
    own->is_mixture = is_mixture(site_cells(own->site), cells->usage.moving_planes);
    find_slabs(cells, own);
    count_blocks(own, cells->usage.moving_planes);
    const uint64_t wet = blocks_reaching(own->fill, WET_BLOCK);
    for (int i = 0; i < BLOCK_COUNT; i++)
        own->pressure[i] = (int16_t)(own->fill[i] >= WET_BLOCK ? was->pressure[i] : 0);
    if (!was->age) start_pressure(cells, own, wet);
    absorb_drift(own, wet);
    inherit_life(own, was);
    own->wet = wet;
    /* One that is dry, with no shore near it, has nothing to keep going. */
    if (!wet && !own->waits && !current_spreads_to(own->site)) own->life = own->churn = 0;
    own->shores = (uint16_t)(shores_of(wet) | (own->waits ? 1 << SIDE_BELOW : 0));
}
