/* Fuzzes the two parsers of shaping: text grids and rules. Whatever they accept must be usable. */
#include <scree/shape.h>

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    scree_automaton rule = scree_automaton_default();
    scree_error error = {0};
    if (scree_automaton_parse(text, &rule, &error) != SCREE_OK && !error.message[0]) abort();
    free(text);

    scree_map *map;
    if (scree_map_parse((const char *)data, size, &(scree_map_def){0}, &map, &error) != SCREE_OK) return 0;
    size_t dots = 0;
    for (size_t i = 0; i < size; i++) dots += data[i] == '.' || data[i] == '~';
    scree_region_list regions;
    if (scree_map_count(map, SCREE_OPEN) != dots ||
        scree_map_join(map, &(scree_join_def){1, 1, 1}, NULL) != SCREE_OK ||
        scree_map_label(map, SCREE_OPEN, 4, &regions, NULL, 0) != SCREE_OK || regions.count != (dots > 0) ||
        scree_map_run(map, &rule, NULL) != SCREE_OK)
        abort();
    scree_map_destroy(map);
    return 0;
}
