#include "threads/cores.h"

#include "base/bits.h"

/* Hardware threads stand in for cores where the system reports none. */
static int core_depth(hwloc_topology_t machine) {
    return hwloc_get_type_or_below_depth(machine, HWLOC_OBJ_CORE);
}

static hwloc_obj_t next_core(hwloc_topology_t machine, hwloc_obj_t core) {
    return hwloc_get_next_obj_by_depth(machine, core_depth(machine), core);
}

/* Higher is faster. 0 for every core where hwloc knows no kinds or cannot rank them. */
static int speed_rank(hwloc_topology_t machine, hwloc_obj_t core) {
    int kind = hwloc_cpukinds_get_by_cpuset(machine, core->cpuset, 0), rank = 0;
    if (kind >= 0) hwloc_cpukinds_get_info(machine, (unsigned)kind, NULL, &rank, NULL, NULL, 0);
    return max_i32(rank, 0);
}

static int best_rank(hwloc_topology_t machine) {
    int best = 0;
    for (hwloc_obj_t core = NULL; (core = next_core(machine, core));)
        best = max_i32(best, speed_rank(machine, core));
    return best;
}

/* The outermost cache above a core, or the whole machine where no cache is reported. */
static hwloc_obj_t cache_group(hwloc_topology_t machine, hwloc_obj_t core) {
    hwloc_obj_t group = hwloc_get_root_obj(machine);
    for (hwloc_obj_t above = core; above; above = above->parent)
        if (hwloc_obj_type_is_dcache(above->type)) group = above;
    return group;
}

static uint32_t count_of_type(hwloc_topology_t machine, hwloc_obj_type_t type) {
    return (uint32_t)max_i32(hwloc_get_nbobjs_by_type(machine, type), 1);
}

scree_topology scree_cores_summary(hwloc_topology_t machine, uint32_t quota_cpus) {
    scree_topology summary = {.packages = count_of_type(machine, HWLOC_OBJ_PACKAGE),
                              .hardware_threads = count_of_type(machine, HWLOC_OBJ_PU),
                              .quota_cpus = quota_cpus};
    int best = best_rank(machine);
    hwloc_obj_t last_group = NULL;
    for (hwloc_obj_t core = NULL; (core = next_core(machine, core));) {
        hwloc_obj_t group = cache_group(machine, core);
        summary.cores++;
        summary.performance_cores += speed_rank(machine, core) == best;
        summary.cache_groups += group != last_group;
        last_group = group;
    }
    summary.default_threads = min_u32(summary.cores, SCREE_MAX_THREADS);
    if (quota_cpus) summary.default_threads = min_u32(summary.default_threads, quota_cpus);
    return summary;
}

hwloc_const_cpuset_t scree_cpus_for_thread(hwloc_topology_t machine, uint32_t thread, scree_pinning pinning) {
    uint32_t ahead = thread % hwloc_get_nbobjs_by_depth(machine, core_depth(machine));
    /* hwloc lists cores in tree order, which keeps each cache group together. */
    for (int rank = best_rank(machine);; rank--)
        for (hwloc_obj_t core = NULL; (core = next_core(machine, core));)
            if (speed_rank(machine, core) == rank && ahead-- == 0)
                return (pinning == SCREE_PIN_CACHE ? cache_group(machine, core) : core)->cpuset;
}
