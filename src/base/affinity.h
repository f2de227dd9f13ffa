/* The CPUs that scree's threads may use. Linux keeps a mask for each thread and none for the process, and a
 * new thread inherits its creator's. So a host that pins its main thread would have every worker share that
 * CPU. */
#pragma once

#include <pthread.h>

#ifdef __linux__
#include <sched.h>
#include <stdbool.h>

/* Those that any of the process's threads may use. If the caller is pinned to one CPU, also those that the
 * process had when scree was loaded, which is the only way to tell pinning from `taskset`. False if they
 * cannot be read. */
bool scree_process_cpus(cpu_set_t *cpus);

static inline void release_from_pin(pthread_t thread) {
    cpu_set_t cpus;
    if (scree_process_cpus(&cpus)) (void)pthread_setaffinity_np(thread, sizeof cpus, &cpus);
}
#else
static inline void release_from_pin(pthread_t thread) {
    (void)thread;
}
#endif
