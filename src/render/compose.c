/* The last stage of drawing: the background, and light. */
#include "render/light.h"

#include "simd/lanes.h"

enum { CHANNELS = 4, ROW_BYTES = CHUNK * CHANNELS };

/* Where the pixel is not opaque, it has that much of air in it. */
ALWAYS_INLINE void swap_air(uint8_t *restrict row, const uint8_t *restrict background,
                            const uint8_t *restrict air, int count) {
    uint32_t clearness[CHUNK];
    for (int i = 0; i < count; i++) {
        uint32_t pixel;
        memcpy(&pixel, row + CHANNELS * i, sizeof pixel);
        clearness[i] = (~pixel >> 24) * 0x010101;
        pixel |= 0xff000000;
        memcpy(row + CHANNELS * i, &pixel, sizeof pixel);
    }
    const uint8_t *clear = (const uint8_t *)clearness;
    for (int i = 0; i < count * CHANNELS; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it loses words as bytes. */
        const int16_t weight = (int16_t)((clear[i] + 1) >> 1),
                      mixed = (int16_t)(row[i] + ((int16_t)((background[i] - air[i]) * weight) >> 7));
        row[i] = (uint8_t)min_i16(max_i16(mixed, 0), 255);
    }
}

/* One row of the map, stretched over some columns of a chunk. It is in eighths of a level, in the order of
 * the pixels. */
ALWAYS_INLINE void stretch_row(const light_map *map, pixel_box to, int32_t row,
                               uint16_t stretched[ROW_BYTES]) {
    const box all = texels_of(map->shown);
    uint64_t texels[CHUNK_TEXELS + 2];
    const int first = (to.inside.x0 + 2) >> TEXEL_SHIFT, last = ((to.inside.x1 + 1) >> TEXEL_SHIFT) + 1;
    for (int i = first; i <= last; i++) {
        const scree_point at = box_nearest(all, (scree_point){to.chunk->x * CHUNK_TEXELS + i - 1, row});
        texels[i] =
            spread_channels(pixel_of_color(map->texels[texel_index(map->shown, at.x, at.y)], to.blue_first)) |
            (uint64_t)SCREE_FULL_LIGHT << 48;
    }
    for (int x = to.inside.x0; x < to.inside.x1; x++) {
        const uint64_t part = (uint64_t)(2 * x + 5) % 8, mixed = texels[(x + 2) >> TEXEL_SHIFT] * (8 - part) +
                                                                 texels[((x + 2) >> TEXEL_SHIFT) + 1] * part;
        memcpy(stretched + (x - to.inside.x0) * CHANNELS, &mixed, sizeof mixed);
    }
}

ALWAYS_INLINE void light_row(uint8_t *restrict row, const uint16_t *restrict upper,
                             const uint16_t *restrict lower, uint16_t part, int bytes) {
    for (int i = 0; i < bytes; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): stretch_row has filled both. */
        const uint16_t level = (uint16_t)((uint16_t)(upper[i] * (8 - part) + lower[i] * part) >> 6),
                       lit = (uint16_t)((uint16_t)(row[i] * level) >> 7);
        row[i] = (uint8_t)min_i16((int16_t)lit, 255);
    }
}

void KERNEL(scree_compose)(pixel_box to, const uint8_t *background, uint32_t air_pixel,
                           const light_map *map) {
    const int count = to.inside.x1 - to.inside.x0;
    uint32_t air[CHUNK];
    for (int i = 0; background && i < count; i++) air[i] = air_pixel;
    for (int y = to.inside.y0; background && y < to.inside.y1; y++, background += to.stride_bytes)
        swap_air(box_pixel(to, to.inside.x0, y), background, (const uint8_t *)air, count);
    if (!map || !to.chunk || !box_contains(map->shown, to.chunk->x, to.chunk->y)) return;
    uint16_t rows[2][ROW_BYTES];
    for (int y = to.inside.y0; y < to.inside.y1; y++) {
        const int lower = (y + 2) >> TEXEL_SHIFT;
        const int32_t row = to.chunk->y * CHUNK_TEXELS + lower;
        if (y == to.inside.y0) stretch_row(map, to, row - 1, rows[!(lower & 1)]);
        if (y == to.inside.y0 || y % SCREE_LIGHT_CELLS == 2) stretch_row(map, to, row, rows[lower & 1]);
        light_row(box_pixel(to, to.inside.x0, y), rows[!(lower & 1)], rows[lower & 1],
                  (uint16_t)((2 * y + 5) % 8), count * CHANNELS);
    }
}
