/* What reading and writing PNGs share. */
#pragma once

#include "base/error.h"

#include <scree/io.h>

enum { PIXEL_BYTES = 4 };

/* Images are handled in bands of whole chunks, so that memory follows their width and not their area. */
enum { BAND_ROWS = SCREE_CHUNK_CELLS };

static inline scree_status image_check_size(const char *path, int64_t width, int64_t height,
                                            scree_error *error) {
    if (width < 1 || height < 1) return FAIL(error, SCREE_BAD_ARGUMENT, "%s: an image is at least 1x1", path);
    if (width > SCREE_MAX_IMAGE_SIDE || height > SCREE_MAX_IMAGE_SIDE ||
        width * height > SCREE_MAX_IMAGE_CELLS)
        return FAIL(error, SCREE_TOO_LARGE,
                    "%s: %lldx%lld is too large; the limit is 16384x16384 cells in all, and %d on a side",
                    path, (long long)width, (long long)height, SCREE_MAX_IMAGE_SIDE);
    return SCREE_OK;
}
