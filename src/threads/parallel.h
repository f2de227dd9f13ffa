/* The one parallel loop that everything in scree runs on. */
#pragma once

#include "base/error.h"
#include "threads/timeline.h"

#include <stdalign.h>

typedef void task_fn(void *context, uint32_t item);

static inline scree_status executor_check(scree_executor executor, scree_error *error) {
    REQUIRE(error, !executor.start == !executor.finish && executor.thread_count <= SCREE_MAX_THREADS,
            "executor", "needs both functions and at most %d threads", SCREE_MAX_THREADS);
    return SCREE_OK;
}

/* The same executor with no more threads than the work deserves. */
static inline scree_executor executor_limit(scree_executor executor, uint64_t thread_count) {
    if (thread_count < executor.thread_count) executor.thread_count = (uint32_t)thread_count;
    return executor;
}

/* Runs `task` once for each item below `item_count`, and returns when all are done.
 * Each thread starts on the same stretch of items every time, which keeps them in its cache. */
void scree_parallel_for(const scree_executor *executor, uint32_t item_count, task_fn *task, void *context);

/* Working memory that a task has to itself while it runs. A host's fibres may have little stack. */
typedef struct task_scratch {
    alignas(64) unsigned char bytes[64 << 10];
} task_scratch;

typedef void scratch_task_fn(void *context, uint32_t item, task_scratch *scratch);

/* Declares a pointer to a struct that lives in a task's scratch. */
#define IN_SCRATCH(type, name, scratch)                                                                      \
    _Static_assert(sizeof(type) <= sizeof(task_scratch), "it must fit a task's scratch");                    \
    type *const name = (type *)(scratch)

/* The threads of a step, and where to record what they do. */
typedef struct crew {
    scree_executor executor;
    timeline *record;      /* May be null. */
    task_scratch *scratch; /* One for each thread, if any task needs it. */
} crew;

static inline crew crew_limit(crew all, uint64_t thread_count) {
    return (crew){executor_limit(all.executor, thread_count), all.record, all.scratch};
}

static inline uint32_t crew_size(const crew *team) {
    return team->executor.start && team->executor.thread_count ? team->executor.thread_count : 1;
}

/* scree_parallel_for, recorded. */
void scree_crew_for(const crew *team, uint32_t item_count, task_fn *task, void *context);
void scree_crew_for_with_scratch(const crew *team, uint32_t item_count, scratch_task_fn *task, void *context);
