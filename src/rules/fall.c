/* Gravity: powders and liquids fall straight down through air and gas.
 *
 * It has no sideways reach, so it sweeps each stack of chunks from the bottom up. Inside the checkerboard,
 * falling matter would take the unmoved chunk below for a floor, and jam in bands.
 *
 * A cell's speed is a binary number, and it falls in one hop for each bit that is set: 8, 4, 2, then 1.
 * Each hop moves all the cells of a column at once. Falling cells may pass each other, so a slow one
 * never holds up a cloud. Nothing passes a cell at rest, because speeds are cut to fit beforehand. */
#include "rules/columns.h"
#include "rules/kernels.h"

/* A chunk on its way through the sweep. */
typedef struct shaft {
    tally marks;
    /* Where gas was pushed up in this step. It cannot be pushed again, or a bubble would cross a lake. */
    uint64_t spent_gas[CHUNK];
    site *site;
    uint64_t drifting;            /* The vectors that may have a cell with a sideways speed. */
    uint64_t hopping[SPEED_BITS]; /* The vectors that may have a cell with each bit of speed, by their first
                                         columns. */
} shaft;

typedef struct sweep {
    const step_facts *facts;
    slice owned;
    noise timing;
    uint64_t loose_tops;       /* The columns where the chunk last released has a loose cell on top. */
    cell_bits carried, traded; /* The planes that only what falls may have set, and those that gas may. */
    cell_bits fetched;         /* The planes to prefetch. */
} sweep;

typedef struct speeds {
    lanes bit[SPEED_BITS];
} speeds;

#define FOR_SPEED_BITS(i) _Pragma("GCC unroll 4") for (int i = 0; i < SPEED_BITS; i++)

ALWAYS_INLINE speeds speeds_at(const cell_planes *cells, int x) {
    speeds speed;
    FOR_SPEED_BITS (i) speed.bit[i] = plane_at(cells, PLANE_SPEED + i, x);
    return speed;
}

/* Gravity is a fraction, so a column gains a whole unit of speed only on some steps. Each column has its
 * own timing, which frays a falling edge. */
ALWAYS_INLINE lanes gains_speed(const sweep *state, int x) {
    uint64_t gravity = state->facts->cells->gravity;
    lanes fraction = (noise_lanes(state->timing, x) + state->facts->cells->step * gravity) & 255;
    return 0 - ((fraction + gravity) >> 8);
}

ALWAYS_INLINE speeds accelerate(speeds speed, lanes cells) {
    lanes carry = cells & ~speed.bit[SPEED_BITS - 1];
    FOR_SPEED_BITS (i) {
        lanes was = speed.bit[i];
        speed.bit[i] = was ^ carry;
        carry &= was;
    }
    return speed;
}

/* Cuts each speed to the number of cells before the nearest resting one beneath. */
ALWAYS_INLINE speeds brake(speeds speed, lanes resting, lanes resting_below) {
    lanes within[TOP_SPEED + 1] = {NO_LANES};
#pragma GCC unroll 8
    for (int rows = 1; rows <= TOP_SPEED; rows++)
        within[rows] = within[rows - 1] | above(resting, resting_below, rows);
    speeds room = {{(within[2] ^ within[1]) | (within[4] ^ within[3]) | (within[6] ^ within[5]) |
                        (within[8] ^ within[7]),
                    (within[4] ^ within[2]) | (within[8] ^ within[6]), within[8] ^ within[4], ~within[8]}};
    lanes too_fast = NO_LANES;
    FOR_SPEED_BITS (i) too_fast = lanes_select(speed.bit[i] ^ room.bit[i], speed.bit[i], too_fast);
    FOR_SPEED_BITS (i) speed.bit[i] = lanes_select(too_fast, room.bit[i], speed.bit[i]);
    return speed;
}

/* A hard landing turns some of a fall sideways: more for a liquid than for a powder. */
ALWAYS_INLINE void deflect(const sweep *state, const site *owner, int x, lanes braked, speeds before) {
    cell_planes *cells = site_cells(owner);
    const noise random = noise_draw(&state->facts->cells->noise,
                                    hash_at(state->facts->drift_key, owner->chunk->x, owner->chunk->y), 0);
    const lanes liquid = plane_at(cells, PLANE_FLOWS, x), coin = noise_lanes(random, x),
                hit = braked & ~drifting_at(cells, x) & (liquid | noise_lanes(random, x - WINDOW_REACH)),
                harder = before.bit[SPEED_BITS - 1] & noise_lanes(random, x + WINDOW_REACH);
    lanes_or_into(&cells->plane[PLANE_DRIFT][x], hit & ~(liquid ^ harder));
    lanes_or_into(&cells->plane[PLANE_DRIFT + 1][x], hit & (liquid | harder));
    lanes_or_into(&cells->plane[PLANE_LEFTWARD][x], hit & coin);
}

/* Sets the speeds for this step. A whole stack of cells over air is loose. Over gas only the lowest is,
 * which lets a bubble climb a lake without stirring it. */
static void release(sweep *state, shaft *own, shaft *lower) {
    cell_planes *cells = site_cells(own->site);
    const cell_planes *below = own->site->cells[ROW_BELOW][COLUMN_OWN];
    const box dirty = own->site->chunk->dirty;
    const uint64_t visited =
        vectors_holding(((box_is_empty(dirty) ? 0 : bit_range(dirty.x0, dirty.x1)) & state->owned.columns) |
                        state->loose_tops);
    const bool reacts = state->facts->cells->usage.chemistry || state->facts->cells->takes_turns,
               momentum = state->facts->cells->momentum;
    uint64_t loose_tops = 0, leaving = 0, drifting = 0, hopping[SPEED_BITS] = {0};
    tally marks = {NO_LANES, 0};
    FOR_EACH_BIT (x, visited) {
        lanes falls = plane_at(cells, PLANE_FALLS, x);
        lanes air = phases_at(cells, x).air, loose_below = lanes_from_bits(state->loose_tops >> x);
        lanes loose = stacked_on(above(air, phases_at(below, x).air | loose_below, 1), falls);
        loose_tops |= lanes_nonzero(loose >> (CHUNK - 1)) << x;
        loose |= falls & above(phases_at(cells, x).gas, phases_at(below, x).gas, 1);

        speeds speed = speeds_at(cells, x);
        lanes falling = moving_at(cells, x) | loose;
        lanes_store(&cells->plane[PLANE_BUSY][x], falling);
        if (reacts) lanes_store(&cells->plane[PLANE_REACTED][x], NO_LANES);
        if (momentum) drifting |= (uint64_t)lanes_any(drifting_at(cells, x)) << x;
        if (!lanes_any(falling)) continue;

        speed = accelerate(speed, loose & (gains_speed(state, x) | ~moving_at(cells, x)));
        lanes resting = plane_at(cells, PLANE_SOLID, x) | (falls & ~falling),
              resting_below = resting_at(below, x);
        if (lanes_any(resting | resting_below >> (CHUNK - TOP_SPEED))) {
            const speeds before = speed;
            speed = brake(speed, resting, resting_below);
            const lanes braked = (before.bit[3] & ~speed.bit[3]) | (before.bit[2] & ~speed.bit[2]);
            if (momentum && lanes_any(braked)) {
                deflect(state, own->site, x, braked, before);
                drifting |= (uint64_t)1 << x;
            }
        }
        FOR_SPEED_BITS (i) {
            lanes_store(&cells->plane[PLANE_SPEED + i][x], speed.bit[i]);
            hopping[i] |= (uint64_t)lanes_any(speed.bit[i]) << x;
        }
        tally_add(&marks, x, falling);
        leaving |= lanes_nonzero(falling << (CHUNK - TOP_SPEED)) << x;
    }
    state->loose_tops = loose_tops;
    own->marks = marks;
    own->drifting = drifting;
    memcpy(own->hopping, hopping, sizeof hopping);
    if (state->traded) memset(own->spent_gas, 0, sizeof own->spent_gas);
    if (!lower) return;
    leaving = vectors_holding(leaving);
    lower->drifting |= drifting & leaving;
    FOR_SPEED_BITS (i) lower->hopping[i] |= hopping[i] & leaving;
}

/* The movers that reach air, or the place of another that does. */
ALWAYS_INLINE lanes follow_into_air(lanes movers, lanes over_air, int rows) {
    if (rows == 1) return stacked_on(over_air, movers);
    lanes going = movers & over_air;
#pragma GCC unroll 5
    for (int distance = rows; distance < CHUNK; distance *= 2) {
        going |= movers & going << distance;
        movers &= movers << distance;
    }
    return going;
}

/* Moves some cells of one plane down. */
ALWAYS_INLINE void drop(uint64_t *from, uint64_t *to, int rows, lanes leaving, bool crosses) {
    const lanes here = lanes_load(from), moved = here & leaving;
    if (crosses) lanes_or_into(to, moved << (CHUNK - rows));
    lanes_store(from, (here ^ moved) | moved >> rows);
}

ALWAYS_INLINE void drop_planes(uint64_t *from, uint64_t *to, int rows, lanes leaving, cell_bits planes,
                               bool crosses) {
    FOR_PLANES(plane, planes, drop(from + plane * CHUNK, to + plane * CHUNK, rows, leaving, crosses));
}

/* The same, and up into the place of those that are `trading` what they land on. */
ALWAYS_INLINE void trade(uint64_t *from, uint64_t *to, int rows, lanes leaving, lanes trading) {
    const lanes here = lanes_load(from), there = lanes_load(to), moved = here & leaving;
    lanes_store(to, (there & ~(leaving << (CHUNK - rows))) | moved << (CHUNK - rows));
    lanes_store(from,
                (here & ~(leaving | leaving >> rows)) | moved >> rows | (above(here, there, rows) & trading));
}

/* A chunk lacks a layer only if no cell that has it can get there in this step. */
ALWAYS_INLINE void hop_layers(cell_planes *cells, cell_planes *landing, int x, int rows, lanes leaving,
                              lanes trading) {
    const lanes staying = ~(leaving | leaving >> rows), crossing = leaving << (CHUNK - rows);
    const bool crosses = lanes_any(crossing);
    FOR_EACH_LAYER (each, cells->attached & LOOSE_LAYERS) {
        uint64_t *from = *cells->layers[each] + x, *const end = from + cells->layer_bits[each] * CHUNK;
        for (uint64_t *to = crosses && landing->layers[each] ? *landing->layers[each] + x : NULL;
             to && from < end; from += CHUNK, to += CHUNK)
            trade(from, to, rows, leaving, trading);
        for (; from < end; from += CHUNK) {
            const lanes here = lanes_load(from);
            lanes_store(from, (here & staying) | (here & leaving) >> rows | (here << rows & trading));
        }
    }
}

/* Moves every cell with one bit of speed set. One that lands on gas trades places with it. */
ALWAYS_INLINE void hop(const sweep *state, shaft *own, const shaft *lower, int speed_bit) {
    const int rows = 1 << speed_bit;
    cell_planes *cells = site_cells(own->site), *below = own->site->cells[ROW_BELOW][COLUMN_OWN];
    /* Nothing leaves the lowest chunk, so the stores below it would change nothing. They are aimed at the
     * chunk itself, since the one below may be the wall that all threads share. */
    cell_planes *landing = lower ? below : cells;
    const uint64_t *spent_below = (lower ? lower : own)->spent_gas;
    const bool layered = cells->attached & LOOSE_LAYERS;
    FOR_EACH_BIT (x, own->hopping[speed_bit]) {
        const lanes movers = plane_at(cells, PLANE_SPEED + speed_bit, x);
        lanes trading = NO_LANES;
        if (state->traded) {
            const lanes spent = lanes_load(&own->spent_gas[x]);
            trading = movers & above(phases_at(cells, x).gas & ~spent,
                                     phases_at(below, x).gas & ~lanes_load(spent_below + x), rows);
            lanes_store(&own->spent_gas[x], spent | trading);
        }
        const lanes leaving =
            trading |
            follow_into_air(movers, above(phases_at(cells, x).air, phases_at(below, x).air, rows), rows);
        CHECK(lower || !lanes_any(leaving << (CHUNK - rows)));
        uint64_t *from = (uint64_t *)cells + x, *to = (uint64_t *)landing + x;
        /* The top bit of a speed is never set with another. */
        const cell_bits speed_planes = rows == TOP_SPEED ? TOP_SPEED : TOP_SPEED - 1;
        const cell_bits planes = speed_planes | PLANES_OF(FALLS) | (state->carried & ~MOTION_PLANES);
        const cell_bits sideways = own->drifting >> x & 1 ? SIDEWAYS_PLANES : 0;
        /* Half of the work is for the chunk below, which a short hop seldom reaches. */
        if (rows < 4 && !lanes_any(leaving << (CHUNK - rows)))
            drop_planes(from, to, rows, leaving, planes | sideways, false);
        else
            drop_planes(from, to, rows, leaving, planes | sideways, true);
        if (state->traded)
            FOR_PLANES(plane, state->traded & ~(MOTION_PLANES | PLANES_OF(FALLS)),
                       trade(from + plane * CHUNK, to + plane * CHUNK, rows, leaving, trading));
        if (layered) hop_layers(cells, landing, x, rows, leaving, trading);
    }
}

/* What lands on deep liquid drags the current along, up to its own speed. */
static void plunge(cell_planes *cells, const cell_planes *below, int first, lanes landed) {
    lanes deep = phases_at(cells, first).liquid, under = phases_at(below, first).liquid;
    for (int rows = 1; rows < BLOCK; rows *= 2) {
        deep &= above(deep, under, rows);
        under &= under << rows;
    }
    uint64_t words[LANE_COUNT];
    lanes_store(words, landed);
    FOR_EACH_BIT (lane, lanes_nonzero(landed) & lanes_nonzero(deep | under >> (CHUNK - 1)))
        FOR_EACH_BIT (bit, words[lane] & rows_seeing_middle(cells, first + lane)) {
            const int speed =
                (int)cell_read(cells, first + lane, CHUNK - 1 - bit, PLANE_SPEED, PLANE_SPEED + SPEED_BITS);
            int16_t *face = &cells->current.upward[block_of(first + lane, bit)];
            *face = limit_current(*face - max_i32(speed * CURRENT_UNIT + *face, 0) / (BLOCK * BLOCK * 2 / 3));
        }
}

/* Stops what now stands on something at rest, and leaves the busy plane set for what still falls. */
static void land(const sweep *state, shaft *own) {
    cell_planes *cells = site_cells(own->site);
    const cell_planes *below = own->site->cells[ROW_BELOW][COLUMN_OWN];
    tally marks = own->marks;
    const bool has_currents = state->facts->cells->momentum && state->facts->cells->usage.liquids;
    FOR_EACH_BIT (x, own->hopping[0] | own->hopping[1] | own->hopping[2] | own->hopping[3] |
                         vectors_holding(marks.columns)) {
        speeds speed = speeds_at(cells, x);
        lanes falling = moving_at(cells, x);
        lanes resting = plane_at(cells, PLANE_SOLID, x) | (plane_at(cells, PLANE_FALLS, x) & ~falling);
        lanes landed = stacked_on(above(resting, resting_at(below, x), 1), falling);
        lanes_store(&cells->plane[PLANE_BUSY][x], falling & ~landed);
        tally_add(&marks, x, falling | (state->traded ? lanes_load(&own->spent_gas[x]) : NO_LANES));
        if (has_currents && lanes_any(landed & (speed.bit[2] | speed.bit[3])))
            plunge(cells, below, x, landed & (speed.bit[2] | speed.bit[3]));
        if (lanes_any(landed))
            FOR_SPEED_BITS (i) lanes_store(&cells->plane[PLANE_SPEED + i][x], speed.bit[i] & ~landed);
    }
    own->site->slice_drift[state->owned.index] = own->drifting;
    own->site->slice_marks[state->owned.index] = box_shrink(tally_box(&marks));
}

/* No CPU foresees the jump to the next chunk. It is fetched in quarters, since a burst would stall. */
ALWAYS_INLINE void fetch_quarter(const sweep *state, const site *next, int quarter) {
    const cell_bits planes = state->fetched & 0x11111111u << quarter;
    if (!planes || !next || !site_is_awake(next)) return;
    const uint64_t columns = bit_range(next->chunk->dirty.x0, next->chunk->dirty.x1) & state->owned.columns;
    FOR_EACH_BIT (x, vectors_holding(columns) & EACH_GROUP)
        FOR_EACH_BIT (plane, planes) PREFETCH(&site_cells(next)->plane[plane][x]);
}

/* A stage can run on a chunk only after the stage before has run on the chunk above, which may drop
 * cells into it. So the stages trail each other up the stack, one chunk apart, while it is in cache. */
enum { STAGE_COUNT = SPEED_BITS + 2, SHAFT_RING = 8 };

void KERNEL(scree_fall)(const void *context, slice owned) {
    const step_facts *facts = context;
    const material_usage *used = &facts->cells->usage;
    const cell_bits traded = planes_in_play(used, used->gas_bits),
                    carried = planes_in_play(used, used->falling_bits) & ~traded;
    sweep state = {facts, owned, .carried = carried, .traded = traded,
                   .timing = noise_draw(&facts->cells->noise,
                                        hash_at(facts->gravity_key, owned.bottom->chunk->x, 0), 0)};

    if (facts->outgrows_cache)
        state.fetched = carried | traded | plane_bit(PLANE_SOLID) | plane_bit(PLANE_BUSY);
    shaft ring[SHAFT_RING];
    shaft *at[STAGE_COUNT + 1] = {NULL}; /* The chunk at each stage, and the one below the last. */
    site *next = owned.bottom;
    for (unsigned turn = 0, idle = 0; idle < STAGE_COUNT - 1; turn++) {
        memmove(at + 1, at, STAGE_COUNT * sizeof(shaft *));
        at[0] = next ? &ring[turn % SHAFT_RING] : NULL;
        if (next) {
            at[0]->site = next;
            release(&state, at[0], at[1]);
            next = site_above(next);
        } else {
            idle++;
        }
        fetch_quarter(&state, next, 0);
        if (at[1]) hop(&state, at[1], at[2], 3);
        fetch_quarter(&state, next, 1);
        if (at[2]) hop(&state, at[2], at[3], 2);
        fetch_quarter(&state, next, 2);
        if (at[3]) hop(&state, at[3], at[4], 1);
        fetch_quarter(&state, next, 3);
        if (at[4]) hop(&state, at[4], at[5], 0);
        if (at[5]) land(&state, at[5]);
    }
}
