/* Maps in and out: bytes, text, lists, stamps, places and terrain. */
#include "maps.h"

#include <math.h>

PROPERTY(bytes_and_floats_are_cut_at_their_threshold, 100) {
    size_t stride = (size_t)twin->width + 3;
    uint8_t *bytes = allocate(stride * (size_t)twin->height);
    float *values = allocate(stride * (size_t)twin->height * sizeof *values);
    for (size_t i = 0; i < plain_area(twin); i++) {
        size_t at = i / (size_t)twin->width * stride + i % (size_t)twin->width;
        bytes[at] = (uint8_t)roll(seed, 126, 130);
        values[at] = bytes[at] == 126 ? NAN : (float)bytes[at] - 128.5f;
        twin->cells[i] = bytes[at] >= 128;
    }
    assert_ok(scree_map_write_bytes(map, bytes, stride, 128));
    assert_same_cells(map, twin);
    assert_ok(scree_map_fill(map, RECT(-1, -1, INT32_MAX, INT32_MAX), SCREE_OPEN));
    assert_int_equal(scree_map_count(map, SCREE_CLOSED), 0);
    assert_ok(scree_map_write_floats(map, values, stride, -0.5f));
    free(bytes);
    free(values);
}

PROPERTY(lists_agree_with_the_oracle, 100) {
    scree_cell cell = (scree_cell)roll(seed, 0, 1);
    scree_point *found = allocate(plain_area(twin) * sizeof *found),
                *expected = allocate(plain_area(twin) * sizeof *found);
    size_t count = plain_list(twin, cell, (scree_point){-40, 7}, expected);
    if (count)
        assert_int_equal(scree_map_list(map, cell, (scree_point){0, 0}, found, count - 1),
                         SCREE_BAD_ARGUMENT);
    assert_ok(scree_map_list(map, cell, (scree_point){-40, 7}, found, count));
    assert_memory_equal(found, expected, count * sizeof *found);
    free(found);
    free(expected);
}

PROPERTY(stamps_agree_with_the_oracle, 400) {
    scree_map *stamp = random_map(seed);
    plain plain_twin = plain_from_map(stamp);
    int32_t x = roll(seed, -plain_twin.width, twin->width), y = roll(seed, -plain_twin.height, twin->height);
    scree_stamp_mode mode = (scree_stamp_mode)roll(seed, 0, 3);
    assert_ok(scree_map_stamp(map, stamp, x, y, mode));
    assert_ok(scree_map_stamp(map, stamp, INT32_MAX, INT32_MIN, mode));
    plain_stamp(twin, &plain_twin, x, y, mode);
    plain_destroy(&plain_twin);
    scree_map_destroy(stamp);
}

PROPERTY(distances_agree_with_the_oracle, 200) {
    scree_point sources[4];
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        sources[i].x = roll(seed, -1, twin->width);
        sources[i].y = roll(seed, -1, twin->height);
    }
    uint32_t neighbors = roll_neighbors(seed), *distances = allocate(plain_area(twin) * sizeof *distances);
    assert_ok(
        scree_map_distances(map, sources, COUNT_OF(sources), neighbors, distances, (size_t)twin->width));
    plain_distances(twin, sources, COUNT_OF(sources), neighbors);
    assert_memory_equal(distances, twin->distances, plain_area(twin) * sizeof *distances);
    free(distances);
}

PROPERTY(spots_agree_with_the_oracle, 600) {
    scree_rect wanted = roll_rect(seed, scree_map_bounds(map), roll(seed, 0, 5) ? 4 : 140);
    wanted.width++;
    wanted.height = wanted.height % 9 + 1;
    bool on_floor = roll(seed, 0, 1);
    scree_point found = {-1, -1}, expected = found;
    assert_int_equal(scree_map_find_spot(map, wanted, on_floor, &found),
                     plain_find_spot(twin, wanted, on_floor, &expected) ? SCREE_OK : SCREE_NOT_FOUND);
    assert_memory_equal(&found, &expected, sizeof found);
}

TEST(text_loads_as_people_save_it) {
    static const char *const forms[] = {"#..\n.#.\n",
                                        "#..\n.#.",
                                        "#..\r\n.#.\r\n",
                                        "#..\r.#.\r",
                                        "\xef\xbb\xbf#..\n.#.\n",
                                        "\n#.. \t\n.#.\n\n \r\n\n"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        scree_map *map = parse_map(forms[i]);
        assert_same_cells(map, &(plain){3, 2, .cells = (uint8_t[]){0, 1, 1, 1, 0, 1}});
        scree_map_destroy(map);
    }
}

TEST(bad_text_is_refused_with_its_line) {
    static const char *const bad[][2] = {{"", "no grid"},
                                         {"\n \n", "no grid"},
                                         {"\r\n##\r\n##\r\n#\r\n", "line 4 has 1 cells, but line 2 has 2"},
                                         {"##\n\n##\n", "line 2 is blank"},
                                         {"##\n#x\n", "line 2, column 2: 'x'"},
                                         {"\xff\xfe#", "UTF-8"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        scree_map *map = NULL;
        scree_error error;
        assert_int_equal(scree_map_parse(bad[i][0], strlen(bad[i][0]), &(scree_map_def){0}, &map, &error),
                         SCREE_BAD_DATA);
        assert_mentions(error.message, bad[i][1]);
        assert_null(map);
    }
}

/* The middle of each cell keeps its kind, as does the way to each neighbour of the same kind. */
PROPERTY(terrain_keeps_every_passage_and_wall, 40) {
    const int32_t scale = roll(seed, 1, 9), left = roll(seed, -70, 70), top = roll(seed, -70, 70);
    scree_world_def def = scree_world_def_default();
    def.unbounded = true;
    scree_world *world = create(def);
    assert_ok(scree_world_stamp_map(world, map, left, top, scale, WATER, STONE));
    assert_int_equal(count_all(world, WATER) + count_all(world, STONE),
                     plain_area(twin) * (size_t)(scale * scale));
    for (int32_t i = 0; i < twin->width * twin->height; i++) {
        int32_t column = i % twin->width, row = i / twin->width, x = left + column * scale + scale / 2,
                y = top + row * scale + scale / 2;
        scree_material kind = twin->cells[i] ? WATER : STONE;
        if (scale != 2) assert_int_equal(scree_world_get(world, x, y), kind);
        for (int32_t along = 1; scale != 2 && along < scale; along++) {
            if (column && twin->cells[i - 1] == twin->cells[i])
                assert_int_equal(scree_world_get(world, x - along, y), kind);
            if (row && twin->cells[i - twin->width] == twin->cells[i])
                assert_int_equal(scree_world_get(world, x, y - along), kind);
        }
    }
    scree_world_destroy(world);
}

TEST(terrain_rounds_corners_and_can_leave_cells_alone) {
    scree_map *map = parse_map("#####\n#...#\n#...#\n#...#\n#####\n");
    scree_world *world = create(sized(80, 80));
    fill(world, RECT(0, 0, 80, 80), OIL);
    const uint64_t before = scree_world_hash(world);
    assert_int_equal(scree_world_stamp_map(world, map, 0, 0, 16, OIL, scree_world_material(world, "stoen")),
                     SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_hash(world), before);
    assert_ok(scree_world_stamp_map(world, map, 0, 0, 16, SCREE_KEEP_CELLS, STONE));
    assert_int_equal(count_in(world, RECT(16, 16, 3, 3), STONE), 9);
    assert_int_equal(count_in(world, RECT(0, 40, 80, 1), OIL), 48);
    assert_int_equal(scree_world_stamp_map(world, map, 0, 0, 0, AIR, STONE), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_stamp_map(world, map, 0, 0, 1, AIR, SCREE_MAX_MATERIALS),
                     SCREE_BAD_ARGUMENT);
    assert_ok(scree_world_stamp_map(world, map, INT32_MAX, INT32_MIN, 256, AIR, SAND));
    assert_int_equal(count_all(world, SAND) + count_all(world, AIR), 0);
    scree_world_destroy(world);
    scree_map_destroy(map);
}

RUN_TESTS(T(bytes_and_floats_are_cut_at_their_threshold), T(lists_agree_with_the_oracle),
          T(stamps_agree_with_the_oracle), T(distances_agree_with_the_oracle), T(spots_agree_with_the_oracle),
          T(text_loads_as_people_save_it), T(bad_text_is_refused_with_its_line),
          T(terrain_keeps_every_passage_and_wall), T(terrain_rounds_corners_and_can_leave_cells_alone))
