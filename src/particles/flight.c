/* Particles in flight. It only reads the grid, so batches of them run at once. */
#include "particles/particles.h"

#include <stdatomic.h>
#include <stdlib.h>

/* What stops a particle in a chunk. Neighbours in the list are mostly in a few chunks, so those are kept. */
typedef struct obstacles {
    uint64_t position;
    const uint64_t *solid, *falls;
    box clear; /* Where a particle may be at all, in the chunk's own coordinates. */
    bool empty;
    bool surveyed,
        roomy; /* Roomy if the chunks around are whole and empty too, so that no move can be stopped. */
} obstacles;

enum { KEPT_SHIFT = 4, KEPT_SIDE = 1 << KEPT_SHIFT };

typedef struct airspace {
    const grid *cells;
    obstacles kept[KEPT_SIDE * KEPT_SIDE];
} airspace;

static void look_up(const grid *cells, int32_t x, int32_t y, obstacles *found) {
    const bool active = areas_contain(&cells->active, x, y);
    const chunk *there = active ? scree_directory_find(&cells->pages, x, y) : NULL;
    const unsigned phase = there ? cells->materials->traits[there->material].phase : SCREE_PHASE_AIR;
    const cell_planes *planes = there && there->cells ? there->cells : &cells->wall;
    *found = (obstacles){pack_position(x, y), planes->plane[PLANE_SOLID], planes->plane[PLANE_FALLS],
                         active ? box_within_chunk(cells->bounds, x, y) : NO_BOX,
                         .empty = active && planes == &cells->wall &&
                                  (phase == SCREE_PHASE_AIR || phase == SCREE_PHASE_GAS)};
}

ALWAYS_INLINE obstacles *obstacles_at(airspace *space, int32_t x, int32_t y) {
    x >>= CHUNK_SHIFT;
    y >>= CHUNK_SHIFT;
    obstacles *kept = &space->kept[(y & (KEPT_SIDE - 1)) << KEPT_SHIFT | (x & (KEPT_SIDE - 1))];
    if (kept->position != pack_position(x, y)) look_up(space->cells, x, y, kept);
    return kept;
}

static void survey(airspace *space, int32_t x, int32_t y) {
    bool roomy = true;
    for (int i = 0; i < 9 && roomy; i++) {
        const obstacles *near = obstacles_at(space, x + (i % 3 - 1) * CHUNK, y + (i / 3 - 1) * CHUNK);
        roomy = near->empty && box_equals(near->clear, WHOLE_CHUNK);
    }
    obstacles *here = obstacles_at(space, x, y);
    here->surveyed = true;
    here->roomy = roomy;
}

static bool is_blocked(airspace *space, int32_t x, int32_t y) {
    const obstacles *here = obstacles_at(space, x, y);
    const int column = x & (CHUNK - 1);
    return here->empty ? !box_contains(here->clear, column, y & (CHUNK - 1))
                       : (here->solid[column] | here->falls[column]) >> bit_of_row(y) & 1;
}

/* Whether nothing can be in the way, judged from the whole box of the move. */
ALWAYS_INLINE bool is_clear(airspace *space, const obstacles *here, int32_t x, int32_t y, int32_t to_x,
                            int32_t to_y) {
    if ((x ^ to_x) >> CHUNK_SHIFT || (y ^ to_y) >> CHUNK_SHIFT) {
        const obstacles *there = obstacles_at(space, to_x, to_y);
        return here->empty && there->empty &&
               box_contains(there->clear, to_x & (CHUNK - 1), to_y & (CHUNK - 1)) &&
               obstacles_at(space, x, to_y)->empty && obstacles_at(space, to_x, y)->empty;
    }
    if (here->empty) return box_contains(here->clear, to_x & (CHUNK - 1), to_y & (CHUNK - 1));
    uint64_t blocked = 0;
    for (int column = min_i32(x, to_x) & (CHUNK - 1), last = max_i32(x, to_x) & (CHUNK - 1); column <= last;
         column++)
        blocked |= here->solid[column] | here->falls[column];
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

enum { BATCH = 8192 };

typedef struct flying {
    const particle_system *particles;
    atomic_bool some_are_landing;
} flying;

static void fly_batch(void *context, uint32_t index) {
    flying *job = context;
    const particle_system *particles = job->particles;
    bool landing = false;
    const int32_t gravity = (int32_t)particles->cells->gravity;
    airspace space;
    space.cells = particles->cells;
    for (size_t i = 0; i < COUNT_OF(space.kept); i++) space.kept[i].position = pack_position(INT32_MIN, 0);
    particle *each = particle_at(particles, index * BATCH);
    for (const particle *end = particle_at(particles, min_u32((index + 1) * BATCH, particles->count));
         each < end; each++) {
        const int32_t x = each->x, y = each->y;
        const obstacles *here = obstacles_at(&space, x, y);
        if (!here->roomy && !here->surveyed) survey(&space, x, y);
        /* Outside the active areas, it waits. */
        if (each->state != FLYING || (!here->roomy && !here->clear.x1)) {
            landing |= each->state == LANDING;
            continue;
        }
        const int32_t velocity_y = min_i32(each->velocity_y + gravity, FASTEST_PARTICLE);
        const int32_t along_x = each->fraction_x + each->velocity_x, along_y = each->fraction_y + velocity_y;
        const int32_t across = along_x >> FRACTION_BITS, down = along_y >> FRACTION_BITS;
        each->velocity_y = (int16_t)velocity_y;
        each->fraction_x = (uint8_t)along_x;
        each->fraction_y = (uint8_t)along_y;
        if (here->roomy || is_clear(&space, here, x, y, x + across, y + down)) {
            each->x = x + across;
            each->y = y + down;
        } else {
            sweep_cells(&space, each, across, down);
            landing |= each->state == LANDING;
        }
    }
    if (landing) atomic_store_explicit(&job->some_are_landing, true, memory_order_relaxed);
}

bool scree_fly_particles(particle_system *particles, const crew *team) {
    if (particles->count == particles->held_count) return false;
    flying job = {particles, false};

    scree_crew_for(team, (particles->count + BATCH - 1) / BATCH, fly_batch, &job);
    particles->moved = true;
    return atomic_load_explicit(&job.some_are_landing, memory_order_relaxed);
}
