#pragma once

#include "cli/command.h"

/* In the order that --look names them. */
typedef enum run_look { LOOK_BY_SCENE, LOOK_FLAT, LOOK_PLAIN, LOOK_LIT } run_look;

typedef struct run_settings {
    const char *scene;
    const char *materials, *colors, *out, *dump, *save;
    scree_world_def world; /* Its size is 0 unless one was given. */
    int64_t steps;         /* -1 unless given. */
    uint32_t threads, steps_per_frame;
    int32_t scale;
    run_look look;
    scree_pinning pinning;
    bool has_seed, animate, shows_heat, json;
} run_settings;

enum { PNG_SCENE_STEPS = 600 };

int run_scene(const run_settings *settings);
