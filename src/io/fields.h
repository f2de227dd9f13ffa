/* The keys of a material and of a reaction in a file. Reading and writing both go by these tables. */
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
    FIELD_VELOCITY,
    FIELD_PATTERN,
    FIELD_TEXTURE,
    FIELD_PARENT,
    FIELD_INPUTS,
    FIELD_OUTPUTS,
    FIELD_CHOICES,
    FIELD_DIRECTION,
    FIELD_LIMIT,
    FIELD_CONDITION,
} field_type;

typedef struct field {
    char key[20];
    field_type type;
    size_t offset, bytes;
} field;

#define FIELD_OF(def, key, type, member)                                                                     \
    { key, FIELD_##type, offsetof(def, member), sizeof(((def *)0)->member) }
#define FIELD(key, type, member) FIELD_OF(scree_material_def, key, type, member)
#define REACTION_FIELD(key, type, member) FIELD_OF(scree_reaction_def, key, type, member)

static const field material_fields[] = {
    {"parent", FIELD_PARENT, 0, 0},
    FIELD("phase", PHASE, phase),
    FIELD("key", COLOR, key_color),
    FIELD("palette", PALETTE, palette),
    FIELD("trim", COLOR, trim_color),
    FIELD("texture", TEXTURE, texture),
    FIELD("pattern", PATTERN, pattern),
    FIELD("stain", COLOR, stain_color),
    FIELD("washes", FLAG, washes),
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
    FIELD("temperature", NUMBER, temperature),
    FIELD("conductivity", NUMBER, conductivity),
    FIELD("capacity", NUMBER, capacity),
    FIELD("holds_temperature", FLAG, holds_temperature),
    FIELD("latent_heat", NUMBER, latent_heat),
    FIELD("melts_at", NUMBER, melts_at),
    FIELD("melts_to", NAME, melts_to),
    FIELD("boils_at", NUMBER, boils_at),
    FIELD("freezes_at", NUMBER, freezes_at),
    FIELD("freezes_to", NAME, freezes_to),
    FIELD("condenses_at", NUMBER, condenses_at),
    FIELD("condenses_to", NAME, condenses_to),
    FIELD("ignites_at", NUMBER, ignites_at),
    FIELD("charge_speed", COUNT, charge_speed),
    FIELD("charge_heat", NUMBER, charge_heat),
    FIELD("sparks", FLAG, sparks),
    FIELD("pulse_period", COUNT, pulse_period_steps),
    FIELD("pulse_steps", COUNT, pulse_steps),
    FIELD("windage", NUMBER, windage),
    FIELD("billows", FLAG, billows),
    FIELD("wind", VELOCITY, wind),
    FIELD("wear", NUMBER, wear),
    FIELD("user_data", WIDE_COUNT, user_data),
};

enum {
    PARENT_FIELD,
    PHASE_FIELD,
    KEY_FIELD,
    PALETTE_FIELD,
    TRIM_FIELD,
    TEXTURE_FIELD,
    MATERIAL_FIELD_COUNT = sizeof material_fields / sizeof(field)
};

static const field reaction_fields[] = {
    REACTION_FIELD("inputs", INPUTS, inputs),
    REACTION_FIELD("outputs", OUTPUTS, outputs),
    REACTION_FIELD("chance", NUMBER, chance),
    REACTION_FIELD("choices", CHOICES, choices),
    REACTION_FIELD("direction", DIRECTION, direction),
    REACTION_FIELD("explosion", COUNT, explosion_cells),
    REACTION_FIELD("energy", COUNT, explosion_energy),
    REACTION_FIELD("absent", NAME, absent),
    REACTION_FIELD("min_temperature", LIMIT, min_temperature),
    REACTION_FIELD("max_temperature", LIMIT, max_temperature),
    REACTION_FIELD("burning", CONDITION, burning),
    REACTION_FIELD("charged", CONDITION, charged),
    REACTION_FIELD("min_age", COUNT, min_age_steps),
    REACTION_FIELD("max_growth", COUNT, max_growth),
    REACTION_FIELD("patch", COUNT, patch_cells),
    REACTION_FIELD("velocity", VELOCITY, velocity),
};

enum {
    INPUTS_FIELD,
    OUTPUTS_FIELD,
    CHANCE_FIELD,
    REACTION_FIELD_COUNT = sizeof reaction_fields / sizeof(field)
};

static inline size_t input_count(const scree_reaction_def *def) {
    return def->inputs[2][0] ? 3 : def->inputs[1][0] ? 2 : 1;
}

typedef char word[16];

static const word pattern_words[SCREE_PATTERN_COUNT] = {"none",   "strata", "grain",  "facets",
                                                        "bricks", "plates", "clumps", "veins"};
static const word direction_words[] = {"anywhere", "above", "below", "beside", "left", "right"};

/* As a reaction's output, it leaves the input as it is. */
#define UNCHANGED_WORD "same"
