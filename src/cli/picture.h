/* Pictures for people: an image that can be drawn in bands, enlarged and written as a PNG or a GIF frame. */
#pragma once

#include "cli/command.h"

typedef struct picture {
    int32_t width, height; /* Before it is enlarged. */
    int32_t scale;
    scree_rows_fn *rows;
    void *context;
} picture;

/* Refuses one that would be too large, which is best known before a run. */
scree_status picture_check(const picture *image, bool animated, scree_error *error);

scree_status picture_save_png(const picture *image, const char *path, scree_error *error);

typedef struct animation animation;

/* cgif needs one entry of the 256 to mark the pixels that a frame leaves alone. */
enum { GIF_COLORS = 255 };

/* `colors` is its palette, as 0xRRGGBB. Any other colour gets the nearest. */
scree_status animation_start(FILE *stream, const picture *image, const uint32_t *colors, size_t color_count,
                             animation **started);

/* Adds the picture as it is now. */
scree_status animation_add_frame(animation *film, uint16_t hundredths_of_second);

/* Frees it too. */
scree_status animation_finish(animation *film);
