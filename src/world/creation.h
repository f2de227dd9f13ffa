/* Ways of making things that the core and the file library share. They use the public API alone. */
#pragma once

#include "base/error.h"

#include <scree/state.h>

/* A null set stands for the defaults. */
static inline scree_status copy_materials(const scree_materials *set, scree_allocator allocator,
                                          scree_materials **copy, scree_error *error) {
    scree_materials_def def = set ? scree_materials_describe(set) : scree_materials_def_default();
    def.allocator = allocator;
    return scree_materials_create(&def, copy, error);
}

/* An empty world with the settings of one def, and what the host lends in the other. The caller destroys it
 * even after a failure. */
static inline scree_status create_for_loading(scree_world_def settings, const scree_load_def *lent,
                                              scree_world **world, scree_error *error) {
    settings.materials = lent->materials;
    settings.executor = lent->executor;
    settings.simd = lent->simd;
    settings.allocator = lent->allocator;
    scree_status status = scree_world_create(&settings, world, error);
    if (status != SCREE_OK) return status;
    for (uint32_t i = 0; i < lent->rule_count && status == SCREE_OK; i++)
        status = scree_world_add_rule(*world, lent->rules ? lent->rules + i : NULL);
    return status == SCREE_OK ? status : fail_plainly(error, status);
}
