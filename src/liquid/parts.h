/* Sorts the cells that change in a chunk by the lake that they belong to. */
#pragma once

#include "liquid/flowing.h"
#include "rules/columns.h"
#include "rules/strips.h"

#define MIDDLE_ROWS (EACH_BYTE << BLOCK / 2)

/* What a step does to the shape of one liquid. */
typedef struct reshaping {
    alignas(CACHE_LINE) plane_words spots[2]; /* The cells to empty, and to fill. */

    plane_words joined;      /* The liquid, before and after. */
    scree_material material; /* Air for a mixture. */
} reshaping;

/* Adds to the chunk's parts, and uses up the joined cells. A part has the middle of a wet block, or borders
 * on one of the next chunk. */
void KERNEL(scree_find_parts)(flowing *own, reshaping *change, const patch *fill);
