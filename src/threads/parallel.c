#include "threads/parallel.h"

#include "base/bits.h"
#include "base/clock.h"

#include <stdalign.h>
#include <stdatomic.h>

/* A thread's unclaimed items: the first in the low half of the word, the end in the high half.
 * It publishes nothing. The executor's start and finish order all other memory. */
typedef struct share {
    alignas(CACHE_LINE) _Atomic uint64_t items;
} share;

/* A loop lives on its caller's stack, so more threads than this double up. */
enum { MAX_SHARES = 64 };

typedef struct loop {
    task_fn *task; /* One of these two. */
    scratch_task_fn *scratch_task;
    task_scratch *scratch;
    void *context;
    uint32_t thread_count, share_count;
    scree_task *times; /* May be null. */
    uint64_t origin_ns;
    share shares[MAX_SHARES];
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

static void run_items(const loop *job, uint32_t thread, uint32_t item, uint32_t end) {
    for (uint64_t now = job->times ? scree_clock_ns() - job->origin_ns : 0; item < end; item++) {
        if (job->task)
            job->task(job->context, item);
        else if (job->scratch_task)
            job->scratch_task(job->context, item, job->scratch + thread);
        if (!job->times) continue;
        job->times[item] = (scree_task){now, scree_clock_ns() - job->origin_ns, thread};
        now = job->times[item].end_ns;
    }
}

/* Visits shares nearest first (0, -1, +1, -2, ...), since near threads are likeliest to share a cache. */
static void work(loop *job, uint32_t thread) {
    uint32_t count = job->share_count;
    for (uint32_t turn = 0; turn < count; turn++) {
        uint32_t offset = turn % 2 ? count - (turn + 1) / 2 : turn / 2;
        share *from = &job->shares[(thread + offset) % count];
        for (uint32_t item; claim(from, turn == 0, &item);) run_items(job, thread, item, item + 1);
    }
}

static void help(void *job, uint32_t job_index) {
    work(job, job_index + 1);
}

static void share_out(loop *job, const scree_executor *executor, uint32_t item_count) {
    const uint64_t count = job->share_count = min_u32(job->thread_count, MAX_SHARES);
    if (count <= 1) {
        run_items(job, 0, 0, item_count);
        return;
    }
    for (uint64_t thread = 0; thread < count; thread++)
        atomic_init(&job->shares[thread].items,
                    (thread + 1) * item_count / count << 32 | thread * item_count / count);
    void *batch = executor->start(executor->context, help, job, job->thread_count - 1);
    work(job, 0);
    executor->finish(executor->context, batch);
}

/* Null if there is nothing to record, or no room to. */
static scree_loop *add_loop(timeline *record, uint32_t item_count) {
    if (!record || !item_count || !ARRAY_RESERVE(record->memory, record->loops, record->loop_count + 1) ||
        !ARRAY_RESERVE(record->memory, record->tasks, record->task_count + (size_t)item_count))
        return NULL;
    scree_loop *added = record->loops.items + record->loop_count++;
    *added = (scree_loop){.phase = record->phase, .first_task = record->task_count, .task_count = item_count};
    record->task_count += item_count;
    return added;
}

static void run_loop(const crew *team, uint32_t item_count, task_fn *task, scratch_task_fn *scratch_task,
                     void *context) {
    scree_loop *recorded = add_loop(team->record, item_count);
    loop job;
    job.task = task;
    job.scratch_task = scratch_task;
    job.scratch = team->scratch;
    job.context = context;
    job.thread_count = min_u32(crew_size(team), item_count);
    job.times = recorded ? team->record->tasks.items + recorded->first_task : NULL;
    job.origin_ns = recorded ? team->record->origin_ns : 0;
    if (recorded) recorded->start_ns = scree_clock_ns() - job.origin_ns;
    share_out(&job, &team->executor, item_count);
    if (!recorded) return;
    recorded->end_ns = scree_clock_ns() - job.origin_ns;
    recorded->thread_count = job.thread_count;
}

void scree_crew_for(const crew *team, uint32_t item_count, task_fn *task, void *context) {
    run_loop(team, item_count, task, NULL, context);
}

void scree_crew_for_with_scratch(const crew *team, uint32_t item_count, scratch_task_fn *task,
                                 void *context) {
    run_loop(team, item_count, NULL, task, context);
}

void scree_parallel_for(const scree_executor *executor, uint32_t item_count, task_fn *task, void *context) {
    scree_crew_for(&(crew){.executor = *executor}, item_count, task, context);
}
