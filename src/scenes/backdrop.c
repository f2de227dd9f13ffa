#include "scenes/backdrop.h"

#include "base/bits.h"
#include "base/random.h"

enum { RIDGE_COUNT = 3, SKY_BANDS = 20 };

/* From 0 to 255, with peaks about `size` cells apart. */
static int32_t jagged(uint64_t key, int32_t x, int32_t size) {
    const int32_t left = (int32_t)(hash_at(key, x / size, size) >> 56),
                  right = (int32_t)(hash_at(key, x / size + 1, size) >> 56);
    return left + (right - left) * (x % size) / size;
}

static int32_t ridge_top(scree_rect world, int ridge, int32_t x) {
    const int32_t size = max_i32(world.height / (3 + ridge), 9);
    const int32_t rise = 4 * jagged((uint64_t)ridge, x, size) + jagged((uint64_t)ridge, x, size / 3) +
                         jagged((uint64_t)ridge, x, size / 9) / 3;
    return (int32_t)((int64_t)world.height * (3000 + 600 * ridge - rise * (4 - ridge) / 4) / 4800);
}

void backdrop_draw(scree_rect world, int32_t first_row, int32_t row_count, uint8_t *pixels) {
    static const uint8_t zenith[3] = {14, 16, 44}, horizon[3] = {150, 84, 96},
                         ridges[RIDGE_COUNT][3] = {{62, 46, 82}, {44, 36, 68}, {28, 26, 50}};
    for (int32_t x = 0; x < world.width; x++) {
        int32_t tops[RIDGE_COUNT];
        for (int ridge = 0; ridge < RIDGE_COUNT; ridge++) tops[ridge] = ridge_top(world, ridge, x);
        for (int32_t y = first_row; y < first_row + row_count; y++) {
            uint8_t *pixel = pixels + 4 * ((size_t)(y - first_row) * (size_t)world.width + (size_t)x);
            const int32_t band = min_i32(
                (int32_t)(((int64_t)y * SKY_BANDS * 3 / 2 + (x + y) % 2 * world.height / 3) / world.height),
                SKY_BANDS);
            const bool star = band < SKY_BANDS / 2 && hash_at(0, x, y) % 900 == 0;
            int ridge = RIDGE_COUNT - 1;
            while (ridge >= 0 && y < tops[ridge]) ridge--;
            for (int part = 0; part < 3; part++)
                pixel[part] = (uint8_t)(ridge >= 0 ? ridges[ridge][part]
                                                   : zenith[part] +
                                                         (horizon[part] - zenith[part]) * band * band /
                                                             (SKY_BANDS * SKY_BANDS) +
                                                         70 * star);
            pixel[3] = 255;
        }
    }
}

scree_light_def backdrop_light(scree_rect world) {
    return (scree_light_def){world, 0x4c4c5c, .sky = 0x484440};
}
