#include "world/world.h"

scree_outline_def scree_outline_def_default(void) {
    return (scree_outline_def){.tolerance_cells = 1, .scale = 1};
}

scree_status scree_world_take_outlines(scree_world *world, const scree_outline_def *def,
                                       scree_outline_list *outlines) {
    scree_status status = def && outlines && RESERVED_IS_ZERO(def) ? world_check(world) : SCREE_BAD_ARGUMENT;
    if (status != SCREE_OK) return status;
    if (!(def->tolerance_cells >= 0 && def->tolerance_cells <= 16) || !is_scale(def->scale))
        return SCREE_BAD_ARGUMENT;
    status = scree_atlas_update(&world->outlines, &world->cells, *def, world->executor);
    if (status != SCREE_OK) return status;
    return scree_atlas_publish(&world->outlines, &world->memory, outlines) ? SCREE_OK : SCREE_OUT_OF_MEMORY;
}
