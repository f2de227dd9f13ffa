/* Cells that have left the grid. */
#pragma once

#include "grid/grid.h"

#include <scree/effects.h>

/* Positions and velocities are in 256ths of a cell. */
enum { FRACTION_BITS = 8, FASTEST_PARTICLE = SCREE_MAX_PARTICLE_SPEED << FRACTION_BITS };

typedef enum particle_state { FLYING, LANDING, HELD } particle_state;

typedef struct particle {
    int32_t x, y;
    int16_t velocity_x, velocity_y;
    scree_material material;
    uint8_t fraction_x, fraction_y, look, state;
} particle;

typedef struct particle_system {
    array particles; /* In the order that they left the grid, which is the order that they land in. */
    uint32_t count, held_count;
    /* Since the held ones last looked. Every change sets it, so it only spares searches that would fail. */
    bool room_may_have_changed;

    bool moved;  /* Since the host last took the changes. */
    array shown; /* Of keyed: the chunks that had particles then. */
    uint32_t shown_count;
} particle_system;

static inline particle *particle_at(const particle_system *particles, uint32_t index) {
    return (particle *)particles->particles.items + index;
}

static inline int16_t limit_speed(int64_t speed) {
    return (int16_t)clamp_i64(speed, -FASTEST_PARTICLE, FASTEST_PARTICLE);
}

/* Makes room for more, which are then added with add_particle. */
scree_status scree_particles_reserve(scree_world *world, uint64_t more);

/* From the middle of a cell. `value` is its look, with its material above that. */
static inline void add_particle(particle_system *particles, int32_t x, int32_t y, unsigned value,
                                int64_t velocity_x, int64_t velocity_y) {
    *particle_at(particles, particles->count++) = (particle){x,
                                                             y,
                                                             limit_speed(velocity_x),
                                                             limit_speed(velocity_y),
                                                             (scree_material)(value / LOOKS),
                                                             128,
                                                             128,
                                                             value % LOOKS,
                                                             FLYING};
    particles->moved = true;
}

/* One that looks for room at once. */
static inline void add_landing_particle(particle_system *particles, int32_t x, int32_t y, unsigned value) {
    add_particle(particles, x, y, value, 0, 0);
    particle_at(particles, particles->count - 1)->state = LANDING;
}

/* Adds one that comes from another set or a file, with only as much of its look as its material has. */
static inline void keep_particle(particle_system *particles, const scree_materials *set, particle kept) {
    if (kept.material == SCREE_AIR) return;
    kept.look &= (uint8_t)value_of(cell_freedom(set, kept.material));
    particles->held_count += kept.state == HELD;
    *particle_at(particles, particles->count++) = kept;
}

/* Moves them all, on the executor. Returns whether any has come down. */
bool scree_fly_particles(scree_world *world);

/* Moves a point up through loose matter to the first air, or gas if that will do. False if a solid comes
 * first. */
bool scree_find_room_above(const grid *cells, scree_point *at, bool takes_gas);

/* Puts those that have come down into the grid. One that lacks storage waits for the next step. */
scree_status scree_land_particles(scree_world *world, bool retry_held);
