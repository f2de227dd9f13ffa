/* Every call must fit a small stack: Emscripten gives 64 KB, and job systems' fibres often no more. */
#include "rigid_support.h"

#include <scree/stream.h>

#include <ucontext.h>

enum { LIMIT_BYTES = 32 * 1024, PAINT = 0x5a };

static scree_world *world;
static uint64_t counts[SCREE_MAX_MATERIALS];

static void assert_fits(void (*calls)(void)) {
    static uint8_t stack[8 * LIMIT_BYTES];
    ucontext_t host, fibre;
    memset(stack, PAINT, sizeof stack);
    assert_int_equal(getcontext(&fibre), 0);
    fibre.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    fibre.uc_link = &host;
    makecontext(&fibre, calls, 0);
    assert_int_equal(swapcontext(&host, &fibre), 0);
    size_t unused = 0;
    while (stack[unused] == PAINT) unused++;
    assert_between(sizeof stack - unused, 100, LIMIT_BYTES);
}

static void idle_rule(void *context, scree_window *window) {
    (void)context, (void)window;
}

static void step_every_scene(void) {
    for (size_t i = 0; scene_at(i); i++)
        for (scree_simd simd = SCREE_SIMD_PORTABLE; simd < SCREE_SIMD_COUNT; simd++) {
            if (!scree_simd_available(simd)) continue;
            scree_world_def def = sized(256, 192);
            def.simd = simd;
            def.collapse = SCREE_COLLAPSE_TO_BODIES;
            world = create_scene(scene_at(i)->name, def);
            const scree_body body = add_body(world, box_sprite(40, 40, 3, STONE), POSE(100, 100, 0));
            fill_named(world, RECT(10, 10, 9, 9), "tnt");
            fill_named(world, RECT(19, 10, 9, 9), "fire");
            for (int turn = 0; turn < 40; turn++) {
                assert_ok(scene_feed(scene_at(i), world, NULL));
                (void)scree_body_set_pose(world, body, POSE(100 + turn, 100 + turn, turn * 0.05));
                step(world, 1);
            }
            scree_world_destroy(world);
        }
}

static void edit(void) {
    scree_pool *pool = create_pool(2);
    world = create_scene("mixed", sized(500, 300));
    fill(world, RECT(256, 128, 128, 128), SAND);
    use_every_thread(world, scree_pool_executor(pool));
    scree_prefab prefab;
    scree_map *map;
    const scree_point corners[] = {{0, 0}, {90, 9}, {9, 90}};
    assert_ok(
        scree_world_copy(world, RECT(0, 0, 99, 99), &(scree_filter){.phases = SCREE_ANY_LIQUID}, &prefab));
    assert_ok(scree_world_paste(world, &prefab, 130, 130, NULL));
    assert_ok(scree_world_paint(world, scree_area_polygon(corners, 3), STONE, NULL, counts));
    assert_ok(scree_world_pour(world, scree_area_disc(99, 99, 50), OIL, 99, NULL, counts));
    assert_ok(
        scree_world_flood(world, 5, 5, RECT(0, 0, 500, 300), scree_world_material(world, "wood"), counts));
    assert_ok(scree_world_ignite(world, scree_area_disc(9, 9, 50)));
    assert_ok(scree_world_throw(world, scree_area_disc(300, 200, 20), (scree_vector){1, -3}));
    assert_ok(scree_world_explode(world, &(scree_blast){200, 100, .radius_cells = 90}, counts));
    assert_ok(scree_world_land_particles(world));
    assert_ok(scree_map_create(&(scree_map_def){.width = 99, .height = 99}, &map, NULL));
    const scree_blob_def blob = scree_blob_def_default();
    const scree_join_def join = scree_join_def_default();
    assert_ok(scree_map_grow_blob(map, &blob, &(scree_blob){0}, NULL));
    assert_ok(scree_map_noise(map, 0.5f, 1, NULL));
    assert_ok(scree_map_join(map, &join, NULL));
    assert_ok(scree_world_stamp_map(world, map, 0, 0, 2, AIR, STONE));
    assert_ok(scree_world_add_rule(world, &(scree_rule_def){idle_rule, .wake_cells = 1}));
    assert_ok(scree_world_set_materials(world, scree_world_materials(world), NULL));
    step(world, 1);
    assert_ok(scree_world_set_executor(world, (scree_executor){0}));
    scree_map_destroy(map);
    scree_prefab_destroy(&prefab);
    scree_pool_destroy(pool);
}

static void ask(void) {
    static uint32_t pixels[500 * 300];
    const scree_body body = add_body(world, box_sprite(50, 50, 4, STONE), POSE(300, 200, 1));
    const scree_outline_def outlines = scree_outline_def_default();
    const scree_rect all = scree_world_bounds(world);
    assert_ok(scree_world_tint(world, scree_area_rect(all), 0x804020, 0.5f, NULL));
    assert_ok(scree_world_update_light(world, &(scree_light_def){all, .sky = 0x808080}));
    assert_ok(scree_world_render_changes(
        world, &(scree_canvas){all, pixels, 2000, .temperature_overlay = true, .lit = true},
        &(scree_rect_list){0}));
    assert_ok(
        scree_world_render_looks(world, all, &(scree_look_planes){.colors = pixels, .stride_cells = 500}));
    assert_ok(scree_world_count(world, RECT(0, 0, 500, 300), counts));
    assert_ok(scree_world_take_outlines(world, &outlines, &(scree_outline_list){0}));
    assert_ok(scree_world_body_forces(world, &body, 1, 1, &(scree_forces){0}));
    assert_ok(scree_body_pieces(world, body, 1, &(scree_piece_list){0}));
    assert_ok(scree_world_move(world, &(scree_mover){.width = 5, .height = 9}, (scree_vector){9, 9}));
    assert_int_not_equal(scree_world_hash(world), 0);
}

static void store(void) {
    scree_snapshot *moment;
    scree_world *loaded;
    const scree_world_def def = scree_world_def_default();
    scree_stream *stream;
    scree_error error;
    assert_ok(scree_world_snapshot(world, &moment));
    assert_ok(scree_world_restore(world, moment));
    assert_ok(scree_world_save(scratch_path("stack.scree"), world, &error));
    assert_ok(scree_world_load(scratch_path("stack.scree"), NULL, &loaded, &error));
    scree_world_destroy(loaded);
    assert_ok(scree_scene_save(scratch_path("stack.png"), world, scree_world_bounds(world), &error));
    assert_ok(scree_scene_load(scratch_path("stack.png"), &def, &loaded, &error));
    scree_world_destroy(loaded);
    scree_world_destroy(world);
    for (int32_t run = 0; run < 2; run++) {
        assert_ok(scree_stream_open(&(scree_stream_def){.folder = scratch_path("stack")}, &stream, &error));
        for (int32_t i = 0; i < 4; i++, step(scree_stream_world(stream), 1)) {
            assert_ok(scree_stream_set_areas(stream, &RECT(i * 2000, 0, 99, 99), 1, &error));
            fill(scree_stream_world(stream), RECT(i * 2000, 0, 9, 9), SAND);
        }
        assert_ok(scree_stream_checkpoint(stream, &error));
        scree_stream_close(stream);
    }
}

TEST(a_step_fits) {
    assert_fits(step_every_scene);
}

TEST(edits_queries_and_saves_fit) {
    assert_fits(edit);
    assert_fits(ask);
    assert_fits(store);
}

RUN_TESTS(T(a_step_fits), T(edits_queries_and_saves_fit))
