/* Spreading light. A sweep carries it from each row to the next, straight and slantwise, which is one vector
 * operation for many texels. Sweeps down and up, then across on a transposed copy, then down and up again,
 * take it round two corners. */
#include "render/light.h"

#include "simd/lanes.h"

/* What a slanting step loses more, and a step into ground. */
enum { SLANT_LOSS = 3, SOAK_LOSS = 30, CHANNELS = 4, ROW_BYTES = BENCH_SIDE * CHANNELS };

typedef uint32_t texel_row[BENCH_SIDE];

ALWAYS_INLINE uint8_t max_u8(uint8_t a, uint8_t b) {
    return (uint8_t)(a > b ? a : b);
}

ALWAYS_INLINE uint8_t less(uint8_t value, uint8_t loss) {
    return (uint8_t)(max_u8(value, loss) - loss);
}

ALWAYS_INLINE void carry_row(uint8_t *restrict to, const uint8_t *restrict from,
                             const uint8_t *restrict losses, int bytes) {
    for (int i = 0; i < bytes; i++) {
        const uint8_t slanting = max_u8(less(from[i - CHANNELS], losses[i - CHANNELS]),
                                        less(from[i + CHANNELS], losses[i + CHANNELS]));
        to[i] = max_u8(max_u8(to[i], less(from[i], losses[i])), less(slanting, SLANT_LOSS));
    }
}

/* The texels run from 1 along each axis, with a dark column on each side. */
static void sweep(texel_row *light, texel_row *losses, int width, int height) {
    for (int y = 1; y <= height; y++)
        light[y][0] = light[y][width + 1] = losses[y][0] = losses[y][width + 1] = 0;
    for (int y = 2; y <= height; y++)
        carry_row((uint8_t *)&light[y][1], (uint8_t *)&light[y - 1][1], (uint8_t *)&losses[y - 1][1],
                  width * CHANNELS);
    for (int y = height - 1; y >= 1; y--)
        carry_row((uint8_t *)&light[y][1], (uint8_t *)&light[y + 1][1], (uint8_t *)&losses[y + 1][1],
                  width * CHANNELS);
}

/* In whole eights, for which a bench has room. */
static void transpose(texel_row *restrict to, texel_row *restrict from, int width, int height) {
    for (int first = 1; first <= height; first += 8)
        for (int x = 1; x <= width; x++)

#pragma GCC unroll 8
            for (int y = first; y < first + 8; y++) to[x][y] = from[y][x];
}

ALWAYS_INLINE void soak_row(uint32_t *restrict to, const uint8_t *restrict from,
                            const uint32_t *restrict losses, int count) {
    uint32_t offered[BENCH_SIDE];
    uint8_t *bytes = (uint8_t *)offered;
    for (int i = 0; i < count * CHANNELS; i++)
        bytes[i] = max_u8(from[i], less(max_u8(max_u8(from[i - CHANNELS], from[i + CHANNELS]),
                                               max_u8(from[i - ROW_BYTES], from[i + ROW_BYTES])),
                                        SOAK_LOSS));
    for (int i = 0; i < count; i++) {
        uint32_t own;
        memcpy(&own, from + CHANNELS * i, sizeof own);
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it loses bytes as words. */
        to[i] = own ^ ((own ^ offered[i]) & (0u - (losses[i] >> 31)));
    }
}

/* Only into ground, so that it cannot come out behind a wall. It ends where it began, after an even count of
 * rounds. */
static void soak(light_bench *bench, box wanted, int width, int height) {
    _Static_assert(SOAK_TEXELS % 2 == 0, "it ends in the first buffer");
    for (int buffer = 0; buffer < 2; buffer++) {
        memset(bench->light[buffer][0], 0, sizeof(texel_row));
        memset(bench->light[buffer][height + 1], 0, sizeof(texel_row));
        for (int y = 1; y <= height; y++) bench->light[buffer][y][0] = bench->light[buffer][y][width + 1] = 0;
    }
    for (int round = 0; round < SOAK_TEXELS; round++) {
        const box part =
            box_intersect(box_grow(wanted, SOAK_TEXELS - 1 - round), (box){1, 1, width + 1, height + 1});
        for (int y = part.y0; y < part.y1; y++)
            soak_row(&bench->light[!(round % 2)][y][part.x0],
                     (uint8_t *)bench->light[round % 2] + y * ROW_BYTES + part.x0 * CHANNELS,
                     &bench->losses[0][y][part.x0], part.x1 - part.x0);
    }
}

ALWAYS_INLINE void square_row(uint8_t *restrict to, const uint8_t *restrict roots,
                              const uint8_t *restrict ambient, int bytes) {
    for (int i = 0; i < bytes; i++) {
        const uint8_t level = (uint8_t)((uint16_t)(roots[i] * roots[i] + 255) >> 8);
        /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): it cannot follow words as bytes. */
        to[i] = (uint8_t)(255 - less((uint8_t)(255 - level), ambient[i]));
    }
}

box KERNEL(scree_spread_light)(const light_map *map, box texels, light_bench *bench) {
    const box all = box_intersect(box_grow(texels, LIGHT_REACH), texels_of(map->sources)),
              wanted = box_shift(texels, 1 - all.x0, 1 - all.y0);
    const int width = all.x1 - all.x0, height = all.y1 - all.y0, count = texels.x1 - texels.x0;
    for (int y = 0; y < height; y++) {
        const size_t first = texel_index(map->sources, all.x0, all.y0 + y);
        memcpy(&bench->light[0][y + 1][1], map->emitted + first, (size_t)width * CHANNELS);
        memcpy(&bench->losses[0][y + 1][1], map->losses + first, (size_t)width * CHANNELS);
    }
    sweep(bench->light[0], bench->losses[0], width, height);
    transpose(bench->light[1], bench->light[0], width, height);
    transpose(bench->losses[1], bench->losses[0], width, height);
    sweep(bench->light[1], bench->losses[1], height, width);
    transpose(bench->light[0], bench->light[1], height, width);
    sweep(bench->light[0], bench->losses[0], width, height);
    soak(bench, wanted, width, height);

    uint32_t ambient[TILE_TEXELS], row[TILE_TEXELS];
    for (int x = 0; x < count; x++) ambient[x] = pixel_of_color(with_alpha(map->ambient, 255), false);
    box changed = NO_BOX;
    for (int32_t y = texels.y0; y < texels.y1; y++) {
        uint32_t *to = map->texels + texel_index(map->shown, texels.x0, y);
        square_row((uint8_t *)row, (uint8_t *)&bench->light[0][y + 1 - all.y0][wanted.x0], (uint8_t *)ambient,
                   count * CHANNELS);
        if (memcmp(to, row, (size_t)count * CHANNELS) == 0) continue;
        int first = 0, end = count;
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it loses bytes as words. */
        while (to[first] == row[first]) first++;
        while (to[end - 1] == row[end - 1]) end--;
        changed = box_union(changed, (box){texels.x0 + first, y, texels.x0 + end, y + 1});
        memcpy(to, row, (size_t)count * CHANNELS);
    }
    return changed;
}
