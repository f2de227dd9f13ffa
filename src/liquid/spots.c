/* Emptying and filling the cells that a chunk's parts were granted. */
#include "liquid/flowing.h"

/* So many moves at such a speed keep a chunk's current alive. The roughness of a still surface gives less. */
enum { STIRRING_MOVES = 3, BRISK_SPEED = CURRENT_UNIT / 6 };

/* It takes this speed to keep one young. */
enum { DRIVEN_SPEED = CURRENT_UNIT };

/* A surface that rises this fast throws off one cell in so many. */
enum { SPRAYING_SPEED = 2 * CURRENT_UNIT, CELLS_PER_DROP = 6 };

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

ALWAYS_INLINE cell_bits take_bit(uint64_t *word, uint64_t kept) {
    const uint64_t was = *word;
    return (*word = was & kept) != was;
}

ALWAYS_INLINE void put_bits(cell_planes *cells, spot to, cell_bits planes, cell_bits bits) {
    FOR_PLANES (plane, planes,
                cells->plane[plane][spot_column(to)] |= (uint64_t)(bits >> plane & 1) << spot_bit(to))
        ;
}

static cell_bits loose_planes(const current_solver *solver) {
    return planes_in_play(&solver->cells->usage, solver->cells->usage.falling_bits);
}

/* The cell comes without its drift. */
ALWAYS_INLINE cell_value lift_cell(cell_planes *cells, spot from, cell_bits planes) {
    const int x = spot_column(from), bit = spot_bit(from);
    const uint64_t kept = ~((uint64_t)1 << bit);
    cell_bits bits = 0;
    FOR_PLANES (plane, SIDEWAYS_PLANES, cells->plane[plane][x] &= kept)
        ;
    FOR_PLANES (plane, planes & ~MOTION_PLANES, bits |= take_bit(&cells->plane[plane][x], kept) << plane)
        ;
    const cell_value lifted = layers_read(cells, x, CHUNK - 1 - bit, bits);
    layers_clear_column(cells, x, ~kept);
    return lifted;
}

void KERNEL(scree_empty_spots)(const current_solver *solver, flowing *own) {
    const cell_bits planes = loose_planes(solver);
    uint64_t random = chunk_key(solver, own);
    picker picks = {0};
    FOR_EACH_PART(part, own) {
        spot_range range = part->spots[EMPTIES];
        start_range(&picks, own->spots[EMPTIES], range, mix64(random -= GOLDEN_GAMMA));
        for (cell_value *into = solver->queue.items + range.queue_start, *end = into + range.granted;
             into < end; into++)
            *into = lift_cell(site_cells(own->site), next_spot(&picks, &range), planes);
        part->spots[EMPTIES] = range;
    }
    own->site->early_marks = box_union(own->site->early_marks, box_of_bits(picks.columns, picks.rows));
}

/* A cell that is pushed out sideways over air flies on at the current's speed. Cells in a jet get in each
 * other's way, and an eighth more makes up for that: without it a dam's front ends 29% short of the measured
 * one. */
ALWAYS_INLINE cell_bits launched(int32_t rightward, int32_t upward, uint64_t random) {
    const int32_t speed = (-upward + (int32_t)(random >> 8 & 255)) / CURRENT_UNIT;
    return (cell_bits)max_i32(min_i32(speed, TOP_SPEED), 1) | drift_of(rightward * 9 / 8, random & 255);
}

ALWAYS_INLINE drop drop_of(spot from, int32_t rightward, int32_t rise, uint64_t random) {
    return (drop){from, (int16_t)(rightward + rise * ((int32_t)(random & 255) * 2 - 255) / 1024),
                  (int16_t)(-rise - rise * (int32_t)(random >> 8 & 255) / 512)};
}

void KERNEL(scree_fill_spots)(const current_solver *solver, flowing *own) {
    cell_planes *cells = site_cells(own->site);
    const cell_bits planes = loose_planes(solver);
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
            put_bits(cells, to, planes & ~MOTION_PLANES, cell->bits);
            layers_write(cells, x, CHUNK - 1 - bit, *cell);
            brisk_moves += speed >= BRISK_SPEED;
            fastest = max_i32(fastest, speed);
            if (!(to & SPOT_OVER_AIR) && upward < SPRAYING_SPEED) continue;
            const uint64_t luck = mix64(random += GOLDEN_GAMMA);
            if (upward >= SPRAYING_SPEED && own->drop_count < MAX_DROPS &&
                !random_below(luck, CELLS_PER_DROP)) {
                own->drops[own->drop_count++] = drop_of(to, rightward, upward, luck);
            } else if (to & SPOT_OVER_AIR) {
                put_bits(cells, to, MOTION_PLANES, launched(rightward, upward, luck));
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
