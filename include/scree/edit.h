/// @file
/// Changing many cells at once. An edit wakes only around the cells that it changed.
///
/// Where a call takes `counts`, that may be null. If not, it has an entry for each material of the set, and
/// gets how many cells of each were replaced.
#ifndef SCREE_EDIT_H
#define SCREE_EDIT_H

#include "area.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Sets the cells of an area that pass a filter. A null filter passes all.
SCREE_API scree_status scree_world_paint(scree_world *world, scree_area area, scree_material material,
                                         const scree_filter *filter, uint64_t *counts);

/// Paints air.
SCREE_API scree_status scree_world_dig(scree_world *world, scree_area area, const scree_filter *filter,
                                       uint64_t *counts);

/// Paints at most `max_cells` cells, from the bottom up, as from a bucket. A null filter passes air alone.
SCREE_API scree_status scree_world_pour(scree_world *world, scree_area area, scree_material material,
                                        uint64_t max_cells, const scree_filter *filter, uint64_t *counts);

/// What new cells are made with. All zeroes is a default for each field after the first.
typedef struct scree_brush {
    scree_material material;
    uint32_t data;
    uint64_t max_cells; ///< If not 0, it pours that many at most, and a null filter passes air alone.
    /// Of a powder or a liquid, in cells a step: up to 6.5 sideways and 8 downward. A cell cannot rise; throw
    /// it for that.
    float velocity_x, velocity_y;
    uint64_t reserved[7];
} scree_brush;

/// scree_world_paint or scree_world_pour, with a brush.
SCREE_API scree_status scree_world_paint_with(scree_world *world, scree_area area, const scree_brush *brush,
                                              const scree_filter *filter, uint64_t *counts);

/// Replaces the cells of one material that are joined to (x, y) by their sides, as far as `within` goes.
/// A region of more than 16384 chunks is too large.
SCREE_API scree_status scree_world_flood(scree_world *world, int32_t x, int32_t y, scree_rect within,
                                         scree_material material, uint64_t *counts);

/// Sets fire to every cell of an area that can burn.
SCREE_API scree_status scree_world_ignite(scree_world *world, scree_area area);

/// Puts out every burning cell and particle of an area, and removes its flames: the gases that ignite.
SCREE_API scree_status scree_world_extinguish(scree_world *world, scree_area area);

/// A rectangle of materials to paste, whose cells the host may change. SCREE_NO_MATERIAL is see-through.
typedef struct scree_prefab {
    int32_t width, height;
    scree_material *cells; ///< Row after row.
    scree_allocator allocator;
    uint32_t *data;   ///< Optional: the host's data for each cell.
    uint32_t *colors; ///< Optional: each cell's own colour, as scree/color.h has it.
    uint8_t *shades; ///< Optional: each cell's shade, 0 to 7. Without them, cells are shaded as new ones are.
    uint32_t *stains; ///< Optional: what scree_world_copy found. Its numbers mean nothing to the host.
    uint64_t reserved[4];
} scree_prefab;

/// Makes one that is all see-through, of at most 16384 by 16384 cells. One around the host's own cells needs
/// no call: fill in the struct.
SCREE_API scree_status scree_prefab_create(int32_t width, int32_t height, scree_allocator allocator,
                                           scree_prefab *prefab);

/// Gives one that a call made data, all 0, unless it has some.
SCREE_API scree_status scree_prefab_add_data(scree_prefab *prefab);

/// The same for colours.
SCREE_API scree_status scree_prefab_add_colors(scree_prefab *prefab);

/// For one that a call made. Accepts null.
SCREE_API void scree_prefab_destroy(scree_prefab *prefab);

/// Makes a prefab of a rectangle, with the world's allocator. What fails the filter is see-through, and a
/// null filter passes all. It has shades, data if the world has, and colours and stains if there may be any.
SCREE_API scree_status scree_world_copy(scree_world *world, scree_rect rect, const scree_filter *filter,
                                        scree_prefab *prefab);

/// Puts a prefab's corner at (x, y), over the cells that pass a filter. A null filter passes all.
SCREE_API scree_status scree_world_paste(scree_world *world, const scree_prefab *prefab, int32_t x, int32_t y,
                                         const scree_filter *filter);

#ifdef __cplusplus
}
#endif
#endif
