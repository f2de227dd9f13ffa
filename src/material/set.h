/* A material set, compiled into the tables that rules read. */
#pragma once

#include "base/bits.h"
#include "base/memory.h"
#include "material/looks.h"
#include "material/thermal.h"

#include <scree/materials.h>

/* In 2^-32ths, except that the largest is a certainty. */
typedef uint32_t chance;
#define CERTAIN UINT32_MAX

/* Scaling by a power of two is exact, so every platform agrees. */
static inline chance chance_of(float fraction) {
    return fraction >= 1 ? CERTAIN : (chance)(fraction * 4294967296.0f);
}

/* How a material moves. It is kept small so that a whole set stays in cache. */
typedef struct traits {
    float density;     /* Only ever compared, so every platform agrees. */
    uint16_t slope;    /* The tangent of a powder's angle of repose, in 256ths. */
    uint8_t viscosity; /* In 256ths. */
    uint8_t phase, reach;
    /* Whether new cells get a random shade. One colour keeps shade 0, so that a chunk can become uniform
     * again. */
    bool shaded;
    bool billows;
    uint8_t windage; /* In 255ths. */
} traits;

enum { EVEN_SLOPE = 256 };

/* A liquid from this viscosity on has no drift and no current. It only creeps. */
enum { TOO_THICK_FOR_MOMENTUM = 128 };

/* A cell's age is its shade, which counts up by chance, from one of its bits, until it overflows. Eight
 * stages make a lifetime vary by about a third, at no cost in planes. */
typedef struct ageing {
    chance tick; /* 0 for what does not age. */
    int first_bit;
} ageing;

/* How a material changes. A product that it lacks is SCREE_NO_MATERIAL. */
typedef struct chemistry {
    uint32_t first_entry, entry_count; /* Its reactions as the first input, in the set's `entries`. */
    ageing life, fuel;
    chance catches, flames, smokes, leaves_ash;
    scree_material becomes, flame, smoke, ash, boils_to, rubble, reacts_as;
    /* Materials are ranked so that each comes just before all that react as it does, directly or not. */
    uint16_t family_rank, family_size;
    uint16_t hardness;
    bool needs_air, ignites, douses, sparks;
    bool feels_heat; /* Whether a temperature near it can light it, or set off one of its reactions. */
    uint8_t charge_speed, wear; /* The second is in 255ths. */
    uint16_t pulse_steps,
        age_limit; /* Its cells count their age up to the greatest that a reaction asks for. */
    uint32_t pulse_period;
    int32_t charge_heat, ignition_temperature; /* The second is above HOTTEST for what has none. */
    uint32_t weight;                           /* The density as an integer, for sums. */
    uint64_t tags[SCREE_MAX_TAGS / 64];
} chemistry;

/* A material, or FIRST_TAG plus a tag. */
typedef uint16_t selector;
enum { FIRST_TAG = SCREE_MAX_MATERIALS, SELECTOR_COUNT = FIRST_TAG + SCREE_MAX_TAGS, NO_INPUT = 0xffff };

typedef enum side { SIDE_ABOVE, SIDE_BELOW, SIDE_LEFT, SIDE_RIGHT, SIDE_COUNT } side;
enum { EVERY_SIDE = (1 << SIDE_COUNT) - 1 };

static inline scree_point step_towards(side at) {
    return (scree_point){(at == SIDE_RIGHT) - (at == SIDE_LEFT), (at == SIDE_BELOW) - (at == SIDE_ABOVE)};
}

enum { MAX_INPUTS = 3, USUAL_PULSE_STEPS = 120 };

typedef struct choice {
    scree_material outputs[MAX_INPUTS]; /* SCREE_NO_MATERIAL for no change. */
    chance up_to;                       /* Its share, with those of the choices before it. */
} choice;

/* The first input is never air. */
typedef struct reaction {
    selector inputs[MAX_INPUTS], absent;
    chance odds;
    unsigned sides;   /* A bit for each where the second input may be. */
    bool conditional; /* It asks more of the first input than its material. */
    bool by_cell;     /* It does more than turn a pair into one other. */
    uint8_t choice_count, patch_radius, max_growth;
    uint16_t min_age;
    int32_t least_temperature, end_temperature; /* Each is far out of range where it sets no limit. */
    scree_condition burning, charged;
    scree_point velocity; /* In 256ths of a cell a step. */
    int32_t blast_radius;
    uint32_t blast_energy;
    scree_material blast_flame;
    choice choices[SCREE_MAX_CHOICES];
} reaction;

static inline bool reaction_pushes(const reaction *tested) {
    return tested->velocity.x || tested->velocity.y;
}

static inline bool reaction_feels_heat(const reaction *tested) {
    return tested->least_temperature > COLDEST || tested->end_temperature <= HOTTEST;
}

struct scree_materials {
    heap memory;
    size_t bytes;
    uint32_t count, reaction_count, tag_count;
    uint32_t index_mask;
    scree_material_def *defs;
    scree_reaction_def *reaction_defs;
    traits *traits;
    chemistry *chemistry;
    thermal *thermals;
    appearance *appearances;
    void *texture_block;
    size_t texture_bytes;
    scree_material *furnaces; /* Those that stay hot enough to make air rise. */
    scree_material *trimmed;  /* The ground that has a colour for its trim. */
    uint32_t furnace_count, trimmed_count;
    scree_point wind; /* In 256ths of a cell a step. */
    reaction *reactions;
    ARRAY(uint16_t) entries; /* Indexes of reactions, grouped by first input. */
    uint32_t *pixels;        /* See palette_of. */
    /* Open-addressed indexes, with SCREE_NO_MATERIAL for a free slot. */
    scree_material *by_name, *by_key_color;
    char tag_names[SCREE_MAX_TAGS][SCREE_MAX_NAME_BYTES];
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

static inline bool is_heavy_gas(const traits *all, scree_material material) {
    return all[material].phase == SCREE_PHASE_GAS && all[material].density > all[SCREE_AIR].density;
}

static inline bool selects(const scree_materials *set, selector wanted, scree_material material) {
    return wanted < FIRST_TAG ? wanted == material
                              : bitset_has(set->chemistry[material].tags, wanted - FIRST_TAG);
}

/* Whether a material is selected, or reacts as one that is. */
static inline bool is_of_family(const scree_materials *set, selector wanted, scree_material material) {
    if (wanted >= FIRST_TAG) return selects(set, wanted, material);
    const chemistry *named = &set->chemistry[wanted];
    return (unsigned)(set->chemistry[material].family_rank - named->family_rank) < named->family_size;
}

/* Whether a material can be one of the inputs that a reaction has. It does not inherit a reaction that names
 * it: mud that comes of sand and water would otherwise soak up water for ever. */
static inline bool reaction_takes(const scree_materials *set, const reaction *of, int input,
                                  scree_material material) {
    const selector wanted = of->inputs[input];
    if (wanted >= FIRST_TAG || wanted == material) return selects(set, wanted, material);
    bool inherits = is_of_family(set, wanted, material);
    for (int i = 0; i < MAX_INPUTS && inherits; i++) {
        inherits = material != of->inputs[i];
        for (int each = 0; each < of->choice_count; each++)
            inherits &= material != of->choices[each].outputs[i];
    }
    return inherits;
}

static inline const reaction *reaction_of(const scree_materials *set, const chemistry *first,
                                          uint32_t index) {
    return &set->reactions[set->entries.items[first->first_entry + index]];
}

/* A burning cell has its flame's temperature. */
static inline const thermal *thermal_of(const scree_materials *set, scree_material material, bool burning) {
    return &set->thermals[burning ? set->chemistry[material].flame : material];
}

typedef enum palette_mix { OVER_AIR, STRAIGHT, AS_GLOW } palette_mix;

typedef struct palette_form {
    bool blue_first, flat;
    palette_mix mix;
} palette_form;

enum { PALETTE_COUNT = 4 * (AS_GLOW + 1) };

/* Pixels by material and look. */
static inline uint32_t *palette_of(const scree_materials *set, palette_form form) {
    return set->pixels + (size_t)(form.blue_first + 2 * form.flat + 4 * (int)form.mix) * set->count * LOOKS;
}

/* It is its own reverse. */
static inline uint32_t pixel_of_color(uint32_t color, bool blue_first) {
    return blue_first ? color : (color & 0xff00ff00) | (color >> 16 & 255) | (color & 255) << 16;
}

/* The tag's number, or -1. */
int scree_materials_find_tag(const scree_materials *set, const char *name);
