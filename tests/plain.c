#include "plain.h"

#include "base/box.h"
#include "base/forest.h"
#include "base/random.h"

#include <stdlib.h>
#include <string.h>

static const scree_point steps[8] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

static void *zeroed(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    if (!block) abort();
    return block;
}

plain plain_create(int32_t width, int32_t height) {
    size_t area = (size_t)width * (size_t)height;
    return (plain){width,
                   height,
                   zeroed(area, 1),
                   zeroed(area, 1),
                   zeroed(area, 4),
                   zeroed(area, 4),
                   zeroed(area, 4),
                   zeroed(area / 2 + 1, sizeof(scree_region)),
                   0};
}

plain plain_from_map(const scree_map *map) {
    plain grid = plain_create(scree_map_bounds(map).width, scree_map_bounds(map).height);
    for (int32_t y = 0; y < grid.height; y++)
        for (int32_t x = 0; x < grid.width; x++)
            grid.cells[y * grid.width + x] = (uint8_t)scree_map_get(map, x, y);
    return grid;
}

void plain_destroy(plain *grid) {
    void *blocks[] = {grid->cells, grid->spare, grid->labels, grid->queue, grid->distances, grid->regions};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) free(blocks[i]);
}

static bool inside(const plain *grid, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < grid->width && y < grid->height;
}

/* -1 outside. */
static int32_t neighbor(const plain *grid, uint32_t cell, uint32_t step) {
    int32_t x = (int32_t)cell % grid->width + steps[step].x, y = (int32_t)cell / grid->width + steps[step].y;
    return inside(grid, x, y) ? y * grid->width + x : -1;
}

bool plain_open(const plain *grid, int32_t x, int32_t y) {
    return inside(grid, x, y) && grid->cells[y * grid->width + x];
}

void plain_noise(plain *grid, double open_chance, uint64_t seed) {
    uint64_t below = (uint64_t)(open_chance * 65536), key = mix64(seed);
    for (size_t i = 0; i < plain_area(grid); i++) grid->cells[i] = hash_with(key, i) >> 48 < below;
}

void plain_run(plain *grid, const scree_automaton *automaton) {
    for (uint32_t round = 0; round < automaton->rounds; round++) {
        for (int32_t y = 0; y < grid->height; y++)
            for (int32_t x = 0; x < grid->width; x++) {
                uint32_t count = 0;
                for (uint32_t i = 0; i < automaton->neighbors; i++) {
                    int32_t near_x = x + steps[i].x, near_y = y + steps[i].y;
                    count += inside(grid, near_x, near_y) ? grid->cells[near_y * grid->width + near_x]
                                                          : automaton->open_edge;
                }
                grid->spare[y * grid->width + x] =
                    (plain_open(grid, x, y) ? automaton->survival : automaton->birth) >> count & 1;
            }
        memcpy(grid->cells, grid->spare, plain_area(grid));
    }
}

static scree_region flood(plain *grid, uint32_t first, uint32_t neighbors, uint32_t label) {
    box around = NO_BOX;
    uint32_t count = 1;
    grid->queue[0] = first;
    grid->labels[first] = label;
    for (uint32_t next = 0; next < count; next++) {
        around = box_union(around, box_of_cell((int32_t)grid->queue[next] % grid->width,
                                               (int32_t)grid->queue[next] / grid->width));
        for (uint32_t i = 0; i < neighbors; i++) {
            int32_t near = neighbor(grid, grid->queue[next], i);
            if (near < 0 || grid->labels[near] || grid->cells[near] != grid->cells[first]) continue;
            grid->labels[near] = label;
            grid->queue[count++] = (uint32_t)near;
        }
    }
    return (scree_region){count, box_to_rect(around)};
}

void plain_label(plain *grid, scree_cell cell, uint32_t neighbors) {
    memset(grid->labels, 0, plain_area(grid) * sizeof *grid->labels);
    grid->region_count = 0;
    for (uint32_t i = 0; i < plain_area(grid); i++) {
        if (grid->cells[i] != cell || grid->labels[i]) continue;
        grid->regions[grid->region_count] = flood(grid, i, neighbors, grid->region_count + 1);
        grid->region_count++;
    }
}

scree_region plain_flood(plain *grid, scree_point start, uint32_t neighbors, scree_flood_mode mode) {
    uint32_t first = (uint32_t)(start.y * grid->width + start.x);
    uint8_t kind = grid->cells[first];
    memset(grid->labels, 0, plain_area(grid) * sizeof *grid->labels);
    scree_region region = flood(grid, first, neighbors, 1);
    for (size_t i = 0; mode != SCREE_FLOOD_MEASURE && i < plain_area(grid); i++)
        if (grid->labels[i] == (mode == SCREE_FLOOD_FILL)) grid->cells[i] = !kind;
    return region;
}

/* The spare bytes say which regions go. */
static void flip_marked(plain *grid) {
    for (size_t i = 0; i < plain_area(grid); i++)
        if (grid->labels[i]) grid->cells[i] ^= grid->spare[grid->labels[i] - 1];
}

void plain_keep_largest(plain *grid, uint32_t count, uint32_t neighbors) {
    plain_label(grid, SCREE_OPEN, neighbors);
    memset(grid->spare, 1, grid->region_count);
    for (uint32_t kept = 0; kept < count && kept < grid->region_count; kept++) {
        uint32_t best = 0;
        for (uint32_t i = 0; i < grid->region_count; i++)
            if (grid->spare[i] && (!grid->spare[best] || grid->regions[i].cells > grid->regions[best].cells))
                best = i;
        grid->spare[best] = 0;
    }
    flip_marked(grid);
}

void plain_remove_small(plain *grid, scree_cell cell, uint32_t min_cells, uint32_t neighbors) {
    plain_label(grid, cell, neighbors);
    for (uint32_t i = 0; i < grid->region_count; i++) {
        scree_rect at = grid->regions[i].box;
        bool at_edge = !at.x || !at.y || at.x + at.width == grid->width || at.y + at.height == grid->height;
        grid->spare[i] = grid->regions[i].cells < min_cells && (cell == SCREE_OPEN || !at_edge);
    }
    flip_marked(grid);
}

void plain_bridge_diagonals(plain *grid) {
    for (int32_t y = 1; y < grid->height; y++)
        for (int32_t x = 1; x < grid->width; x++) {
            uint8_t *lower = &grid->cells[y * grid->width + x - 1], *upper = lower - grid->width;
            if (upper[0] == lower[1] && upper[1] == lower[0] && upper[0] != upper[1]) lower[0] = lower[1] = 1;
        }
}

typedef struct crossing {
    uint32_t length, ends[2];
} crossing;

static int by_length(const void *a, const void *b) {
    return (int)((const crossing *)a)->length - (int)((const crossing *)b)->length;
}

/* Spreads each region's label over the rock nearest to it. The spare bytes point the way back. */
static void claim_rock(plain *grid) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < plain_area(grid); i++) {
        grid->distances[i] = 0;
        if (grid->cells[i]) grid->queue[count++] = i;
    }
    for (uint32_t next = 0; next < count; next++)
        for (uint32_t step = 0, from = grid->queue[next]; step < 4; step++) {
            int32_t near = neighbor(grid, from, step);
            if (near < 0 || grid->labels[near]) continue;
            grid->labels[near] = grid->labels[from];
            grid->distances[near] = grid->distances[from] + 1;
            grid->spare[near] = (uint8_t)(step ^ 1);
            grid->queue[count++] = (uint32_t)near;
        }
}

uint64_t plain_join(plain *grid) {
    plain_label(grid, SCREE_OPEN, 4);
    claim_rock(grid);
    crossing *crossings = zeroed(2 * plain_area(grid), sizeof *crossings);
    size_t count = 0;
    for (uint32_t i = 0; i < plain_area(grid); i++)
        for (uint32_t step = 1; step < 4; step += 2) {
            int32_t near = neighbor(grid, i, step);
            if (near >= 0 && grid->labels[near] != grid->labels[i])
                crossings[count++] =
                    (crossing){grid->distances[i] + grid->distances[near] + 1, {i, (uint32_t)near}};
        }
    qsort(crossings, count, sizeof *crossings, by_length);
    uint64_t total = 0;
    for (uint32_t i = 0; i <= grid->region_count; i++) grid->queue[i] = i;
    for (const crossing *each = crossings; each < crossings + count; each++) {
        if (!forest_join(grid->queue, grid->labels[each->ends[0]], grid->labels[each->ends[1]])) continue;
        total += each->length;
        for (int end = 0; end < 2; end++)
            for (uint32_t at = each->ends[end]; grid->distances[at];
                 at = (uint32_t)neighbor(grid, at, grid->spare[at]))
                grid->cells[at] = 1;
    }
    free(crossings);
    return total;
}

uint32_t plain_grow_blob(plain *grid, const scree_blob_def *def) {
    for (uint32_t attempt = 1; attempt <= def->max_attempts; attempt++) {
        plain_noise(grid, def->automaton.open_chance, hash_with(def->seed, attempt));
        plain_run(grid, &def->automaton);
        plain_keep_largest(grid, 1, 4);
        for (uint32_t i = 0; i < grid->region_count; i++)
            if (!grid->spare[i] && grid->regions[i].box.width >= def->min_width &&
                grid->regions[i].box.height >= def->min_height)
                return attempt;
    }
    return 0;
}

uint32_t plain_place_lakes(plain *level, const scree_lakes_def *def) {
    uint32_t placed = 0;
    for (int32_t lake = 0, last = max_i32((int32_t)def->count - 1, 1); lake < (int32_t)def->count; lake++) {
        plain water = plain_create(def->blob.width + (def->last_width - def->blob.width) * lake / last,
                                   def->blob.height + (def->last_height - def->blob.height) * lake / last);
        plain_grow_blob(&water, &def->blob);
        for (int32_t try = 0; try < (int32_t)def->tries; try++) {
            uint64_t key = hash_at(def->blob.seed, lake, try);
            memcpy(level->spare, level->cells, plain_area(level));
            plain_stamp(level, &water,
                        (int32_t)random_below(key, (uint32_t)max_i32(level->width - water.width, 1)),
                        (int32_t)random_below(mix64(key), (uint32_t)max_i32(level->height - water.height, 1)),
                        SCREE_STAMP_PLUG);
            plain_label(level, SCREE_OPEN, 4);
            placed += level->region_count == 1;
            if (level->region_count == 1) break;
            memcpy(level->cells, level->spare, plain_area(level));
        }
        plain_destroy(&water);
    }
    return placed;
}

void plain_stamp(plain *grid, const plain *stamp, int32_t x, int32_t y, scree_stamp_mode mode) {
    for (int32_t row = 0; row < stamp->height; row++)
        for (int32_t column = 0; column < stamp->width; column++) {
            if (!inside(grid, x + column, y + row)) continue;
            uint8_t *under = &grid->cells[(y + row) * grid->width + x + column],
                    open = plain_open(stamp, column, row);
            const uint8_t by_mode[] = {open, *under | open, *under & open, *under & !open};
            *under = by_mode[mode];
        }
}

size_t plain_list(const plain *grid, scree_cell cell, scree_point origin, scree_point *points) {
    size_t count = 0;
    for (int32_t y = 0; y < grid->height; y++)
        for (int32_t x = 0; x < grid->width; x++)
            if (plain_open(grid, x, y) == cell) points[count++] = (scree_point){origin.x + x, origin.y + y};
    return count;
}

void plain_distances(plain *grid, const scree_point *sources, size_t count, uint32_t neighbors) {
    uint32_t queued = 0;
    memset(grid->distances, 0xff, plain_area(grid) * sizeof *grid->distances);
    for (size_t i = 0; i < count; i++) {
        int32_t at = sources[i].y * grid->width + sources[i].x;
        if (!plain_open(grid, sources[i].x, sources[i].y) || !grid->distances[at]) continue;
        grid->distances[at] = 0;
        grid->queue[queued++] = (uint32_t)at;
    }
    for (uint32_t next = 0; next < queued; next++)
        for (uint32_t i = 0; i < neighbors; i++) {
            int32_t near = neighbor(grid, grid->queue[next], i);
            if (near < 0 || !grid->cells[near] || grid->distances[near] != UINT32_MAX) continue;
            grid->distances[near] = grid->distances[grid->queue[next]] + 1;
            grid->queue[queued++] = (uint32_t)near;
        }
}

bool plain_fits(const plain *grid, scree_rect rect) {
    for (int32_t i = 0; i < rect.width * rect.height; i++)
        if (!plain_open(grid, rect.x + i % rect.width, rect.y + i / rect.width)) return false;
    return true;
}

bool plain_find_spot(const plain *grid, scree_rect wanted, bool on_floor, scree_point *spot) {
    int64_t least = INT64_MAX;
    for (int32_t y = 0; y < grid->height; y++)
        for (int32_t x = 0; x < grid->width; x++) {
            int64_t distance =
                (int64_t)(x - wanted.x) * (x - wanted.x) + (int64_t)(y - wanted.y) * (y - wanted.y);
            if (distance >= least || !plain_fits(grid, (scree_rect){x, y, wanted.width, wanted.height}))
                continue;
            if (on_floor && plain_fits(grid, (scree_rect){x, y + wanted.height, wanted.width, 1})) continue;
            least = distance;
            *spot = (scree_point){x, y};
        }
    return least != INT64_MAX;
}
