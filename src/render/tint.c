#include "render/tint.h"

#include "grid/states.h"
#include "query/query.h"

static uint8_t *pixel_of(const scree_canvas *canvas, tile_place place, uint8_t *corner, int x, int y) {
    return corner + (size_t)(y - place.inside.y0) * canvas->stride_bytes +
           (size_t)(x - place.inside.x0) * sizeof(uint32_t);
}

/* A pulse is brightest at its front. */
void scree_tint_charges(const scree_canvas *canvas, tile_place place, uint8_t *corner) {
    const cell_planes *planes = place.chunk ? place.chunk->cells : NULL;
    for (int x = place.inside.x0; planes && planes->layers[LAYER_CHARGE] && x < place.inside.x1; x++)
        FOR_EACH_BIT (bit, charged_at(planes, x, WHOLE_COLUMN) & row_bits(place.inside.y0, place.inside.y1)) {
            unsigned stage = 0;
            for (int i = 0; i < STAGE_BITS; i++)
                stage |= (unsigned)(planes->layers[LAYER_CHARGE][i][x] >> bit & 1) << i;
            tint_pixel(pixel_of(canvas, place, corner, x, CHUNK - 1 - bit), canvas->format, 0xf0ffa0,
                       17 - 2 * stage);
        }
}

static uint32_t color_of_warmth(int32_t degrees) {
    if (degrees < 0) return 0x3070ff;
    const uint32_t green = (uint32_t)clamp_i64((degrees - 40) / 2, 0, 255),
                   blue = (uint32_t)clamp_i64((degrees - 550) / 3, 0, 255);
    return 0xff0000 | green << 8 | blue;
}

void scree_tint_temperatures(const grid *cells, const scree_canvas *canvas, tile *codes, tile_place place,
                             uint8_t *corner) {
    scree_tile_temperatures(cells, codes, place);
    FOR_EACH_CELL (at, place.inside) {
        const int32_t degrees = (int16_t)tile_row(codes, at.y)[at.x * TILE_STEP] / DEGREE;
        if (degrees)
            tint_pixel(pixel_of(canvas, place, corner, at.x, at.y), canvas->format, color_of_warmth(degrees),
                       (unsigned)min_i32(2 + max_i32(degrees, -degrees) / 5, 14));
    }
}
