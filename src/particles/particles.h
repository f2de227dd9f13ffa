/* Cells that have left the grid. */
#pragma once

#include "edit/area.h"
#include "edit/edit.h"
#include "threads/parallel.h"

#include <scree/bodies.h>
#include <scree/effects.h>

/* Positions and velocities are in 256ths of a cell. */
enum { FRACTION_BITS = 8, FASTEST_PARTICLE = SCREE_MAX_PARTICLE_SPEED << FRACTION_BITS };

typedef enum particle_state { FLYING, LANDING, HELD } particle_state;

typedef struct particle {
    int32_t x, y;
    int16_t velocity_x, velocity_y;
    uint8_t fraction_x, fraction_y, state;
    cell_value cell; /* At rest. */
} particle;

/* Where particles have landed in a chunk. */
typedef struct landing_site {
    chunk *chunk;
    small_box cells;
} landing_site;

typedef struct particle_system {
    grid *cells;
    ARRAY(particle) list; /* In the order that they left the grid. */
    uint32_t count, held_count;
    /* Since the held ones last looked. Every change sets it, so it only spares searches that would fail. */
    bool room_may_have_changed;

    bool moved;           /* Since the host last took the changes. */
    ARRAY(chunk *) shown; /* The chunks that had particles then. */
    uint32_t shown_count;

    flood_memory search;        /* For landing. */
    ARRAY(landing_site) filled; /* Those that have yet to be woken. */
    uint32_t filled_count;
    byte_array crater; /* For one blast at a time. */
} particle_system;

static inline particle *particle_at(const particle_system *particles, uint32_t index) {
    return particles->list.items + index;
}

static inline int16_t limit_speed(int64_t speed) {
    return (int16_t)clamp_i64(speed, -FASTEST_PARTICLE, FASTEST_PARTICLE);
}

/* In the middle of a cell. */
static inline particle particle_of(scree_point at, cell_value cell, particle_state state) {
    return (particle){at.x, at.y, 0, 0, 128, 128, (uint8_t)state, cell};
}

/* There is room for it. */
static inline void add_particle(particle_system *particles, int32_t x, int32_t y, cell_value cell,
                                int64_t velocity_x, int64_t velocity_y) {
    particle *added = particle_at(particles, particles->count++);
    *added = particle_of((scree_point){x, y}, cell, FLYING);
    added->velocity_x = limit_speed(velocity_x);
    added->velocity_y = limit_speed(velocity_y);
    particles->moved = true;
}

/* One that looks for room at once. */
static inline void add_landing_particle(particle_system *particles, int32_t x, int32_t y, cell_value cell) {
    add_particle(particles, x, y, cell, 0, 0);
    particle_at(particles, particles->count - 1)->state = LANDING;
}

/* Adds one that comes from another set or a file, with only as much of its look as its material has. */
static inline void keep_particle(particle_system *particles, const scree_materials *set, particle kept) {
    const scree_material material = material_of(kept.cell.bits);
    if (material == SCREE_AIR) return;
    kept.cell.bits = cell_of(set, material) | (kept.cell.bits & cell_freedom(set, material) & ~MOTION_PLANES);
    particles->held_count += kept.state == HELD;
    *particle_at(particles, particles->count++) = kept;
}

/* particles.c */
scree_status scree_particles_reserve(particle_system *particles, uint64_t more);
void scree_particles_free(particle_system *particles);
uint64_t scree_particles_hash(const particle_system *particles);
scree_status scree_particles_launch(particle_system *particles, scree_point from, scree_material material,
                                    scree_vector velocity);
scree_status scree_particles_throw(particle_system *particles, scree_area area, scree_vector velocity);

void scree_particles_extinguish(particle_system *particles, const zone *shape);

/* Makes a particle of one loose cell, if it is still of that material and there is memory. */
void scree_particles_lift(particle_system *particles, scree_point at, scree_material material,
                          scree_point velocity);

/* The particles' part of a step. */
void scree_particles_step(particle_system *particles, const crew *team);

/* flight.c. Moves them all. Returns how many are down. */
uint32_t scree_fly_particles(particle_system *particles, const crew *team);

/* settle.c. Moves a point up through powder and liquid to the first air, or gas if it takes that. False if a
 * solid comes first. */
bool scree_find_room_above(const grid *cells, scree_point *at, bool takes_gas);

/* Puts those that are down into the grid, where there is room straight above them. They stay in the list,
 * as air. */
void scree_settle_particles(particle_system *particles, const crew *team);

typedef enum landers { THOSE_DOWN, THOSE_DOWN_OR_HELD, ALL_AT_ONCE } landers;

/* landing.c. Puts particles into the grid, wherever there is room. One that lacks storage waits for the next
 * step. */
scree_status scree_land_particles(particle_system *particles, landers which);

/* footing.c. Moves a solid that has come down towards a place where it can stay. Gives SCREE_BUSY until it is
 * there, or SCREE_NOT_FOUND if it is walled in. */
scree_status scree_find_footing(const grid *cells, particle *coming);

/* blast.c */
typedef enum blast_kind { EXPLOSION, IMPULSE } blast_kind;
scree_status scree_detonate(particle_system *particles, editor *edits, scree_blast blast, blast_kind kind,
                            uint64_t *counts);
