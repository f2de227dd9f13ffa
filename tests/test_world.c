/* Cells in and out, storage, and the hash. */
#include "support.h"

static scree_world *create_unbounded(void) {
    scree_world_def def = scree_world_def_default();
    def.unbounded = true;
    return create(def);
}

typedef struct model {
    scree_rect rect;
    scree_material *cells;
} model;

static scree_material *model_cell(const model *plain, int32_t x, int32_t y) {
    x -= plain->rect.x;
    y -= plain->rect.y;
    return x >= 0 && y >= 0 && x < plain->rect.width && y < plain->rect.height
               ? &plain->cells[y * plain->rect.width + x]
               : NULL;
}

static void edit_both(scree_world *world, const model *plain, scree_rect rect, uint64_t *seed) {
    enum { PADDING = 3 };
    size_t stride = (size_t)rect.width + PADDING;
    scree_material *cells = allocate(stride * (size_t)rect.height * sizeof *cells);
    int32_t way = roll(seed, 0, 2), sole = roll(seed, AIR, GAS);
    for (int32_t y = 0; y < rect.height; y++)
        for (int32_t x = 0; x < rect.width; x++) {
            scree_material material = (scree_material)(way == 2 ? roll(seed, -1, GAS) : sole);
            cells[(size_t)y * stride + (size_t)x] = material;
            scree_material *known = model_cell(plain, rect.x + x, rect.y + y);
            if (known && material != SCREE_NO_MATERIAL) *known = material;
        }
    assert_ok(way ? scree_world_write(world, rect, cells, stride)
                  : scree_world_fill(world, rect, (scree_material)sole));
    free(cells);
}

static void compare_with_model(const scree_world *world, const model *plain, scree_rect rect) {
    scree_material *cells = read_cells(world, rect);
    uint64_t expected[BASIC_MATERIALS] = {0};
    for (int32_t y = 0; y < rect.height; y++)
        for (int32_t x = 0; x < rect.width; x++) {
            const scree_material *known = model_cell(plain, rect.x + x, rect.y + y);
            assert_int_equal(cells[y * rect.width + x], known ? *known : SCREE_NO_MATERIAL);
            if (known) expected[*known]++;
            if ((x ^ y) % 7 == 0)
                assert_int_equal(scree_world_get(world, rect.x + x, rect.y + y), cells[y * rect.width + x]);
        }
    for (scree_material material = AIR; material <= GAS; material++)
        assert_int_equal(count_in(world, rect, material), expected[material]);
    free(cells);
}

TEST(edits_agree_with_a_plain_array_at_awkward_sizes) {
    static const int32_t sizes[][2] = {{1, 1}, {1, 130}, {130, 1}, {63, 65}, {64, 64}, {200, 131}, {577, 70}};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        for (scree_simd simd = SCREE_SIMD_PORTABLE; simd < SCREE_SIMD_COUNT; simd++) {
            if (!scree_simd_available(simd)) continue;
            scree_world_def def = sized(sizes[i][0], sizes[i][1]);
            def.simd = simd;
            scree_world *world = create(def);
            model plain = {scree_world_bounds(world), read_cells(world, scree_world_bounds(world))};
            for (int edit = 0; edit < 25; edit++) {
                edit_both(world, &plain, roll_rect(&seed, plain.rect, 160), &seed);
                compare_with_model(world, &plain, roll_rect(&seed, plain.rect, 160));
            }
            free(plain.cells);
            scree_world_destroy(world);
        }
}

TEST(an_unbounded_world_takes_negative_and_far_coordinates) {
    const int32_t far = SCREE_COORDINATE_LIMIT;
    scree_world *world = create_unbounded();
    uint64_t seed = 2;
    model plain = {RECT(-400, -400, 800, 800), read_cells(world, RECT(-400, -400, 800, 800))};
    for (int edit = 0; edit < 30; edit++)
        edit_both(world, &plain, roll_rect(&seed, RECT(-100, -100, 200, 200), 150), &seed);
    compare_with_model(world, &plain, plain.rect);

    fill(world, RECT(INT32_MIN, -far - 2, INT32_MAX - far + 3, 4), OIL);
    assert_int_equal(scree_world_get(world, -far + 1, -far + 1), OIL);
    assert_int_equal(scree_world_get(world, -far + 2, -far), AIR);
    fill(world, RECT(far - 1, far - 1, INT32_MAX, INT32_MAX), SAND);
    assert_int_equal(scree_world_get(world, far - 1, far - 1), SAND);
    assert_int_equal(scree_world_get(world, far, far - 1), SCREE_NO_MATERIAL);
    assert_ok(
        scree_world_set_active_areas(world, &RECT(INT32_MIN / 2, INT32_MIN / 2, INT32_MAX, INT32_MAX), 1));
    step(world, 5);
    assert_int_equal(scree_world_get(world, far - 1, far - 1), SAND);

    assert_int_equal(scree_world_fill(world, scree_world_bounds(world), STONE), SCREE_TOO_LARGE);
    fill(world, scree_world_bounds(world), AIR);
    assert_int_equal(count_all(world, AIR), (uint64_t)1 << 60);
    free(plain.cells);
    scree_world_destroy(world);
}

TEST(matter_waits_at_the_edge_of_the_active_areas_and_then_goes_on) {
    scree_world *world = create_unbounded();
    fill(world, RECT(-100, -120, 20, 20), SAND);
    settle(world, 1);
    assert_int_equal(count_in(world, RECT(-100, -120, 20, 20), SAND), 400);

    assert_ok(scree_world_set_active_areas(world, &RECT(-128, -128, 128, 128), 1));
    settle(world, 1000);
    assert_int_equal(count_in(world, RECT(-128, -25, 128, 25), SAND), 400);

    scree_rect both[] = {RECT(-128, -128, 128, 128), RECT(-128, 0, 128, 192)};
    assert_ok(scree_world_set_active_areas(world, both, 2));
    step(world, 20);
    assert_ok(scree_world_set_active_areas(world, NULL, 0));
    uint64_t in_mid_fall = scree_world_hash(world);
    settle(world, 1);
    assert_int_equal(scree_world_hash(world), in_mid_fall);
    assert_ok(scree_world_set_active_areas(world, both, 2));
    settle(world, 1000);
    assert_int_equal(count_in(world, RECT(-128, 167, 128, 25), SAND), 400);
    scree_world_destroy(world);
}

TEST(uniform_chunks_take_no_cell_storage) {
    scree_world *world = create(sized(65536, 65536));
    step(world, 1);
    assert_between(scree_world_stats(world).memory_bytes, 1, 1e6);
    fill(world, RECT(0, 32768, 16384, 16384), STONE);
    step(world, 2);
    assert_int_equal(scree_world_stats(world).stored_chunks, 0);
    assert_between(scree_world_stats(world).memory_bytes, 1, 10e6);
    scree_world_destroy(world);
}

TEST(a_stored_cell_takes_under_eight_bytes) {
    scree_world *world = create_scene("mixed", sized(1024, 1024));
    step(world, 3);
    assert_int_equal(scree_world_stats(world).stored_chunks, 256);
    assert_between(scree_world_stats(world).memory_bytes / (1024.0 * 1024), 1, 8);
    scree_world_destroy(world);
}

TEST(storage_comes_back_behind_a_falling_grain) {
    scree_world *world = create(sized(500, 4000));
    fill(world, RECT(0, 0, 192, 4000), STONE);
    assert_ok(scree_world_set(world, 200, 0, SAND));
    settle(world, 600);
    step(world, 1);
    assert_int_equal(count_in(world, RECT(192, 3999, 20, 1), SAND), 1);
    assert_int_equal(scree_world_stats(world).stored_chunks, 1);
    scree_world_destroy(world);
}

TEST(the_hash_sees_cells_and_not_their_storage) {
    scree_world *filled = create(sized(100, 70)), *dotted = create(sized(100, 70));
    uint64_t empty = scree_world_hash(filled);
    fill(filled, RECT(0, 0, 100, 70), SAND);
    for (int32_t i = 0; i < 7000; i++) assert_ok(scree_world_set(dotted, i % 100, i / 100, SAND));
    assert_int_equal(scree_world_stats(filled).stored_chunks, 0);
    assert_int_equal(scree_world_stats(dotted).stored_chunks, 4);
    assert_int_equal(scree_world_hash(filled), scree_world_hash(dotted));

    assert_ok(scree_world_set(filled, 3, 3, WATER));
    assert_ok(scree_world_set(dotted, 67, 3, WATER));
    assert_int_not_equal(scree_world_hash(filled), scree_world_hash(dotted));
    fill(dotted, RECT(0, 0, 100, 69), AIR);
    fill(dotted, RECT(0, 69, 100, 1), AIR);
    assert_int_equal(scree_world_hash(dotted), empty);
    scree_world_destroy(filled);
    scree_world_destroy(dotted);
}

TEST(writing_what_is_there_changes_nothing) {
    scree_world *world = create_scene("mixed", sized(150, 150));
    step(world, 10);
    uint64_t before = scree_world_hash(world);
    scree_material *cells = read_cells(world, RECT(0, 0, 150, 150));
    assert_ok(scree_world_write(world, RECT(0, 0, 150, 150), cells, 150));
    assert_int_equal(scree_world_hash(world), before);
    free(cells);
    scree_world_destroy(world);
}

static uint32_t color_at(const scree_world *world, int32_t x, int32_t y) {
    uint8_t rgba[4];
    assert_ok(scree_world_render(
        world, &(scree_canvas){RECT(x, y, 1, 1), rgba, .stride_bytes = sizeof rgba, .flat = true}));
    return (uint32_t)rgba[3] << 24 | (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
}

TEST(a_grain_keeps_its_shade) {
    scree_world_def def = sized(400, 300);
    def.momentum = false; /* So that each lands in its own column. */
    scree_world *world = create(def);
    uint32_t colors[100], changes = 0;
    for (int32_t i = 0; i < 100; i++) {
        assert_ok(scree_world_set(world, i * 4, 0, SAND));
        colors[i] = color_at(world, i * 4, 0);
        changes += i && colors[i] != colors[i - 1];
    }
    assert_between(changes, 70, 99);
    settle(world, 100);
    for (int32_t i = 0; i < 100; i++) assert_int_equal(color_at(world, i * 4, 299), colors[i]);
    assert_int_equal(color_at(world, 0, 0), scree_materials_color(scree_world_materials(world), AIR, 0));
    assert_int_equal(color_at(world, -1, 0), 0);
    assert_int_equal(colors[0] >> 24, 255);
    scree_world_destroy(world);
}

static void refuses(scree_world_def def, scree_status status, const char *cause) {
    scree_world *world = NULL;
    scree_error error;
    assert_int_equal(scree_world_create(&def, &world, &error), status);
    assert_mentions(error.message, cause);
    assert_null(world);
}

TEST(bad_arguments_are_refused_and_change_nothing) {
    refuses(sized(0, 5), SCREE_BAD_ARGUMENT, "0x5");
    refuses(sized(5, INT32_MAX), SCREE_TOO_LARGE, "at most");
    scree_world_def def = sized(5, 5);
    def.gravity = 0;
    refuses(def, SCREE_BAD_ARGUMENT, "gravity");
    def = sized(5, 5);
    def.simd = SCREE_SIMD_COUNT;
    refuses(def, SCREE_BAD_ARGUMENT, "instruction set");

    scree_world *world = create(sized(70, 2));
    uint64_t empty = scree_world_hash(world);
    scree_material cells[70] = {SAND, [69] = SCREE_MAX_MATERIALS};
    assert_int_equal(scree_world_write(world, RECT(0, 0, 70, 1), cells, 70), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_write(world, RECT(0, 0, 2, 1), cells, 1), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_read(world, RECT(0, 0, 1, 1), NULL, 1), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_fill(world, RECT(5, 0, -1, 1), SAND), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_set(world, 0, 0, SCREE_NO_MATERIAL), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_set_active_areas(world, NULL, 1), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_step(NULL), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_hash(world), empty);
    scree_world_destroy(world);
}

RUN_TESTS(T(edits_agree_with_a_plain_array_at_awkward_sizes),
          T(an_unbounded_world_takes_negative_and_far_coordinates),
          T(matter_waits_at_the_edge_of_the_active_areas_and_then_goes_on),
          T(uniform_chunks_take_no_cell_storage), T(a_stored_cell_takes_under_eight_bytes),
          T(storage_comes_back_behind_a_falling_grain), T(the_hash_sees_cells_and_not_their_storage),
          T(writing_what_is_there_changes_nothing), T(a_grain_keeps_its_shade),
          T(bad_arguments_are_refused_and_change_nothing))
