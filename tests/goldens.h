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
    {"mixed", 517, 389, 90, 0xd89de92dca1dd335},    {"cascade", 480, 270, 350, 0x981cb0cff3ff9710},
    {"forest", 400, 300, 120, 0x578a9a67b89e5a49},  {"vessels", 400, 225, 200, 0x9a82fbe590fb8602},
    {"volcano", 320, 180, 500, 0x9ca3765d452f325a}, {"hourglass", 128, 200, 150, 0x9a69a613583050b5},
    {"cave", 300, 200, 100, 0x1aec6140b74c24c0},    {"mill", 384, 216, 260, 0xd613cdc5e2725cbe},
    {"clutter", 700, 400, 100, 0x7a334852e191f10b},
};
