/* The keys of a material in a file. Reading and writing both go by this table. */
#pragma once

#include <scree/materials.h>

typedef enum field_type {
    FIELD_PHASE,
    FIELD_NUMBER,
    FIELD_COUNT,
    FIELD_WIDE_COUNT,
    FIELD_FLAG,
    FIELD_NAME,
    FIELD_TAGS,
    FIELD_COLOR,
    FIELD_PALETTE,
    FIELD_PARENT
} field_type;

typedef struct field {
    char key[16];
    field_type type;
    size_t offset, bytes;
} field;

#define FIELD(key, type, member)                                                                             \
    { key, FIELD_##type, offsetof(scree_material_def, member), sizeof(((scree_material_def *)0)->member) }

static const field material_fields[] = {
    {"parent", FIELD_PARENT, 0, 0},
    FIELD("phase", PHASE, phase),
    FIELD("key", COLOR, key_color),
    FIELD("palette", PALETTE, palette),
    FIELD("glow", NUMBER, glow),
    FIELD("density", NUMBER, density),
    FIELD("viscosity", NUMBER, viscosity),
    FIELD("reach", COUNT, reach_cells),
    FIELD("repose", COUNT, repose_degrees),
    FIELD("hardness", COUNT, hardness),
    FIELD("rubble", NAME, rubble),
    FIELD("tags", TAGS, tags),
    FIELD("reacts_as", NAME, reacts_as),
    FIELD("lifetime", COUNT, lifetime_steps),
    FIELD("becomes", NAME, becomes),
    FIELD("flammability", NUMBER, flammability),
    FIELD("fuel", COUNT, fuel_steps),
    FIELD("needs_air", FLAG, needs_air),
    FIELD("flame", NAME, flame),
    FIELD("flame_chance", NUMBER, flame_chance),
    FIELD("smoke", NAME, smoke),
    FIELD("smoke_chance", NUMBER, smoke_chance),
    FIELD("ash", NAME, ash),
    FIELD("ash_chance", NUMBER, ash_chance),
    FIELD("ignites", FLAG, ignites),
    FIELD("douses", FLAG, douses),
    FIELD("boils_to", NAME, boils_to),
    FIELD("user_data", WIDE_COUNT, user_data),
};

enum { PARENT_FIELD, PHASE_FIELD, KEY_FIELD, MATERIAL_FIELD_COUNT = sizeof material_fields / sizeof(field) };

typedef char word[16];

static const word direction_words[] = {"anywhere", "above", "below", "beside"};

/* As a reaction's output, it leaves the input as it is. */
#define UNCHANGED_WORD "same"
