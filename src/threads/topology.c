#include "threads/topology.h"

#include "base/affinity.h"
#include "base/error.h"
#include "threads/cgroup.h"
#include "threads/cores.h"

#include <errno.h>
#include <string.h>

#ifdef __linux__
/* hwloc's own flag for this does nothing once two threads have different masks. */
enum { RESTRICTING_FLAG = 0 };

static bool restrict_to_process(hwloc_topology_t machine) {
    cpu_set_t cpus;
    if (!scree_process_cpus(&cpus)) return true;
    hwloc_bitmap_t allowed = hwloc_bitmap_alloc();
    for (unsigned cpu = 0; allowed && cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &cpus)) hwloc_bitmap_set(allowed, cpu);
    const bool done =
        allowed && hwloc_topology_restrict(machine, allowed, HWLOC_RESTRICT_FLAG_REMOVE_CPULESS) == 0;
    hwloc_bitmap_free(allowed);
    return done;
}
#else
enum { RESTRICTING_FLAG = HWLOC_TOPOLOGY_FLAG_RESTRICT_TO_CPUBINDING };

static bool restrict_to_process(hwloc_topology_t machine) {
    (void)machine;
    return true;
}
#endif

/* Null on failure. */
static hwloc_topology_t load_this_machine(void) {
    hwloc_topology_t machine;
    if (hwloc_topology_init(&machine) != 0) return NULL;
    /* Without these, hwloc ignores the affinity mask and moves the caller from core to core. */
    unsigned long flags = HWLOC_TOPOLOGY_FLAG_IS_THISSYSTEM | (unsigned long)RESTRICTING_FLAG |
                          HWLOC_TOPOLOGY_FLAG_DONT_CHANGE_BINDING;
    if (hwloc_topology_set_flags(machine, flags) == 0 && hwloc_topology_load(machine) == 0 &&
        restrict_to_process(machine))
        return machine;
    hwloc_topology_destroy(machine);
    return NULL;
}

scree_topology scree_topology_read(void) {
    hwloc_topology_t machine = load_this_machine();
    if (!machine) return (scree_topology){.default_threads = 1};
    scree_topology summary = scree_cores_summary(machine, scree_cgroup_quota(""));
    hwloc_topology_destroy(machine);
    return summary;
}

scree_status scree_topology_pin(const pthread_t *workers, uint32_t count, scree_pinning pinning,
                                scree_error *error) {
    hwloc_topology_t machine = load_this_machine();
    if (!machine) return FAIL(error, SCREE_SYSTEM_ERROR, "cannot read the CPU topology: %s", strerror(errno));
    scree_status status = SCREE_OK;
    for (uint32_t i = 0; i < count && status == SCREE_OK; i++)
        if (hwloc_set_thread_cpubind(machine, workers[i], scree_cpus_for_thread(machine, i + 1, pinning),
                                     0) != 0)
            status = FAIL(error, SCREE_SYSTEM_ERROR, "cannot pin worker %u: %s", i + 1, strerror(errno));
    hwloc_topology_destroy(machine);
    return status;
}
