/* Writing a set as a material file. Names have only letters, digits, '_' and '-', so none needs escaping. */
#include "base/error.h"
#include "base/text.h"
#include "io/fields.h"
#include "io/plain_numbers.h"
#include "io/texture_file.h"

#include <scree/io.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Whether YAML 1.1 and 1.2 both read it as text, and not as a number, a date, a flag or null. */
static bool is_plain_text(const char *name, size_t length) {
    static const word others[] = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"};
    word start = "";
    memcpy(start, name, length < sizeof start ? length : sizeof start - 1);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (same_name(start, others[i])) return false;
    return fold_case(*start) >= 'a' && fold_case(*start) <= 'z';
}

static void write_name(FILE *stream, const char *before, const char *name, size_t length) {
    const char *quote = is_plain_text(name, length) ? "" : "\"";
    (void)fprintf(stream, "%s%s%.*s%s", before, quote, (int)length, name, quote);
}

/* With no more digits than it takes to read back the same. */
static void write_number(FILE *stream, float number) {
    char text[32];
    for (int digits = 7; digits <= 9; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits == 7 ? 6 : digits, (double)number);
        if (strtof(text, NULL) == number) break;
    }
    /* Without a point before its exponent, it would be text to YAML 1.1. */
    const int before_exponent = (int)strcspn(text, "e");
    (void)fprintf(stream, "%.*s%s%s", before_exponent, text,
                  text[before_exponent] && !strchr(text, '.') ? ".0" : "", text + before_exponent);
}

static void write_names(FILE *stream, const char *names, size_t stride_bytes, size_t count) {
    for (size_t i = 0; i < count; i++, names += stride_bytes) {
        const char *name = *names ? names : UNCHANGED_WORD;
        write_name(stream, i ? ", " : "[", name, strlen(name));
    }
    (void)fputc(']', stream);
}

static void write_choices(FILE *stream, const scree_reaction_def *def) {
    for (uint32_t i = 0; i < def->choice_count; i++) {
        (void)fputs(i ? ", {outputs: " : "[{outputs: ", stream);
        write_names(stream, def->choices[i].outputs[0], SCREE_MAX_NAME_BYTES, input_count(def));
        (void)fputs(", weight: ", stream);
        write_number(stream, def->choices[i].weight);
        (void)fputc('}', stream);
    }
    (void)fputc(']', stream);
}

static void write_velocity(FILE *stream, const float velocity[2]) {
    for (int i = 0; i < 2; i++) {
        (void)fputs(i ? ", " : "[", stream);
        write_number(stream, velocity[i]);
    }
    (void)fputc(']', stream);
}

/* `owner` is a def of the kind that the field is of. */
static void write_value(FILE *stream, const field *which, const void *owner) {
    const void *value = (const char *)owner + which->offset;
    const scree_material_def *def = owner;
    const char *before = "[";
    switch (which->type) {
    case FIELD_PHASE: (void)fputs(scree_phase_name(def->phase), stream); break;
    case FIELD_NUMBER: write_number(stream, *(const float *)value); break;
    case FIELD_COUNT: (void)fprintf(stream, "%" PRIu32, *(const uint32_t *)value); break;
    case FIELD_WIDE_COUNT: (void)fprintf(stream, "%" PRIu64, *(const uint64_t *)value); break;
    case FIELD_FLAG: (void)fputs(*(const bool *)value ? "true" : "false", stream); break;
    case FIELD_NAME: write_name(stream, "", value, strlen(value)); break;
    case FIELD_COLOR: (void)fprintf(stream, "\"#%06x\"", *(const uint32_t *)value); break;
    case FIELD_PATTERN: (void)fputs(pattern_words[def->pattern], stream); break;
    case FIELD_TEXTURE: scree_write_texture(stream, def->texture); break;
    case FIELD_TAGS:
        for (const char *tag = def->tags; *(tag += strspn(tag, " ")); tag += strcspn(tag, " "), before = ", ")
            write_name(stream, before, tag, strcspn(tag, " "));
        (void)fputs(*before == '[' ? "[]" : "]", stream);
        break;
    case FIELD_PALETTE:
        for (uint32_t i = 0; i < def->palette_count; i++, before = ", ")
            if (def->transparency[i])
                (void)fprintf(stream, "%s\"#%06x%02x\"", before, def->palette[i],
                              255u - def->transparency[i]);
            else
                (void)fprintf(stream, "%s\"#%06x\"", before, def->palette[i]);
        (void)fputs(*before == '[' ? "[]" : "]", stream);
        break;
    case FIELD_VELOCITY: write_velocity(stream, value); break;
    case FIELD_PARENT: break;
    case FIELD_INPUTS: write_names(stream, value, SCREE_MAX_INPUT_BYTES, input_count(owner)); break;
    case FIELD_OUTPUTS: write_names(stream, value, SCREE_MAX_NAME_BYTES, input_count(owner)); break;
    case FIELD_CHOICES: write_choices(stream, owner); break;
    case FIELD_DIRECTION: (void)fputs(direction_words[*(const scree_direction *)value], stream); break;
    case FIELD_LIMIT: write_number(stream, ((const scree_temperature_limit *)value)->degrees); break;
    case FIELD_CONDITION:
        (void)fputs(*(const scree_condition *)value == SCREE_REQUIRED ? "true" : "false", stream);
        break;
    }
}

static bool is_worth_writing(const field *which, const scree_material_def *def) {
    const scree_material_def usual = scree_material_def_default(def->phase);
    const bool about_burning = strstr(which->key, "_chance") || same_name(which->key, "needs_air");
    if (about_burning && def->flammability == 0) return false;
    if (which->type == FIELD_TEXTURE) return def->texture.pixels;
    if (which->type == FIELD_PHASE || which == material_fields + KEY_FIELD || which->type == FIELD_PALETTE ||
        same_name(which->key, "density"))
        return true;
    return memcmp((const char *)def + which->offset, (const char *)&usual + which->offset, which->bytes) != 0;
}

static bool reaction_has(const scree_reaction_def *def, const field *which) {
    static const scree_reaction_def none;
    const void *value = (const char *)def + which->offset;
    if (which->type == FIELD_CHOICES) return def->choice_count;
    if (which->type == FIELD_OUTPUTS) return !def->choice_count;
    if (which->type == FIELD_LIMIT) return ((const scree_temperature_limit *)value)->given;
    return which == reaction_fields + CHANCE_FIELD || memcmp(value, &none, which->bytes) != 0;
}

static void write_reaction(FILE *stream, const scree_reaction_def *def) {
    for (const field *each = reaction_fields; each < reaction_fields + REACTION_FIELD_COUNT; each++) {
        if (!reaction_has(def, each)) continue;
        (void)fprintf(stream, "  %c %s: ", each == reaction_fields ? '-' : ' ', each->key);
        write_value(stream, each, def);
        (void)fputc('\n', stream);
    }
}

scree_status scree_materials_write(const scree_materials *materials, FILE *stream, scree_error *error) {
    REQUIRE_GIVEN(error, materials);
    REQUIRE_GIVEN(error, stream);
    const scree_materials_def set = scree_materials_describe(materials);
    locale_t hosts = plain_numbers_begin();
    (void)fputs("extends: nothing\n\nmaterials:\n", stream);
    for (const scree_material_def *def = set.materials; def < set.materials + set.material_count; def++) {
        write_name(stream, "  ", def->name, strlen(def->name));
        (void)fputc(':', stream);
        for (const field *each = material_fields; each < material_fields + MATERIAL_FIELD_COUNT; each++) {
            if (!is_worth_writing(each, def)) continue;
            (void)fprintf(stream, "\n    %s: ", each->key);
            write_value(stream, each, def);
        }
        (void)fputs("\n\n", stream);
    }
    (void)fputs("reactions:\n", stream);
    for (uint32_t i = 0; i < set.reaction_count; i++) write_reaction(stream, &set.reactions[i]);
    plain_numbers_end(hosts);
    return ferror(stream) ? fail_plainly(error, SCREE_SYSTEM_ERROR) : SCREE_OK;
}
