/* A flood fill by runs, with a queue in place of recursion. It costs only as much as its region. */
#include "shape/map.h"

typedef struct found_run {
    run cells;
    int32_t y;
} found_run;

typedef struct flood {
    scree_map *map;
    uint64_t other; /* XOR with this makes the region's kind of cell a one. */
    size_t count;
    box around;
    uint32_t cells;
} flood;

static uint64_t wanted_cells(const flood *job, const uint64_t *row, int32_t word) {
    return (row[word] ^ job->other) & bitmap_cells_of_word(&job->map->cells, word);
}

/* The first column from x on that is wanted, or that is not. Gives `limit` or more if there is none before.
 */
static int32_t scan_right(const flood *job, const uint64_t *row, int32_t x, bool wanted, int32_t limit) {
    for (; x < limit; x = (x | 63) + 1) {
        uint64_t bits = (wanted_cells(job, row, x >> 6) ^ (wanted ? 0 : ALL_BITS)) >> (x & 63);
        if (bits) return x + lowest_bit(bits);
    }
    return limit;
}

static int32_t run_start(const flood *job, const uint64_t *row, int32_t x) {
    for (; x >= 0; x = (x & ~63) - 1) {
        uint64_t bits = ~wanted_cells(job, row, x >> 6) << (63 - (x & 63));
        if (bits) return x + highest_bit(bits) - 62;
    }
    return 0;
}

/* Queues each run of a row that reaches between two columns, and flips it so that it is found only once. */
static bool take_runs(flood *job, int32_t y, int32_t x0, int32_t x1) {
    const bitmap *cells = &job->map->cells;
    if (y < 0 || y >= cells->height) return true;
    uint64_t *row = bitmap_row(cells, y);
    for (int32_t x = max_i32(x0, 0), limit = min_i32(x1, cells->width);
         (x = scan_right(job, row, x, true, limit)) < limit;) {
        if (!ARRAY_RESERVE(&job->map->memory, job->map->flood_queue, job->count + 1)) return false;
        int32_t first = run_start(job, row, x);
        x = scan_right(job, row, x, false, cells->width);
        job->map->flood_queue.items[job->count++] = (found_run){{(uint16_t)first, (uint16_t)x}, y};
        row_flip(row, first, x);
        job->around = box_union(job->around, (box){first, y, x, y + 1});
        job->cells += (uint32_t)(x - first);
    }
    return true;
}

scree_status scree_map_flood(scree_map *map, scree_point start, uint32_t neighbors, scree_flood_mode mode,
                             scree_region *region) {
    REQUIRE_GIVEN(NULL, map);
    REQUIRE_NEIGHBORS(neighbors);
    REQUIRE(NULL, (unsigned)mode <= SCREE_FLOOD_KEEP, "mode", "is unknown");
    REQUIRE(NULL, box_contains(bitmap_box(&map->cells), start.x, start.y), "start", "is outside the map");
    const bool open = bitmap_get(&map->cells, start.x, start.y);
    const int32_t corner = neighbors == 8;
    flood job = {.map = map, .other = open ? 0 : ALL_BITS};
    bool whole = take_runs(&job, start.y, start.x, start.x + 1);
    for (size_t i = 0; whole && i < job.count; i++) {
        found_run from = map->flood_queue.items[i];
        for (int32_t y = from.y - 1; whole && y <= from.y + 1; y += 2)
            whole = take_runs(&job, y, from.cells.x0 - corner, from.cells.x1 + corner);
    }

    if (whole && mode == SCREE_FLOOD_KEEP) scree_bitmap_fill(&map->cells, bitmap_box(&map->cells), !open);
    for (size_t i = 0; (!whole || mode != SCREE_FLOOD_FILL) && i < job.count; i++) {
        found_run flipped = map->flood_queue.items[i];
        row_flip(bitmap_row(&map->cells, flipped.y), flipped.cells.x0, flipped.cells.x1);
    }
    if (whole && region) *region = (scree_region){job.cells, box_to_rect(job.around)};
    return whole ? SCREE_OK : out_of_memory(NULL);
}
