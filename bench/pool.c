/* The pool's latency. Dispatch lasts from the offer until the last job has begun, and the barrier from then
 * until the caller may go on. */
#include "base/bits.h"
#include "base/clock.h"
#include "suite.h"

#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <time.h>

typedef struct pool_settings {
    uint32_t threads;
    bool asleep;
} pool_settings;

typedef struct arrival {
    alignas(CACHE_LINE) _Atomic uint64_t ns; /* Publishes nothing. */
} arrival;

static void arrive(void *arrivals, uint32_t index) {
    atomic_store_explicit(&((arrival *)arrivals)[index].ns, scree_clock_ns(), memory_order_relaxed);
}

static uint64_t await_arrivals(arrival *arrivals, uint32_t count, uint64_t offered) {
    enum { POLLS_PER_YIELD = 4096 };
    uint64_t last = offered;
    for (uint32_t i = 0, polls = 1; i < count; polls++) {
        const uint64_t ns = atomic_load_explicit(&arrivals[i].ns, memory_order_relaxed);
        last = ns > last ? ns : last;
        i += ns >= offered;
        if (polls % POLLS_PER_YIELD == 0) sched_yield();
    }
    return last;
}

static void time_round(bench *state, const void *context) {
    static arrival arrivals[SCREE_MAX_THREADS];
    static samples dispatch, barrier;
    const pool_settings *settings = context;
    scree_pool *pool = open_pool(settings->threads);
    const scree_executor workers = scree_pool_executor(pool);
    while (bench_running(state)) {
        if (settings->asleep) nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        const uint64_t offered = scree_clock_ns();
        void *batch = workers.start(workers.context, arrive, arrivals, settings->threads - 1);
        const uint64_t begun = await_arrivals(arrivals, settings->threads - 1, offered);
        workers.finish(workers.context, batch);
        add_sample(&barrier, begun, scree_clock_ns());
        add_sample(&dispatch, offered, begun);
    }
    const summary out = take_summary(&dispatch), back = take_summary(&barrier);
    bench_report(state, "dispatch_median_us", out.median);
    bench_report(state, "dispatch_p99_us", out.p99);
    bench_report(state, "barrier_median_us", back.median);
    bench_report(state, "barrier_p99_us", back.p99);
    scree_pool_destroy(pool);
}

void add_pool_benchmarks(void) {
    for (int asleep = 0; asleep < 2; asleep++)
        for (uint32_t threads = 2; threads; threads = next_thread_count(threads))
            bench_add(time_round, &(pool_settings){threads, asleep}, sizeof(pool_settings),
                      "pool/%s/threads:%u", asleep ? "after-1ms-asleep" : "spinning", threads);
}
