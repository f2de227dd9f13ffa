/* Writing PNGs. */
#include "base/bits.h"
#include "io/image.h"

#include <spng.h>
#include <stdlib.h>
#include <string.h>

typedef struct picture {
    int32_t width, height;
    scree_rows_fn *rows;
    void *context;
} picture;

static void drop_alpha(uint8_t *pixels, size_t count) {
    for (size_t i = 0; i < count; i++) memmove(pixels + 3 * i, pixels + PIXEL_BYTES * i, 3);
}

static scree_status encode(const picture *source, spng_ctx *png, uint8_t *band, scree_error *error) {
    struct spng_ihdr header = {.width = (uint32_t)source->width,
                               .height = (uint32_t)source->height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR};
    size_t width = header.width;
    int failure = spng_set_ihdr(png, &header);
    /* Flat colours and speckle compress better, and far sooner, unfiltered and at a low level. */
    if (!failure) failure = spng_set_option(png, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
    if (!failure) failure = spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, 3);
    if (!failure)
        failure =
            spng_encode_image(png, NULL, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
    for (int32_t top = 0; !failure && top < source->height; top += BAND_ROWS) {
        int32_t count = min_i32(BAND_ROWS, source->height - top);
        scree_status status = source->rows(source->context, top, count, band);
        if (status != SCREE_OK) return fail_plainly(error, status);
        drop_alpha(band, width * (size_t)count);
        for (size_t row = 0; !failure && row < (size_t)count; row++)
            failure = spng_encode_row(png, band + row * width * 3, width * 3);
    }
    return failure == SPNG_EOI
               ? SCREE_OK
               : FAIL(error, SCREE_SYSTEM_ERROR, "cannot encode a PNG: %s", spng_strerror(failure));
}

static scree_status write_picture(void *context, FILE *stream, scree_error *error) {
    const picture *source = context;
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    uint8_t *band = malloc((size_t)source->width * BAND_ROWS * PIXEL_BYTES);
    scree_status status = png && band && spng_set_png_file(png, stream) == 0
                              ? encode(source, png, band, error)
                              : out_of_memory(error);
    free(band);
    spng_ctx_free(png);
    return status;
}

scree_status scree_picture_save(const char *path, int32_t width, int32_t height, scree_rows_fn *rows,
                                void *context, scree_error *error) {
    REQUIRE_GIVEN(error, path);
    REQUIRE_GIVEN(error, rows);
    scree_status status = image_check_size(path, width, height, error);
    if (status != SCREE_OK) return status;
    return scree_file_replace(path, write_picture, &(picture){width, height, rows, context}, error);
}
