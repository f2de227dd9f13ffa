/* Conduction. Neighbours exchange equal and opposite amounts of heat, so none is made or lost.
 *
 * A step has four rounds, in each of which a cell has one partner: the pairs of a grid of 2 by 2 blocks, and
 * then those of the grid that is one cell off (Margolus, 1984). More heat in one cell can then never mean
 * less in another afterwards. So a steady flow comes to a state that no step changes, and sleeps. With all
 * four partners at once, it would flicker. */
#include "rules/kernels.h"
#include "rules/kinds.h"
#include "simd/transpose.h"

/* Where less than this would flow, one unit still does if the difference is 2 degrees. So a poor conductor is
 * only slow. */
enum { STILL_DIFFERENCE_SHIFT = 3 };

/* A chunk and the ring around it, as a tile has them but for two more rows. Columns -1, 1, 3 and so on are
 * kept apart from 0, 2, 4, so that partners are at one index. */
enum {
    ROWS = TILE_PLANES + 2,
    ODD = 0,
    EVEN = 1,
    HALF_WORDS = 36,
    HALF = HALF_WORDS * TILE_STEP,
    ROW = 2 * HALF
};

typedef union numbers {
    alignas(CACHE_LINE) uint64_t words[ROWS][2][HALF_WORDS];
    int16_t values[ROWS][ROW];
} numbers;

/* A cell's kind is its burning bit, then its material, then its solid bit. */
enum { SOLID_KIND = 2 * SCREE_MAX_MATERIALS, WALL_KIND = SOLID_KIND };

/* What the kinds of two rows say of their cells. */
enum { START, RISE, FLOOR, CEILING, CONDUCTANCE, PROPERTY_COUNT, PROPERTY_STRIDE = 2 * ROW };
typedef struct properties {
    alignas(CACHE_LINE) int16_t of[PROPERTY_COUNT][PROPERTY_STRIDE];
} properties;

typedef struct conduction {
    numbers heat, kinds;
    union {
        tile cells;
        properties rows[2];
    };
    int kind_count;
    int16_t conductors[(CHUNK + 2) * (CHUNK + 2)];
} conduction;

typedef enum quantity { OF_HEAT, OF_KINDS } quantity;

/* The planes of a chunk's numbers. */
ALWAYS_INLINE void list_planes(const grid *cells, const cell_planes *planes, quantity read,
                               const uint64_t *found[TILE_PLANES]) {
    static const plane_words empty;
#pragma GCC unroll 16
    for (int bit = 0; bit < TILE_PLANES; bit++)
        if (read == OF_HEAT)
            found[bit] = planes->layers[LAYER_HEAT] ? planes->layers[LAYER_HEAT][bit] : empty;
        else if (1 << bit == SOLID_KIND)
            found[bit] = planes->plane[PLANE_SOLID];
        else
            found[bit] = PLANE_BURNING + bit < cells->usage.material_planes
                             ? planes->plane[PLANE_BURNING + bit]
                             : empty;
}

ALWAYS_INLINE void transpose_columns(const grid *cells, const cell_planes *planes, quantity read,
                                     span columns, tile *to) {
    const uint64_t *from[TILE_PLANES];
    list_planes(cells, planes, read, from);
    KERNEL(scree_transpose)(from, to->words, columns.first, columns.end);
}

/* The numbers of the cells just above the chunk, or just below. */
ALWAYS_INLINE void read_rim(const grid *cells, const site *owner, quantity read, int row, strip *found) {
    for (int third = 0; third < 3; third++) {
        const uint64_t *from[TILE_PLANES];
        list_planes(cells, owner->cells[row][third], read, from);
        FOR_COLUMNS (x, third == COLUMN_OWN ? OWN_COLUMNS
                        : third             ? ((span){CHUNK, CHUNK + LANE_COUNT})
                                            : ((span){-LANE_COUNT, 0})) {
            lanes number = NO_LANES;
#pragma GCC unroll 16
            for (int bit = TILE_PLANES - 1; bit >= 0; bit--) {
                const lanes all = lanes_load(from[bit] + (x & (CHUNK - 1)));
                number = (number + number) | (row == ROW_ABOVE ? all & 1 : all >> (CHUNK - 1));
            }
            strip_put(found, x, number);
        }
    }
}

ALWAYS_INLINE void read_numbers(const grid *cells, const site *owner, quantity read, tile *scratch,
                                numbers *to) {
    transpose_columns(cells, site_cells(owner), read, OWN_COLUMNS, scratch);
    for (int row = 0; row < TILE_PLANES; row++)
        for (int i = 0; i < CHUNK / 2; i++) {
            to->words[row + 1][EVEN][i] = scratch->words[row][2 * i];
            to->words[row + 1][ODD][i + 1] = scratch->words[row][2 * i + 1];
        }
    transpose_columns(cells, cells_beside(owner, SIDE_LEFT), read, (span){CHUNK - 1, CHUNK}, scratch);
    transpose_columns(cells, cells_beside(owner, SIDE_RIGHT), read, (span){0, 1}, scratch);
    for (int row = 0; row < TILE_PLANES; row++) {
        to->words[row + 1][ODD][0] = scratch->words[row][CHUNK - 1];
        to->words[row + 1][EVEN][CHUNK / 2] = scratch->words[row][0];
    }
    strip upper, lower;
    read_rim(cells, owner, read, ROW_ABOVE, &upper);
    read_rim(cells, owner, read, ROW_BELOW, &lower);
    for (int half = ODD; half <= EVEN; half++) {
        for (int i = 0; i <= CHUNK / 2; i++) {
            to->words[0][half][i] =
                to->words[TILE_PLANES][half][i] << 16 | strip_word(&lower, 2 * i - 1 + half);
            to->words[ROWS - 1][half][i] = to->words[1][half][i] >> 16 | strip_word(&upper, 2 * i - 1 + half)
                                                                             << 48;
        }
        for (int row = 0; row < ROWS; row++)
            for (int i = CHUNK / 2 + 1; i < HALF_WORDS; i++)
                to->words[row][half][i] = to->words[row][half][0];
    }
}

static scree_material material_of_kind(int kind) {
    return (scree_material)(kind % SOLID_KIND / 2);
}

static const thermal *thermal_of_kind(const scree_materials *set, int kind) {
    return thermal_of(set, material_of_kind(kind), kind & 1);
}

static inline uint16_t min_u16(uint16_t a, uint16_t b) {
    return (uint16_t)(a < b ? a : b);
}

/* Lists those that conduct. Returns whether any kind feels heat. */
static bool list_kinds(const scree_materials *set, conduction *job) {
    const int16_t *kinds = job->kinds.values[0];
    bool felt = false;
    job->kind_count = 0;
    for (int kind = -1;;) {
        /* Several at once, since one running least would wait on itself. */
        enum { AT_ONCE = 96 };
        _Static_assert(ROWS * ROW % AT_ONCE == 0, "they divide the cells");
        uint16_t gaps[AT_ONCE], gap = UINT16_MAX;
        memset(gaps, 0xff, sizeof gaps);
        for (int first = 0; first < ROWS * ROW; first += AT_ONCE)
            for (int i = 0; i < AT_ONCE; i++)
                gaps[i] = min_u16(gaps[i], (uint16_t)(kinds[first + i] - kind - 1));
        for (int i = 0; i < AT_ONCE; i++) gap = min_u16(gap, gaps[i]);
        if (gap >= 2 * SOLID_KIND) return felt;
        kind += gap + 1;
        felt |= set->chemistry[material_of_kind(kind)].feels_heat;
        if (kind != WALL_KIND && thermal_of_kind(set, kind)->conductance)
            job->conductors[job->kind_count++] = (int16_t)kind;
    }
}

ALWAYS_INLINE void give_properties(properties *restrict to, const int16_t *restrict kinds, int16_t kind,
                                   thermal own, bool first) {
    const int16_t given[PROPERTY_COUNT] = {own.start, own.rise, own.floor, own.ceiling, own.conductance};
    for (int i = 0; i < PROPERTY_STRIDE; i++) {
        const int16_t chosen = (int16_t) - (kinds[i] == kind);
#pragma GCC unroll 5
        for (int each = 0; each < PROPERTY_COUNT; each++)
            to->of[each][i] = (int16_t)((first ? 0 : to->of[each][i]) | (given[each] & chosen));
    }
}

static void look_up_properties(const scree_materials *set, const conduction *job, int row, properties *to) {
    if (!job->kind_count) memset(to, 0, sizeof *to);
    for (int i = 0; i < job->kind_count; i++) {
        const int16_t kind = job->conductors[i];
        thermal own = *thermal_of_kind(set, kind);
        if (kind & 1) own.rise = 0;
        if (i)
            give_properties(to, job->kinds.values[row], kind, own, false);
        else
            give_properties(to, job->kinds.values[row], kind, own, true);
    }
}

ALWAYS_INLINE int16_t temperature_at(int16_t heat, const int16_t *of) {
    return temperature_from(heat, of[START * PROPERTY_STRIDE], of[RISE * PROPERTY_STRIDE],
                            of[FLOOR * PROPERTY_STRIDE], of[CEILING * PROPERTY_STRIDE]);
}

/* The poorer conductor sets the pace. */
ALWAYS_INLINE void exchange(int16_t *one, int16_t *other, const int16_t *of_one, const int16_t *of_other) {
    const int16_t difference = (int16_t)(temperature_at(*one, of_one) - temperature_at(*other, of_other)),
                  sign = (int16_t)(difference >> 15), size = (int16_t)((difference ^ sign) - sign),
                  share =
                      min_i16(of_one[CONDUCTANCE * PROPERTY_STRIDE], of_other[CONDUCTANCE * PROPERTY_STRIDE]),
                  least = min_i16(min_i16((int16_t)(size >> STILL_DIFFERENCE_SHIFT), share), 1),
                  flow = (int16_t)((max_i16((int16_t)(size * share >> 16), least) ^ sign) - sign);
    *one = (int16_t)(*one - flow);
    *other = (int16_t)(*other + flow);
}

ALWAYS_INLINE void exchange_rows(int16_t *restrict one, int16_t *restrict other,
                                 const int16_t *restrict of_one, const int16_t *restrict of_other,
                                 int count) {
    for (int i = 0; i < count; i++) exchange(one + i, other + i, of_one + i, of_other + i);
}

/* The blocks that straddle the chunk's edges come first, so that the chunks on both sides see the same. */
static void exchange_all(const scree_materials *set, conduction *job) {
    for (int row = 0; row < ROWS; row += 2) {
        int16_t *heat = job->heat.values[row];
        properties *found = &job->rows[row / 2 % 2];
        look_up_properties(set, job, row, found);
        const int16_t *of = found->of[0], *of_lower = job->rows[(row / 2 + 1) % 2].of[0] + ROW;
        for (int at = 0; at < 2 * ROW; at += ROW)
            exchange_rows(heat + at, heat + at + HALF, of + at, of + at + HALF, HALF);
        exchange_rows(heat, heat + ROW, of, of + ROW, ROW);
        if (!row) continue;
        enum { OWN = CHUNK / 2 * TILE_STEP };
        exchange_rows(heat - ROW + HALF, heat - ROW + TILE_STEP, of_lower + HALF, of_lower + TILE_STEP, OWN);
        exchange_rows(heat + HALF, heat + TILE_STEP, of + HALF, of + TILE_STEP, OWN);
        for (int at = TILE_STEP; at <= HALF; at += HALF - TILE_STEP)
            exchange_rows(heat - ROW + at, heat + at, of_lower + at, of + at, OWN);
        /* What keeps its temperature keeps no heat. */
        for (int i = 0; i < ROW; i++) {
            heat[i - ROW] = (int16_t)(of_lower[RISE * PROPERTY_STRIDE + i] ? heat[i - ROW] : 0);
            heat[i] = (int16_t)(of[RISE * PROPERTY_STRIDE + i] ? heat[i] : 0);
        }
    }
}

static void write_numbers(conduction *job, plane_words *next) {
    const uint64_t *from[TILE_PLANES];
    for (int row = 0; row < TILE_PLANES; row++) {
        for (int i = 0; i < CHUNK / 2; i++) {
            job->cells.words[row][2 * i] = job->heat.words[row + 1][EVEN][i];
            job->cells.words[row][2 * i + 1] = job->heat.words[row + 1][ODD][i + 1];
        }
        from[row] = job->cells.words[row];
    }
    KERNEL(scree_transpose)(from, next, 0, CHUNK);
}

/* Adds the heat of pulses, and gives the box around the cells that are to change phase. */
static box finish_material(const grid *cells, const site *owner, scree_material material, plane_words *next) {
    const thermal *own = &cells->materials->thermals[material];
    const int32_t pulse_heat = cells->materials->chemistry[material].charge_heat;
    if (!pulse_heat && (own->changes[COOLING].product & own->changes[WARMING].product) == SCREE_NO_MATERIAL)
        return NO_BOX;
    matcher match;
    matcher_init(&match, material, cells->usage.material_planes);
    tally changing = {NO_LANES, 0};
    FOR_COLUMNS (x, OWN_COLUMNS) {
        const lanes found = window_material(owner, x, &match),
                    warmed =
                        pulse_heat ? found & pulse_front_at(site_cells(owner), x, WHOLE_COLUMN) : NO_LANES;
        if (lanes_any(warmed)) add_heat(*next + x, warmed, own, pulse_heat);
        if (lanes_any(found))
            tally_add(
                &changing, x,
                found & (past_threshold(*next + x, own, COOLING) | past_threshold(*next + x, own, WARMING)));
    }
    return tally_box(&changing);
}

layer_result KERNEL(scree_conduct)(const void *context, site *owner, plane_words *next,
                                   task_scratch *scratch) {
    const grid *cells = context;
    IN_SCRATCH(conduction, job, scratch);
    read_numbers(cells, owner, OF_HEAT, &job->cells, &job->heat);
    read_numbers(cells, owner, OF_KINDS, &job->cells, &job->kinds);
    const bool felt = list_kinds(cells->materials, job);
    exchange_all(cells->materials, job);
    write_numbers(job, next);
    for (int i = 0; i < job->kind_count; i++)
        if (!(job->conductors[i] & 1))
            owner->early_marks =
                box_union(owner->early_marks,
                          finish_material(cells, owner, material_of_kind(job->conductors[i]), next));
    const layer_result result = compare_layer(site_cells(owner), LAYER_HEAT, next);
    if (felt) owner->early_marks = box_union(owner->early_marks, result.changed);
    return result;
}
