#include "render/tint.h"

#include "grid/states.h"
#include "query/query.h"

void scree_tint_pixel(uint8_t *pixel, bool blue_first, uint32_t color) {
    uint32_t old;
    memcpy(&old, pixel, sizeof old);
    const uint32_t alpha = color >> 24, added = pixel_of_color(color, blue_first),
                   mixed = old ? blend_colors(old, with_alpha(added, 255), alpha, 255) : added;
    memcpy(pixel, &mixed, sizeof mixed);
}

void scree_tint_stains(const tile *codes, bool flat, pixel_box to) {
    const cell_planes *planes = to.chunk->cells;
    for (int x = to.inside.x0; planes->carried & LAYER_SET(STAIN) && x < to.inside.x1; x++)
        FOR_EACH_BIT (bit, numbers_nonzero(layer_at(planes, LAYER_STAIN, x), STAIN_BITS, WHOLE_COLUMN) &
                               row_bits(to.inside.y0, to.inside.y1)) {
            const unsigned code = codes->values[bit % TILE_PLANES][x * TILE_STEP + bit / TILE_PLANES];
            if (code < LOOKS || (code % LOOKS >= LOOK_FIRE && (flat || code % LOOKS < LOOK_TOP))) continue;
            scree_tint_pixel(box_pixel(to, x, CHUNK - 1 - bit), to.blue_first,
                             color_of_stain(layer_read(planes, LAYER_STAIN, x, CHUNK - 1 - bit)));
        }
}

/* A pulse is brightest at its front. */
void scree_tint_charges(pixel_box to) {
    const cell_planes *planes = to.chunk->cells;
    for (int x = to.inside.x0; planes->carried & LAYER_SET(CHARGE) && x < to.inside.x1; x++)
        FOR_EACH_BIT (bit, charged_at(planes, x, WHOLE_COLUMN) & row_bits(to.inside.y0, to.inside.y1)) {
            uint32_t stage = 0;
            for (int i = 0; i < STAGE_BITS; i++)
                stage |= (uint32_t)(planes->layers[LAYER_CHARGE][i][x] >> bit & 1) << i;
            scree_tint_pixel(box_pixel(to, x, CHUNK - 1 - bit), to.blue_first,
                             with_alpha(0xf0ffa0, 272 - 32 * stage));
        }
}

static uint32_t color_of_warmth(int32_t degrees) {
    const uint32_t green = (uint32_t)clamp_i64((degrees - 40) / 2, 0, 255),
                   blue = (uint32_t)clamp_i64((degrees - 550) / 3, 0, 255);
    return with_alpha(degrees < 0 ? 0x3070ff : 0xff0000 | green << 8 | blue,
                      (uint32_t)min_i32(32 + 3 * max_i32(degrees, -degrees), 224));
}

void scree_tint_temperatures(const grid *cells, pixel_box to) {
    tile codes;
    KERNEL_FOR(cells->simd, scree_unpack)(cells, to.chunk, to.inside, AS_STORED, &codes);
    scree_tile_temperatures(cells, &codes, (tile_place){to.chunk, .inside = to.inside});
    FOR_EACH_CELL (at, to.inside) {
        const int32_t degrees = (int16_t)tile_row(&codes, at.y)[at.x * TILE_STEP] / DEGREE;
        if (degrees) scree_tint_pixel(box_pixel(to, at.x, at.y), to.blue_first, color_of_warmth(degrees));
    }
}
