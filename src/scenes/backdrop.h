/* What the built-in scenes are drawn against, and lit by. */
#pragma once

#include <scree/scree.h>

/* Some rows of an evening sky with hills, as packed R, G, B, A bytes. */
void backdrop_draw(scree_rect world, int32_t first_row, int32_t row_count, uint8_t *pixels);

scree_light_def backdrop_light(scree_rect world);
