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
static void furnish(scree_world *world, scree_rect part) {
    static const char *const loose[] = {"water",  "sand", "water", "dirt", "oil", "water",
                                        "gravel", "snow", "water", "lava", "sand"};
    static const char *const seams[] = {"wood", "basalt", "coal", "ice", "tnt", "basalt", "plant"};
    const scree_filter rock = scree_filter_of(SCREE_ANY_SOLID);
    for (int32_t y = part.y + DEPOSIT_SPACING / 2; y < part.y + part.height; y += DEPOSIT_SPACING)
        for (int32_t x = part.x + DEPOSIT_SPACING / 2; x < part.x + part.width; x += DEPOSIT_SPACING) {
            const uint32_t turn = (uint32_t)(scree_world_seed(world) + (uint64_t)(x / 64 + y / 64 * 16) / 2);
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
    furnish(world, scree_world_bounds(world));
}

/* The map is a cell larger all round, so that its edges are rounded as the next page's are. */
scree_status level_grow_page(void *context, scree_world *world, scree_rect page) {
    (void)context;
    scree_map *map;
    must(scree_map_create(
        &(scree_map_def){.width = page.width / SCALE + 2, .height = page.height / SCALE + 2}, &map, NULL));
    const scree_automaton caves = scree_automaton_default();
    must(scree_map_endless(map, &caves, scree_world_seed(world), page.x / SCALE - 1, page.y / SCALE - 1,
                           NULL));
    must(scree_world_stamp_map(world, map, page.x - SCALE, page.y - SCALE, SCALE, SCREE_AIR,
                               scree_world_material(world, "stone")));
    scree_map_destroy(map);
    furnish(world, page);
    return SCREE_OK;
}
