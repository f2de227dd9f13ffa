/// @file
/// The terrain as chains of edges, for a physics engine. Bodies are not terrain, and a world's walls are.
#ifndef SCREE_OUTLINES_H
#define SCREE_OUTLINES_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SCREE_MAX_OUTLINE_CHUNKS = 1 << 20 }; ///< In the active areas.

/// It has the layout of Box2D's b2Vec2.
typedef struct scree_vertex {
    float x, y;
} scree_vertex;

/// The edge from one vertex to the next, (dx, dy), has the open side towards (dy, -dx), as Box2D wants.
/// No two edges cross or touch, except where one follows the other.
typedef struct scree_chain {
    /// From the chunk's corner, times the scale. A chain that is not a loop goes on in the next chunk, and
    /// its first and last vertices are ghosts: the ones before its start and after its end.
    const scree_vertex *vertices;
    uint32_t vertex_count; ///< At least 4.
    bool is_loop;
    uint64_t reserved[2];
} scree_chain;

/// All the chains of one chunk, which replace any that it had. They lie half a cell up and left of its cells.
typedef struct scree_outline {
    scree_point corner; ///< In cells.
    const scree_chain *chains;
    uint32_t chain_count;
} scree_outline;

typedef struct scree_outline_list {
    const scree_outline *items; ///< Borrowed until the next call that gives some.
    uint32_t count;
} scree_outline_list;

typedef struct scree_outline_def {
    float tolerance_cells; ///< How far an edge may stray from the cells: 0 to 16, default 1, which keeps a
                           ///< straight slope straight.
    float scale;           ///< The physics engine's length for a cell. Default 1.
    bool with_powder;      ///< Whether powder at rest is terrain. Default false.
    uint64_t reserved[4];
} scree_outline_def;

SCREE_API scree_outline_def scree_outline_def_default(void);

/// Gives the chunks of the active areas whose chains changed since the last call, and rebuilds only those
/// whose terrain did, on the world's executor. A chunk that has left the areas comes with no chains. A def
/// that differs from the last one gives every chunk again.
SCREE_API scree_status scree_world_take_outlines(scree_world *world, const scree_outline_def *def,
                                                 scree_outline_list *outlines);

#ifdef __cplusplus
}
#endif
#endif
