#pragma once

#include "scenes/samples.h"
#include "scenes/scenes.h"
#include "shim.h"

void add_step_benchmarks(void);
void add_variant_benchmarks(void);
void add_energy_benchmarks(void);
void add_look_benchmarks(void);
void add_stall_benchmarks(void);
void add_pool_benchmarks(void);
void add_file_benchmarks(void);
void add_shaping_benchmarks(void);
void add_cell_benchmarks(void);
void add_query_benchmarks(void);
void add_effect_benchmarks(void);
void add_state_benchmarks(void);
void add_flight_benchmark(void);
void add_body_benchmarks(void);

/* A benchmark that cannot set itself up has nothing to report, so these end the program on failure. */
void must(scree_status status);
void *must_allocate(size_t bytes);
scree_pool *open_pool(uint32_t threads);
scree_world *open_scene(const char *name, int32_t width, int32_t height, scree_simd simd, scree_pool *pool);

/* Doubles up to the count of cores, which is the last. Then it is 0. */
uint32_t next_thread_count(uint32_t threads);

/* The latest of a benchmark's timings. */
typedef struct samples {
    double us[1 << 16];
    size_t count;
} samples;

void add_sample(samples *to, uint64_t start_ns, uint64_t end_ns);

/* Leaves the samples empty. */
summary take_summary(samples *taken);
