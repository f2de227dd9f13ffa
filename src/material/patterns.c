/* The built-in patterns. They are integer, since shades are part of a world's state. */
#include "base/random.h"
#include "material/compile.h"

#include <string.h>

enum { SIDE = PATTERN_SIDE };

/* One column, from the top down. */
typedef int16_t column[SIDE];

static int random_at(uint64_t key, int x, int y) {
    return (int)(hash_at(key, x, y) >> 56);
}

/* Adds value noise of 0 to `strength` that tiles. The sizes are powers of two. */
static void add_noise(column to, uint64_t key, int x, int width, int height, int strength) {
    const int left = x / width, right = (left + 1) % (SIDE / width), along = x % width * 256 / width,
              eased = along * along * (768 - 2 * along) >> 16;
    int knots[SIDE + 1];
    for (int i = 0; i < SIDE / height; i++)
        knots[i] =
            (random_at(key, left, i) * (256 - eased) + random_at(key, right, i) * eased) * strength >> 16;
    knots[SIDE / height] = knots[0];
    const int shift = lowest_bit((uint64_t)height);
    for (int y = 0; y < SIDE; y++)
        to[y] = (int16_t)(to[y] + knots[y >> shift] +
                          ((knots[(y >> shift) + 1] - knots[y >> shift]) * (y & (height - 1)) >> shift));
}

/* Cellular noise (Worley, 1996): each pixel's nearest of some scattered points. */
typedef struct cells {
    column nearest, second; /* Squared distances. */
    column tone, lean; /* The point's own number, and how far the pixel is down and to the right of it. */
} cells;

static void find_cells(uint64_t key, int x, int size, cells *found) {
    const int count = SIDE / size;
    for (int y = 0; y < SIDE; y++) found->nearest[y] = found->second[y] = INT16_MAX;
    for (int across = x / size - 1; across <= x / size + 1; across++)
        for (int down = -1; down <= count; down++) {
            const uint64_t random = hash_at(key, across & (count - 1), down & (count - 1));
            const int16_t dx = (int16_t)(x - across * size - (int)(random & (uint64_t)(size - 1))),
                          row = (int16_t)(down * size + (int)(random >> 8 & (uint64_t)(size - 1))),
                          tone = (int16_t)(random >> 56);
            for (int y = max_i32((down - 1) * size, 0), end = min_i32((down + 2) * size, SIDE); y < end;
                 y++) {
                const int16_t dy = (int16_t)(y - row), distance = (int16_t)(dx * dx + dy * dy);
                const bool nearer = distance < found->nearest[y];
                found->second[y] = min_i16(found->second[y], max_i16(distance, found->nearest[y]));
                found->nearest[y] = min_i16(found->nearest[y], distance);
                found->tone[y] = (int16_t)(nearer ? tone : found->tone[y]);
                found->lean[y] = (int16_t)(nearer ? dx + 2 * dy : found->lean[y]);
            }
        }
}

/* Blocks in rows, each row half a block along, with a lit top and dark joints. */
static void lay_blocks(column to, int x, int width, int height) {
    for (int row = 0; row < SIDE / height; row++) {
        const int along = (x + row % 2 * width / 2) % SIDE, tone = 90 + random_at(1, along / width, row) / 3;
        for (int y = 0; y < height; y++)
            to[row * height + y] = (int16_t)(y == height - 1 || along % width == width - 1
                                                 ? 0
                                                 : tone + (y == 0 || along % width == 0 ? 50 : 0));
    }
}

/* From 0 to 255, more or less. */
static void draw_column(scree_pattern pattern, int x, column to) {
    cells near = {0};
    column warp = {0}, bands = {0};
    switch (pattern) {
    case SCREE_PATTERN_STRATA:
        add_noise(warp, 1, x, 32, 32, 18);
        add_noise(bands, 2, x, 64, 4, 150);
        add_noise(to, 3, x, 8, 4, 85);
        for (int y = 0; y < SIDE; y++)
            to[y] = (int16_t)(to[y] + bands[(y + warp[y]) % SIDE] + 10 -
                              (bands[(y + warp[y]) % SIDE] < 30 ? 40 : 0));
        break;
    case SCREE_PATTERN_GRAIN:
        add_noise(to, 4, x, 32, 2, 150);
        add_noise(to, 5, x, 2, 32, 100);
        break;
    case SCREE_PATTERN_FACETS:
        find_cells(6, x, 16, &near);
        for (int y = 0; y < SIDE; y++)
            to[y] = (int16_t)(near.second[y] - near.nearest[y] < 12
                                  ? 240
                                  : 20 + near.tone[y] * 5 / 8 - 3 * near.lean[y]);
        break;
    case SCREE_PATTERN_BRICKS:
        lay_blocks(to, x, 16, 8);
        add_noise(to, 7, x, 2, 4, 45);
        break;
    case SCREE_PATTERN_PLATES:
        lay_blocks(to, x, 32, 16);
        for (int y = 3; y < SIDE && (x % 16 == 3 || x % 16 == 11); y += 8) to[y] = (int16_t)(to[y] + 90);
        break;
    case SCREE_PATTERN_CLUMPS:
        find_cells(8, x, 8, &near);
        for (int y = 0; y < SIDE; y++)
            to[y] = (int16_t)(110 + near.tone[y] / 3 - 9 * near.lean[y] - 2 * near.nearest[y]);
        break;
    default:
        find_cells(9, x, 16, &near);
        add_noise(to, 10, x, 16, 8, 110);
        for (int y = 0; y < SIDE; y++)
            to[y] = (int16_t)(to[y] + max_i32(170 - 3 * (near.second[y] - near.nearest[y]) / 2, 0));
    }
}

void scree_draw_pattern(scree_pattern pattern, const texture *to) {
    const size_t stride = texture_string_words(SIDE);
    for (int x = 0; x < SIDE; x++) {
        column tones = {0};
        draw_column(pattern, x, tones);
        uint8_t shades[SIDE];
        for (int y = 0; y < SIDE; y++) shades[y] = (uint8_t)(min_i16(max_i16(tones[y], 0), 255) >> 5);
        for (int bit = 0; bit < SHADE_BITS; bit++) {
            uint64_t *words = to->words + (size_t)(x * SHADE_BITS + bit) * stride;
            for (int y = 0; y < SIDE; y += 8) {
                uint64_t eight;
                memcpy(&eight, shades + y, sizeof eight);
                /* The product gathers a bit of each byte, in reverse. */
                words[(SIDE - 1 - y) / 64] |= ((eight >> bit & EACH_BYTE) * 0x8040201008040201u >> 56)
                                              << (SIDE - 8 - y) % 64;
            }
            memcpy(words + SIDE / 64, words, (stride - SIDE / 64) * sizeof *words);
        }
    }
}
