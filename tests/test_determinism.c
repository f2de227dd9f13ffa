/* One result for every thread count, kind of executor and instruction set. */
#include "goldens.h"
#include "support.h"

#include <pthread.h>

static uint64_t play(const struct golden *golden, scree_simd simd, scree_executor executor, uint64_t seed) {
    scree_world_def def = sized(golden->width, golden->height);
    def.simd = simd;
    def.seed = seed;
    scree_world *world = create_scene(golden->scene, def);
    use_every_thread(world, executor);
    for (int i = 0; i < golden->steps; i++) {
        assert_ok(scene_feed(scene_find(golden->scene), world, NULL));
        step(world, 1);
    }
    uint64_t hash = scree_world_hash(world);
    scree_world_destroy(world);
    return hash;
}

static void assert_golden(scree_simd simd, scree_executor executor) {
    bool agree = true;
    for (const struct golden *each = goldens; each < goldens + COUNT_OF(goldens); each++) {
        const uint64_t hash = play(each, simd, executor, GOLDEN_SEED);
        if (hash != each->hash)
            print_error("%s gives 0x%016llx, not 0x%016llx\n", each->scene, (unsigned long long)hash,
                        (unsigned long long)each->hash);
        agree &= hash == each->hash;
    }
    assert_true(agree);
}

/* On eight threads, so that ThreadSanitizer sees the portable path, where it misses nothing. */
TEST(every_instruction_set_agrees) {
    scree_pool *pool = create_pool(8);
    for (scree_simd simd = SCREE_SIMD_PORTABLE; simd < SCREE_SIMD_COUNT; simd++)
        if (scree_simd_available(simd)) assert_golden(simd, scree_pool_executor(pool));
    scree_pool_destroy(pool);
}

TEST(every_thread_count_agrees) {
    assert_golden(SCREE_SIMD_BEST, (scree_executor){0});
    for (uint32_t threads = 1; threads <= 17; threads = 2 * threads - (threads > 1)) {
        scree_pool *pool = create_pool(threads);
        assert_golden(SCREE_SIMD_BEST, scree_pool_executor(pool));
        scree_pool_destroy(pool);
    }
}

typedef enum manner { INLINE, LATE, NEVER, OWN_THREAD, MANNER_COUNT } manner;

typedef struct host {
    manner manner;
    scree_job_fn *job;
    void *job_context;
    uint32_t job_count, batches;
    pthread_t thread;
} host;

static void *run_backwards(void *context) {
    host *jobs = context;
    for (uint32_t i = jobs->job_count; i-- > 0;) jobs->job(jobs->job_context, i);
    return NULL;
}

static void *start_jobs(void *context, scree_job_fn *job, void *job_context, uint32_t job_count) {
    host *jobs = context;
    *jobs = (host){jobs->manner, job, job_context, job_count, .batches = jobs->batches + 1};
    if (jobs->manner == INLINE) run_backwards(jobs);
    if (jobs->manner == OWN_THREAD)
        assert_int_equal(pthread_create(&jobs->thread, NULL, run_backwards, jobs), 0);
    return &jobs->job;
}

static void finish_jobs(void *context, void *batch) {
    host *jobs = context;
    assert_ptr_equal(batch, &jobs->job);
    if (jobs->manner == LATE) run_backwards(jobs);
    if (jobs->manner == OWN_THREAD) pthread_join(jobs->thread, NULL);
}

TEST(a_host_may_run_jobs_inline_late_never_or_one_at_a_time) {
    for (manner way = 0; way < MANNER_COUNT; way++) {
        host jobs = {.manner = way};
        assert_golden(SCREE_SIMD_BEST, (scree_executor){start_jobs, finish_jobs, &jobs, 5});
        assert_between(jobs.batches, 1000, 1e5);
    }
}

TEST(a_small_step_asks_for_no_help) {
    host jobs = {.manner = INLINE};
    scree_world_def def = sized(4096, 4096);
    def.executor = (scree_executor){start_jobs, finish_jobs, &jobs, 8};
    scree_world *world = create(def);
    fill(world, RECT(100, 100, 50, 50), WATER);
    step(world, 100);
    assert_int_equal(jobs.batches, 0);
    scree_world_destroy(world);
}

/* Wide enough for two columns of chunks to share a slot of the landing tasks. */
static uint64_t shower(uint32_t threads) {
    enum { WIDTH = 2300, GRAINS = 60000 };
    scree_pool *pool = create_pool(threads);
    scree_world *world = create(sized(WIDTH, 200));
    use_every_thread(world, scree_pool_executor(pool));
    fill(world, RECT(300, 180, 500, 20), GAS);
    fill(world, RECT(1000, 150, 200, 2), STONE);
    uint64_t seed = 1;
    for (int i = 0; i < GRAINS; i++)
        assert_ok(scree_world_launch(world, roll(&seed, 0, WIDTH - 1), roll(&seed, 160, 175), SAND,
                                     (scree_vector){roll(&seed, -3, 3), 8}));
    step(world, 30);
    assert_int_equal(count_all(world, SAND), GRAINS);
    const uint64_t hash = scree_world_hash(world);
    scree_world_destroy(world);
    scree_pool_destroy(pool);
    return hash;
}

TEST(particles_land_alike_on_any_threads) {
    const uint64_t expected = shower(1);
    for (uint32_t threads = 2; threads <= 17; threads += 3) assert_int_equal(shower(threads), expected);
}

TEST(the_seed_matters) {
    assert_int_not_equal(play(&goldens[0], SCREE_SIMD_BEST, (scree_executor){0}, 8), goldens[0].hash);
}

RUN_TESTS(T(every_instruction_set_agrees), T(every_thread_count_agrees),
          T(a_host_may_run_jobs_inline_late_never_or_one_at_a_time), T(a_small_step_asks_for_no_help),
          T(the_seed_matters), T(particles_land_alike_on_any_threads))
