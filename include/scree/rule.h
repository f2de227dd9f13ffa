/// @file
/// Rules of your own, run by the checkerboard scheduler.
///
/// In each step a rule is called once for each awake chunk, after the built-in rules, on any thread.
/// It gets a window: the chunk and SCREE_MAX_REACH cells around it. Windows that are open at the same
/// time never overlap, so a rule needs no locks. Coordinates are the world's.
#ifndef SCREE_RULE_H
#define SCREE_RULE_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SCREE_MAX_RULES = 32 };

/// Valid only during the call that it is passed to.
typedef struct scree_window scree_window;

/// To keep results repeatable, a rule reads only its window and data that no rule writes.
typedef void scree_rule_fn(void *context, scree_window *window);

typedef struct scree_rule_def {
    scree_rule_fn *run;
    void *context;
    /// A change wakes the cells this near to it: 1 (the default) to SCREE_MAX_REACH.
    /// Give the farthest that the rule looks from the cell that it updates.
    uint32_t wake_cells;
    /// The materials that the rule acts on. Wide, uniform stretches of any other stay asleep and take
    /// no storage. Null, the default, means all but air.
    const scree_material *subjects;
    uint32_t subject_count;
    uint64_t reserved[8];
} scree_rule_def;

SCREE_API scree_rule_def scree_rule_def_default(void);

/// Adds a rule after those already added, and wakes all matter so that the rule sees it.
SCREE_API scree_status scree_world_add_rule(scree_world *world, const scree_rule_def *def);

/// The cells to update: the part of the chunk that is near a change.
SCREE_API scree_rect scree_window_dirty(const scree_window *window);

/// The 128 by 128 cells that the window covers.
SCREE_API scree_rect scree_window_bounds(const scree_window *window);

/// The number of steps before this one.
SCREE_API uint64_t scree_window_step(const scree_window *window);

/// SCREE_NO_MATERIAL outside the window, the world or the active areas.
SCREE_API scree_material scree_window_get(const scree_window *window, int32_t x, int32_t y);

/// Whether the cell is falling or has had its turn in this step. Skip such cells, or one that crosses
/// into another chunk gets a second turn there.
SCREE_API bool scree_window_moved(const scree_window *window, int32_t x, int32_t y);

/// Replaces a cell, which uses its turn. SCREE_OUT_OF_REACH where get gives SCREE_NO_MATERIAL.
SCREE_API scree_status scree_window_set(scree_window *window, int32_t x, int32_t y, scree_material material);

/// The host's data on a cell. 0 where get gives SCREE_NO_MATERIAL.
SCREE_API uint32_t scree_window_get_data(const scree_window *window, int32_t x, int32_t y);

/// Changes it, which does not use the cell's turn. Air is left without any.
SCREE_API scree_status scree_window_set_data(scree_window *window, int32_t x, int32_t y, uint32_t data);

/// Exchanges two cells with their shades, speeds and data, which uses the turns of both. A body's cell is out
/// of reach.
SCREE_API scree_status scree_window_swap(scree_window *window, int32_t x, int32_t y, int32_t other_x,
                                         int32_t other_y);

/// 64 random bits that depend only on the seed, the step, the rule, the position and `draw`.
SCREE_API uint64_t scree_window_random(const scree_window *window, int32_t x, int32_t y, uint32_t draw);

/// Keeps a cell dirty for the next step. Call it when something could have happened but did not.
SCREE_API scree_status scree_window_stay_awake(scree_window *window, int32_t x, int32_t y);

#ifdef __cplusplus
}
#endif
#endif
