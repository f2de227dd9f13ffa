/* The built-in scenes, which the command, the tests and the benchmarks share. They use the public API
 * alone, and scale to any size of world. */
#pragma once

#include <scree/scree.h>

typedef struct sketch sketch;

typedef struct scene {
    const char *name, *summary;
    int32_t width, height; /* The size that it looks best at. */
    uint32_t steps;        /* Enough to see it play out. */
    void (*draw)(sketch *on);
    void (*feed)(sketch *on); /* Runs before each step, for taps and vents. May be null. */
} scene;

/* Null past the last. */
const scene *scene_at(size_t index);

/* Ignores case. Null for an unknown name. */
const scene *scene_find(const char *name);

/* Makes a world as `def` says, and draws the scene in it. */
scree_status scene_create(const scene *chosen, const scree_world_def *def, scree_world **world,
                          scree_error *error);

/* Does what the scene does before a step. */
scree_status scene_feed(const scene *chosen, scree_world *world, scree_error *error);
