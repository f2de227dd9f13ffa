/* Pixels, and the rectangles that say which have changed. */
#include "rigid_support.h"

static scree_canvas create_canvas(scree_rect rect, scree_pixel_format format) {
    size_t stride = (size_t)rect.width * 4 + 12, bytes = stride * (size_t)rect.height;
    return (scree_canvas){rect, allocate(bytes), stride, format, .glow = allocate(bytes)};
}

static void destroy_canvas(scree_canvas canvas) {
    free(canvas.pixels);
    free(canvas.glow);
}

static uint32_t color_at(const scree_canvas *canvas, const void *layer, int32_t x, int32_t y) {
    const uint8_t *pixel = (const uint8_t *)layer + (size_t)y * canvas->stride_bytes + (size_t)x * 4;
    const int red = canvas->format == SCREE_BGRA ? 2 : 0;
    return (uint32_t)pixel[3] << 24 | (uint32_t)(pixel[red] << 16 | pixel[1] << 8 | pixel[2 - red]);
}

static void stir_up(scree_world *world, uint64_t *seed) {
    const scree_rect all = scree_world_bounds(world), spot = roll_rect(seed, all, 25);
    const scree_material any =
        (scree_material)roll(seed, 0, (int32_t)scree_materials_count(scree_world_materials(world)) - 1);
    switch (roll(seed, 0, 19)) {
    case 0:
        assert_ok(scree_world_explode(
            world, &(scree_blast){spot.x, spot.y, spot.width, .flame = scree_world_material(world, "fire")},
            NULL));
        break;
    case 1: assert_ok(scree_world_ignite(world, scree_area_rect(spot))); break;
    case 2: assert_ok(scree_world_set(world, spot.x, spot.y, any)); break;
    case 3: assert_ok(scree_world_throw(world, scree_area_rect(spot), (scree_vector){3, -6})); break;
    case 4:
        assert_ok(scree_world_set_active_areas(
            world, &RECT(0, 0, all.width - spot.width / 20 * 100, all.height), 1));
        break;
    case 5: fill(world, RECT(round_down(spot.x, 64), round_down(spot.y, 64), 64, 64), any); break;
    case 6:
    case 7: fill(world, spot, any); break;
    default: break;
    }
}

TEST(pixels_are_the_colours_of_the_raw_planes) {
    scree_pool *pool = create_pool(3);
    for (scree_simd simd = SCREE_SIMD_PORTABLE; simd < SCREE_SIMD_COUNT; simd++) {
        if (!scree_simd_available(simd)) continue;
        scree_world_def def = sized(700, 450);
        def.simd = simd;
        def.executor = scree_pool_executor(pool);
        scree_world *world = create_scene("showcase", def);
        uint64_t seed = simd;
        for (int i = 0; i < 150; i++, step(world, 1)) stir_up(world, &seed);
        for (scree_material i = 0; i < 20; i++) fill(world, RECT(70 + i, 70, 1, 9), i);
        assert_ok(scree_world_launch(world, 5, 5, SAND, (scree_vector){0, 0}));

        const scree_rect rect = RECT(-3, -70, 720, 500);
        const scree_canvas canvas = create_canvas(rect, simd % 2 ? SCREE_BGRA : SCREE_RGBA);
        const scree_materials *set = scree_world_materials(world);
        scree_material *materials = allocate(sizeof *materials * 720 * 500);
        uint8_t *shades = allocate((size_t)720 * 500);
        assert_ok(scree_world_render(world, &canvas));
        assert_ok(scree_world_render_planes(world, rect, materials, shades, 720));
        int burning = 0;
        for (int32_t i = 0; i < 720 * 500; i++) {
            const scree_material_def *material = scree_materials_get(set, materials[i]);
            const uint32_t color = scree_materials_color(set, materials[i], shades[i]) |
                                   (material && materials[i] != AIR ? 0xff000000 : 0);
            assert_int_equal(color_at(&canvas, canvas.pixels, i % 720, i / 720), color);
            const uint32_t glow = color_at(&canvas, canvas.glow, i % 720, i / 720);
            assert_true(material && (shades[i] >= 8 || material->glow == 1)
                            ? glow == color
                            : (glow != 0) == (material && material->glow > 0));
            burning += shades[i] >= 8;
        }
        assert_true(burning > 20 && materials[75 * 720 + 8] == SAND);
        free(materials);
        free(shades);
        destroy_canvas(canvas);
        scree_world_destroy(world);
    }
    scree_pool_destroy(pool);
}

TEST(an_image_kept_up_from_changes_alone_equals_a_full_render) {
    for (uint64_t seed = 0; seed < 3; seed++) {
        scree_world *world = create_scene(seed ? "showcase" : "vessels", sized(400, 230));
        const scree_rect view = seed == 2 ? RECT(37, 21, 300, 250) : scree_world_bounds(world);
        const scree_canvas kept = create_canvas(view, SCREE_RGBA), whole = create_canvas(view, SCREE_RGBA);
        scree_rect_list changes;
        assert_ok(scree_world_take_changes(world, view, &changes));
        assert_ok(scree_world_render(world, &kept));
        uint64_t random = seed;
        for (int frame = 0; frame < 300; frame++) {
            for (int32_t steps = roll(&random, 0, 3); steps > 0; steps--) step(world, 1);
            stir_up(world, &random);
            assert_ok(scree_world_render_changes(world, &kept, &changes));
            assert_ok(scree_world_render(world, &whole));
            assert_true(memcmp(kept.pixels, whole.pixels, kept.stride_bytes * (size_t)view.height) == 0);
            assert_true(memcmp(kept.glow, whole.glow, kept.stride_bytes * (size_t)view.height) == 0);
        }
        destroy_canvas(kept);
        destroy_canvas(whole);
        scree_world_destroy(world);
    }
}

TEST(changes_are_tight_and_wait_until_their_view_is_taken) {
    scree_world *world = create(sized(300, 300));
    scree_rect_list changes;
    fill(world, RECT(10, 20, 3, 4), STONE);
    fill(world, RECT(200, 210, 5, 1), STONE);
    step(world, 3);
    assert_ok(scree_world_take_changes(world, RECT(0, 0, 100, 100), &changes));
    assert_true(changes.count == 1 && memcmp(changes.items, &RECT(10, 20, 3, 4), sizeof(scree_rect)) == 0);
    assert_ok(scree_world_take_changes(world, RECT(0, 0, 300, 300), &changes));
    assert_true(changes.count == 1 && memcmp(changes.items, &RECT(200, 210, 5, 1), sizeof(scree_rect)) == 0);
    step(world, 1);
    assert_ok(scree_world_take_changes(world, RECT(0, 0, 300, 300), &changes));
    assert_int_equal(changes.count, 0);
    scree_world_destroy(world);
}

TEST(the_overlay_shows_which_chunks_are_awake_and_their_passes) {
    scree_world *world = create(sized(192, 64));
    fill(world, RECT(20, 0, 80, 1), SAND);
    step(world, 1);
    scree_canvas canvas = create_canvas(RECT(0, 0, 192, 64), SCREE_RGBA);
    canvas.overlay = true;
    assert_ok(scree_world_render(world, &canvas));
    const uint32_t first = color_at(&canvas, canvas.pixels, 5, 50),
                   second = color_at(&canvas, canvas.pixels, 70, 50),
                   asleep = color_at(&canvas, canvas.pixels, 150, 50);
    assert_int_equal(asleep, scree_materials_color(scree_world_materials(world), AIR, 0));
    assert_true(first != asleep && second != asleep && first != second &&
                color_at(&canvas, canvas.pixels, 128, 50) != asleep);
    canvas.stride_bytes = 191 * 4;
    assert_int_equal(scree_world_render(world, &canvas), SCREE_BAD_ARGUMENT);
    destroy_canvas(canvas);
    scree_world_destroy(world);
}

TEST(a_thin_wall_is_drawn_without_gaps) {
    scree_world *world = create(sized(64, 64));
    add_box(world, 50, 1, "stone", POSE(32, 32, 0.6));
    const scree_canvas canvas = create_canvas(RECT(0, 0, 64, 64), SCREE_RGBA);
    assert_ok(scree_world_render(world, &canvas));
    uint64_t rows = 0;
    for (int32_t i = 0; i < 64 * 64; i++)
        rows |= (uint64_t)(color_at(&canvas, canvas.pixels, i % 64, i / 64) >> 31) << i / 64;
    assert_between(count_bits(rows), 28, 30);
    assert_int_equal(rows, bit_range(lowest_bit(rows), highest_bit(rows) + 1));
    destroy_canvas(canvas);
    scree_world_destroy(world);
}

RUN_TESTS(T(a_thin_wall_is_drawn_without_gaps), T(pixels_are_the_colours_of_the_raw_planes),
          T(an_image_kept_up_from_changes_alone_equals_a_full_render),
          T(changes_are_tight_and_wait_until_their_view_is_taken),
          T(the_overlay_shows_which_chunks_are_awake_and_their_passes))
