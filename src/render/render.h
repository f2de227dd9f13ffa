/* Cells and particles as pixels. Each checks its arguments, and does what the public call of the same name
 * says. */
#pragma once

#include "base/sort.h"
#include "particles/particles.h"

#include <scree/render.h>

/* All zeroes is empty. */
typedef struct change_list {
    ARRAY(keyed) order;
    ARRAY(scree_rect) rects; /* What the host was last given. */
} change_list;

/* changes.c */
scree_status scree_take_changes(particle_system *particles, change_list *list, scree_rect view,
                                scree_rect_list *changes);

/* render.c */
scree_status scree_render(const particle_system *particles, scree_executor executor,
                          const scree_canvas *canvas);
scree_status scree_render_changes(particle_system *particles, change_list *list, scree_executor executor,
                                  const scree_canvas *canvas, scree_rect_list *changes);

/* Puts the particles over planes that were read for the eye. */
void scree_render_particle_planes(const particle_system *particles, scree_rect rect,
                                  scree_material *materials, uint8_t *shades, size_t stride);
