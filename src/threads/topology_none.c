/* The topology of a build without hwloc. */
#include "base/error.h"
#include "threads/topology.h"

scree_topology scree_topology_read(void) {
    return (scree_topology){.packages = 1,
                            .cache_groups = 1,
                            .cores = 1,
                            .performance_cores = 1,
                            .hardware_threads = 1,
                            .default_threads = 1};
}

#ifdef SCREE_HAS_THREADS
scree_status scree_topology_pin(const pthread_t *workers, uint32_t count, scree_pinning pinning,
                                scree_error *error) {
    (void)workers, (void)count, (void)pinning;
    return FAIL(error, SCREE_UNSUPPORTED, "pinning needs a build of scree with hwloc");
}
#endif
