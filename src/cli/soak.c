/* The soak. In each round two worlds get the same random calls. One runs on the calling thread. The other
 * changes its pool, has its workers delayed, and goes back to snapshots. They must never differ. */
#include "base/random.h"
#include "cli/stress.h"
#include "scenes/player.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <time.h>

enum { TURNS = 60, MOST_STEPS = 4, MOST_THREADS = 12 };

/* A pool whose workers are late, or stall in the middle of a task. */
typedef struct laggards {
    scree_pool *pool;
    scree_job_fn *job;
    void *job_context;
    _Atomic uint64_t random;
} laggards;

static void dawdle(laggards *workers, uint32_t one_in) {
    const uint64_t random =
        mix64(atomic_fetch_add_explicit(&workers->random, GOLDEN_GAMMA, memory_order_relaxed));
    if (!random_below(random, one_in)) nanosleep(&(struct timespec){0, (long)(random % 300000)}, NULL);
}

static void run_late(void *context, uint32_t index) {
    laggards *workers = context;
    dawdle(workers, 16);
    workers->job(workers->job_context, index);
}

static void *start_late(void *context, scree_job_fn *job, void *job_context, uint32_t job_count) {
    laggards *workers = context;
    const scree_executor inner = scree_pool_executor(workers->pool);
    workers->job = job;
    workers->job_context = job_context;
    return inner.start(inner.context, run_late, workers, job_count);
}

static void finish_late(void *context, void *batch) {
    const scree_executor inner = scree_pool_executor(((laggards *)context)->pool);
    inner.finish(inner.context, batch);
}

/* A rule that changes nothing. With one, even a small step uses every thread. */
static void stall(void *workers, scree_window *window) {
    (void)window;
    if (workers) dawdle(workers, 400);
}

typedef struct round_state {
    uint64_t seed, random;
    laggards workers;
    player plain, tested;
} round_state;

static uint32_t roll_below(round_state *now, uint32_t count) {
    return random_below(mix64(now->random += GOLDEN_GAMMA), count);
}

static scree_status open_worlds(round_state *now, scree_simd simd, scree_error *error) {
    static const char *const scenes[] = {"mixed",  "layers", "dam",     "rain", "clutter",
                                         "forest", "mill",   "volcano", "trap", "gale"};
    enum { UNREACTIVE_SCENES = 4 };
    const uint32_t choice = roll_below(now, sizeof scenes / sizeof *scenes);
    const bool stalls = roll_below(now, 2);
    scree_world_def def = scree_world_def_default();
    def.width_cells = 300 + (int32_t)roll_below(now, 900);
    def.height_cells = 200 + (int32_t)roll_below(now, 600);
    def.seed = now->seed;
    def.gravity = now->seed % 5 ? def.gravity : 1 + roll_below(now, 256);
    def.momentum = now->seed % 7 != 6;
    def.data_bits = now->seed % 2 ? 8 : 0;
    scree_status status = SCREE_OK;
    for (int i = 0; i < 2 && status == SCREE_OK; i++) {
        player *each = i ? &now->tested : &now->plain;
        def.simd = each == &now->plain ? SCREE_SIMD_PORTABLE : simd;
        status = scene_create(scene_find(scenes[choice]), &def, &each->world, error);
        if (status != SCREE_OK) break;
        player_start(each, each->world, now->seed, choice >= UNREACTIVE_SCENES);
        const scree_rule_def rule = {stall, each == &now->plain ? NULL : &now->workers, .wake_cells = 1};
        if (stalls) status = scree_world_add_rule(each->world, &rule);
    }
    return status;
}

static scree_status change_pool(round_state *now, scree_error *error) {
    scree_pool_destroy(now->workers.pool);
    now->workers.pool = NULL;
    scree_pool_def def = scree_pool_def_default();
    def.thread_count = 2 + roll_below(now, MOST_THREADS - 1);
    def.spin_us *= roll_below(now, 2);
    const scree_status status = scree_pool_create(&def, &now->workers.pool, error);
    return status == SCREE_OK ? scree_world_set_executor(now->tested.world,
                                                         (scree_executor){start_late, finish_late,
                                                                          &now->workers, def.thread_count})
                              : status;
}

/* Plays some other turns, and takes them back. */
static scree_status digress(round_state *now) {
    static player stray;
    scree_snapshot *moment = NULL;
    scree_status status = scree_world_snapshot(now->tested.world, &moment);
    player_start(&stray, now->tested.world, mix64(now->random), now->tested.reactive);
    for (int turn = 0; turn < 3 && status == SCREE_OK; turn++) (void)player_take_turn(&stray, MOST_STEPS);
    if (status == SCREE_OK) status = scree_world_restore(now->tested.world, moment);
    scree_snapshot_destroy(moment);
    return status;
}

static scree_status play_round(round_state *now, scree_simd simd, scree_error *error) {
    scree_status status = open_worlds(now, simd, error);
    for (int turn = 0; turn < TURNS && status == SCREE_OK; turn++) {
        if (!turn || !roll_below(now, 8)) status = change_pool(now, error);
        if (status == SCREE_OK && !roll_below(now, 6)) status = digress(now);
        if (status != SCREE_OK) break;
        const char *fault =
            !player_take_turn(&now->plain, MOST_STEPS) || !player_take_turn(&now->tested, MOST_STEPS)
                ? "a call failed"
            : scree_world_hash(now->plain.world) != scree_world_hash(now->tested.world) ? "the hashes differ"
            : now->plain.trace != now->tested.trace                                     ? "the answers differ"
            : !player_ledger_holds(&now->tested) ? "matter was made or lost"
                                                 : NULL;
        if (fault) status = CLI_FAIL(error, SCREE_BAD_DATA, "%s in turn %d", fault, turn);
    }
    return status;
}

scree_status soak(const stress_settings *settings, scree_error *error) {
    static round_state now;
    const double started = now_ms(), length = settings->soak_seconds * 1e3;
    uint64_t rounds = 0, steps = 0;
    scree_status status;
    print_topology(stdout, scree_topology_read());
    do {
        now = (round_state){settings->world.seed + rounds++, .workers = {0}};
        now.random = mix64(now.seed);
        /* Beforehand, so that even a crash leaves its seed. */
        printf("seed %" PRIu64 "\n", now.seed);
        (void)fflush(stdout);
        status = play_round(&now, settings->world.simd, error);
        steps += scree_world_stats(now.plain.world).steps;
        scree_world_destroy(now.plain.world);
        scree_world_destroy(now.tested.world);
        scree_pool_destroy(now.workers.pool);
    } while (status == SCREE_OK && now_ms() - started < length);
    if (status == SCREE_OK)
        printf("clean: %" PRIu64 " rounds, %" PRIu64 " steps\n", rounds, steps);
    else
        printf("to repeat it: scree stress --soak 1 --seed %" PRIu64 " --simd %s\n", now.seed,
               scree_simd_name(settings->world.simd));
    return status;
}
