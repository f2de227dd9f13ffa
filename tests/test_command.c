/* The scree command. */
#include "command.h"
#include "rigid_support.h"

#include <scree/io.h>

static void assert_file_has(const char *name, size_t offset, const char *bytes, size_t count) {
    size_t size;
    char *content = read_file(scratch_path(name), &size);
    assert_true(size >= offset + count);
    assert_memory_equal(content + offset, bytes, count);
    free(content);
}

TEST(help_and_info_describe_what_there_is) {
    prints("--help", "run");
    prints("run --help", "hourglass");
    prints("info", "#e0c060  sand");
    prints("info --json", "\"simd\": [\"portable\"");
}

TEST(a_dump_runs_as_the_scene_that_it_came_from) {
    prints("run layers --size 150x90 --steps 0 --dump start.png", "0 steps of 150x90");
    scree_world *world = create_scene("layers", sized(150, 90));
    step(world, 50);
    char expected[64];
    (void)snprintf(expected, sizeof expected, "{\"hash\": \"%016llx\"",
                   (unsigned long long)scree_world_hash(world));
    prints("run start.png --steps 50 --threads 3 --simd portable --json", expected);
    (void)snprintf(expected, sizeof expected, "\"sand\": %d,", (int)count_all(world, SAND));
    assert_mentions(output, expected);
    scree_world_destroy(world);
}

TEST(a_saved_world_resumes) {
    char hash[32];
    prints("run forest --size 200x150 --steps 60 --json", "hash");
    (void)snprintf(hash, sizeof hash, "%.26s", output);
    prints("run forest --size 200x150 --steps 25 --save half", "saved half");
    prints("run half --steps 35 --threads 3 --json", hash);
    fails("run half --seed 2", 2, "its own seed");
}

TEST(every_scene_runs_at_any_size) {
    for (size_t i = 0; scene_at(i); i++)
        for (int side = 1; side < 200; side += 97) {
            char line[96];
            (void)snprintf(line, sizeof line, "run %s --size %dx%d --steps 5", scene_at(i)->name, side, side);
            prints(line, "5 steps");
        }
}

TEST(pictures_have_their_format_and_scale) {
    prints("run cascade --size 100x60 --steps 9 --scale 2 --out film.GIF", "wrote film.GIF");
    assert_file_has("film.GIF", 0, "GIF89a\xc8\0\x78\0", 10);
    prints("run cascade --size 100x60 --steps 9 --scale 2 --out last.png", "wrote last.png");
    assert_file_has("last.png", 12, "IHDR\0\0\0\xc8\0\0\0\x78", 12);
}

TEST(a_cave_goes_from_text_through_filters_to_every_format) {
    static const char rooms[] = "\xef\xbb\xbf#########\r\n#..###.##\r\n#..###.#.\r\n#########\r\n\r\n";
    write_file(scratch_path("rooms.txt"), rooms, sizeof rooms - 1);
    prints("cave --from rooms.txt --rounds 0", "#########\n#..######\n#..######\n#########\n");
    prints("cave --from rooms.txt --rounds 0 --remove-small 2 --join",
           "#########\n#......##\n#..###.##\n#########\n");
    prints("cave --from rooms.txt --rounds 0 --join --remove-small 2 --json",
           "\"regions\": 1, \"open\": 11,");
    prints("cave --from rooms.txt --rounds 0 --keep-all --out rooms.png --colors keys", "");
    prints("run rooms.png --steps 0 --json", "\"air\": 7, \"stone\": 29,");
    prints("cave --preset wide --scale 2 --out wide.gif", "");
    assert_file_has("wide.gif", 0, "GIF89a\x36\0\x10\0", 10);
    prints("cave --size 20x10 --keep-all --colors regions --out regions.png", "");
    assert_file_has("regions.png", 12, "IHDR\0\0\0\x14\0\0\0\x0a", 12);
    prints("cave --lakes 6", "~~");
    prints("cave --size 3x1 --wall-chance 0 --rounds 0", "...\n");

    write_file(scratch_path("ragged.txt"), "##\n#\n", 5);
    fails("cave --from ragged.txt --out rooms.txt", 1, "ragged.txt: line 2 has 1 cells");
    assert_file_has("rooms.txt", 0, rooms, sizeof rooms - 1);
    fails("cave --rule B3", 2, "not a rule");
    fails("cave --fill 55", 2, "from 0 to 1");
    fails("cave --rule lake --erode 3", 2, "--rule cannot go with --erode");
    fails("cave --size 40000x5", 1, "at most 32768x32768");
    fails("cave --fill 0.1", 1, "raise the open chance");
}

TEST(materials_are_listed_exported_checked_and_run) {
    prints("materials", "any molten under any wet -> basalt + steam");
    prints("materials --out all.yaml", "");
    prints("materials all.yaml --check", "ok: 33 materials");
    write_file(scratch_path("ooze.yaml"), "materials: {ooze: {parent: oil}}", 32);
    prints("materials ooze.yaml --export", "  ooze:\n    phase: liquid");
    prints("run dam --steps 1 --materials ooze.yaml --json", "\"ooze\": 0");
    write_file(scratch_path("bare.yaml"), "extends: nothing", 16);
    fails("run dam --materials bare.yaml", 1, "needs a material named 'water'");
    write_file(scratch_path("typo.yaml"), "\nmaterial:", 10);
    fails("materials typo.yaml --out all.yaml", 1, "typo.yaml: line 2: unknown key");
    assert_file_has("all.yaml", 0, "extends: nothing", 16);
}

TEST(a_wrong_call_exits_with_2_and_a_failure_with_1) {
    fails("", 2, "usage");
    fails("walk", 2, "unknown command 'walk'");
    fails("run", 2, "needs SCENE");
    fails("run mixed extra", 2, "unexpected argument 'extra'");
    fails("run mixed --steps", 2, "--steps needs a value");
    fails("run mixed --steps -1", 2, "--steps takes a whole number");
    fails("run mixed --threads 0", 2, "from 1 to 256");
    fails("run mixed --size 0x5", 2, "such as 640x360");
    fails("run mixed --simd mmx", 2, "unknown instruction set");
    fails("run mixed --out a.jpg", 2, ".png or .gif");
    fails("run mixed --fast", 2, "unknown option --fast");
    fails("run mixxed", 1, "neither a file nor a built-in scene");
    fails("run gone.png", 1, "cannot read gone.png");
    fails("run mixed --size 99999x99999", 1, "too large");
    fails("run mixed --steps 99999999 --out nowhere/a.png", 1, "cannot write nowhere/a.png");
}

TEST(no_output_replaces_another_or_an_input) {
    prints("run dam --size 40x30 --steps 1 --dump level.png", "1 steps");
    assert_true(symlink("fresh.png", "alias.png") == 0 && symlink("both.svg", "twin.json") == 0);
    fails("run dam --out fresh.png --dump ./fresh.png", 2, "--out and --dump are the same file");
    fails("run dam --save alias.png --dump fresh.png", 2, "--dump and --save are the same file");
    fails("run level.png --out level.png", 2, "--out and the scene are the same file");
    fails("run level.png --save level.png", 2, "--save and the scene are the same file");
    fails("stress --chart both.svg --trace twin.json", 2, "the same file");
    prints("run level.png --steps 1 --dump level.png", "1 steps");
}

TEST(a_dump_has_the_held_cells_too) {
    for (int has_room = 0; has_room < 2; has_room++) {
        scree_world *world = create(sized(100, 60 + has_room));
        fill(world, RECT(0, 0, 100, 60), STONE);
        fill(world, RECT(10, 10, 80, 40), WATER);
        add_box(world, 9, 9, "metal", POSE(50, 30, 0));
        settle(world, 100);
        assert_ok(scree_world_save(scratch_path("tank.scree"), world, NULL));
        scree_world_destroy(world);
        if (!has_room) fails("run tank.scree --steps 0 --dump tank.png", 1, "more matter than cells");
    }
    assert_int_equal(scree("run tank.scree --steps 0 --dump tank.png"), 0);
    assert_mentions(errors, "81 held or hidden cells");
    prints("run tank.png --steps 0 --json", "\"water\": 3200,");
}

TEST(a_cave_with_lakes_can_be_read_again) {
    prints("cave --seed 3 --lakes 3 --out lakes.txt", "");
    char *text = read_file("lakes.txt", NULL);
    assert_non_null(strchr(text, '~'));
    for (char *lake; (lake = strchr(text, '~'));) *lake = '.';
    prints("cave --from lakes.txt --rounds 0 --keep-all", text);
    free(text);
}

RUN_TESTS(T(no_output_replaces_another_or_an_input), T(a_dump_has_the_held_cells_too),
          T(a_cave_with_lakes_can_be_read_again), T(help_and_info_describe_what_there_is),
          T(a_dump_runs_as_the_scene_that_it_came_from), T(a_saved_world_resumes),
          T(every_scene_runs_at_any_size), T(pictures_have_their_format_and_scale),
          T(a_cave_goes_from_text_through_filters_to_every_format),
          T(materials_are_listed_exported_checked_and_run), T(a_wrong_call_exits_with_2_and_a_failure_with_1))
