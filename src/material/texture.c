/* Copying textures into a set, and finding their shades. */
#include "material/compile.h"

#include <string.h>

static size_t pixel_count(scree_texture of) {
    return of.pixels ? (size_t)of.width * (size_t)of.height : 0;
}

static uint32_t color_at(scree_texture from, size_t index) {
    const uint8_t *pixel = from.pixels + 4 * index;
    return (uint32_t)pixel[3] << 24 | (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

/* Darkest first. Gives one more than the most if there are too many. */
static int list_colors(scree_texture from, uint32_t colors[SHADE_COUNT]) {
    int count = 0;
    for (size_t i = 0; i < pixel_count(from); i++) {
        const uint32_t color = color_at(from, i);
        int at = 0;
        while (at < count && colors[at] != color) at++;
        if (at < count) continue;
        if (count++ == SHADE_COUNT) break;
        for (; at > 0 && brightness_of(colors[at - 1]) > brightness_of(color); at--)
            colors[at] = colors[at - 1];
        colors[at] = color;
    }
    return count;
}

/* A material still needs its eight shades, for a particle that is made in the air. Each is the mean of a band
 * of brightness. */
static void average_colors(scree_texture from, uint32_t shades[SHADE_COUNT]) {
    uint64_t sums[SHADE_COUNT][5] = {{0}};
    for (size_t i = 0; i < pixel_count(from); i++) {
        uint64_t *sum = sums[brightness_of(color_at(from, i)) * SHADE_COUNT / 256];
        for (int channel = 0; channel < 4; channel++) sum[channel] += color_at(from, i) >> 8 * channel & 255;
        sum[4]++;
    }
    for (int shade = 0; shade < SHADE_COUNT; shade++) {
        shades[shade] = sums[shade][4] ? 0 : color_at(from, 0);
        for (int channel = 0; channel < 4 && sums[shade][4]; channel++)
            shades[shade] |= (uint32_t)(sums[shade][channel] / sums[shade][4]) << 8 * channel;
    }
}

static void slice_texture(scree_texture from, const texture *to, const uint32_t shades[SHADE_COUNT]) {
    const size_t stride = texture_string_words(from.height);
    for (int32_t x = 0; x < from.width; x++)
        for (size_t bit = 0; bit < (size_t)from.height + 64; bit++) {
            const uint32_t color = color_at(
                from, ((size_t)from.height - 1 - bit % (size_t)from.height) * (size_t)from.width + (size_t)x);
            uint32_t number = 0;
            if (texture_has_colors(to))
                number = brightness_of(color) * SHADE_COUNT / 256 | max_u32(color & 0xffffff, 1)
                                                                        << SHADE_BITS;
            else
                while (shades[number] != color) number++;
            FOR_EACH_BIT (plane, number)
                bitset_add(to->words + (size_t)(x * to->plane_count + plane) * stride, bit);
        }
}

static texture plan_texture(const scree_material_def *def, uint32_t shades[SHADE_COUNT]) {
    uint32_t colors[SHADE_COUNT];
    const int count = list_colors(def->texture, colors);
    if (count > SHADE_COUNT) average_colors(def->texture, shades);
    for (int shade = 0; shade < SHADE_COUNT && count <= SHADE_COUNT; shade++)
        shades[shade] =
            count ? colors[shade * count / SHADE_COUNT] : scree_palette_color(def, (uint32_t)shade);
    return (texture){NULL, def->texture.width, def->texture.height,
                     count > SHADE_COUNT ? SHADE_BITS + TEXTURE_COLOR_BITS
                     : count             ? SHADE_BITS
                                         : 0};
}

static bool has_pattern(const scree_materials *set, uint32_t material) {
    return set->defs[material].pattern && set->traits[material].shaded && !set->defs[material].texture.pixels;
}

#define PATTERN_TEXTURE ((texture){NULL, PATTERN_SIDE, PATTERN_SIDE, SHADE_BITS})

/* Gives the words that it all takes, with those of the pixels. */
static scree_status plan_all(scree_materials *set, const scree_materials_def *def, size_t *words,
                             scree_error *error) {
    size_t pixels = 0;
    uint64_t patterns = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        appearance *own = &set->appearances[i];
        own->texture = plan_texture(&set->defs[i], own->shades);
        pixels += pixel_count(set->defs[i].texture) * (texture_has_colors(&own->texture) ? 8 : 1);
        if (pixels > SCREE_MAX_TEXTURE_PIXELS)
            return scree_materials_blame(
                def, i, "texture", error,
                "a set's textures have at most %d pixels, and those with over 8 colours count 8 times",
                SCREE_MAX_TEXTURE_PIXELS);
        *words += (own->texture.plane_count ? texture_words(own->texture) : 0) +
                  (pixel_count(set->defs[i].texture) + 1) / 2;
        if (has_pattern(set, i)) patterns |= (uint64_t)1 << set->defs[i].pattern;
    }
    *words += (size_t)count_bits(patterns) * texture_words(PATTERN_TEXTURE);
    return SCREE_OK;
}

scree_status scree_materials_texture(scree_materials *set, const scree_materials_def *def,
                                     const scree_materials *original, scree_error *error) {
    size_t words = 0;
    TRY(plan_all(set, def, &words, error));
    if (!words) return SCREE_OK;
    uint64_t *next = set->texture_block =
        scree_heap_take_zeroed(&set->memory, set->texture_bytes = words * sizeof(uint64_t));
    if (!next) return out_of_memory(error);
    texture patterns[SCREE_PATTERN_COUNT] = {{0}};
    for (uint32_t i = 0; i < set->count; i++) {
        scree_texture *given = &set->defs[i].texture;
        texture *own = &set->appearances[i].texture, *pattern = &patterns[set->defs[i].pattern];
        if (given->pixels) {
            given->pixels = memcpy(next, given->pixels, 4 * pixel_count(*given));
            own->words = next + (pixel_count(*given) + 1) / 2;
            slice_texture(*given, own, set->appearances[i].shades);
            next = own->words + texture_words(*own);
        } else if (has_pattern(set, i) && !pattern->words) {
            *pattern = PATTERN_TEXTURE;
            pattern->words = next;
            const uint64_t *drawn = original ? original->appearances[i].texture.words : NULL;
            if (drawn)
                memcpy(next, drawn, texture_words(*pattern) * sizeof *next);
            else
                scree_draw_pattern(set->defs[i].pattern, pattern);
            next += texture_words(*pattern);
        }
        if (has_pattern(set, i)) *own = *pattern;
        if (!set->traits[i].shaded) *own = (texture){0};
    }
    return SCREE_OK;
}
