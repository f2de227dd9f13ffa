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
    {"mixed", 517, 389, 90, 0xf5bd61e3ab453399},    {"cascade", 480, 270, 350, 0xd1202297e8bc1c98},
    {"forest", 400, 300, 120, 0x31d86dfe4261b5aa},  {"vessels", 400, 225, 200, 0xabded399925283e4},
    {"volcano", 320, 180, 500, 0x2cf326192bf1454d}, {"hourglass", 128, 200, 150, 0x1499e2616f969ce9},
    {"cave", 300, 200, 100, 0x943c7ed50daa4a89},    {"mill", 384, 216, 260, 0xcd7d98a5b9871cff},
    {"foundry", 240, 135, 400, 0xa56b82bf38ca0476}, {"trap", 320, 180, 160, 0x492896d4f696069d},
    {"gale", 320, 180, 200, 0x3c18f0331edc3254},    {"clutter", 700, 400, 100, 0xcb532984a471d6fc},
};
