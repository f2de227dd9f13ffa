#include "grid/noise_lanes.h"
#include "grid/tiles.h"

/* A plug takes the look of the body's cell above or beneath it, so that a thin wall shows no gap. */
static void show_plugs(const grid *cells, const cell_planes *planes, const uint64_t *from[TILE_PLANES],
                       tile *codes) {
    const int count = cells->usage.material_planes - PLANE_SHADE;
    uint64_t plugs[CHUNK];
    lanes any = NO_LANES;
    for (int x = 0; x < CHUNK; x += LANE_COUNT) {
        lanes found = lanes_load(&planes->plane[PLANE_BODY][x]);
        for (int i = PLANE_MATERIAL - PLANE_SHADE; i < count && lanes_any(found); i++)
            found &= ~lanes_load(from[i] + x);
        lanes_store(plugs + x, found);
        any |= found;
    }
    for (int i = 0; i < count && lanes_any(any); from[i] = codes->words[i], i++)
        for (int x = 0; x < CHUNK; x += LANE_COUNT) {
            const lanes own = lanes_load(plugs + x),
                        matter = lanes_load(&planes->plane[PLANE_BODY][x]) & ~own,
                        bits = lanes_load(from[i] + x);
            lanes_store(&codes->words[i][x],
                        bits | (own & lanes_select(matter << 1, bits << 1, (bits & matter) >> 1)));
        }
}

void KERNEL(scree_list_code_planes)(const grid *cells, const chunk *read, tile_use use, tile *codes,
                                    const uint64_t *from[TILE_PLANES]) {
    static const uint64_t empty[CHUNK];
    const cell_planes *planes = read->cells;
    for (int i = 0; i < TILE_PLANES; i++)
        from[i] = PLANE_SHADE + i < cells->usage.material_planes
                      ? grid_plane(cells, read, PLANE_SHADE + i, codes->words[i])
                      : empty;
    /* Only where steps run, since they are what reports a burning cell as changed. */
    for (unsigned bit = 0; bit < 2 && use == FOR_THE_EYE && planes && cells->usage.fire &&
                           areas_contain(&cells->active, read->x, read->y);
         bit++) {
        const noise random = noise_draw(
            &cells->noise, hash_at(grid_key(cells, PURPOSE_FLICKER, cells->step), read->x, read->y), bit);
        for (int x = 0; x < CHUNK; x += LANE_COUNT)
            lanes_store(&codes->words[bit][x],
                        lanes_load(from[bit] + x) ^
                            (lanes_load(&planes->plane[PLANE_BURNING][x]) & noise_lanes(random, x)));
        from[bit] = codes->words[bit];
    }
    if (use == FOR_THE_EYE && planes && cells->marked) show_plugs(cells, planes, from, codes);
}

void KERNEL(scree_unpack)(const grid *cells, const chunk *read, box inside, tile_use use, tile *codes) {
    if (!read || (!read->cells && read->material == SCREE_AIR)) {
        memset(codes, 0, sizeof *codes);
        return;
    }
    const uint64_t *from[TILE_PLANES];
    KERNEL(scree_list_code_planes)(cells, read, use, codes, from);
    KERNEL(scree_transpose)(from, codes->words, inside.x0, inside.x1);
}
