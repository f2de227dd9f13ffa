/* What the parts of linking share. */
#pragma once

#include "material/compile.h"

typedef struct linker {
    scree_materials *set;
    const scree_materials_def *def;
    uint32_t entry;
    scree_status status; /* The first failure is kept. */
    scree_error *error;
} linker;

#define BLAME(job, field, ...)                                                                               \
    ((job)->status =                                                                                         \
         (job)->status ? (job)->status                                                                       \
                       : scree_materials_blame((job)->def, (job)->entry, field, (job)->error, __VA_ARGS__))

static inline scree_point speed_of(const float velocity[2]) {
    return (scree_point){(int32_t)(velocity[0] * 256), (int32_t)(velocity[1] * 256)};
}

scree_material scree_link_name(linker *job, const char *field, const char *name, scree_material if_empty);

/* Each needs the materials linked. */
void scree_link_heat(linker *job);
void scree_link_reactions(linker *job);
