/* Custom rules on masks, and what else a rule can do. */
#include "support.h"

typedef struct order {
    scree_point offset;
    bool moves, by_material;
} order;

static void add(scree_world *world, scree_rule_fn *run, void *context, scree_material subject) {
    assert_ok(scree_world_add_rule(
        world, &(scree_rule_def){run, context, SCREE_MAX_REACH, &subject, .subject_count = 1}));
}

/* Stone acts on the metal at an offset. Solids stay put, so a plain array can say what must come of it. */
static void act_on_metal(void *context, scree_window *window) {
    enum { GLASS = 24, METAL = 25 };
    const order *given = context;
    scree_mask mask;
    const scree_material metal = METAL;
    if (!scree_window_select(window, NULL, &mask)) return;
    if (given->by_material)
        scree_window_keep(window, &mask, given->offset.x, given->offset.y, METAL);
    else
        scree_window_keep_passing(window, &mask, given->offset.x, given->offset.y,
                                  &(scree_filter){.materials = &metal, .material_count = 1});
    if (!given->moves)
        scree_window_set_mask(window, &mask, given->offset.x, given->offset.y, GLASS);
    else
        scree_window_move(window, &mask, given->offset.x, given->offset.y);
}

TEST(masks_agree_with_a_plain_array_at_any_offset) {
    enum { WIDTH = 150, HEIGHT = 170 };
    uint64_t random = 1;
    for (int trial = 0; trial < 120; trial++) {
        scree_world_def def = sized(WIDTH, HEIGHT);
        def.simd =
            scree_simd_available((scree_simd)(1 + trial % 3)) ? (scree_simd)(1 + trial % 3) : SCREE_SIMD_BEST;
        scree_world *world = create(def);
        const scree_material metal = scree_world_material(world, "metal"),
                             glass = scree_world_material(world, "glass");
        const scree_rect all = RECT(0, 0, WIDTH, HEIGHT);
        order given = {
            {roll(&random, -32, 32), trial % 5 ? roll(&random, -32, 32) : 0}, trial & 1, trial & 2};
        sprinkle(world, all, metal, 40, random);
        sprinkle(world, all, STONE, 20, random + 1);

        scree_material *before = read_cells(world, all), *expected = read_cells(world, all);
        for (int32_t at = 0; at < WIDTH * HEIGHT; at++) {
            const int32_t x = at % WIDTH + given.offset.x, y = at / WIDTH + given.offset.y;
            if (before[at] != STONE || x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT ||
                before[y * WIDTH + x] != metal)
                continue;
            expected[y * WIDTH + x] = given.moves ? STONE : glass;
            if (given.moves) expected[at] = metal;
        }
        add(world, act_on_metal, &given, STONE);
        step(world, 1);
        scree_material *after = read_cells(world, all);
        if (!given.moves) assert_memory_equal(after, expected, sizeof *after * WIDTH * HEIGHT);
        /* A later pass may find metal that an earlier one has moved, so only the counts are sure. */
        int64_t balance = 0, agreed = 0;
        for (int32_t at = 0; at < WIDTH * HEIGHT; at++) {
            balance += (after[at] == STONE) - (before[at] == STONE);
            agreed += after[at] == expected[at];
        }
        assert_int_equal(balance, 0);
        assert_between((double)agreed / (WIDTH * HEIGHT), 0.97, 1);
        free(before);
        free(expected);
        free(after);
        scree_world_destroy(world);
    }
}

static void blow_masks(void *context, scree_window *window) {
    (void)context;
    scree_mask mask;
    if (scree_window_select(window, NULL, &mask) && scree_window_keep(window, &mask, 1, 0, AIR) &&
        scree_window_roll(window, &mask, 0.5f))
        scree_window_move(window, &mask, 1, 0);
}

static void blow_cells(void *context, scree_window *window) {
    (void)context;
    const scree_rect dirty = scree_window_dirty(window);
    for (int32_t y = dirty.y; y < dirty.y + dirty.height; y++)
        for (int32_t x = dirty.x; x < dirty.x + dirty.width; x++)
            if (scree_window_get(window, x, y) == GAS && !scree_window_moved(window, x, y) &&
                scree_window_get(window, x + 1, y) == AIR && scree_window_random(window, x, y, 0) % 2)
                scree_window_swap(window, x, y, x + 1, y);
}

TEST(a_rule_gets_its_turn_with_rising_gas_until_it_is_removed) {
    for (int masks = 0; masks < 2; masks++) {
        scree_world *world = create(sized(400, 400));
        scree_rule_fn *run = masks ? blow_masks : blow_cells;
        sprinkle(world, RECT(20, 300, 150, 100), GAS, 2, 1);
        add(world, run, NULL, GAS);
        const double start = spread_of(world, GAS).x;
        step(world, 100);
        const double blown = spread_of(world, GAS).x;
        assert_between(blown - start, 46, 52);
        assert_ok(scree_world_remove_rule(world, run, NULL));
        assert_int_equal(scree_world_remove_rule(world, run, NULL), SCREE_NOT_FOUND);
        step(world, 100);
        assert_between(spread_of(world, GAS).x - blown, -2, 2);
        scree_world_destroy(world);
    }
}

static void count_calls(void *calls, scree_window *window) {
    (void)window;
    ++*(int *)calls;
}

TEST(a_rule_is_called_only_where_its_subjects_are) {
    scree_world *world = create(sized(512, 512));
    int calls = 0;
    sprinkle(world, RECT(0, 0, 512, 512), SAND, 20, 1);
    fill(world, RECT(100, 100, 1, 1), STONE);
    add(world, count_calls, &calls, STONE);
    step(world, 3);
    assert_int_equal(calls, 3);
    scree_world_destroy(world);
}

/* Hot metal bursts. */
static void burst(void *context, scree_window *window) {
    scree_mask mask;
    if (!scree_window_select(window, &(scree_filter){.states = SCREE_HOT}, &mask)) return;
    scree_cell_info *seen = context;
    if (scree_window_get_cell(window, 70, 20, seen) != SCREE_OK) return;
    scree_window_emit(window, 70, 20, 77);
    scree_window_launch(window, 70, 19, WATER, (scree_vector){0, -2});
    scree_window_set_mask(window, &mask, 0, 0, OIL);
    seen->data = scree_window_keep(window, &mask, 33, 0, AIR);
}

TEST(a_rule_reads_a_cell_emits_launches_and_places_what_the_world_lacks) {
    scree_world *world = create(sized(128, 64));
    fill_named(world, RECT(70, 20, 1, 1), "metal");
    scree_cell_info seen = {.data = 1};
    assert_ok(scree_world_watch(world, SCREE_EVENT_RULE, 4));
    add(world, burst, &seen, scree_world_material(world, "metal"));
    settle(world, 2);
    assert_ok(scree_world_heat(world, scree_area_disc(70, 20, 0), 100, NULL));
    step(world, 1);
    assert_between((double)seen.temperature, 95, 100);
    assert_int_equal(seen.data, 0);
    const scree_event_list events = scree_world_events(world);
    assert_true(events.count == 1 && events.items->code == 77 && events.items->x == 70 &&
                events.items->y == 20);
    assert_int_equal(scree_world_stats(world).flying_particles, 1);
    settle(world, 300);
    assert_int_equal(count_in(world, RECT(0, 62, 128, 2), WATER) + count_in(world, RECT(0, 62, 128, 2), OIL),
                     2);
    scree_world_destroy(world);
}

RUN_TESTS(T(masks_agree_with_a_plain_array_at_any_offset),
          T(a_rule_gets_its_turn_with_rising_gas_until_it_is_removed),
          T(a_rule_is_called_only_where_its_subjects_are),
          T(a_rule_reads_a_cell_emits_launches_and_places_what_the_world_lacks))
