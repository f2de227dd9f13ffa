#include "threads/topology.h"

#include "base/error.h"
#include "threads/cgroup.h"
#include "threads/seats.h"

#include <errno.h>
#include <string.h>

/* Null on failure. */
static hwloc_topology_t load_this_machine(void) {
    hwloc_topology_t machine;
    if (hwloc_topology_init(&machine) != 0) return NULL;
    /* Without these, hwloc ignores the affinity mask and moves the caller from core to core. */
    unsigned long flags = HWLOC_TOPOLOGY_FLAG_IS_THISSYSTEM | HWLOC_TOPOLOGY_FLAG_RESTRICT_TO_CPUBINDING |
                          HWLOC_TOPOLOGY_FLAG_DONT_CHANGE_BINDING;
    if (hwloc_topology_set_flags(machine, flags) == 0 && hwloc_topology_load(machine) == 0) return machine;
    hwloc_topology_destroy(machine);
    return NULL;
}

scree_topology scree_topology_read(void) {
    hwloc_topology_t machine = load_this_machine();
    if (!machine) return (scree_topology){.default_threads = 1};
    scree_topology summary = scree_seats_summary(machine, scree_cgroup_quota(""));
    hwloc_topology_destroy(machine);
    return summary;
}

scree_status scree_topology_pin(const pthread_t *workers, uint32_t count, scree_pinning pinning,
                                scree_error *error) {
    hwloc_topology_t machine = load_this_machine();
    if (!machine) return FAIL(error, SCREE_SYSTEM_ERROR, "cannot read the CPU topology: %s", strerror(errno));
    scree_status status = SCREE_OK;
    for (uint32_t i = 0; i < count && status == SCREE_OK; i++)
        if (hwloc_set_thread_cpubind(machine, workers[i], scree_seat_cpus(machine, i + 1, pinning), 0) != 0)
            status = FAIL(error, SCREE_SYSTEM_ERROR, "cannot pin worker %u: %s", i + 1, strerror(errno));
    hwloc_topology_destroy(machine);
    return status;
}
