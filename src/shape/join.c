/* Digging the tunnels that join regions. */
#include "base/error.h"
#include "shape/label.h"
#include "shape/tunnels.h"

#include <stdlib.h>

scree_join_def scree_join_def_default(void) {
    return (scree_join_def){.tunnel_width = 1, .player_width = 1, .player_height = 1};
}

/* What is opened at each cell of a tunnel's line. */
typedef struct brush {
    box core;              /* Always, from the cell. */
    int32_t width, height; /* Around the middle of that, but pushed off the rim. */
} brush;

static void dab(bitmap *bits, brush tool, int32_t x, int32_t y) {
    scree_bitmap_fill(bits, box_shift(tool.core, x, y), true);
    if (tool.width <= tool.core.x1 && tool.height <= tool.core.y1) return;
    box inside = box_grow(bitmap_box(bits), -1);
    x = max_i32(min_i32(x + (tool.core.x1 - tool.width) / 2, inside.x1 - tool.width), inside.x0);
    y = max_i32(min_i32(y + (tool.core.y1 - tool.height) / 2, inside.y1 - tool.height), inside.y0);
    scree_bitmap_fill(bits, box_intersect((box){x, y, x + tool.width, y + tool.height}, inside), true);
}

/* A straight line whose cells share sides. */
static void dig(bitmap *bits, brush tool, tunnel line) {
    int64_t across = abs(line.x1 - line.x0), down = line.y1 - line.y0;
    int32_t step = line.x1 > line.x0 ? 1 : -1;
    for (int32_t x = 0, y = 0; y <= down && x <= across;) {
        dab(bits, tool, line.x0 + x * step, line.y0 + y);
        if ((2 * x + 1) * down < (2 * y + 1) * across)
            x++;
        else
            y++;
    }
}

/* Joins the regions of `places` by digging in the draft. Gives how many there were, or -1 without memory. */
static int64_t join_places(scree_map *map, const bitmap *places, brush tool) {
    if (!scree_bitmap_label(map, places, 4)) return -1;
    uint32_t count = map->found.region_count;
    if (count < 2) return count;
    const tunnel *tunnels = scree_plan_tunnels(map, places);
    if (!tunnels) return -1;
    for (uint32_t i = 0; i + 1 < count; i++) dig(&map->draft, tool, tunnels[i]);
    return count;
}

static bool join_in_draft(scree_map *map, const scree_join_def *def) {
    brush tool = {box_of_cell(0, 0), max_i32(def->tunnel_width, def->player_width),
                  max_i32(def->tunnel_width, def->player_height)};
    int64_t regions = join_places(map, &map->cells, tool);
    if (regions <= 0 || def->player_width * def->player_height == 1) return regions >= 0;

    /* Tunnels make room for the player wherever they end, but a lone region may have none. */
    const run first = runs_of(map)[0];
    int32_t first_y = 0;
    while (!row_start(map, first_y + 1)) first_y++;
    brush sliding = {{0, 0, def->player_width, def->player_height}, tool.width, tool.height};
    if (!bitmap_shape_like(&map->memory, &map->spare, &map->cells)) return false;
    /* The same again for the places where the player fits. Digging can make new ones, hence the loop. */
    do {
        scree_bitmap_erode(&map->spare, &map->draft, def->player_width, def->player_height);
        regions = join_places(map, &map->spare, sliding);
        if (regions == 0) dab(&map->draft, tool, first.x0, first_y);
    } while (regions == 0 || regions > 1);
    return regions == 1;
}

scree_status scree_map_join(scree_map *map, const scree_join_def *def, scree_error *error) {
    enum { WIDEST = 1024 };
    REQUIRE_GIVEN(error, map);
    REQUIRE_GIVEN(error, def);
    REQUIRE_NO_RESERVED(error, def);
    if (min_i32(def->tunnel_width, min_i32(def->player_width, def->player_height)) < 1 ||
        max_i32(def->tunnel_width, max_i32(def->player_width, def->player_height)) > WIDEST)
        return FAIL(error, SCREE_BAD_ARGUMENT, "a tunnel's width and a player's sides are 1 to %d", WIDEST);
    if (def->player_width * def->player_height > 1 &&
        (def->player_width > map->cells.width - 2 || def->player_height > map->cells.height - 2))
        return FAIL(error, SCREE_BAD_ARGUMENT, "a %dx%d player does not fit inside the rim of a %dx%d map",
                    def->player_width, def->player_height, map->cells.width, map->cells.height);
    if (!bitmap_shape_like(&map->memory, &map->draft, &map->cells)) return out_of_memory(error);
    scree_bitmap_copy(&map->draft, &map->cells);
    if (!join_in_draft(map, def)) return out_of_memory(error);
    bitmap_swap(&map->cells, &map->draft);
    return SCREE_OK;
}
