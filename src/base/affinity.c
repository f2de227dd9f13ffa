#include "base/affinity.h"

#include <dirent.h>
#include <stdlib.h>

/* Written once, by the loader, and a constant from then on. */
static cpu_set_t cpus_at_load;

__attribute__((constructor)) static void note_cpus_at_load(void) {
    (void)sched_getaffinity(0, sizeof cpus_at_load, &cpus_at_load);
}

bool scree_process_cpus(cpu_set_t *cpus) {
    if (sched_getaffinity(0, sizeof *cpus, cpus) != 0) return false;
    if (CPU_COUNT(cpus) == 1) CPU_OR(cpus, cpus, &cpus_at_load);
    DIR *threads = opendir("/proc/self/task");
    for (const struct dirent *each; threads && (each = readdir(threads));) {
        cpu_set_t own;
        if (sched_getaffinity((pid_t)strtol(each->d_name, NULL, 10), sizeof own, &own) == 0)
            CPU_OR(cpus, cpus, &own);
    }
    if (threads) (void)closedir(threads);
    return true;
}
