/* What a host must be able to count on. */
#include "support.h"

#include <scree/stream.h>

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fenv.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static scree_world *create_busy(uint64_t seed, scree_pool *pool) {
    scree_world_def def = sized(192, 128);
    def.seed = seed;
    scree_world *world = create_scene("mixed", def);
    use_every_thread(world, scree_pool_executor(pool));
    return world;
}

static uint64_t hash_alone(uint64_t seed, int steps) {
    scree_world *world = create_busy(seed, NULL);
    step(world, steps);
    const uint64_t hash = scree_world_hash(world);
    scree_world_destroy(world);
    return hash;
}

static int count_threads(void) {
    DIR *tasks = opendir("/proc/self/task");
    int count = 0;
    for (struct dirent *each; tasks && (each = readdir(tasks));) count += each->d_name[0] != '.';
    assert_true(tasks && closedir(tasks) == 0);
    return count;
}

/* The kernel may list a thread for a moment after it is joined. */
static void assert_threads_come_to(int count) {
    for (int tries = 0; tries < 5000 && count_threads() != count; tries++) usleep(1000);
    assert_int_equal(count_threads(), count);
}

TEST(a_hundred_worlds_share_one_pool) {
    scree_pool *pool = create_pool(4);
    scree_world *worlds[100];
    const int threads = count_threads();
    for (uint64_t i = 0; i < 100; i++) worlds[i] = create_busy(i, pool);
    for (int i = 0; i < 10 * 100; i++) step(worlds[i % 100], 1);
    assert_int_equal(count_threads(), threads);
    for (uint64_t i = 0; i < 100; i++) {
        assert_int_equal(scree_world_hash(worlds[i]), hash_alone(i, 10));
        scree_world_destroy(worlds[i]);
    }
    scree_pool_destroy(pool);
}

static void *step_many(void *world) {
    for (int i = 0; i < 300; i++) scree_world_step(world);
    return NULL;
}

TEST(two_host_threads_step_two_worlds_on_one_pool) {
    scree_pool *pool = create_pool(3);
    scree_world *worlds[2] = {create_busy(0, pool), create_busy(1, pool)};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) assert_int_equal(pthread_create(&threads[i], NULL, step_many, worlds[i]), 0);
    for (uint64_t i = 0; i < 2; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(scree_world_hash(worlds[i]), hash_alone(i, 300));
        scree_world_destroy(worlds[i]);
    }
    scree_pool_destroy(pool);
}

#define LOADED(name) (__extension__(__typeof__(&name)) dlsym(library, #name))

static void load_and_unload(void) {
    void *library = dlopen(SHARED_LIBRARY, RTLD_NOW);
    if (!library) abort();
    scree_pool_def pool_def = LOADED(scree_pool_def_default)();
    scree_world_def def = LOADED(scree_world_def_default)();
    scree_pool *pool;
    scree_world *world;
    pool_def.thread_count = 3;
    assert_ok(LOADED(scree_pool_create)(&pool_def, &pool, NULL));
    def.executor = LOADED(scree_pool_executor)(pool);
    assert_ok(LOADED(scree_world_create)(&def, &world, NULL));
    assert_ok(LOADED(scree_world_fill)(world, RECT(0, 60, 1024, 70), SAND));
    assert_ok(LOADED(scree_world_step)(world));
    LOADED(scree_world_destroy)(world);
    LOADED(scree_pool_destroy)(pool);
    assert_int_equal(dlclose(library), 0);
}

TEST(a_thousand_loads_leave_no_thread_and_no_memory) {
    const int threads = count_threads();
    for (int i = 0; i < 20; i++) load_and_unload(); /* The C library fills its own caches. */
    const size_t before = mallinfo2().uordblks;
    for (int i = 0; i < 1000; i++) load_and_unload();
    /* The least leak would be 32 bytes each time. */
    assert_between((double)mallinfo2().uordblks - (double)before, -16000, 16000);
    assert_threads_come_to(threads);
    assert_null(dlopen(SHARED_LIBRARY, RTLD_NOW | RTLD_NOLOAD));
}

/* The linker sends the library's calls here. */
static int threads_allowed = -1;
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument);
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument) {
    return threads_allowed-- == 0 ? EAGAIN : __real_pthread_create(thread, attributes, run, argument);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

TEST(a_thread_that_cannot_start_leaves_nothing) {
    const int threads = count_threads();
    scree_error error;
    for (int allowed = 0; allowed < 4; allowed++) {
        ledger book = {0};
        scree_pool *pool = NULL;
        threads_allowed = allowed;
        assert_int_equal(
            scree_pool_create(&(scree_pool_def){5, .allocator = ledger_allocator(&book)}, &pool, &error),
            SCREE_SYSTEM_ERROR);
        assert_mentions(error.message, "cannot start worker");
        assert_true(!pool && !book.bytes);
        assert_threads_come_to(threads);
    }
    scree_stream *stream = NULL;
    threads_allowed = 0;
    assert_int_equal(scree_stream_open(&(scree_stream_def){.folder = scratch_path("none")}, &stream, &error),
                     SCREE_SYSTEM_ERROR);
    assert_null(stream);
}

typedef struct host_state {
    cpu_set_t affinity;
    sigset_t signals;
    int rounding, traps;
} host_state;

static void read_state(host_state *now) {
    memset(now, 0, sizeof *now);
    assert_int_equal(sched_getaffinity(0, sizeof now->affinity, &now->affinity), 0);
    assert_int_equal(pthread_sigmask(SIG_BLOCK, NULL, &now->signals), 0);
    now->rounding = fegetround();
    now->traps = fegetexcept();
}

TEST(affinity_signals_and_floating_point_stay_as_they_were) {
    const uint64_t expected = hash_alone(1, 30);
    sigset_t one;
    sigemptyset(&one);
    sigaddset(&one, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &one, NULL);
    fesetround(FE_UPWARD);
    feenableexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW);
    host_state before, after;
    read_state(&before);
    scree_pool *pool = NULL;
    scree_stream *stream = NULL;
    assert_ok(scree_pool_create(&(scree_pool_def){3, .pinning = HAS_HWLOC ? SCREE_PIN_CORE : SCREE_PIN_NONE},
                                &pool, NULL));
    assert_ok(scree_stream_open(&(scree_stream_def){.folder = scratch_path("quiet")}, &stream, NULL));
    scree_world *world = create_busy(1, pool);
    step(world, 30);
    /* A worker that took this signal would die of it. */
    kill(getpid(), SIGUSR1);
    assert_int_equal(sigwaitinfo(&one, NULL), SIGUSR1);
    read_state(&after);
    assert_memory_equal(&before, &after, sizeof before);
    assert_int_equal(scree_world_hash(world), expected);
    fesetenv(FE_DFL_ENV);
    scree_world_destroy(world);
    scree_stream_close(stream);
    scree_pool_destroy(pool);
}

TEST(a_forked_child_goes_on_alone) {
    const uint64_t expected = hash_alone(1, 40);
    scree_pool *pool = create_pool(4);
    scree_stream *stream = NULL;
    assert_ok(scree_stream_open(&(scree_stream_def){.folder = scratch_path("forked")}, &stream, NULL));
    for (unsigned round = 0; round < 20; round++) {
        scree_world *world = create_busy(1, pool);
        step(world, 20);
        usleep(round * 10); /* The workers may be spinning, asleep or between the two. */
        const pid_t child = fork();
        if (child == 0) {
            alarm(60);
            for (int i = 0; i < 20; i++) scree_world_step(world);
            const bool well =
                scree_world_hash(world) == expected &&
                scree_stream_set_areas(stream, &RECT(0, 0, 9, 9), 1, NULL) == SCREE_UNSUPPORTED &&
                scree_stream_checkpoint(stream, NULL) == SCREE_UNSUPPORTED;
            scree_stream_close(stream);
            scree_pool_destroy(pool);
            _exit(!well);
        }
        int status;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_int_equal(status, 0);
        scree_world_destroy(world);
    }
    scree_stream_close(stream);
    scree_pool_destroy(pool);
}

TEST(a_def_from_a_later_release_is_refused) {
    scree_world *world = create(sized(9, 9)), *other;
    scree_world_def def = scree_world_def_default();
    scree_error error;
    def.reserved[1] = 1;
    assert_int_equal(scree_world_create(&def, &other, &error), SCREE_BAD_ARGUMENT);
    assert_mentions(error.message, "reserved");
    assert_int_equal(scree_pool_create(&(scree_pool_def){.reserved = {1}}, &(scree_pool *){0}, NULL),
                     SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_explode(world, &(scree_blast){.reserved = {1}}, NULL), SCREE_BAD_ARGUMENT);
    assert_int_equal(scree_world_dig(world, scree_area_disc(1, 1, 1), &(scree_filter){.reserved = {1}}, NULL),
                     SCREE_BAD_ARGUMENT);
    scree_world_destroy(world);
}

RUN_TESTS(T(a_hundred_worlds_share_one_pool), T(two_host_threads_step_two_worlds_on_one_pool),
          T(a_thousand_loads_leave_no_thread_and_no_memory), T(a_thread_that_cannot_start_leaves_nothing),
          T(affinity_signals_and_floating_point_stay_as_they_were), T(a_forked_child_goes_on_alone),
          T(a_def_from_a_later_release_is_refused))
