/* PNG scenes, and replacing a file safely. */
#include "support.h"

#include <scree/io.h>

#include <glob.h>
#include <signal.h>
#include <spng.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WIDTH = 37, HEIGHT = 131 };

static bool is_stone(int x, int y) {
    return hash_at(0, x, y) % 3 == 0;
}

/* Samples of 16 bits are in the host's order, as spng takes them. */
static void put_sample(uint8_t *row, int index, int depth, unsigned value) {
    if (depth == 16)
        memcpy(row + (size_t)2 * (size_t)index, &(uint16_t){(uint16_t)(value * 257)}, 2);
    else
        row[index * depth / 8] |= (uint8_t)(value << (8 - depth - index * depth % 8));
}

/* Stone, and transparent pixels of a colour that is no material's. */
static void write_png(const char *path, uint8_t type, uint8_t depth, uint8_t interlace) {
    static const int channel_counts[] = {1, 0, 3, 1, 2, 0, 4};
    const int channels = channel_counts[type];
    const size_t row_bytes = (size_t)(WIDTH * channels * depth + 7) / 8;
    uint8_t *image = allocate(row_bytes * HEIGHT);
    for (int y = 0; y < HEIGHT; y++)
        for (int i = 0; i < WIDTH * channels; i++) {
            bool stone = is_stone(i / channels, y), alpha = channels % 2 == 0 && i % channels == channels - 1;
            put_sample(image + (size_t)y * row_bytes, i, depth,
                       type == SPNG_COLOR_TYPE_INDEXED ? stone
                       : alpha                         ? stone * 255u
                       : stone                         ? 0x80
                                                       : 0x11);
        }
    FILE *file = fopen(path, "wb");
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    uint16_t clear = depth == 16 ? 0x1111 : 0x11;
    assert_int_equal(spng_set_png_file(png, file), 0);
    assert_int_equal(
        spng_set_ihdr(png, &(struct spng_ihdr){WIDTH, HEIGHT, depth, type, .interlace_method = interlace}),
        0);
    if (type == SPNG_COLOR_TYPE_INDEXED)
        assert_int_equal(spng_set_plte(png, &(struct spng_plte){2, {{1, 2, 3, 0}, {0x80, 0x80, 0x80, 0}}}),
                         0);
    if (channels % 2)
        assert_int_equal(spng_set_trns(png, &(struct spng_trns){clear, clear, clear, clear, 1, {0}}), 0);
    assert_int_equal(spng_encode_image(png, image, row_bytes * HEIGHT, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE),
                     0);
    spng_ctx_free(png);
    assert_int_equal(fclose(file), 0);
    free(image);
}

static scree_world *load(const char *path) {
    scree_world_def def = scree_world_def_default();
    scree_world *world = NULL;
    scree_error error;
    if (scree_scene_load(path, &def, &world, &error) != SCREE_OK) fail_msg("%s", error.message);
    return world;
}

static void refuses(const char *path, scree_status status, const char *cause) {
    scree_world_def def = scree_world_def_default();
    scree_world *world = NULL;
    scree_error error;
    assert_int_equal(scree_scene_load(path, &def, &world, &error), status);
    assert_mentions(error.message, path);
    assert_mentions(error.message, cause);
    assert_null(world);
}

TEST(every_colour_type_and_depth_loads_with_transparent_as_air) {
    static const uint8_t forms[][2] = {{0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1}, {3, 2},
                                       {3, 4}, {3, 8},  {4, 8}, {4, 16}, {6, 8}, {6, 16}};
    for (size_t i = 0; i < 2 * COUNT_OF(forms); i++) {
        write_png(scratch_path("form.png"), forms[i / 2][0], forms[i / 2][1], i % 2);
        scree_world *world = load(scratch_path("form.png"));
        for (int cell = 0; cell < WIDTH * HEIGHT; cell++)
            assert_int_equal(scree_world_get(world, cell % WIDTH, cell / WIDTH),
                             is_stone(cell % WIDTH, cell / WIDTH) ? STONE : AIR);
        scree_world_destroy(world);
    }
}

TEST(a_prefab_is_see_through_where_its_image_is) {
    write_png(scratch_path("prefab.png"), SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, 8, 0);
    scree_world *world = create(sized(1, 1));
    scree_prefab prefab;
    assert_ok(scree_prefab_load(scratch_path("prefab.png"), scree_world_materials(world), &prefab, NULL));
    for (int cell = 0; cell < WIDTH * HEIGHT; cell++)
        assert_int_equal(prefab.cells[cell],
                         is_stone(cell % WIDTH, cell / WIDTH) ? STONE : SCREE_NO_MATERIAL);
    scree_prefab_destroy(&prefab);
    scree_world_destroy(world);
}

TEST(a_saved_scene_loads_as_it_was) {
    scree_world *world = create(sized(203, 150));
    shuffle(world, RECT(0, 0, 203, 150), 1);
    assert_ok(scree_scene_save(scratch_path("scene.png"), world, RECT(-5, -5, 999, 999), NULL));
    scree_world *loaded = load(scratch_path("scene.png"));
    assert_int_equal(scree_world_hash(loaded), scree_world_hash(world));
    scree_world_destroy(loaded);
    scree_world_destroy(world);
}

static scree_status nearly_sand(void *context, int32_t first_row, int32_t row_count, uint8_t *pixels) {
    (void)context;
    memset(pixels, 0, (size_t)row_count * 10 * 4);
    if (first_row == 64) memcpy(pixels + (size_t)(6 * 10 + 3) * 4, (uint8_t[]){0xe1, 0xc0, 0x60}, 3);
    return SCREE_OK;
}

TEST(an_unknown_colour_is_named_with_its_place_and_the_nearest_material) {
    assert_ok(scree_picture_save(scratch_path("typo.png"), 10, 100, nearly_sand, NULL, NULL));
    refuses(scratch_path("typo.png"), SCREE_BAD_DATA,
            "#e1c060 at (3, 70) is no material's key; the nearest is sand, #e0c060");
}

TEST(a_missing_cut_off_or_damaged_file_is_refused) {
    refuses(scratch_path("missing.png"), SCREE_SYSTEM_ERROR, "No such file");
    refuses(scratch_path(""), SCREE_SYSTEM_ERROR, "directory");
    write_file(scratch_path("text.png"), "This is not a picture, though it is long enough to be one.", 58);
    refuses(scratch_path("text.png"), SCREE_BAD_DATA, "not a PNG");
    for (uint8_t interlace = 0; interlace < 2; interlace++) {
        write_png(scratch_path("whole.png"), SPNG_COLOR_TYPE_INDEXED, 1, interlace);
        size_t size;
        char *bytes = read_file(scratch_path("whole.png"), &size);
        /* The last four bytes are the checksum of an empty chunk, so nothing is missing without them. */
        for (size_t cut = 0; cut < size - 4; cut += cut < 60 || cut > size - 40 ? 1 : 17) {
            write_file(scratch_path("cut.png"), bytes, cut);
            refuses(scratch_path("cut.png"), SCREE_BAD_DATA, "cut off");
        }
        bytes[size / 2] ^= 4;
        write_file(scratch_path("damaged.png"), bytes, size);
        refuses(scratch_path("damaged.png"), SCREE_BAD_DATA, "damaged");
        free(bytes);
    }
}

TEST(an_oversized_image_is_refused_from_its_header) {
    FILE *file = fopen(scratch_path("huge.png"), "wb");
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    assert_int_equal(spng_set_png_file(png, file), 0);
    assert_int_equal(
        spng_set_ihdr(png, &(struct spng_ihdr){16385, 16384, 8, .color_type = SPNG_COLOR_TYPE_TRUECOLOR}), 0);
    assert_int_equal(spng_encode_chunks(png), 0);
    spng_ctx_free(png);
    assert_int_equal(fclose(file), 0);
    refuses(scratch_path("huge.png"), SCREE_TOO_LARGE, "16385x16384 is too large");
}

TEST(a_failed_write_leaves_the_old_file_whole) {
    scree_world *world = create_scene("mixed", sized(400, 400));
    write_file(scratch_path("kept.png"), "old", 3);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    (void)signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){20000, usual.rlim_max});
    scree_error error;
    scree_status status =
        scree_scene_save(scratch_path("kept.png"), world, scree_world_bounds(world), &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(status, SCREE_SYSTEM_ERROR);
    assert_mentions(error.message, "kept.png: File too large");
    char *content = read_file(scratch_path("kept.png"), NULL);
    assert_string_equal(content, "old");
    glob_t strays;
    assert_int_equal(glob(scratch_path("kept.png?*"), 0, NULL, &strays), GLOB_NOMATCH);
    free(content);
    scree_world_destroy(world);
}

TEST(replacing_keeps_a_link_and_the_files_mode) {
    scree_world *world = create(sized(4, 4));
    write_file(scratch_path("private.png"), "old", 3);
    assert_true(chmod(scratch_path("private.png"), 0600) == 0 &&
                symlink("private.png", scratch_path("link.png")) == 0);
    assert_ok(scree_scene_save(scratch_path("link.png"), world, scree_world_bounds(world), NULL));
    struct stat status;
    assert_true(lstat(scratch_path("link.png"), &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat(scratch_path("private.png"), &status) == 0 && (status.st_mode & 0777) == 0600 &&
                status.st_size > 3);
    scree_world_destroy(world);
}

TEST(any_amount_of_metadata_is_passed_over) {
    enum { HEADER_BYTES = 33 };
    static const char comment[] = "\0\0\0\3tEXta\0b\xdc\x49\xa2\x3b";
    size_t count;
    write_png(scratch_path("plain.png"), SPNG_COLOR_TYPE_INDEXED, 8, 0);
    char *plain = read_file(scratch_path("plain.png"), &count);
    tape wordy = {0};
    const scree_sink out = tape_sink(&wordy);
    out.write(&wordy, plain, HEADER_BYTES);
    for (int i = 0; i < 5000; i++) out.write(&wordy, comment, sizeof comment - 1);
    out.write(&wordy, plain + HEADER_BYTES, count - HEADER_BYTES);
    write_file(scratch_path("wordy.png"), wordy.bytes, wordy.count);
    scree_world *one = load(scratch_path("plain.png")), *other = load(scratch_path("wordy.png"));
    assert_int_equal(scree_world_hash(one), scree_world_hash(other));
    scree_world_destroy(one);
    scree_world_destroy(other);
    free(plain);
    free(wordy.bytes);
}

TEST(a_pixel_is_matter_from_half_opaque_at_every_depth) {
    for (uint8_t depth = 8; depth <= 16; depth += 8) {
        const uint8_t narrow[] = {0x80, 1, 0x80, 127, 0x80, 128, 0x80, 254};
        const uint16_t wide[] = {0x8080, 300, 0x8080, 0x7fff, 0x8080, 0x8000, 0x8080, 0xff00};
        FILE *file = fopen(scratch_path("faint.png"), "wb");
        spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
        assert_true(!spng_set_png_file(png, file) &&
                    !spng_set_ihdr(png, &(struct spng_ihdr){4, 1, depth,
                                                            .color_type = SPNG_COLOR_TYPE_GRAYSCALE_ALPHA}) &&
                    !spng_encode_image(png, depth == 8 ? (const void *)narrow : wide, depth, SPNG_FMT_PNG,
                                       SPNG_ENCODE_FINALIZE));
        spng_ctx_free(png);
        assert_int_equal(fclose(file), 0);
        scree_world *world = load(scratch_path("faint.png"));
        for (int32_t x = 0; x < 4; x++) assert_int_equal(scree_world_get(world, x, 0), x < 2 ? AIR : STONE);
        scree_world_destroy(world);
    }
}

RUN_TESTS(T(any_amount_of_metadata_is_passed_over), T(a_pixel_is_matter_from_half_opaque_at_every_depth),
          T(every_colour_type_and_depth_loads_with_transparent_as_air),
          T(a_prefab_is_see_through_where_its_image_is), T(a_saved_scene_loads_as_it_was),
          T(an_unknown_colour_is_named_with_its_place_and_the_nearest_material),
          T(a_missing_cut_off_or_damaged_file_is_refused), T(an_oversized_image_is_refused_from_its_header),
          T(a_failed_write_leaves_the_old_file_whole), T(replacing_keeps_a_link_and_the_files_mode))
