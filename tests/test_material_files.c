/* Material files, and loading one into a running world. */
#include "support.h"

#include <scree/io.h>

static scree_materials *parse(const char *text) {
    scree_materials *set = NULL;
    scree_error error;
    if (scree_materials_parse(text, strlen(text), &set, &error) != SCREE_OK) fail_msg("%s", error.message);
    return set;
}

static const scree_material_def *def_of(const scree_materials *set, const char *name) {
    return scree_materials_get(set, scree_materials_find(set, name));
}

static void refuses(const char *text, const char *cause) {
    scree_materials *set = NULL;
    scree_error error;
    assert_int_not_equal(scree_materials_parse(text, strlen(text), &set, &error), SCREE_OK);
    assert_mentions(error.message, cause);
    assert_null(set);
}

static char *export_text(const scree_materials *set) {
    char *text;
    size_t bytes;
    FILE *stream = open_memstream(&text, &bytes);
    assert_ok(scree_materials_write(set, stream, NULL));
    assert_int_equal(fclose(stream), 0);
    return text;
}

TEST(a_file_extends_the_defaults_and_inherits_in_any_order) {
    scree_materials *set =
        parse("materials:\n"
              "  brine: {parent: slime, density: 1200, user_data: 0xffffffffff}\n"
              "  slime: {parent: water, viscosity: 0.5, palette: ['#102030', 405060], tags: [wet, alive]}\n"
              "  grit: {parent: stone, phase: powder}\n"
              "  sand: {repose: 30}\n");
    assert_int_equal(scree_materials_count(set), scree_materials_def_default().material_count + 3);
    const scree_material_def *brine = def_of(set, "brine");
    assert_true(brine->phase == SCREE_PHASE_LIQUID && brine->density == 1200 && brine->viscosity == 0.5f &&
                brine->douses);
    assert_true(brine->palette[1] == 0x405060 && brine->user_data == 0xffffffffff &&
                brine->key_color == 0x102030);
    assert_true(scree_materials_has_tag(set, scree_materials_find(set, "brine"), "Alive"));
    assert_false(scree_materials_has_tag(set, WATER, "alive"));
    assert_true(scree_materials_has_tag(set, scree_materials_find(set, "grit"), "powder"));
    assert_true(def_of(set, "sand")->repose_degrees == 30 && def_of(set, "sand")->key_color == 0xe0c060);
    scree_materials_destroy(set);
}

TEST(a_file_reads_the_same_as_people_save_it) {
    static const char *const forms[] = {
        "extends: nothing\nmaterials:\n  goo:\n    phase: liquid\n    reach: 4\n    key: '#aabbcc'\n    "
        "douses: true\n    tags: [a, b]\n",
        "\xef\xbb\xbf---\r\nExtends: NOTHING\r\n\r\nMaterials:\r\n  goo:  # Ours.\r\n    Phase: Liquid\r\n   "
        " REACH: 4.0\r\n    key: 0xAABBCC\r\n    douses: Yes\r\n    tags: a, b\r\nreactions:\r\n---\r\n",
        "{\"extends\": \"nothing\", \"materials\": {\"goo\": {\"phase\": \"liquid\", \"reach\": 4, \"key\": "
        "\"#aabbcc\", \"douses\": true, \"tags\": [\"a\", \"b\"]}}}"};
    char *texts[COUNT_OF(forms)];
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        scree_materials *set = parse(forms[i]);
        assert_int_equal(scree_materials_count(set), 2);
        texts[i] = export_text(set);
        assert_string_equal(texts[i], texts[0]);
        scree_materials_destroy(set);
    }
    assert_mentions(texts[0], "reach: 4\n    tags: [a, b]\n    douses: true");
    for (size_t i = 0; i < COUNT_OF(forms); i++) free(texts[i]);
}

TEST(an_error_gives_the_line_and_the_cause) {
    static const char *const bad[][2] = {
        {"", "line 1: the file is empty"},
        {"materals:\n", "line 1: unknown key 'materals'; did you mean 'materials'?"},
        {"materials:\n  a:\n    phase: solid\n    densty: 3\n",
         "line 4: unknown key 'densty'; did you mean 'density'?"},
        {"materials:\n  a:\n    phase: liqid\n", "line 3: unknown phase 'liqid'; did you mean 'liquid'?"},
        {"materials:\n  a:\n    parent: watr\n", "line 3: unknown parent 'watr'; did you mean 'water'?"},
        {"materials:\n  a:\n    density: 3\n", "line 2: material 'a' needs a phase or a parent"},
        {"materials:\n  a: {phase: gas}\n  A: {phase: gas}\n",
         "line 3: material 'A' is defined twice, first at line 2"},
        {"materials:\n  a:\n    phase: gas\n    key: '#e0c060'\n",
         "line 4: material 'a': 'sand' has the key colour #e0c060 too"},
        {"materials:\n  sand:\n    key: '#2060e0'\n", "line 3: material 'water': 'sand' has the key colour"},
        {"materials:\n  a:\n    phase: gas\n    key: #e0c060\n",
         "line 4: key has no colour; put quotes around it"},
        {"materials:\n  a: {parent: b}\n  b: {parent: c}\n  c: {parent: a}\n",
         "line 4: a cycle of parents: 'c' inherits from 'a'"},
        {"materials:\n  water:\n    glow: 0\n    reach: 33\n",
         "line 4: material 'water': reach must be from 1 to 32"},
        {"materials:\n  water:\n    viscosity: 0,5\n",
         "line 3: viscosity must be a number such as 0.25, not '0,5'"},
        {"materials:\n  water:\n    viscosity: nan\n",
         "line 3: material 'water': viscosity must be from 0 to 0.99"},
        {"materials:\n  wood:\n    fuel: -1\n", "line 3: fuel must be a whole number"},
        {"materials:\n  wood:\n    ash: ahs\n",
         "line 3: material 'wood': there is no material 'ahs'; did you mean"},
        {"materials:\n  wood:\n    fuel: 1\n    fuel: 2\n", "line 4: 'fuel' is given twice"},
        {"materials:\n\twood:\n", "from line 2; use spaces, not tabs"},
        {"materials:\n  - wood\n", "line 2: materials must be lines of 'name: value'"},
        {"materials:\n  \"a\\e[2Jb\": {phase: gas}\n", "line 2: material 'a?[2Jb': name must be"},
        {"reactions:\n- inputs: [sand, any wett]\n  outputs: [air, same]\n",
         "line 2: reaction of sand and any wett: no material has the tag 'wett'; did you mean 'wet'?"},
        {"reactions:\n- inputs: [sand, wet]\n  outputs: [air, same]\n", "did you mean 'any wet'?"},
        {"reactions:\n- inputs: [sand, oil]\n  outputs: [air, same]\n  chance: 2\n",
         "line 4: reaction of sand and oil: chance must be"},
        {"reactions:\n- inputs: [sand]\n", "line 2: reaction of sand: it changes neither input"},
        {"reactions:\n- outputs: [sand]\n", "line 2: a reaction needs inputs"},
        {"reactions:\n- inputs: [sand, oil, gas, air]\n", "line 2: a reaction has one to three inputs"},
        {"reactions:\n- inputs: [sand, oil, gas]\n  outputs: [air, air]\n",
         "line 3: a reaction needs an output for each input"},
        {"reactions:\n- inputs: [sand]\n  outputs: [air]\n  patch: 16\n",
         "line 4: reaction of sand: patch must be"},
        {"reactions:\n- inputs: [sand]\n  choices:\n  - {outputs: [air], weight: 0}\n",
         "line 4: reaction of sand: choices must be"},
        {"reactions:\n- inputs: [sand, oil]\n  velocity: 3\n", "line 3: velocity needs two numbers"},
        {"reactions:\n- inputs: [plant, air]\n  outputs: [same, sand]\n  max_growth: 3\n",
         "line 4: reaction of plant and air: only solids count"},
        {"reactions:\n- inputs: [ice]\n  outputs: [air]\n  min_temperature: 9\n  max_temperature: 8\n",
         "line 5: reaction of ice: max_temperature is below"},
        {"materials:\n  metal:\n    glow: 0\n    temperature: 3001\n",
         "line 4: material 'metal': temperature must be from -273 to 3000"},
        {"materials:\n  water:\n    glow: 0\n    freezes_at: -5\n    temperature: -9\n",
         "line 4: material 'water': its temperature, -9, is already past freezes_at"},
        {"materials:\n  stone:\n    melts_to: lava\n",
         "line 3: material 'stone': melts_to needs a conductivity"},
        {"materials:\n  metal:\n    capacity: 9\n    melts_at: 2000\n    melts_to: lava\n",
         "line 4: material 'metal': it cannot hold the heat"},
        {"materials:\n  water:\n    temperature: 20\n    freezes_at: 10\n",
         "line 4: material 'water': a cycle of thresholds could never settle"},
        {"materials:\n  sand:\n    pulse_period: 30\n",
         "line 3: material 'sand': pulse_period needs a charge_speed"},
        {"materials:\n  sand:\n    wind: [1, 0]\n", "line 3: material 'sand': wind is for air alone"},
        {"reactions:\n- inputs: [air, air]\n  outputs: [sand, same]\n", "one input must be matter"},
        {"materials: {}\n---\nmaterials: {}\n", "line 3: a second document"},
        {"# caf\xe9\n\n", "save the file as UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) refuses(bad[i][0], bad[i][1]);
}

static char *repeated(const char *head, const char *before, const char *after, int count) {
    char *text;
    size_t bytes;
    FILE *stream = open_memstream(&text, &bytes);
    (void)fputs(head, stream);
    for (int i = 0; i < count; i++) (void)fprintf(stream, "%s%d%s%d}\n", before, i, after, i + 1);
    assert_int_equal(fclose(stream), 0);
    return text;
}

TEST(hostile_files_are_refused) {
    char *text = allocate(SCREE_MAX_MATERIAL_FILE_BYTES + 1);
    memset(text, '[', SCREE_MAX_MATERIAL_FILE_BYTES);
    refuses(text, "line 1: nested more than 32 deep");
    text[SCREE_MAX_MATERIAL_FILE_BYTES] = ' ';
    refuses(text, "at most 16 MB");
    free(text);
    refuses(
        "materials:\n  a: {phase: gas, tags: &a [x, x, x]}\n  b: {phase: gas, tags: &b [*a, *a, *a, *b]}\n",
        "a tag must be a single value");
    text = repeated("materials:\n", "  m", ": &a {glow: ", 5000);
    refuses(text, "more than 4096 anchors");
    free(text);
}

TEST(the_largest_set_loads_as_one_chain_of_parents_and_no_larger) {
    char *text = repeated("extends: nothing\nmaterials:\n  m4094: {phase: powder, hardness: 77}\n", "  m",
                          ": {parent: m", 4094);
    scree_materials *set = parse(text);
    assert_int_equal(scree_materials_count(set), SCREE_MAX_MATERIALS);
    assert_int_equal(def_of(set, "m0")->hardness, 77);
    scree_materials_destroy(set);
    free(text);
    text = repeated("extends: nothing\nmaterials:\n", "  m", ": {parent: m", 4096);
    refuses(text, "line 4098: a set has at most 4096 materials");
    free(text);
}

static void play_showcase(scree_world *world, int steps) {
    for (int i = 0; i < steps; i++) {
        assert_ok(scene_feed(scene_find("showcase"), world, NULL));
        step(world, 1);
    }
}

TEST(the_exported_defaults_behave_exactly_as_the_defaults) {
    scree_world *usual = create_scene("showcase", sized(320, 180));
    char *text = export_text(scree_world_materials(usual));
    scree_materials *set = parse(text);
    char *again = export_text(set);
    assert_string_equal(again, text);
    scree_world_def def = sized(320, 180);
    def.materials = set;
    scree_world *loaded = create_scene("showcase", def);
    play_showcase(usual, 600);
    play_showcase(loaded, 600);
    assert_int_equal(scree_world_hash(loaded), scree_world_hash(usual));

    assert_ok(scree_world_set_materials(loaded, set, NULL)); /* In mid-fall and mid-fire. */
    assert_int_equal(scree_world_hash(loaded), scree_world_hash(usual));
    free(text);
    free(again);
    scree_materials_destroy(set);
    scree_world_destroy(usual);
    scree_world_destroy(loaded);
}

TEST(a_running_world_takes_a_changed_set_by_name) {
    scree_world *world = create(sized(200, 128));
    fill(world, RECT(0, 0, 64, 64), STONE);
    fill(world, RECT(0, 100, 200, 28), WATER);
    settle(world, 2);
    const uint64_t before = scree_world_hash(world);
    scree_materials *lacking = parse("extends: nothing\nmaterials:\n  stone: {phase: solid}\n");
    scree_error error;
    assert_int_equal(scree_world_set_materials(world, lacking, &error), SCREE_BAD_ARGUMENT);
    assert_mentions(error.message, "cells of 'water'");
    assert_int_equal(scree_world_hash(world), before);

    scree_materials *melted = parse("extends: nothing\nmaterials:\n  Water: {phase: liquid}\n  new: {phase: "
                                    "gas}\n  stone: {phase: liquid, density: 2000}\n");
    assert_ok(scree_world_set_materials(world, melted, NULL));
    scree_materials_destroy(melted);
    scree_materials_destroy(lacking);
    settle(world, 3000);
    assert_int_equal(count_all(world, scree_world_material(world, "water")), 200 * 28);
    assert_int_equal(count_in(world, RECT(0, 106, 200, 22), scree_world_material(world, "stone")), 64 * 64);
    scree_world_destroy(world);
}

static uint64_t left_beside(const scree_materials *set, const char *name, const char *other) {
    scree_world_def def = sized(8, 8);
    def.materials = set;
    scree_world *world = create(def);
    fill_named(world, RECT(0, 0, 8, 8), other);
    fill_named(world, RECT(0, 7, 8, 1), name);
    step(world, 400);
    const uint64_t left = count_named(world, name);
    scree_world_destroy(world);
    return left;
}

TEST(a_child_has_the_reactions_that_name_its_parent_unless_it_says_not) {
    scree_materials *written = parse(
        "materials:\n  pink: {parent: red}\n  red: {parent: tnt}\n  dud: {parent: tnt, reacts_as: null}\n"
        "  damp: {parent: dud}\n  blue: {parent: ice}\n  mud: {parent: sand}\n"
        "reactions:\n  - {inputs: [sand, water], outputs: [mud, air]}\n");
    char *text = export_text(written);
    scree_materials *sets[] = {written, parse(text)};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(left_beside(sets[i], "red", "lava"), 0);
        assert_int_equal(left_beside(sets[i], "pink", "lava"), 0);
        assert_int_equal(left_beside(sets[i], "dud", "lava"), 8);
        assert_int_equal(left_beside(sets[i], "damp", "lava"), 8);
        assert_between(left_beside(sets[i], "blue", "salt"), 0, 2);
        assert_int_equal(left_beside(sets[i], "water", "mud"), 8);
        scree_materials_destroy(sets[i]);
    }
    free(text);
    refuses("materials:\n  a: {phase: solid, reacts_as: b}\n  b: {phase: solid, reacts_as: a}\n",
            "leads back");
    refuses("materials:\n  a: {phase: solid, reacts_as: air}\n",
            "line 2: material 'a': matter cannot react as air");
}

TEST(an_export_keeps_its_types_in_any_yaml_reader) {
    scree_materials *set =
        parse("materials:\n  no: {parent: sand, tags: [On, '1e3', '2020-01-01', y, nose], density: 1000000}\n"
              "  0x10: {phase: solid}\nreactions:\n  - {inputs: [no, air], outputs: [0x10, same], chance: "
              "0.00001}\n");
    char *text = export_text(set);
    static const char *const parts[] = {"\n  \"no\":", "[\"On\", \"1e3\", \"2020-01-01\", \"y\", nose]",
                                        "density: 1.0e+06", "chance: 1.0e-05", "[\"0x10\", same]"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) assert_mentions(text, parts[i]);
    free(text);
    scree_materials_destroy(set);
}

TEST(every_key_of_the_workshop_survives_an_export) {
    scree_materials *set;
    assert_ok(scree_materials_load(EXAMPLES "/workshop.yaml", &set, NULL));
    char *text;
    size_t bytes;
    FILE *stream = open_memstream(&text, &bytes);
    assert_ok(scree_materials_write(set, stream, NULL));
    assert_int_equal(fclose(stream), 0);
    scree_materials *again = parse(text);
    const scree_materials_def one = scree_materials_describe(set), other = scree_materials_describe(again);
    assert_int_equal(one.reaction_count, other.reaction_count);
    assert_memory_equal(one.reactions, other.reactions, one.reaction_count * sizeof *one.reactions);
    for (uint32_t i = 0; i < one.material_count; i++)
        assert_memory_equal(&one.materials[i].temperature, &other.materials[i].temperature,
                            sizeof *one.materials - offsetof(scree_material_def, temperature));
    assert_int_equal(one.reactions[one.reaction_count - 1].max_growth, 40);
    free(text);
    scree_materials_destroy(set);
    scree_materials_destroy(again);
}

TEST(only_a_near_miss_gets_a_suggestion) {
    refuses("materials:\n  sand: {wallpaper: a.png}\n",
            "unknown key 'wallpaper'; the choices are parent, phase,");
    refuses("materials:\n  sand: {rubble: snad}\n", "did you mean 'sand'?");
    scree_error error;
    static const char far[] = "materials:\n  sand: {rubble: plutonium}\n";
    assert_int_equal(scree_materials_parse(far, sizeof far - 1, &(scree_materials *){0}, &error),
                     SCREE_BAD_DATA);
    assert_null(strstr(error.message, "did you mean"));
}

RUN_TESTS(T(every_key_of_the_workshop_survives_an_export),
          T(a_child_has_the_reactions_that_name_its_parent_unless_it_says_not),
          T(an_export_keeps_its_types_in_any_yaml_reader), T(only_a_near_miss_gets_a_suggestion),
          T(a_file_extends_the_defaults_and_inherits_in_any_order),
          T(a_file_reads_the_same_as_people_save_it), T(an_error_gives_the_line_and_the_cause),
          T(hostile_files_are_refused), T(the_largest_set_loads_as_one_chain_of_parents_and_no_larger),
          T(the_exported_defaults_behave_exactly_as_the_defaults),
          T(a_running_world_takes_a_changed_set_by_name))
