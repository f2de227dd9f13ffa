/* Particles in flight. It only reads the grid, so batches of them run at once. */
#include "particles/particles.h"

#include <stdatomic.h>
#include <stdlib.h>

/* What stops a particle in a chunk. Neighbours in the list are mostly in a few chunks, so those are kept. */
typedef struct obstacles {
    uint64_t position;
    const cell_planes *planes;                            /* Null if it has none but the world's edge. */
    uint64_t rows;                                        /* Those that have an obstacle. */
    int16_t open_left, open_top, open_right, open_bottom; /* A box in and around it that has none. */
    small_box clear;                                      /* Where a particle may be at all. */
    uint8_t visits;
    bool knows_rows;
    bool roomy; /* The box is so large that no move can leave it. */
} obstacles;

/* No two chunks of an area of 1600 by 1080 share a place. */
enum { KEPT_COUNT = 512, KEPT_STRIDE = 27 };

typedef struct airspace {
    const grid *cells;
    obstacles kept[KEPT_COUNT];
} airspace;

static void look_up(const grid *cells, int32_t x, int32_t y, obstacles *found) {
    const bool active = areas_contain(&cells->active, x, y);
    const chunk *there = active ? scree_directory_find(&cells->pages, x, y) : NULL;
    const unsigned phase = there ? cells->materials->traits[there->material].phase : SCREE_PHASE_AIR;
    const cell_planes *planes = there && there->cells ? there->cells : &cells->wall;
    const bool empty =
        active && planes == &cells->wall && (phase == SCREE_PHASE_AIR || phase == SCREE_PHASE_GAS);
    const box clear = active ? box_within_chunk(cells->bounds, x, y) : NO_BOX;
    *found = (obstacles){pack_position(x, y), empty ? NULL : planes,
                         empty && !box_equals(clear, WHOLE_CHUNK) ? ALL_BITS : 0, .clear = box_shrink(clear),
                         .knows_rows = empty};
}

ALWAYS_INLINE obstacles *obstacles_at(airspace *space, int32_t x, int32_t y) {
    x >>= CHUNK_SHIFT;
    y >>= CHUNK_SHIFT;
    obstacles *kept = &space->kept[(uint32_t)(y * KEPT_STRIDE + x) % KEPT_COUNT];
    if (kept->position != pack_position(x, y)) look_up(space->cells, x, y, kept);
    return kept;
}

ALWAYS_INLINE uint64_t obstructed(const obstacles *of, int column) {
    return of->planes->plane[PLANE_SOLID][column] | of->planes->plane[PLANE_FALLS][column];
}

ALWAYS_INLINE bool is_inside(const obstacles *of, int32_t x, int32_t y) {
    return box_contains(box_widen(of->clear), x & (CHUNK - 1), y & (CHUNK - 1));
}

ALWAYS_INLINE uint64_t obstructed_rows(obstacles *of) {
    if (!of->knows_rows)
        for (int x = 0; x < CHUNK; x++) of->rows |= obstructed(of, x);
    of->knows_rows = true;
    return of->rows;
}

/* The open box takes in the free rows from the chunk's top down, and spreads as far as those go on. */
static void survey(airspace *space, int32_t x, int32_t y) {
    x = round_down(x, CHUNK);
    y = round_down(y, CHUNK);
    box open = {x, y, x + CHUNK, y};
    if (obstructed_rows(obstacles_at(space, x - 1, y)) != ALL_BITS) open.x0 -= CHUNK;
    if (obstructed_rows(obstacles_at(space, x + CHUNK, y)) != ALL_BITS) open.x1 += CHUNK;
    uint64_t over = 0, own = 0, under = 0;
    for (int32_t column = open.x0; column < open.x1; column += CHUNK) {
        over |= obstructed_rows(obstacles_at(space, column, y - 1));
        own |= obstructed_rows(obstacles_at(space, column, y));
        under |= obstructed_rows(obstacles_at(space, column, y + CHUNK));
    }
    open.y0 -= over ? lowest_bit(over) : CHUNK;
    open.y1 += own ? CHUNK - bit_width(own) : 2 * CHUNK - bit_width(under);
    obstacles *here = obstacles_at(space, x, y);
    here->open_left = (int16_t)(open.x0 - x);
    here->open_top = (int16_t)(open.y0 - y);
    here->open_right = (int16_t)(open.x1 - x);
    here->open_bottom = (int16_t)(open.y1 - y);
    here->roomy = box_covers(box_shift(open, -x, -y), box_grow(WHOLE_CHUNK, SCREE_MAX_PARTICLE_SPEED + 1));
}

/* One test, since a CPU cannot predict any of its parts. */
ALWAYS_INLINE bool holds_move(const obstacles *here, int32_t x, int32_t y, int32_t across, int32_t down) {
    return ((x + across - here->open_left) | (here->open_right - 1 - x - across) |
            (y + down - here->open_top) | (here->open_bottom - 1 - y - max_i32(down, 0))) >= 0;
}

static bool is_blocked(airspace *space, int32_t x, int32_t y) {
    const obstacles *here = obstacles_at(space, x, y);
    return here->planes ? obstructed(here, x & (CHUNK - 1)) >> bit_of_row(y) & 1 : !is_inside(here, x, y);
}

/* Whether nothing can be in the way, judged from the whole box of the move. */
ALWAYS_INLINE bool is_clear(airspace *space, const obstacles *here, int32_t x, int32_t y, int32_t to_x,
                            int32_t to_y) {
    if ((x ^ to_x) >> CHUNK_SHIFT || (y ^ to_y) >> CHUNK_SHIFT) {
        const obstacles *there = obstacles_at(space, to_x, to_y);
        return !here->planes && !there->planes && is_inside(there, to_x, to_y) &&
               !obstacles_at(space, x, to_y)->planes && !obstacles_at(space, to_x, y)->planes;
    }
    if (!here->planes) return is_inside(here, to_x, to_y);
    uint64_t blocked = 0;
    for (int column = min_i32(x, to_x) & (CHUNK - 1), last = max_i32(x, to_x) & (CHUNK - 1); column <= last;
         column++)
        blocked |= obstructed(here, column);
    return !(blocked & row_bits(min_i32(y, to_y) & (CHUNK - 1), (max_i32(y, to_y) & (CHUNK - 1)) + 1));
}

/* A side at a time, so that it cannot slip between corners. A wall turns it back, a ceiling stops its climb,
 * and a floor ends its flight. */
static void sweep_cells(airspace *space, particle *moving, int32_t across, int32_t down) {
    const int32_t way_x = across < 0 ? -1 : 1, way_y = down < 0 ? -1 : 1;
    across = abs(across);
    down = abs(down);
    for (int32_t done_x = 0, done_y = 0; done_x < across || done_y < down;) {
        const bool sideways = (2 * done_x + 1) * down < (2 * done_y + 1) * across || done_y == down;
        if (!is_blocked(space, moving->x + (sideways ? way_x : 0), moving->y + (sideways ? 0 : way_y))) {
            *(sideways ? &moving->x : &moving->y) += sideways ? way_x : way_y;
            ++*(sideways ? &done_x : &done_y);
        } else if (sideways) {
            moving->velocity_x = (int16_t)(-moving->velocity_x / 4);
            across = done_x;
        } else {
            moving->velocity_y = 0;
            if (way_y > 0) moving->state = LANDING;
            return;
        }
    }
}

enum { BATCH = 16384, VISITS_TO_SURVEY = 3 };

typedef struct flying {
    const particle_system *particles;
    atomic_uint landing_count;
} flying;

static void fly_batch(void *context, uint32_t index) {
    flying *job = context;
    const particle_system *particles = job->particles;
    uint32_t landing = 0;
    const int32_t gravity = (int32_t)particles->cells->gravity;
    airspace space;
    space.cells = particles->cells;
    for (size_t i = 0; i < COUNT_OF(space.kept); i++) space.kept[i].position = pack_position(INT32_MIN, 0);
    particle *each = particle_at(particles, index * BATCH);
    for (const particle *end = particle_at(particles, min_u32((index + 1) * BATCH, particles->count));
         each < end; each++) {
        const int32_t x = each->x, y = each->y;
        obstacles *here = obstacles_at(&space, x, y);
        if (!here->roomy && here->visits <= VISITS_TO_SURVEY && here->visits++ == VISITS_TO_SURVEY)
            survey(&space, x, y);
        /* Outside the active areas, it waits. */
        if (each->state != FLYING || (!here->roomy && !here->clear.x1)) {
            landing += each->state == LANDING;
            continue;
        }
        const int32_t velocity_y = min_i32(each->velocity_y + gravity, FASTEST_PARTICLE);
        const int32_t along_x = each->fraction_x + each->velocity_x, along_y = each->fraction_y + velocity_y;
        const int32_t across = along_x >> FRACTION_BITS, down = along_y >> FRACTION_BITS;
        each->velocity_y = (int16_t)velocity_y;
        each->fraction_x = (uint8_t)along_x;
        each->fraction_y = (uint8_t)along_y;
        if (here->roomy || holds_move(here, x & (CHUNK - 1), y & (CHUNK - 1), across, down) ||
            is_clear(&space, here, x, y, x + across, y + down)) {
            each->x = x + across;
            each->y = y + down;
        } else {
            sweep_cells(&space, each, across, down);
            landing += each->state == LANDING;
        }
    }
    if (landing) atomic_fetch_add_explicit(&job->landing_count, landing, memory_order_relaxed);
}

uint32_t scree_fly_particles(particle_system *particles, const crew *team) {
    if (particles->count == particles->held_count) return 0;
    flying job = {particles, 0};

    scree_crew_for(team, (particles->count + BATCH - 1) / BATCH, fly_batch, &job);
    particles->moved = true;
    return atomic_load_explicit(&job.landing_count, memory_order_relaxed);
}
