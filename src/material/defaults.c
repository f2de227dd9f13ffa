/* The default materials. This is the only place in the library that names one. */
#include "base/bits.h"

#include <scree/materials.h>

#define PALETTE(...)                                                                                         \
    .palette = {__VA_ARGS__}, .palette_count = sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

enum { LIQUID_REACH = 16, GAS_REACH = 8 };

static const scree_material_def defaults[] = {
    {"air", SCREE_PHASE_AIR, 1.2f, .key_color = 0x000000, PALETTE(0x12141c)},
    {"stone", SCREE_PHASE_SOLID, 2600, .key_color = 0x808080, PALETTE(0x4a4e5a, 0x5d6270)},
    {"sand", SCREE_PHASE_POWDER, 1600, .key_color = 0xe0c060, PALETTE(0xc9a24f, 0xe2c070, 0xf0d894)},
    {"water", SCREE_PHASE_LIQUID, 1000, LIQUID_REACH, .key_color = 0x2060e0, PALETTE(0x2f7fd6)},
    {"oil", SCREE_PHASE_LIQUID, 850, LIQUID_REACH, .key_color = 0x604020, PALETTE(0x5a3d2b)},
    {"gas", SCREE_PHASE_GAS, 0.7f, GAS_REACH, .key_color = 0x80c080, PALETTE(0x4f7d55)},
};

scree_material_def scree_material_def_default(scree_phase phase) {
    for (size_t i = 0; i < COUNT_OF(defaults); i++)
        if (defaults[i].phase == phase)
            return (scree_material_def){
                .phase = phase, .density = defaults[i].density, .reach_cells = defaults[i].reach_cells};
    return (scree_material_def){.phase = phase};
}

scree_materials_def scree_materials_def_default(void) {
    return (scree_materials_def){.materials = defaults, .material_count = COUNT_OF(defaults)};
}
