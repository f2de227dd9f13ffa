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

int main(int argc, char **argv) {
    add_step_benchmarks();
    add_cell_benchmarks();
    add_query_benchmarks();
    add_effect_benchmarks();
    add_body_benchmarks();
    add_state_benchmarks();
    add_flight_benchmark();
    add_shaping_benchmarks();
    return bench_main(argc, argv);
}
