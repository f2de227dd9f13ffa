#include "page.h"
#include "scenes/scenes.h"

static scree_world *world;
static const scene *playing;
static uint32_t pixels[SANDBOX_WIDTH * SANDBOX_HEIGHT];
static const scree_canvas canvas = {{0, 0, SANDBOX_WIDTH, SANDBOX_HEIGHT},
                                    pixels,
                                    .stride_bytes = SANDBOX_WIDTH * sizeof *pixels,
                                    .straight_alpha = true};

bool sandbox_open(const char *scene_name) {
    scree_world_def def = scree_world_def_default();
    def.width_cells = SANDBOX_WIDTH;
    def.height_cells = SANDBOX_HEIGHT;
    scree_world_destroy(world);
    world = NULL;
    playing = scene_find(scene_name);
    return (playing ? scene_create(playing, &def, &world, NULL) : scree_world_create(&def, &world, NULL)) ==
               SCREE_OK &&
           scree_world_render(world, &canvas) == SCREE_OK;
}

const char *sandbox_material_name(int material) {
    const scree_material_def *def =
        scree_materials_get(scree_world_materials(world), (scree_material)material);
    return def ? def->name : NULL;
}

uint32_t sandbox_material_color(int material) {
    return scree_materials_color(scree_world_materials(world), (scree_material)material, 3);
}

bool sandbox_paint(int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y, int32_t radius, int material) {
    return scree_world_paint(
               world, scree_area_line((scree_point){from_x, from_y}, (scree_point){to_x, to_y}, radius),
               (scree_material)material, NULL, NULL) == SCREE_OK;
}

bool sandbox_explode(int32_t x, int32_t y) {
    return scree_world_explode(world, &(scree_blast){x, y, 30, .flame = scree_world_material(world, "fire")},
                               NULL) == SCREE_OK;
}

bool sandbox_step(void) {
    return (!playing || scene_feed(playing, world, NULL) == SCREE_OK) && scree_world_step(world) == SCREE_OK;
}

const uint32_t *sandbox_draw(void) {
    return scree_world_render_changes(world, &canvas, &(scree_rect_list){0}) == SCREE_OK ? pixels : NULL;
}
