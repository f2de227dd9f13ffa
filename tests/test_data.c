/* The host's data goes wherever its cell goes. Each cell gets a number of its own, so none can be lost,
 * doubled or swapped unseen. */
#include "rigid_support.h"

enum { WIDTH = 230, HEIGHT = 200, CELLS = WIDTH * HEIGHT };
#define ALL RECT(0, 0, WIDTH, HEIGHT)

static scree_world *create_with_data(uint32_t bits) {
    scree_world_def def = sized(WIDTH, HEIGHT);
    def.data_bits = bits;
    return create(def);
}

static uint32_t data_at(const scree_world *world, int32_t x, int32_t y) {
    scree_cell_info cell;
    assert_ok(scree_world_get_cell(world, x, y, &cell));
    return cell.data;
}

/* The high bits are the cell's first place, and the low ones its material. */
static uint32_t number_cells(scree_world *world, scree_rect rect) {
    static uint32_t numbers[CELLS];
    scree_material *cells = read_cells(world, rect);
    uint32_t count = 0;
    for (uint32_t i = 0; i < (uint32_t)(rect.width * rect.height); i++) {
        numbers[i] = i << 16 | cells[i];
        count += cells[i] != AIR;
    }
    assert_ok(scree_world_write_data(world, rect, numbers, (size_t)rect.width));
    free(cells);
    return count;
}

/* Returns how many cells of the grid have a number. */
static uint32_t check_numbers(const scree_world *world) {
    static uint32_t numbers[CELLS];
    bool seen[CELLS] = {0};
    const scree_material gravel = scree_world_material(world, "gravel");
    scree_material *cells = read_cells(world, ALL);
    assert_ok(scree_world_read_data(world, ALL, numbers, WIDTH));
    uint32_t count = 0;
    for (int i = 0; i < CELLS; i++) {
        if (!numbers[i]) continue;
        assert_int_equal(numbers[i] & 0xffff, cells[i] == gravel ? STONE : cells[i]);
        assert_false(seen[numbers[i] >> 16]);
        seen[numbers[i] >> 16] = true;
        count++;
    }
    free(cells);
    return count;
}

static uint32_t count_at_rest(scree_world *world) {
    for (scree_body each = {0}; (each = scree_world_next_body(world, each)).generation;)
        assert_ok(scree_body_bake(world, each));
    step(world, 300);
    assert_ok(scree_world_land_particles(world));
    return check_numbers(world);
}

static uint64_t tumble(scree_simd simd, uint32_t threads, scree_rect numbered) {
    scree_world_def def = sized(WIDTH, HEIGHT);
    def.data_bits = 32;
    def.simd = simd;
    scree_world *world = create(def);
    scree_pool *pool = create_pool(threads);
    use_every_thread(world, scree_pool_executor(pool));
    for (scree_material each = SAND; each <= GAS; each++)
        sprinkle(world, RECT(0, 0, WIDTH, 90), each, 12, each);
    fill(world, RECT(0, 100, 60, 100), WATER);
    fill(world, RECT(60, 90, 2, 107), STONE);
    const uint32_t count = number_cells(world, numbered);
    for (int i = 0; i < 300; i++) {
        step(world, 1);
        if (i % 10 == 0)
            assert_between(count - check_numbers(world), 0, scree_world_stats(world).flying_particles);
    }
    assert_int_equal(count_at_rest(world), count);
    const uint64_t hash = scree_world_hash(world);
    scree_world_destroy(world);
    scree_pool_destroy(pool);
    return hash;
}

TEST(data_falls_flows_and_levels_with_its_cell) {
    assert_int_equal(tumble(SCREE_SIMD_BEST, 1, ALL), tumble(SCREE_SIMD_PORTABLE, 4, ALL));
    /* From one chunk into others that have none. */
    assert_int_equal(tumble(SCREE_SIMD_BEST, 3, RECT(70, 5, 50, 50)),
                     tumble(SCREE_SIMD_PORTABLE, 1, RECT(70, 5, 50, 50)));
}

TEST(data_changes_no_motion) {
    scree_world *worlds[2];
    for (uint32_t i = 0; i < 2; i++) {
        shuffle(worlds[i] = create_with_data(32 * i), RECT(0, 0, WIDTH, 100), 3);
        fill(worlds[i], RECT(0, 120, 90, 80), WATER);
        step(worlds[i], 1);
        if (i) number_cells(worlds[i], ALL);
        assert_ok(scree_world_wake(worlds[i], ALL));
        step(worlds[i], 200);
        assert_ok(scree_world_land_particles(worlds[i]));
        assert_ok(scree_world_set_data(worlds[i], scree_area_rect(ALL), 0, NULL));
    }
    assert_int_equal(scree_world_hash(worlds[0]), scree_world_hash(worlds[1]));
    for (int i = 0; i < 2; i++) scree_world_destroy(worlds[i]);
}

/* A crate in a lake, a cut ledge, and matter in the air. Returns how many cells have a number. */
static uint32_t start_commotion(scree_world *world, scree_collapse collapse) {
    assert_ok(scree_world_set_collapse(world, collapse, 0));
    fill(world, RECT(0, 150, WIDTH, 50), WATER);
    fill(world, RECT(0, 170, 60, 30), SAND);
    fill(world, RECT(150, 40, 80, 9), STONE);
    fill(world, RECT(40, 30, 30, 20), STONE);
    uint32_t count = number_cells(world, ALL) - 3 * 9;
    scree_prefab crate;
    assert_ok(scree_world_copy(world, RECT(40, 30, 30, 20), NULL, &crate));
    fill(world, RECT(40, 30, 30, 20), AIR);
    const scree_body body = add_body(world, crate, POSE(90, 120, 0));
    fill(world, RECT(200, 40, 3, 9), AIR);
    for (int i = 0; i < 12; i++) move_body(world, body, POSE(90 + i, 120 + 4 * i, i * 0.1));
    assert_ok(scree_world_throw(world, scree_area_disc(40, 170, 12), (scree_vector){2, -6}));
    assert_ok(scree_world_impulse(world, 180, 155, 20, 5));
    step(world, 2);
    assert_int_not_equal(scree_world_stats(world).flying_particles, 0);
    return count;
}

TEST(data_goes_through_particles_bodies_collapse_snapshots_and_exports) {
    for (scree_collapse collapse = SCREE_COLLAPSE_NONE; collapse <= SCREE_COLLAPSE_TO_BODIES; collapse++) {
        scree_world *world = create_with_data(32);
        const uint32_t count = start_commotion(world, collapse);
        scree_snapshot *moment;
        assert_ok(scree_world_snapshot(world, &moment));
        scree_world *copy = duplicate(world, (scree_load_def){0});
        assert_int_equal(scree_world_describe(copy).data_bits, 32);
        assert_int_equal(count_at_rest(world), count);
        const uint64_t hash = scree_world_hash(world);
        assert_ok(scree_world_set_data(world, scree_area_rect(ALL), 0, NULL));
        assert_int_not_equal(scree_world_hash(world), hash);
        step(world, 1);
        assert_ok(scree_world_restore(world, moment));
        for (scree_world *each = world; each; each = each == world ? copy : NULL) {
            assert_int_equal(count_at_rest(each), count);
            assert_int_equal(scree_world_hash(each), hash);
        }
        scree_world_destroy(copy);
        scree_world_destroy(world);
    }
}

TEST(a_blast_keeps_the_data_of_what_it_throws_or_breaks) {
    scree_world *world = create_with_data(32);
    fill(world, RECT(0, 120, WIDTH, 80), STONE);
    fill(world, RECT(0, 110, WIDTH, 10), SAND);
    number_cells(world, ALL);
    assert_ok(scree_world_explode(world, &(scree_blast){100, 118, .radius_cells = 30}, NULL));
    assert_int_not_equal(count_named(world, "gravel"), 0);
    const uint32_t numbered = count_at_rest(world);
    assert_int_equal(numbered, CELLS - count_all(world, AIR));
    scree_world_destroy(world);
}

TEST(data_stays_through_a_reaction_and_leaves_with_the_matter) {
    scree_world *world = create_with_data(4);
    fill_named(world, RECT(0, 190, WIDTH, 10), "lava");
    assert_ok(scree_world_set_data(world, scree_area_rect(ALL), 9, NULL));
    fill(world, RECT(0, 180, WIDTH, 10), WATER);
    step(world, 60);
    assert_between(count_named(world, "lava"), 1, WIDTH * 10 - 50);
    for (int32_t x = 0; x < WIDTH; x++) assert_int_equal(data_at(world, x, 199) + data_at(world, x, 190), 18);

    fill(world, ALL, AIR);
    assert_ok(scree_world_paint_with(world, scree_area_disc(60, 60, 9),
                                     &(scree_brush){scree_world_material(world, "fire"), .data = 5}, NULL,
                                     NULL));
    assert_int_equal(data_at(world, 60, 60), 5);
    settle(world, 3000);
    assert_int_equal(scree_world_hash(world), 0);
    step(world, 40);
    assert_int_equal(scree_world_stats(world).stored_chunks, 0);
    scree_world_destroy(world);
}

TEST(edits_set_data_on_matter_alone) {
    scree_world *world = create_with_data(17);
    const scree_filter powder = scree_filter_of(SCREE_ANY_POWDER);
    fill(world, RECT(0, 0, 64, 64), STONE);
    fill(world, RECT(64, 0, 10, 10), SAND);
    assert_ok(scree_world_set_data(world, scree_area_rect(ALL), 0x1ffff, NULL));
    assert_ok(scree_world_set_data(world, scree_area_rect(ALL), 7, &powder));
    assert_true(data_at(world, 5, 5) == 0x1ffff && data_at(world, 65, 5) == 7 && data_at(world, 80, 5) == 0);
    assert_ok(scree_world_set(world, 5, 5, SAND));
    assert_ok(scree_world_set(world, 6, 5, STONE));
    assert_true(data_at(world, 5, 5) == 0 && data_at(world, 6, 5) == 0x1ffff);

    scree_prefab part;
    assert_ok(scree_world_copy(world, RECT(60, 0, 20, 9), NULL, &part));
    assert_ok(scree_world_paste(world, &part, 120, 125, NULL));
    assert_true(data_at(world, 123, 130) == 0x1ffff && data_at(world, 130, 130) == 7 &&
                !data_at(world, 135, 130));

    const uint64_t before = scree_world_hash(world);
    part.data[0] = 0x20000;
    assert_int_equal(scree_world_paste(world, &part, 0, 100, NULL), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_write_data(world, RECT(0, 0, 20, 9), part.data, 20), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_body_create(world,
                                       &(scree_body_def){.sprite = {1, 1, part.cells, .data = part.data}},
                                       &(scree_body){0}, NULL),
                     SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_set_data(world, scree_area_rect(ALL), 0x20000, NULL), SCREE_BAD_ARGUMENT);
    assert_mentions(scree_last_error()->message, "17 bits");
    assert_int_equal(scree_world_hash(world), before);
    scree_prefab_destroy(&part);
    scree_world_destroy(world);
}

TEST(a_whole_cell_can_be_read) {
    scree_world *world = create_with_data(8);
    const scree_body body = add_box(world, 9, 9, "wood", POSE(100, 100, 0));
    assert_ok(scree_world_set_data(world, scree_area_rect(ALL), 200, NULL));
    assert_ok(scree_world_ignite(world, scree_area_rect(ALL)));
    scree_cell_info cell;
    assert_ok(scree_world_get_cell(world, 100, 100, &cell));
    assert_true(cell.material == scree_world_material(world, "wood") && cell.burning && cell.data == 200);
    assert_memory_equal(&cell.body, &body, sizeof body);
    move_body(world, body, POSE(150, 100, 0));
    assert_int_equal(data_at(world, 150, 100), 200);

    fill(world, RECT(5, 0, 1, 1), SAND);
    step(world, 20);
    assert_ok(scree_world_get_cell(world, 5, spread_of(world, SAND).top, &cell));
    assert_between(cell.velocity.y, 3, 7);
    assert_true(!cell.body.generation && !cell.burning);
    assert_int_equal(scree_world_get_cell(world, -1, 0, &cell), SCREE_NOT_FOUND);
    scree_world_destroy(world);
}

/* Counts on a cell how often it has been moved right. */
static void push_right(void *context, scree_window *window) {
    (void)context;
    const scree_rect area = scree_window_dirty(window);
    for (int32_t y = area.y; y < area.y + area.height; y++)
        for (int32_t x = area.x; x < area.x + area.width; x++)
            if (scree_window_get(window, x, y) == STONE && !scree_window_moved(window, x, y) &&
                scree_window_get(window, x + 1, y) == AIR) {
                assert_ok(scree_window_set_data(window, x, y, scree_window_get_data(window, x, y) + 1));
                assert_ok(scree_window_swap(window, x, y, x + 1, y));
            }
}

TEST(a_rule_gets_and_sets_data) {
    scree_world *world = create_with_data(8);
    assert_ok(scree_world_add_rule(world, &(scree_rule_def){.run = push_right, .wake_cells = 1}));
    fill(world, RECT(10, 70, 1, 1), STONE);
    settle(world, 300);
    assert_int_equal(data_at(world, WIDTH - 1, 70), WIDTH - 11);
    scree_world_destroy(world);
}

TEST(data_survives_a_reload_and_a_page_copy) {
    scree_world_def def = {.unbounded = true, .gravity = 64, .data_bits = 32};
    scree_world *from = create(def), *to = create(def);
    shuffle(from, ALL, 1);
    const uint32_t count = number_cells(from, ALL);
    assert_ok(scree_world_set_materials(from, scree_world_materials(from), NULL));
    assert_ok(scree_world_confine(to, NULL, 0));
    assert_ok(scree_world_copy_page(to, from, (scree_point){0, 0}));
    assert_int_equal(check_numbers(to), count);
    def.data_bits = 8;
    scree_world *narrow = create(def);
    assert_int_equal(scree_world_copy_page(to, narrow, (scree_point){1, 0}), SCREE_BAD_ARGUMENT);
    scree_world_destroy(narrow);
    scree_world_destroy(from);
    scree_world_destroy(to);
}

TEST(chunks_without_data_take_no_memory_for_it) {
    uint64_t bytes[2];
    for (uint32_t i = 0; i < 2; i++) {
        scree_world *world = create_with_data(32 * i);
        shuffle(world, ALL, 1);
        step(world, 20);
        bytes[i] = scree_world_stats(world).memory_bytes;
        scree_world_destroy(world);
    }
    assert_int_equal(bytes[0], bytes[1]);
}

RUN_TESTS(T(data_falls_flows_and_levels_with_its_cell), T(data_changes_no_motion),
          T(data_goes_through_particles_bodies_collapse_snapshots_and_exports),
          T(a_blast_keeps_the_data_of_what_it_throws_or_breaks),
          T(data_stays_through_a_reaction_and_leaves_with_the_matter), T(edits_set_data_on_matter_alone),
          T(a_whole_cell_can_be_read), T(a_rule_gets_and_sets_data),
          T(data_survives_a_reload_and_a_page_copy), T(chunks_without_data_take_no_memory_for_it))
