#pragma once

#include <stdint.h>

/* This process's CPU quota in whole CPUs, rounded up, or 0 if it has none. hwloc does not read it.
 * `root` is put before each path: "" for the real system. */
uint32_t scree_cgroup_quota(const char *root);
