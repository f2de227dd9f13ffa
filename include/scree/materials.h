/// @file
/// Materials and reactions are data: no rule knows one by name.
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
    SCREE_MAX_REACTIONS = 16384,
    SCREE_MAX_TAGS = 256,      ///< Different ones in a set, the four phases among them.
    SCREE_MAX_NAME_BYTES = 32, ///< With the terminating zero, as are the next two.
    SCREE_MAX_INPUT_BYTES = 36,
    SCREE_MAX_TAGS_BYTES = 160,
    SCREE_MAX_PALETTE = 8,
    SCREE_MAX_REACH = 32,
    SCREE_MAX_BLAST_RADIUS = 512,
    SCREE_MIN_TEMPERATURE = -273, ///< In degrees Celsius, as all temperatures are.
    SCREE_MAX_TEMPERATURE = 3000,
    SCREE_MAX_CHARGE_SPEED = 16,
    SCREE_MAX_PULSE_STEPS = 1023,
    SCREE_MAX_WIND_SPEED = 8, ///< In cells a step along each axis.
    SCREE_MAX_CHOICES = 8,
    SCREE_MAX_PATCH_RADIUS = 15,
    SCREE_MAX_TEXTURE_SIDE = 1024,
    SCREE_MAX_TEXTURE_PIXELS =
        12000000, ///< In a set. Those of a texture with over eight colours count eight times.
    SCREE_LOOK_COUNT = 16,
};

typedef enum scree_phase {
    SCREE_PHASE_AIR = 0, ///< Empty space. Only the first material has this phase.
    SCREE_PHASE_SOLID,   ///< Never moves.
    SCREE_PHASE_POWDER,  ///< Falls, sinks through lighter liquids and piles up.
    SCREE_PHASE_LIQUID,  ///< Falls, sinks through lighter liquids, flows and finds its level.
    SCREE_PHASE_GAS,     ///< Rises and flows along ceilings or, if it is heavier than air, sinks and pools.
} scree_phase;

/// Built-in textures, which take their colours from a material's palette, darkest first.
typedef enum scree_pattern {
    SCREE_PATTERN_NONE = 0,
    SCREE_PATTERN_STRATA,
    SCREE_PATTERN_GRAIN,
    SCREE_PATTERN_FACETS,
    SCREE_PATTERN_BRICKS,
    SCREE_PATTERN_PLATES,
    SCREE_PATTERN_CLUMPS,
    SCREE_PATTERN_VEINS,
    SCREE_PATTERN_COUNT,
} scree_pattern;

/// A picture that is tiled over the world. A new cell takes the colour at its place, and keeps it.
typedef struct scree_texture {
    const uint8_t *pixels; ///< Rows of R, G, B, A bytes. A set copies them. Null means no texture.
    int32_t width, height;
} scree_texture;

/// To inherit from a material, copy its def and set `reacts_as`.
/// Chances are for each step: 0, or from a billionth to 1.
/// Where a field names another material, an empty name means none.
typedef struct scree_material_def {
    char name[SCREE_MAX_NAME_BYTES]; ///< Letters, digits, '_' and '-'. Case is ignored in look-ups.
    scree_phase phase;
    /// In kg/m³, up to a million. A powder or a liquid is heavier than air.
    float density;
    float viscosity;         ///< Of a liquid or gas: from 0, which runs, to 0.99, which creeps.
    uint32_t reach_cells;    ///< How far a liquid or gas looks sideways for a way on: 1 to SCREE_MAX_REACH.
    uint32_t repose_degrees; ///< The slope that a powder piles up to: 27 to 63.
    uint32_t hardness;       ///< 0 to 65535, against digging and blasts.
    char rubble[SCREE_MAX_NAME_BYTES]; ///< What a solid crumbles into. A blast throws a fifth as this.
    /// Names with spaces between, which reactions can ask for. The phase is a tag too.
    char tags[SCREE_MAX_TAGS_BYTES];

    uint32_t key_color; ///< 0xRRGGBB. Stands for the material in a scene; unique in its set.
    /// 0xRRGGBB. Each cell keeps one of eight shades, spread evenly along these colours. With a lifetime,
    /// a cell goes through them as it ages.
    uint32_t palette[SCREE_MAX_PALETTE];
    uint32_t palette_count; ///< 0 uses the key colour.
    float glow;             ///< 0 to 1: how much of its colour it gives off as light.
    uint64_t user_data;     ///< The host's own.

    uint32_t lifetime_steps;            ///< On average. 0 lasts for ever.
    char becomes[SCREE_MAX_NAME_BYTES]; ///< At the end of its lifetime. None means air.

    float flammability;  ///< The chance of catching fire beside something that burns or ignites.
    uint32_t fuel_steps; ///< How long it burns, on average. It keeps its material and goes on moving.
    bool needs_air;      ///< Whether it catches and burns only beside air or what ignites.
    bool ignites;        ///< Whether it sets fire to what it touches, as a flame or lava does.
    bool douses;         ///< Whether it puts out what it touches.
    float flame_chance, smoke_chance; ///< Of putting each into the air above, while it burns.
    float ash_chance;                 ///< Of leaving ash when it has burnt. Otherwise it leaves a flame.
    char flame[SCREE_MAX_NAME_BYTES], smoke[SCREE_MAX_NAME_BYTES], ash[SCREE_MAX_NAME_BYTES];
    char boils_to[SCREE_MAX_NAME_BYTES]; ///< What dousing or boiling makes of it. None leaves it as it is.
    /// It also takes part in the reactions that have this material as an input, but for those that name it.
    char reacts_as[SCREE_MAX_NAME_BYTES];

    float temperature;      ///< That a new cell has.
    float conductivity;     ///< Up to 1. With 0 it takes no part in heat, and keeps its temperature.
    float capacity;         ///< How much heat a degree takes: 1 to 16. 0 means 1.
    bool holds_temperature; ///< Makes it a source or a sink of heat. Air always is one.
    /// Melting or boiling takes as much heat as would warm it by so many degrees. What freezes or condenses
    /// into it gives that back. 0 means 20.
    float latent_heat;
    /// Each needs its material, and a conductivity. A `boils_at` of 0 means never.
    float melts_at, boils_at, freezes_at, condenses_at;
    char melts_to[SCREE_MAX_NAME_BYTES], freezes_to[SCREE_MAX_NAME_BYTES], condenses_to[SCREE_MAX_NAME_BYTES];
    float ignites_at; ///< It can catch fire when it, or a cell beside it, is so hot. 0 means never.

    uint32_t
        charge_speed;  ///< Of a pulse through it, in cells a step: up to SCREE_MAX_CHARGE_SPEED. 0 insulates.
    float charge_heat; ///< The degrees by which each pulse warms it.
    bool sparks;       ///< Whether it sets fire to what it touches while it is charged.
    uint32_t pulse_period_steps; ///< It starts a pulse this often: 8 or more. 0 means never.
    uint32_t pulse_steps;        ///< How long such a pulse runs: up to SCREE_MAX_PULSE_STEPS. 0 means 120.

    float windage; ///< The share of the wind's speed that a gas or a powder takes: 0 to 1.
    bool billows;  ///< Whether a rising gas gathers in puffs.
    float wind[2]; ///< Of air alone: the wind over the world, in cells a step rightward and downward.

    float wear; ///< The share of a blast too weak to break a solid that stays with it as damage: 0 to 1.

    uint8_t transparency[SCREE_MAX_PALETTE]; ///< Of each colour of the palette: 255 less its alpha.
    scree_pattern pattern;
    scree_texture texture; ///< In place of the palette and the pattern.
    uint32_t trim_color;   ///< 0xRRGGBB, along a top that is open to the air, as grass is. 0 gives a lit rim.
    uint32_t stain_color;  ///< 0xRRGGBB, that it leaves on the solids that it touches. 0 means none.
    bool washes;           ///< Whether it takes stains off them.
    uint64_t reserved[64];
} scree_material_def;

/// Where a reaction's second input must be, seen from the first.
typedef enum scree_direction {
    SCREE_ANYWHERE = 0,
    SCREE_ABOVE,
    SCREE_BELOW,
    SCREE_BESIDE,
    SCREE_LEFT,
    SCREE_RIGHT,
} scree_direction;

typedef enum scree_condition { SCREE_EITHER = 0, SCREE_REQUIRED, SCREE_FORBIDDEN } scree_condition;

typedef struct scree_temperature_limit {
    bool given;
    float degrees;
} scree_temperature_limit;

/// One way for a reaction to come out.
typedef struct scree_choice {
    char outputs[3][SCREE_MAX_NAME_BYTES];
    float weight; ///< Against those of the others: above 0.
} scree_choice;

/// What becomes of a cell and up to two that share a side with it.
/// Its subject, which the conditions are about, is the first input that is not air.
typedef struct scree_reaction_def {
    /// Each is a material, air included, or "any " and a tag. The third may be empty, and so may the last
    /// two.
    char inputs[3][SCREE_MAX_INPUT_BYTES];
    /// What each turns into. Empty leaves it as it is, which makes it a source, a drain or a catalyst.
    char outputs[3][SCREE_MAX_NAME_BYTES];
    float chance; ///< For each touching pair.
    scree_direction direction;
    /// An explosion at the subject, as in scree_blast. A radius of 0 means none.
    /// Its flame is the subject's output, if that is a gas.
    uint32_t explosion_cells, explosion_energy;

    char absent[SCREE_MAX_INPUT_BYTES]; ///< Like an input, but nothing beside the subject may be it.
    scree_temperature_limit min_temperature, max_temperature;
    scree_condition burning, charged;
    uint32_t min_age_steps; ///< Since the subject became its material: up to 65535.
    /// The solids that it makes are one generation later than the subject, and it stops at this one: up to
    /// 255.
    uint32_t max_growth;
    uint32_t patch_cells; ///< An input that changes takes along its own kind that is joined to it, out to
                          ///< this radius.
    float velocity[2];    ///< Given to each input that is loose afterwards, in cells a step rightward and
                          ///< downward.
    scree_choice choices[SCREE_MAX_CHOICES]; ///< In place of `outputs`.
    uint32_t choice_count;
    uint64_t reserved[48];
} scree_reaction_def;

/// A checked, immutable set of materials and reactions. Any thread may read one.
typedef struct scree_materials scree_materials;

typedef struct scree_materials_def {
    const scree_material_def *materials; ///< Copied. The first is air.
    uint32_t material_count;
    const scree_reaction_def *reactions; ///< Copied.
    uint32_t reaction_count;
    scree_allocator allocator;
    uint64_t reserved[4];
} scree_materials_def;

/// A nameless material of the given phase that neither ages nor burns, with usual values for the rest.
SCREE_API scree_material_def scree_material_def_default(scree_phase phase);

/// The default set, whose arrays live as long as the library.
SCREE_API scree_materials_def scree_materials_def_default(void);

/// An error's `index` counts the materials and then the reactions.
SCREE_API scree_status scree_materials_create(const scree_materials_def *def, scree_materials **materials,
                                              scree_error *error);

/// Makes another set like one. Null stands for the default set.
SCREE_API scree_status scree_materials_copy(const scree_materials *materials, scree_allocator allocator,
                                            scree_materials **copy, scree_error *error);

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

SCREE_API bool scree_materials_has_tag(const scree_materials *materials, scree_material material,
                                       const char *tag);

/// The colour of one of a material's eight shades, as 0xRRGGBB. Shades 8 to 15 are those of a burning cell,
/// as it ages. 0 for an unknown material or shade.
SCREE_API uint32_t scree_materials_color(const scree_materials *materials, scree_material material,
                                         uint32_t shade);

/// The colour of one of the SCREE_LOOK_COUNT looks that scree_world_render_looks gives, as 0xAARRGGBB. 0 for
/// an unknown material or look.
SCREE_API uint32_t scree_materials_look(const scree_materials *materials, scree_material material,
                                        uint32_t look);

/// "air", "solid", "powder", "liquid" or "gas"; null for any other value.
SCREE_API const char *scree_phase_name(scree_phase phase);

#ifdef __cplusplus
}
#endif
#endif
