/* The stages that turn defs into a set. Each reports a fault by the entry and the field that it lies in. */
#pragma once

#include "base/error.h"
#include "material/set.h"

/* Entries are the materials and then the reactions. A field is named as material files name it. */
scree_status scree_materials_blame(const scree_materials_def *def, uint32_t entry, const char *field,
                                   scree_error *error, const char *format, ...) LIKE_PRINTF(5, 6);

/* Checks all that can be said of one entry without looking at the others, air apart. */
scree_status scree_materials_validate(const scree_materials_def *def, uint32_t entry, scree_error *error);

/* Resolves names and tags, once every material is in the set. */
scree_status scree_materials_link(scree_materials *set, const scree_materials_def *def, scree_error *error);

traits scree_traits_of(const scree_material_def *def);

uint32_t scree_palette_color(const scree_material_def *def, uint32_t shade);

/* Into words that are all 0. */
void scree_draw_pattern(scree_pattern pattern, const texture *to);

/* These two come last, in this order. A copy takes its patterns from its original, since each page of a
 * stream makes one. */
scree_status scree_materials_texture(scree_materials *set, const scree_materials_def *def,
                                     const scree_materials *original, scree_error *error);
void scree_materials_paint(scree_materials *set);
