/* A YAML document, and typed values from it. The first fault is kept with its line, and reads after it are
 * harmless, so callers need not check each. */
#pragma once

#include <scree/base.h>

#include <yaml.h>

typedef struct yaml_reader {
    yaml_document_t document;
    bool loaded;
    scree_status status;
    scree_error *error;
} yaml_reader;

typedef const yaml_node_t *node;

/* Gives the root, or null on failure. Refuses text that would make libyaml slow. */
node scree_yaml_open(yaml_reader *in, const char *text, size_t bytes, scree_error *error);
void scree_yaml_close(yaml_reader *in);

void scree_yaml_fail(yaml_reader *in, node at, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Nothing, "~" or "null". */
bool scree_yaml_is_null(node value);

/* How many pairs a mapping has. A null value has none. `what` names it in an error. */
size_t scree_yaml_pair_count(yaml_reader *in, node mapping, const char *what);
node scree_yaml_key(const yaml_reader *in, node mapping, size_t index);
node scree_yaml_value(const yaml_reader *in, node mapping, size_t index);

/* Puts each value of a mapping at its key's place in a list of names, which are `stride_bytes` apart. */
void scree_yaml_sort_keys(yaml_reader *in, node mapping, const char *what, const char *keys, size_t key_count,
                          size_t stride_bytes, node *values);

/* A lone value counts as a list of one, and a null one as empty. */
size_t scree_yaml_item_count(node list);
node scree_yaml_item(const yaml_reader *in, node list, size_t index);

const char *scree_yaml_text(yaml_reader *in, node value, const char *what);
void scree_yaml_copy(yaml_reader *in, node value, const char *what, char *to, size_t capacity);
size_t scree_yaml_choice(yaml_reader *in, node value, const char *what, const char *words, size_t count,
                         size_t stride_bytes);
float scree_yaml_number(yaml_reader *in, node value, const char *what);
uint64_t scree_yaml_count(yaml_reader *in, node value, const char *what, uint64_t most);
bool scree_yaml_flag(yaml_reader *in, node value, const char *what);
uint32_t scree_yaml_color(yaml_reader *in, node value, const char *what);

/* As 0xRRGGBBAA. It may leave out the alpha. */
uint32_t scree_yaml_translucent_color(yaml_reader *in, node value, const char *what);
