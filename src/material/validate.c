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
    return FAIL_AT(error, SCREE_BAD_ARGUMENT, field, "reaction of %.36s and %.36s: %s", blamed->inputs[0],
                   blamed->inputs[1], cause);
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
        {def->phase != SCREE_PHASE_GAS || def->density < air->density, "density",
         "must be lighter than air's for a gas; make a heavy one a liquid"},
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
        {def->glow >= 0 && def->glow <= 1, "glow", "must be from 0 to 1"},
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
    return check_all(set, entry, requirements, COUNT_OF(requirements), error);
}

scree_status scree_materials_validate(const scree_materials_def *set, uint32_t entry, scree_error *error) {
    if (entry < set->material_count) return validate_material(set, entry, error);
    const scree_reaction_def *def = &set->reactions[entry - set->material_count];
    const requirement requirements[] = {
        {IS_MADE_OF(def->inputs[0], NAME_LETTERS " ") && IS_MADE_OF(def->inputs[1], NAME_LETTERS " "),
         "inputs", "must each be a material, or 'any' and a tag"},
        {IS_MADE_OF(def->outputs[0], NAME_LETTERS) && IS_MADE_OF(def->outputs[1], NAME_LETTERS), "outputs",
         "must each be a material"},
        {def->explosion_cells <= SCREE_MAX_BLAST_RADIUS, "explosion",
         "must be a radius of at most 512 cells"},
        {is_chance(def->chance), "chance", bad_chance},
        {(unsigned)def->direction <= SCREE_BESIDE, "direction", "must be anywhere, above, below or beside"},
        {RESERVED_IS_ZERO(def), "reserved", "must be 0"},
    };
    return check_all(set, entry, requirements, COUNT_OF(requirements), error);
}
