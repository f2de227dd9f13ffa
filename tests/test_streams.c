#include "rigid_support.h"

#include <scree/stream.h>

#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* A floor, with sand and water above it that can flow from page to page. */
static scree_status generate(void *slow, scree_world *world, scree_rect page) {
    if (slow) nanosleep(&(struct timespec){0, 2000000}, NULL);
    scree_world_fill(world, RECT(page.x - 99, 200, 999, 8), STONE);
    scree_world_fill(world, RECT(page.x + 470, 150, 40, 25), WATER);
    return scree_world_fill(world, RECT(page.x + 10, 100, 20, 25), SAND);
}

static scree_stream *open_stream(scree_stream_def def) {
    scree_stream *stream = NULL;
    def.generate = generate;
    assert_ok(scree_stream_open(&def, &stream, NULL));
    return stream;
}

static scree_status look_at(scree_stream *stream, int32_t x, scree_error *error) {
    return scree_stream_set_areas(stream, &RECT(x, 0, 600, 256), 1, error);
}

/* Out and back again, 48 turns to the round, throwing sand about. */
static bool fly(scree_stream *stream, int turns) {
    scree_world *world = scree_stream_world(stream);
    bool well = true;
    for (int i = 0; i < turns; i++) {
        const int32_t x = (24 - abs((int)(scree_world_stats(world).steps % 48) - 24)) * 150 - 1000;
        well &= look_at(stream, x, NULL) == SCREE_OK &&
                scree_world_impulse(world, x + 300, 150, 120, 9) == SCREE_OK &&
                scree_world_step(world) == SCREE_OK;
    }
    return well;
}

TEST(pages_leave_and_return_with_all_their_matter) {
    scree_stream *stream = open_stream((scree_stream_def){.folder = scratch_path("matter")});
    scree_world *world = scree_stream_world(stream);
    assert_true(fly(stream, 100));
    assert_int_equal(count_in(world, RECT(2560, 0, 512, 512), STONE), 0);
    const uint64_t hash = scree_stream_hash(stream);
    assert_int_not_equal(hash, scree_world_hash(world));
    assert_ok(scree_stream_set_areas(stream, &RECT(-1024, 0, 9 * 512, 256), 1, NULL));
    assert_int_equal(scree_stream_hash(stream), hash);
    assert_int_equal(scree_world_hash(world), hash);
    assert_int_equal(count_all(world, SAND), 9 * 500);
    assert_int_equal(count_all(world, WATER), 9 * 1000);
    assert_int_equal(count_all(world, STONE), 9 * 512 * 8);
    assert_true(scree_world_stats(world).flying_particles > 0);
    scree_stream_close(stream);
}

TEST(a_body_stays_whole_while_its_pages_come_and_go) {
    const scree_stream_def def = {.folder = scratch_path("body")};
    scree_stream *stream = open_stream(def);
    scree_world *world = scree_stream_world(stream);
    const scree_material wood = scree_world_material(world, "wood");
    assert_ok(look_at(stream, 0, NULL));
    const scree_body body = add_box(world, 60, 20, "wood", POSE(0, 40, 0));
    assert_int_equal(scree_body_bake(world, body), SCREE_OUT_OF_REACH);
    for (int i = 0; i < 130; i++) {
        assert_true(fly(stream, 1));
        if (i < 100) assert_ok(scree_body_set_pose(world, body, POSE(i * 5, 40, i * 0.02)));
        assert_int_equal(count_all(world, wood), 1200);
    }
    assert_ok(scree_stream_checkpoint(stream, NULL));
    scree_stream_close(stream);
    stream = open_stream(def);
    world = scree_stream_world(stream);
    assert_ok(scree_stream_set_areas(stream, &RECT(-1024, 0, 9 * 512, 256), 1, NULL));
    step(world, 1);
    assert_int_equal(count_shown(world, info_of(world, body).cells, wood), 1200);
    assert_int_equal(count_all(world, wood), 1200);
    assert_int_equal(count_all(world, SAND), 9 * 500);
    scree_stream_close(stream);
}

TEST(neither_timing_nor_a_reopening_changes_a_result) {
    scree_stream *quick = open_stream((scree_stream_def){scratch_path("quick"), .seed = 3});
    const scree_stream_def def = {scratch_path("slow"), .context = quick, .seed = 3};
    scree_stream *slow = open_stream(def);
    for (int round = 0; round < 8; round++) {
        assert_true(fly(quick, 17) && fly(slow, 17));
        assert_int_equal(scree_stream_hash(slow), scree_stream_hash(quick));
        assert_ok(scree_stream_checkpoint(slow, NULL));
        assert_true(fly(slow, 30));
        scree_stream_close(slow);
        slow = open_stream(def);
        assert_int_equal(scree_stream_hash(slow), scree_stream_hash(quick));
    }
    assert_int_equal(scree_stream_open(&def, &slow, NULL), SCREE_BUSY);
    scree_stream_close(quick);
    scree_stream_close(slow);
}

static uint64_t wander(scree_stream *stream, uint64_t random) {
    scree_world *world = scree_stream_world(stream);
    const scree_rect areas[] = {roll_rect(&random, RECT(-1500, -300, 3000, 900), 500),
                                roll_rect(&random, RECT(-600, 0, 1200, 300), 300)};
    assert_ok(scree_stream_set_areas(stream, areas, (uint32_t)roll(&random, 0, 2), NULL));
    scree_snapshot *moment;
    assert_ok(scree_world_snapshot(world, &moment));
    for (int i = 0; i < 3; i++) {
        const scree_material material = (scree_material)roll(
            &random, 0, (int32_t)scree_materials_count(scree_world_materials(world)) - 1);
        fill(world, roll_rect(&random, areas[i % 2], 90), material);
        assert_ok(scree_world_explode(
            world,
            &(scree_blast){areas[i % 2].x, areas[i % 2].y, 60, .flame = scree_world_material(world, "fire")},
            NULL));
        assert_ok(scree_world_set_collapse(world, SCREE_COLLAPSE_TO_BODIES, 0));
        const scree_body some = scree_world_next_body(world, (scree_body){(uint32_t)roll(&random, 0, 3), 1});
        if (i == 0) add_box(world, 30, 9, "wood", POSE(areas[1].x, areas[1].y + 40, areas[1].width));
        if (some.generation)
            assert_ok(scree_body_set_pose(world, some, POSE(areas[i % 2].x, areas[i % 2].y, i)));
        step(world, roll(&random, 0, 2));
        assert_ok(
            scree_world_take_outlines(world, &(scree_outline_def){.scale = 1}, &(scree_outline_list){0}));
        if (!roll(&random, 0, 5)) assert_ok(scree_world_restore(world, moment));
    }
    scree_snapshot_destroy(moment);
    return scree_stream_hash(stream);
}

TEST(random_wandering_agrees_with_itself_across_checkpoints) {
    const char *wanted = getenv("SCREE_TEST_SEEDS");
    scree_stream *steady = open_stream((scree_stream_def){.folder = scratch_path("steady")});
    const scree_stream_def def = {.folder = scratch_path("reopened")};
    scree_stream *reopened = open_stream(def);
    for (uint64_t turn = 0; turn < 10 * (wanted ? strtoull(wanted, NULL, 10) : 6); turn++) {
        assert_int_equal(wander(steady, mix64(turn)), wander(reopened, mix64(turn)));
        if (turn % 7) continue;
        assert_ok(scree_stream_checkpoint(reopened, NULL));
        scree_stream_close(reopened);
        reopened = open_stream(def);
        assert_int_equal(scree_stream_hash(reopened), scree_stream_hash(steady));
    }
    scree_stream_close(steady);
    scree_stream_close(reopened);
}

TEST(what_is_not_in_memory_is_left_alone) {
    scree_stream *stream = open_stream((scree_stream_def){.folder = scratch_path("alone")});
    scree_world *world = scree_stream_world(stream);
    assert_ok(look_at(stream, 0, NULL));
    scree_snapshot *moment;
    assert_ok(scree_world_snapshot(world, &moment));
    assert_ok(scree_world_flood(world, 5, 5, RECT(-99, -99, 2000, 150), OIL, NULL));
    fill(world, RECT(-10, 60, 20, 1), GAS);
    assert_int_equal(count_all(world, OIL), 1024 * 51);
    assert_int_equal(count_all(world, GAS), 10);
    assert_int_equal(scree_world_launch(world, -1, 0, SAND, (scree_vector){0, 0}), SCREE_OUT_OF_REACH);
    assert_int_equal(scree_world_set_active_areas(world, &RECT(-1, 0, 9, 9), 1), SCREE_OUT_OF_REACH);
    assert_int_equal(scree_stream_set_areas(stream, &RECT(0, 0, 1 << 20, 1 << 20), 1, NULL), SCREE_TOO_LARGE);
    assert_ok(scree_world_restore(world, moment));
    assert_int_equal(count_all(world, OIL), 0);
    assert_true(fly(stream, 24));
    const uint64_t hash = scree_stream_hash(stream);
    assert_int_equal(scree_world_restore(world, moment), SCREE_BAD_ARGUMENT);
    assert_ok(scree_world_snapshot(world, &moment));
    step(world, 9);
    assert_ok(scree_world_restore(world, moment));
    assert_int_equal(scree_stream_hash(stream), hash);
    scree_stream_close(stream);
}

static struct {
    struct {
        char name[48];
        tape content;
    } blocks[64];
    atomic_bool full, unreadable;
} shelf;

static tape *find_block(const char *name) {
    size_t i = 0;
    while (shelf.blocks[i].name[0] && strcmp(shelf.blocks[i].name, name) != 0) i++;
    (void)snprintf(shelf.blocks[i].name, sizeof shelf.blocks[i].name, "%s", name);
    return &shelf.blocks[i].content;
}

static scree_status put(void *context, const char *name, const void *bytes, size_t count,
                        scree_error *error) {
    (void)context;
    if (shelf.full)
        return (void)snprintf(error->message, sizeof error->message, "the shelf is full"), SCREE_SYSTEM_ERROR;
    tape *content = find_block(name);
    content->count = 0;
    return tape_sink(content).write(content, bytes, count) ? SCREE_OK : SCREE_OUT_OF_MEMORY;
}

static scree_status get(void *context, const char *name, scree_sink sink, scree_error *error) {
    (void)context, (void)error;
    const tape *content = find_block(name);
    if (!content->count) return SCREE_NOT_FOUND;
    return sink.write(sink.context, content->bytes, content->count - shelf.unreadable) ? SCREE_OK
                                                                                       : SCREE_OUT_OF_MEMORY;
}

TEST(a_store_that_fails_loses_nothing) {
    const scree_stream_def def = {.store = {.put = put, .get = get}};
    scree_stream *stream = open_stream(def),
                 *sound = open_stream((scree_stream_def){.folder = scratch_path("sound")});
    scree_error error;
    shelf.full = true;
    assert_true(fly(stream, 72) && fly(sound, 72));
    assert_int_equal(scree_stream_checkpoint(stream, &error), SCREE_SYSTEM_ERROR);
    assert_int_equal(scree_stream_health(stream, &error), SCREE_SYSTEM_ERROR);
    assert_mentions(error.message, "the shelf is full");
    shelf.full = false;
    assert_ok(scree_stream_checkpoint(stream, NULL));
    assert_ok(scree_stream_health(stream, NULL));
    scree_stream_close(stream);
    stream = open_stream(def);
    shelf.unreadable = true;
    assert_int_equal(look_at(stream, -1000, &error), SCREE_BAD_DATA);
    assert_mentions(error.message, "page_-2_0");
    shelf.unreadable = false;
    assert_true(fly(stream, 30) && fly(sound, 30));
    assert_int_equal(scree_stream_hash(stream), scree_stream_hash(sound));
    scree_stream_close(stream);
    scree_stream_close(sound);
    const size_t length = find_block("checkpoint")->count;
    find_block("checkpoint")->count = 0;
    assert_int_equal(scree_stream_open(&def, &stream, &error), SCREE_BAD_DATA);
    assert_mentions(error.message, "has pages but no checkpoint");
    find_block("checkpoint")->count = length;
    find_block("checkpoint")->bytes[1060] ^= 1;
    assert_int_equal(scree_stream_open(&def, &stream, &error), SCREE_BAD_DATA);
    for (size_t i = 0; i < COUNT_OF(shelf.blocks); i++) free(shelf.blocks[i].content.bytes);
}

static void write_until_stopped(const char *folder, rlim_t most_bytes) {
    scree_stream *stream;
    (void)signal(SIGXFSZ, SIG_IGN);
    if (most_bytes) setrlimit(RLIMIT_FSIZE, &(struct rlimit){most_bytes, most_bytes});
    if (scree_stream_open(&(scree_stream_def){folder, .generate = generate}, &stream, NULL) != SCREE_OK)
        _exit(1);
    while (fly(stream, 13) && scree_stream_checkpoint(stream, NULL) == SCREE_OK) continue;
    _exit(0);
}

TEST(a_kill_or_a_full_disk_leaves_one_whole_moment) {
    const char *folder = scratch_path("killed"), *model_folder = scratch_path("model");
    uint64_t random = 1, steps = 0;
    for (int round = 0; round < 12 || steps < 60; round++) {
        const pid_t writer = fork();
        if (writer == 0) write_until_stopped(folder, round % 4 == 3 ? 2000 : 0);
        /* The wait grows, so that a slow machine gets through too. */
        const int32_t wait_ms = roll(&random, 1, 60 + 10 * round + 150 * max_i32(round - 11, 0));
        if (round % 4 != 3) nanosleep(&(struct timespec){wait_ms / 1000, wait_ms % 1000 * 1000000L}, NULL);
        if (round % 4 != 3) kill(writer, SIGKILL);
        int status;
        assert_int_equal(waitpid(writer, &status, 0), writer);
        assert_true(WIFSIGNALED(status) || WEXITSTATUS(status) == 0);
        scree_stream *stream = open_stream((scree_stream_def){.folder = folder}),
                     *model = open_stream((scree_stream_def){.folder = model_folder});
        const uint64_t reached = scree_world_stats(scree_stream_world(stream)).steps;
        assert_true(reached >= steps && reached % 13 == 0 && fly(model, (int)(reached - steps)));
        steps = reached;
        assert_ok(scree_stream_checkpoint(model, NULL));
        assert_true(fly(stream, 48) && fly(model, 48));
        assert_int_equal(scree_stream_hash(stream), scree_stream_hash(model));
        scree_stream_close(stream);
        scree_stream_close(model);
    }
}

/* Two pages, of which one is stored and one is in the checkpoint. They are never made again. */
TEST(a_version_1_stream_opens_whole) {
    scree_stream *stream;
    assert_ok(scree_stream_open(&(scree_stream_def){.folder = copy_folder(SAVES "/stream-1", "old")}, &stream,
                                NULL));
    assert_ok(scree_stream_set_areas(stream, &RECT(0, 0, 2100, 64), 1, NULL));
    scree_world *world = scree_stream_world(stream);
    assert_int_equal(scree_world_seed(world), 9);
    assert_int_equal(scree_world_stats(world).steps, 6);
    assert_int_equal(count_named(world, "stone"), 2 * 512);
    assert_int_equal(count_named(world, "sand"), 2 * 100);
    scree_stream_close(stream);
}

TEST(windows_on_an_endless_cave_agree) {
    const scree_automaton caves = scree_automaton_default();
    scree_map *whole, *part;
    assert_ok(scree_map_create(&(scree_map_def){.width = 200, .height = 100}, &whole, NULL));
    assert_ok(scree_map_create(&(scree_map_def){.width = 70, .height = 9}, &part, NULL));
    assert_ok(scree_map_endless(whole, &caves, 7, -100, -50, NULL));
    assert_between(scree_map_count(whole, SCREE_OPEN), 8000, 14000);
    for (uint64_t random = 1, i = 0; i < 20; i++) {
        const int32_t left = roll(&random, 0, 130), top = roll(&random, 0, 91);
        assert_ok(scree_map_endless(part, &caves, 7, left - 100, top - 50, NULL));
        for (int32_t at = 0; at < 70 * 9; at++)
            assert_int_equal(scree_map_get(part, at % 70, at / 70),
                             scree_map_get(whole, left + at % 70, top + at / 70));
    }
    scree_map_destroy(whole);
    scree_map_destroy(part);
}

/* A page with fire, particles and a child of tnt is stored, and another is in the checkpoint. They are never
 * made again. */
TEST(a_version_2_stream_opens_whole_and_its_materials_mean_what_they_did) {
    const scree_stream_def def = {.folder = copy_folder(SAVES "/stream-2", "second")};
    for (int run = 0; run < 2; run++) {
        scree_stream *stream;
        assert_ok(scree_stream_open(&def, &stream, NULL));
        assert_int_equal(scree_stream_hash(stream), 0xc85ac946ae0b745du);
        assert_ok(scree_stream_checkpoint(stream, NULL));
        assert_ok(scree_stream_set_areas(stream, &RECT(0, 0, 500, 256), 1, NULL));
        scree_world *world = scree_stream_world(stream);
        assert_true(count_named(world, "stone") == 8192 && count_named(world, "sand") == 1000 &&
                    count_named(world, "water") == 2000 && count_named(world, "wood") == 1200);
        assert_int_equal(scree_world_stats(world).flying_particles, 729);
        fill_named(world, RECT(400, 186, 10, 4), "lava");
        step(world, 30);
        assert_int_equal(count_named(world, "red_tnt"), 100);
        scree_stream_close(stream);
    }
}

TEST(a_body_that_was_just_dug_comes_back_with_the_same_hash) {
    const scree_stream_def def = {.folder = scratch_path("dug")};
    scree_stream *stream = open_stream(def);
    assert_ok(look_at(stream, 0, NULL));
    add_box(scree_stream_world(stream), 40, 20, "wood", POSE(60, 40, 0));
    step(scree_stream_world(stream), 1);
    fill(scree_stream_world(stream), RECT(55, 0, 5, 60), AIR);
    assert_ok(scree_stream_checkpoint(stream, NULL));
    const uint64_t hash = scree_stream_hash(stream);
    scree_stream_close(stream);
    stream = open_stream(def);
    assert_int_equal(scree_stream_hash(stream), hash);
    scree_stream_close(stream);
}

TEST(a_stream_takes_all_of_a_worlds_settings_and_keeps_data_on_its_pages) {
    ledger book = {0};
    scree_world_def settings = scree_world_def_default();
    settings.collapse = SCREE_COLLAPSE_TO_RUBBLE;
    settings.data_bits = 6;
    settings.seed = 9;
    settings.allocator = ledger_allocator(&book);
    for (int round = 0; round < 2; round++) {
        scree_stream *stream =
            open_stream((scree_stream_def){.folder = scratch_path("settings"), .settings = &settings});
        scree_world *world = scree_stream_world(stream);
        const scree_world_def found = scree_world_describe(world);
        assert_true(found.collapse == SCREE_COLLAPSE_TO_RUBBLE && found.data_bits == 6 && found.seed == 9 &&
                    book.bytes);
        assert_ok(look_at(stream, 0, NULL));
        if (!round)
            assert_ok(scree_world_paint_with(world, scree_area_disc(9, 9, 3),
                                             &(scree_brush){STONE, .data = 33}, NULL, NULL));
        scree_cell_info cell;
        assert_ok(scree_world_get_cell(world, 9, 9, &cell));
        assert_int_equal(cell.data, 33);
        for (int i = 0; i < 9; i++) {
            assert_ok(look_at(stream, 9000, NULL));
            step(world, 1);
        }
        assert_int_equal(scree_world_get(world, 9, 9), AIR);
        assert_ok(scree_stream_checkpoint(stream, NULL));
        scree_stream_close(stream);
        settings.data_bits = 0;
    }
}

RUN_TESTS(T(a_stream_takes_all_of_a_worlds_settings_and_keeps_data_on_its_pages),
          T(a_version_2_stream_opens_whole_and_its_materials_mean_what_they_did),
          T(a_body_that_was_just_dug_comes_back_with_the_same_hash),
          T(a_body_stays_whole_while_its_pages_come_and_go), T(pages_leave_and_return_with_all_their_matter),
          T(neither_timing_nor_a_reopening_changes_a_result),
          T(random_wandering_agrees_with_itself_across_checkpoints), T(what_is_not_in_memory_is_left_alone),
          T(a_store_that_fails_loses_nothing), T(a_kill_or_a_full_disk_leaves_one_whole_moment),
          T(a_version_1_stream_opens_whole), T(windows_on_an_endless_cave_agree))
