/* What the materials in a world ask of a step. A world of sand pays nothing for water or fire, and a set of
 * thousands costs only for those that are used. */
#pragma once

#include "grid/plane_table.h"

typedef struct material_usage {
    int moving_planes;               /* Planes from this one on are zero in every cell that moves. */
    int material_planes;             /* The same for every cell, up to the solid plane. */
    uint32_t falling_bits, gas_bits; /* The planes that a powder or liquid may have set, and a gas. */
    int down_reach, up_reach;        /* The farthest sideways look of a falling material, and of a gas. */
    int rule_reach;                  /* The farthest look of a custom rule, in any direction. */
    scree_point wind_reach;          /* How far a change can give or take shelter. */
    bool liquids, chemistry; /* Whether there is anything to level, and anything that can age or react. */
    bool fire, heat, charge; /* Whether anything can set a fire, drive a flow of heat, and start a pulse. */
    /* Whether there are materials that can change their temperature, start pulses, count their age, count
     * generations, and wear. */
    bool conductors, batteries, ages, grows, wears;
    bool stains;                        /* Whether a solid can have a stain. */
    bool colored_solids, colored_loose; /* Whether there are textures with too many colours for a shade. */
    bool heavy_gas, billows, windborne;
    int32_t hottest;                            /* The highest temperature that a material starts at. */
    uint64_t present[SCREE_MAX_MATERIALS / 64]; /* Every material that was placed, or can come of those. */
    uint64_t inputs[SELECTOR_COUNT / 64];       /* The inputs of reactions that those can stand for. */
} material_usage;

/* Those of some planes that can be set so far. */
static inline uint32_t planes_in_play(const material_usage *used, uint32_t planes) {
    return used->fire ? planes : planes & ~PLANES_OF(BURNING);
}

material_usage scree_usage_of_air(void);

/* Takes in a material, and all that it can lead to with those already there. */
void scree_usage_admit(material_usage *used, const scree_materials *set, scree_material material);

/* What a host can bring about without any material that would. */
enum { CAUSES_FIRE = 1, CAUSES_HEAT = 2, CAUSES_CHARGE = 4, CAUSES_STAINS = 8 };

static inline unsigned usage_causes(const material_usage *used) {
    return (used->fire ? CAUSES_FIRE : 0u) | (used->heat ? CAUSES_HEAT : 0u) |
           (used->charge ? CAUSES_CHARGE : 0u) | (used->stains ? CAUSES_STAINS : 0u);
}

/* Those that a cell with some layers needs. */
static inline unsigned causes_of_layers(unsigned layers) {
    return (layers & LAYER_SET(HEAT) ? CAUSES_HEAT : 0u) | (layers & LAYER_SET(CHARGE) ? CAUSES_CHARGE : 0u) |
           (layers & LAYER_SET(STAIN) ? CAUSES_STAINS : 0u);
}

void scree_usage_add_causes(material_usage *used, const scree_materials *set, unsigned causes);
