#include "base/clock.h"

#ifdef _WIN32
#include <windows.h>

uint64_t scree_clock_ns(void) {
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)(now.QuadPart / rate.QuadPart * 1000000000 +
                      now.QuadPart % rate.QuadPart * 1000000000 / rate.QuadPart);
}
#else
#include <time.h>

uint64_t scree_clock_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}
#endif
