/* The scene for a first look. */
#include "scenes/showcase.h"

static void draw_icicle(sketch *on, int32_t x, int32_t length) {
    for (int32_t part = 1; part <= 4; part++)
        PATH(on, 26 - 5 * part, "ice", {x, 400}, {x, 420 + length * part / 4});
}

static void draw_ground(sketch *on) {
    draw_icicle(on, 140, 90);
    draw_icicle(on, 158, 45);
    draw_icicle(on, 174, 65);
    PATH(on, 330, "stone", {-20, 430}, {40, 520}, {60, 800}, {160, 960}, {400, 1020}, {560, 960}, {620, 800},
         {800, 790}, {1020, 760});
    BOX(on, 0, 880, 1000, 1000, "stone");
    BOX(on, 600, 700, 1000, 1000, "stone");
    PATH(on, 120, "stone", {0, 330}, {110, 345}, {175, 380});
    PATH(on, 130, "air", {690, 880}, {780, 850}, {900, 890});
    sketch_note(on, scree_world_pour(on->world,
                                     scree_area_rect(sketch_rect(on, (spot){630, 860}, (spot){960, 970})),
                                     sketch_material(on, "lava"), UINT32_MAX, NULL, NULL));

    sketch_note(on, scree_world_pour(on->world,
                                     scree_area_rect(sketch_rect(on, (spot){100, 690}, (spot){600, 900})),
                                     sketch_material(on, "water"), UINT32_MAX, NULL, NULL));
}

static void draw_tree(sketch *on, int32_t x, int32_t ground) {
    PATH(on, 20, "wood", {x, ground}, {x - 4, ground - 90}, {x + 4, ground - 160});
    PATH(on, 95, "plant", {x - 26, ground - 150}, {x + 2, ground - 195}, {x + 30, ground - 155});
}

/* A wooden tower that holds up a hopper of sand, with a keg of powder under it. */
static void draw_tower(sketch *on) {
    BOX(on, 585, 585, 760, 660, "brick");
    PATH(on, 18, "wood", {605, 585}, {615, 330});
    PATH(on, 18, "wood", {740, 585}, {730, 330});
    PATH(on, 12, "wood", {607, 570}, {732, 450}, {613, 345});
    PATH(on, 18, "wood", {470, 190}, {490, 325}, {760, 325}, {775, 190});
    PATH(on, 14, "wood", {500, 330}, {610, 450});
    BOX(on, 496, 205, 755, 315, "sand");
    BOX(on, 620, 535, 650, 585, "tnt");
    PATH(on, 14, "plant", {625, 545}, {690, 470});
    sketch_note(on, scree_world_ignite(on->world,
                                       scree_area_rect(sketch_rect(on, (spot){480, 318}, (spot){720, 440}))));
}

void draw_showcase(sketch *on) {
    draw_ground(on);
    draw_tree(on, 50, 280);
    draw_tree(on, 850, 625);
    draw_tree(on, 945, 610);
    draw_tower(on);
    sketch_note(on, scree_world_set_collapse(on->world, SCREE_COLLAPSE_TO_RUBBLE, 0));
    sketch_note(on, scree_world_set_wind(on->world, (scree_vector){0.25, 0}));
}

void feed_showcase(sketch *on) {
    if (on->step < 1500) SCATTER(on, 200, 340, 215, 365, {"water", 85});
}
