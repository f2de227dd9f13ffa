/* Textures, the colours and stains of cells, and the dressed look. */
#include "rigid_support.h"

static uint32_t pixel_at(const scree_world *world, int32_t x, int32_t y, bool flat) {
    uint32_t pixel;
    assert_ok(scree_world_render(world, &(scree_canvas){RECT(x, y, 1, 1), &pixel, 4, SCREE_BGRA, .flat = flat,
                                                        .straight_alpha = true}));
    return pixel;
}

/* Of the colours of all matter, wherever it is. */
static uint64_t sum_of_colors(const scree_world *world) {
    const scree_rect all = scree_world_bounds(world);
    uint32_t *pixels = allocate(4 * (size_t)all.width * (size_t)all.height);
    assert_ok(scree_world_render(world, &(scree_canvas){all, pixels, 4 * (size_t)all.width, .flat = true}));
    uint64_t sum = 0;
    for (int32_t i = 0; i < all.width * all.height; i++) sum += pixels[i] >> 24 ? mix64(pixels[i]) : 0;
    free(pixels);
    return sum;
}

enum { TEXTURE_WIDTH = 13, TEXTURE_HEIGHT = 71 };

static uint32_t texel_at(int32_t x, int32_t y, uint32_t color_count) {
    return 0xff000000 | (uint32_t)mix64(1 + hash_at(0, x % TEXTURE_WIDTH, y % TEXTURE_HEIGHT) % color_count);
}

static void give_texture(scree_world *world, const char *name, uint32_t color_count) {
    uint8_t pixels[TEXTURE_HEIGHT][TEXTURE_WIDTH][4];
    for (int32_t y = 0; y < TEXTURE_HEIGHT; y++)
        for (int32_t x = 0; x < TEXTURE_WIDTH; x++)
            for (int part = 0; part < 4; part++)
                pixels[y][x][part] =
                    (uint8_t)(texel_at(x, y, color_count) >> (part == 3 ? 24 : 16 - 8 * part));
    recipe set = open_recipe(world);
    recipe_material(&set, name)->texture = (scree_texture){**pixels, TEXTURE_WIDTH, TEXTURE_HEIGHT};
    assert_ok(recipe_apply(&set, world, NULL));
}

TEST(a_texture_is_tiled_over_the_world_however_cells_are_made) {
    for (uint32_t count = 5; count < 1000; count *= 40) {
        scree_world *world = create(sized(200, 200));
        fill(world, RECT(0, 0, 200, 70), STONE);
        give_texture(world, "stone", count);
        recipe set = open_recipe(world);
        recipe_add_reaction(&set,
                            (scree_reaction_def){{"glass", "any solid"}, {"stone", "stone"}, .chance = 1});
        assert_ok(recipe_apply(&set, world, NULL));
        sprinkle(world, RECT(0, 70, 200, 130), STONE, 50, 1);
        for (int32_t x = 0; x < 200; x++) assert_ok(scree_world_set(world, x, 100, STONE));
        fill_named(world, RECT(0, 110, 200, 40), "glass");
        fill(world, RECT(0, 150, 200, 50), STONE);
        settle(world, 50);
        for (int32_t i = 0; i < 200 * 200; i++)
            if (scree_world_get(world, i % 200, i / 200) == STONE)
                assert_int_equal(pixel_at(world, i % 200, i / 200, true), texel_at(i % 200, i / 200, count));
        scree_world_destroy(world);
    }
}

TEST(eight_colours_take_no_storage) {
    scree_world *world = create(sized(512, 512));
    give_texture(world, "stone", 8);
    fill(world, RECT(0, 0, 512, 512), STONE);
    settle(world, 2);
    assert_int_equal(scree_world_stats(world).stored_chunks, 0);
    scree_world_destroy(world);
}

TEST(cells_keep_their_texture_as_they_fall_and_in_a_body) {
    for (uint32_t count = 5; count < 1000; count *= 40) {
        scree_world *world = create(sized(200, 200));
        give_texture(world, "sand", count);
        give_texture(world, "stone", count);
        assert_ok(scree_world_set_collapse(world, SCREE_COLLAPSE_TO_BODIES, 0));
        fill(world, RECT(0, 0, 64, 70), SAND);
        fill(world, RECT(150, 20, 20, 20), STONE);
        const uint64_t before = sum_of_colors(world);
        fill(world, RECT(150, 19, 1, 1), STONE);
        fill(world, RECT(150, 19, 1, 1), AIR);
        step(world, 1);
        assert_ok(
            scree_body_set_pose(world, scree_world_next_body(world, (scree_body){0}), POSE(171, 73, 0)));
        settle(world, 2000);
        assert_int_equal(scree_world_get(world, 155, 25), AIR);
        assert_int_equal(sum_of_colors(world), before);
        scree_world_destroy(world);
    }
}

TEST(a_painted_crate_breaks_in_its_own_colours_and_its_ash_has_none) {
    scree_world *world = create(sized(200, 100));
    scree_material cells[400];
    uint32_t colors[400];
    for (int i = 0; i < 400; i++) {
        cells[i] = scree_world_material(world, "wood");
        colors[i] = 0x2040c0;
    }
    scree_body crate;
    assert_ok(scree_body_create(
        world, &(scree_body_def){{20, 20, cells, .colors = colors}, .pose = POSE(50, 50, 0)}, &crate, NULL));
    assert_ok(scree_body_set_pose(world, crate, POSE(70, 80, 0.4)));
    step(world, 1);
    assert_int_equal(pixel_at(world, 70, 80, true), 0xff2040c0);
    assert_ok(scree_world_explode(world, &(scree_blast){70, 80, 30, .energy = 9000}, NULL));
    settle(world, 1000);
    const spread splinters = spread_of(world, scree_world_material(world, "splinters"));
    assert_int_equal(pixel_at(world, splinters.left, 99, true), 0xff2040c0);
    assert_ok(scree_world_ignite(world, scree_area_rect(RECT(0, 0, 200, 100))));
    settle(world, 5000);
    scree_cell_info ash;
    assert_ok(
        scree_world_get_cell(world, spread_of(world, scree_world_material(world, "ash")).left, 99, &ash));
    assert_true(ash.material != AIR && !ash.color);
    scree_world_destroy(world);
}

TEST(copy_and_paste_keep_every_pixel) {
    scree_world *world = create(sized(300, 200));
    give_texture(world, "stone", 200);
    uint64_t random = 1;
    for (int i = 0; i < 60; i++)
        fill(world, roll_rect(&random, RECT(0, 0, 100, 100), 30), (scree_material)roll(&random, 0, 25));
    assert_ok(scree_world_tint(world, scree_area_disc(30, 30, 20), 0xff00ff, 0.3f, NULL));
    assert_ok(scree_world_stain(world, scree_area_disc(50, 50, 20), 0x00ff00, NULL));
    scree_prefab copy;
    assert_ok(scree_world_copy(world, RECT(0, 0, 100, 100), NULL, &copy));
    assert_ok(scree_world_paste(world, &copy, 157, 83, NULL));
    for (int32_t i = 0; i < 100 * 100; i++)
        assert_int_equal(pixel_at(world, 157 + i % 100, 83 + i / 100, true),
                         pixel_at(world, i % 100, i / 100, true));
    scree_prefab_destroy(&copy);
    scree_world_destroy(world);
}

TEST(a_tint_mixes_and_comes_off) {
    scree_world *world = create(sized(10, 10));
    const scree_area all = scree_area_rect(RECT(0, 0, 10, 10));
    fill(world, RECT(0, 0, 10, 5), STONE);
    const uint64_t plain = scree_world_hash(world);
    assert_ok(scree_world_tint(world, all, 0x800000, 1, NULL));
    assert_ok(scree_world_tint(world, all, 0x000080, 0.25f, NULL));
    assert_int_equal(pixel_at(world, 3, 3, true), 0xff600020);
    assert_int_equal(pixel_at(world, 3, 8, true) >> 24, 0);
    assert_ok(scree_world_tint(world, all, 0, 1, NULL));
    assert_int_equal(scree_world_hash(world), plain);
    assert_int_equal(scree_world_tint(world, all, 0x1000000, 1, NULL), SCREE_BAD_ARGUMENT);
    scree_world_destroy(world);
}

TEST(dyed_water_still_shows_what_is_behind_it) {
    scree_world *world = create(sized(4, 4));
    fill(world, RECT(0, 0, 4, 4), WATER);
    assert_ok(scree_world_tint(world, scree_area_rect(RECT(0, 0, 4, 4)), 0xf00000, 1, NULL));
    const uint32_t alpha = pixel_at(world, 1, 1, true) >> 24, behind = 0xff00c000;
    uint32_t pixel;
    assert_ok(scree_world_render(world, &(scree_canvas){RECT(1, 1, 1, 1), &pixel, 4, SCREE_BGRA, .flat = true,
                                                        .background = &behind}));
    assert_between(alpha, 100, 200);
    assert_between(pixel >> 16 & 255, 0xf0 * alpha / 255.0 - 3, 0xf0 * alpha / 255.0 + 3);
    assert_between(pixel >> 8 & 255, 0xc0 * (255 - alpha) / 255.0 - 3, 0xc0 * (255 - alpha) / 255.0 + 3);
    scree_world_destroy(world);
}

static int count_stains(const scree_world *world, int32_t y) {
    int count = 0;
    scree_cell_info cell;
    for (int32_t x = 0; scree_world_get_cell(world, x, y, &cell) == SCREE_OK; x++) count += cell.stain != 0;
    return count;
}

TEST(honey_fire_and_blasts_leave_marks_that_water_takes_off) {
    for (int cause = 0; cause < 3; cause++) {
        scree_world *world = create(sized(100, 100));
        fill(world, RECT(0, 64, 100, 36), STONE);
        const uint32_t clean = pixel_at(world, 50, 64, true);
        if (cause < 2) fill_named(world, RECT(40, 63, 20, 1), cause ? "gunpowder" : "honey");
        assert_ok(scree_world_ignite(world, scree_area_rect(RECT(0, 0, 100, 100))));
        if (cause == 2) assert_ok(scree_world_explode(world, &(scree_blast){50, 60, 11, .energy = 10}, NULL));
        settle(world, 3000);
        assert_between(count_stains(world, 64), 15, 60);
        assert_true(pixel_at(world, 50, 64, true) != clean);
        fill(world, RECT(0, 0, 100, 64), WATER);
        settle(world, 3000);
        assert_int_equal(count_stains(world, 64), 0);
        assert_int_equal(pixel_at(world, 50, 64, true), clean);
        scree_world_destroy(world);
    }
}

static uint32_t green_at(const scree_world *world, int32_t x, int32_t y) {
    return pixel_at(world, x, y, false) >> 8 & 255;
}

TEST(ground_has_trim_a_lake_has_depth_and_smoke_is_a_cloud) {
    scree_world *world = create(sized(200, 128));
    fill_named(world, RECT(0, 63, 50, 65), "dirt");
    fill(world, RECT(50, 63, 50, 65), STONE);
    fill(world, RECT(100, 63, 100, 65), WATER);
    fill_named(world, RECT(127, 20, 1, 1), "smoke");
    assert_true(green_at(world, 20, 64) > 100 && green_at(world, 20, 67) < 100);
    assert_true(green_at(world, 70, 63) > 100);
    assert_int_equal(pixel_at(world, 70, 64, false), pixel_at(world, 70, 64, true));
    for (int32_t y = 63; y < 80; y += 8) assert_true(green_at(world, 150, y) > green_at(world, 150, y + 8));
    assert_between(pixel_at(world, 150, 66, false) >> 24, 150, 200);
    for (int32_t away = 1; away <= 3; away++) {
        assert_true(pixel_at(world, 127 + away, 20, false) >> 24 < pixel_at(world, 126 + away, 20, false) >>
                    24);
        assert_int_equal(pixel_at(world, 127 + away, 20, false), pixel_at(world, 127, 20 - away, false));
    }
    scree_world_destroy(world);
}

TEST(a_turned_body_shows_no_spikes) {
    int spikes[2] = {0, 0};
    for (int turn = 1; turn < 16; turn++) {
        scree_world *world = create(sized(64, 64));
        add_box(world, 21, 17, "stone", POSE(32, 32, turn * 0.1));
        for (int32_t i = 0; i < 2 * 64 * 64; i++) {
            const int32_t x = i % 64, y = i / 64 % 64;
            const bool flat = i >= 64 * 64;
            const uint32_t around =
                (pixel_at(world, x - 1, y, flat) >> 31) + (pixel_at(world, x + 1, y, flat) >> 31) +
                (pixel_at(world, x, y - 1, flat) >> 31) + (pixel_at(world, x, y + 1, flat) >> 31);
            spikes[flat] += pixel_at(world, x, y, flat) >> 31 && around < 2;
        }
        scree_world_destroy(world);
    }

    assert_true(spikes[true] > 10);
    assert_between(spikes[false], 0, spikes[true] / 5.0);
}

RUN_TESTS(T(a_texture_is_tiled_over_the_world_however_cells_are_made), T(eight_colours_take_no_storage),
          T(cells_keep_their_texture_as_they_fall_and_in_a_body),
          T(a_painted_crate_breaks_in_its_own_colours_and_its_ash_has_none),
          T(copy_and_paste_keep_every_pixel), T(a_tint_mixes_and_comes_off),
          T(dyed_water_still_shows_what_is_behind_it),
          T(honey_fire_and_blasts_leave_marks_that_water_takes_off),
          T(ground_has_trim_a_lake_has_depth_and_smoke_is_a_cloud), T(a_turned_body_shows_no_spikes))
