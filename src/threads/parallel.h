/* The one parallel loop that everything in scree runs on. */
#pragma once

#include <scree/threads.h>

typedef void task_fn(void *context, uint32_t item);

static inline bool executor_is_valid(scree_executor executor) {
    return !executor.start == !executor.finish && executor.thread_count <= SCREE_MAX_THREADS;
}

/* The same executor with no more threads than the work deserves. */
static inline scree_executor executor_limit(scree_executor executor, uint64_t thread_count) {
    if (thread_count < executor.thread_count) executor.thread_count = (uint32_t)thread_count;
    return executor;
}

/* Runs `task` once for each item below `item_count`, and returns when all are done.
 * Each thread starts on the same stretch of items every time, which keeps them in its cache. */
void scree_parallel_for(const scree_executor *executor, uint32_t item_count, task_fn *task, void *context);
