#include "page.h"

#include <scree/shape.h>

static scree_map *map;
static uint32_t labels[LAB_WIDTH * LAB_HEIGHT], pixels[LAB_WIDTH * LAB_HEIGHT];
static scree_region_list regions;

const char *lab_grow(double fill, const char *rule, uint32_t rounds, uint32_t min_cells, uint32_t seed) {
    static scree_error error;
    scree_automaton automaton = scree_automaton_default();
    automaton.rounds = rounds;
    error.message[0] = '\0';
    scree_status status =
        map ? SCREE_OK
            : scree_map_create(&(scree_map_def){.width = LAB_WIDTH, .height = LAB_HEIGHT}, &map, &error);
    if (status == SCREE_OK) status = scree_automaton_parse(rule, &automaton, &error);
    if (status == SCREE_OK) status = scree_map_noise(map, fill, seed, &error);
    if (status == SCREE_OK) status = scree_map_run(map, &automaton, &error);
    if (status == SCREE_OK) status = scree_map_remove_small(map, SCREE_OPEN, min_cells, 4);
    if (status == SCREE_OK) status = scree_map_label(map, SCREE_OPEN, 4, &regions, labels, LAB_WIDTH);
    return status == SCREE_OK || error.message[0] ? error.message : scree_status_text(status);
}

const uint32_t *lab_draw(bool by_region) {
    /* As bytes, red first. */
    const uint32_t opaque = 0xff000000, rock = 0x302824, floor = 0xb0d4e4;
    for (int i = 0; i < LAB_WIDTH * LAB_HEIGHT; i++)
        pixels[i] = opaque | (!labels[i]  ? rock
                              : by_region ? 0x505050 + (labels[i] * 0x9e3779b1u >> 8 & 0xafafaf)
                                          : floor);
    return pixels;
}

uint32_t lab_region_count(void) {
    return regions.count;
}
