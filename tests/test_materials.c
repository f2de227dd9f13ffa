/* Material sets made through the API. */
#include "support.h"

#include <math.h>
#include <stdio.h>

TEST(names_ignore_case_and_the_basics_come_first) {
    scree_world *world = create(sized(1, 1));
    static const char *const names[] = {"air", "Stone", "SAND", "water", "oil", "gas"};
    for (size_t i = 0; i < COUNT_OF(names); i++) assert_int_equal(scree_world_material(world, names[i]), i);
    assert_int_equal(scree_world_material(world, "san"), SCREE_NO_MATERIAL);
    scree_world_destroy(world);
}

static void refuses(scree_material_def added, const char *cause) {
    scree_material_def defs[BASIC_MATERIALS + 1];
    memcpy(defs, scree_materials_def_default().materials, BASIC_MATERIALS * sizeof *defs);
    defs[BASIC_MATERIALS] = added;
    scree_materials *set = NULL;
    scree_error error;
    assert_int_equal(
        scree_materials_create(&(scree_materials_def){.materials = defs, .material_count = COUNT_OF(defs)},
                               &set, &error),
        SCREE_BAD_ARGUMENT);
    assert_mentions(error.message, cause);
    assert_null(set);
}

static scree_material_def named(scree_phase phase, uint32_t number) {
    scree_material_def def = scree_material_def_default(phase);
    (void)snprintf(def.name, sizeof def.name, "m%u", number);
    def.key_color = number;
    return def;
}

#define REFUSES(phase, change, cause)                                                                        \
    do {                                                                                                     \
        scree_material_def def = named(phase, 1);                                                            \
        change;                                                                                              \
        refuses(def, cause);                                                                                 \
    } while (0)

TEST(a_bad_material_is_refused_with_its_cause) {
    REFUSES(SCREE_PHASE_SOLID, memcpy(def.name, "Sand", 5), "'Sand': it is defined twice");
    REFUSES(SCREE_PHASE_SOLID, def.name[0] = '"', "name must be");
    REFUSES(SCREE_PHASE_SOLID, memset(def.name, 'a', sizeof def.name), "name must be");
    REFUSES(SCREE_PHASE_SOLID, def.key_color = 0, "'m1': 'air' has the key colour");
    REFUSES(SCREE_PHASE_SOLID, def.palette_count = 9, "palette");
    REFUSES(SCREE_PHASE_SOLID, def.phase = SCREE_PHASE_AIR, "must be air");
    REFUSES(SCREE_PHASE_POWDER, def.density = NAN, "'m1': density");
    REFUSES(SCREE_PHASE_POWDER, def.density = 1, "heavier than air");
    REFUSES(SCREE_PHASE_GAS, def.density = 1.2f, "must differ from air");
    REFUSES(SCREE_PHASE_LIQUID, def.reach_cells = 33, "reach");
}

/* Liquids whose densities are one float apart, in no order, except that the last two are equal. */
static scree_world *world_of_liquids(int32_t width, int32_t height) {
    scree_material_def *defs = allocate(SCREE_MAX_MATERIALS * sizeof *defs);
    for (uint32_t i = 0; i < SCREE_MAX_MATERIALS; i++) {
        defs[i] = named(i ? SCREE_PHASE_LIQUID : SCREE_PHASE_AIR, i);
        if (i) defs[i].density = 1024 + (float)(min_u32(i, 4094) * 1237 % 4096) / 8192;
    }
    scree_materials *set;
    assert_ok(scree_materials_create(
        &(scree_materials_def){.materials = defs, .material_count = SCREE_MAX_MATERIALS}, &set, NULL));
    scree_world_def def = sized(width, height);
    def.materials = set;
    scree_world *world = create(def);
    scree_materials_destroy(set);
    free(defs);
    return world;
}

TEST(thousands_of_distinct_densities_stay_distinct) {
    scree_world *world = world_of_liquids(1, 300);
    for (int32_t y = 0; y < 300; y++) assert_ok(scree_world_set(world, 0, y, (scree_material)(1 + y * 13)));
    settle(world, 3000);
    const scree_materials *set = scree_world_materials(world);
    for (int32_t y = 1; y < 300; y++)
        assert_true(scree_materials_get(set, scree_world_get(world, 0, y - 1))->density <
                    scree_materials_get(set, scree_world_get(world, 0, y))->density);
    scree_world_destroy(world);
}

TEST(equal_densities_do_not_separate) {
    scree_world *world = world_of_liquids(100, 100);
    fill(world, RECT(0, 0, 100, 100), 4094);
    sprinkle(world, RECT(0, 0, 100, 100), 4095, 50, 1);
    uint64_t mixed = scree_world_hash(world);
    settle(world, 10);
    assert_int_equal(scree_world_hash(world), mixed);
    scree_world_destroy(world);
}

RUN_TESTS(T(names_ignore_case_and_the_basics_come_first), T(a_bad_material_is_refused_with_its_cause),
          T(thousands_of_distinct_densities_stay_distinct), T(equal_densities_do_not_separate))
