#include "io/png_reader.h"

#include "base/bits.h"
#include "io/png_source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct loader {
    const char *path;
    scree_error *error;
    png_consumer consumer;
    FILE *stream;
    spng_ctx *png;
    int32_t width, height;
    uint8_t *pixels;
} loader;

static scree_status bad_png(const loader *job, int failure) {
    if (ferror(job->stream))
        return FAIL(job->error, SCREE_SYSTEM_ERROR, "cannot read %s: %s", job->path, strerror(errno));
    if (failure == SPNG_EMEM) return out_of_memory(job->error);

    if (failure == SPNG_ESIGNATURE)
        return FAIL(job->error, SCREE_BAD_DATA, "%s is not a PNG file", job->path);
    if (failure == SPNG_IO_EOF)
        return FAIL(job->error, SCREE_BAD_DATA, "%s is cut off before its end", job->path);
    return FAIL(job->error, SCREE_BAD_DATA, "%s is a damaged PNG: %s", job->path, spng_strerror(failure));
}

/* An interlaced image has no finished row until its last pass, so it is decoded whole. */
static scree_status decode(loader *job, bool interlaced) {
    size_t row_bytes = (size_t)job->width * PIXEL_BYTES,
           bytes = row_bytes * (size_t)(interlaced ? job->height : BAND_ROWS);
    job->pixels = malloc(bytes);

    if (!job->pixels) return out_of_memory(job->error);
    int failure = spng_decode_image(job->png, job->pixels, bytes, SPNG_FMT_RGBA8,
                                    SPNG_DECODE_TRNS | (interlaced ? 0 : SPNG_DECODE_PROGRESSIVE));
    for (int32_t top = 0; top < job->height; top += BAND_ROWS) {
        int32_t count = min_i32(BAND_ROWS, job->height - top);
        for (size_t row = 0; !interlaced && !failure && row < (size_t)count; row++)
            failure = spng_decode_row(job->png, job->pixels + row * row_bytes, row_bytes);
        if (failure && failure != SPNG_EOI) return bad_png(job, failure);
        scree_status status = job->consumer.take_band(
            job->consumer.context, job->pixels + (interlaced ? (size_t)top * row_bytes : 0), top, count);
        if (status != SCREE_OK) return status;
    }
    /* The checksum of the last pixels comes after them. */
    failure = spng_decode_chunks(job->png);
    return failure ? bad_png(job, failure) : SCREE_OK;
}

static scree_status read_png(loader *job) {

    png_source source = {.stream = job->stream};
    struct spng_ihdr header;
    int failure = job->png ? spng_set_png_stream(job->png, scree_png_read, &source) : SPNG_EMEM;

    if (!failure) failure = spng_get_ihdr(job->png, &header);
    if (failure) return bad_png(job, failure);
    job->width = (int32_t)header.width;
    job->height = (int32_t)header.height;
    scree_status status = image_check_size(job->path, header.width, header.height, job->error);
    if (status == SCREE_OK) status = job->consumer.begin(job->consumer.context, job->width, job->height);
    return status == SCREE_OK ? decode(job, header.interlace_method != SPNG_INTERLACE_NONE) : status;
}

scree_status scree_png_load(const char *path, png_consumer consumer, scree_error *error) {
    loader job = {path, error, consumer, .stream = fopen(path, "rb")};
    if (!job.stream) return FAIL(error, SCREE_SYSTEM_ERROR, "cannot read %s: %s", path, strerror(errno));
    job.png = spng_ctx_new(0);
    const scree_status status = read_png(&job);
    free(job.pixels);
    spng_ctx_free(job.png);
    (void)fclose(job.stream);
    return status;
}
