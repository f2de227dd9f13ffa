/// @file
/// Where work runs: on the calling thread alone, on scree's pool, or on the host's job system.
/// The choice never changes a result.
#ifndef SCREE_THREADS_H
#define SCREE_THREADS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SCREE_MAX_THREADS = 256 };

typedef void scree_job_fn(void *job_context, uint32_t job_index);

/// A job system in two functions. All zeroes means the calling thread alone.
///
/// scree calls `start`, works through the same items itself, then calls `finish`, all on one thread.
/// No job waits for another, so the host may run them late, one at a time, inside `start`, or never.
typedef struct scree_executor {
    /// Asks for `job(job_context, i)` at most once for each i below `job_count`.
    /// Whatever it returns is passed to `finish`.
    void *(*start)(void *context, scree_job_fn *job, void *job_context, uint32_t job_count);
    /// Returns once no job of the batch is running and none can still begin.
    void (*finish)(void *context, void *batch);
    void *context;
    /// How many threads should share the work, the caller included. At most SCREE_MAX_THREADS.
    uint32_t thread_count;
} scree_executor;

/// The processors that this process may use.
typedef struct scree_topology {
    uint32_t packages;
    uint32_t cache_groups;      ///< Sets of cores that share a last-level cache.
    uint32_t cores;             ///< Physical cores within the affinity mask.
    uint32_t performance_cores; ///< Those of the fastest kind: all of them, unless the CPU is hybrid.
    uint32_t hardware_threads;
    uint32_t quota_cpus;      ///< The cgroup's CPU quota, rounded up; 0 if there is none.
    uint32_t default_threads; ///< `cores`, limited by the quota.
    uint64_t reserved[4];
} scree_topology;

/// Reads the topology, which takes milliseconds. A build without hwloc reports one core.
SCREE_API scree_topology scree_topology_read(void);

/// What a pool's workers are bound to. They fill performance cores first. The caller is never bound.
typedef enum scree_pinning {
    SCREE_PIN_NONE = 0,
    SCREE_PIN_CACHE, ///< Any core of one cache group. Workers of a group get neighbouring chunks.
    SCREE_PIN_CORE,  ///< One core each.
} scree_pinning;

typedef struct scree_pool_def {
    uint32_t thread_count; ///< The caller included. 0, the default, takes the topology's count.
    uint32_t spin_us;      ///< How long an idle worker polls before it sleeps. Default 50.
    scree_pinning pinning;
    scree_allocator allocator;
    uint64_t reserved[4];
} scree_pool_def;

/// Worker threads, which any number of worlds and host threads may share.
typedef struct scree_pool scree_pool;

SCREE_API scree_pool_def scree_pool_def_default(void);

/// Starts `thread_count - 1` workers. They block the signals that are meant for a whole process, such as
/// SIGINT.
SCREE_API scree_status scree_pool_create(const scree_pool_def *def, scree_pool **pool, scree_error *error);

/// Joins the workers. Nothing may use the pool's executor afterwards. Accepts null.
SCREE_API void scree_pool_destroy(scree_pool *pool);

/// The pool as an executor. A null pool gives the calling thread alone.
SCREE_API scree_executor scree_pool_executor(scree_pool *pool);

#ifdef __cplusplus
}
#endif
#endif
