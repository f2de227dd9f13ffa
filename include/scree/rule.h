/// @file
/// Rules of your own, run by the checkerboard scheduler.
///
/// In each step a rule is called once for each chunk that has one of its subjects among its dirty cells,
/// after the built-in rules, on any thread. It can work a cell at a time, or many times faster on masks. It
/// gets a window: the chunk and SCREE_MAX_REACH cells around it. Windows that are open at the same time never
/// overlap, so a rule needs no locks. Coordinates are the world's.
#ifndef SCREE_RULE_H
#define SCREE_RULE_H

#include "cell.h"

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
    /// The materials that the rule acts on. Null, the default, means all but air, and has it called for every
    /// awake chunk.
    const scree_material *subjects;
    uint32_t subject_count;
    uint64_t reserved[8];
} scree_rule_def;

SCREE_API scree_rule_def scree_rule_def_default(void);

/// Adds a rule after those already added, and wakes all matter so that the rule sees it.
SCREE_API scree_status scree_world_add_rule(scree_world *world, const scree_rule_def *def);

/// Removes the first rule with this function and context, or gives SCREE_NOT_FOUND.
SCREE_API scree_status scree_world_remove_rule(scree_world *world, scree_rule_fn *run, const void *context);

/// The cells to update: the part of the chunk that is near a change.
SCREE_API scree_rect scree_window_dirty(const scree_window *window);

/// The 128 by 128 cells that the window covers.
SCREE_API scree_rect scree_window_bounds(const scree_window *window);

/// The number of steps before this one.
SCREE_API uint64_t scree_window_step(const scree_window *window);

/// SCREE_NO_MATERIAL outside the window, the world or the active areas.
SCREE_API scree_material scree_window_get(const scree_window *window, int32_t x, int32_t y);

/// Whether the cell is falling, or has reacted or been changed by a custom rule in this step. Skip such
/// cells, or one that crosses into another chunk gets a second turn there.
SCREE_API bool scree_window_moved(const scree_window *window, int32_t x, int32_t y);

/// Replaces a cell, which uses its turn. SCREE_OUT_OF_REACH where get gives SCREE_NO_MATERIAL.
SCREE_API scree_status scree_window_set(scree_window *window, int32_t x, int32_t y, scree_material material);

/// All of a cell but its body.
SCREE_API scree_status scree_window_get_cell(const scree_window *window, int32_t x, int32_t y,
                                             scree_cell_info *cell);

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

/// Records a SCREE_EVENT_RULE with a code of your own, if the world watches for those.
SCREE_API scree_status scree_window_emit(scree_window *window, int32_t x, int32_t y, uint32_t code);

/// scree_world_launch, at the end of the step. SCREE_TOO_LARGE past 128 from one chunk in a step.
SCREE_API scree_status scree_window_launch(scree_window *window, int32_t x, int32_t y,
                                           scree_material material, scree_vector velocity);

/// Some cells of the window's own chunk, which starts 32 cells in from its bounds. Each column has its bottom
/// row in bit 0.
typedef struct scree_mask {
    uint64_t columns[SCREE_CHUNK_CELLS];
} scree_mask;

/// Makes a mask of the dirty cells that have not had their turn, falling or not, and that pass a filter. A
/// null filter means the rule's subjects.
///
/// This and the next three return whether any cell is left. For a bad argument none is, and scree_last_error
/// has the cause.
SCREE_API bool scree_window_select(const scree_window *window, const scree_filter *filter, scree_mask *mask);

/// Keeps the cells that have a material at an offset, of up to SCREE_MAX_REACH along each axis.
SCREE_API bool scree_window_keep(const scree_window *window, scree_mask *mask, int32_t dx, int32_t dy,
                                 scree_material material);

/// The same with a filter, for phases, tags and states.
SCREE_API bool scree_window_keep_passing(const scree_window *window, scree_mask *mask, int32_t dx, int32_t dy,
                                         const scree_filter *filter);

/// Keeps each cell with a probability from 0 to 1, and has all of them stay awake.
SCREE_API bool scree_window_roll(scree_window *window, scree_mask *mask, float probability);

/// scree_window_set, on the cell at an offset from each of a mask.
SCREE_API scree_status scree_window_set_mask(scree_window *window, const scree_mask *mask, int32_t dx,
                                             int32_t dy, scree_material material);

/// scree_window_swap, of each cell of a mask with the one at an offset, unless that is of the mask too.
SCREE_API scree_status scree_window_move(scree_window *window, const scree_mask *mask, int32_t dx,
                                         int32_t dy);

#ifdef __cplusplus
}
#endif
#endif
