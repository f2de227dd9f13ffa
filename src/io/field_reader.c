/* The value of each type of key in a material file. */
#include "io/field_reader.h"

#include "base/bits.h"
#include "base/text.h"

#include <string.h>

scree_phase scree_read_phase(yaml_reader *in, node value) {
    word words[SCREE_PHASE_GAS + 1];
    for (scree_phase phase = 0; phase <= SCREE_PHASE_GAS; phase++)
        (void)snprintf(words[phase], sizeof(word), "%s", scree_phase_name(phase));
    return (scree_phase)scree_yaml_choice(in, value, "phase", words[0], COUNT_OF(words), sizeof(word));
}

static void read_tags(yaml_reader *in, node list, char tags[SCREE_MAX_TAGS_BYTES]) {
    memset(tags, 0, SCREE_MAX_TAGS_BYTES);
    for (size_t i = 0, length = 0; i < scree_yaml_item_count(list) && in->status == SCREE_OK; i++) {
        const char *tag = scree_yaml_text(in, scree_yaml_item(in, list, i), "a tag");
        length += (size_t)snprintf(tags + length, SCREE_MAX_TAGS_BYTES - length, "%s%s", i ? " " : "", tag);
        if (length >= SCREE_MAX_TAGS_BYTES)
            scree_yaml_fail(in, list, "tags may take up %d letters in all", SCREE_MAX_TAGS_BYTES - 1);
    }
    for (char *comma; (comma = strchr(tags, ','));) *comma = ' ';
}

static void read_palette(yaml_reader *in, node list, scree_material_def *def) {
    size_t count = list->type == YAML_SEQUENCE_NODE ? scree_yaml_item_count(list) : 1;
    if (count > SCREE_MAX_PALETTE)
        scree_yaml_fail(in, list, "a palette has at most %d colours", SCREE_MAX_PALETTE);
    memset(def->palette, 0, sizeof def->palette);
    memset(def->transparency, 0, sizeof def->transparency);
    for (def->palette_count = 0; def->palette_count < count && in->status == SCREE_OK; def->palette_count++) {
        const uint32_t rgba =
            scree_yaml_translucent_color(in, scree_yaml_item(in, list, def->palette_count), "palette");
        def->palette[def->palette_count] = rgba >> 8;
        def->transparency[def->palette_count] = (uint8_t)~rgba;
    }
}

static void read_velocity(yaml_reader *in, node list, const char *key, float velocity[2]) {
    if (scree_yaml_item_count(list) != 2)
        scree_yaml_fail(in, list, "%s needs two numbers, rightward and downward, such as [1, 0]", key);
    for (size_t i = 0; i < 2 && in->status == SCREE_OK; i++)
        velocity[i] = scree_yaml_number(in, scree_yaml_item(in, list, i), key);
}

static void read_inputs(yaml_reader *in, node list, scree_reaction_def *def) {
    const size_t count = scree_yaml_item_count(list);
    if (count < 1 || count > COUNT_OF(def->inputs))
        scree_yaml_fail(in, list, "a reaction has one to three inputs, such as [acid, any soluble]");
    for (size_t i = 0; i < count && in->status == SCREE_OK; i++) {
        scree_yaml_copy(in, scree_yaml_item(in, list, i), "an input", def->inputs[i], sizeof def->inputs[i]);
        if (!def->inputs[i][0]) scree_yaml_fail(in, list, "an input is empty");
    }
}

static void read_outputs(yaml_reader *in, node list, size_t count, char outputs[][SCREE_MAX_NAME_BYTES]) {
    if (scree_yaml_item_count(list) != count)
        scree_yaml_fail(
            in, list,
            "a reaction needs an output for each input, which makes %zu; 'same' leaves one as it is", count);
    for (size_t i = 0; i < count && in->status == SCREE_OK; i++) {
        scree_yaml_copy(in, scree_yaml_item(in, list, i), "an output", outputs[i], sizeof outputs[i]);
        if (same_name(outputs[i], UNCHANGED_WORD)) memset(outputs[i], 0, sizeof outputs[i]);
    }
}

static void read_choices(yaml_reader *in, node list, scree_reaction_def *def) {
    static const word keys[] = {"outputs", "weight"};
    if (scree_yaml_item_count(list) > SCREE_MAX_CHOICES)
        scree_yaml_fail(in, list, "a reaction has at most %d choices", SCREE_MAX_CHOICES);
    for (size_t i = 0; i < scree_yaml_item_count(list) && in->status == SCREE_OK; i++) {
        scree_choice *added = &def->choices[def->choice_count++];
        node values[COUNT_OF(keys)], whole = scree_yaml_item(in, list, i);
        scree_yaml_sort_keys(in, whole, "a choice", keys[0], COUNT_OF(keys), sizeof(word), values);
        if (!values[0]) scree_yaml_fail(in, whole, "a choice needs outputs");
        if (values[0]) read_outputs(in, values[0], input_count(def), added->outputs);
        added->weight = values[1] ? scree_yaml_number(in, values[1], "weight") : 1;
    }
}

void scree_read_field(yaml_reader *in, const field *which, node value, void *def) {
    void *to = (char *)def + which->offset;
    switch (which->type) {
    case FIELD_PHASE: *(scree_phase *)to = scree_read_phase(in, value); break;
    case FIELD_NUMBER: *(float *)to = scree_yaml_number(in, value, which->key); break;
    case FIELD_COUNT: *(uint32_t *)to = (uint32_t)scree_yaml_count(in, value, which->key, UINT32_MAX); break;
    case FIELD_WIDE_COUNT: *(uint64_t *)to = scree_yaml_count(in, value, which->key, UINT64_MAX); break;
    case FIELD_FLAG: *(bool *)to = scree_yaml_flag(in, value, which->key); break;
    case FIELD_NAME: scree_yaml_copy(in, value, which->key, to, which->bytes); break;
    case FIELD_TAGS: read_tags(in, value, to); break;
    case FIELD_COLOR:
        *(uint32_t *)to =
            !same_name(which->key, "key") && same_name(scree_yaml_text(in, value, which->key), "none")
                ? 0
                : scree_yaml_color(in, value, which->key);
        break;
    case FIELD_PATTERN:
        *(scree_pattern *)to = (scree_pattern)scree_yaml_choice(in, value, which->key, pattern_words[0],
                                                                COUNT_OF(pattern_words), sizeof(word));
        break;
    case FIELD_PALETTE: read_palette(in, value, def); break;
    case FIELD_VELOCITY: read_velocity(in, value, which->key, to); break;
    case FIELD_TEXTURE:
    case FIELD_PARENT: break;
    case FIELD_INPUTS: read_inputs(in, value, def); break;
    case FIELD_OUTPUTS: read_outputs(in, value, input_count(def), to); break;
    case FIELD_CHOICES: read_choices(in, value, def); break;
    case FIELD_DIRECTION:
        *(scree_direction *)to = (scree_direction)scree_yaml_choice(in, value, which->key, direction_words[0],
                                                                    COUNT_OF(direction_words), sizeof(word));
        break;
    case FIELD_LIMIT:
        *(scree_temperature_limit *)to =
            (scree_temperature_limit){true, scree_yaml_number(in, value, which->key)};
        break;
    case FIELD_CONDITION:
        *(scree_condition *)to = scree_yaml_flag(in, value, which->key) ? SCREE_REQUIRED : SCREE_FORBIDDEN;
        break;
    }
}
