/* What each material looks like. */
#include "material/compile.h"

static uint32_t blend(uint32_t from, uint32_t to, uint32_t part, uint32_t whole) {
    uint32_t color = 0;
    for (int shift = 0; shift < 24; shift += 8)
        color |= ((from >> shift & 255) * (whole - part) + (to >> shift & 255) * part + whole / 2) / whole
                 << shift;
    return color;
}

static uint32_t shade_color(const scree_material_def *def, uint32_t shade) {
    if (def->palette_count < 2) return def->palette_count ? def->palette[0] : def->key_color;
    const uint32_t steps = SHADE_COUNT - 1, along = shade * (def->palette_count - 1), part = along % steps;
    return blend(def->palette[along / steps], def->palette[along / steps + (part != 0)], part, steps);
}

/* A burning cell takes the colours of its flame, and darkens as it goes. */
uint32_t scree_look_color(const scree_materials *set, scree_material material, uint32_t look) {
    static const scree_material_def embers = {.palette = {0xffd060, 0xf06018, 0x802010}, .palette_count = 3};
    if (look < SHADE_COUNT) return shade_color(&set->defs[material], look);
    scree_material flame = set->chemistry[material].flame;
    uint32_t age = look - SHADE_COUNT;
    return blend(shade_color(flame == SCREE_AIR ? &embers : &set->defs[flame], max_u32(age, 2)), 0, age,
                 3 * SHADE_COUNT);
}

uint32_t scree_materials_color(const scree_materials *set, scree_material material, uint32_t shade) {
    return material < scree_materials_count(set) && shade < LOOKS ? scree_look_color(set, material, shade)
                                                                  : 0;
}
