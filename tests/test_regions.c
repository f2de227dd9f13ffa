/* Labels, floods, filters and tunnels. */
#include "maps.h"

#include "shape/label.h"
#include "shape/tunnels.h"

#include <pthread.h>

PROPERTY(labels_agree_with_the_oracle, 400) {
    scree_cell cell = (scree_cell)roll(seed, 0, 1);
    uint32_t neighbors = roll_neighbors(seed), *labels = allocate(plain_area(twin) * sizeof *labels);
    scree_region_list regions;
    assert_ok(scree_map_label(map, cell, neighbors, &regions, labels, (size_t)twin->width));
    plain_label(twin, cell, neighbors);
    assert_int_equal(regions.count, twin->region_count);
    assert_memory_equal(regions.items, twin->regions, regions.count * sizeof(scree_region));
    assert_memory_equal(labels, twin->labels, plain_area(twin) * sizeof *labels);
    free(labels);
}

PROPERTY(floods_agree_with_the_oracle, 400) {
    scree_point start = {roll(seed, 0, twin->width - 1), 0};
    start.y = roll(seed, 0, twin->height - 1);
    uint32_t neighbors = roll_neighbors(seed);
    scree_flood_mode mode = (scree_flood_mode)roll(seed, 0, 2);
    scree_region found, expected = plain_flood(twin, start, neighbors, mode);
    assert_ok(scree_map_flood(map, start, neighbors, mode, &found));
    assert_memory_equal(&found, &expected, sizeof found);
}

PROPERTY(chained_filters_agree_with_the_oracle, 400) {
    for (int i = 0; i < 3; i++) {
        uint32_t neighbors = roll_neighbors(seed), number = (uint32_t)roll(seed, 0, 9);
        int32_t filter = roll(seed, 0, 3);
        if (filter < 2) {
            assert_ok(scree_map_remove_small(map, (scree_cell)filter, number, neighbors));
            plain_remove_small(twin, (scree_cell)filter, number, neighbors);
        } else if (filter == 2) {
            assert_ok(scree_map_keep_largest(map, number, neighbors));
            plain_keep_largest(twin, number, neighbors);
        } else {
            assert_ok(scree_map_bridge_diagonals(map));
            plain_bridge_diagonals(twin);
            plain_label(twin, SCREE_OPEN, 8);
            assert_int_equal(count_regions(map), twin->region_count);
        }
    }
}

/* Checks that joining only opened cells, and makes the twin match. */
static void assert_only_opened(const scree_map *map, plain *twin) {
    for (int32_t y = 0; y < twin->height; y++)
        for (int32_t x = 0; x < twin->width; x++) {
            assert_true(scree_map_get(map, x, y) >= plain_open(twin, x, y));
            twin->cells[y * twin->width + x] = (uint8_t)scree_map_get(map, x, y);
        }
}

PROPERTY(tunnels_are_a_minimum_spanning_tree, 400) {
    uint32_t regions = count_regions(map), open = scree_map_count(map, SCREE_OPEN);
    const tunnel *tunnels = scree_plan_tunnels(map, &map->cells);
    uint64_t length = 0;
    for (uint32_t i = 0; i + 1 < regions; i++)
        length += (uint64_t)(abs(tunnels[i].x1 - tunnels[i].x0) + tunnels[i].y1 - tunnels[i].y0);
    plain shortest = plain_from_map(map);
    assert_int_equal(length, plain_join(&shortest));
    plain_destroy(&shortest);

    assert_ok(scree_map_join(map, &(scree_join_def){1, 1, .player_height = 1}, NULL));
    assert_int_equal(count_regions(map), regions > 0);
    assert_between(scree_map_count(map, SCREE_OPEN) - open, 0, regions ? length - (regions - 1) : 0);
    assert_only_opened(map, twin);
}

static void close_rim(scree_map *map, plain *twin) {
    for (int32_t y = 0; y < twin->height; y++)
        for (int32_t x = 0; x < twin->width; x++)
            if (!x || !y || x == twin->width - 1 || y == twin->height - 1)
                twin->cells[y * twin->width + x] = 0;
    assert_ok(scree_map_write_bytes(map, twin->cells, (size_t)twin->width, 1));
}

PROPERTY(a_player_gets_everywhere_and_the_rim_stays_closed, 300) {
    scree_join_def def = {.tunnel_width = roll(seed, 1, 4)};
    def.player_width = roll(seed, 1, 4);
    def.player_height = roll(seed, 1, 6);
    if (def.player_width > twin->width - 2 || def.player_height > twin->height - 2) return;
    close_rim(map, twin);
    plain_label(twin, SCREE_OPEN, 4);
    assert_ok(scree_map_join(map, &def, NULL));
    assert_only_opened(map, twin);
    assert_int_equal(count_regions(map), twin->region_count > 0);

    plain places = plain_create(twin->width, twin->height);
    bool *visited = allocate(twin->region_count + 1);
    for (int32_t i = 0; i < twin->width * twin->height; i++) {
        places.cells[i] =
            plain_fits(twin, RECT(i % twin->width, i / twin->width, def.player_width, def.player_height));
        for (int32_t part = 0; places.cells[i] && part < def.player_width * def.player_height; part++)
            visited[twin->labels[i + part / def.player_width * twin->width + part % def.player_width]] = true;
    }
    plain_label(&places, SCREE_OPEN, 4);
    assert_int_equal(places.region_count, twin->region_count > 0);
    for (uint32_t label = 1; label <= twin->region_count; label++) assert_true(visited[label]);
    free(visited);
    plain_destroy(&places);

    uint32_t open = scree_map_count(map, SCREE_OPEN);
    close_rim(map, twin);
    assert_int_equal(scree_map_count(map, SCREE_OPEN), open);
}

TEST(a_tunnel_has_its_width) {
    for (int32_t width = 1; width <= 4; width++) {
        scree_map *map = create_map(40, 12);
        assert_ok(scree_map_fill(map, RECT(1, 1, 3, 3), SCREE_OPEN));
        assert_ok(scree_map_fill(map, RECT(36, 1, 3, 3), SCREE_OPEN));
        assert_ok(scree_map_join(map, &(scree_join_def){width, 1, .player_height = 1}, NULL));
        int32_t across = 0;
        for (int32_t y = 0; y < 12; y++) across += (int32_t)scree_map_get(map, 20, y);
        assert_int_equal(across, width);
        scree_map_destroy(map);
    }
}

enum { SIDE = 4096 };

typedef struct ordeal {
    scree_map *map;
    scree_region_list four, eight;
    scree_region flooded;
} ordeal;

static void *label_and_flood(void *context) {
    ordeal *job = context;
    scree_map_flood(job->map, (scree_point){0, 0}, 8, SCREE_FLOOD_MEASURE, &job->flooded);
    scree_map_label(job->map, SCREE_OPEN, 4, &job->four, NULL, 0);
    scree_map_label(job->map, SCREE_OPEN, 8, &job->eight, NULL, 0);
    return NULL;
}

static void assert_on_a_small_stack(scree_map *map, uint32_t regions_of_four) {
    ordeal job = {.map = map};
    pthread_attr_t small;
    pthread_t thread;
    pthread_attr_init(&small);
    (void)pthread_attr_setstacksize(&small, 64 << 10); /* Some platforms have a larger least size. */
    assert_true(pthread_create(&thread, &small, label_and_flood, &job) == 0 &&
                pthread_join(thread, NULL) == 0);
    pthread_attr_destroy(&small);
    assert_int_equal(job.four.count, regions_of_four);
    assert_int_equal(job.eight.count, 1);
    assert_int_equal(job.flooded.cells, scree_map_count(map, SCREE_OPEN));
    assert_memory_equal(&job.flooded, job.eight.items, sizeof job.flooded);
}

TEST(a_huge_spiral_and_checkerboard_are_exact_on_a_small_stack) {
    scree_map *map = create_map(SIDE, SIDE);
    for (int32_t ring = 0, side = SIDE; side > 2; ring += 2, side -= 4) {
        assert_ok(scree_map_fill(map, RECT(ring - 2, ring, side + 2, 1), SCREE_OPEN));
        assert_ok(scree_map_fill(map, RECT(ring + side - 1, ring, 1, side), SCREE_OPEN));
        assert_ok(scree_map_fill(map, RECT(ring, ring + side - 1, side, 1), SCREE_OPEN));
        assert_ok(scree_map_fill(map, RECT(ring, ring + 2, 1, side - 2), SCREE_OPEN));
    }
    assert_on_a_small_stack(map, 1);

    uint8_t *stripes = allocate(2 * SIDE + 2);
    for (int i = 0; i <= 2 * SIDE; i += 2) stripes[i] = 1;
    scree_map *rows = create_map(SIDE, 2);
    assert_ok(scree_map_write_bytes(rows, stripes, SIDE + 1, 1));
    for (int32_t y = 0; y < SIDE; y += 2) assert_ok(scree_map_stamp(map, rows, 0, y, SCREE_STAMP_COPY));
    assert_on_a_small_stack(map, SIDE * SIDE / 2);
    free(stripes);
    scree_map_destroy(rows);
    scree_map_destroy(map);
}

static scree_status shape_with(int call, scree_map *map, scree_map *lakes) {
    scree_blob_def blob = scree_blob_def_default();
    scree_lakes_def water = scree_lakes_def_default();
    switch (call) {
    case 0: return scree_map_run(map, &blob.automaton, NULL);
    case 1: return scree_map_remove_small(map, SCREE_CLOSED, 5, 8);
    case 2: return scree_map_join(map, &(scree_join_def){1, 2, .player_height = 3}, NULL);
    case 3: return scree_map_flood(map, (scree_point){0, 0}, 4, SCREE_FLOOD_KEEP, NULL);
    case 4: return scree_map_grow_blob(map, &blob, NULL, NULL);
    default: return scree_map_place_lakes(map, &water, lakes, NULL, NULL);
    }
}

static uint32_t shape_on_a_budget(ledger *book) {
    scree_map_def def = {.width = 90, .height = 50, .allocator = ledger_allocator(book)};
    scree_map *maps[2] = {NULL, NULL};
    for (int i = 0; i < 2; i++)
        if (scree_map_create(&def, &maps[i], NULL) != SCREE_OK)
            assert_ok(scree_map_create(&def, &maps[i], NULL));
    assert_ok(scree_map_noise(maps[0], 0.55, 1, NULL));
    uint32_t sum = 0;
    for (int call = 0; call < 6; call++) {
        plain before = plain_from_map(maps[0]);
        scree_status status = shape_with(call, maps[0], maps[1]);
        if (status != SCREE_OK) {
            assert_int_equal(status, SCREE_OUT_OF_MEMORY);
            assert_same_cells(maps[0], &before);
            assert_ok(shape_with(call, maps[0], maps[1]));
        }
        plain_destroy(&before);
        sum = sum * 31 + scree_map_count(maps[0], SCREE_OPEN);
    }
    for (int i = 0; i < 2; i++) scree_map_destroy(maps[i]);
    assert_int_equal(book->bytes, 0);
    return sum;
}

TEST(each_allocation_can_fail_in_turn) {
    ledger plenty = {0};
    uint32_t expected = shape_on_a_budget(&plenty);
    for (size_t failing = 1; failing <= plenty.calls; failing++)
        assert_int_equal(shape_on_a_budget(&(ledger){.failing = failing}), expected);
}

RUN_TESTS(T(labels_agree_with_the_oracle), T(floods_agree_with_the_oracle),
          T(chained_filters_agree_with_the_oracle), T(tunnels_are_a_minimum_spanning_tree),
          T(a_player_gets_everywhere_and_the_rim_stays_closed), T(a_tunnel_has_its_width),
          T(a_huge_spiral_and_checkerboard_are_exact_on_a_small_stack), T(each_allocation_can_fail_in_turn))
