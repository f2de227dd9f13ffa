/* Finding places in a map: how far each cell is, and where a box fits. */
#include "shape/map.h"

#include <string.h>

typedef struct walk {
    bitmap *unreached;
    uint32_t *queue; /* Of cells, as y and then x in 16 bits each. */
    size_t queued;
    uint32_t *distances;
    size_t stride;
} walk;

static inline void reach(walk *job, int32_t x, int32_t y, uint32_t distance) {
    if (!bitmap_get(job->unreached, x, y)) return;
    bitmap_row(job->unreached, y)[x >> 6] ^= (uint64_t)1 << (x & 63);
    job->distances[(size_t)y * job->stride + (size_t)x] = distance;
    job->queue[job->queued++] = (uint32_t)y << 16 | (uint32_t)x;
}

scree_status scree_map_distances(scree_map *map, const scree_point *sources, size_t source_count,
                                 uint32_t neighbors, uint32_t *distances, size_t stride_distances) {
    static const scree_point steps[8] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                         {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    REQUIRE_GIVEN(NULL, map);
    REQUIRE_GIVEN(NULL, distances);
    REQUIRE_NEIGHBORS(neighbors);
    REQUIRE(NULL, sources || !source_count, "sources", "is null");
    REQUIRE_STRIDE(NULL, stride_distances, map->cells.width);
    if (!bitmap_shape_like(&map->memory, &map->spare, &map->cells) ||
        !ARRAY_RESERVE(&map->memory, map->walk_queue, scree_map_count(map, SCREE_OPEN)))
        return out_of_memory(NULL);
    scree_bitmap_copy(&map->spare, &map->cells);
    for (size_t y = 0; y < (size_t)map->cells.height; y++)
        memset(distances + y * stride_distances, 0xff, (size_t)map->cells.width * sizeof *distances);

    walk job = {&map->spare, map->walk_queue.items, 0, distances, stride_distances};
    for (size_t i = 0; i < source_count; i++)
        if (scree_map_get(map, sources[i].x, sources[i].y)) reach(&job, sources[i].x, sources[i].y, 0);
    for (size_t next = 0, distance = 1; next < job.queued; distance++)
        for (size_t end = job.queued; next < end; next++) {
            int32_t x = (int32_t)(job.queue[next] & 0xffff), y = (int32_t)(job.queue[next] >> 16);
            for (uint32_t i = 0; i < neighbors; i++)
                reach(&job, x + steps[i].x, y + steps[i].y, (uint32_t)distance);
        }
    return SCREE_OK;
}

typedef struct search {
    scree_point from, best;
    uint64_t least; /* The squared distance to the best. */
} search;

static uint64_t squared(int64_t value) {
    return (uint64_t)value * (uint64_t)value;
}

/* A tie goes to the first in reading order. */
static void consider(search *job, int32_t x, int32_t y) {
    uint64_t distance = squared((int64_t)x - job->from.x) + squared((int64_t)y - job->from.y);
    if (distance >= job->least) return;
    job->least = distance;
    job->best = (scree_point){x, y};
}

/* In each row, only the nearest spot on either side of the wanted column can be the best. */
static void search_row(search *job, const bitmap *fits, int32_t y, bool on_floor) {
    const uint64_t *row = bitmap_row(fits, y), *beneath = bitmap_row(fits, y + 1);
    const int32_t x = (int32_t)clamp_i64(job->from.x, 0, fits->width - 1);
    for (int32_t step = -1; step <= 1; step += 2) {
        uint64_t side = step < 0 ? bit_range(0, (x & 63) + 1) : bit_range(x & 63, 64);
        for (int32_t word = x >> 6; word >= 0 && word < fits->stride; word += step, side = ALL_BITS) {
            /* A box stands on something exactly when it would not fit one cell lower. */
            uint64_t spots = row[word] & side & ~(on_floor ? beneath[word] : 0);
            if (!spots) continue;
            consider(job, word * 64 + (step < 0 ? highest_bit(spots) : lowest_bit(spots)), y);
            break;
        }
    }
}

scree_status scree_map_find_spot(scree_map *map, scree_rect wanted, bool on_floor, scree_point *spot) {
    REQUIRE_GIVEN(NULL, map);
    REQUIRE_GIVEN(NULL, spot);
    REQUIRE(NULL, wanted.width >= 1 && wanted.height >= 1, "wanted", "is empty");
    if (wanted.width > map->cells.width || wanted.height > map->cells.height)
        return FAIL(NULL, SCREE_NOT_FOUND, "the box fits nowhere in the map");
    if (!bitmap_shape_like(&map->memory, &map->spare, &map->cells)) return out_of_memory(NULL);
    scree_bitmap_erode(&map->spare, &map->cells, wanted.width, wanted.height);
    search job = {{wanted.x, wanted.y}, {0, 0}, UINT64_MAX};
    for (int32_t y = 0; y < map->cells.height; y++) search_row(&job, &map->spare, y, on_floor);
    if (job.least == UINT64_MAX) return FAIL(NULL, SCREE_NOT_FOUND, "the box fits nowhere in the map");
    *spot = job.best;
    return SCREE_OK;
}
