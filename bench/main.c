#include "base/bits.h"
#include "suite.h"

#include <stdio.h>
#include <stdlib.h>

void must(scree_status status) {
    if (status == SCREE_OK) return;
    (void)fprintf(stderr, "scree-bench: %s\n", scree_status_text(status));
    exit(EXIT_FAILURE);
}

void *must_allocate(size_t bytes) {
    void *block = calloc(1, bytes);
    if (!block) must(SCREE_OUT_OF_MEMORY);
    return block;
}

scree_pool *open_pool(uint32_t threads) {
    scree_pool_def def = scree_pool_def_default();
    def.thread_count = threads;
    scree_pool *pool;
    must(scree_pool_create(&def, &pool, NULL));
    return pool;
}

scree_world *open_scene(const char *name, int32_t width, int32_t height, scree_simd simd, scree_pool *pool) {
    scree_world_def def = scree_world_def_default();
    def.width_cells = width;
    def.height_cells = height;
    def.simd = simd;
    def.executor = scree_pool_executor(pool);
    scree_world *world;
    must(scene_create(scene_find(name), &def, &world, NULL));
    return world;
}

uint32_t next_thread_count(uint32_t threads) {
    static uint32_t cores;
    if (!cores) cores = scree_topology_read().default_threads;
    return threads < cores ? min_u32(2 * threads, cores) : 0;
}

void add_sample(samples *to, uint64_t start_ns, uint64_t end_ns) {
    to->us[to->count++ % COUNT_OF(to->us)] = (double)(end_ns - start_ns) / 1e3;
}

summary take_summary(samples *taken) {
    const size_t count = taken->count < COUNT_OF(taken->us) ? taken->count : COUNT_OF(taken->us);
    taken->count = 0;
    return summarise(taken->us, count);
}

int main(int argc, char **argv) {
    add_step_benchmarks();
    add_variant_benchmarks();
    add_look_benchmarks();
    add_energy_benchmarks();
    add_stall_benchmarks();
    add_pool_benchmarks();
    add_cell_benchmarks();
    add_query_benchmarks();
    add_effect_benchmarks();
    add_body_benchmarks();
    add_state_benchmarks();
    add_file_benchmarks();
    add_flight_benchmark();
    add_shaping_benchmarks();
    return bench_main(argc, argv);
}
