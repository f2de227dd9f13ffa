/* The pthread pool: one more executor. Each worker has a mailbox, so no counter is shared. */
#include "base/bits.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/thread_start.h"
#include "threads/topology.h"

#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>

/* IDLE becomes OFFERED (by the caller), then RUNNING and IDLE again (by the worker).
 * The caller takes back an offer that it no longer needs, so it never waits for a late worker. */
typedef enum mail { IDLE, OFFERED, RUNNING, QUIT } mail;

/* Where one thread sleeps. It sets `occupied` and then looks at a mailbox, and its waker writes the mailbox
 * and then looks at `occupied`, so one of them sees the other. The writes are exchanges, since qemu lets a
 * load pass a plain atomic store. */
typedef struct bed {
    atomic_bool occupied;
    pthread_mutex_t lock;
    pthread_cond_t alarm;
} bed;

typedef struct worker {
    /* OFFERED publishes the pool's job. IDLE after RUNNING publishes what the job wrote. */
    alignas(CACHE_LINE) _Atomic mail mailbox;
    uint32_t index;
    scree_pool *pool;
    bed bed;
    pthread_t thread;
} worker;

struct scree_pool {
    heap memory;
    size_t bytes;
    uint32_t worker_count, bed_count;
    uint64_t spin_ns;
    pid_t starter;
    bed callers_bed;

    /* Held from start to finish. Publishes the fields below from one caller to the next. */
    alignas(CACHE_LINE) atomic_flag taken;
    scree_job_fn *job;
    void *job_context;
    uint32_t job_count;

    worker workers[];
};

/* Passes follow each other within about a microsecond. A longer wait may mean that the thread being
 * waited for needs this core, so the spin then yields. */
enum { BUSY_SPIN_NS = 2000, POLLS_PER_CLOCK_READ = 16 };

static void relax_cpu(void) {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static bool swap_mail(worker *self, mail from, mail to) {
    return atomic_compare_exchange_strong(&self->mailbox, &from, to);
}

static void bed_init(bed *made) {
    pthread_mutex_init(&made->lock, NULL);
    pthread_cond_init(&made->alarm, NULL);
}

static void bed_destroy(bed *made) {
    pthread_cond_destroy(&made->alarm);
    pthread_mutex_destroy(&made->lock);
}

/* Waits for a mailbox to leave a state: spinning at first, and then asleep. */
static void wait_out(worker *self, mail state, bed *sleeper) {
    for (uint64_t start = scree_clock_ns(), waited = 0; waited < self->pool->spin_ns;
         waited = scree_clock_ns() - start) {
        for (int poll = 0; poll < POLLS_PER_CLOCK_READ; poll++) {
            if (atomic_load(&self->mailbox) != state) return;
            relax_cpu();
        }
        if (waited > BUSY_SPIN_NS) sched_yield();
    }
    pthread_mutex_lock(&sleeper->lock);
    atomic_exchange(&sleeper->occupied, true);
    /* Only once, so that a worker whose offer was taken back spins again, in time for the next pass. */
    if (atomic_load(&self->mailbox) == state) pthread_cond_wait(&sleeper->alarm, &sleeper->lock);
    atomic_store(&sleeper->occupied, false);
    pthread_mutex_unlock(&sleeper->lock);
}

/* In a forked child nobody takes up an offer, so the caller does the work. */
static void wake(const scree_pool *pool, bed *sleeper) {
    if (!atomic_load(&sleeper->occupied) || !atomic_exchange(&sleeper->occupied, false) ||
        is_forked_from(pool->starter))
        return;
    /* A sleeper holds the lock from its last look at the mailbox until it waits. */
    pthread_mutex_lock(&sleeper->lock);
    pthread_mutex_unlock(&sleeper->lock);
    pthread_cond_signal(&sleeper->alarm);
}

/* Waking a thread takes microseconds, so it goes down a tree: the caller wakes two, and each of those two
 * more. */
static void wake_pair(scree_pool *pool, uint32_t first) {
    for (uint32_t i = first; i < min_u32(first + 2, pool->job_count); i++) wake(pool, &pool->workers[i].bed);
}

static void *serve(void *argument) {
    worker *self = argument;
    scree_pool *pool = self->pool;
    while (atomic_load(&self->mailbox) != QUIT) {
        wait_out(self, IDLE, &self->bed);
        if (!swap_mail(self, OFFERED, RUNNING)) continue;
        wake_pair(pool, 2 * self->index + 2);
        pool->job(pool->job_context, self->index);
        atomic_exchange(&self->mailbox, IDLE);
        wake(pool, &pool->callers_bed);
    }
    return NULL;
}

static void *start_batch(void *context, scree_job_fn *job, void *job_context, uint32_t job_count) {
    scree_pool *pool = context;
    /* If another caller has the workers, this one does its own work and waits for nobody. */
    if (atomic_flag_test_and_set_explicit(&pool->taken, memory_order_acquire)) return NULL;
    pool->job = job;
    pool->job_context = job_context;
    pool->job_count = min_u32(job_count, pool->worker_count);
    /* Plain stores, so that their cache misses overlap, and each worker's after those that it wakes. The
     * fence publishes nothing: it only keeps the look at a bed behind them. */
    for (uint32_t i = pool->job_count; i-- > 0;)
        atomic_store_explicit(&pool->workers[i].mailbox, OFFERED, memory_order_release);
    atomic_thread_fence(memory_order_seq_cst);
    wake_pair(pool, 0);
    return pool;
}

static void finish_batch(void *context, void *batch) {
    scree_pool *pool = context;
    if (!batch) return;
    for (uint32_t i = 0; i < pool->job_count; i++) {
        worker *helper = &pool->workers[i];
        if (atomic_load(&helper->mailbox) == OFFERED) swap_mail(helper, OFFERED, IDLE);
    }
    for (uint32_t i = 0; i < pool->job_count; i++) {
        worker *helper = &pool->workers[i];
        while (atomic_load(&helper->mailbox) == RUNNING) wait_out(helper, RUNNING, &pool->callers_bed);
    }
    atomic_flag_clear_explicit(&pool->taken, memory_order_release);
}

static scree_status start_workers(scree_pool *pool, uint32_t count, scree_pinning pinning,
                                  scree_error *error) {
    pthread_t threads[SCREE_MAX_THREADS];
    for (uint32_t i = 0; i < count; i++) {
        worker *self = &pool->workers[i];
        self->index = i;
        self->pool = pool;
        int failure = start_thread(&self->thread, serve, self);
        if (failure)
            return FAIL(error, SCREE_SYSTEM_ERROR, "cannot start worker %u of %u: %s", i + 1, count,
                        strerror(failure));
        threads[pool->worker_count++] = self->thread;
    }
    return pinning == SCREE_PIN_NONE ? SCREE_OK : scree_topology_pin(threads, count, pinning, error);
}

scree_pool_def scree_pool_def_default(void) {
    return (scree_pool_def){.spin_us = 50};
}

scree_status scree_pool_create(const scree_pool_def *def, scree_pool **created, scree_error *error) {
    REQUIRE_GIVEN(error, def);
    REQUIRE(error, created, "pool", "is null");
    REQUIRE_ALLOCATOR(error, def->allocator);
    REQUIRE(error, (unsigned)def->pinning <= SCREE_PIN_CORE, "pinning", "is unknown");
    REQUIRE_NO_RESERVED(error, def);
    if (def->thread_count > SCREE_MAX_THREADS)
        return FAIL(error, SCREE_TOO_LARGE, "a pool has at most %d threads, not %u", SCREE_MAX_THREADS,
                    def->thread_count);
    uint32_t workers = (def->thread_count ? def->thread_count : scree_topology_read().default_threads) - 1;

    heap memory = {.allocator = def->allocator};
    size_t bytes = sizeof(scree_pool) + workers * sizeof(worker);
    scree_pool *pool = scree_heap_take_zeroed(&memory, bytes);
    if (!pool) return out_of_memory(error);
    pool->memory = memory;
    pool->bytes = bytes;
    pool->starter = getpid();
    pool->spin_ns = (uint64_t)def->spin_us * 1000;
    atomic_flag_clear(&pool->taken);
    bed_init(&pool->callers_bed);
    for (; pool->bed_count < workers; pool->bed_count++) bed_init(&pool->workers[pool->bed_count].bed);

    scree_status status = start_workers(pool, workers, def->pinning, error);
    if (status == SCREE_OK)
        *created = pool;
    else
        scree_pool_destroy(pool);
    return status;
}

void scree_pool_destroy(scree_pool *pool) {
    if (!pool) return;
    if (!is_forked_from(pool->starter)) {
        for (uint32_t i = 0; i < pool->worker_count; i++) {
            atomic_exchange(&pool->workers[i].mailbox, QUIT);
            wake(pool, &pool->workers[i].bed);
        }
        for (uint32_t i = 0; i < pool->worker_count; i++) pthread_join(pool->workers[i].thread, NULL);
        for (uint32_t i = 0; i < pool->bed_count; i++) bed_destroy(&pool->workers[i].bed);
        bed_destroy(&pool->callers_bed);
    }
    scree_heap_give(&pool->memory, pool, pool->bytes);
}

scree_executor scree_pool_executor(scree_pool *pool) {
    if (!pool) return (scree_executor){0};
    return (scree_executor){start_batch, finish_batch, pool, pool->worker_count + 1};
}
