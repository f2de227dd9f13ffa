#pragma once

#include "cli/command.h"

typedef struct run_settings {
    const char *scene;
    const char *materials, *out, *dump, *save;
    scree_world_def world; /* Its size is 0 unless one was given. */
    int64_t steps;         /* -1 unless given. */
    uint32_t threads, steps_per_frame;
    int32_t scale;
    scree_pinning pinning;
    bool has_seed, animate, shows_heat, json;
} run_settings;

enum { PNG_SCENE_STEPS = 600 };

int run_scene(const run_settings *settings);
