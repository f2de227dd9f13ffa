/* What is drawn over a chunk's own colours. `corner` is the pixel of the place's first cell. */
#pragma once

#include "grid/tiles.h"

#include <scree/render.h>

/* Mixes in a colour, by some 16ths. */
static inline void tint_pixel(uint8_t *pixel, scree_pixel_format format, uint32_t color, unsigned strength) {
    for (int part = 0; part < 3; part++) {
        const unsigned added = color >> 8 * (format == SCREE_BGRA ? part : 2 - part) & 255;
        pixel[part] = (uint8_t)((pixel[part] * (16 - strength) + added * strength) / 16);
    }
    pixel[3] = 255;
}

void scree_tint_charges(const scree_canvas *canvas, tile_place place, uint8_t *corner);

/* It uses up the codes. */
void scree_tint_temperatures(const grid *cells, const scree_canvas *canvas, tile *codes, tile_place place,
                             uint8_t *corner);
