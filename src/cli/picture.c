#include "cli/picture.h"

#include <cgif.h>
#include <stdlib.h>
#include <string.h>

enum { PIXEL_BYTES = 4, GIF_MAX_SIDE = UINT16_MAX };

scree_status picture_check(const picture *image, bool animated, scree_error *error) {
    int64_t width = (int64_t)image->width * image->scale, height = (int64_t)image->height * image->scale;
    int64_t longest = animated ? GIF_MAX_SIDE : SCREE_MAX_IMAGE_SIDE;
    if (width <= longest && height <= longest && width * height <= SCREE_MAX_IMAGE_CELLS) return SCREE_OK;
    return CLI_FAIL(
        error, SCREE_TOO_LARGE,
        "a picture of %lldx%lld is too large; the limit is 16384x16384 pixels in all, and %lld on a side",
        (long long)width, (long long)height, (long long)longest);
}

static scree_status enlarged_rows(void *context, int32_t first_row, int32_t row_count, uint8_t *pixels) {
    const picture *image = context;
    int32_t scale = image->scale, first = first_row / scale,
            count = (first_row + row_count - 1) / scale - first + 1;
    if (scale == 1) return image->rows(image->context, first, count, pixels);
    size_t row_bytes = (size_t)image->width * PIXEL_BYTES;
    uint8_t *small = malloc(row_bytes * (size_t)count);
    scree_status status = small ? image->rows(image->context, first, count, small) : SCREE_OUT_OF_MEMORY;
    for (int32_t y = first_row; status == SCREE_OK && y < first_row + row_count; y++) {
        const uint8_t *from = small + (size_t)(y / scale - first) * row_bytes;
        for (const uint8_t *end = from + row_bytes; from < end; from += PIXEL_BYTES)
            for (int32_t copy = 0; copy < scale; copy++, pixels += PIXEL_BYTES)
                memcpy(pixels, from, PIXEL_BYTES);
    }
    free(small);
    return status;
}

scree_status picture_save_png(const picture *image, const char *path, scree_error *error) {
    picture source = *image;
    return scree_picture_save(path, image->width * image->scale, image->height * image->scale, enlarged_rows,
                              &source, error);
}

struct animation {
    picture image;
    CGIF *gif;
    size_t width, height;
    uint8_t *band, *indexes;
    uint8_t palette[GIF_COLORS][3];
    uint16_t color_count;
    uint8_t
        index_of[1 << 24]; /* One more than each colour's entry, once known. Few pages are ever touched. */
};

static uint8_t nearest_entry(const animation *film, const uint8_t *rgb) {
    int nearest = 0, least = INT32_MAX;
    for (int i = 0; i < film->color_count; i++) {
        int distance = 0;
        for (int c = 0; c < 3; c++)
            distance += (film->palette[i][c] - rgb[c]) * (film->palette[i][c] - rgb[c]);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return (uint8_t)nearest;
}

static int write_bytes(void *stream, const uint8_t *bytes, size_t count) {
    return fwrite(bytes, 1, count, stream) == count ? 0 : -1;
}

scree_status animation_start(FILE *stream, const picture *image, const uint32_t *colors, size_t color_count,
                             animation **started) {
    animation *film = calloc(1, sizeof *film);
    if (!film) return SCREE_OUT_OF_MEMORY;
    for (size_t i = 0; i < color_count && film->color_count < GIF_COLORS; i++) {
        if (film->index_of[colors[i]]) continue;
        for (int c = 0; c < 3; c++)
            film->palette[film->color_count][c] = (uint8_t)(colors[i] >> (16 - 8 * c));
        film->index_of[colors[i]] = (uint8_t)++film->color_count;
    }
    film->image = *image;
    film->width = (size_t)image->width * (size_t)image->scale;
    film->height = (size_t)image->height * (size_t)image->scale;
    film->band = malloc(film->width * SCREE_CHUNK_CELLS * PIXEL_BYTES);
    film->indexes = malloc(film->width * film->height);
    CGIF_Config config = {.pGlobalPalette = film->palette[0],
                          .numGlobalPaletteEntries = film->color_count,
                          .attrFlags = CGIF_ATTR_IS_ANIMATED,
                          .width = (uint16_t)film->width,
                          .height = (uint16_t)film->height,
                          .pWriteFn = write_bytes,
                          .pContext = stream};
    if (film->band && film->indexes) film->gif = cgif_newgif(&config);
    if (!film->gif) {
        animation_finish(film);
        return SCREE_OUT_OF_MEMORY;
    }
    *started = film;
    return SCREE_OK;
}

scree_status animation_add_frame(animation *film, uint16_t hundredths_of_second) {
    uint8_t *index = film->indexes;
    for (size_t top = 0; top < film->height; top += SCREE_CHUNK_CELLS) {
        size_t count = film->height - top < SCREE_CHUNK_CELLS ? film->height - top : SCREE_CHUNK_CELLS;
        scree_status status = enlarged_rows(&film->image, (int32_t)top, (int32_t)count, film->band);
        if (status != SCREE_OK) return status;
        for (const uint8_t *rgb = film->band; rgb < film->band + count * film->width * PIXEL_BYTES;
             rgb += PIXEL_BYTES) {
            uint8_t *known = &film->index_of[rgb[0] << 16 | rgb[1] << 8 | rgb[2]];
            if (!*known) *known = (uint8_t)(nearest_entry(film, rgb) + 1);
            *index++ = (uint8_t)(*known - 1);
        }
    }
    CGIF_FrameConfig frame = {.pImageData = film->indexes,
                              .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                              .delay = hundredths_of_second};
    /* A failed write is named by scree_file_replace, from the stream. All else is a failed allocation. */
    return cgif_addframe(film->gif, &frame) == CGIF_OK ? SCREE_OK : SCREE_OUT_OF_MEMORY;
}

scree_status animation_finish(animation *film) {
    bool closed = film->gif && cgif_close(film->gif) == CGIF_OK;
    free(film->band);
    free(film->indexes);
    free(film);
    return closed ? SCREE_OK : SCREE_OUT_OF_MEMORY;
}
