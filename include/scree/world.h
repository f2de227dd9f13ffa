/// @file
/// A world of cells, and the step that moves them.
///
/// Calls that take a const world may run on many threads at once, between steps. Any other call needs
/// the world to itself. From the start of a step to its end every call is refused, with SCREE_BUSY where it
/// has a status, but for those that give the bounds, the seed or the materials.
#ifndef SCREE_WORLD_H
#define SCREE_WORLD_H

#include "materials.h"
#include "threads.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SCREE_CHUNK_CELLS = 64,           ///< The side of a chunk.
    SCREE_COORDINATE_LIMIT = 1 << 29, ///< An unbounded world runs from minus this up to this.
    SCREE_MAX_EDIT_SIDE = 1 << 17,    ///< The longest side, after clipping, of an edit that adds matter.
    SCREE_MAX_ACTIVE_AREAS = 64,
    SCREE_MAX_ISLAND_SIDE = 512,
};

typedef struct scree_world scree_world;

/// What becomes of an island: terrain that the removal of a cell leaves joined, by its sides, to no wall.
typedef enum scree_collapse {
    SCREE_COLLAPSE_NONE = 0,  ///< It floats.
    SCREE_COLLAPSE_TO_RUBBLE, ///< Each cell becomes its material's rubble. One without any falls as a
                              ///< particle.
    SCREE_COLLAPSE_TO_BODIES, ///< It becomes a body, for the host to move. A tiny one becomes rubble.
} scree_collapse;

typedef struct scree_world_def {
    /// A bounded world runs from (0, 0), with walls around it. Default 1024 by 1024.
    int32_t width_cells, height_cells;
    /// Ignores the size. Only the active areas are simulated, and there are none at first.
    bool unbounded;
    uint64_t seed;
    /// In 256ths of a cell a step, each step: 1 to 256, default 64. Falls top out at 8 cells a step.
    uint32_t gravity;
    bool levelling;                   ///< Whether liquids find their level. Default true.
    const scree_materials *materials; ///< Copied. Null means the default set.
    scree_executor executor;          ///< By default, the calling thread alone.
    scree_simd simd;
    scree_allocator allocator;
    scree_collapse collapse;
    /// An island that is wider or taller stays up. At most SCREE_MAX_ISLAND_SIDE; 0, the default, means 256.
    int32_t island_side_cells;
    /// How many bits of the host's own data a cell has: 0, the default, to 32. See scree/cell.h.
    uint32_t data_bits;
    /// Whether matter keeps its sideways speed, and lakes have currents. Default true.
    bool momentum;
    uint64_t reserved[16];
} scree_world_def;

/// The parts of a step, in order up to the effects. A later release may add more, after these.
typedef enum scree_step_phase {
    SCREE_STEP_PREPARE = 0, ///< Plans levelling, lists the awake chunks and reserves storage.
    SCREE_STEP_LEVEL,       ///< Moves liquids from high surfaces to low openings.
    SCREE_STEP_GRAVITY,     ///< Straight falling.
    SCREE_STEP_PASSES,      ///< The four checkerboard passes.
    SCREE_STEP_FINISH,      ///< Turns what changed into the next step's dirty rectangles.
    SCREE_STEP_EFFECTS,     ///< Explosions, events, bodies, collapse and particles.
    SCREE_STEP_MOMENTUM,    ///< Currents and sideways flight. It runs between gravity and the passes.
    SCREE_STEP_HEAT,        ///< Heat, charge and age. It runs before levelling.
    SCREE_STEP_RULES,       ///< Custom rules. They run after the passes.
    SCREE_STEP_PHASE_COUNT,
} scree_step_phase;

enum { SCREE_MAX_STEP_PHASES = 16 };

typedef struct scree_stats {
    uint64_t steps;
    uint64_t awake_chunks;     ///< After the last step; at least 1 if anything has changed since.
    uint64_t flying_particles; ///< When both are 0, all is at rest.
    uint64_t held_particles;
    uint64_t bodies;
    uint64_t stored_chunks;                   ///< Chunks that hold cells. A uniform chunk holds none.
    uint64_t memory_bytes;                    ///< All that the world has from its allocator.
    uint64_t phase_ns[SCREE_MAX_STEP_PHASES]; ///< Wall time in the last step.
    scree_simd simd;                          ///< The instruction set in use.
    uint64_t reserved[16];
} scree_stats;

SCREE_API scree_world_def scree_world_def_default(void);

/// Makes a world of air.
SCREE_API scree_status scree_world_create(const scree_world_def *def, scree_world **world,
                                          scree_error *error);

/// Accepts null.
SCREE_API void scree_world_destroy(scree_world *world);

/// Advances one step. Allocates only at a new peak of activity; if that fails, nothing has moved.
/// The exception is a particle, a body or an island that lacks storage, which waits for the next step.
SCREE_API scree_status scree_world_step(scree_world *world);

/// Takes effect from the next step, and never changes a result.
SCREE_API scree_status scree_world_set_executor(scree_world *world, scree_executor executor);

/// Changes the def's two fields. Terrain that was removed while there was no collapse brings nothing down.
SCREE_API scree_status scree_world_set_collapse(scree_world *world, scree_collapse collapse,
                                                int32_t island_side_cells);

/// Changes the material set of a running world, matching materials by name. Their numbers may change, so look
/// them up again. A set that lacks a material which some cell has is refused.
SCREE_API scree_status scree_world_set_materials(scree_world *world, const scree_materials *materials,
                                                 scree_error *error);

/// What the cells of a material become if a new set lacks it. "air" removes them.
typedef struct scree_replacement {
    const char *from, *to;
} scree_replacement;

/// scree_world_set_materials, with replacements.
SCREE_API scree_status scree_world_migrate_materials(scree_world *world, const scree_materials *materials,
                                                     const scree_replacement *replacements,
                                                     uint32_t replacement_count, scree_error *error);

/// Replaces the areas that are simulated. They are rounded outward to whole chunks, and may overlap.
/// Matter waits at their edge. Cells outside can still be read and written.
/// A bounded world starts with one area, which covers it.
SCREE_API scree_status scree_world_set_active_areas(scree_world *world, const scree_rect *areas,
                                                    uint32_t area_count);

/// The cells that exist. Calls clip to this.
SCREE_API scree_rect scree_world_bounds(const scree_world *world);

/// A def that makes an empty world with the settings that this one has now. Its material set is borrowed.
SCREE_API scree_world_def scree_world_describe(const scree_world *world);

SCREE_API uint64_t scree_world_seed(const scree_world *world);

/// The world's own copy of its material set.
SCREE_API const scree_materials *scree_world_materials(const scree_world *world);

/// Short for scree_materials_find on the world's set.
SCREE_API scree_material scree_world_material(const scree_world *world, const char *name);

/// SCREE_NO_MATERIAL outside the world.
SCREE_API scree_material scree_world_get(const scree_world *world, int32_t x, int32_t y);

/// Places a cell at rest. A cell that already has the material is left as it is, here and below.
SCREE_API scree_status scree_world_set(scree_world *world, int32_t x, int32_t y, scree_material material);

/// Sets every cell of a rectangle. Whole chunks take no cell storage.
SCREE_API scree_status scree_world_fill(scree_world *world, scree_rect rect, scree_material material);

/// Copies a rectangle out, with rows `stride_cells` apart. Cells outside the world are SCREE_NO_MATERIAL.
SCREE_API scree_status scree_world_read(const scree_world *world, scree_rect rect, scree_material *cells,
                                        size_t stride_cells);

/// Copies a rectangle in. SCREE_NO_MATERIAL leaves a cell as it is.
SCREE_API scree_status scree_world_write(scree_world *world, scree_rect rect, const scree_material *cells,
                                         size_t stride_cells);

/// Counts a rectangle's cells by material, and the particles and bodies' hidden cells over them. `counts` has
/// one entry for each material of the set.
SCREE_API scree_status scree_world_count(const scree_world *world, scree_rect rect, uint64_t *counts);

/// Has the next step look at a rectangle again. Edits do this themselves; it is for custom rules whose
/// outside inputs changed.
SCREE_API scree_status scree_world_wake(scree_world *world, scree_rect rect);

/// A hash of every cell's material, shade, speed, states and data, and of the currents, particles and bodies.
/// It is equal across threads, CPUs and platforms, and stays the same while a world is at rest. It costs in
/// proportion to the particles, the bodies and the chunks that changed since the last call. It is a sum over
/// pages and bodies, and 0 for an empty world.
SCREE_API uint64_t scree_world_hash(scree_world *world);

SCREE_API scree_stats scree_world_stats(const scree_world *world);

#ifdef __cplusplus
}
#endif
#endif
