#include "shape/map.h"

#include "base/error.h"
#include "simd/dispatch.h"
#include "threads/parallel.h"

scree_map_def scree_map_def_default(void) {
    return (scree_map_def){.width = 79, .height = 29};
}

scree_status scree_map_check_size(int32_t width, int32_t height, scree_error *error) {
    if (width < 1 || height < 1)
        return FAIL(error, SCREE_BAD_ARGUMENT, "a map is at least 1x1, not %dx%d", width, height);
    if (max_i32(width, height) > SCREE_MAX_MAP_SIDE)
        return FAIL(error, SCREE_TOO_LARGE, "a map is at most %dx%d, not %dx%d", SCREE_MAX_MAP_SIDE,
                    SCREE_MAX_MAP_SIDE, width, height);
    return SCREE_OK;
}

scree_status scree_map_create(const scree_map_def *def, scree_map **created, scree_error *error) {
    REQUIRE_GIVEN(error, def);
    REQUIRE(error, created, "map", "is null");
    REQUIRE_ALLOCATOR(error, def->allocator);
    TRY(executor_check(def->executor, error));
    REQUIRE_NO_RESERVED(error, def);
    scree_simd simd = def->simd;
    scree_status status = scree_map_check_size(def->width, def->height, error);
    if (status == SCREE_OK) status = scree_simd_resolve(&simd, error);
    if (status != SCREE_OK) return status;

    heap memory = {.allocator = def->allocator};
    scree_map *map = scree_heap_take(&memory, sizeof *map);
    if (map) *map = (scree_map){.memory = memory, .executor = def->executor, .simd = simd};
    if (!map || !scree_bitmap_shape(&map->memory, &map->cells, def->width, def->height)) {
        scree_map_destroy(map);
        return out_of_memory(error);
    }
    scree_bitmap_fill(&map->cells, bitmap_box(&map->cells), false);
    *created = map;
    return SCREE_OK;
}

void scree_map_destroy(scree_map *map) {
    if (!map) return;
    byte_array *owned[] = {&map->cells.storage,          &map->draft.storage,
                           &map->spare.storage,          &map->blob.storage,
                           &map->found.row_starts.bytes, &map->found.runs.bytes,
                           &map->found.labels.bytes,     &map->found.regions.bytes,
                           &map->flood_queue.bytes,      &map->walk_queue.bytes,
                           &map->tunnel_sets.bytes,      &map->tunnel_candidates.bytes,
                           &map->tunnels.bytes,          &map->tunnel_sweep};
    for (size_t i = 0; i < COUNT_OF(owned); i++) scree_array_free(&map->memory, owned[i]);
    scree_heap_give(&map->memory, map, sizeof *map);
}

/* A round of the automaton takes about 4 microseconds on this many words. */
enum { LEAST_BAND_WORDS = 8192, BANDS_PER_THREAD = 4 };

int32_t scree_map_band_rows(const scree_map *map, const bitmap *bits) {
    if (!map->executor.start || map->executor.thread_count < 2) return round_up(bits->height, 8);
    int32_t even = bits->height / (BANDS_PER_THREAD * (int32_t)map->executor.thread_count);
    return round_up(max_i32(even, LEAST_BAND_WORDS / bits->stride), 8);
}

typedef struct banding {
    band_fn *task;
    void *context;
    int32_t rows, height;
} banding;

static void run_band(void *context, uint32_t index) {
    const banding *job = context;
    int32_t y0 = (int32_t)index * job->rows;
    job->task(job->context, y0, min_i32(y0 + job->rows, job->height));
}

void scree_map_for_bands(const scree_map *map, const bitmap *bits, band_fn *task, void *context) {
    banding job = {task, context, scree_map_band_rows(map, bits), bits->height};
    scree_parallel_for(&map->executor, (uint32_t)((bits->height + job.rows - 1) / job.rows), run_band, &job);
}
