/* Choosing the colours of a GIF from what its frames will show. */
#pragma once

#include "cli/picture.h"

typedef struct histogram histogram;

/* Null if memory runs out. Free it with free. */
histogram *histogram_create(void);

/* Counts the picture as it is now. */
scree_status histogram_add(histogram *seen, const picture *image);

/* Gives how many colours it chose, as 0xRRGGBB. */
size_t histogram_choose(histogram *seen, uint32_t *colors, size_t most);
