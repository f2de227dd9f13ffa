#include "rigid_support.h"

#include <scree/io.h>

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Falling, burning and flying, in an unbounded world with a part that waits. */
static scree_world *create_busy_world(void) {
    scree_world_def def = scree_world_def_default();
    def.unbounded = true;
    def.seed = 5;
    def.gravity = 48;
    scree_world *world = create(def);
    assert_ok(scree_world_set_active_areas(world, &RECT(-64, -64, 128, 128), 1));
    fill(world, RECT(-64, 64, 64, 64), STONE);
    fill(world, RECT(70, 0, 9, 9), WATER);
    fill(world, RECT(-60, -60, 20, 30), SAND);
    fill_named(world, RECT(0, 40, 30, 24), "wood");
    fill_named(world, RECT(-30, 50, 30, 14), "oil");
    assert_ok(scree_world_explode(
        world, &(scree_blast){-5, 52, 9, .flame = scree_world_material(world, "fire")}, NULL));
    step(world, 12);
    assert_true(scree_world_stats(world).flying_particles > 0);
    return world;
}

static tape save(const scree_world *world) {
    tape saved = {0};
    assert_ok(scree_world_save_to(tape_sink(&saved), world, NULL));
    return saved;
}

static scree_materials *parse(const char *text) {
    scree_materials *set;
    assert_ok(scree_materials_parse(text, strlen(text), &set, NULL));
    return set;
}

static void assert_go_on_alike(scree_world *one, scree_world *other) {
    for (int i = 0; i < 60; i++, step(one, 1), step(other, 1))
        assert_int_equal(scree_world_hash(one), scree_world_hash(other));
    scree_world_destroy(one);
    scree_world_destroy(other);
}

TEST(a_loaded_world_goes_on_bit_for_bit) {
    scree_world *world = create_busy_world(), *loaded;
    tape saved = save(world);
    const size_t length = saved.count;
    assert_true(tape_sink(&saved).write(&saved, "the host's own", 14));
    assert_ok(scree_world_load_from(
        tape_source(&saved), &(scree_load_def){.materials = scree_world_materials(world)}, &loaded, NULL));
    assert_int_equal(saved.position, length);
    assert_go_on_alike(world, loaded);
    free(saved.bytes);
}

TEST(a_save_brings_its_own_set_with_high_numbers) {
    char text[20000] = "materials:\n";
    for (int i = 0; i < 300; i++)
        (void)snprintf(text + strlen(text), 60, "  m%d: {parent: sand, key: \"#01%04x\"}\n", i, i);
    scree_world_def def = sized(100, 70);
    scree_materials *set = parse(text);
    def.materials = set;
    scree_world *world = create(def), *loaded;
    fill_named(world, RECT(60, 0, 40, 30), "m299");
    step(world, 5);
    assert_ok(scree_world_save(scratch_path("own.scree"), world, NULL));
    assert_ok(scree_world_load(scratch_path("own.scree"), NULL, &loaded, NULL));
    assert_int_equal(count_named(loaded, "m299"), 1200);
    assert_go_on_alike(world, loaded);
    scree_materials_destroy(set);
}

TEST(another_set_is_matched_by_name) {
    scree_world *world = create(sized(70, 70)), *loaded = NULL;
    fill(world, RECT(0, 0, 10, 10), SAND);
    fill(world, RECT(20, 0, 10, 5), WATER);
    fill(world, RECT(40, 0, 10, 2), OIL);
    assert_ok(scree_world_launch(world, 1, 30, OIL, (scree_vector){0, 0}));
    tape saved = save(world);
    scree_materials *set = parse("extends: nothing\nmaterials:\n  Sand: {phase: powder, key: \"#111111\"}\n  "
                                 "brine: {phase: liquid, key: \"#222222\"}\n");
    scree_load_def def = {set, (scree_replacement[]){{"oil", "air"}, {"water", "brine"}},
                          .replacement_count = 1};
    scree_error error;
    assert_int_equal(scree_world_load_from(tape_source(&saved), &def, &loaded, &error), SCREE_BAD_ARGUMENT);
    assert_mentions(error.message, "'water'");
    def.replacement_count = 2;
    assert_ok(scree_world_load_from(tape_source(&saved), &def, &loaded, &error));
    assert_int_equal(scree_world_stats(loaded).flying_particles, 0);
    settle(loaded, 500);
    assert_int_equal(count_named(loaded, "sand"), 100);
    assert_int_equal(count_named(loaded, "brine"), 50);
    free(saved.bytes);
    scree_materials_destroy(set);
    scree_world_destroy(loaded);
    scree_world_destroy(world);
}

static void assert_refused(tape *saved, const char *cause) {
    scree_world *loaded = NULL;
    scree_error error = {0};
    assert_int_not_equal(scree_world_load_from(tape_source(saved), NULL, &loaded, &error), SCREE_OK);
    assert_null(loaded);
    assert_mentions(error.message, cause);
}

TEST(every_cut_and_every_flipped_bit_is_refused) {
    scree_world *world = create_busy_world();
    tape saved = save(world);
    for (size_t at = 0; at < saved.count; at += at < 30 || at + 30 > saved.count ? 1 : 23) {
        assert_refused(&(tape){saved.bytes, .count = at}, "it ends too soon");
        saved.bytes[at] ^= 2 << at % 7;
        assert_refused(&saved, at < 8 ? "not a scree save" : at < 12 ? "newer" : "damaged");
        saved.bytes[at] ^= 2 << at % 7;
    }
    free(saved.bytes);
    scree_world_destroy(world);
}

TEST(a_file_bounds_the_memory_that_it_takes) {
    scree_world_def def = scree_world_def_default();
    def.unbounded = true;
    scree_world *world = create(def);
    for (int32_t i = 0; i < 1000; i++) assert_ok(scree_world_set(world, i * 2048, 0, STONE));
    tape saved = save(world);
    assert_between(saved.count, 1000 * 8, 1000 * 200);
    free(saved.bytes);
    scree_world_destroy(world);
}

TEST(a_full_disk_or_a_kill_leaves_a_whole_save) {
    scree_world *world = create_scene("mixed", sized(512, 512)), *loaded;
    const char *path = scratch_path("kept.scree");
    const uint64_t sand = count_all(world, SAND);
    assert_ok(scree_world_save(path, world, NULL));
    for (long round = 0; round < 16; round++) {
        const bool disk_fills = round % 4 == 0;
        const pid_t writer = fork();
        if (writer == 0) {
            (void)signal(SIGXFSZ, SIG_IGN);
            if (disk_fills) setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 + round * 3000, 1 + round * 3000});
            while (scree_world_step(world) == SCREE_OK && scree_world_save(path, world, NULL) == SCREE_OK)
                continue;
            _exit(0);
        }
        if (!disk_fills) nanosleep(&(struct timespec){0, round * 900000}, NULL);
        if (!disk_fills) kill(writer, SIGKILL);
        int status;
        assert_int_equal(waitpid(writer, &status, 0), writer);
        assert_int_equal(WIFEXITED(status), disk_fills);
        assert_ok(scree_world_load(path, NULL, &loaded, NULL));
        assert_int_equal(count_all(loaded, SAND), sand);
        scree_world_destroy(loaded);
    }
    scree_world_destroy(world);
}

/* The file was made by create_busy_world. It is never made again. */
TEST(a_version_1_save_opens_whole) {
    scree_world *world;
    assert_ok(scree_world_load(SAVES "/version-1.scree", NULL, &world, NULL));
    assert_int_equal(scree_world_seed(world), 5);
    assert_int_equal(scree_world_stats(world).steps, 12);
    assert_int_equal(scree_world_stats(world).flying_particles, 30);
    assert_int_equal(count_in(world, RECT(70, 0, 9, 9), scree_world_material(world, "water")), 81);
    static const struct {
        const char *name;
        uint64_t count;
    } expected[] = {{"stone", 4096}, {"sand", 600}, {"oil", 420}, {"wood", 661}, {"fire", 219}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(count_named(world, expected[i].name), expected[i].count);
    assert_int_equal(scree_world_hash(world), 0x7768230b699a358bu); /* Changes only with the hash function. */
    scree_world_destroy(world);
}

/* The file is of create_busy_world with a burning plank that is partly buried, a free slot, and a fresh cut
 * under a ledge. It is never made again. */
TEST(a_version_2_save_opens_whole) {
    scree_world *world;
    assert_ok(scree_world_load(SAVES "/version-2.scree", NULL, &world, NULL));
    const scree_body plank = scree_world_next_body(world, (scree_body){0});
    assert_true(plank.index == 1 && plank.generation == 1);
    const scree_body_info info = info_of(world, plank);
    assert_true(info.user_data == 77 && info.cell_count == 240 && info.pose.position.x == -30.5);
    assert_int_equal(count_named(world, "wood"), 901);
    assert_int_equal(scree_world_hash(world), 0xcb260594d647f88bu); /* Changes only with the hash function. */
    step(world, 1);
    assert_int_equal(count_events(world, SCREE_BODY_COLLAPSED), 1);
    assert_int_equal(
        scree_world_body_events(world).items[scree_world_body_events(world).count - 1].body.generation, 2);
    scree_world_destroy(world);
}

/* Puts a section with some tag before the last. */
static scree_status import_with_section(const char tag[4]) {
    enum { HEADER = 16 };
    scree_world *world = create(sized(9, 9)), *copy = NULL;
    tape saved = {0};
    assert_ok(scree_world_export(world, tape_sink(&saved), NULL));
    memcpy(saved.bytes + saved.count - HEADER, tag, 4);
    saved.bytes[saved.count - HEADER + 4] = 4;
    const struct {
        char content[4], tag[4];
        uint32_t bytes, guard[2];
    } rest = {{1, 2, 3, 4},
              {'D', 'O', 'N', 'E'},
              0,
              {(uint32_t)hash_with(0, 4), (uint32_t)(hash_with(0, 4) >> 32)}};
    tape_sink(&saved).write(&saved, &rest, sizeof rest);
    const scree_status status = scree_world_import(tape_source(&saved), NULL, &copy, NULL);
    scree_world_destroy(copy);
    scree_world_destroy(world);
    free(saved.bytes);
    return status;
}

TEST(an_unknown_section_is_skipped_only_if_it_is_optional) {
    assert_ok(import_with_section("note"));
    assert_int_equal(import_with_section("NOTE"), SCREE_BAD_DATA);
}

/* The file has a current, drift, data, particles and a body. It is never made again. */
TEST(a_version_3_save_opens_whole) {
    scree_world *world;
    assert_ok(scree_world_load(SAVES "/version-3.scree", NULL, &world, NULL));
    scree_cell_info cell;
    assert_ok(scree_world_get_cell(world, 80, 20, &cell));
    assert_true(cell.data == 5 && cell.body.generation && scree_world_stats(world).flying_particles);
    assert_true(scree_world_flow_at(world, 50, 52).x > 0);
    assert_int_equal(count_named(world, "water"), 1200);
    assert_int_equal(scree_world_hash(world), 0x63802db6016b6ae4u); /* Changes only with the hash function. */
    scree_world_destroy(world);
}

RUN_TESTS(T(a_version_3_save_opens_whole), T(an_unknown_section_is_skipped_only_if_it_is_optional),
          T(a_loaded_world_goes_on_bit_for_bit), T(a_save_brings_its_own_set_with_high_numbers),
          T(another_set_is_matched_by_name), T(every_cut_and_every_flipped_bit_is_refused),
          T(a_file_bounds_the_memory_that_it_takes), T(a_full_disk_or_a_kill_leaves_a_whole_save),
          T(a_version_2_save_opens_whole), T(a_version_1_save_opens_whole))
