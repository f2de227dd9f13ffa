/* Pixels, and the rectangles that say which have changed. */
#include "material/looks.h"
#include "rigid_support.h"

static scree_canvas create_canvas(scree_rect rect, scree_pixel_format format) {
    size_t stride = (size_t)rect.width * 4 + 12, bytes = stride * (size_t)rect.height;
    return (scree_canvas){rect,   allocate(bytes),         stride,
                          format, .glow = allocate(bytes), .straight_alpha = true};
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
    case 8: assert_ok(scree_world_tint(world, scree_area_rect(spot), 0x204080, 0.5f, NULL)); break;
    case 9: assert_ok(scree_world_pulse(world, scree_area_rect(spot), 9)); break;
    case 10: assert_ok(scree_world_stain(world, scree_area_rect(spot), 0xc02020, NULL)); break;
    default: break;
    }
}

/* Within the rounding of two layers. */
static bool is_close(uint32_t one, uint32_t other) {
    bool close = true;
    for (int shift = 0; shift < 24; shift += 8)
        close &= abs((int)(one >> shift & 255) - (int)(other >> shift & 255)) <= 2;
    return close;
}

TEST(pixels_are_what_a_shader_makes_of_the_planes) {
    uint64_t first_hash = 0;
    scree_pool *pool = create_pool(3);
    for (scree_simd simd = SCREE_SIMD_PORTABLE; simd < SCREE_SIMD_COUNT; simd++) {
        if (!scree_simd_available(simd)) continue;
        scree_world_def def = sized(700, 450);
        def.simd = simd;
        def.executor = scree_pool_executor(pool);
        scree_world *world = create_scene("showcase", def);
        uint64_t seed = 3;
        for (int i = 0; i < 150; i++, step(world, 1)) stir_up(world, &seed);
        for (scree_material i = 0; i < 20; i++) fill(world, RECT(70 + i, 70, 1, 9), i);
        assert_ok(scree_world_launch(world, 5, 5, SAND, (scree_vector){0, 0}));

        const scree_rect rect = RECT(-3, -70, 720, 500);
        const scree_canvas canvas = create_canvas(rect, simd % 2 ? SCREE_BGRA : SCREE_RGBA);
        const scree_materials *set = scree_world_materials(world);
        scree_material *materials = allocate(sizeof *materials * 720 * 500);
        uint8_t *shades = allocate((size_t)720 * 500);
        assert_ok(scree_world_render(world, &canvas));
        uint32_t *colors = allocate(sizeof *colors * 720 * 500);
        assert_ok(scree_world_render_looks(
            world, rect, &(scree_look_planes){materials, shades, colors, .stride_cells = 720}));
        uint64_t looks = 0, hash = 0;
        int colored = 0;
        for (int32_t i = 0; i < 720 * 500; i++) {
            const uint32_t base = scree_materials_look(set, materials[i], shades[i]),
                           drawn = color_at(&canvas, canvas.pixels, i % 720, i / 720);
            if (!colors[i]) assert_int_equal(drawn, base);
            assert_true(is_close(drawn, blend_colors(base, colors[i], colors[i] >> 24, 255)) ||
                        colors[i] >> 24 < 255 || base >> 24 < 255);
            looks |= (uint64_t)1 << shades[i];
            colored += colors[i] != 0;
            hash = hash_with(hash, drawn);
        }
        assert_true(looks == 0xffff && colored > 100 && materials[75 * 720 + 8] == SAND);
        assert_int_equal(hash, first_hash = first_hash ? first_hash : hash);
        free(colors);
        free(materials);
        free(shades);
        destroy_canvas(canvas);
        scree_world_destroy(world);
    }
    scree_pool_destroy(pool);
}

TEST(flat_pixels_are_the_colours_of_the_raw_planes) {
    enum { WIDTH = 200, HEIGHT = 130 };
    scree_world *world = create_scene("forest", sized(WIDTH, HEIGHT));
    for (scree_material i = 0; i < 20; i++) fill(world, RECT(70 + i, 70, 1, 9), i);
    assert_ok(scree_world_ignite(world, scree_area_rect(RECT(0, 0, 60, HEIGHT))));
    scree_canvas canvas = create_canvas(RECT(0, 0, WIDTH, HEIGHT), SCREE_RGBA);
    canvas.flat = true;
    const scree_materials *set = scree_world_materials(world);
    static scree_material materials[WIDTH * HEIGHT];
    static uint8_t shades[WIDTH * HEIGHT];
    assert_ok(scree_world_render(world, &canvas));
    assert_ok(scree_world_render_planes(world, canvas.rect, materials, shades, WIDTH));
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const uint32_t drawn = color_at(&canvas, canvas.pixels, i % WIDTH, i / WIDTH),
                       glow = color_at(&canvas, canvas.glow, i % WIDTH, i / WIDTH);
        const float strength = scree_materials_get(set, materials[i])->glow;
        assert_int_equal(drawn & 0xffffff, scree_materials_color(set, materials[i], shades[i]));
        assert_true(shades[i] >= 8 || strength == 1 ? glow == drawn : (glow != 0) == (strength > 0));
    }
    destroy_canvas(canvas);
    scree_world_destroy(world);
}

TEST(an_image_kept_up_from_changes_alone_equals_a_full_render) {
    for (uint64_t seed = 0; seed < 3; seed++) {
        scree_world *world = create_scene(seed ? "showcase" : "vessels", sized(400, 230));
        const scree_rect view = seed == 2 ? RECT(37, 21, 300, 250) : scree_world_bounds(world);
        scree_canvas kept = create_canvas(view, SCREE_RGBA), whole = create_canvas(view, SCREE_RGBA);
        uint8_t *background = allocate(kept.stride_bytes * (size_t)view.height);
        for (size_t i = 0; i < kept.stride_bytes * (size_t)view.height; i++)
            background[i] = (uint8_t)mix64(i);
        kept.lit = whole.lit = true;
        kept.background = whole.background = seed ? background : NULL;
        scree_lamp lamp = {.color = 0xc0c080};
        const scree_light_def light = {view, 0x303030, 0x606060, 0, &lamp, .lamp_count = 1};
        scree_rect_list changes;
        assert_ok(scree_world_take_changes(world, view, &changes));
        assert_ok(scree_world_render(world, &kept));
        uint64_t random = seed;
        for (int frame = 0; frame < 300; frame++) {
            for (int32_t steps = roll(&random, 0, 3); steps > 0; steps--) step(world, 1);
            stir_up(world, &random);
            lamp.x = frame / 3;
            lamp.y = 100;
            if (frame > 20) assert_ok(scree_world_update_light(world, frame < 280 ? &light : NULL));
            assert_ok(scree_world_render_changes(world, &kept, &changes));
            assert_ok(scree_world_render(world, &whole));

            assert_true(memcmp(kept.pixels, whole.pixels, kept.stride_bytes * (size_t)view.height) == 0);
            assert_true(memcmp(kept.glow, whole.glow, kept.stride_bytes * (size_t)view.height) == 0);
        }
        free(background);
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
    assert_true(changes.count == 1 && memcmp(changes.items, &RECT(7, 17, 9, 10), sizeof(scree_rect)) == 0);
    assert_ok(scree_world_take_changes(world, RECT(0, 0, 300, 300), &changes));
    assert_true(changes.count == 1 && memcmp(changes.items, &RECT(197, 207, 11, 7), sizeof(scree_rect)) == 0);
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

RUN_TESTS(T(a_thin_wall_is_drawn_without_gaps), T(pixels_are_what_a_shader_makes_of_the_planes),
          T(flat_pixels_are_the_colours_of_the_raw_planes),
          T(an_image_kept_up_from_changes_alone_equals_a_full_render),
          T(changes_are_tight_and_wait_until_their_view_is_taken),
          T(the_overlay_shows_which_chunks_are_awake_and_their_passes))
