/* Statistics of timings, for the command and the benchmarks. */
#pragma once

#include <stdlib.h>

static inline int by_size(const void *one, const void *other) {
    return (*(const double *)one > *(const double *)other) - (*(const double *)one < *(const double *)other);
}

typedef struct summary {
    double mean, median, p99;
} summary;

/* Sorts the samples. The percentile is by nearest rank. */
static inline summary summarise(double *samples, size_t count) {
    if (!count) return (summary){0};
    qsort(samples, count, sizeof *samples, by_size);
    double total = 0;
    for (size_t i = 0; i < count; i++) total += samples[i];
    return (summary){total / (double)count, (samples[count / 2] + samples[(count - 1) / 2]) / 2,
                     samples[(count * 99 + 99) / 100 - 1]};
}
