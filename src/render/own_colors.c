/* Cells whose colour is their own, or that of a texture with too many for a shade. */
#include "grid/numbers.h"
#include "grid/view.h"
#include "render/draw.h"

/* Returns whether there are any. */
static bool add_textures(const grid *cells, const chunk *place, plane_words colors[COLOR_BITS]) {
    const view own = view_at(cells, place->x, place->y);
    const int end_plane = cells->usage.material_planes;
    plane_words unlisted;
    bool any = false;
    for (int x = 0; x < CHUNK; x += LANE_COUNT)
        lanes_store(unlisted + x,
                    view_plane(own, PLANE_FALLS, x) |
                        (view_plane(own, PLANE_SOLID, x) & ~view_matching(own, x, SCREE_AIR, end_plane)));
    for (int first = 0; first < CHUNK; first++)
        while (unlisted[first]) {
            const scree_material material = view_first_material(own, first, unlisted[first], end_plane);
            const texture *from = &cells->materials->appearances[material].texture;
            any |= texture_has_colors(from);
            for (int x = round_down(first, LANE_COUNT); x < CHUNK; x += LANE_COUNT) {
                const lanes found = lanes_load(unlisted + x) & view_matching(own, x, material, end_plane);
                lanes_store(unlisted + x, lanes_load(unlisted + x) ^ found);
                if (texture_has_colors(from)) add_texture_colors(from, place, x, found, *colors + x);
            }
        }
    return any;
}

/* A number is a colour, with the cell's look above that. Trim makes it a quarter lighter or darker, and fire
 * hides it. */
ALWAYS_INLINE void draw_row(uint8_t *restrict row, const uint32_t *restrict numbers, int count,
                            uint32_t first_trim) {
    for (int i = 0; i < count; i++) {
        const uint32_t color = numbers[i] & 0xffffff, look = numbers[i] >> 24;
        uint32_t pixel;
        memcpy(&pixel, row + 4 * i, sizeof pixel);
        const uint32_t trimmed = color - (color >> 2 & 0x3f3f3f) + (0x3f3f3f & (0u - (look < LOOK_SIDE))),
                       is_trim = 0u - (look >= first_trim),
                       shown = (0u - (color != 0)) & (0u - (pixel >> 24 != 0)) &
                               ((0u - (look < LOOK_FIRE)) | is_trim) & 0xffffff;
        pixel ^= (pixel ^ ((trimmed & is_trim) | (color & ~is_trim))) & shown;
        memcpy(row + 4 * i, &pixel, sizeof pixel);
    }
}

ALWAYS_INLINE bool has_translucent(const uint8_t *row, int count) {
    uint32_t any = 0;
    for (int i = 0; i < count; i++) {
        uint32_t pixel;
        memcpy(&pixel, row + 4 * i, sizeof pixel);
        any |= (pixel + 0x1000000) >> 25;
    }
    return any;
}

/* As a palette's colours are, by the alpha of the pixel that each is to go on. */
ALWAYS_INLINE void mix_with_air(uint32_t *restrict numbers, const uint8_t *restrict row, int count,
                                uint32_t air) {
    for (int i = 0; i < count; i++) {
        uint32_t pixel;
        memcpy(&pixel, row + 4 * i, sizeof pixel);
        const uint32_t mixed = max_u32(over_air(numbers[i], pixel >> 24, air), 1);
        numbers[i] = (numbers[i] & 0xff000000) | (mixed & (0u - (numbers[i] << 8 != 0)));
    }
}

void KERNEL(scree_draw_colors)(const grid *cells, tile *codes, bool flat, const uint32_t *air, pixel_box to) {
    const cell_planes *planes = to.chunk->cells;
    const plane_words *colors = planes && planes->carried & LAYER_SET(COLOR)
                                    ? (const plane_words *)planes->layers[LAYER_COLOR]
                                    : NULL;
    plane_words room[COLOR_BITS];
    if (cells->usage.colored_solids || cells->usage.colored_loose) {
        if (colors)
            memcpy(room, colors, sizeof room);
        else
            memset(room, 0, sizeof room);
        if (add_textures(cells, to.chunk, room)) colors = (const plane_words *)room;
    }
    if (!colors) return;
    const uint64_t *from[COLOR_BITS];
    for (int bit = 0; bit < COLOR_BITS; bit++) from[bit] = colors[bit];
    KERNEL(scree_transpose)(from, room, to.inside.x0, to.inside.x1);
    KERNEL(scree_transpose_bytes)(from + TILE_PLANES, room + TILE_PLANES, to.inside.x0, to.inside.x1);
    const uint64_t both = 0x100000001u;
    for (int y = 0; y < CHUNK / 2; y++) {
        uint32_t rows[2][CHUNK];
        const int bit = bit_of_row(y + CHUNK / 2), word = bit % TILE_PLANES, shift = bit / TILE_PLANES * 16;
        for (int x = round_down(to.inside.x0, LANE_COUNT); x < to.inside.x1; x += LANE_COUNT) {
            const lanes green_blue = lanes_load(&room[word][x]) >> shift & 0xffff * both,
                        red =
                            lanes_load(&room[TILE_PLANES + bit % BYTE_PLANES][x]) >> (bit / BYTE_PLANES * 8) &
                            0xff * both,
                        look = lanes_load(&codes->words[word][x]) >> shift & (LOOKS - 1) * both;
            lanes_store_halves(rows[1] + x, rows[0] + x,
                               look << 24 | (to.blue_first ? red << 16 | green_blue
                                                           : (green_blue & 0xff * both) << 16 |
                                                                 (green_blue & 0xff00 * both) | red));
        }
        for (int half = 0, row = y; half < 2; half++, row += CHUNK / 2) {
            if (row < to.inside.y0 || row >= to.inside.y1) continue;
            uint8_t *pixels = box_pixel(to, to.inside.x0, row);
            const int count = to.inside.x1 - to.inside.x0;
            if (air && has_translucent(pixels, count))
                mix_with_air(rows[half] + to.inside.x0, pixels, count, *air);
            draw_row(pixels, rows[half] + to.inside.x0, count, flat ? LOOKS : LOOK_TOP);
        }
    }
}
