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
    {"mixed", 517, 389, 90, 0xb0441151f4c0a397},    {"cascade", 480, 270, 350, 0x2bc8e04fbd736dca},
    {"forest", 400, 300, 120, 0x8c5b9930a6da03ab},  {"vessels", 400, 225, 200, 0xb357b7e8146a6cef},
    {"volcano", 320, 180, 500, 0x5c5743dfb93ddc44}, {"hourglass", 128, 200, 150, 0x9a3e324b73330036},
    {"cave", 300, 200, 100, 0x2e40b254d8a548db},    {"mill", 384, 216, 260, 0x1920503bee36ca03},
    {"clutter", 700, 400, 100, 0x15a683ff28118007},
};
