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
    {"mixed", 517, 389, 90, 0xf5bd61e3ab453399},    {"cascade", 480, 270, 350, 0x6f29afe7cd64fa20},
    {"forest", 400, 300, 120, 0xadfd66327d7add9d},  {"vessels", 400, 225, 200, 0xbdb4e130356bf53d},
    {"volcano", 320, 180, 500, 0x953fe9d5f3bebc43}, {"hourglass", 128, 200, 150, 0x7fe71505bda09204},
    {"cave", 300, 200, 100, 0x6e3c21cb69174e4f},    {"mill", 384, 216, 260, 0xf916d00792f3bccc},
    {"clutter", 700, 400, 100, 0x964baa1cb12c9155},
};
