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
    {"mixed", 517, 389, 90, 0x3fe59337b4c0794f},    {"cascade", 480, 270, 350, 0xdbdb7f3a70d02f74},
    {"forest", 400, 300, 120, 0xf1bf9db428317325},  {"vessels", 400, 225, 200, 0xa17c6476a801f258},
    {"volcano", 320, 180, 500, 0x0ac8dff2ab272418}, {"hourglass", 128, 200, 150, 0x44ef3a51ca33a401},
    {"cave", 300, 200, 100, 0xed7667797fb9c827},    {"mill", 384, 216, 260, 0xc515576be260a8af},
    {"clutter", 700, 400, 100, 0x2893d22c533af17d},
};
