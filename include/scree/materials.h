/// @file
/// Materials are data: no rule knows one by name.
#ifndef SCREE_MATERIALS_H
#define SCREE_MATERIALS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A material's position in its set.
typedef uint16_t scree_material;

enum {
    SCREE_AIR = 0,              ///< The first material of every set.
    SCREE_NO_MATERIAL = 0xffff, ///< An unknown name, or a cell outside the world.
    SCREE_MAX_MATERIALS = 4096,
    SCREE_MAX_NAME_BYTES = 32, ///< With the terminating zero.
    SCREE_MAX_PALETTE = 8,
    SCREE_MAX_REACH = 32,
};

typedef enum scree_phase {
    SCREE_PHASE_AIR = 0, ///< Empty space. Only the first material has this phase.
    SCREE_PHASE_SOLID,   ///< Never moves.
    SCREE_PHASE_POWDER,  ///< Falls, sinks through lighter liquids and piles up.
    SCREE_PHASE_LIQUID,  ///< Falls, sinks through lighter liquids and flows.
    SCREE_PHASE_GAS,     ///< Rises through air and heavier gases, and flows along ceilings.
} scree_phase;

typedef struct scree_material_def {
    char name[SCREE_MAX_NAME_BYTES]; ///< Letters, digits, '_' and '-'. Case is ignored in look-ups.
    scree_phase phase;
    /// In kg/m³. A gas is lighter than air, and a powder or a liquid is heavier.
    float density;
    /// How far a liquid or gas looks sideways for a way down or up: 1 to SCREE_MAX_REACH.
    uint32_t reach_cells;
    uint32_t key_color; ///< 0xRRGGBB. Stands for the material in a scene; unique in its set.
    /// 0xRRGGBB. Each cell keeps one of eight shades, spread evenly along these colours.
    uint32_t palette[SCREE_MAX_PALETTE];
    uint32_t palette_count; ///< 0 uses the key colour.
} scree_material_def;

/// A checked, immutable set of materials. Any thread may read one.
typedef struct scree_materials scree_materials;

typedef struct scree_materials_def {
    const scree_material_def *materials; ///< Copied. The first is air.
    uint32_t material_count;
    scree_allocator allocator;
} scree_materials_def;

/// A nameless material of the given phase, with usual values for the rest.
SCREE_API scree_material_def scree_material_def_default(scree_phase phase);

/// The default set, whose arrays live as long as the library.
SCREE_API scree_materials_def scree_materials_def_default(void);

SCREE_API scree_status scree_materials_create(const scree_materials_def *def, scree_materials **materials,
                                              scree_error *error);

/// Accepts null.
SCREE_API void scree_materials_destroy(scree_materials *materials);

/// A def that makes the same set again. Its arrays are borrowed from the set.
SCREE_API scree_materials_def scree_materials_describe(const scree_materials *materials);

SCREE_API uint32_t scree_materials_count(const scree_materials *materials);

/// The definition, borrowed from the set; null for an unknown material.
SCREE_API const scree_material_def *scree_materials_get(const scree_materials *materials,
                                                        scree_material material);

/// SCREE_NO_MATERIAL if the set has no such name.
SCREE_API scree_material scree_materials_find(const scree_materials *materials, const char *name);

/// SCREE_NO_MATERIAL if no material has this key colour.
SCREE_API scree_material scree_materials_find_key(const scree_materials *materials, uint32_t key_color);

/// The colour of one of a material's eight shades, as 0xRRGGBB. 0 for an unknown material or shade.
SCREE_API uint32_t scree_materials_color(const scree_materials *materials, scree_material material,
                                         uint32_t shade);

#ifdef __cplusplus
}
#endif
#endif
