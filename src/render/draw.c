#include "render/draw.h"

#include "grid/noise_lanes.h"

/* A plug takes the look of the body's cell above or beneath it, so that a thin wall shows no gap. */
static void show_plugs(const grid *cells, const cell_planes *planes, const uint64_t *from[TILE_PLANES],
                       tile *values) {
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
    for (int i = 0; i < count && lanes_any(any); from[i] = values->words[i], i++)
        for (int x = 0; x < CHUNK; x += LANE_COUNT) {
            const lanes own = lanes_load(plugs + x),
                        matter = lanes_load(&planes->plane[PLANE_BODY][x]) & ~own,
                        bits = lanes_load(from[i] + x);
            lanes_store(&values->words[i][x],
                        bits | (own & lanes_select(matter << 1, bits << 1, (bits & matter) >> 1)));
        }
}

void KERNEL(scree_unpack)(const grid *cells, const chunk *read, box inside, bool shown, tile *values) {
    static const uint64_t empty[CHUNK];
    if (!read || (!read->cells && read->material == SCREE_AIR)) {
        memset(values, 0, sizeof *values);
        return;
    }
    const cell_planes *planes = read->cells;
    const uint64_t *from[TILE_PLANES];
    for (int i = 0; i < TILE_PLANES; i++)
        from[i] = PLANE_SHADE + i < cells->usage.material_planes
                      ? grid_plane(cells, read, PLANE_SHADE + i, values->words[i])
                      : empty;
    /* Only where steps run, since they are what reports a burning cell as changed. */
    for (unsigned bit = 0;
         bit < 2 && shown && planes && cells->usage.heat && areas_contain(&cells->active, read->x, read->y);
         bit++) {
        const noise random = noise_draw(
            &cells->noise, hash_at(grid_key(cells, PURPOSE_FLICKER, cells->step), read->x, read->y), bit);
        for (int x = 0; x < CHUNK; x += LANE_COUNT)
            lanes_store(&values->words[bit][x],
                        lanes_load(from[bit] + x) ^
                            (lanes_load(&planes->plane[PLANE_BURNING][x]) & noise_lanes(random, x)));
        from[bit] = values->words[bit];
    }
    if (shown && planes && cells->marked) show_plugs(cells, planes, from, values);
    KERNEL(scree_transpose)(from, values->words, inside.x0, inside.x1);
}

static void draw_each(tile *values, box inside, const uint32_t *palette, char *corner, size_t stride_bytes) {
    for (int y = inside.y0; y < inside.y1; y++, corner += stride_bytes) {
        const uint16_t *from = tile_row(values, y);
        for (int x = inside.x0; x < inside.x1; x++)
            memcpy(corner + (size_t)(x - inside.x0) * sizeof *palette, &palette[from[x * TILE_STEP]],
                   sizeof *palette);
    }
}

/* A material's sixteen looks fit in registers, so with few materials a pass for each beats a load for each
 * pixel. */
enum { FEW_MATERIALS = LANE_COUNT };

/* Returns how many there are, or 0 if they are not few. */
static int list_materials(const grid *cells, const chunk *drawn, scree_material materials[MAX_LANES]) {
    materials[0] = drawn ? drawn->material : SCREE_AIR;
    if (!drawn || !drawn->cells) return 1;
    uint64_t unlisted[CHUNK], alike;
    memset(unlisted, 0xff, sizeof unlisted);
    int count = 0;
    for (int x = 0; x < CHUNK; x++)
        while (unlisted[x]) {
            if (count == FEW_MATERIALS) return 0;
            const scree_material found = materials[count++] =
                column_material(drawn->cells, x, unlisted[x], cells->usage.material_planes, &alike);
            for (int rest = round_down(x, LANE_COUNT); rest < CHUNK; rest += LANE_COUNT) {
                lanes differs = NO_LANES;
                for (int plane = PLANE_MATERIAL; plane < cells->usage.material_planes; plane++)
                    differs |= lanes_load(&drawn->cells->plane[plane][rest]) ^
                               broadcast_bit(found, plane - PLANE_MATERIAL);
                lanes_store(&unlisted[rest], lanes_load(&unlisted[rest]) & differs);
            }
        }
    return count;
}

/* Each word of a tile has four rows of one column, which are looked up two at a time. */
ALWAYS_INLINE void draw_few(const tile *values, const scree_material *materials, int count,
                            const uint32_t *palette, char *corner, size_t stride_bytes) {
    const uint64_t both = 0x100000001u;
    /* Copies, which the stores below cannot alias. */
    uint32_t colors[FEW_MATERIALS][LOOKS];
    lanes wanted[FEW_MATERIALS];
    for (int i = 0; i < count; i++) {
        memcpy(colors[i], palette + materials[i] * LOOKS, sizeof colors[i]);
        wanted[i] = lanes_all((uint64_t)materials[i] * LOOKS * both);
    }
    for (int y = 0; y < CHUNK / 2; y++) {
        char *upper = corner + (size_t)y * stride_bytes, *lower = upper + CHUNK / 2 * stride_bytes;
        const int bit = bit_of_row(y + CHUNK / 2);
#pragma GCC unroll 2
        for (int x = 0; x < CHUNK; x += LANE_COUNT) {
            const lanes pair = lanes_load(&values->words[bit % TILE_PLANES][x]) >> (bit / TILE_PLANES * 16);
            const lanes kinds = pair & (0x10000 - LOOKS) * both;
            lanes pixels = lanes_look_up(pair, colors[0]);

#pragma GCC unroll 8
            for (int i = 1; i < count; i++)
                pixels = lanes_pick_equal(kinds, wanted[i], lanes_look_up(pair, colors[i]), pixels);
            lanes_store_halves(lower + x * (int)sizeof *palette, upper + x * (int)sizeof *palette, pixels);
        }
    }
}

void KERNEL(scree_draw)(const grid *cells, const chunk *drawn, box inside, tile *values,
                        const uint32_t *palette, char *corner, size_t stride_bytes) {
    scree_material materials[MAX_LANES];
    const int count = box_equals(inside, WHOLE_CHUNK) ? list_materials(cells, drawn, materials) : 0;
    if (!count) draw_each(values, inside, palette, corner, stride_bytes);
/* Unrolled, so that each count has a loop of its own. */
#pragma GCC unroll 8
    for (int each = 1; each <= FEW_MATERIALS; each++)
        if (count == each) draw_few(values, materials, each, palette, corner, stride_bytes);
}
