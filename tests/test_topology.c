#include "support.h"

#include "threads/cgroup.h"
#include "threads/cores.h"
#include "threads/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>

static hwloc_topology_t imagine(const char *description) {
    hwloc_topology_t machine;
    assert_int_equal(hwloc_topology_init(&machine), 0);
    assert_int_equal(hwloc_topology_set_synthetic(machine, description), 0);
    assert_int_equal(hwloc_topology_load(machine), 0);
    return machine;
}

static void assert_pinned(hwloc_topology_t machine, uint32_t thread, scree_pinning pinning,
                          const char *cpus) {
    char text[64];
    hwloc_bitmap_list_snprintf(text, sizeof text, scree_cpus_for_thread(machine, thread, pinning));
    assert_string_equal(text, cpus);
}

static void restrict_to(hwloc_topology_t machine, const char *cpus) {
    hwloc_bitmap_t set = hwloc_bitmap_alloc();
    hwloc_bitmap_list_sscanf(set, cpus);
    assert_int_equal(hwloc_topology_restrict(machine, set, 0), 0);
    hwloc_bitmap_free(set);
}

TEST(a_server_gets_a_thread_for_each_physical_core) {
    hwloc_topology_t machine = imagine("pack:2 l3:4 l2:8 core:1 pu:2");
    scree_topology expected = {2, 8, 64, 64, 128, 0, .default_threads = 64},
                   found = scree_cores_summary(machine, 0);
    assert_memory_equal(&found, &expected,
                        offsetof(scree_topology, default_threads) + sizeof found.default_threads);
    assert_int_equal(scree_cores_summary(machine, 5).default_threads, 5);
    assert_int_equal(scree_cores_summary(machine, 500).default_threads, 64);
    assert_pinned(machine, 9, SCREE_PIN_CORE, "18-19");
    assert_pinned(machine, 9, SCREE_PIN_CACHE, "16-31");
    assert_pinned(machine, 64 + 1, SCREE_PIN_CORE, "2-3");

    restrict_to(machine, "1-4,100");
    assert_int_equal(scree_cores_summary(machine, 0).default_threads, 4);
    assert_pinned(machine, 3, SCREE_PIN_CACHE, "100");
    hwloc_topology_destroy(machine);
}

static void add_kind(hwloc_topology_t machine, const char *cpus, int efficiency) {
    hwloc_bitmap_t set = hwloc_bitmap_alloc();
    hwloc_bitmap_list_sscanf(set, cpus);
    assert_int_equal(hwloc_cpukinds_register(machine, set, efficiency, 0, NULL, 0), 0);
    hwloc_bitmap_free(set);
}

TEST(performance_cores_are_taken_first) {
    hwloc_topology_t machine = imagine("pack:1 l2:4 core:2 pu:1");
    add_kind(machine, "0-3", 10);
    add_kind(machine, "6-7", 30);
    add_kind(machine, "4-5", 20);
    assert_int_equal(scree_cores_summary(machine, 0).performance_cores, 2);
    assert_int_equal(scree_cores_summary(machine, 0).default_threads, 8);
    static const char *const order[] = {"6", "7", "4", "5", "0", "1", "2", "3"};
    for (uint32_t thread = 0; thread < COUNT_OF(order); thread++)
        assert_pinned(machine, thread, SCREE_PIN_CORE, order[thread]);
    assert_pinned(machine, 1, SCREE_PIN_CACHE, "6-7");
    hwloc_topology_destroy(machine);
}

TEST(a_machine_may_report_no_cores_or_caches) {
    hwloc_topology_t machine = imagine("pu:300");
    scree_topology expected = {1, 1, 300, 300, 300, 0, .default_threads = SCREE_MAX_THREADS},
                   found = scree_cores_summary(machine, 0);
    assert_memory_equal(&found, &expected,
                        offsetof(scree_topology, default_threads) + sizeof found.default_threads);
    assert_pinned(machine, 2, SCREE_PIN_CORE, "2");
    assert_pinned(machine, 2, SCREE_PIN_CACHE, "0-299");
    hwloc_topology_destroy(machine);
}

static void put(const char *name, const char *text) {
    char path[256];
    (void)snprintf(path, sizeof path, "%s", scratch_path(name));
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    write_file(path, text, strlen(text));
}

TEST(the_tightest_cgroup_quota_counts) {
    assert_int_equal(scree_cgroup_quota(scratch_path("none")), 0);

    put("v2/proc/self/cgroup", "0::/games/server\n");
    put("v2/sys/fs/cgroup/games/server/cpu.max", "max 100000\n");
    assert_int_equal(scree_cgroup_quota(scratch_path("v2")), 0);
    put("v2/sys/fs/cgroup/games/cpu.max", "250000 100000\n");
    put("v2/sys/fs/cgroup/cpu.max", "800000 100000\n");
    assert_int_equal(scree_cgroup_quota(scratch_path("v2")), 3);

    put("v1/proc/self/cgroup", "5:cpuset:/other\nnonsense\n2:cpu,cpuacct:/docker/abc\n");
    put("v1/sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "1000\n");
    put("v1/sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "100000\n");
    put("v1/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    put("v1/sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    assert_int_equal(scree_cgroup_quota(scratch_path("v1")), 0);
    put("v1/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "200000\n");
    assert_int_equal(scree_cgroup_quota(scratch_path("v1")), 2);
}

typedef struct sighting {
    hwloc_topology_t machine;
    hwloc_bitmap_t cpus[2];
    atomic_int arrived;
} sighting;

/* Both items wait for each other, so the caller has the first and the worker the second. */
static void note_binding(void *context, uint32_t item) {
    sighting *seen = context;
    hwloc_get_cpubind(seen->machine, seen->cpus[item], HWLOC_CPUBIND_THREAD);
    for (seen->arrived++; seen->arrived < 2;) sched_yield();
}

TEST(this_machine_pins_workers_only_when_asked_and_heeds_the_affinity_mask) {
    sighting seen = {.cpus = {hwloc_bitmap_alloc(), hwloc_bitmap_alloc()}};
    hwloc_bitmap_t allowed = hwloc_bitmap_alloc();
    assert_true(hwloc_topology_init(&seen.machine) == 0 && hwloc_topology_load(seen.machine) == 0);
    assert_int_equal(hwloc_get_cpubind(seen.machine, allowed, HWLOC_CPUBIND_THREAD), 0);
    assert_int_equal(hwloc_topology_restrict(seen.machine, allowed, 0), 0);
    for (scree_pinning pinning = SCREE_PIN_NONE; pinning <= SCREE_PIN_CORE; pinning++) {
        scree_pool *pool;
        assert_ok(scree_pool_create(&(scree_pool_def){.thread_count = 2, .pinning = pinning}, &pool, NULL));
        scree_executor executor = scree_pool_executor(pool);
        seen.arrived = 0;
        scree_parallel_for(&executor, 2, note_binding, &seen);
        assert_true(hwloc_bitmap_isequal(seen.cpus[0], allowed));
        assert_true(hwloc_bitmap_isequal(
            seen.cpus[1], pinning ? scree_cpus_for_thread(seen.machine, 1, pinning) : allowed));
        scree_pool_destroy(pool);
    }

    hwloc_bitmap_free(allowed);
    for (int i = 0; i < 2; i++) hwloc_bitmap_free(seen.cpus[i]);
    hwloc_topology_destroy(seen.machine);
}

TEST(the_mask_still_counts_while_a_pinned_pool_is_alive) {
    cpu_set_t allowed;
    assert_int_equal(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    setenv("HWLOC_SYNTHETIC", "pack:1 core:1024 pu:1", 1);
    scree_pool *pools[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(scree_pool_create(&(scree_pool_def){4, .pinning = SCREE_PIN_CORE}, &pools[i], NULL));
        assert_int_equal(scree_topology_read().cores, CPU_COUNT(&allowed));
    }
    unsetenv("HWLOC_SYNTHETIC");
    for (int i = 0; i < 2; i++) scree_pool_destroy(pools[i]);
}

TEST(workers_do_not_share_the_cpu_of_a_pinned_caller) {
    sighting seen = {.cpus = {hwloc_bitmap_alloc(), hwloc_bitmap_alloc()}};
    assert_true(hwloc_topology_init(&seen.machine) == 0 && hwloc_topology_load(seen.machine) == 0);
    const uint32_t usual = scree_topology_read().default_threads;
    cpu_set_t allowed, one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_true(sched_getaffinity(0, sizeof allowed, &allowed) == 0 &&
                sched_setaffinity(0, sizeof one, &one) == 0);
    assert_int_equal(scree_topology_read().default_threads, usual);
    scree_pool *pool = create_pool(2);
    const scree_executor executor = scree_pool_executor(pool);
    scree_parallel_for(&executor, 2, note_binding, &seen);
    assert_int_equal(sched_setaffinity(0, sizeof allowed, &allowed), 0);
    assert_int_equal(hwloc_bitmap_weight(seen.cpus[0]), 1);
    assert_int_equal(hwloc_bitmap_weight(seen.cpus[1]), CPU_COUNT(&allowed));
    scree_pool_destroy(pool);
    for (int i = 0; i < 2; i++) hwloc_bitmap_free(seen.cpus[i]);
    hwloc_topology_destroy(seen.machine);
}

RUN_TESTS(T(the_mask_still_counts_while_a_pinned_pool_is_alive),
          T(workers_do_not_share_the_cpu_of_a_pinned_caller),
          T(a_server_gets_a_thread_for_each_physical_core), T(performance_cores_are_taken_first),
          T(a_machine_may_report_no_cores_or_caches), T(the_tightest_cgroup_quota_counts),
          T(this_machine_pins_workers_only_when_asked_and_heeds_the_affinity_mask))
