/* Filters that fill regions, or mend their corners. */
#include "shape/label.h"

/* A filter dooms a region by zeroing its size. */
static void flip_doomed(void *context, int32_t y0, int32_t y1) {
    const scree_map *map = context;
    const scree_region *regions = regions_of(map);
    for (int32_t y = y0; y < y1; y++) {
        uint64_t *row = bitmap_row(&map->cells, y);
        for (uint32_t i = row_start(map, y), end = row_start(map, y + 1); i < end; i++)
            if (!regions[labels_of(map)[i]].cells) row_flip(row, runs_of(map)[i].x0, runs_of(map)[i].x1);
    }
}

static uint32_t count_at_least(const scree_map *map, uint32_t cells) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < map->found.region_count; i++) count += regions_of(map)[i].cells >= cells;
    return count;
}

scree_status scree_map_keep_largest(scree_map *map, uint32_t count, uint32_t neighbors) {
    REQUIRE_GIVEN(NULL, map);
    REQUIRE_NEIGHBORS(neighbors);
    if (!scree_map_label_cells(map, SCREE_OPEN, neighbors)) return out_of_memory(NULL);
    if (count >= map->found.region_count) return SCREE_OK;
    scree_region *regions = regions_of(map);
    uint32_t largest = scree_largest_region(map);
    if (count == 1) {
        scree_bitmap_keep_region(map, &map->cells, largest);
        return SCREE_OK;
    }
    /* The size of the smallest to keep, a bit at a time, which needs no sort. */
    uint32_t cutoff = 0;
    for (int bit = highest_bit(regions[largest].cells); bit >= 0; bit--)
        if (count_at_least(map, cutoff | 1u << bit) >= count) cutoff |= 1u << bit;
    uint32_t ties = count - count_at_least(map, cutoff + 1);
    for (uint32_t i = 0; i < map->found.region_count; i++) {
        if (regions[i].cells == cutoff && ties)
            ties--;
        else if (regions[i].cells <= cutoff)
            regions[i].cells = 0;
    }
    scree_map_for_bands(map, &map->cells, flip_doomed, map);
    return SCREE_OK;
}

scree_status scree_map_remove_small(scree_map *map, scree_cell cell, uint32_t min_cells, uint32_t neighbors) {
    REQUIRE_GIVEN(NULL, map);
    REQUIRE_NEIGHBORS(neighbors);
    if (!scree_map_label_cells(map, cell, neighbors)) return out_of_memory(NULL);
    if (cell == SCREE_CLOSED) scree_measure_boxes(map, &map->cells);
    box inside_rim = box_grow(bitmap_box(&map->cells), -1);
    for (uint32_t i = 0; i < map->found.region_count; i++) {
        scree_region *region = &regions_of(map)[i];
        bool outer_rock = cell == SCREE_CLOSED && !box_covers(inside_rim, box_of_rect(region->box));
        if (region->cells < min_cells && !outer_rock) region->cells = 0;
    }
    scree_map_for_bands(map, &map->cells, flip_doomed, map);
    return SCREE_OK;
}

/* Opens the lower of the two closed cells. That can make a new contact only with the row beneath, so one
 * pass downward is enough. */
scree_status scree_map_bridge_diagonals(scree_map *map) {
    REQUIRE_GIVEN(NULL, map);
    for (int32_t y = 1; y < map->cells.height; y++) {
        uint64_t *lower = bitmap_row(&map->cells, y);
        const uint64_t *upper = bitmap_row(&map->cells, y - 1);
        uint64_t only_lower_before = 0;
        for (int32_t word = 0; word < map->cells.stride; word++) {
            uint64_t only_lower = lower[word] & ~upper[word],
                     only_lower_next = lower[word + 1] & ~upper[word + 1];
            uint64_t beside =
                only_lower << 1 | only_lower_before >> 63 | only_lower >> 1 | only_lower_next << 63;
            lower[word] |= upper[word] & beside;
            only_lower_before = only_lower;
        }
    }
    return SCREE_OK;
}
