/* What is laid over a chunk's colours, a cell at a time. */
#pragma once

#include "render/draw.h"

/* Lays 0xAARRGGBB over a pixel. It adds to the pixel's alpha too, so a pixel of 0 collects what is laid on
 * it. */
void scree_tint_pixel(uint8_t *pixel, bool blue_first, uint32_t color);

/* For a chunk that is stored. The codes say where fire hides a stain. */
void scree_tint_stains(const tile *codes, bool flat, pixel_box to);
void scree_tint_charges(pixel_box to);

void scree_tint_temperatures(const grid *cells, pixel_box to);
