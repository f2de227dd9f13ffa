/// @file
/// Cells as pixels. Drawing uses the world's executor, and shows flying particles too.
#ifndef SCREE_RENDER_H
#define SCREE_RENDER_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The order of a pixel's four bytes in memory.
typedef enum scree_pixel_format { SCREE_RGBA = 0, SCREE_BGRA } scree_pixel_format;

/// The host's picture of a rectangle of the world, one pixel a cell. All zeroes is a default for each field
/// after the first three.
typedef struct scree_canvas {
    scree_rect rect;
    /// Air has its palette's colour and an alpha of 0. What is translucent is mixed with that colour, so the
    /// picture is right with its alpha ignored.
    /// Outside the world, all four bytes are 0.
    void *pixels;
    size_t stride_bytes;
    scree_pixel_format format;
    /// Optional: a second picture with the same stride, of the light that cells give off, for a bloom pass.
    void *glow;
    /// For debugging: tints each awake chunk by its pass, and outlines chunks and dirty rectangles.
    bool overlay;
    /// Tints each cell by its temperature: blue below 0, then red, yellow and white over it.
    bool temperature_overlay;
    bool flat;           ///< Leaves out trim, depth, foam and clouds: each cell is its own colour.
    bool straight_alpha; ///< Mixes in no air, for a host that blends the picture over its own.
    bool lit;            ///< Multiplies by the light map, where there is one. See scree/light.h.
    /// Optional: a picture with the same format and stride to draw over, which is lit too. The result is
    /// opaque.
    const void *background;
    uint64_t reserved[16];
} scree_canvas;

SCREE_API scree_status scree_world_render(const scree_world *world, const scree_canvas *canvas);

/// Rectangles in the world's coordinates, borrowed until the next call that gives some.
typedef struct scree_rect_list {
    const scree_rect *items;
    uint32_t count;
} scree_rect_list;

/// Gives what may look different in a view since it was last taken: at most one rectangle for each chunk,
/// from the top down, which may stick out of the view. Changes elsewhere keep adding up. Take them before
/// drawing a view whole.
SCREE_API scree_status scree_world_take_changes(scree_world *world, scree_rect view,
                                                scree_rect_list *changes);

/// Takes the changes and draws just those, into a canvas that was up to date before. Upload only them:
/// they are clipped to the canvas.
/// With an overlay on, the whole canvas counts as changed.
SCREE_API scree_status scree_world_render_changes(scree_world *world, const scree_canvas *canvas,
                                                  scree_rect_list *changes);

/// The raw planes, for a shader: each cell's material, and its shade as scree_materials_color takes it.
/// Outside the world they are SCREE_NO_MATERIAL and 0.
SCREE_API scree_status scree_world_render_planes(const scree_world *world, scree_rect rect,
                                                 scree_material *materials, uint8_t *shades,
                                                 size_t stride_cells);

/// All that a shader needs for the full look. Each is optional, with rows `stride_cells` apart.
typedef struct scree_look_planes {
    scree_material *materials; ///< A cloud spills over the air around it.
    uint8_t *looks;            ///< As scree_materials_look takes them.
    uint32_t *colors; ///< 0xAARRGGBB to lay over that: a cell's own colour, a stain and a charge. 0 for none.
    size_t stride_cells;
    uint64_t reserved[4];
} scree_look_planes;

SCREE_API scree_status scree_world_render_looks(const scree_world *world, scree_rect rect,
                                                const scree_look_planes *planes);

#ifdef __cplusplus
}
#endif
#endif
