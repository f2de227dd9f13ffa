/* Reading any PNG as bands of R, G, B, A bytes. */
#pragma once

#include "io/image.h"

/* Each function fills in the error if it fails. */
typedef struct png_consumer {
    scree_status (*begin)(void *context, int32_t width, int32_t height);
    scree_status (*take_band)(void *context, const uint8_t *pixels, int32_t top, int32_t row_count);
    void *context;
} png_consumer;

/* An error names the file. */
scree_status scree_png_load(const char *path, png_consumer consumer, scree_error *error);

/* The top bit of alpha is the same at every depth, so a picture gives one scene however it is saved. */
static inline bool is_half_opaque(const uint8_t *pixel) {
    return pixel[3] >= 128;
}

static inline uint32_t color_of_pixel(const uint8_t *pixel) {
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}
