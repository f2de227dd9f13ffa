/* Electricity. In each step a pulse's front takes one hop for each cell of its conductor's speed.
 *
 * Of those hops, a share of root 2 less 1 may also turn a corner. That makes the front a regular octagon,
 * which is within 4% of a circle. */
#include "rules/kernels.h"
#include "rules/kinds.h"

enum { HOPS = SCREE_MAX_CHARGE_SPEED, SPEED_PLANES = 5, TURNING_SHARE = 106 /* In 256ths. */ };

_Static_assert(CHUNK / 2 + 2 * HOPS == 64, "a band is one word high");

/* All that can reach the chunk in a step. */
#define IN_REACH ((span){-HOPS, CHUNK + HOPS})

/* A band is half of the chunk with all the rows that can reach it, which makes one word for each column. */
typedef struct band {
    const grid *cells;
    const site *site;
    int upper_row; /* Of chunks. The lower is the next. */
    strip speeds[SPEED_PLANES], steps_left[PULSE_BITS];
    uint32_t speeds_present; /* A bit for each. */
    strip fronts, ready, fresh, reached, open, turning, sideways, upright;
    kind_walk walk;
} band;

/* Moves a row of chunks' cells to their place in the band. */
ALWAYS_INLINE lanes into_band(const band *job, int row, lanes cells) {
    const int down = job->upper_row == ROW_OWN ? CHUNK - HOPS : HOPS;
    return row == job->upper_row ? cells << (CHUNK - down) : cells >> down;
}

ALWAYS_INLINE lanes out_of_band(const band *job, lanes cells) {
    const lanes half = cells >> HOPS & UINT32_MAX;
    return job->upper_row == ROW_OWN ? half : half << CHUNK / 2;
}

static void clear_strips(strip *strips, int count) {
    memset(strips, 0, (size_t)count * sizeof *strips);
}

/* Returns whether there is a front. */
static bool read_charges(band *job) {
    clear_strips(job->steps_left, PULSE_BITS);
    clear_strips(&job->fronts, 1);
    lanes any = NO_LANES;
    FOR_COLUMNS (x, IN_REACH) {
        lanes charged = NO_LANES;
        for (int row = job->upper_row; row <= job->upper_row + 1; row++) {
            const cell_planes *planes = window_chunk(job->site, row, x);
            const uint64_t *words = layer_at(planes, LAYER_CHARGE, x & (CHUNK - 1));
            for (int bit = 0; words && bit < PULSE_BITS; bit++)
                strip_add(&job->steps_left[bit], x,
                          into_band(job, row, lanes_load(words + (STAGE_BITS + bit) * CHUNK)));
            strip_add(&job->fronts, x,
                      into_band(job, row, pulse_front_at(planes, x & (CHUNK - 1), WHOLE_COLUMN)));
            charged |= into_band(job, row, charged_at(planes, x & (CHUNK - 1), WHOLE_COLUMN));
        }
        strip_put(&job->ready, x, ~charged);
        any |= strip_at(&job->fronts, x);
    }
    return lanes_any(any);
}

static void read_speeds(band *job) {
    clear_strips(job->speeds, SPEED_PLANES);
    job->speeds_present = 0;
    kind_walk *walk = &job->walk;
    for (int row = job->upper_row; row <= job->upper_row + 1; row++) {
        start_walk(walk, job->site, row, IN_REACH, job->cells->usage.material_planes);
        FOR_COLUMNS (x, IN_REACH)
            strip_put(&walk->left, x, ~window_phases(job->site, row, x).air & rows_in_reach(row));
        while (next_kind(walk)) {
            const unsigned speed = job->cells->materials->chemistry[walk->material].charge_speed;
            job->speeds_present |= (unsigned)(speed != 0) << speed;
            FOR_EACH_BIT (bit, speed)
                FOR_COLUMNS (x, walk->columns)
                    strip_add(&job->speeds[bit], x, into_band(job, row, strip_at(&walk->cells, x)));
        }
    }
}

ALWAYS_INLINE lanes equal_to(const strip *planes, int count, int x, uint32_t number) {
    lanes differs = NO_LANES;
    for (int bit = 0; bit < count; bit++) differs |= strip_at(&planes[bit], x) ^ broadcast_bit(number, bit);
    return ~differs;
}

/* Finds the cells that take a hop. Each speed's hops are spread evenly over the step. Returns whether any
 * speed has this one. */
static bool open_hop(band *job, int hop) {
    bool any = false;
    FOR_EACH_BIT (speed, job->speeds_present) {
        const int taken = hop * speed / HOPS;
        if ((hop + 1) * speed / HOPS == taken) continue;
        const bool turns =
            (job->cells->step * (uint64_t)speed + (uint64_t)taken) * TURNING_SHARE % 256 < TURNING_SHARE;
        FOR_COLUMNS (x, IN_REACH) {
            const lanes open =
                equal_to(job->speeds, SPEED_PLANES, x, (uint32_t)speed) & strip_at(&job->fresh, x);
            strip_put(&job->open, x, open | (any ? strip_at(&job->open, x) : NO_LANES));
            strip_put(&job->turning, x,
                      (turns ? open : NO_LANES) | (any ? strip_at(&job->turning, x) : NO_LANES));
        }
        any = true;
    }
    return any;
}

static void take_hop(band *job) {
    FOR_COLUMNS (x, IN_REACH) {
        const lanes own = strip_at(&job->reached, x), open = strip_at(&job->open, x);
        strip_put(&job->sideways, x,
                  (strip_at(&job->reached, x - 1) | strip_at(&job->reached, x + 1)) & open);
        strip_put(&job->upright, x, (own << 1 | own >> 1) & open);
    }
    FOR_COLUMNS (x, IN_REACH) {
        const lanes sideways = strip_at(&job->sideways, x), turned = sideways << 1 | sideways >> 1 |
                                                                     strip_at(&job->upright, x - 1) |
                                                                     strip_at(&job->upright, x + 1);
        strip_add(&job->reached, x,
                  sideways | strip_at(&job->upright, x) | (turned & strip_at(&job->turning, x)));
    }
}

/* The most steps that any front has left. */
static uint32_t strongest_front(const band *job) {
    uint32_t steps = 0;
    for (int bit = PULSE_BITS - 1; bit >= 0; bit--) {
        lanes any = NO_LANES;
        FOR_COLUMNS (x, IN_REACH)
            any |= strip_at(&job->fronts, x) &
                   equal_to(job->steps_left + bit, PULSE_BITS - bit, x, steps >> bit | 1);
        steps |= (uint32_t)lanes_any(any) << bit;
    }
    return steps;
}

/* Where two pulses reach a cell, it takes the one with more steps left. */
static void spread_band(band *job, plane_words *next) {
    if (!read_charges(job)) return;
    read_speeds(job);
    clear_strips(&job->reached, 1);
    clear_strips(&job->upright, 1);
    for (uint32_t steps; (steps = strongest_front(job));) {
        FOR_COLUMNS (x, IN_REACH) {
            const lanes same = equal_to(job->steps_left, PULSE_BITS, x, steps);
            strip_put(&job->reached, x, strip_at(&job->fronts, x) & same);
            strip_put(&job->fronts, x, strip_at(&job->fronts, x) & ~same);
            strip_put(&job->fresh, x, strip_at(&job->ready, x) & ~same);
        }
        for (int hop = 0; hop < HOPS; hop++)
            if (open_hop(job, hop)) take_hop(job);
        FOR_COLUMNS (x, OWN_COLUMNS) {
            const lanes lit = out_of_band(job, strip_at(&job->reached, x) & strip_at(&job->fresh, x)) &
                              ~numbers_nonzero(*next + x, STAGE_BITS, WHOLE_COLUMN);
            if (lanes_any(lit)) numbers_put(*next + x, CHARGE_BITS, lit, front_of_pulse(steps - 1));
        }
    }
}

/* Returns the box around them, since they must stay awake. */
static box run_batteries(const grid *cells, const site *owner, kind_walk *walk, plane_words *next) {
    tally found = {NO_LANES, 0};
    for (walk_own_matter(walk, cells, owner); next_kind(walk);) {
        const chemistry *acts = &cells->materials->chemistry[walk->material];
        FOR_COLUMNS (x, acts->pulse_period ? walk->columns : ((span){0, 0})) {
            tally_add(&found, x, strip_at(&walk->cells, x));
            if (cells->step % acts->pulse_period == 0)
                numbers_put(*next + x, CHARGE_BITS, strip_at(&walk->cells, x),
                            front_of_pulse(acts->pulse_steps));
        }
    }
    return tally_box(&found);
}

layer_result KERNEL(scree_spread_charge)(const void *context, site *owner, plane_words *next,
                                         task_scratch *scratch) {
    const cell_planes *own = site_cells(owner);
    memcpy(next, own->layers[LAYER_CHARGE], CHARGE_BITS * sizeof *next);
    FOR_COLUMNS (x, OWN_COLUMNS) {
        numbers_add(*next + x, STAGE_BITS, charged_at(own, x, WHOLE_COLUMN), 1);
        numbers_add(next[STAGE_BITS] + x, PULSE_BITS,
                    numbers_nonzero(next[STAGE_BITS] + x, PULSE_BITS, WHOLE_COLUMN), -1);
    }
    IN_SCRATCH(band, job, scratch);
    job->cells = context;
    job->site = owner;
    for (job->upper_row = ROW_ABOVE; job->upper_row <= ROW_OWN; job->upper_row++) spread_band(job, next);
    const box batteries =
        job->cells->usage.batteries ? run_batteries(job->cells, owner, &job->walk, next) : NO_BOX;

    tally shown = {NO_LANES, 0}, fronts = {NO_LANES, 0};
    FOR_COLUMNS (x, OWN_COLUMNS) {
        const lanes charged = numbers_nonzero(*next + x, STAGE_BITS, WHOLE_COLUMN),
                    before = charged_at(own, x, WHOLE_COLUMN);
        tally_add(&shown, x, charged | before);
        tally_add(&fronts, x, charged & ~numbers_nonzero(next[1] + x, STAGE_BITS - 1, WHOLE_COLUMN));
    }
    owner->early_marks =
        box_union(owner->early_marks,
                  box_union(tally_box(&shown), fronts.columns ? box_grow(tally_box(&fronts), HOPS) : NO_BOX));
    layer_result result = compare_layer(own, LAYER_CHARGE, next);
    result.changed = box_union(result.changed, batteries);
    return result;
}
