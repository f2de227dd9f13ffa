#include "material/compile.h"

#include <stdarg.h>
#include <string.h>

scree_status scree_materials_blame(const scree_materials_def *def, uint32_t entry, const char *field,
                                   scree_error *error, const char *format, ...) {
    if (!error) error = scree_last_error();
    char cause[400];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    error->index = entry;

    if (entry < def->material_count)
        return FAIL_AT(error, SCREE_BAD_ARGUMENT, field, "material '%.32s': %s", def->materials[entry].name,
                       cause);
    const scree_reaction_def *blamed = &def->reactions[entry - def->material_count];
    return FAIL_AT(error, SCREE_BAD_ARGUMENT, field, "reaction of %.36s%s%.36s: %s", blamed->inputs[0],
                   blamed->inputs[1][0] ? " and " : "", blamed->inputs[1], cause);
}

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
#define IS_MADE_OF(text, letters) (memchr(text, '\0', sizeof(text)) && !(text)[strspn(text, letters)])

typedef struct requirement {
    bool met;
    const char *field, *otherwise;
} requirement;

static bool is_chance(float value) {
    return value == 0 || (value >= 1e-9f && value <= 1);
}

static scree_status check_all(const scree_materials_def *def, uint32_t entry, const requirement *requirements,
                              size_t count, scree_error *error) {
    for (size_t i = 0; i < count; i++)
        if (!requirements[i].met)
            return scree_materials_blame(def, entry, requirements[i].field, error, "%s %s",
                                         requirements[i].field, requirements[i].otherwise);
    return SCREE_OK;
}

static const char bad_name[] = "must be up to 31 letters, digits, '_' or '-'";
static const char bad_chance[] = "must be 0, or from a billionth to 1";

static const char bad_share[] = "must be from 0 to 1";
static const char bad_temperature[] = "must be from -273 to 3000 degrees";

static bool is_between(float value, float least, float most) {
    return value >= least && value <= most;
}

static bool is_temperature(float degrees) {
    return is_between(degrees, SCREE_MIN_TEMPERATURE, SCREE_MAX_TEMPERATURE);
}

static bool is_velocity(const float velocity[2], float most) {
    return is_between(velocity[0], -most, most) && is_between(velocity[1], -most, most);
}

/* Heat, electricity, wind and wear. */
static scree_status validate_physics(const scree_materials_def *set, uint32_t entry, scree_error *error) {
    const scree_material_def *def = &set->materials[entry];
    const bool is_air = entry == SCREE_AIR;
    const requirement requirements[] = {
        {is_temperature(def->temperature), "temperature", bad_temperature},
        {is_between(def->conductivity, 0, 1), "conductivity", bad_share},
        {def->capacity == 0 || is_between(def->capacity, 1, 16), "capacity", "must be from 1 to 16"},
        {is_between(def->latent_heat, 0, SCREE_MAX_TEMPERATURE), "latent_heat",
         "must be from 0 to 3000 degrees"},
        {is_temperature(def->melts_at), "melts_at", bad_temperature},
        {is_temperature(def->boils_at), "boils_at", bad_temperature},
        {is_temperature(def->freezes_at), "freezes_at", bad_temperature},
        {is_temperature(def->condenses_at), "condenses_at", bad_temperature},
        {is_temperature(def->ignites_at), "ignites_at", bad_temperature},
        {IS_MADE_OF(def->melts_to, NAME_LETTERS), "melts_to", bad_name},
        {IS_MADE_OF(def->freezes_to, NAME_LETTERS), "freezes_to", bad_name},
        {IS_MADE_OF(def->condenses_to, NAME_LETTERS), "condenses_to", bad_name},
        {!is_air || !(def->melts_to[0] || def->freezes_to[0] || def->condenses_to[0] || def->boils_at != 0 ||
                      def->charge_speed),
         "phase", "is air, which cannot change phase or carry a charge"},
        {def->charge_speed <= SCREE_MAX_CHARGE_SPEED, "charge_speed", "must be from 0 to 16 cells a step"},
        {is_between(def->charge_heat, -SCREE_MAX_TEMPERATURE, SCREE_MAX_TEMPERATURE), "charge_heat",
         "must be from -3000 to 3000 degrees"},
        {!def->pulse_period_steps || def->pulse_period_steps >= 8, "pulse_period",
         "must be 0, or at least 8 steps"},
        {!def->pulse_period_steps || def->charge_speed, "pulse_period", "needs a charge_speed above 0"},
        {def->pulse_steps <= SCREE_MAX_PULSE_STEPS, "pulse_steps", "must be at most 1023"},
        {is_between(def->windage, 0, 1), "windage", bad_share},
        {is_velocity(def->wind, SCREE_MAX_WIND_SPEED), "wind",
         "must be at most 8 cells a step along each axis"},
        {is_air || is_velocity(def->wind, 0), "wind",
         "is for air alone; windage says how wind carries a material"},
        {is_between(def->wear, 0, 1), "wear", bad_share},
    };
    return check_all(set, entry, requirements, COUNT_OF(requirements), error);
}

static scree_status validate_material(const scree_materials_def *set, uint32_t entry, scree_error *error) {
    enum { LONGEST_LIFE = 100000000 };
    const scree_material_def *def = &set->materials[entry], *air = set->materials;
    uint32_t all_colors = 0;
    for (uint32_t i = 0; i < def->palette_count && i < SCREE_MAX_PALETTE; i++) all_colors |= def->palette[i];
    const bool acts = def->tags[0] || def->lifetime_steps || def->flammability != 0 || def->ignites ||
                      def->douses || def->reacts_as[0];
    const requirement requirements[] = {
        {def->name[0] && IS_MADE_OF(def->name, NAME_LETTERS), "name", bad_name},
        {(unsigned)def->phase <= SCREE_PHASE_GAS, "phase", "must be solid, powder, liquid or gas"},
        {(def == air) == (def->phase == SCREE_PHASE_AIR), "phase",
         "must be air for the first material, and for no other"},
        {def != air || !acts, "phase", "is air, which cannot have tags, react, age, burn, ignite or douse"},
        {def->density >= 1e-6f && def->density <= 1e6f, "density", "must be from 0.000001 to 1000000"},
        {def->phase != SCREE_PHASE_GAS || def->density != air->density, "density",
         "must differ from air's for a gas, which rises or sinks"},
        {!phase_falls(def->phase) || def->density > air->density, "density",
         "must be heavier than air's for a powder or a liquid"},
        {def->viscosity >= 0 && def->viscosity <= 0.99f, "viscosity", "must be from 0 to 0.99"},
        {def->reach_cells <= SCREE_MAX_REACH && (def->reach_cells || !phase_flows(def->phase)), "reach",
         "must be from 1 to 32 cells, which is as far as a window reaches"},
        {def->phase != SCREE_PHASE_POWDER || (def->repose_degrees >= 27 && def->repose_degrees <= 63),
         "repose", "must be from 27 to 63 degrees"},
        {def->hardness <= UINT16_MAX, "hardness", "must be from 0 to 65535"},
        {IS_MADE_OF(def->tags, NAME_LETTERS " "), "tags", "must be names of letters, digits, '_' or '-'"},
        {def->key_color <= 0xffffff, "key", "must be 0xRRGGBB"},
        {def->palette_count <= SCREE_MAX_PALETTE && all_colors <= 0xffffff, "palette",
         "must be at most 8 colours, each 0xRRGGBB"},
        {is_between(def->glow, 0, 1), "glow", bad_share},
        {(unsigned)def->pattern < SCREE_PATTERN_COUNT, "pattern", "is unknown"},
        {!def->texture.pixels || (min_i32(def->texture.width, def->texture.height) >= 1 &&
                                  max_i32(def->texture.width, def->texture.height) <= SCREE_MAX_TEXTURE_SIDE),
         "texture", "must be from 1 to 1024 pixels on a side"},
        {def->trim_color <= 0xffffff, "trim", "must be 0xRRGGBB"},
        {def->stain_color <= 0xffffff, "stain", "must be 0xRRGGBB"},
        {def != air || !(def->stain_color || def->washes), "phase", "is air, which cannot stain or wash"},
        {def->lifetime_steps <= LONGEST_LIFE, "lifetime", "must be at most 100000000 steps"},
        {is_chance(def->flammability), "flammability", bad_chance},
        {def->fuel_steps <= LONGEST_LIFE && (def->fuel_steps || def->flammability == 0), "fuel",
         "must be from 1 to 100000000 steps for what can burn"},
        {is_chance(def->flame_chance), "flame_chance", bad_chance},
        {is_chance(def->smoke_chance), "smoke_chance", bad_chance},
        {is_chance(def->ash_chance), "ash_chance", bad_chance},
        {IS_MADE_OF(def->rubble, NAME_LETTERS), "rubble", bad_name},
        {IS_MADE_OF(def->becomes, NAME_LETTERS), "becomes", bad_name},
        {IS_MADE_OF(def->flame, NAME_LETTERS), "flame", bad_name},
        {IS_MADE_OF(def->smoke, NAME_LETTERS), "smoke", bad_name},
        {IS_MADE_OF(def->ash, NAME_LETTERS), "ash", bad_name},
        {IS_MADE_OF(def->boils_to, NAME_LETTERS), "boils_to", bad_name},
        {IS_MADE_OF(def->reacts_as, NAME_LETTERS), "reacts_as", bad_name},
        {RESERVED_IS_ZERO(def), "reserved", "must be 0"},
    };
    TRY(check_all(set, entry, requirements, COUNT_OF(requirements), error));
    return validate_physics(set, entry, error);
}

static bool are_names(const char names[MAX_INPUTS][SCREE_MAX_NAME_BYTES]) {
    return IS_MADE_OF(names[0], NAME_LETTERS) && IS_MADE_OF(names[1], NAME_LETTERS) &&
           IS_MADE_OF(names[2], NAME_LETTERS);
}

static bool are_choices(const scree_reaction_def *def) {
    bool sound = def->choice_count <= SCREE_MAX_CHOICES;
    for (uint32_t i = 0; i < def->choice_count && sound; i++)
        sound = are_names(def->choices[i].outputs) && is_between(def->choices[i].weight, 1e-6f, 1e6f);
    return sound;
}

scree_status scree_materials_validate(const scree_materials_def *set, uint32_t entry, scree_error *error) {
    if (entry < set->material_count) return validate_material(set, entry, error);
    const scree_reaction_def *def = &set->reactions[entry - set->material_count];
    const requirement requirements[] = {
        {IS_MADE_OF(def->inputs[0], NAME_LETTERS " ") && IS_MADE_OF(def->inputs[1], NAME_LETTERS " ") &&
             IS_MADE_OF(def->inputs[2], NAME_LETTERS " "),
         "inputs", "must each be a material, or 'any' and a tag"},
        {are_names(def->outputs), "outputs", "must each be a material"},
        {def->explosion_cells <= SCREE_MAX_BLAST_RADIUS, "explosion",
         "must be a radius of at most 512 cells"},
        {is_chance(def->chance), "chance", bad_chance},
        {(unsigned)def->direction <= SCREE_RIGHT, "direction",
         "must be anywhere, above, below, beside, left or right"},
        {IS_MADE_OF(def->absent, NAME_LETTERS " "), "absent", "must be a material, or 'any' and a tag"},
        {is_temperature(def->min_temperature.degrees), "min_temperature", bad_temperature},
        {is_temperature(def->max_temperature.degrees), "max_temperature", bad_temperature},
        {(unsigned)def->burning <= SCREE_FORBIDDEN, "burning", "is no condition"},
        {(unsigned)def->charged <= SCREE_FORBIDDEN, "charged", "is no condition"},
        {def->min_age_steps <= UINT16_MAX, "min_age", "must be at most 65535 steps"},
        {def->max_growth <= UINT8_MAX, "max_growth", "must be at most 255 generations"},
        {def->patch_cells <= SCREE_MAX_PATCH_RADIUS, "patch", "must be a radius of at most 15 cells"},
        {is_velocity(def->velocity, 32), "velocity", "must be at most 32 cells a step along each axis"},
        {are_choices(def), "choices",
         "must be at most 8, each with materials for outputs and a weight from 0.000001 to 1000000"},
        {!def->choice_count || !(def->outputs[0][0] || def->outputs[1][0] || def->outputs[2][0]), "choices",
         "take the place of outputs, so give only one of the two"},
        {RESERVED_IS_ZERO(def), "reserved", "must be 0"},
    };
    return check_all(set, entry, requirements, COUNT_OF(requirements), error);
}
