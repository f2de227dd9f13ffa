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
    {"mixed", 517, 389, 90, 0xf5bd61e3ab453399},    {"cascade", 480, 270, 350, 0x1fad3bdf501d47c6},
    {"forest", 400, 300, 120, 0x1e7855484dd0d5fb},  {"vessels", 400, 225, 200, 0x5239e16a174a99d0},
    {"volcano", 320, 180, 500, 0x5916bfd17c2675b2}, {"hourglass", 128, 200, 150, 0x7fe71505bda09204},
    {"cave", 300, 200, 100, 0x6e3c21cb69174e4f},    {"mill", 384, 216, 260, 0x643c57ebc0466a93},
    {"foundry", 240, 135, 400, 0xb37b87443f51e239}, {"trap", 320, 180, 160, 0x2ed89e8e38bf071a},
    {"gale", 320, 180, 200, 0x056f6f7f34e7b4d3},    {"clutter", 700, 400, 100, 0xbe576458db2d89d0},
};
