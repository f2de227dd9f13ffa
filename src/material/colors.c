/* What each material looks like. */
#include "material/compile.h"

#define OPAQUE 0xff000000u
#define WHITE 0xffffffffu

static uint32_t palette_entry(const scree_material_def *def, uint32_t index) {
    return with_alpha(def->palette[index], 255u - def->transparency[index]);
}

uint32_t scree_palette_color(const scree_material_def *def, uint32_t shade) {
    if (def->palette_count < 2) return def->palette_count ? palette_entry(def, 0) : def->key_color | OPAQUE;
    const uint32_t steps = SHADE_COUNT - 1, along = shade * (def->palette_count - 1), part = along % steps;
    return blend_colors(palette_entry(def, along / steps), palette_entry(def, along / steps + (part != 0)),
                        part, steps);
}

/* A burning cell takes the colours of its flame, and darkens as it goes. */
static uint32_t flat_look(const scree_materials *set, scree_material material, uint32_t look) {
    static const scree_material_def embers = {.palette = {0xffd060, 0xf06018, 0x802010}, .palette_count = 3};
    if (material == SCREE_AIR) return with_alpha(set->appearances[material].shades[0], 0);
    if (look < SHADE_COUNT) return set->appearances[material].shades[look];
    const scree_material flame = set->chemistry[material].flame;
    const uint32_t age = look - SHADE_COUNT, shade = max_u32(age, 2);
    return blend_colors(flame == SCREE_AIR ? scree_palette_color(&embers, shade)
                                           : set->appearances[flame].shades[shade],
                        0, age, 3 * SHADE_COUNT) |
           OPAQUE;
}

/* By some 16ths. */
static uint32_t darker(uint32_t color, uint32_t part) {
    return blend_colors(color, color & OPAQUE, part, 16);
}

/* A flame is hottest where it is thickest. */
static uint32_t gas_look(const scree_material_def *def, const uint32_t shades[SHADE_COUNT],
                         uint32_t thickness) {
    static const uint8_t clouds[SHADE_COUNT] = {14, 28, 48, 72, 100, 132, 170, 215},
                         flames[SHADE_COUNT] = {30, 70, 140, 205, 240, 255, 255, 255};
    const uint32_t color = def->glow > 0 ? shades[min_u32(SHADE_COUNT - 1 - thickness, 6)]
                                         : shades[(SHADE_COUNT - 1 - thickness) / 3];
    return with_alpha(color, (color >> 24) * (def->glow > 0 ? flames : clouds)[thickness] / 255);
}

/* A thin liquid froths white. */
static uint32_t liquid_look(const scree_material_def *def, const appearance *own, uint32_t look) {
    const uint32_t light = own->shades[SHADE_COUNT - 1] | OPAQUE, froth = own->opaque ? 3 : 8;
    if (look >= LOOK_TOP)
        return blend_colors(light, def->glow >= 0.5f ? 0xfffff0a0 : WHITE,
                            look >= LOOK_FOAM ? froth + 3 * (look & 1) : froth * 2 / 3 + 1, 16);
    if (own->texture.words) return own->shades[look];
    const uint32_t color = darker(own->shades[SHADE_COUNT - 1 - look], look * 5 / 6);
    return with_alpha(color, (color >> 24) + (255 - (color >> 24)) * look / 12);
}

static uint32_t ground_trim(const scree_material_def *def, const appearance *own, uint32_t look) {
    const uint32_t base = own->shades[look & 1 ? 6 : 3];
    if (look >= LOOK_SIDE) return own->opaque ? darker(base, 5) : blend_colors(base, WHITE, 4, 16);
    if (def->trim_color) return darker(def->trim_color | OPAQUE, look & 1 ? 0 : 4);
    return blend_colors(base, 0xfffff4e0, 4, 16);
}

static uint32_t dressed_look(const scree_materials *set, scree_material material, uint32_t look) {
    const scree_material_def *def = &set->defs[material];
    const appearance *own = &set->appearances[material];
    if (material == SCREE_AIR) return flat_look(set, material, 0);
    if (look >= LOOK_FIRE && look < LOOK_TOP)
        return flat_look(set, material, SHADE_COUNT + 2 * (look - LOOK_FIRE) + 1);
    if (def->phase == SCREE_PHASE_GAS) return gas_look(def, own->shades, look % SHADE_COUNT);
    if (def->phase == SCREE_PHASE_LIQUID) return liquid_look(def, own, look);
    return look < SHADE_COUNT ? own->shades[look] : ground_trim(def, own, look);
}

static uint32_t pixel_of(const scree_materials *set, scree_material material, uint32_t look,
                         palette_form form) {
    uint32_t color = (form.flat ? flat_look : dressed_look)(set, material, look);
    if (form.mix == AS_GLOW) {
        const bool burns = look >= LOOK_FIRE && (form.flat || look < LOOK_TOP);
        color = blend_colors(0, color | OPAQUE,
                             (burns ? 255 : (uint32_t)(set->defs[material].glow * 255)) * (color >> 24) / 255,
                             255);
    } else if (form.mix == OVER_AIR) {
        color = with_alpha(blend_colors(set->appearances[SCREE_AIR].shades[0], color, color >> 24, 255),
                           color >> 24);
    }
    return pixel_of_color(color, form.blue_first);
}

/* In 16ths of a level. A wall one cell thick then takes three quarters of the light. */
enum { OPAQUE_ABSORPTION = 768 };

static void describe_appearance(scree_materials *set, scree_material material) {
    const scree_material_def *def = &set->defs[material];
    appearance *own = &set->appearances[material];
    const uint32_t color = own->shades[SHADE_COUNT / 2], alpha = color >> 24;
    own->opaque = alpha == 255;
    own->emits = spread_channels(
        blend_colors(0, own->shades[def->lifetime_steps ? 3 : 5], (uint32_t)(def->glow * 110), 255));
    const bool is_thin = material == SCREE_AIR || def->phase == SCREE_PHASE_GAS;
    own->absorbs = is_thin       ? 0
                   : own->opaque ? OPAQUE_ABSORPTION * spread_channels(0x010101)
                                 : spread_channels(blend_colors(0, ~color, alpha, 255 * 12));
    if (def->trim_color && material != SCREE_AIR && !phase_flows(def->phase))
        set->trimmed[set->trimmed_count++] = material;
    own->stain = stain_of_color(def->stain_color);
    own->washes = def->washes && !own->stain;
}

void scree_materials_paint(scree_materials *set) {
    for (uint32_t i = 0; i < set->count; i++) describe_appearance(set, (scree_material)i);
    for (unsigned index = 0; index < PALETTE_COUNT; index++) {
        const palette_form form = {index & 1, index & 2, (palette_mix)(index / 4)};
        for (uint32_t i = 0; i < set->count * LOOKS; i++)
            palette_of(set, form)[i] = pixel_of(set, (scree_material)(i / LOOKS), i % LOOKS, form);
    }
}

uint32_t scree_materials_color(const scree_materials *set, scree_material material, uint32_t shade) {
    return material < scree_materials_count(set) && shade < LOOKS ? flat_look(set, material, shade) & 0xffffff
                                                                  : 0;
}

uint32_t scree_materials_look(const scree_materials *set, scree_material material, uint32_t look) {
    return material < scree_materials_count(set) && look < LOOKS ? dressed_look(set, material, look) : 0;
}
