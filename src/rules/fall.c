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
    span columns;
    unsigned speed_bits; /* Those that any cell here may have. */
} shaft;

typedef struct sweep {
    const step_facts *facts;
    noise timing;
    uint64_t loose_tops; /* The columns where the chunk last released has a loose cell on top. */
} sweep;

ALWAYS_INLINE lanes air_at(const cell_planes *cells, int x) {
    return ~(plane_at(cells, PLANE_FALLS, x) | plane_at(cells, PLANE_FLOWS, x) |
             plane_at(cells, PLANE_SOLID, x));
}

ALWAYS_INLINE lanes gas_at(const cell_planes *cells, int x) {
    return plane_at(cells, PLANE_FLOWS, x) & ~plane_at(cells, PLANE_FALLS, x);
}

/* Needs the busy plane to say what is falling. */
ALWAYS_INLINE lanes resting_at(const cell_planes *cells, int x) {
    return plane_at(cells, PLANE_SOLID, x) |
           (plane_at(cells, PLANE_FALLS, x) & ~plane_at(cells, PLANE_BUSY, x));
}

typedef struct speeds {
    lanes bit[SPEED_BITS];
} speeds;

#define FOR_SPEED_BITS(i) _Pragma("GCC unroll 4") for (int i = 0; i < SPEED_BITS; i++)

ALWAYS_INLINE speeds speeds_at(const cell_planes *cells, int x) {
    speeds speed;
    FOR_SPEED_BITS (i) speed.bit[i] = plane_at(cells, PLANE_SPEED + i, x);
    return speed;
}

ALWAYS_INLINE lanes moving(speeds speed) {
    return speed.bit[0] | speed.bit[1] | speed.bit[2] | speed.bit[3];
}

/* Gravity is a fraction, so a column gains a whole unit of speed only on some steps. Each column has its
 * own timing, which frays a falling edge. */
ALWAYS_INLINE lanes gains_speed(const sweep *state, int x) {
    uint64_t gravity = state->facts->gravity;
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

/* Sets the speeds for this step. A whole stack of cells over air is loose. Over gas only the lowest is,
 * which lets a bubble climb a lake without stirring it. */
static void release(sweep *state, shaft *own, shaft *lower) {
    cell_planes *cells = site_cells(own->site);
    const cell_planes *below = own->site->cells[ROW_BELOW][COLUMN_OWN];
    own->columns = span_with(span_of_box(own->site->chunk->dirty), state->loose_tops);
    const bool reacts = state->facts->cells->demands.chemistry;
    uint64_t loose_tops = 0, leaving = 0;
    tally marks = {NO_LANES, 0};
    speeds seen = {{NO_LANES}};
    FOR_COLUMNS (x, own->columns) {
        lanes falls = plane_at(cells, PLANE_FALLS, x);
        lanes air = air_at(cells, x), loose_below = lanes_from_bits(state->loose_tops >> x);
        lanes loose = stacked_on(above(air, air_at(below, x) | loose_below, 1), falls);
        loose_tops |= lanes_nonzero(loose >> (CHUNK - 1)) << x;
        loose |= falls & above(gas_at(cells, x), gas_at(below, x), 1);

        speeds speed = speeds_at(cells, x);
        lanes falling = moving(speed) | loose;
        lanes_store(&cells->plane[PLANE_BUSY][x], falling);
        if (reacts) lanes_store(&cells->plane[PLANE_REACTED][x], NO_LANES);
        if (!lanes_any(falling)) continue;

        speed = accelerate(speed, loose & (gains_speed(state, x) | ~moving(speed)));
        lanes resting = plane_at(cells, PLANE_SOLID, x) | (falls & ~falling),
              resting_below = resting_at(below, x);
        if (lanes_any(resting | resting_below >> (CHUNK - TOP_SPEED)))
            speed = brake(speed, resting, resting_below);
        FOR_SPEED_BITS (i) {
            lanes_store(&cells->plane[PLANE_SPEED + i][x], speed.bit[i]);
            seen.bit[i] |= speed.bit[i];
        }
        tally_add(&marks, x, falling);
        leaving |= lanes_nonzero(falling << (CHUNK - TOP_SPEED)) << x;
    }
    state->loose_tops = loose_tops;
    own->marks = marks;
    own->speed_bits = 0;
    FOR_SPEED_BITS (i) own->speed_bits |= (unsigned)lanes_any(seen.bit[i]) << i;
    memset(own->spent_gas, 0, sizeof own->spent_gas);
    if (lower && leaving) {
        lower->columns = span_with(lower->columns, leaving);
        lower->speed_bits |= own->speed_bits;
    }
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

/* Moves every cell with one bit of speed set. One that lands on gas trades places with it. */
ALWAYS_INLINE void hop(const sweep *state, shaft *own, const shaft *lower, int speed_bit) {
    if (!(own->speed_bits >> speed_bit & 1)) return;
    const int rows = 1 << speed_bit, end_plane = state->facts->cells->demands.moving_planes;
    const int unused_plane = state->facts->cells->demands.heat ? -1 : PLANE_BURNING;
    /* At top speed the lower bits are all clear. */
    const int first_plane = rows == TOP_SPEED ? PLANE_SPEED + speed_bit : PLANE_SPEED;
    cell_planes *cells = site_cells(own->site), *below = own->site->cells[ROW_BELOW][COLUMN_OWN];
    const uint64_t *spent_below = (lower ? lower : own)->spent_gas;
    FOR_COLUMNS (x, own->columns) {
        lanes movers = plane_at(cells, PLANE_SPEED + speed_bit, x);
        if (!lanes_any(movers)) continue;
        lanes spent = lanes_load(&own->spent_gas[x]);
        lanes trading =
            movers & above(gas_at(cells, x) & ~spent, gas_at(below, x) & ~lanes_load(spent_below + x), rows);
        lanes leaving =
            trading | follow_into_air(movers, above(air_at(cells, x), air_at(below, x), rows), rows);
        lanes_store(&own->spent_gas[x], spent | trading);

        lanes staying = ~(leaving | leaving >> rows), crossing = leaving << (CHUNK - rows);
        /* With nothing crossing, the loop's stores below would change nothing. They are aimed at this chunk
         * instead, since the one below may be the wall that all threads share. */
        cell_planes *landing = lanes_any(crossing) ? below : cells;
        CHECK(landing == cells || lower);
        for (int plane = first_plane; plane < end_plane; plane++) {
            if (plane == unused_plane) continue;
            lanes here = plane_at(cells, plane, x), there = plane_at(landing, plane, x);
            lanes_store(&landing->plane[plane][x], lanes_select(crossing, here << (CHUNK - rows), there));
            lanes_store(&cells->plane[plane][x],
                        (here & staying) | (here & leaving) >> rows | (above(here, there, rows) & trading));
        }
    }
}

/* Stops what now stands on something at rest, and leaves the busy plane set for what still falls. */
static void land(shaft *own) {
    cell_planes *cells = site_cells(own->site);
    const cell_planes *below = own->site->cells[ROW_BELOW][COLUMN_OWN];
    if (!own->speed_bits && !own->marks.columns) return;
    tally marks = own->marks;
    FOR_COLUMNS (x, own->columns) {
        speeds speed = speeds_at(cells, x);
        lanes falling = moving(speed);
        lanes resting = plane_at(cells, PLANE_SOLID, x) | (plane_at(cells, PLANE_FALLS, x) & ~falling);
        lanes landed = stacked_on(above(resting, resting_at(below, x), 1), falling);
        lanes_store(&cells->plane[PLANE_BUSY][x], falling & ~landed);
        tally_add(&marks, x, falling | lanes_load(&own->spent_gas[x]));
        if (lanes_any(landed))
            FOR_SPEED_BITS (i) lanes_store(&cells->plane[PLANE_SPEED + i][x], speed.bit[i] & ~landed);
    }
    window_mark(own->site, tally_box(&marks));
}

/* A stage can run on a chunk only after the stage before has run on the chunk above, which may drop
 * cells into it. So the stages trail each other up the stack, one chunk apart, while it is in cache. */
enum { STAGE_COUNT = SPEED_BITS + 2, SHAFT_RING = 8 };

void KERNEL(scree_fall)(const void *context, site *bottom) {
    const step_facts *facts = context;
    sweep state = {facts,
                   noise_draw(&facts->cells->noise, hash_at(facts->gravity_key, bottom->chunk->x, 0), 0), 0};
    shaft ring[SHAFT_RING];
    shaft *at[STAGE_COUNT + 1] = {NULL}; /* The chunk at each stage, and the one below the last. */
    site *next = bottom;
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
        if (at[1]) hop(&state, at[1], at[2], 3);
        if (at[2]) hop(&state, at[2], at[3], 2);
        if (at[3]) hop(&state, at[3], at[4], 1);
        if (at[4]) hop(&state, at[4], at[5], 0);
        if (at[5]) land(at[5]);
    }
}
