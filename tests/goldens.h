/* The results that every thread count, instruction set, compiler and platform must give. */
#pragma once

#include "scenes/scenes.h"

enum { GOLDEN_SEED = 7 };

/* A commit that changes one of these says why. */
static const struct golden {
    const char *scene;
    int32_t width, height;
    int steps;
    uint64_t hash;
} goldens[] = {
    {"mixed", 517, 389, 90, 0x31e8fc7aebdd829b},    {"cascade", 480, 270, 350, 0xeafc47dc9f213e7b},
    {"forest", 400, 300, 120, 0x4e6d981276177bc6},  {"vessels", 400, 225, 200, 0x9a82fbe590fb8602},
    {"volcano", 320, 180, 500, 0xfb5b9a141802ab07}, {"hourglass", 128, 200, 150, 0x9a69a613583050b5},
    {"cave", 300, 200, 100, 0x1aec6140b74c24c0},    {"mill", 384, 216, 260, 0x0cdcf676ee0f7e06},
    {"clutter", 700, 400, 100, 0x5e609ff126a0465a},
};
