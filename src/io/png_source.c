#include "io/png_source.h"

#include <stdbool.h>
#include <string.h>

/* By reading, since the stream may be a pipe. */
static bool skip(FILE *stream, uint64_t count) {
    char dropped[512];
    for (size_t part; (part = count < sizeof dropped ? (size_t)count : sizeof dropped); count -= part)
        if (!fread(dropped, part, 1, stream)) return false;
    return true;
}

/* A chunk is ancillary if its type starts with a small letter. Only tRNS among those changes a pixel. */
static bool next_header(png_source *in) {
    for (uint8_t *at = in->header; fread(at, sizeof in->header, 1, in->stream);) {
        in->header_left = sizeof in->header;
        if (!in->started) {
            /* What is no PNG goes through as it is, for libspng to say so. */
            if (memcmp(at, "\x89PNG\r\n\x1a\n", sizeof in->header) != 0) in->content_left = UINT64_MAX;
            return in->started = true;
        }
        in->content_left = ((uint64_t)at[0] << 24 | (uint64_t)at[1] << 16 | (uint64_t)at[2] << 8 | at[3]) + 4;
        if (at[4] < 'a' || at[4] > 'z' || memcmp(at + 4, "tRNS", 4) == 0) return true;
        if (!skip(in->stream, in->content_left)) break;
    }
    return false;
}

int scree_png_read(spng_ctx *png, void *source, void *bytes, size_t count) {
    (void)png;
    png_source *in = source;
    for (uint8_t *to = bytes, *end = to + count; to < end;) {
        if (in->header_left) {
            *to++ = in->header[sizeof in->header - in->header_left--];
        } else if (in->content_left) {
            const size_t part =
                in->content_left < (size_t)(end - to) ? (size_t)in->content_left : (size_t)(end - to);
            if (!fread(to, part, 1, in->stream)) return SPNG_IO_EOF;
            to += part;
            in->content_left -= part;
        } else if (!next_header(in)) {
            return SPNG_IO_EOF;
        }
    }
    return 0;
}
