/// @file
/// Asking about a world, and moving boxes through it. None of these allocates, and any number of threads may
/// call them at once between steps. A null filter means the ground: solids, and powders at rest.
#ifndef SCREE_QUERY_H
#define SCREE_QUERY_H

#include "area.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SCREE_MAX_BOX_SIDE = 512, SCREE_MAX_MOVE_CELLS = 4096, SCREE_MAX_SEARCH_CELLS = 512 };

/// In cells. The cell (x, y) runs from there up to (x + 1, y + 1).
typedef struct scree_vector {
    double x, y;
} scree_vector;

typedef struct scree_hit {
    scree_point cell;
    scree_point normal; ///< Out of the side that the ray came in by. (0, 0) if it began in the cell.
    scree_vector point;
    double fraction; ///< Of the way from the ray's start to its end.
    scree_material material;
    uint64_t reserved[4];
} scree_hit;

/// Finds the first cell on a segment that passes the filter, or gives SCREE_NOT_FOUND. It cannot slip between
/// two cells that touch at a corner.
SCREE_API scree_status scree_world_raycast(const scree_world *world, scree_vector from, scree_vector to,
                                           const scree_filter *filter, scree_hit *hit);

/// scree_world_count for any area.
SCREE_API scree_status scree_world_count_area(const scree_world *world, scree_area area, uint64_t *counts);

typedef struct scree_tally {
    scree_material material;
    uint64_t count;
} scree_tally;

/// The same counts as a short list, for a hit box: one entry for each material that is there and passes the
/// filter, in order of number. A null filter passes all matter. SCREE_TOO_LARGE if there are more than
/// `capacity`.
SCREE_API scree_status scree_world_tally(const scree_world *world, scree_area area,
                                         const scree_filter *filter, scree_tally *tallies, uint32_t capacity,
                                         uint32_t *count);

/// Whether any cell of a rectangle passes the filter.
SCREE_API scree_status scree_world_overlaps(const scree_world *world, scree_rect rect,
                                            const scree_filter *filter, bool *overlaps);

/// A character, or anything else that is a box. The world's edge blocks it too.
typedef struct scree_mover {
    scree_vector position; ///< Of its top left corner. It covers whole cells, from the one that holds this.
    int32_t width, height;
    int32_t step_cells;           ///< The highest step that it walks up, and that it follows down.
    const scree_filter *blocking; ///< What stops it.

    // What the last move found.
    bool grounded, hit_wall, hit_ceiling;
    float submerged;       ///< The share of its cells that are liquid.
    scree_material liquid; ///< The lowest of those, or air.
    scree_material ground; ///< What it stands on, or air.
    uint64_t reserved[16];
} scree_mover;

/// Moves a box, sliding along what stops it. One that is buried can still move where the way is clear.
SCREE_API scree_status scree_world_move(const scree_world *world, scree_mover *mover, scree_vector by);

/// Finds the place nearest to `wanted`, within a distance, where a box of its size has no cell that passes
/// the filter and, if `on_floor`, is grounded. SCREE_NOT_FOUND if there is none.
SCREE_API scree_status scree_world_find_spot(const scree_world *world, scree_rect wanted,
                                             int32_t radius_cells, bool on_floor, const scree_filter *filter,
                                             scree_point *spot);

#ifdef __cplusplus
}
#endif
#endif
