#include "shape/label.h"

#include "shape/kernels.h"

#include <string.h>

/* Turns each run's parent into its region's number, and returns how many there are. */
static uint32_t number_regions(uint32_t *parents, uint32_t run_count) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < run_count; i++) {
        uint32_t parent = parents[i];
        parents[i] = count; /* So that a root, which is its own parent, needs no branch. */
        parents[i] = parents[parent];
        count += parent == i;
    }
    return count;
}

static void measure_regions(const scree_map *map, int32_t height) {
    /* While they grow, the boxes hold their far edges in place of their sizes. */
    scree_region *regions = regions_of(map);
    const run *runs = runs_of(map);
    const uint32_t *labels = labels_of(map);
    for (uint32_t i = 0; i < map->found.region_count; i++)
        regions[i] = (scree_region){0, {INT32_MAX, INT32_MAX, 0, 0}};
    for (int32_t y = 0; y < height; y++)
        for (uint32_t i = row_start(map, y), end = row_start(map, y + 1); i < end; i++) {
            scree_region *region = &regions[labels[i]];
            region->cells += (uint32_t)(runs[i].x1 - runs[i].x0);
            region->box = (scree_rect){min_i32(region->box.x, runs[i].x0), min_i32(region->box.y, y),
                                       max_i32(region->box.width, runs[i].x1), y + 1};
        }
    for (uint32_t i = 0; i < map->found.region_count; i++) {
        regions[i].box.width -= regions[i].box.x;
        regions[i].box.height -= regions[i].box.y;
    }
}

bool scree_bitmap_label(scree_map *map, const bitmap *bits, uint32_t neighbors) {
    const run_kernels *kernels = KERNEL_FOR(map->simd, scree_run_kernels);
    labelling *found = &map->found;
    if (!scree_array_reserve(&map->memory, &found->row_starts, (size_t)(bits->height + 1) * sizeof(uint32_t)))
        return false;
    run_job job = {.bits = bits, .row_starts = found->row_starts.items, .diagonal = neighbors == 8};
    scree_map_for_bands(map, bits, kernels->count_runs, &job);
    job.row_starts[0] = 0;
    for (int32_t y = 0; y < bits->height; y++) job.row_starts[y + 1] += job.row_starts[y];

    size_t run_count = job.row_starts[bits->height];
    if (!scree_array_reserve(&map->memory, &found->runs, (run_count + 1) * sizeof(run)) ||
        !scree_array_reserve(&map->memory, &found->labels, (run_count + 1) * sizeof(uint32_t)))
        return false;
    job.runs = found->runs.items;
    job.parents = found->labels.items;
    scree_map_for_bands(map, bits, kernels->find_runs, &job);
    for (int32_t rows = scree_map_band_rows(map, bits), y = rows; y < bits->height; y += rows)
        kernels->join_to_row_above(&job, y);

    found->region_count = number_regions(job.parents, (uint32_t)run_count);
    if (!scree_array_reserve(&map->memory, &found->regions,
                             (found->region_count + (size_t)1) * sizeof(scree_region)))
        return false;
    measure_regions(map, bits->height);
    return true;
}

bool scree_map_label_cells(scree_map *map, scree_cell cell, uint32_t neighbors) {
    if (cell != SCREE_CLOSED) return scree_bitmap_label(map, &map->cells, neighbors);
    if (!bitmap_shape_like(&map->memory, &map->spare, &map->cells)) return false;
    scree_bitmap_invert(&map->spare, &map->cells);
    return scree_bitmap_label(map, &map->spare, neighbors);
}

uint32_t scree_largest_region(const scree_map *map) {
    uint32_t largest = 0;
    for (uint32_t i = 1; i < map->found.region_count; i++)
        if (regions_of(map)[i].cells > regions_of(map)[largest].cells) largest = i;
    return largest;
}

void scree_bitmap_keep_region(const scree_map *map, bitmap *bits, uint32_t label) {
    scree_rect around = regions_of(map)[label].box;
    scree_bitmap_fill(bits, bitmap_box(bits), false);
    for (int32_t y = around.y; y < around.y + around.height; y++)
        for (uint32_t i = row_start(map, y); i < row_start(map, y + 1); i++)
            if (labels_of(map)[i] == label)
                row_flip(bitmap_row(bits, y), runs_of(map)[i].x0, runs_of(map)[i].x1);
}

typedef struct painting {
    const scree_map *map;
    uint32_t *labels;
    size_t stride;
} painting;

static void paint_labels(void *context, int32_t y0, int32_t y1) {
    const painting *job = context;
    for (int32_t y = y0; y < y1; y++) {
        uint32_t *row =
            memset(job->labels + (size_t)y * job->stride, 0, (size_t)job->map->cells.width * sizeof *row);
        for (uint32_t i = row_start(job->map, y), end = row_start(job->map, y + 1); i < end; i++) {
            run painted = runs_of(job->map)[i];
            uint32_t label = labels_of(job->map)[i] + 1;
            for (int32_t x = painted.x0; x < painted.x1; x++) row[x] = label;
        }
    }
}

scree_status scree_map_label(scree_map *map, scree_cell cell, uint32_t neighbors, scree_region_list *regions,
                             uint32_t *labels, size_t stride_labels) {
    if (!map || !regions || !neighbors_are_valid(neighbors) ||
        (labels && stride_labels < (size_t)map->cells.width))
        return SCREE_BAD_ARGUMENT;
    if (!scree_map_label_cells(map, cell, neighbors)) return SCREE_OUT_OF_MEMORY;
    if (labels) scree_map_for_bands(map, &map->cells, paint_labels, &(painting){map, labels, stride_labels});
    *regions = (scree_region_list){regions_of(map), map->found.region_count};
    return SCREE_OK;
}
