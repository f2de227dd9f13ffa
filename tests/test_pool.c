#include "support.h"

#include "threads/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>

static void count_run(void *runs, uint32_t item) {
    ((int *)runs)[item]++;
}

TEST(each_item_runs_exactly_once) {
    for (uint32_t threads = 1; threads <= 9; threads++) {
        scree_pool_def def = {.thread_count = threads, .spin_us = threads % 2 * 50};
        scree_pool *pool;
        assert_ok(scree_pool_create(&def, &pool, NULL));
        scree_executor executor = scree_pool_executor(pool);
        for (uint32_t count = 0; count < 200; count++) {
            int runs[200] = {0};
            scree_parallel_for(&executor, count, count_run, runs);
            for (uint32_t i = 0; i < COUNT_OF(runs); i++) assert_int_equal(runs[i], i < count);
        }
        scree_pool_destroy(pool);
    }
}

enum { ITEMS = 64 };

typedef struct stall {
    pthread_t caller;
    atomic_int done;
    atomic_bool worker_arrived;
} stall;

/* The worker's first item lasts until every other is done. The caller waits to be sure of that. */
static void stall_the_worker(void *context, uint32_t item) {
    (void)item;
    stall *job = context;
    if (pthread_equal(pthread_self(), job->caller)) {
        while (!job->worker_arrived) sched_yield();
    } else {
        job->worker_arrived = true;
        while (job->done < ITEMS - 1) sched_yield();
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL); /* Long enough for the caller to sleep. */
    }
    job->done++;
}

TEST(a_stalled_workers_share_is_taken_over) {
    scree_pool *pool = create_pool(2);
    scree_executor executor = scree_pool_executor(pool);
    stall job = {.caller = pthread_self()};
    scree_parallel_for(&executor, ITEMS, stall_the_worker, &job);
    assert_int_equal(job.done, ITEMS);
    scree_pool_destroy(pool);
}

static double cpu_seconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

TEST(an_idle_pool_uses_no_cpu) {
    scree_pool *pool = create_pool(8);
    scree_executor executor = scree_pool_executor(pool);
    int runs[ITEMS] = {0};
    scree_parallel_for(&executor, ITEMS, count_run, runs);
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    double before = cpu_seconds();
    nanosleep(&(struct timespec){.tv_nsec = 200000000}, NULL);
    assert_between(cpu_seconds() - before, 0, 0.02); /* One spinning worker would use 0.2. */
    scree_pool_destroy(pool);
}

static void *step_a_while(void *world) {
    for (int i = 0; i < 60; i++) scree_world_step(world);
    return NULL;
}

TEST(worlds_on_several_host_threads_share_a_pool) {
    scree_pool *pool = create_pool(4);
    scree_world *worlds[4];
    pthread_t hosts[COUNT_OF(worlds)];
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        worlds[i] = create_scene("mixed", sized(320, 320));
        if (i) use_every_thread(worlds[i], scree_pool_executor(pool));
        assert_int_equal(pthread_create(&hosts[i], NULL, step_a_while, worlds[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(worlds); i++) pthread_join(hosts[i], NULL);
    uint64_t alone = scree_world_hash(worlds[0]);
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        assert_int_equal(scree_world_stats(worlds[i]).steps, 60);
        assert_int_equal(scree_world_hash(worlds[i]), alone);
        scree_world_destroy(worlds[i]);
    }
    scree_pool_destroy(pool);
}

TEST(too_many_threads_are_refused) {
    scree_pool *pool = NULL;
    scree_error error;
    assert_int_equal(scree_pool_create(&(scree_pool_def){.thread_count = 257}, &pool, &error),
                     SCREE_TOO_LARGE);
    assert_mentions(error.message, "at most 256");
    assert_null(pool);
}

RUN_TESTS(T(each_item_runs_exactly_once), T(a_stalled_workers_share_is_taken_over),
          T(an_idle_pool_uses_no_cpu), T(worlds_on_several_host_threads_share_a_pool),
          T(too_many_threads_are_refused))
