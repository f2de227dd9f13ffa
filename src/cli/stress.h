/* What the parts of scree stress share. */
#pragma once

#include "cli/command.h"
#include "scenes/samples.h"
#include "scenes/scenes.h"

enum { MAX_COUNTS = 32 };

typedef struct thread_counts {
    uint32_t items[MAX_COUNTS], count;
} thread_counts;

typedef enum format { AS_TABLE, AS_JSON, AS_CSV } format;

typedef struct stress_settings {
    const scene *scene;
    scree_world_def world;
    uint32_t steps, soak_seconds;
    thread_counts measured, projected;
    bool strong, weak, unpinned, pinned;
    format format;
    const char *chart, *trace;
} stress_settings;

/* In ms a step. Work and waiting are summed over all the threads, so serial + (work + waiting) / threads is
 * the time. */
typedef struct phase_times {
    double serial, work, waiting;
} phase_times;

typedef enum series { STRONG, STRONG_PINNED, WEAK, WEAK_PINNED, PROJECTED, SERIES_COUNT } series;

typedef struct result {
    series series;
    uint32_t threads;
    int32_t width;
    summary ms;
    double speedup;
    phase_times phases[SCREE_STEP_PHASE_COUNT];
    uint64_t hash, counts_hash;
    bool agrees; /* With one thread on the same world. */
} result;

typedef struct results {
    const stress_settings *settings;
    scree_topology topology;
    scree_simd simd;
    result items[SERIES_COUNT * (MAX_COUNTS + 1)];
    uint32_t count;
} results;

extern const char *const phase_names[SCREE_STEP_PHASE_COUNT], *const series_names[SERIES_COUNT];

/* stress_sweep.c */
scree_status sweep(results *found, scree_error *error);

/* Steps the scene on the most threads, and writes the last step's tasks. The context is the stress_settings.
 */
scree_write_fn write_trace;

/* stress_report.c */

void print_results(const results *found);

/* stress_chart.c. The context is the results. */
scree_write_fn write_chart;

/* soak.c */
scree_status soak(const stress_settings *settings, scree_error *error);
