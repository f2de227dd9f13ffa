/* Moving the surface of each lake. Only counts are summed on one thread: each lake grants its parts as many
 * cells to fill as to empty, so matter is exact. Then all chunks put cells into a queue, and all take from
 * it. */
#include "base/forest.h"
#include "liquid/flowing.h"

/* So many moves at such a speed keep a chunk's current alive. The roughness of a still surface gives less. */
enum { STIRRING_MOVES = 3, BRISK_SPEED = CURRENT_UNIT / 6 };

/* A current stays young while it is this fast, and takes its lake down by so many cells a move. That needs a
 * supply of energy. */
enum { DRIVEN_SPEED = CURRENT_UNIT, DRIVEN_DESCENT = BLOCK, LEAST_DRIVE = 4 * BLOCK };

/* A surface that rises this fast throws off one cell in so many. */
enum { SPRAYING_SPEED = 2 * CURRENT_UNIT, CELLS_PER_DROP = 6 };

#define FOR_EACH_PART(part, home)                                                                            \
    for (lake_part *part = (home)->parts; part < (home)->parts + (home)->part_count; part++)

/* Goes through the granted spots of a range, which are spread evenly over it. */
typedef struct picker {
    const spot *spots;
    uint32_t place, stride; /* In 65536ths. */
    uint64_t columns, rows;
} picker;

static void start_range(picker *picks, const spot *all, spot_range range, uint64_t random) {
    picks->spots = all + range.first;
    picks->stride = ((uint32_t)range.count << 16) / max_u32(range.granted, 1);
    picks->place = random_below(random, max_u32(picks->stride, 1));
}

ALWAYS_INLINE spot next_spot(picker *picks, spot_range *range) {
    const spot picked = picks->spots[picks->place >> 16];
    picks->place += picks->stride;
    picks->columns |= (uint64_t)1 << spot_column(picked);
    picks->rows |= (uint64_t)1 << spot_bit(picked);
    range->bit_sum += spot_bit(picked);
    return picked;
}

static uint64_t chunk_key(const current_solver *solver, const flowing *own) {
    return hash_at(grid_key(solver->cells, PURPOSE_CURRENT, solver->cells->step), own->site->chunk->x,
                   own->site->chunk->y);
}

/* The cell comes without its drift. */
ALWAYS_INLINE cell_value lift_cell(cell_planes *cells, spot from, int end_plane) {
    const int x = spot_column(from), bit = spot_bit(from);
    const uint64_t kept = ~((uint64_t)1 << bit);
    cell_bits bits = 0;
    for (int plane = PLANE_DRIFT; plane < PLANE_FALLS; plane++) cells->plane[plane][x] &= kept;
    for (int plane = end_plane - 1; plane >= PLANE_FALLS; plane--) {
        bits = 2 * bits + (cell_bits)(cells->plane[plane][x] >> bit & 1);
        cells->plane[plane][x] &= kept;
    }
    const cell_value lifted = layers_read(cells, x, CHUNK - 1 - bit, bits << PLANE_FALLS);
    layers_clear_column(cells, x, ~kept);
    return lifted;
}

static void empty_spots(void *context, uint32_t index) {
    const current_solver *solver = context;
    flowing *own = solver->by_pass.items[index];
    const int end_plane = solver->cells->usage.moving_planes;
    uint64_t random = chunk_key(solver, own);
    picker picks = {0};
    FOR_EACH_PART(part, own) {
        spot_range range = part->spots[EMPTIES];
        start_range(&picks, own->spots[EMPTIES], range, mix64(random -= GOLDEN_GAMMA));
        for (cell_value *into = solver->queue.items + range.queue_start, *end = into + range.granted;
             into < end; into++)
            *into = lift_cell(site_cells(own->site), next_spot(&picks, &range), end_plane);
        part->spots[EMPTIES] = range;
    }
    own->site->early_marks = box_union(own->site->early_marks, box_of_bits(picks.columns, picks.rows));
}

/* A cell that is pushed out sideways over air flies on at the current's speed. */
ALWAYS_INLINE cell_bits launched(int32_t rightward, int32_t upward, uint64_t random) {
    const int32_t speed = (-upward + (int32_t)(random >> 8 & 255)) / CURRENT_UNIT;
    return (cell_bits)max_i32(min_i32(speed, TOP_SPEED), 1) | drift_of(rightward, random & 255) |
           plane_bit(PLANE_BUSY);
}

ALWAYS_INLINE drop drop_of(spot from, int32_t rightward, int32_t rise, uint64_t random) {
    return (drop){from, (int16_t)(rightward + rise * ((int32_t)(random & 255) * 2 - 255) / 1024),
                  (int16_t)(-rise - rise * (int32_t)(random >> 8 & 255) / 512)};
}

static void fill_spots(void *context, uint32_t index) {
    const current_solver *solver = context;
    flowing *own = solver->by_pass.items[index];
    cell_planes *cells = site_cells(own->site);
    const int end_plane = solver->cells->usage.moving_planes;
    uint64_t random = chunk_key(solver, own), flying = 0;
    uint32_t brisk_moves = 0;
    picker picks = {0};
    FOR_EACH_PART(part, own) {
        spot_range range = part->spots[FILLS];
        start_range(&picks, own->spots[FILLS], range, mix64(random += GOLDEN_GAMMA));
        int32_t fastest = 0;
        for (const cell_value *cell = solver->queue.items + range.queue_start, *end = cell + range.granted;
             cell < end; cell++) {
            const spot to = next_spot(&picks, &range);
            const int x = spot_column(to), bit = spot_bit(to), block = block_of(x, bit);
            const int32_t rightward = own->middle_rightward[block], upward = own->middle_upward[block],
                          speed = max_i32(max_i32(rightward, -rightward), max_i32(upward, -upward));
            cell_bits bits = cell->bits >> PLANE_FALLS;
            for (int plane = PLANE_FALLS; plane < end_plane; plane++, bits >>= 1)
                cells->plane[plane][x] |= (uint64_t)(bits & 1) << bit;
            layers_write(cells, x, CHUNK - 1 - bit, *cell);
            brisk_moves += speed >= BRISK_SPEED;
            fastest = max_i32(fastest, speed);
            if (!(to & SPOT_OVER_AIR) && upward < SPRAYING_SPEED) continue;
            const uint64_t luck = mix64(random += GOLDEN_GAMMA);
            if (upward >= SPRAYING_SPEED && own->drop_count < MAX_DROPS &&
                !random_below(luck, CELLS_PER_DROP)) {
                own->drops[own->drop_count++] = drop_of(to, rightward, upward, luck);
            } else if (to & SPOT_OVER_AIR) {
                bits = launched(rightward, upward, luck);
                for (int plane = 0; plane < PLANE_FALLS; plane++)
                    cells->plane[plane][x] |= (uint64_t)(bits >> plane & 1) << bit;
                cells->plane[PLANE_BUSY][x] |= (uint64_t)1 << bit;
                flying |= (uint64_t)1 << x;
            }
        }
        part->spots[FILLS] = range;
        part->is_fast = fastest >= DRIVEN_SPEED;
    }
    own->site->slice_drift[0] |= flying;
    own->site->early_marks = box_union(own->site->early_marks, box_of_bits(picks.columns, picks.rows));
    if (brisk_moves >= STIRRING_MOVES) cells->current.life = cells->current.churn = FULL_LIFE;
}

static void join_across(const flowing *own, const flowing *other, side towards, uint32_t *parents) {
    for (uint32_t i = 0; i < own->part_count; i++)
        for (uint32_t j = 0; j < other->part_count; j++) {
            const lake_part *one = &own->parts[i], *next = &other->parts[j];
            if (one->borders[towards] & next->borders[towards ^ 1] &&
                (!one->material || !next->material || one->material == next->material))
                forest_join(parents, own->first_part + i, other->first_part + j);
        }
}

static lake_tally *lake_of(const current_solver *solver, const flowing *home, const lake_part *part) {
    return solver->lakes.items +
           forest_root(solver->parents.items, home->first_part + (uint32_t)(part - home->parts));
}

/* The solve is not exact, so the two counts differ a little. Returns how many parts there are. */
static uint32_t tally_lakes(current_solver *solver, flowing *all, uint32_t count) {
    uint32_t parts = 0;
    /* The roster's order puts the chunks to the left and below first. */
    for (flowing *each = all; each < all + count; each++) {
        each->first_part = parts;
        for (uint32_t i = 0; i < each->part_count; i++, parts++) solver->parents.items[parts] = parts;
        join_across(each, each->around[ROW_OWN][0], SIDE_LEFT, solver->parents.items);
        join_across(each, each->around[ROW_BELOW][COLUMN_OWN], SIDE_BELOW, solver->parents.items);
    }
    memset(solver->lakes.items, 0, parts * sizeof(lake_tally));
    for (flowing *each = all; each < all + count; each++) FOR_EACH_PART(part, each) {
            lake_tally *lake = lake_of(solver, each, part);
            lake->is_stirred |= part->is_stirred;
            for (int kind = EMPTIES; kind <= FILLS; kind++) lake->asked[kind] += part->spots[kind].count;
        }
    return parts;
}

/* Lists the chunks that have moves, and returns how many. */
static uint32_t grant_moves(current_solver *solver, flowing *all, uint32_t count) {
    const uint32_t parts = tally_lakes(solver, all, count);
    uint32_t queued = 0, listed = 0;
    for (lake_tally *lake = solver->lakes.items; lake < solver->lakes.items + parts; lake++) {
        lake->moves = lake->is_stirred ? min_u32(lake->asked[EMPTIES], lake->asked[FILLS]) : 0;
        lake->queue_start = queued;
        queued += lake->moves;
    }
    const uint64_t luck = grid_key(solver->cells, PURPOSE_CURRENT, solver->cells->step);
    for (flowing *each = all; each < all + count; each++) {
        uint32_t moves = 0;
        FOR_EACH_PART(part, each) {
            lake_tally *lake = lake_of(solver, each, part);
            for (int kind = EMPTIES; kind <= FILLS && lake->moves; kind++) {
                spot_range *range = &part->spots[kind];
                const uint64_t dither = random_below(luck, lake->asked[kind]),
                               first =
                                   ((uint64_t)lake->passed[kind] * lake->moves + dither) / lake->asked[kind];
                lake->passed[kind] += range->count;
                range->granted =
                    (uint16_t)(((uint64_t)lake->passed[kind] * lake->moves + dither) / lake->asked[kind] -
                               first);
                range->queue_start = lake->queue_start + (uint32_t)first;
                moves += range->granted;
            }
        }
        each->drop_count = 0;
        if (moves) solver->by_pass.items[listed++] = each;
    }
    return listed;
}

static void keep_driven_young(const current_solver *solver, uint32_t listed) {
    for (uint32_t i = 0; i < listed; i++) {
        flowing *each = solver->by_pass.items[i];
        const int64_t floor = (int64_t)each->site->chunk->y * CHUNK;
        FOR_EACH_PART(part, each) {
            lake_tally *lake = lake_of(solver, each, part);
            const spot_range from = part->spots[EMPTIES], to = part->spots[FILLS];
            lake->descent +=
                floor * (to.granted - from.granted) + from.bit_sum - to.bit_sum - DRIVEN_DESCENT * to.granted;
            if (part->is_fast) lake->fast_site = each->site;
        }
    }
    for (uint32_t i = 0; i < listed; i++) FOR_EACH_PART(part, solver->by_pass.items[i]) {
            lake_tally *lake = lake_of(solver, solver->by_pass.items[i], part);
            current *young = lake->fast_site && lake->descent >= LEAST_DRIVE
                                 ? &site_cells(lake->fast_site)->current
                                 : NULL;
            if (young && young->age > AGE_OF_YOUTH / 2) young->age -= 2;
            lake->fast_site = NULL;
        }
}

static void throw_drops(const current_solver *solver, uint32_t listed, sprayer spray) {
    uint32_t left = spray.throw_cell ? MOST_SPRAY : 0;
    for (uint32_t i = 0; i < listed; i++) {
        const flowing *each = solver->by_pass.items[i];
        for (const drop *thrown = each->drops; thrown < each->drops + each->drop_count && left;
             thrown++, left--) {
            const scree_point at = {each->site->chunk->x * CHUNK + spot_column(thrown->from),
                                    each->site->chunk->y * CHUNK + CHUNK - 1 - spot_bit(thrown->from)};
            spray.throw_cell(
                spray.context, at,
                lift_cell(site_cells(each->site), thrown->from, solver->cells->usage.moving_planes),
                (scree_point){thrown->velocity_x, thrown->velocity_y});
        }
    }
}

void scree_move_surfaces(current_solver *solver, uint32_t count, const crew *team, sprayer spray) {
    const uint32_t listed = grant_moves(solver, solver->work.items, count);
    if (!listed) return;
    scree_crew_for(team, listed, empty_spots, solver);
    scree_crew_for(team, listed, fill_spots, solver);
    keep_driven_young(solver, listed);
    throw_drops(solver, listed, spray);
}
