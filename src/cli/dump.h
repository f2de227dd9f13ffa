#pragma once

#include <scree/io.h>

/* Writes a bounded world as a scene with all of its matter, which it moves into the grid to do so. */
scree_status dump_world(scree_world *world, const char *path, scree_error *error);
