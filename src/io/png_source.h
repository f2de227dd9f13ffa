/* Feeds libspng a PNG without its metadata. A scene needs none, and libspng refuses over 1,000 chunks of it.
 */
#pragma once

#include <spng.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* All zeroes, with a stream, is ready. */
typedef struct png_source {
    FILE *stream;
    uint8_t header[8];     /* The signature, and then each chunk's length and type. */
    uint32_t header_left;  /* What libspng has yet to get of that, */
    uint64_t content_left; /* and of the chunk's data and checksum. */
    bool started;
} png_source;

spng_rw_fn scree_png_read;
