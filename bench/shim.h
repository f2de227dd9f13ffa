/* Google Benchmark, for benchmarks written in C. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench bench;
typedef void bench_fn(bench *state, const void *settings);

/* Copies the settings. The name is a printf format. Times are wall times. */
void bench_add(bench_fn *run, const void *settings, size_t settings_bytes, const char *name, ...)
    __attribute__((format(printf, 4, 5)));

/* `while (bench_running(state))` is the timed loop. */
bool bench_running(bench *state);
void bench_pause(bench *state);
void bench_resume(bench *state);

/* Adds a column to the report. A rate is given for each iteration, and shown for each second. */
void bench_report(bench *state, const char *name, double value);
void bench_report_rate(bench *state, const char *name, double each_iteration);

/* Marks the result as void, and makes the program exit with 1. */
void bench_fail(bench *state, const char *reason);

/* Takes Google Benchmark's usual options, and returns the exit status. */
int bench_main(int argc, char **argv);

#ifdef __cplusplus
}
#endif
