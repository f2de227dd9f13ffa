/* Where threads should sit on a machine. It only reads the topology given, which may be a made-up one. */
#pragma once

#include <scree/threads.h>

#include <hwloc.h>

scree_topology scree_cores_summary(hwloc_topology_t machine, uint32_t quota_cpus);

/* The processors for the thread in a thread, borrowed from the topology. Places are physical cores: the
 * fastest kind first, and within a kind, one cache group after another. Past the last they wrap. */
hwloc_const_cpuset_t scree_cpus_for_thread(hwloc_topology_t machine, uint32_t thread, scree_pinning pinning);
