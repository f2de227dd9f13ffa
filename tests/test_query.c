/* Rays, overlaps and moving boxes. */
#include "support.h"

#include <math.h>
#include <pthread.h>

static scree_world *scattered_rocks(uint64_t seed) {
    scree_world *world = create(sized(700, 300));
    for (int i = 0; i < 60; i++)
        fill(world, roll_rect(&seed, RECT(0, 0, 450, 300), i % 10 ? 6 : 130), i % 3 ? STONE : WATER);
    return world;
}

static scree_vector roll_vector(uint64_t *seed) {
    scree_vector vector = {roll(seed, -50000, 750000) / 1000.0 + 0.0003, 0};
    vector.y = roll(seed, -50000, 350000) / 1000.0 + 0.0007;
    return vector;
}

/* When a segment enters a cell, or 2 if it does not. */
static double entry_into(scree_vector from, scree_vector to, int32_t x, int32_t y) {
    double times[4] = {(x - from.x) / (to.x - from.x), (x + 1 - from.x) / (to.x - from.x),
                       (y - from.y) / (to.y - from.y), (y + 1 - from.y) / (to.y - from.y)};
    double in = fmax(fmax(fmin(times[0], times[1]), fmin(times[2], times[3])), 0),
           out = fmin(fmin(fmax(times[0], times[1]), fmax(times[2], times[3])), 1);
    return in <= out ? in : 2;
}

TEST(a_ray_finds_the_cell_that_testing_every_cell_would) {
    scree_world *world = scattered_rocks(1);
    scree_material *cells = read_cells(world, RECT(0, 0, 700, 300));
    uint64_t seed = 1;
    int hits = 0;
    for (int round = 0; round < 400; round++) {
        scree_vector from = roll_vector(&seed), to = roll_vector(&seed);
        if (round % 5 == 0) *(round % 2 ? &to.x : &to.y) = round % 2 ? from.x : from.y;
        double first = 2;
        for (int32_t i = 0; i < 700 * 300; i++)
            if (cells[i] == STONE) first = fmin(first, entry_into(from, to, i % 700, i / 700));
        scree_hit hit;
        assert_int_equal(scree_world_raycast(world, from, to, NULL, &hit),
                         first <= 1 ? SCREE_OK : SCREE_NOT_FOUND);
        if (first > 1) continue;
        hits++;
        assert_int_equal(hit.material, STONE);
        assert_between(hit.fraction - first, -1e-9, 1e-9);
        assert_between(entry_into(from, to, hit.cell.x, hit.cell.y) - first, -1e-9, 1e-9);
        assert_int_equal(abs(hit.normal.x) + abs(hit.normal.y), first > 0);
        if (hit.normal.x) assert_between(hit.point.x - (hit.cell.x + (hit.normal.x > 0)), -1e-6, 1e-6);
        if (hit.normal.y) assert_between(hit.point.y - (hit.cell.y + (hit.normal.y > 0)), -1e-6, 1e-6);
    }
    assert_between(hits, 100, 350);
    free(cells);
    scree_world_destroy(world);
}

TEST(a_ray_does_not_slip_between_corners_and_crosses_emptiness_quickly) {
    scree_world_def def = scree_world_def_default();
    def.unbounded = true;
    scree_world *world = create(def);
    for (int32_t i = -80; i <= 80; i++) assert_ok(scree_world_set(world, i, -i - 1, STONE));
    scree_hit hit;
    for (int32_t way = -1; way <= 1; way += 2)
        assert_ok(scree_world_raycast(world, (scree_vector){way * 1e7, way * 1e7},
                                      (scree_vector){-way * 9, -way * 9}, NULL, &hit));
    assert_int_equal(scree_world_raycast(world, (scree_vector){0, NAN}, (scree_vector){1, 1}, NULL, &hit),
                     SCREE_BAD_ARGUMENT);
    assert_int_equal(
        scree_world_raycast(world, (scree_vector){-1e11, 1e10}, (scree_vector){1e11, 1e10}, NULL, &hit),
        SCREE_NOT_FOUND);
    scree_world_destroy(world);
}

/* Whole coordinates send many rays exactly through corners. Gas stops none, but has its chunks stored. */
TEST(a_ray_through_corners_is_the_same_however_the_air_is_stored) {
    scree_world *worlds[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = create(sized(700, 200));
        if (i) sprinkle(worlds[i], RECT(0, 0, 700, 200), GAS, 5, 1);
        fill(worlds[i], RECT(0, 128, 400, 72), STONE);
        fill(worlds[i], RECT(0, 0, 64, 128), STONE);
    }
    uint64_t seed = 1;
    for (int round = 0; round < 50000; round++) {
        scree_vector ends[2];
        for (int i = 0; i < 4; i++)
            *(i % 2 ? &ends[i / 2].x : &ends[i / 2].y) = roll(&seed, -20, i % 2 ? 720 : 220);
        scree_hit hits[2] = {0};
        assert_int_equal(scree_world_raycast(worlds[0], ends[0], ends[1], NULL, &hits[0]),
                         scree_world_raycast(worlds[1], ends[0], ends[1], NULL, &hits[1]));
        assert_memory_equal(&hits[0].cell, &hits[1].cell, sizeof hits[0].cell);
        assert_memory_equal(&hits[0].normal, &hits[1].normal, sizeof hits[0].normal);
        assert_between(hits[0].fraction, hits[1].fraction, hits[1].fraction);
    }
    for (int i = 0; i < 2; i++) scree_world_destroy(worlds[i]);
}

static bool overlaps(const scree_world *world, scree_rect rect) {
    bool found = false;
    assert_ok(scree_world_overlaps(world, rect, NULL, &found));
    return found;
}

static bool fits(const scree_world *world, scree_rect rect) {
    return count_in(world, rect, AIR) + count_in(world, rect, WATER) == (uint64_t)(rect.width * rect.height);
}

TEST(overlaps_and_spots_agree_with_counts) {
    scree_world *world = scattered_rocks(2);
    uint64_t seed = 2;
    for (int round = 0; round < 150; round++) {
        scree_rect wanted = roll_rect(&seed, RECT(0, 0, 450, 300), round % 8 ? 9 : 70);
        assert_int_equal(overlaps(world, wanted), count_in(world, wanted, STONE) > 0);
        wanted.width++, wanted.height++;
        const bool on_floor = round % 2;
        int32_t least = 12 * 12 + 1;
        for (int32_t i = 0; i < 25 * 25; i++) {
            const int32_t dx = i % 25 - 12, dy = i / 25 - 12, x = wanted.x + dx, y = wanted.y + dy;
            if (fits(world, RECT(x, y, wanted.width, wanted.height)) &&
                !(on_floor && fits(world, RECT(x, y + wanted.height, wanted.width, 1))))
                least = min_i32(least, dx * dx + dy * dy);
        }
        scree_point spot = {wanted.x + 12, wanted.y + 1};
        assert_int_equal(scree_world_find_spot(world, wanted, 12, on_floor, NULL, &spot),
                         least <= 144 ? SCREE_OK : SCREE_NOT_FOUND);
        assert_int_equal(
            (spot.x - wanted.x) * (spot.x - wanted.x) + (spot.y - wanted.y) * (spot.y - wanted.y), least);
        if (least <= 144) assert_true(fits(world, RECT(spot.x, spot.y, wanted.width, wanted.height)));
    }
    scree_world_destroy(world);
}

static void move(const scree_world *world, scree_mover *mover, double x, double y) {
    assert_ok(scree_world_move(world, mover, (scree_vector){x, y}));
}

TEST(a_box_lands_climbs_steps_follows_them_down_and_stops_at_walls) {
    scree_world *world = create(sized(200, 100));
    fill(world, RECT(0, 90, 200, 10), STONE);
    fill(world, RECT(60, 87, 20, 3), SAND);
    fill(world, RECT(130, 86, 5, 4), STONE);
    fill(world, RECT(100, 70, 30, 1), STONE);
    fill(world, RECT(110, 85, 20, 5), WATER);
    scree_mover player = {{10.25, 0}, 4, 10, .step_cells = 3};
    move(world, &player, 0, 500);
    assert_true(player.grounded && player.position.y == 80 && player.ground == STONE && !player.hit_wall);
    for (int i = 0; i < 110; i++) move(world, &player, 0.5, 0.25);
    assert_true(player.grounded && player.position.x == 65.25 && player.position.y == 77 &&
                player.ground == SAND);
    move(world, &player, 20, 0);
    assert_true(player.grounded && player.position.y == 80);
    move(world, &player, 100, 30);
    assert_true(player.hit_wall && floor(player.position.x) == 126 && player.submerged == 0.5f &&
                player.liquid == WATER);
    move(world, &player, -10, -40);
    assert_true(player.hit_ceiling && !player.grounded && player.position.y == 71 &&
                floor(player.position.x) == 116 && player.submerged == 0);
    move(world, &player, -4000, 0);
    assert_true(player.hit_wall && floor(player.position.x) == 0);
    assert_int_equal(scree_world_move(world, &player, (scree_vector){NAN, 0}), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_move(world, &player, (scree_vector){0, 1e9}), SCREE_BAD_ARGUMENT);
    scree_world_destroy(world);
}

TEST(falling_sand_does_not_block_a_box) {
    scree_world *world = create(sized(60, 400));
    fill(world, RECT(20, 0, 10, 100), SAND);
    assert_true(overlaps(world, RECT(0, 50, 60, 10)));
    step(world, 3);
    assert_false(overlaps(world, RECT(0, 50, 60, 10)));
    scree_world_destroy(world);
}

typedef struct roaming {
    const scree_world *world;
    scree_mover player;
    int overlapped;
} roaming;

static void *roam(void *context) {
    roaming *job = context;
    uint64_t seed = 5;
    for (int i = 0; i < 3000; i++) {
        scree_vector by = {roll(&seed, -3000, 3000) / 100.0, 0};
        by.y = roll(&seed, -3000, 3000) / 100.0;
        bool inside = true;
        scree_world_move(job->world, &job->player, by);
        scree_world_overlaps(job->world,
                             RECT((int32_t)job->player.position.x, (int32_t)job->player.position.y, 5, 9),
                             NULL, &inside);
        job->overlapped += inside || job->player.position.x < 0 || job->player.position.y < 0;
    }
    return NULL;
}

TEST(boxes_on_many_threads_never_enter_the_ground) {
    scree_world *world = scattered_rocks(3);
    roaming jobs[4];
    pthread_t threads[COUNT_OF(jobs)];
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        jobs[i] = (roaming){world, {{650, 100}, 5, 9, .step_cells = 2}, 0};
        assert_int_equal(pthread_create(&threads[i], NULL, roam, &jobs[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(jobs[i].overlapped, 0);
        assert_true(jobs[i].player.position.x == jobs[0].player.position.x &&
                    jobs[i].player.position.x != 650);
    }
    scree_world_destroy(world);
}

TEST(a_zero_in_a_filter_sets_no_limit) {
    scree_world *world = create(sized(128, 128));
    fill(world, RECT(0, 64, 128, 64), STONE);
    const scree_filter filters[] = {{.phases = SCREE_ANY_GROUND},
                                    {.tags = "soluble"},
                                    {.materials = &(scree_material){STONE}, .material_count = 1}};
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        scree_hit hit;
        assert_ok(
            scree_world_raycast(world, (scree_vector){5, 5}, (scree_vector){5, 120}, &filters[i], &hit));
        assert_int_equal(hit.cell.y, 64);
    }
    scree_world_destroy(world);
}

TEST(a_tally_lists_what_a_count_finds) {
    scree_world *world = create(sized(200, 200));
    shuffle(world, RECT(0, 0, 128, 200), 1);
    fill(world, RECT(128, 0, 72, 200), WATER);
    assert_ok(scree_world_throw(world, scree_area_disc(90, 90, 20), (scree_vector){0, 0}));
    uint64_t counts[SCREE_MAX_MATERIALS], seed = 1;
    scree_tally found[BASIC_MATERIALS];
    uint32_t count;
    for (int round = 0; round < 200; round++) {
        const scree_area area = scree_area_rect(roll_rect(&seed, RECT(0, 0, 200, 200), round % 2 ? 3 : 90));
        assert_ok(scree_world_count_area(world, area, counts));
        assert_ok(scree_world_tally(world, area, NULL, found, BASIC_MATERIALS, &count));
        const scree_tally *next = found;
        for (scree_material each = STONE; each <= GAS; each++) {
            if (!counts[each]) continue;
            assert_true(next->material == each && next->count == counts[each]);
            next++;
        }
        assert_int_equal(next - found, count);
    }
    const scree_area all = scree_area_rect(RECT(0, 0, 200, 200));
    const scree_filter liquid = scree_filter_of(SCREE_ANY_LIQUID);
    assert_ok(scree_world_tally(world, all, &liquid, found, 2, &count));
    assert_true(count == 2 && found[0].material == WATER && found[1].material == OIL);
    assert_int_equal(scree_world_tally(world, all, NULL, found, 2, &count), SCREE_TOO_LARGE);
    scree_world_destroy(world);
}

RUN_TESTS(T(a_tally_lists_what_a_count_finds), T(a_zero_in_a_filter_sets_no_limit),
          T(a_ray_through_corners_is_the_same_however_the_air_is_stored),
          T(a_ray_finds_the_cell_that_testing_every_cell_would),
          T(a_ray_does_not_slip_between_corners_and_crosses_emptiness_quickly),
          T(overlaps_and_spots_agree_with_counts),
          T(a_box_lands_climbs_steps_follows_them_down_and_stops_at_walls),
          T(falling_sand_does_not_block_a_box), T(boxes_on_many_threads_never_enter_the_ground))
