/* Shapes, filters, floods and prefabs. */
#include "support.h"

#include <math.h>

enum { WIDTH = 200, HEIGHT = 150 };
#define ALL RECT(0, 0, WIDTH, HEIGHT)

static scree_point roll_point(uint64_t *seed) {
    scree_point point = {roll(seed, -40, WIDTH + 40), 0};
    point.y = roll(seed, -40, HEIGHT + 40);
    return point;
}

static double distance_to_segment(scree_area line, double x, double y) {
    double dx = line.to.x - line.from.x, dy = line.to.y - line.from.y, length = dx * dx + dy * dy;
    double along = length ? fmin(fmax(((x - line.from.x) * dx + (y - line.from.y) * dy) / length, 0), 1) : 0;
    return hypot(x - line.from.x - along * dx, y - line.from.y - along * dy);
}

static bool in_polygon(scree_area polygon, double x, double y) {
    bool inside = false;
    for (uint32_t i = 0; i < polygon.point_count; i++) {
        scree_point a = polygon.points[i], b = polygon.points[(i + 1) % polygon.point_count];
        if ((a.x < x) != (b.x < x)) inside ^= a.y + (x - a.x) * (b.y - a.y) / (b.x - a.x) <= y + 1e-9;
    }
    return inside;
}

/* 1 inside, 0 outside, and -1 on the edge of a line, where either will do. */
static int covers(scree_area area, int32_t x, int32_t y) {
    if (area.kind == SCREE_AREA_POLYGON) return in_polygon(area, x + 0.5, y + 0.5);
    double beyond = distance_to_segment(area, x, y) - area.radius_cells;
    if (area.kind == SCREE_AREA_DISC) return beyond < 0.5;
    if (area.kind == SCREE_AREA_LINE) return beyond < -0.5 ? 1 : beyond > 1.3 ? 0 : -1;
    x -= area.rect.x;
    y -= area.rect.y;
    return x >= 0 && y >= 0 && x < area.rect.width && y < area.rect.height &&
           (!area.mask || area.mask[(size_t)y * area.stride_bytes + (size_t)x]);
}

static scree_area roll_area(uint64_t *seed) {
    static scree_point points[7];
    static uint8_t mask[160 * 160];
    for (size_t i = 0; i < COUNT_OF(points); i++) points[i] = roll_point(seed);
    for (size_t i = 0; i < sizeof mask; i++) mask[i] = (uint8_t)(mix64(*seed + i) % 3);
    switch (roll(seed, 0, 4)) {
    case 0: return scree_area_rect(roll_rect(seed, ALL, 150));
    case 1: return scree_area_disc(points[0].x, points[0].y, roll(seed, 0, 110));
    case 2: return scree_area_line(points[0], points[1], roll(seed, 0, 25));
    case 3: return scree_area_polygon(points, (uint32_t)roll(seed, 3, 7));
    default: return scree_area_mask(roll_rect(seed, ALL, 150), mask, 160);
    }
}

/* Gives the materials that it passes, as bits. */
static scree_filter roll_filter(uint64_t *seed, unsigned *passing) {
    static const scree_material two[] = {OIL, SAND};
    static const unsigned passed[] = {0x3f,
                                      1 << AIR,
                                      1 << WATER | 1 << OIL,
                                      0x3f & ~(1 << STONE),
                                      1 << OIL | 1 << SAND,
                                      1 << WATER | 1 << OIL | 1 << SAND,
                                      1 << SAND};
    const scree_filter filters[] = {scree_filter_of(SCREE_ANYTHING),
                                    scree_filter_of(SCREE_ANY_AIR),
                                    scree_filter_of(SCREE_ANY_LIQUID),
                                    {SCREE_ANYTHING, .max_hardness = 59},
                                    {SCREE_ANYTHING, 100, two, .material_count = 2},
                                    {SCREE_ANYTHING, 100, two, 2, .tags = " WET frozen"},
                                    {SCREE_ANY_GROUND, 10, .tags = "soluble"}};
    int32_t choice = roll(seed, 0, COUNT_OF(filters) - 1);
    *passing = passed[choice];
    return filters[choice];
}

TEST(every_shape_and_filter_paints_and_counts_the_right_cells) {
    scree_world *world = create(sized(WIDTH, HEIGHT));
    uint64_t seed = 1, counts[SCREE_MAX_MATERIALS], inside[SCREE_MAX_MATERIALS];
    for (int round = 0; round < 400; round++) {
        unsigned passing;
        const scree_area area = roll_area(&seed);
        const scree_filter filter = roll_filter(&seed, &passing);
        const scree_material material = (scree_material)roll(&seed, AIR, GAS);
        scree_material *before = read_cells(world, ALL);
        assert_ok(scree_world_count_area(world, area, inside));
        assert_ok(scree_world_paint(world, area, material, &filter, round % 2 ? counts : NULL));
        scree_material *after = read_cells(world, ALL);
        uint64_t replaced[BASIC_MATERIALS] = {0};
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
            int expected = passing >> before[i] & 1 ? covers(area, i % WIDTH, i / WIDTH) : 0;
            if (expected >= 0) assert_int_equal(after[i], expected ? material : before[i]);
            replaced[before[i]] += after[i] != before[i];
        }
        for (scree_material old = AIR; old <= GAS; old++) {
            assert_int_equal(replaced[old], old != material && passing >> old & 1 ? inside[old] : 0);
            if (round % 2) assert_int_equal(counts[old], replaced[old]);
        }
        free(before);
        free(after);
    }
    scree_world_destroy(world);
}

TEST(a_line_of_any_slope_and_thickness_is_one_piece_from_end_to_end) {
    scree_world *world = create(sized(WIDTH, HEIGHT));
    uint64_t seed = 2, counts[SCREE_MAX_MATERIALS];
    for (int round = 0; round < 500; round++) {
        const int32_t reach = round % 2 ? 4 : 70;
        scree_point ends[2];
        for (int i = 0; i < 4; i++)
            *(i % 2 ? &ends[i / 2].x : &ends[i / 2].y) = 75 + roll(&seed, -reach, reach);
        assert_ok(scree_world_paint(world, scree_area_line(ends[0], ends[1], round % 3), STONE, NULL, NULL));
        assert_int_equal(scree_world_get(world, ends[1].x, ends[1].y), STONE);
        assert_ok(scree_world_flood(world, ends[0].x, ends[0].y, ALL, AIR, counts));
        assert_int_equal(count_all(world, STONE), 0);
        if (round % 3 == 0)
            assert_int_equal(counts[STONE], abs(ends[0].x - ends[1].x) + abs(ends[0].y - ends[1].y) + 1);
    }
    scree_world_destroy(world);
}

TEST(a_flood_agrees_with_the_shaping_modules) {
    for (uint64_t seed = 0; seed < 30; seed++) {
        scree_world *world = create(sized(WIDTH, HEIGHT));
        scree_map *map;
        assert_ok(scree_map_create(&(scree_map_def){.width = WIDTH - 30, .height = HEIGHT}, &map, NULL));
        assert_ok(scree_map_noise(map, 0.62, seed, NULL));
        assert_ok(scree_world_stamp_map(world, map, 0, 0, 1, AIR, STONE));
        const scree_material old = scree_world_get(world, 64, 64);
        scree_region region;
        uint64_t counts[SCREE_MAX_MATERIALS];
        assert_ok(scree_map_flood(map, (scree_point){64, 64}, 4, SCREE_FLOOD_MEASURE, &region));
        assert_ok(scree_world_flood(world, 64, 64, RECT(0, 0, WIDTH - 30, HEIGHT), WATER, counts));
        assert_int_equal(counts[old], region.cells);
        assert_int_equal(count_in(world, region.box, WATER), region.cells);
        scree_map_destroy(map);
        scree_world_destroy(world);
    }
}

TEST(a_pour_fills_from_the_bottom_and_stops_when_the_bucket_is_empty) {
    scree_world *world = create(sized(WIDTH, HEIGHT));
    fill(world, RECT(50, 90, 10, 10), STONE);
    uint64_t counts[SCREE_MAX_MATERIALS];
    assert_ok(scree_world_pour(world, scree_area_rect(RECT(40, 20, 50, 80)), WATER, 1925, NULL, counts));
    assert_int_equal(counts[AIR], 1925);
    assert_int_equal(count_in(world, RECT(40, 60, 50, 40), WATER), 1900);
    assert_int_equal(count_in(world, RECT(40, 59, 50, 1), WATER), 25);
    assert_ok(scree_world_pour(world, scree_area_rect(RECT(40, 20, 50, 80)), OIL, UINT64_MAX, NULL, counts));
    assert_int_equal(counts[AIR], 3900 - 1925);
    assert_ok(scree_world_dig(world, scree_area_rect(ALL),
                              &(scree_filter){SCREE_ANYTHING, .max_hardness = 10}, counts));
    assert_true(counts[WATER] == 1925 && counts[OIL] == 1975 && counts[STONE] == 0);
    scree_world_destroy(world);
}

TEST(copy_and_paste_heed_their_filters) {
    scree_world *world = create(sized(WIDTH, HEIGHT));
    shuffle(world, RECT(0, 0, 90, 70), 1);
    fill(world, RECT(100, 70, 100, 40), STONE);
    const scree_filter liquids = scree_filter_of(SCREE_ANY_LIQUID), into_air = scree_filter_of(SCREE_ANY_AIR);
    scree_prefab copy;
    assert_ok(scree_world_copy(world, RECT(-5, -5, 95, 75), &liquids, &copy));
    assert_ok(scree_world_paste(world, &copy, 100, 70, &into_air));
    for (int32_t i = 0; i < 90 * 70; i++) {
        scree_material source = scree_world_get(world, i % 90, i / 90);
        assert_int_equal(scree_world_get(world, 105 + i % 90, 75 + i / 90), i / 90 < 35 ? STONE
                                                                            : source == WATER || source == OIL
                                                                                ? source
                                                                                : AIR);
    }
    scree_prefab_destroy(&copy);
    scree_world_destroy(world);
}

TEST(an_edit_wakes_only_around_what_it_changed) {
    scree_world *world = create(sized(1024, 1024));
    fill(world, RECT(0, 500, 1024, 524), STONE);
    fill(world, RECT(10, 490, 1, 10), STONE);
    settle(world, 2);
    const scree_filter only_sand = {SCREE_ANY_POWDER, .max_hardness = 100};
    assert_ok(scree_world_paint(world, scree_area_disc(500, 800, 200), STONE, NULL, NULL));
    assert_ok(scree_world_dig(world, scree_area_disc(500, 500, 400), &only_sand, NULL));
    assert_ok(scree_world_ignite(world, scree_area_disc(500, 500, 400)));
    assert_int_equal(scree_world_stats(world).awake_chunks, 0);
    scree_world_destroy(world);
}

TEST(igniting_lights_what_can_burn_with_no_flame_at_hand) {
    scree_world *world = create(sized(128, 128));
    fill_named(world, RECT(0, 64, 128, 64), "gunpowder");
    assert_ok(scree_world_ignite(world, scree_area_disc(30, 100, 2)));
    step(world, 200);
    assert_int_equal(count_named(world, "gunpowder"), 0);
    scree_world_destroy(world);
}

TEST(wild_shapes_clip_or_are_refused) {
    scree_world *world = create(sized(WIDTH, HEIGHT));
    const scree_point corners[] = {{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MIN}, {0, INT32_MAX}};
    const uint64_t empty = scree_world_hash(world);
    assert_int_equal(scree_world_paint(world, scree_area_line(corners[0], corners[2], 3), SAND, NULL, NULL),
                     SCREE_TOO_LARGE);
    assert_int_equal(scree_world_paint(world, scree_area_polygon(corners, 3), SAND, NULL, NULL),
                     SCREE_TOO_LARGE);
    assert_int_equal(scree_world_paint(world, scree_area_polygon(NULL, 3), SAND, NULL, NULL),
                     SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_paint(world, scree_area_disc(5, 5, -1), SAND, NULL, NULL),
                     SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_paint(world, scree_area_mask(ALL, NULL, WIDTH), SAND, NULL, NULL),
                     SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_paint(world, scree_area_rect(ALL), SAND,
                                       &(scree_filter){SCREE_ANYTHING, .tags = "dry"}, NULL),
                     SCREE_BAD_ARGUMENT);
    assert_ok(scree_world_paint(world, scree_area_disc(INT32_MAX, INT32_MIN, 1000), SAND, NULL, NULL));
    assert_ok(scree_world_paint(world, scree_area_line(corners[0], corners[1], 9), SAND, NULL, NULL));
    assert_ok(scree_world_flood(world, INT32_MIN, 3, ALL, SAND, NULL));
    assert_int_equal(scree_world_hash(world), empty);
    assert_ok(scree_world_paint(world, scree_area_disc(-1000, 7, INT32_MAX), SAND, NULL, NULL));
    assert_int_equal(count_all(world, SAND), WIDTH * HEIGHT);
    scree_world_destroy(world);

    world = create(sized(100000, 100000));
    assert_int_equal(scree_world_flood(world, 5, 5, RECT(0, 0, INT32_MAX, INT32_MAX), SAND, NULL),
                     SCREE_TOO_LARGE);
    assert_int_equal(count_all(world, SAND), 0);
    scree_world_destroy(world);
}

RUN_TESTS(T(every_shape_and_filter_paints_and_counts_the_right_cells),
          T(a_line_of_any_slope_and_thickness_is_one_piece_from_end_to_end),
          T(a_flood_agrees_with_the_shaping_modules),
          T(a_pour_fills_from_the_bottom_and_stops_when_the_bucket_is_empty),
          T(copy_and_paste_heed_their_filters), T(an_edit_wakes_only_around_what_it_changed),
          T(igniting_lights_what_can_burn_with_no_flame_at_hand), T(wild_shapes_clip_or_are_refused))
