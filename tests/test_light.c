/* The light map. */
#include "support.h"

static void light_by(scree_world *world, scree_lamp lamp) {
    assert_ok(scree_world_update_light(
        world, &(scree_light_def){scree_world_bounds(world), .lamps = &lamp, .lamp_count = 1}));
}

static double brightness(const scree_world *world, int32_t x, int32_t y) {
    return (double)scree_world_brightness_at(world, x, y);
}

TEST(a_lamp_fades_alike_every_way_and_a_wall_blocks_it) {
    scree_world *world = create(sized(400, 400));
    light_by(world, (scree_lamp){200, 200, .color = 0xffffff});
    assert_between(brightness(world, 200, 200), 1.95, 2);
    const double far = brightness(world, 260, 200);
    assert_between(far, 0.4, 0.7);
    assert_between(brightness(world, 200, 140), far, far);
    assert_between(brightness(world, 156, 244), far * 0.85, far * 1.15);
    assert_between(brightness(world, 340, 200), 0, 0);
    fill(world, RECT(230, 0, 2, 400), STONE);
    light_by(world, (scree_lamp){200, 200, .color = 0xffffff});
    assert_between(brightness(world, 230, 200), 1, 1.5);
    assert_between(brightness(world, 240, 200), 0, 0);
    scree_world_destroy(world);
}

TEST(water_tints_it_and_lava_and_the_sky_give_it) {
    scree_world *world = create(sized(600, 400));
    fill(world, RECT(0, 100, 600, 300), STONE);
    fill(world, RECT(20, 100, 100, 100), WATER);
    fill(world, RECT(400, 250, 100, 50), AIR);
    fill(world, RECT(200, 250, 50, 50), AIR);
    fill_named(world, RECT(400, 290, 100, 10), "lava");
    const uint64_t hash = scree_world_hash(world);
    assert_ok(scree_world_update_light(world, &(scree_light_def){RECT(0, 0, 600, 400), .sky = 0x808080}));
    assert_between(brightness(world, 300, 50), 0.98, 1.01);
    assert_between(brightness(world, 220, 270), 0, 0);
    assert_between(brightness(world, 450, 270), 0.1, 1);
    const scree_light_map map = scree_world_light_map(world);
    const uint8_t *deep = map.texels + 4 * (130 / SCREE_LIGHT_CELLS * map.width + 70 / SCREE_LIGHT_CELLS);
    assert_true(deep[2] > 2 * deep[0] && deep[2] > 30);
    assert_int_equal(scree_world_hash(world), hash);
    uint8_t lit[4], plain[4];
    assert_ok(scree_world_render(world, &(scree_canvas){RECT(300, 200, 1, 1), plain, .stride_bytes = 4}));
    assert_ok(scree_world_render(world, &(scree_canvas){RECT(300, 200, 1, 1), lit, 4, .lit = true}));
    assert_true(plain[0] && !lit[0] && lit[3] == 255);
    scree_world_destroy(world);
}

TEST(a_map_that_is_kept_up_equals_a_fresh_one_on_any_threads_and_rectangle) {
    scree_pool *pool = create_pool(3);
    scree_world_def def = sized(1100, 700);
    def.executor = scree_pool_executor(pool);
    scree_world *world = create_scene("showcase", def);
    uint64_t random = 1;
    for (int round = 0; round < 12; round++) {
        const scree_lamp lamp = {roll(&random, 0, 1100), roll(&random, 0, 700), .color = 0x80ff80};
        scree_light_def light = {RECT(0, 300, 1100, 400), 0x101010, 0x808080, 0, &lamp, .lamp_count = 1};
        fill(world, roll_rect(&random, RECT(0, 0, 1100, 700), 90), round % 2 ? STONE : AIR);
        step(world, 3);
        assert_ok(scree_world_update_light(world, &light));
        scree_world *fresh = duplicate(world, (scree_load_def){.simd = SCREE_SIMD_PORTABLE});
        light.rect = RECT(round * 40, 300 + round * 10, 600, 250);
        assert_ok(scree_world_update_light(fresh, &light));
        for (int32_t y = light.rect.y; y < light.rect.y + 250; y += 4)
            for (int32_t x = light.rect.x; x < light.rect.x + 600; x += 4)
                assert_between(brightness(world, x, y), brightness(fresh, x, y), brightness(fresh, x, y));
        scree_world_destroy(fresh);
    }
    scree_world_destroy(world);
    scree_pool_destroy(pool);
}

TEST(a_sleeping_view_has_no_changes_and_a_bad_def_is_refused) {
    scree_world *world = create(sized(9000, 100));
    scree_light_def light = {RECT(0, 0, 300, 100), .sky = 0x808080};
    scree_rect_list changes;
    for (int frame = 0; frame < 2; frame++) {
        assert_ok(scree_world_update_light(world, &light));
        assert_ok(scree_world_take_changes(world, light.rect, &changes));
        assert_int_equal(changes.count, frame ? 0 : 10);
    }
    light.rect.width = 9000;
    assert_int_equal(scree_world_update_light(world, &light), SCREE_TOO_LARGE);
    assert_between(brightness(world, 5, 5), 0.98, 1.01);
    scree_world_destroy(world);
}

RUN_TESTS(T(a_lamp_fades_alike_every_way_and_a_wall_blocks_it),
          T(water_tints_it_and_lava_and_the_sky_give_it),
          T(a_map_that_is_kept_up_equals_a_fresh_one_on_any_threads_and_rectangle),
          T(a_sleeping_view_has_no_changes_and_a_bad_def_is_refused))
