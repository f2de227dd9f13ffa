/* Gases and flames as clouds. Each is blurred by a tent five cells wide, and its thickness at a cell is the
 * logarithm of that. */
#include "grid/view.h"
#include "render/draw.h"

/* The chunk's columns, and a vector more on each side. */
enum { MARGIN = LANE_COUNT > 2 ? LANE_COUNT : 2, WIDTH = CHUNK + 2 * MARGIN };
typedef uint64_t wide_words[WIDTH];

enum { COLUMN_BITS = 4, SUM_BITS = 7, RANK_BITS = SHADE_BITS + 1 };

typedef struct clouds {
    const grid *cells;
    view near[3][3];
    wide_words unlisted[3], kind[3]; /* By row of chunks. */
    wide_words columns[COLUMN_BITS];
    plane_words best[RANK_BITS]; /* The thickness that each cell shows, with a top bit for a flame. */
} clouds;

ALWAYS_INLINE lanes gas_at(view of, int x) {
    return view_plane(of, PLANE_FLOWS, x) & ~view_plane(of, PLANE_FALLS, x);
}

/* Those that can show in the middle row of chunks. */
ALWAYS_INLINE uint64_t rows_near(int row) {
    return row == 1 ? ALL_BITS : row ? bit_range(CHUNK - LOOK_REACH, CHUNK) : bit_range(0, LOOK_REACH);
}

ALWAYS_INLINE int third_of(int x) {
    return (x + CHUNK) >> CHUNK_SHIFT;
}

bool KERNEL(scree_is_near_gas)(const grid *cells, const chunk *tested) {
    for (int turn = 0; cells->usage.gas_bits && turn < 9; turn++) {
        const int row = (turn / 3 + 1) % 3, third = (turn + 1) % 3;
        const view there = view_at(cells, tested->x + third - 1, tested->y + row - 1);
        const int first = third ? 0 : CHUNK - MARGIN, end = third == 2 ? MARGIN : CHUNK;
        lanes any = NO_LANES;
        for (int x = first; x < (there.planes ? end : first + 1); x += LANE_COUNT) any |= gas_at(there, x);
        if (lanes_any(any & rows_near(row))) return true;
    }
    return false;
}

/* Adds a number of some bits, shifted up, to a sum. */
ALWAYS_INLINE void add_number(lanes *sum, int sum_bits, const lanes *added, int added_bits, int shift) {
    lanes carry = NO_LANES;
#pragma GCC unroll 7
    for (int bit = shift; bit < sum_bits; bit++) {
        const lanes own = sum[bit], other = bit - shift < added_bits ? added[bit - shift] : NO_LANES;
        sum[bit] = own ^ other ^ carry;
        carry = lanes_select(own ^ other, carry, own);
    }
}

/* Weighs five neighbours by 1, 2, 3, 2 and 1. */
ALWAYS_INLINE void add_tent(lanes *sum, int sum_bits, lanes five[5][COLUMN_BITS], int bits) {
    lanes inner[COLUMN_BITS + 2] = {NO_LANES};
#pragma GCC unroll 3
    for (int i = 1; i <= 3; i++) add_number(inner, bits + 1 + (i == 3), five[i], bits, 0);
#pragma GCC unroll 3
    for (int i = 0; i <= 4; i += 2) add_number(sum, bits + 1 + (i == 4), five[i], bits, 0);
    add_number(sum, sum_bits, inner, bits + 2, 1);
}

/* A flame is drawn a cell taller. */
static void blur_columns(clouds *job, bool is_flame) {
    for (int i = 0; i < WIDTH; i += LANE_COUNT) {
        lanes over = lanes_load(job->kind[0] + i), own = lanes_load(job->kind[1] + i),
              under = lanes_load(job->kind[2] + i), sum[COLUMN_BITS] = {NO_LANES};
        if (is_flame) {
            over |= above(over, own, 1);
            own |= above(own, under, 1);
            under |= under << 1;
        }
        lanes five[5][COLUMN_BITS] = {{beneath(own, over, 2)},
                                      {beneath(own, over, 1)},
                                      {own},
                                      {above(own, under, 1)},
                                      {above(own, under, 2)}};
        add_tent(sum, COLUMN_BITS, five, 1);
        for (int bit = 0; bit < COLUMN_BITS; bit++) lanes_store(job->columns[bit] + i, sum[bit]);
    }
}

static void paint_kind(clouds *job, scree_material material, int material_bits, tile *room) {
    const bool is_flame = job->cells->materials->defs[material].glow > 0;
    blur_columns(job, is_flame);
    for (int x = 0; x < CHUNK; x += LANE_COUNT) {
        lanes five[5][COLUMN_BITS], sum[SUM_BITS] = {NO_LANES}, any = NO_LANES;
#pragma GCC unroll 20
        for (int i = 0; i < 5 * COLUMN_BITS; i++)
            any |= five[i % 5][i / 5] = lanes_load(job->columns[i / 5] + MARGIN + x + i % 5 - 2);
        if (!lanes_any(any)) continue;
        add_tent(sum, SUM_BITS, five, COLUMN_BITS);
        /* Each power of two from 2 on is a thickness, and half way between the last two is one more. */
        const lanes reaches[SHADE_COUNT] = {NO_LANES, sum[1], sum[2],          sum[3],
                                            sum[4],   sum[5], sum[5] & sum[4], sum[6]};
        lanes rank[RANK_BITS] = {NO_LANES, NO_LANES, NO_LANES, lanes_all(is_flame ? ALL_BITS : 0)},
              thicker = NO_LANES, shown = NO_LANES;
#pragma GCC unroll 7
        for (int level = SHADE_COUNT - 1; level > 0; level--) {
            thicker |= reaches[level];
#pragma GCC unroll 3
            for (int bit = 0; bit < SHADE_BITS; bit++)
                if ((level ^ (level - 1)) >> bit & 1) rank[bit] ^= thicker;
        }
        /* A tie goes to the higher id. The order of painting depends on cells far away. */
        for (int bit = 0; bit < material_bits; bit++) {
            const lanes id = lanes_all(broadcast_bit(material, bit));
            shown = lanes_select(id ^ lanes_load(&room->words[LOOK_BITS + bit][x]), id, shown);
        }
        for (int bit = 0; bit < RANK_BITS; bit++)
            shown = lanes_select(rank[bit] ^ lanes_load(job->best[bit] + x), rank[bit], shown);
        const view own = job->near[1][1];
        shown &= thicker & ~(view_plane(own, PLANE_FALLS, x) | view_plane(own, PLANE_SOLID, x) |
                             view_plane(own, PLANE_BURNING, x));
        for (int bit = 0; bit < RANK_BITS; bit++)
            lanes_store(job->best[bit] + x, lanes_select(shown, rank[bit], lanes_load(job->best[bit] + x)));
        for (int plane = 0; plane < LOOK_BITS + material_bits; plane++)
            lanes_store(&room->words[plane][x],
                        lanes_select(shown,
                                     plane < SHADE_BITS
                                         ? rank[plane]
                                         : lanes_all(broadcast_bit((uint64_t)material * LOOKS, plane)),
                                     lanes_load(&room->words[plane][x])));
    }
}

/* Takes one material out of those that are unlisted, or gives air. */
static scree_material take_kind(clouds *job) {
    const int end_plane = job->cells->usage.moving_planes;
    for (int turn = 0; turn < 3 * WIDTH; turn += LANE_COUNT) {
        const int row = (turn / WIDTH + 1) % 3;
        const uint64_t held = lanes_nonzero(lanes_load(job->unlisted[row] + turn % WIDTH));
        if (!held) continue;
        const int first = turn % WIDTH + lowest_bit(held);
        const scree_material material = view_first_material(
            job->near[row][third_of(first - MARGIN)], first - MARGIN, job->unlisted[row][first], end_plane);
        for (int each = 0; each < 3; each++)
            for (int i = 0; i < WIDTH; i += LANE_COUNT) {
                lanes found = lanes_load(job->unlisted[each] + i);
                if (lanes_any(found))
                    found &=
                        view_matching(job->near[each][third_of(i - MARGIN)], i - MARGIN, material, end_plane);
                lanes_store(job->kind[each] + i, found);
                lanes_store(job->unlisted[each] + i, lanes_load(job->unlisted[each] + i) ^ found);
            }
        return material;
    }
    return SCREE_AIR;
}

void KERNEL(scree_add_clouds)(const grid *cells, const chunk *read, int material_bits, tile *room) {
    clouds job;
    job.cells = cells;
    memset(job.best, 0, sizeof job.best);
    for (int row = 0; row < 3; row++) {
        for (int third = 0; third < 3; third++)
            job.near[row][third] = view_at(cells, read->x + third - 1, read->y + row - 1);
        for (int i = 0; i < WIDTH; i += LANE_COUNT)
            lanes_store(job.unlisted[row] + i,
                        gas_at(job.near[row][third_of(i - MARGIN)], i - MARGIN) & rows_near(row));
    }
    for (scree_material material; (material = take_kind(&job));)
        paint_kind(&job, material, material_bits, room);
}
