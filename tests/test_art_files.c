/* Textures and colour pictures in files. */
#include "support.h"

#include <scree/io.h>

#include <sys/stat.h>
#include <unistd.h>

static scree_status paint_rows(void *width, int32_t first_row, int32_t row_count, uint8_t *pixels) {
    for (int32_t i = 0; i < *(int32_t *)width * row_count; i++)
        memcpy(pixels + 4 * i,
               (uint8_t[]){(uint8_t)(i % *(int32_t *)width), (uint8_t)(first_row + i / *(int32_t *)width), 99,
                           255},
               4);
    return SCREE_OK;
}

static void save_picture(const char *name, int32_t width, int32_t height) {
    assert_ok(scree_picture_save(scratch_path(name), width, height, paint_rows, &width, NULL));
}

static scree_status load_mod(const char *texture, scree_materials **set, scree_error *error) {
    char text[400];
    (void)mkdir(scratch_path("mod"), 0700);
    write_file(scratch_path("mod/a.yaml"), text,
               (size_t)snprintf(text, sizeof text, "materials:\n  stone:\n    texture: %s\n", texture));
    return scree_materials_load(scratch_path("mod/a.yaml"), set, error);
}

static uint32_t color_at(const scree_world *world, int32_t x, int32_t y) {
    uint32_t pixel;
    assert_ok(scree_world_render(world, &(scree_canvas){RECT(x, y, 1, 1), &pixel, 4, SCREE_BGRA, .flat = true,
                                                        .straight_alpha = true}));
    return pixel;
}

TEST(a_save_carries_its_textures) {
    static const struct {
        const char *texture;
        uint32_t color;
    } cases[] = {{"wall.png", 0xff030463},
                 {"{colors: ['#102030', '#40506080'], rows: ['01', '00']}", 0x80405060}};
    (void)mkdir(scratch_path("mod"), 0700);
    save_picture("mod/wall.png", 10, 70);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scree_world_def def = sized(100, 100);
        scree_materials *set;
        assert_ok(load_mod(cases[i].texture, &set, NULL));
        def.materials = set;
        scree_world *world = create(def), *loaded;
        scree_materials_destroy(set);
        fill(world, RECT(0, 0, 100, 100), STONE);
        assert_ok(scree_world_save(scratch_path("a.scree"), world, NULL));
        (void)remove(scratch_path("mod/wall.png"));
        assert_ok(scree_world_load(scratch_path("a.scree"), NULL, &loaded, NULL));
        assert_int_equal(color_at(loaded, 13, 74), cases[i].color);
        assert_int_equal(scree_world_hash(loaded), scree_world_hash(world));
        scree_world_destroy(loaded);
        scree_world_destroy(world);
    }
}

TEST(a_bad_texture_is_named_and_a_mod_stays_in_its_folder) {
    (void)mkdir(scratch_path("mod"), 0700);
    save_picture("secret.png", 2, 2);
    save_picture("mod/wide.png", 1025, 1);
    write_file(scratch_path("mod/text.png"), "words that are long enough to be taken for a header", 51);
    assert_int_equal(symlink("../secret.png", scratch_path("mod/link.png")), 0);
    assert_int_equal(mkfifo(scratch_path("mod/pipe.png"), 0600), 0);
    char whole[300];
    NAME(whole, scratch_path("secret.png"));
    const char *const bad[][2] = {{"lost.png", "line 3: cannot read the texture lost.png"},
                                  {"text.png", "text.png is not a PNG"},
                                  {"wide.png", "wide.png is 1025x1"},
                                  {"../secret.png", "outside"},
                                  {"..\\secret.png", "outside"},
                                  {"link.png", "link.png is outside"},
                                  {whole, "outside"},
                                  {"pipe.png", "not a plain file"},
                                  {"{colors: ['#102030'], rows: ['01']}", "the index of one"},
                                  {"{rows: ['102030ff', '10']}", "8 hexadecimal digits"}};
    scree_error error;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_int_not_equal(load_mod(bad[i][0], &(scree_materials *){0}, &error), SCREE_OK);
        assert_mentions(error.message, bad[i][1]);
    }
    static const char text[] = "materials: {stone: {texture: secret.png}}";
    assert_int_equal(scree_materials_parse(text, sizeof text - 1, &(scree_materials *){0}, &error),
                     SCREE_BAD_DATA);
    assert_mentions(error.message, "needs a material file");
}

TEST(a_colour_picture_must_fit) {
    save_picture("room.png", 30, 80);
    scree_world *world = create(sized(30, 80)), *other = create(sized(31, 80));
    fill(world, RECT(0, 0, 30, 80), STONE);
    assert_ok(scree_scene_load_colors(scratch_path("room.png"), world, NULL));
    assert_int_equal(color_at(world, 7, 77), 0xff074d63);
    scree_error error;
    assert_int_equal(scree_scene_load_colors(scratch_path("room.png"), other, &error), SCREE_BAD_DATA);
    assert_mentions(error.message, "room.png is 30x80, but its scene is 31x80");
    scree_prefab sprite;
    assert_ok(scree_prefab_create(30, 80, (scree_allocator){0}, &sprite));
    assert_ok(scree_prefab_load_colors(scratch_path("room.png"), &sprite, NULL));
    assert_int_equal(sprite.colors[77 * 30 + 7], 0x074d63);
    scree_prefab_destroy(&sprite);
    scree_world_destroy(other);
    scree_world_destroy(world);
}

TEST(a_file_keeps_a_name_and_a_key_that_a_later_default_has) {
    static const char text[] = "materials:\n  brick: {phase: powder, palette: '#11223344'}\n  tile: {phase: "
                               "solid, key: '#b5523b'}\n";
    scree_materials *set;
    assert_ok(scree_materials_parse(text, sizeof text - 1, &set, NULL));
    const scree_material_def *brick = scree_materials_get(set, scree_materials_find(set, "brick"));
    assert_true(!brick->pattern && !brick->rubble[0] && brick->key_color == 0x112233 &&
                brick->transparency[0] == 0xbb);
    scree_materials_destroy(set);
    static const char other[] = "materials:\n  tile: {phase: solid, key: '#b5523b'}\n";
    assert_ok(scree_materials_parse(other, sizeof other - 1, &set, NULL));
    assert_int_equal(scree_materials_find_key(set, 0xb5523b), scree_materials_find(set, "tile"));
    scree_materials_destroy(set);
}

RUN_TESTS(T(a_save_carries_its_textures), T(a_bad_texture_is_named_and_a_mod_stays_in_its_folder),
          T(a_colour_picture_must_fit), T(a_file_keeps_a_name_and_a_key_that_a_later_default_has))
