/* A material set, compiled into the tables that rules read. */
#pragma once

#include "base/memory.h"

#include <scree/materials.h>

enum { SHADE_BITS = 3, SHADE_COUNT = 1 << SHADE_BITS };

/* What kernels need of a material, kept small so that a whole set stays in cache. */
typedef struct traits {
    float density; /* Only ever compared, so every platform agrees. */
    uint8_t phase;
    uint8_t reach;
    bool shaded; /* A one-colour material keeps shade 0, which lets its chunks become uniform again. */
} traits;

struct scree_materials {
    heap memory;
    size_t bytes;
    uint32_t count;
    uint32_t index_mask;
    scree_material_def *defs;
    traits *traits;
    uint32_t *pixels; /* By material and shade, as R, G, B, A bytes. */
    /* Open-addressed indexes, with SCREE_NO_MATERIAL for a free slot. */
    scree_material *by_name, *by_key_color;
};

static inline bool phase_falls(unsigned phase) {
    return phase == SCREE_PHASE_POWDER || phase == SCREE_PHASE_LIQUID;
}

static inline bool phase_flows(unsigned phase) {
    return phase == SCREE_PHASE_LIQUID || phase == SCREE_PHASE_GAS;
}

static inline bool phase_moves(unsigned phase) {
    return phase_falls(phase) || phase_flows(phase);
}
