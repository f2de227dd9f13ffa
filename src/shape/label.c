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

static void count_cells(const scree_map *map, uint32_t run_count) {
    scree_region *regions = memset(regions_of(map), 0, map->found.region_count * sizeof *regions);
    const run *runs = runs_of(map);
    const uint32_t *labels = labels_of(map);
    for (uint32_t i = 0; i < run_count; i++) regions[labels[i]].cells += (uint32_t)(runs[i].x1 - runs[i].x0);
}

void scree_measure_boxes(const scree_map *map, const bitmap *bits) {
    /* While they grow, the boxes hold how far they reach from each side of the map. All are then maxima
     * that start at zero. */
    scree_region *regions = regions_of(map);
    const run *runs = runs_of(map);
    const uint32_t *labels = labels_of(map);
    const int32_t width = bits->width, height = bits->height;
    for (int32_t y = 0; y < height; y++)
        for (uint32_t i = row_start(map, y), end = row_start(map, y + 1); i < end; i++) {
            int32_t reach[4], known[4];
            memcpy(known, &regions[labels[i]].box, sizeof known);
            reach[0] = width - runs[i].x0, reach[1] = height - y, reach[2] = runs[i].x1, reach[3] = y + 1;
            for (int side = 0; side < 4; side++) known[side] = max_i32(known[side], reach[side]);
            memcpy(&regions[labels[i]].box, known, sizeof known);
        }
    for (uint32_t i = 0; i < map->found.region_count; i++) {
        scree_rect reach = regions[i].box;
        regions[i].box = box_to_rect((box){width - reach.x, height - reach.y, reach.width, reach.height});
    }
}

bool scree_bitmap_label(scree_map *map, const bitmap *bits, uint32_t neighbors) {
    const run_kernels *kernels = KERNEL_FOR(map->simd, scree_run_kernels);
    labelling *found = &map->found;
    if (!ARRAY_RESERVE(&map->memory, found->row_starts, (size_t)(bits->height + 1))) return false;
    run_job job = {.bits = bits, .row_starts = found->row_starts.items, .diagonal = neighbors == 8};
    scree_map_for_bands(map, bits, kernels->count_runs, &job);
    job.row_starts[0] = 0;
    for (int32_t y = 0; y < bits->height; y++) job.row_starts[y + 1] += job.row_starts[y];

    size_t run_count = job.row_starts[bits->height];
    if (!ARRAY_RESERVE(&map->memory, found->runs, run_count + 1) ||
        !ARRAY_RESERVE(&map->memory, found->labels, run_count + 1))
        return false;
    job.runs = found->runs.items;
    job.parents = found->labels.items;
    scree_map_for_bands(map, bits, kernels->find_runs, &job);
    for (int32_t rows = scree_map_band_rows(map, bits), y = rows; y < bits->height; y += rows)
        kernels->join_to_row_above(&job, y);

    found->region_count = number_regions(job.parents, (uint32_t)run_count);
    if (!ARRAY_RESERVE(&map->memory, found->regions, found->region_count + (size_t)1)) return false;
    count_cells(map, (uint32_t)run_count);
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

scree_region scree_bitmap_keep_region(const scree_map *map, bitmap *bits, uint32_t label) {
    const run *runs = runs_of(map);
    const uint32_t *labels = labels_of(map);
    scree_region kept = regions_of(map)[label];
    box around = NO_BOX;
    scree_bitmap_fill(bits, bitmap_box(bits), false);
    for (uint32_t i = 0, left = kept.cells, y = 0; left; i++) {
        if (labels[i] != label) continue;
        while (row_start(map, (int32_t)y + 1) <= i) y++;
        row_flip(bitmap_row(bits, (int32_t)y), runs[i].x0, runs[i].x1);
        around = box_union(around, (box){runs[i].x0, (int32_t)y, runs[i].x1, (int32_t)y + 1});
        left -= (uint32_t)(runs[i].x1 - runs[i].x0);
    }
    kept.box = box_to_rect(around);
    return kept;
}

/* A fixed stroke covers most runs and gaps without a loop to mispredict. The next paints over the excess. */
static inline void paint(uint32_t *row, int32_t x, int32_t end, int32_t width, uint32_t label) {
    enum { STROKE = 24 };
    for (; x + STROKE <= width; x += STROKE) {
        for (int i = 0; i < STROKE; i++) row[x + i] = label;
        if (x + STROKE >= end) return;
    }
    for (; x < end; x++) row[x] = label;
}

void scree_paint_labels(const scree_map *map, int32_t y, int32_t width, uint32_t *row) {
    const run *runs = runs_of(map);
    const uint32_t *labels = labels_of(map);
    int32_t x = 0;
    for (uint32_t i = row_start(map, y), end = row_start(map, y + 1); i < end; x = runs[i++].x1) {
        paint(row, x, runs[i].x0, width, 0);
        paint(row, runs[i].x0, runs[i].x1, width, labels[i] + 1);
    }
    paint(row, x, width, width, 0);
}

typedef struct painting {
    const scree_map *map;
    uint32_t *labels;
    size_t stride;
} painting;

static void paint_labels(void *context, int32_t y0, int32_t y1) {
    const painting *job = context;
    for (int32_t y = y0; y < y1; y++)
        scree_paint_labels(job->map, y, job->map->cells.width, job->labels + (size_t)y * job->stride);
}

scree_status scree_map_label(scree_map *map, scree_cell cell, uint32_t neighbors, scree_region_list *regions,
                             uint32_t *labels, size_t stride_labels) {
    REQUIRE_GIVEN(NULL, map);
    REQUIRE_GIVEN(NULL, regions);
    REQUIRE_NEIGHBORS(neighbors);
    if (labels) REQUIRE_STRIDE(NULL, stride_labels, map->cells.width);
    if (!scree_map_label_cells(map, cell, neighbors)) return out_of_memory(NULL);
    scree_measure_boxes(map, &map->cells);
    if (labels) scree_map_for_bands(map, &map->cells, paint_labels, &(painting){map, labels, stride_labels});
    *regions = (scree_region_list){regions_of(map), map->found.region_count};
    return SCREE_OK;
}
