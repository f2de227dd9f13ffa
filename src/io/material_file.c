/* Reading material files. The core checks the set; this finds the line that its complaint is about. */
#include "base/error.h"
#include "base/random.h"
#include "base/text.h"
#include "io/field_reader.h"
#include "io/plain_numbers.h"
#include "io/text_file.h"
#include "io/texture_file.h"

#include <scree/io.h>

#include <stdlib.h>
#include <string.h>

typedef enum progress { UNREAD, WAITING_FOR_PARENT, READ } progress;

/* Where a material came from. A default that the file leaves alone has no nodes. */
typedef struct origin {
    node name, values[MATERIAL_FIELD_COUNT];
    progress progress;
    bool is_default;
} origin;

typedef struct builder {
    yaml_reader in;
    node root, reaction_list;
    texture_shelf textures;
    uint32_t count, reaction_count, default_reactions;
    scree_material_def materials[SCREE_MAX_MATERIALS];
    origin origins[SCREE_MAX_MATERIALS];
    uint32_t waiting[SCREE_MAX_MATERIALS];
    scree_reaction_def reactions[SCREE_MAX_REACTIONS];
} builder;

/* A file from when there were only so many may use a later default's name or key colour for a material of its
 * own. */
enum { OLDEST_DEFAULTS = 32 };

/* The count if there is none. */
static uint32_t index_of(const builder *job, const char *name) {
    uint32_t index = 0;
    while (index < job->count && !same_name(job->materials[index].name, name)) index++;
    return index;
}

static void start_from(builder *job, bool defaults) {
    const scree_materials_def base = scree_materials_def_default();
    job->count = defaults ? base.material_count : 1; /* Every set has air. */
    job->reaction_count = job->default_reactions = defaults ? base.reaction_count : 0;
    memcpy(job->materials, base.materials, job->count * sizeof *job->materials);
    memcpy(job->reactions, base.reactions, job->reaction_count * sizeof *job->reactions);
    for (uint32_t i = 0; i < job->count; i++)
        job->origins[i] = (origin){.progress = READ, .is_default = true};
}

static void list_materials(builder *job, node all) {
    yaml_reader *in = &job->in;
    for (size_t i = 0, count = scree_yaml_pair_count(in, all, "materials");
         i < count && in->status == SCREE_OK; i++) {
        node key = scree_yaml_key(in, all, i);
        char name[SCREE_MAX_NAME_BYTES];
        scree_yaml_copy(in, key, "the name", name, sizeof name);
        uint32_t index = index_of(job, name);
        if (same_name(name, UNCHANGED_WORD))
            scree_yaml_fail(in, key, "'%s' cannot be a name, since in a reaction it means no change", name);
        if (index == SCREE_MAX_MATERIALS)
            scree_yaml_fail(in, key, "a set has at most %d materials", SCREE_MAX_MATERIALS);
        if (in->status != SCREE_OK) return;
        origin *from = &job->origins[index];
        if (from->name)
            scree_yaml_fail(in, key, "material '%s' is defined twice, first at line %zu", name,
                            from->name->start_mark.line + 1);
        if (index == job->count) memcpy(job->materials[job->count++].name, name, sizeof name);
        from->name = key;
        from->progress = UNREAD;
        scree_yaml_sort_keys(in, scree_yaml_value(in, all, i), "a material", material_fields->key,
                             MATERIAL_FIELD_COUNT, sizeof(field), from->values);
        if (index >= OLDEST_DEFAULTS && (from->values[PHASE_FIELD] || from->values[PARENT_FIELD]))
            from->is_default = false;
    }
}

/* Null if it has none. */
static const scree_material_def *parent_of(builder *job, uint32_t child) {
    node value = job->origins[child].values[PARENT_FIELD];
    if (scree_yaml_is_null(value)) return NULL;
    return &job->materials[scree_yaml_choice(&job->in, value, "parent", job->materials->name, job->count,
                                             sizeof *job->materials)];
}

static void read_material(builder *job, uint32_t index) {
    origin *from = &job->origins[index];
    scree_material_def *def = &job->materials[index], base = *def;
    const scree_material_def *parent = parent_of(job, index);
    if (!parent && !from->is_default && !from->values[PHASE_FIELD])
        scree_yaml_fail(&job->in, from->name, "material '%s' needs a phase or a parent", def->name);
    if (job->in.status != SCREE_OK) return;
    if (parent) base = *parent;
    if (parent && parent->phase != SCREE_PHASE_AIR)
        memcpy(base.reacts_as, parent->name, sizeof base.reacts_as);
    if (from->values[PHASE_FIELD]) {
        /* Whatever the new phase needs and the old one lacked gets its usual value. */
        const scree_material_def usual =
            scree_material_def_default(scree_read_phase(&job->in, from->values[PHASE_FIELD]));
        if (!parent && !from->is_default) base = usual;
        if (base.phase != usual.phase) base.windage = usual.windage;
        if (!base.reach_cells) base.reach_cells = usual.reach_cells;
        if (!base.repose_degrees) base.repose_degrees = usual.repose_degrees;
    }
    /* A new palette is to be seen, so it takes the place of what was inherited. */
    if (from->values[PALETTE_FIELD]) base.trim_color = 0;
    if (from->values[PALETTE_FIELD]) base.texture = (scree_texture){0};
    if (from->values[TEXTURE_FIELD])
        base.texture = scree_read_texture(&job->in, from->values[TEXTURE_FIELD], &job->textures);
    memcpy(base.name, def->name, sizeof base.name);
    base.key_color = def->key_color;
    for (size_t i = 0; i < MATERIAL_FIELD_COUNT; i++)
        if (from->values[i]) scree_read_field(&job->in, &material_fields[i], from->values[i], &base);
    *def = base;
    from->progress = READ;
}

/* Parents first, without recursion, since a chain can be thousands long. */
static void read_with_ancestors(builder *job, uint32_t index) {
    uint32_t depth = 0;
    while (job->origins[index].progress == UNREAD && job->in.status == SCREE_OK) {
        job->origins[index].progress = WAITING_FOR_PARENT;
        job->waiting[depth++] = index;
        const scree_material_def *parent = parent_of(job, index);
        if (!parent) break;
        const uint32_t child = index;
        index = (uint32_t)(parent - job->materials);
        if (job->origins[index].progress == WAITING_FOR_PARENT)
            scree_yaml_fail(&job->in, job->origins[child].values[PARENT_FIELD],
                            "a cycle of parents: '%s' inherits from '%s', which leads back to it",
                            job->materials[child].name, parent->name);
    }
    while (depth > 0 && job->in.status == SCREE_OK) read_material(job, job->waiting[--depth]);
}

static bool has_key(const builder *job, uint32_t index) {
    return (job->origins[index].is_default && index < OLDEST_DEFAULTS) ||
           job->origins[index].values[KEY_FIELD];
}

/* A material without a key colour gets its palette's first if that is free, or else one made from its name.
 */
static void choose_key(builder *job, uint32_t index) {
    scree_material_def *def = &job->materials[index];
    uint64_t random = 0;
    for (const char *letter = def->name; *letter; letter++)
        random = hash_with(random, (uint8_t)fold_case(*letter));
    if (!job->origins[index].is_default)
        def->key_color = def->palette_count ? def->palette[0] : random & 0xffffff;
    for (uint32_t other = 0; other < job->count; other++) {
        if (other == index || (other > index && !has_key(job, other)) ||
            job->materials[other].key_color != def->key_color)
            continue;
        def->key_color = (random = hash_with(random, 0)) & 0xffffff;
        other = UINT32_MAX; /* The next turn starts again. */
    }
}

static void sort_reaction_keys(builder *job, size_t item, node values[REACTION_FIELD_COUNT]) {
    scree_yaml_sort_keys(&job->in, scree_yaml_item(&job->in, job->reaction_list, item), "a reaction",
                         reaction_fields->key, REACTION_FIELD_COUNT, sizeof(field), values);
}

static void read_reaction(builder *job, size_t item) {
    yaml_reader *in = &job->in;
    node values[REACTION_FIELD_COUNT], whole = scree_yaml_item(in, job->reaction_list, item);
    sort_reaction_keys(job, item, values);
    if (job->reaction_count == SCREE_MAX_REACTIONS)
        scree_yaml_fail(in, whole, "a set has at most %d reactions", SCREE_MAX_REACTIONS);
    if (!values[INPUTS_FIELD])
        scree_yaml_fail(in, whole, "a reaction needs inputs, such as [acid, any soluble]");
    if (in->status != SCREE_OK) return;
    scree_reaction_def *def = &job->reactions[job->reaction_count++];
    def->chance = 1;
    for (size_t i = 0; i < REACTION_FIELD_COUNT; i++)
        if (values[i]) scree_read_field(in, &reaction_fields[i], values[i], def);
}

static void read_file(builder *job) {
    enum { EXTENDS, MATERIALS, REACTIONS, KEY_COUNT };
    static const word keys[KEY_COUNT] = {"extends", "materials", "reactions"},
                      bases[] = {"nothing", "defaults"};
    yaml_reader *in = &job->in;
    node values[KEY_COUNT];
    scree_yaml_sort_keys(in, job->root, "a material file", keys[0], KEY_COUNT, sizeof(word), values);
    start_from(job, !values[EXTENDS] || scree_yaml_choice(in, values[EXTENDS], "base", bases[0],
                                                          COUNT_OF(bases), sizeof(word)));
    list_materials(job, values[MATERIALS]);
    for (uint32_t i = 0; i < job->count; i++) read_with_ancestors(job, i);
    for (uint32_t i = 0; i < job->count && in->status == SCREE_OK; i++)
        if (!has_key(job, i)) choose_key(job, i);
    job->reaction_list = values[REACTIONS];
    for (size_t i = 0; i < scree_yaml_item_count(job->reaction_list) && in->status == SCREE_OK; i++)
        read_reaction(job, i);
}

/* The value that the core refused, or the nearest thing to it that the file has. */
static node node_at_fault(builder *job, const scree_error *fault) {
    if (fault->index < job->count) {
        const origin *from = &job->origins[fault->index];
        for (size_t i = 0; i < MATERIAL_FIELD_COUNT; i++)
            if (from->values[i] && same_name(material_fields[i].key, fault->field)) return from->values[i];
        /* A default can be at fault only for a key colour that the file gave to another. */
        for (uint32_t i = 0; !from->name && i < job->count; i++)
            if (job->origins[i].values[KEY_FIELD] &&
                job->materials[i].key_color == job->materials[fault->index].key_color)
                return job->origins[i].values[KEY_FIELD];
        return from->name ? from->name : job->root;
    }
    if (fault->index < job->count + job->default_reactions) return job->root;
    node values[REACTION_FIELD_COUNT];
    sort_reaction_keys(job, fault->index - job->count - job->default_reactions, values);
    for (size_t i = 0; i < REACTION_FIELD_COUNT; i++)
        if (values[i] && same_name(reaction_fields[i].key, fault->field)) return values[i];
    return values[INPUTS_FIELD];
}

static scree_status create_set(builder *job, scree_materials **materials) {
    scree_error fault = {0};
    scree_materials_def def = {job->materials, job->count, job->reactions,
                               .reaction_count = job->reaction_count};
    scree_status status = scree_materials_create(&def, materials, &fault);
    if (!fault.field) return status == SCREE_OK ? status : FAIL(job->in.error, status, "%s", fault.message);
    scree_yaml_fail(&job->in, node_at_fault(job, &fault), "%s", fault.message);
    return job->in.status;
}

static scree_status parse(const char *text, size_t text_bytes, const char *path, scree_materials **materials,
                          scree_error *error) {
    REQUIRE_GIVEN(error, text);
    REQUIRE_GIVEN(error, materials);
    if (text_bytes > SCREE_MAX_MATERIAL_FILE_BYTES)
        return FAIL(error, SCREE_TOO_LARGE, "a material file is at most 16 MB");
    builder *job = calloc(1, sizeof *job);
    if (!job) return out_of_memory(error);
    job->textures.material_file = path;
    locale_t hosts = plain_numbers_begin();
    job->root = scree_yaml_open(&job->in, text, text_bytes, error);
    if (job->root) read_file(job);
    plain_numbers_end(hosts);
    scree_status status = job->in.status == SCREE_OK ? create_set(job, materials) : job->in.status;
    scree_yaml_close(&job->in);
    scree_shelf_free(&job->textures);
    free(job);
    return status;
}

scree_status scree_materials_parse(const char *text, size_t text_bytes, scree_materials **materials,
                                   scree_error *error) {
    return parse(text, text_bytes, NULL, materials, error);
}

scree_status scree_materials_load(const char *path, scree_materials **materials, scree_error *error) {
    REQUIRE_GIVEN(error, path);
    char *text;
    size_t bytes;
    scree_status status = scree_read_file(path, SCREE_MAX_MATERIAL_FILE_BYTES, &text, &bytes, error);
    if (status != SCREE_OK) return status;
    status = scree_blame_file(path, parse(text, bytes, path, materials, error), error);
    free(text);
    return status;
}
