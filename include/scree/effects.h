/// @file
/// Particles, explosions, and the events of a step.
///
/// A particle is a cell that has left the grid. It flies in integer arithmetic, glances off walls and
/// ceilings, and rejoins the grid where it comes down. With no room there it is held, until some appears.
/// Particles and held cells are counted and hashed with the rest.
#ifndef SCREE_EFFECTS_H
#define SCREE_EFFECTS_H

#include "query.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SCREE_MAX_PARTICLES = 1 << 24,
    SCREE_MAX_PARTICLE_SPEED = 32, ///< In cells a step along each axis. A greater one is cut to this.
};

/// Adds a new particle of powder, liquid or gas. Its velocity is in cells a step.
SCREE_API scree_status scree_world_launch(scree_world *world, int32_t x, int32_t y, scree_material material,
                                          scree_vector velocity);

/// Lifts the powder and liquid of an area out of the grid, as particles.
SCREE_API scree_status scree_world_throw(scree_world *world, scree_area area, scree_vector velocity);

/// Puts every particle into the grid at once, in the nearest free cell that it can reach.
SCREE_API scree_status scree_world_land_particles(scree_world *world);

typedef struct scree_blast {
    int32_t x, y;
    int32_t radius_cells; ///< Up to SCREE_MAX_BLAST_RADIUS.
    /// What each ray from the centre has to spend. A cell costs its hardness, and shields what is behind it
    /// once a ray cannot pay. 0 means 30 for each cell of radius, which digs half of the radius into stone.
    uint32_t energy;
    float speed; ///< Of loose matter at the centre, in cells a step. 0 means 2 plus a tenth of the radius.
    scree_material
        flame; ///< Scattered through the crater, unless it is air. If it ignites, so does the blast.
    uint64_t reserved[4];
} scree_blast;

/// Destroys the solids that it reaches, or breaks them into rubble, throws powders and liquids, and blows
/// gases away. `counts` may be null. If not, it gets how many cells of each solid went.
SCREE_API scree_status scree_world_explode(scree_world *world, const scree_blast *blast, uint64_t *counts);

/// Throws powders and liquids outward and destroys nothing. Solids shield. A negative speed pulls inward.
SCREE_API scree_status scree_world_impulse(scree_world *world, int32_t x, int32_t y, int32_t radius_cells,
                                           float speed);

/// Bits, so that they can be combined to choose events.
typedef enum scree_event_type {
    SCREE_EVENT_REACTION = 1,
    SCREE_EVENT_IGNITION = 2,
    SCREE_EVENT_EXPLOSION = 4,    ///< One that a reaction set off.
    SCREE_EVENT_PHASE_CHANGE = 8, ///< A cell melted, boiled, froze or condensed.
    SCREE_EVENT_RULE = 16,        ///< One that a custom rule emitted.
} scree_event_type;

typedef struct scree_event {
    scree_event_type type;
    int32_t x, y;            ///< For a reaction, of the first input that is not air.
    scree_material material; ///< What that cell was.
    uint16_t reaction;       ///< Its index in the set's def. 0 for any other type.
    uint32_t code;           ///< What a rule gave.
    uint64_t reserved[4];
} scree_event;

typedef struct scree_event_list {
    const scree_event *items; ///< Borrowed until the next step.
    uint32_t count;
    /// How many more there were: past the capacity, or past 256 in one chunk.
    uint64_t dropped;
} scree_event_list;

/// Chooses which types of event each step records, and how many at most. At first it records none.
SCREE_API scree_status scree_world_watch(scree_world *world, uint32_t types, uint32_t capacity);

/// The events of the last step, in an order that the same calls always repeat: by column of chunks, then
/// upward.
SCREE_API scree_event_list scree_world_events(const scree_world *world);

#ifdef __cplusplus
}
#endif
#endif
