#include "material/set.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/random.h"
#include "base/text.h"
#include "material/validate.h"

#include <string.h>

static bool same_name(const char *a, const char *b) {
    for (; fold_case(*a) == fold_case(*b); a++, b++)
        if (!*a) return true;
    return false;
}

/* These two give the slot that has the key, or else the free slot where it belongs. */
static scree_material *name_slot(const scree_materials *set, const char *name) {
    uint64_t at = 0;
    for (const char *letter = name; *letter; letter++) at = hash_with(at, (uint8_t)fold_case(*letter));
    for (;; at++) {
        scree_material *slot = &set->by_name[at & set->index_mask];
        if (*slot == SCREE_NO_MATERIAL || same_name(set->defs[*slot].name, name)) return slot;
    }
}

static scree_material *key_color_slot(const scree_materials *set, uint32_t color) {
    for (uint64_t at = mix64(color);; at++) {
        scree_material *slot = &set->by_key_color[at & set->index_mask];
        if (*slot == SCREE_NO_MATERIAL || set->defs[*slot].key_color == color) return slot;
    }
}

static uint32_t shade_color(const scree_material_def *def, uint32_t shade) {
    if (def->palette_count < 2) return def->palette_count ? def->palette[0] : def->key_color;
    const uint32_t steps = SHADE_COUNT - 1, along = shade * (def->palette_count - 1), part = along % steps;
    uint32_t from = def->palette[along / steps], to = def->palette[along / steps + (part != 0)], color = 0;
    for (int shift = 0; shift < 24; shift += 8)
        color |= ((from >> shift & 255) * (steps - part) + (to >> shift & 255) * part + steps / 2) / steps
                 << shift;
    return color;
}

static scree_status add_material(scree_materials *set, const scree_material_def *def, scree_error *error) {
    scree_material *named = name_slot(set, def->name), *keyed = key_color_slot(set, def->key_color);
    if (*named != SCREE_NO_MATERIAL)
        return FAIL(error, SCREE_BAD_ARGUMENT, "material '%s' is defined twice", def->name);
    if (*keyed != SCREE_NO_MATERIAL)
        return FAIL(error, SCREE_BAD_ARGUMENT, "materials '%s' and '%s' share the key colour #%06x",
                    set->defs[*keyed].name, def->name, def->key_color);

    scree_material id = *named = *keyed = (scree_material)set->count++;
    set->defs[id] = *def;
    set->traits[id] = (traits){.density = def->density,
                               .phase = (uint8_t)def->phase,
                               .reach = (uint8_t)(phase_flows(def->phase) ? def->reach_cells : 1),
                               .shaded = def->palette_count > 1 && id != SCREE_AIR};
    for (uint32_t shade = 0; shade < SHADE_COUNT; shade++) {
        uint32_t color = shade_color(def, shade);
        uint8_t rgba[4] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color,
                           id == SCREE_AIR ? 0 : 255};
        memcpy(&set->pixels[id * SHADE_COUNT + shade], rgba, sizeof rgba);
    }
    return SCREE_OK;
}

/* One block: the set, then its arrays from the most aligned to the least. */
static scree_materials *allocate_set(scree_allocator allocator, size_t count) {
    size_t slots = (size_t)2 << bit_width(count), index_bytes = 2 * slots * sizeof(scree_material);
    size_t each = sizeof(scree_material_def) + sizeof(traits) + SHADE_COUNT * sizeof(uint32_t);
    size_t bytes = sizeof(scree_materials) + count * each + index_bytes;
    heap memory = {.allocator = allocator};
    scree_materials *set = scree_heap_take(&memory, bytes);
    if (!set) return NULL;
    *set = (scree_materials){.memory = memory, .bytes = bytes, .index_mask = (uint32_t)slots - 1};
    set->defs = (void *)(set + 1);
    set->traits = (void *)(set->defs + count);
    set->pixels = (void *)(set->traits + count);
    set->by_name = memset(set->pixels + count * SHADE_COUNT, 0xff, index_bytes);
    set->by_key_color = set->by_name + slots;
    return set;
}

scree_status scree_materials_create(const scree_materials_def *def, scree_materials **created,
                                    scree_error *error) {
    if (!def || !created || !def->materials || !def->material_count || !allocator_is_valid(def->allocator))
        return fail_plainly(error, SCREE_BAD_ARGUMENT);
    if (def->material_count > SCREE_MAX_MATERIALS)
        return FAIL(error, SCREE_TOO_LARGE, "a set has at most %d materials, not %u", SCREE_MAX_MATERIALS,
                    def->material_count);
    scree_materials *set = allocate_set(def->allocator, def->material_count);
    if (!set) return fail_plainly(error, SCREE_OUT_OF_MEMORY);

    scree_status status = SCREE_OK;
    for (uint32_t i = 0; i < def->material_count && status == SCREE_OK; i++) {
        status = scree_material_validate(def, i, error);
        if (status == SCREE_OK) status = add_material(set, &def->materials[i], error);
    }
    if (status == SCREE_OK)
        *created = set;
    else
        scree_materials_destroy(set);
    return status;
}

void scree_materials_destroy(scree_materials *set) {
    if (set) scree_heap_give(&set->memory, set, set->bytes);
}

scree_materials_def scree_materials_describe(const scree_materials *set) {
    return set ? (scree_materials_def){.materials = set->defs, .material_count = set->count}
               : (scree_materials_def){0};
}

uint32_t scree_materials_count(const scree_materials *set) {
    return set ? set->count : 0;
}

const scree_material_def *scree_materials_get(const scree_materials *set, scree_material material) {
    return material < scree_materials_count(set) ? &set->defs[material] : NULL;
}

scree_material scree_materials_find(const scree_materials *set, const char *name) {
    return set && name ? *name_slot(set, name) : SCREE_NO_MATERIAL;
}

scree_material scree_materials_find_key(const scree_materials *set, uint32_t key_color) {
    return set ? *key_color_slot(set, key_color) : SCREE_NO_MATERIAL;
}

uint32_t scree_materials_color(const scree_materials *set, scree_material material, uint32_t shade) {
    const scree_material_def *def = scree_materials_get(set, material);
    return def && shade < SHADE_COUNT ? shade_color(def, shade) : 0;
}
