#pragma once

#include <stdint.h>
#include <time.h>

/* For statistics and spin limits only: no result may depend on it. */
static inline uint64_t clock_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}
