/* Writing a rectangle of cells from any source, all or nothing. */
#pragma once

#include "edit/edit.h"

/* Rows of materials, `stride` apart. With `rows` null, every cell is `sole`. */
typedef struct patch {
    const scree_material *rows;
    size_t stride;
    scree_material sole;
    layer_rows layers;     /* These have the same stride. */
    const uint8_t *shades; /* May be null. */
} patch;

/* Gives the new cells of a box of the world that lies in one chunk. It may build them in `scratch`.
 * SCREE_NO_MATERIAL leaves a cell as it is. It is asked twice for each box, and must answer alike. */
typedef patch patch_fn(const void *context, box cells, scree_material scratch[CHUNK * CHUNK]);

/* `area` is within the world. A null filter passes all. */
scree_status scree_write_patches(editor *edits, box area, const scree_filter *filter, patch_fn *source,
                                 const void *context);
