#include "io/yaml_reader.h"

#include "base/error.h"
#include "base/text.h"

#include <scree/materials.h>

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* libyaml searches its anchors and tag directives in a list, and keeps about 150 bytes for each value. */
enum { DEEPEST = 32, MOST_ANCHORS = 4096, MOST_ALIASES = 65536, MOST_TOKENS = 2000000 };

/* The usual slips that cannot be seen, or that libyaml's own words do not explain. */
static const char *hint_for_line(const yaml_parser_t *parser, const char *text, size_t line) {
    const char *end = (const char *)parser->input.string.end;
    for (; text < end && line > 0; text++) {
        line -= *text == '\n';
        if (line != 1 && line != 2) continue; /* libyaml may notice only on the line after. */
        if (*text == '\t') return "; use spaces, not tabs";
        if (*text == '`') return "; remove the Markdown fence";
        if (*text == '\xc2' && text + 1 < end && text[1] == '\xa0')
            return "; the line has a non-breaking space";
    }
    return "";
}

static scree_status syntax_error(const yaml_parser_t *parser, const char *text, scree_error *error) {
    if (parser->error == YAML_MEMORY_ERROR) return out_of_memory(error);
    size_t line = parser->problem_mark.line + 1;
    if (parser->error == YAML_READER_ERROR) {
        line = 1;
        for (size_t i = 0; i < parser->problem_offset; i++) line += text[i] == '\n';
        return FAIL(error, SCREE_BAD_DATA, "line %zu: %s; save the file as UTF-8 text", line,
                    parser->problem);
    }
    const char *hint = hint_for_line(parser, text, line);
    if (!parser->context) return FAIL(error, SCREE_BAD_DATA, "line %zu: %s%s", line, parser->problem, hint);
    return FAIL(error, SCREE_BAD_DATA, "line %zu: %s %s from line %zu%s", line, parser->problem,
                parser->context, parser->context_mark.line + 1, hint);
}

static scree_status check_shape(yaml_parser_t *parser, const char *text, scree_error *error) {
    long seen[YAML_SCALAR_TOKEN + 1] = {0};
    for (long count = 0; !seen[YAML_STREAM_END_TOKEN]; count++) {
        yaml_token_t token;
        if (!yaml_parser_scan(parser, &token)) return syntax_error(parser, text, error);
        const size_t line = token.start_mark.line + 1;
        seen[token.type]++;
        yaml_token_delete(&token);
        long depth = seen[YAML_BLOCK_SEQUENCE_START_TOKEN] + seen[YAML_BLOCK_MAPPING_START_TOKEN] +
                     seen[YAML_FLOW_SEQUENCE_START_TOKEN] + seen[YAML_FLOW_MAPPING_START_TOKEN] -
                     seen[YAML_BLOCK_END_TOKEN] - seen[YAML_FLOW_SEQUENCE_END_TOKEN] -
                     seen[YAML_FLOW_MAPPING_END_TOKEN];
        if (depth < 0) return FAIL(error, SCREE_BAD_DATA, "line %zu: a bracket closes nothing", line);
        if (depth > DEEPEST)
            return FAIL(error, SCREE_TOO_LARGE, "line %zu: nested more than %d deep", line, DEEPEST);
        if (seen[YAML_ANCHOR_TOKEN] > MOST_ANCHORS || seen[YAML_ALIAS_TOKEN] > MOST_ALIASES)
            return FAIL(error, SCREE_TOO_LARGE, "line %zu: more than %d anchors or %d aliases", line,
                        MOST_ANCHORS, MOST_ALIASES);
        if (seen[YAML_TAG_DIRECTIVE_TOKEN])
            return FAIL(error, SCREE_BAD_DATA, "line %zu: %%TAG has no use here", line);
        if (count > MOST_TOKENS)
            return FAIL(error, SCREE_TOO_LARGE, "line %zu: more values than the largest set has", line);
    }
    return SCREE_OK;
}

static scree_status load_document(yaml_parser_t *parser, const char *text, yaml_reader *in) {
    yaml_document_t next;
    in->loaded = yaml_parser_load(parser, &in->document);
    if (!in->loaded || !yaml_parser_load(parser, &next)) return syntax_error(parser, text, in->error);
    node extra = yaml_document_get_root_node(&next);
    if (extra && !scree_yaml_is_null(extra))
        scree_yaml_fail(in, extra, "a second document starts here, but a file holds one");
    yaml_document_delete(&next);
    if (!yaml_document_get_root_node(&in->document))
        return FAIL(in->error, SCREE_BAD_DATA, "line 1: the file is empty");
    return in->status;
}

node scree_yaml_open(yaml_reader *in, const char *text, size_t bytes, scree_error *error) {
    *in = (yaml_reader){.error = error};
    for (int pass = 0; pass < 2 && in->status == SCREE_OK; pass++) {
        yaml_parser_t parser;
        if (!yaml_parser_initialize(&parser)) {
            in->status = out_of_memory(error);
            break;
        }
        yaml_parser_set_input_string(&parser, (const unsigned char *)text, bytes);
        in->status = pass ? load_document(&parser, text, in) : check_shape(&parser, text, error);
        yaml_parser_delete(&parser);
    }
    return in->status == SCREE_OK ? yaml_document_get_root_node(&in->document) : NULL;
}

void scree_yaml_close(yaml_reader *in) {
    if (in->loaded) yaml_document_delete(&in->document);
}

void scree_yaml_fail(yaml_reader *in, node at, const char *format, ...) {
    if (in->status != SCREE_OK) return;
    char cause[480];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    for (char *letter = cause; *letter; letter++)
        if ((unsigned char)*letter < ' ' || *letter == 0x7f)
            *letter = '?'; /* So that a file cannot steer a terminal. */
    in->status = FAIL(in->error, SCREE_BAD_DATA, "line %zu: %s", at->start_mark.line + 1, cause);
}

static node node_at(const yaml_reader *in, int id) {
    return in->document.nodes.start + id - 1;
}

bool scree_yaml_is_null(node value) {
    if (!value) return true;
    if (value->type != YAML_SCALAR_NODE || value->data.scalar.style != YAML_PLAIN_SCALAR_STYLE) return false;
    const char *text = (const char *)value->data.scalar.value;
    return !*text || same_name(text, "~") || same_name(text, "null");
}

size_t scree_yaml_pair_count(yaml_reader *in, node mapping, const char *what) {
    if (scree_yaml_is_null(mapping)) return 0;
    if (mapping->type == YAML_MAPPING_NODE)
        return (size_t)(mapping->data.mapping.pairs.top - mapping->data.mapping.pairs.start);
    scree_yaml_fail(in, mapping, "%s must be lines of 'name: value'", what);
    return 0;
}

node scree_yaml_key(const yaml_reader *in, node mapping, size_t index) {
    return node_at(in, mapping->data.mapping.pairs.start[index].key);
}

node scree_yaml_value(const yaml_reader *in, node mapping, size_t index) {
    return node_at(in, mapping->data.mapping.pairs.start[index].value);
}

void scree_yaml_sort_keys(yaml_reader *in, node mapping, const char *what, const char *keys, size_t key_count,
                          size_t stride_bytes, node *values) {
    for (size_t i = 0; i < key_count; i++) values[i] = NULL;
    for (size_t i = 0, count = scree_yaml_pair_count(in, mapping, what); i < count && in->status == SCREE_OK;
         i++) {
        node key = scree_yaml_key(in, mapping, i);
        size_t index = scree_yaml_choice(in, key, "key", keys, key_count, stride_bytes);
        if (values[index]) scree_yaml_fail(in, key, "'%s' is given twice", keys + index * stride_bytes);
        values[index] = scree_yaml_value(in, mapping, i);
    }
}

size_t scree_yaml_item_count(node list) {
    if (scree_yaml_is_null(list)) return 0;
    return list->type == YAML_SEQUENCE_NODE
               ? (size_t)(list->data.sequence.items.top - list->data.sequence.items.start)
               : 1;
}

node scree_yaml_item(const yaml_reader *in, node list, size_t index) {
    return list->type == YAML_SEQUENCE_NODE ? node_at(in, list->data.sequence.items.start[index]) : list;
}

const char *scree_yaml_text(yaml_reader *in, node value, const char *what) {
    enum { LONGEST = 256 }; /* With aliases, one long text could otherwise be read thousands of times. */
    if (value->type != YAML_SCALAR_NODE) {
        scree_yaml_fail(in, value, "%s must be a single value", what);
        return "";
    }
    const char *text = (const char *)value->data.scalar.value;
    if (value->data.scalar.length <= LONGEST && strlen(text) == value->data.scalar.length) return text;
    scree_yaml_fail(in, value, "%s is too long, or holds a zero byte", what);
    return "";
}

void scree_yaml_copy(yaml_reader *in, node value, const char *what, char *to, size_t capacity) {
    const char *text = scree_yaml_is_null(value) ? "" : scree_yaml_text(in, value, what);
    if (strlen(text) >= capacity)
        scree_yaml_fail(in, value, "%s '%s' is longer than %zu letters", what, text, capacity - 1);
    memset(to, 0, capacity);
    (void)snprintf(to, capacity, "%s", text);
}

size_t scree_yaml_choice(yaml_reader *in, node value, const char *what, const char *words, size_t count,
                         size_t stride_bytes) {
    enum { LONGEST_LIST = 300 };
    const char *text = scree_yaml_text(in, value, what);
    for (size_t i = 0; i < count; i++)
        if (same_name(text, words + i * stride_bytes)) return i;
    if (strstr(text, "\xc2\xa0")) scree_yaml_fail(in, value, "'%s' has a non-breaking space", text);
    if (same_name(text, "<<")) scree_yaml_fail(in, value, "'<<' is not supported; use 'parent' to inherit");
    const suggestion offer = suggest_name(text, words, count, stride_bytes);
    char all[LONGEST_LIST + 2 * SCREE_MAX_NAME_BYTES] = "";
    for (size_t i = 0, length = 0; !*offer.text && i < count && length < LONGEST_LIST; i++) {
        length += (size_t)snprintf(all + length, sizeof all - length, "%s%s", i ? ", " : "; the choices are ",
                                   words + i * stride_bytes);
        if (length >= LONGEST_LIST && i + 1 < count) memcpy(all + length, " and more", sizeof " and more");
    }
    scree_yaml_fail(in, value, "unknown %s '%s'%s%s", what, text, offer.text, all);
    return 0;
}

float scree_yaml_number(yaml_reader *in, node value, const char *what) {
    const char *text = scree_yaml_text(in, value, what);
    char *end;
    float number = strtof(text, &end);
    if (end == text || *end)
        scree_yaml_fail(in, value, "%s must be a number such as 0.25, not '%s'", what, text);
    return number;
}

uint64_t scree_yaml_count(yaml_reader *in, node value, const char *what, uint64_t most) {
    const char *text = scree_yaml_text(in, value, what);
    char *end;
    errno = 0;
    uint64_t count = strtoull(text, &end, *text && fold_case(text[1]) == 'x' ? 16 : 10);
    if (*end == '.') end += 1 + strspn(end + 1, "0");
    if (*text < '0' || *text > '9' || *end || errno || count > most)
        scree_yaml_fail(in, value, "%s must be a whole number from 0 to %llu, not '%s'", what,
                        (unsigned long long)most, text);
    return count;
}

bool scree_yaml_flag(yaml_reader *in, node value, const char *what) {
    static const char words[][6] = {"false", "true", "no", "yes", "off", "on"};
    return scree_yaml_choice(in, value, what, (const char *)words, COUNT_OF(words), sizeof words[0]) % 2;
}

/* As 0xRRGGBBAA. */
static uint32_t read_color(yaml_reader *in, node value, const char *what, size_t most_digits) {
    const char *text = scree_yaml_text(in, value, what);
    const char *digits = text + (*text == '#' ? 1 : *text == '0' && fold_case(text[1]) == 'x' ? 2 : 0);
    if (!*text)
        scree_yaml_fail(in, value, "%s has no colour; put quotes around it, since '#' starts a comment",
                        what);
    const size_t length = strlen(digits);
    if ((length != 6 && length != most_digits) || strspn(digits, "0123456789abcdefABCDEF") != length)
        scree_yaml_fail(in, value, "%s must be a colour such as \"#e0c060\", not '%s'", what, text);
    const uint32_t number = (uint32_t)strtoul(digits, NULL, 16);
    return length == 8 ? number : number << 8 | 255;
}

uint32_t scree_yaml_color(yaml_reader *in, node value, const char *what) {
    return read_color(in, value, what, 6) >> 8;
}

uint32_t scree_yaml_translucent_color(yaml_reader *in, node value, const char *what) {
    return read_color(in, value, what, 8);
}
