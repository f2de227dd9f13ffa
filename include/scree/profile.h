/// @file
/// Where a step's time went, task by task. Times are in nanoseconds from the start of the step.
#ifndef SCREE_PROFILE_H
#define SCREE_PROFILE_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct scree_task {
    uint64_t start_ns, end_ns;
    uint32_t thread; ///< 0 is the caller, and any other is one more than its job's index.
} scree_task;

/// Tasks that may run at once. The next loop starts when all have ended. Whatever is in no loop is serial.
typedef struct scree_loop {
    uint64_t start_ns, end_ns;
    scree_step_phase phase;
    uint32_t thread_count; ///< Those that were asked to share it, the caller included.
    uint32_t first_task, task_count;
} scree_loop;

/// Borrowed until the next step.
typedef struct scree_profile {
    const scree_loop *loops;
    const scree_task *tasks;
    uint32_t loop_count, task_count;
} scree_profile;

/// Has each step time its tasks, which reads the clock once for each. A loop is left out if memory runs
/// short.
SCREE_API scree_status scree_world_set_profiling(scree_world *world, bool profiling);

/// Of the last step.
SCREE_API scree_profile scree_world_profile(const scree_world *world);

#ifdef __cplusplus
}
#endif
#endif
