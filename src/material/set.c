/* Making a set, and looking things up in it. */
#include "base/random.h"
#include "base/text.h"
#include "material/compile.h"

#include <string.h>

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

static scree_status add_material(scree_materials *set, const scree_materials_def *all, scree_error *error) {
    const scree_material_def *def = &all->materials[set->count];
    scree_material *named = name_slot(set, def->name), *keyed = key_color_slot(set, def->key_color);
    if (*named != SCREE_NO_MATERIAL)
        return scree_materials_blame(all, set->count, "name", error, "it is defined twice");
    if (*keyed != SCREE_NO_MATERIAL)
        return scree_materials_blame(all, set->count, "key", error, "'%s' has the key colour #%06x too",
                                     set->defs[*keyed].name, def->key_color);
    scree_material id = *named = *keyed = (scree_material)set->count++;
    set->defs[id] = *def;
    set->traits[id] = scree_traits_of(def);
    return SCREE_OK;
}

/* One block: the set, then its arrays from the most aligned to the least. */
static scree_materials *allocate_set(const scree_materials_def *def) {
    size_t count = def->material_count, slots = (size_t)2 << bit_width(count),
           index_bytes = 2 * slots * sizeof(scree_material);
    size_t each = sizeof(scree_material_def) + sizeof(chemistry) + sizeof(appearance) + sizeof(thermal) +
                  sizeof(traits) + 2 * sizeof(scree_material) + PALETTE_COUNT * LOOKS * sizeof(uint32_t);
    size_t bytes = sizeof(scree_materials) + count * each +
                   def->reaction_count * (sizeof(scree_reaction_def) + sizeof(reaction)) + index_bytes;
    heap memory = {.allocator = def->allocator};
    scree_materials *set = scree_heap_take(&memory, bytes);
    if (!set) return NULL;
    *set = (scree_materials){.memory = memory,
                             .bytes = bytes,
                             .reaction_count = def->reaction_count,
                             .index_mask = (uint32_t)slots - 1};
    set->defs = (void *)(set + 1);
    set->chemistry = (void *)(set->defs + count);
    set->appearances = (void *)(set->chemistry + count);
    set->reaction_defs = (void *)(set->appearances + count);
    set->reactions = (void *)(set->reaction_defs + def->reaction_count);
    set->thermals = (void *)(set->reactions + def->reaction_count);
    set->traits = (void *)(set->thermals + count);
    set->pixels = (void *)(set->traits + count);
    set->by_name = memset(set->pixels + count * LOOKS * PALETTE_COUNT, 0xff, index_bytes);
    set->by_key_color = set->by_name + slots;
    set->furnaces = set->by_key_color + slots;
    set->trimmed = set->furnaces + count;
    for (uint32_t i = 0; i < def->reaction_count; i++) set->reaction_defs[i] = def->reactions[i];
    return set;
}

static scree_status compile(const scree_materials_def *def, const scree_materials *original,
                            scree_materials **created, scree_error *error) {
    REQUIRE_GIVEN(error, def);
    REQUIRE(error, created, "materials", "is null");
    REQUIRE(error, def->materials && def->material_count, "def", "has no materials");
    REQUIRE(error, def->reactions || !def->reaction_count, "def", "has a count of reactions, but no list");
    REQUIRE_ALLOCATOR(error, def->allocator);
    REQUIRE_NO_RESERVED(error, def);
    if (def->material_count > SCREE_MAX_MATERIALS || def->reaction_count > SCREE_MAX_REACTIONS)
        return FAIL(error, SCREE_TOO_LARGE, "a set has at most %d materials and %d reactions, not %u and %u",
                    SCREE_MAX_MATERIALS, SCREE_MAX_REACTIONS, def->material_count, def->reaction_count);
    scree_materials *set = allocate_set(def);
    if (!set) return out_of_memory(error);

    scree_status status = SCREE_OK;
    for (uint32_t entry = 0; entry < def->material_count + def->reaction_count && status == SCREE_OK;
         entry++) {
        status = scree_materials_validate(def, entry, error);
        if (status == SCREE_OK && entry < def->material_count) status = add_material(set, def, error);
    }
    if (status == SCREE_OK) status = scree_materials_link(set, def, error);
    if (status == SCREE_OK) status = scree_materials_texture(set, def, original, error);
    if (status != SCREE_OK) {
        scree_materials_destroy(set);
        return status;
    }
    scree_materials_paint(set);
    *created = set;
    return SCREE_OK;
}

scree_status scree_materials_create(const scree_materials_def *def, scree_materials **created,
                                    scree_error *error) {
    return compile(def, NULL, created, error);
}

void scree_materials_destroy(scree_materials *set) {
    if (!set) return;
    ARRAY_FREE(&set->memory, set->entries);
    scree_heap_give(&set->memory, set->texture_block, set->texture_bytes);
    scree_heap_give(&set->memory, set, set->bytes);
}

scree_materials_def scree_materials_describe(const scree_materials *set) {
    if (!set) return (scree_materials_def){0};
    return (scree_materials_def){set->defs, set->count, set->reaction_defs,
                                 .reaction_count = set->reaction_count};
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

bool scree_materials_has_tag(const scree_materials *set, scree_material material, const char *name) {
    int tag = name && material < scree_materials_count(set) ? scree_materials_find_tag(set, name) : -1;
    return tag >= 0 && selects(set, (selector)(FIRST_TAG + tag), material);
}

const char *scree_phase_name(scree_phase phase) {
    static const char *const names[] = {"air", "solid", "powder", "liquid", "gas"};
    return (unsigned)phase < COUNT_OF(names) ? names[phase] : NULL;
}

scree_status scree_materials_copy(const scree_materials *materials, scree_allocator allocator,
                                  scree_materials **copy, scree_error *error) {
    scree_materials_def def = materials ? scree_materials_describe(materials) : scree_materials_def_default();
    def.allocator = allocator;
    return compile(&def, materials, copy, error);
}
