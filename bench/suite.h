#pragma once

#include "scenes/scenes.h"
#include "shim.h"

void add_step_benchmarks(void);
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
