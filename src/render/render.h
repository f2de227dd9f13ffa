/* Cells and particles as pixels. Each checks its arguments, and does what the public call of the same name
 * says. */
#pragma once

#include "base/sort.h"
#include "particles/particles.h"
#include "render/light.h"

#include <scree/render.h>

/* All zeroes is empty. */
typedef struct change_list {
    ARRAY(keyed) order;
    ARRAY(scree_rect) rects; /* What the host was last given. */
} change_list;

/* What is drawn, and on which threads. */
typedef struct scenery {
    const particle_system *particles;
    const light_map *light;
    scree_executor executor;
} scenery;

static inline uint8_t *canvas_pixel(const scree_canvas *canvas, void *picture, int32_t x, int32_t y) {
    return (uint8_t *)picture + (size_t)((int64_t)y - canvas->rect.y) * canvas->stride_bytes +
           (size_t)((int64_t)x - canvas->rect.x) * sizeof(uint32_t);
}

/* Its own, unless fire hides that. 0 for none. */
static inline uint32_t particle_color(const particle *each) {
    return each->cell.bits & PLANES_OF(BURNING) ? 0 : value_layer(each->cell, LAYER_COLOR);
}

/* changes.c. Notes that a box of the world looks different, though its cells may not be. */
void scree_restyle(grid *cells, box changed);

scree_status scree_take_changes(particle_system *particles, change_list *list, scree_rect view,
                                scree_rect_list *changes);

/* render.c */
scree_status scree_render(scenery from, const scree_canvas *canvas);
scree_status scree_render_changes(scenery from, particle_system *particles, change_list *list,
                                  const scree_canvas *canvas, scree_rect_list *changes);

/* Its material and look. */
unsigned scree_particle_code(const scree_materials *set, const particle *each, bool flat);

/* overlay.c */
void scree_draw_overlay(const grid *cells, const scree_canvas *canvas, box shown);

/* planes.c */
void scree_render_looks(scenery from, scree_rect rect, const scree_look_planes *out);

/* Puts the particles over planes that were read for the eye. */
void scree_render_particle_planes(const particle_system *particles, scree_rect rect,
                                  scree_material *materials, uint8_t *shades, size_t stride);
