/// @file
/// Pixel bodies: sprites of solid cells that the host's physics engine moves through the grid.
///
/// Lengths are in cells and time is in steps. A cell's mass is its material's density.
#ifndef SCREE_BODIES_H
#define SCREE_BODIES_H

#include "edit.h"
#include "outlines.h"
#include "query.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SCREE_MAX_BODIES = 65536,
    SCREE_MAX_BODY_SIDE = 512,
    SCREE_MAX_BODY_STRAY = 1024, ///< How far outside the world a body's origin may be.
    SCREE_MIN_BODY_CELLS = 8,    ///< A fragment with fewer crumbles.
    SCREE_MAX_PIECE_VERTICES = 8,
};

/// All zeroes means none. Once a body is gone, a call with its id gives SCREE_NOT_FOUND.
typedef struct scree_body {
    uint32_t index; ///< Below SCREE_MAX_BODIES, and the lowest that was free.
    uint32_t generation;
} scree_body;

/// It is rounded on entry, to 256ths of a cell and 65536ths of a turn.
typedef struct scree_pose {
    scree_vector position; ///< Of the body's origin.
    double angle;          ///< In radians, from x towards y. At most a million either way.
} scree_pose;

typedef struct scree_body_def {
    /// Copied. Its cells, which keep their data, are solids, or else air or SCREE_NO_MATERIAL, which are
    /// see-through. The body's origin is the top left corner of the cell (width / 2, height / 2).
    scree_prefab sprite;
    scree_pose pose;
    uint64_t user_data; ///< The host's own. It is saved, and fragments inherit it.
    uint64_t reserved[4];
} scree_body_def;

typedef struct scree_mass {
    double mass;
    scree_vector centre; ///< From the body's origin, before it is turned.
    double inertia;      ///< About the centre.
} scree_mass;

typedef struct scree_body_info {
    scree_pose pose; ///< The last one set, with its angle within half a turn.
    scree_mass mass;
    scree_rect sprite; ///< The sprite's rectangle, from the body's origin.
    scree_rect cells;  ///< Around the cells that it covers in the world.
    uint32_t cell_count;
    uint64_t user_data;
    uint64_t reserved[4];
} scree_body_info;

/// Puts a body into the world, and displaces the loose matter there.
SCREE_API scree_status scree_body_create(scree_world *world, const scree_body_def *def, scree_body *body,
                                         scree_error *error);

/// Removes a body and its matter.
SCREE_API scree_status scree_body_destroy(scree_world *world, scree_body body);

/// Turns a body into terrain, where the last step put it. Cells that overlap another solid come out on top.
/// SCREE_OUT_OF_REACH while part of it is on a page that a streamed world lacks.
SCREE_API scree_status scree_body_bake(scree_world *world, scree_body body);

/// The next step moves it there. It sweeps the way clear, unless some part of it goes more than 64 cells.
SCREE_API scree_status scree_body_set_pose(scree_world *world, scree_body body, scree_pose pose);

/// Here and below, a body's shape takes in an edit with the next step.
SCREE_API scree_status scree_body_describe(const scree_world *world, scree_body body, scree_body_info *info);

/// Makes a prefab of what is left of the sprite, with the world's allocator.
SCREE_API scree_status scree_body_copy_sprite(const scree_world *world, scree_body body,
                                              scree_prefab *sprite);

/// A convex polygon with a positive area, as Box2D wants one.
typedef struct scree_piece {
    scree_vertex vertices[SCREE_MAX_PIECE_VERTICES]; ///< From the body's origin, times the scale.
    uint32_t vertex_count;
    scree_mass mass; ///< Of the cells that it stands for. It is not scaled.
    uint64_t reserved[2];
} scree_piece;

typedef struct scree_piece_list {
    const scree_piece *items; ///< Borrowed until the next call that gives some.
    uint32_t count;
} scree_piece_list;

/// The shape as convex pieces, which follow its edge to within a cell and a half. No edge is
/// shorter than 0.02 once scaled, as Box2D 3 demands, so at a small scale they may stray by twice that more.
SCREE_API scree_status scree_body_pieces(scree_world *world, scree_body body, float scale,
                                         scree_piece_list *pieces);

/// What the loose matter does to a body.
typedef struct scree_forces {
    scree_vector force; ///< At the centre of mass: the sum of the three below.
    double torque;      ///< About the centre of mass.
    double buoyancy;    ///< Upward.
    double load;        ///< Downward: the weight of what lies on it, up to 64 cells above its top.
    scree_vector drag;  ///< Against its move in the last step. It never takes more than half of that speed.
    double submerged;   ///< The cells of liquid that it displaces.
    uint64_t reserved[8];
} scree_forces;

/// Fills in one entry for each body, on the world's executor. `gravity` is the physics engine's, downward.
SCREE_API scree_status scree_world_body_forces(const scree_world *world, const scree_body *bodies,
                                               uint32_t count, double gravity, scree_forces *forces);

typedef enum scree_body_event_type {
    SCREE_BODY_RESHAPED = 0, ///< Its pieces or its mass changed.
    SCREE_BODY_SPLIT_OFF,    ///< It is a new fragment of `parent`, with the same origin and pose.
    SCREE_BODY_COLLAPSED,    ///< It is new, and was terrain.
    SCREE_BODY_GONE,         ///< Nothing is left of it.
} scree_body_event_type;

typedef struct scree_body_event {
    scree_body_event_type type;
    scree_body body, parent;
    uint64_t reserved[4];
} scree_body_event;

typedef struct scree_body_event_list {
    const scree_body_event *items; ///< Borrowed until the next step.
    uint32_t count;
} scree_body_event_list;

/// What the last step did to bodies. None is dropped. A fragment comes before its parent's own event.
SCREE_API scree_body_event_list scree_world_body_events(const scree_world *world);

/// The body with the next higher index. Start from none, and stop at none.
SCREE_API scree_body scree_world_next_body(const scree_world *world, scree_body after);

/// The body that has a cell, or none. It looks through all bodies if the cell is one's.
SCREE_API scree_body scree_world_body_at(const scree_world *world, int32_t x, int32_t y);

#ifdef __cplusplus
}
#endif
#endif
