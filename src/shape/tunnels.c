/* A tunnel of the tree always has an empty rectangle between its ends: an open cell inside it would be
 * nearer to both. One sweep down the rows finds all such pairs from each column's last open cell, so no
 * distance is ever stored for a cell. Kruskal's algorithm then picks from them. */
#include "shape/tunnels.h"

#include "base/forest.h"
#include "base/random.h"
#include "shape/label.h"

#include <string.h>

typedef struct ceiling {
    int32_t y; /* Of the nearest open cell above, or -1. */
    uint32_t region;
} ceiling;

/* Two regions meet in many rows close together, so a small memory of recent pairs drops most repeats. */
typedef struct recent_pair {
    uint64_t regions;
    uint32_t index, length;
} recent_pair;

typedef struct sweep {
    scree_map *map;
    const bitmap *bits;
    ceiling *ceilings;
    uint32_t *row_labels;
    recent_pair *recent;
    int recent_shift;
    uint32_t count;
    bool failed;
} sweep;

static uint32_t length_of(tunnel dug) {
    return (uint32_t)(max_i32(dug.x0 - dug.x1, dug.x1 - dug.x0) + dug.y1 - dug.y0);
}

ALWAYS_INLINE void offer(sweep *job, int32_t from_x, ceiling from, int32_t x, int32_t y, uint32_t region) {
    if (from.region == region) return;
    tunnel offered = {(uint16_t)from_x, (uint16_t)from.y, (uint16_t)x, (uint16_t)y, {from.region, region}};
    uint64_t pair = (uint64_t)max_u32(from.region, region) << 32 | min_u32(from.region, region);
    recent_pair *known = &job->recent[pair * GOLDEN_GAMMA >> job->recent_shift];
    if (known->regions != pair) {
        job->failed = job->failed ||
                      !ARRAY_RESERVE(&job->map->memory, job->map->tunnel_candidates, job->count + (size_t)1);
        if (job->failed) return;
        *known = (recent_pair){pair, job->count++, UINT32_MAX};
    }
    if (length_of(offered) >= known->length) return;
    known->length = length_of(offered);
    job->map->tunnel_candidates.items[known->index] = offered;
}

/* From the end of a run out along its row, to each ceiling that hangs lower than all before it. */
ALWAYS_INLINE void look_sideways(sweep *job, int32_t x, int32_t y, uint32_t region, int32_t step,
                                 int32_t end) {
    if (bitmap_get(job->bits, x, y - 1)) return;
    int32_t lowest = job->ceilings[x].y;
    for (int32_t column = x + step; column != end; column += step) {
        if (job->ceilings[column].y <= lowest) continue;
        lowest = job->ceilings[column].y;
        offer(job, column, job->ceilings[column], x, y, region);
        if (lowest == y - 1) return;
    }
}

static void sweep_row(sweep *job, int32_t y) {
    const run *runs = runs_of(job->map);
    const uint32_t *labels = labels_of(job->map), first = row_start(job->map, y),
                   end = row_start(job->map, y + 1);
    for (uint32_t i = first; i < end; i++) {
        int32_t left_end = i > first ? runs[i - 1].x1 - 1 : -1;
        if (i > first) offer(job, left_end, (ceiling){y, labels[i - 1]}, runs[i].x0, y, labels[i]);
        look_sideways(job, runs[i].x0, y, labels[i], -1, left_end);
        look_sideways(job, runs[i].x1 - 1, y, labels[i], 1, i + 1 < end ? runs[i + 1].x0 : job->bits->width);
    }
    const uint64_t *row = bitmap_row(job->bits, y);
    const int32_t stride = job->bits->stride;
    scree_paint_labels(job->map, y, job->bits->width, job->row_labels);
    for (int32_t word = 0; word < stride; word++) {
        FOR_EACH_BIT (bit, row[word] & ~row[word - stride]) {
            int32_t x = word * 64 + bit;
            if (job->ceilings[x].y >= 0) offer(job, x, job->ceilings[x], x, y, job->row_labels[x] - 1);
        }
        FOR_EACH_BIT (bit, row[word] & ~row[word + stride])
            job->ceilings[word * 64 + bit] = (ceiling){y, job->row_labels[word * 64 + bit] - 1};
    }
}

static bool find_candidates(sweep *job) {
    size_t width = (size_t)job->bits->width, slots = (size_t)2 << bit_width(width);
    byte_array *scratch = &job->map->tunnel_sweep;
    if (!scree_array_reserve(&job->map->memory, scratch,
                             slots * sizeof(recent_pair) + width * (sizeof(ceiling) + sizeof(uint32_t))))
        return false;
    job->recent = memset(scratch->items, 0, slots * sizeof(recent_pair));
    job->recent_shift = 64 - highest_bit(slots);
    job->ceilings = (ceiling *)(job->recent + slots);
    job->row_labels = (uint32_t *)(job->ceilings + width);
    for (size_t x = 0; x < width; x++) job->ceilings[x] = (ceiling){-1, 0};
    for (int32_t y = 0; y < job->bits->height && !job->failed; y++) sweep_row(job, y);
    return !job->failed;
}

const tunnel *scree_plan_tunnels(scree_map *map, const bitmap *bits) {
    sweep job = {.map = map, .bits = bits};
    size_t lengths = (size_t)bits->width + (size_t)bits->height, regions = map->found.region_count;
    if (!find_candidates(&job) || !ARRAY_RESERVE(&map->memory, map->tunnel_sets, lengths + regions) ||
        !ARRAY_RESERVE(&map->memory, map->tunnels, job.count + (size_t)1))
        return NULL;
    const tunnel *candidates = map->tunnel_candidates.items;
    tunnel *sorted = map->tunnels.items;
    uint32_t *starts = memset(map->tunnel_sets.items, 0, lengths * sizeof *starts),
             *parents = starts + lengths;
    for (uint32_t i = 0; i < job.count; i++) starts[length_of(candidates[i]) + 1]++;
    for (size_t length = 1; length < lengths; length++) starts[length] += starts[length - 1];
    for (uint32_t i = 0; i < job.count; i++) sorted[starts[length_of(candidates[i])]++] = candidates[i];

    for (uint32_t i = 0; i < regions; i++) parents[i] = i;
    for (uint32_t i = 0, kept = 0; i < job.count; i++)
        if (forest_join(parents, sorted[i].regions[0], sorted[i].regions[1])) sorted[kept++] = sorted[i];
    return sorted;
}
