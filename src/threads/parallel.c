#include "threads/parallel.h"

#include "base/bits.h"

#include <stdalign.h>
#include <stdatomic.h>

/* A thread's unclaimed items: the first in the low half of the word, the end in the high half.
 * It publishes nothing. The executor's start and finish order all other memory. */
typedef struct share {
    alignas(CACHE_LINE) _Atomic uint64_t items;
} share;

typedef struct loop {
    task_fn *task;
    void *context;
    uint32_t thread_count;
    share shares[SCREE_MAX_THREADS];
} loop;

/* The owner takes from the front and thieves from the back, so each keeps to its own end. */
static bool claim(share *from, bool front, uint32_t *item) {
    uint64_t items = atomic_load_explicit(&from->items, memory_order_relaxed), rest;
    do {
        uint32_t first = (uint32_t)items, end = (uint32_t)(items >> 32);
        if (first == end) return false;
        *item = front ? first : end - 1;
        rest = front ? items + 1 : items - ((uint64_t)1 << 32);
    } while (!atomic_compare_exchange_weak_explicit(&from->items, &items, rest, memory_order_relaxed,
                                                    memory_order_relaxed));
    return true;
}

/* Visits shares nearest first (0, -1, +1, -2, ...), since near threads are likeliest to share a cache. */
static void work(loop *job, uint32_t thread) {
    uint32_t count = job->thread_count;
    for (uint32_t turn = 0; turn < count; turn++) {
        uint32_t offset = turn % 2 ? count - (turn + 1) / 2 : turn / 2;
        share *from = &job->shares[(thread + offset) % count];
        for (uint32_t item; claim(from, turn == 0, &item);) job->task(job->context, item);
    }
}

static void help(void *job, uint32_t job_index) {
    work(job, job_index + 1);
}

void scree_parallel_for(const scree_executor *executor, uint32_t item_count, task_fn *task, void *context) {
    uint32_t thread_count = executor->start ? min_u32(executor->thread_count, item_count) : 1;
    if (thread_count <= 1) {
        for (uint32_t item = 0; item < item_count; item++) task(context, item);
        return;
    }
    loop job;
    job.task = task;
    job.context = context;
    job.thread_count = thread_count;
    for (uint64_t thread = 0; thread < thread_count; thread++) {
        uint64_t first = thread * item_count / thread_count, end = (thread + 1) * item_count / thread_count;
        atomic_init(&job.shares[thread].items, end << 32 | first);
    }
    void *batch = executor->start(executor->context, help, &job, thread_count - 1);
    work(&job, 0);
    executor->finish(executor->context, batch);
}
