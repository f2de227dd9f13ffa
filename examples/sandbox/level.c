/* Growing the cave, and furnishing it. */
#include "sandbox.h"

enum { SCALE = 16, DEPOSIT_SPACING = 128 };

static void carve(scree_world *world) {
    scree_map_def def = scree_map_def_default();
    def.width = WORLD_WIDTH / SCALE;
    def.height = WORLD_HEIGHT / SCALE;
    scree_map *map;
    must(scree_map_create(&def, &map, NULL));
    const scree_automaton caves = scree_automaton_default();
    const scree_join_def tunnels = {.tunnel_width = 2, .player_width = 1, .player_height = 1};
    must(scree_map_noise(map, caves.open_chance + 0.02, scree_world_seed(world), NULL));
    must(scree_map_run(map, &caves, NULL));
    must(scree_map_remove_small(map, SCREE_OPEN, 12, 4));
    must(scree_map_join(map, &tunnels, NULL));
    must(scree_world_stamp_map(world, map, 0, 0, SCALE, SCREE_AIR, scree_world_material(world, "stone")));
    scree_map_destroy(map);
}

/* Loose matter is poured into the open, and seams are painted into the rock. */
static void furnish(scree_world *world) {
    static const char *const loose[] = {"water",  "sand", "water", "dirt", "oil", "water",
                                        "gravel", "snow", "water", "lava", "sand"};
    static const char *const seams[] = {"wood", "basalt", "coal", "ice", "tnt", "basalt", "plant"};
    const scree_filter rock = scree_filter_of(SCREE_ANY_SOLID);
    uint32_t turn = (uint32_t)scree_world_seed(world);
    for (int32_t y = DEPOSIT_SPACING / 2; y < WORLD_HEIGHT; y += DEPOSIT_SPACING)
        for (int32_t x = DEPOSIT_SPACING / 2; x < WORLD_WIDTH; x += DEPOSIT_SPACING, turn++) {
            const scree_area seam = scree_area_line(
                (scree_point){x, y}, (scree_point){x + 50, y + (int32_t)(turn % 5) * 10 - 20}, 5);
            must(scree_world_paint(
                world, seam, scree_world_material(world, seams[turn % SDL_arraysize(seams)]), &rock, NULL));
            must(scree_world_pour(world, scree_area_disc(x, y, 44),
                                  scree_world_material(world, loose[turn % SDL_arraysize(loose)]), 1500, NULL,
                                  NULL));
        }
}

void level_grow(scree_world *world) {
    carve(world);
    furnish(world);
}
