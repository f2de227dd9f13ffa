#pragma once

#include <scree/materials.h>

/* Checks all that can be said of one material without looking at the others, air apart. */
scree_status scree_material_validate(const scree_materials_def *set, uint32_t index, scree_error *error);
