#include "scenes/energy.h"

#include "scenes/recipe.h"

/* False, with the sketch failed, unless the world has a material and there is memory. */
static bool open_for(sketch *on, recipe *made, const char *needed) {
    sketch_material(on, needed);
    if (on->status == SCREE_OK && !recipe_open(made, on->world)) sketch_note(on, SCREE_OUT_OF_MEMORY);
    return on->status == SCREE_OK;
}

static void add_foundry_materials(sketch *on) {
    enum { MELTING_POINT = 600 };
    recipe set;
    if (!open_for(on, &set, "scrap")) return;
    scree_material_def *scrap = recipe_material(&set, "scrap"),
                       *melt = recipe_add(&set, "melt", SCREE_PHASE_LIQUID, 0xffc850);
    melt->conductivity = 0.1f;
    scrap->conductivity = recipe_add(&set, "firebrick", SCREE_PHASE_SOLID, 0x8a4a38)->conductivity = 1;
    scrap->melts_at = melt->temperature = MELTING_POINT;
    NAME(scrap->melts_to, "melt");
    melt->density = 7000;
    melt->capacity = 4;
    melt->viscosity = 0.3f;
    melt->glow = 0.9f;
    melt->freezes_at = MELTING_POINT - 250;
    NAME(melt->freezes_to, "metal");
    on->status = recipe_apply(&set, on->world, on->error);
}

void draw_foundry(sketch *on) {
    add_foundry_materials(on);
    BOX(on, 0, 940, 1000, 1000, "stone");
    BOX(on, 60, 200, 400, 940, "stone");
    BOX(on, 80, 400, 380, 600, "lava");
    BOX(on, 80, 200, 400, 385, "air");
    BOX(on, 80, 385, 400, 400, "firebrick");
    BOX(on, 385, 200, 400, 365, "stone");
    PATH(on, 20, "stone", {400, 412}, {560, 560});
    BOX(on, 520, 740, 760, 940, "stone");
    BOX(on, 530, 750, 750, 930, "water");
    BOX(on, 565, 740, 715, 860, "metal");
    BOX(on, 572, 740, 708, 848, "air");
    BOX(on, 530, 740, 545, 750, "air");
    BOX(on, 735, 740, 750, 750, "air");
}

void feed_foundry(sketch *on) {
    if (on->step < 1100) SCATTER(on, 150, 0, 330, 4, {"scrap", 2});
}

void draw_frost(sketch *on) {
    recipe set;
    if (!open_for(on, &set, "air")) return;
    set.materials[SCREE_AIR].temperature = -40;
    set.materials[SCREE_AIR].conductivity = 0.1f;
    on->status = recipe_apply(&set, on->world, on->error);
    BOX(on, 0, 560, 1000, 1000, "water");
    BOX(on, 0, 760, 200, 1000, "stone");
    BOX(on, 820, 760, 1000, 1000, "stone");
    PATH(on, 260, "stone", {0, 580}, {120, 800}, {300, 1000}, {700, 1020}, {900, 820}, {1000, 600});
    BOX(on, 640, 905, 700, 950, "lava");
    BOX(on, 635, 885, 705, 905, "metal");
}

void feed_frost(sketch *on) {
    if (on->step >= 500 && on->step < 1500 && on->step % 4 == 0) SCATTER(on, 0, 0, 1000, 4, {"snow", 2});
}

void draw_trap(sketch *on) {
    BOX(on, 0, 900, 1000, 1000, "stone");
    BOX(on, 170, 560, 520, 900, "stone");
    BOX(on, 180, 580, 510, 880, "water");
    BOX(on, 180, 560, 510, 580, "air");
    PATH(on, 4, "metal", {30, 890}, {30, 400}, {200, 400}, {200, 720});
    PATH(on, 4, "metal", {490, 720}, {490, 300}, {600, 120}, {790, 120}, {790, 380});
    BOX(on, 680, 420, 900, 450, "wood");
    BOX(on, 680, 200, 692, 900, "stone");
    BOX(on, 888, 200, 900, 900, "stone");
    BOX(on, 692, 220, 785, 420, "gravel");
    BOX(on, 795, 220, 888, 420, "gravel");
    BOX(on, 760, 385, 820, 420, "tnt");
    BOX(on, 775, 370, 805, 395, "gunpowder");
}

void feed_trap(sketch *on) {
    if (on->step == 20)
        sketch_note(on, scree_world_pulse(on->world,
                                          scree_area_rect(sketch_rect(on, (spot){0, 850}, (spot){60, 900})),
                                          SCREE_MAX_PULSE_STEPS));
}

void draw_gale(sketch *on) {
    BOX(on, 0, 920, 1000, 1000, "stone");
    BOX(on, 985, 0, 1000, 920, "drain");
    for (int32_t x = 120; x < 600; x += 95) {
        PATH(on, 14, "wood", {x, 920}, {x, 700});
        PATH(on, 110, "plant", {x, 720 - x % 70}, {x, 660 - x % 70});
    }
    BOX(on, 780, 700, 795, 920, "stone");
    BOX(on, 640, 880, 700, 920, "leaves");
    BOX(on, 85, 660, 110, 760, "fire");
    sketch_note(on, scree_world_set_collapse(on->world, SCREE_COLLAPSE_TO_RUBBLE, 0));
}

/* The wind wavers. */
void feed_gale(sketch *on) {
    const uint64_t phase = on->step % 240;
    sketch_note(on, scree_world_set_wind(
                        on->world, (scree_vector){1 + (double)(phase < 120 ? phase : 240 - phase) / 128, 0}));
}
