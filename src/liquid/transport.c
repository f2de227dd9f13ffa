/* Moving the surface of each lake. Only counts are summed on one thread: each lake grants its parts as many
 * cells to fill as to empty, so matter is exact. Then all chunks put cells into a queue, and all take from
 * it. */
#include "base/forest.h"
#include "liquid/flowing.h"

/* A current stays young while it is fast, and takes its lake down by so many cells a move. That needs a
 * supply of energy. */
enum { DRIVEN_DESCENT = BLOCK, LEAST_DRIVE = 4 * BLOCK };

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
    for (flowing *each = all; each < all + count; each++)
        FOR_EACH_PART (part, each) {
            lake_tally *lake = lake_of(solver, each, part);
            lake->is_stirred |= part->is_stirred;
            for (int kind = EMPTIES; kind <= FILLS; kind++) lake->asked[kind] += part->spots[kind].count;
        }
    return parts;
}

uint32_t scree_grant_moves(current_solver *solver, uint32_t count) {
    flowing *all = solver->work.items;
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
        FOR_EACH_PART (part, each) {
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
                range->queued = solver->queue.items + lake->queue_start + first;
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
        FOR_EACH_PART (part, each) {
            lake_tally *lake = lake_of(solver, each, part);
            const spot_range from = part->spots[EMPTIES], to = part->spots[FILLS];
            lake->descent +=
                floor * (to.granted - from.granted) + from.bit_sum - to.bit_sum - DRIVEN_DESCENT * to.granted;
            if (part->is_fast) lake->fast_site = each->site;
        }
    }
    for (uint32_t i = 0; i < listed; i++)
        FOR_EACH_PART (part, solver->by_pass.items[i]) {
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
            spray.throw_cell(spray.context, at,
                             value_exchange(site_cells(each->site), at.x, at.y,
                                            solver->cells->usage.moving_planes, value_of_bits(0)),
                             (scree_point){thrown->velocity_x, thrown->velocity_y});
        }
    }
}

void scree_finish_moves(const current_solver *solver, uint32_t listed, sprayer spray) {
    keep_driven_young(solver, listed);
    throw_drops(solver, listed, spray);
}
