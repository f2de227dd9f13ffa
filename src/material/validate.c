#include "material/validate.h"

#include "base/error.h"
#include "material/set.h"

#include <float.h>
#include <string.h>

static bool name_is_valid(const char name[SCREE_MAX_NAME_BYTES]) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    return name[0] && memchr(name, '\0', SCREE_MAX_NAME_BYTES) && !name[strspn(name, allowed)];
}

/* What is wrong, or null. */
static const char *fault_of(const scree_material_def *def, const scree_material_def *air) {
    if ((unsigned)def->phase > SCREE_PHASE_GAS) return "its phase is unknown";
    if ((def == air) != (def->phase == SCREE_PHASE_AIR))
        return "the first material, and no other, must be air";
    if (!(def->density > 0 && def->density <= FLT_MAX)) return "its density must be a positive number";
    if (def->phase == SCREE_PHASE_GAS && def->density >= air->density)
        return "a gas must be lighter than air; make a heavy one a liquid";
    if (phase_falls(def->phase) && def->density <= air->density)
        return "a powder or a liquid must be heavier than air";
    if (phase_flows(def->phase) && (def->reach_cells < 1 || def->reach_cells > SCREE_MAX_REACH))
        return "its reach must be 1 to 32 cells";
    if (def->palette_count > SCREE_MAX_PALETTE) return "its palette may have at most 8 colours";
    uint32_t all_colors = def->key_color;
    for (uint32_t i = 0; i < def->palette_count; i++) all_colors |= def->palette[i];
    return all_colors > 0xffffff ? "its colours must be 0xRRGGBB" : NULL;
}

scree_status scree_material_validate(const scree_materials_def *set, uint32_t index, scree_error *error) {
    const scree_material_def *def = &set->materials[index];
    if (!name_is_valid(def->name))
        return FAIL(error, SCREE_BAD_ARGUMENT, "material %u: a name is 1 to 31 letters, digits, '_' or '-'",
                    index);
    const char *fault = fault_of(def, &set->materials[SCREE_AIR]);
    return fault ? FAIL(error, SCREE_BAD_ARGUMENT, "material '%s': %s", def->name, fault) : SCREE_OK;
}
