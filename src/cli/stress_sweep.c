/* Running a scene at each thread count. */
#include "base/random.h"
#include "cli/progress.h"
#include "cli/stress.h"

const char *const phase_names[SCREE_STEP_PHASE_COUNT] = {"prepare", "level",    "gravity", "passes", "finish",
                                                         "effects", "momentum", "heat",    "rules"};
const char *const series_names[SERIES_COUNT] = {"strong", "strong, pinned", "weak", "weak, pinned",
                                                "projection"};

/* How long a loop's tasks would take if each went to the first core that was free. */
static double project_loop(const scree_task *tasks, const scree_loop *loop) {
    uint64_t busy_until[SCREE_MAX_THREADS] = {0}, longest = 0;
    for (const scree_task *each = tasks; each < tasks + loop->task_count; each++) {
        uint64_t *first = busy_until;
        for (uint32_t i = 1; i < loop->thread_count; i++)
            first = busy_until[i] < *first ? &busy_until[i] : first;
        *first += each->end_ns - each->start_ns;
        longest = *first > longest ? *first : longest;
    }
    return (double)longest / 1e6;
}

/* Returns the step's time in ms, as it was or as it would be. */
static double account(const scree_world *world, result *into, double share) {
    const scree_stats stats = scree_world_stats(world);
    const scree_profile profile = scree_world_profile(world);
    double step_ms = 0;
    for (int phase = 0; phase < SCREE_STEP_PHASE_COUNT; phase++) {
        into->phases[phase].serial += (double)stats.phase_ns[phase] / 1e6 * share;
        step_ms += (double)stats.phase_ns[phase] / 1e6;
    }
    for (const scree_loop *loop = profile.loops; loop && loop < profile.loops + profile.loop_count; loop++) {
        const scree_task *tasks = profile.tasks + loop->first_task;
        const double taken = (double)(loop->end_ns - loop->start_ns) / 1e6,
                     span = into->series == PROJECTED ? project_loop(tasks, loop) : taken;
        double work = 0;
        for (uint32_t i = 0; i < loop->task_count; i++)
            work += (double)(tasks[i].end_ns - tasks[i].start_ns) / 1e6;
        phase_times *own = &into->phases[loop->phase];
        *own = (phase_times){own->serial - taken * share, own->work + work * share,
                             own->waiting + (span * into->threads - work) * share};
        step_ms += span - taken;
    }
    return step_ms;
}

static uint64_t hash_counts(const scree_world *world) {
    uint64_t counts[SCREE_MAX_MATERIALS], hash = 0;
    scree_world_count(world, scree_world_bounds(world), counts);
    for (uint32_t i = 0; i < scree_materials_count(scree_world_materials(world)); i++)
        hash = hash_with(hash, counts[i]);
    return hash;
}

static scree_status open_world(const stress_settings *settings, int32_t width, scree_executor executor,
                               bool profiled, scree_world **world, scree_error *error) {
    scree_world_def def = settings->world;
    def.width_cells = width;
    def.executor = executor;
    const scree_status status = scene_create(settings->scene, &def, world, error);
    return status == SCREE_OK ? scree_world_set_profiling(*world, profiled) : status;
}

/* Timing each task slows a step, so the phases come from a run of their own. */
static scree_status run_once(results *found, scree_executor executor, bool profiled, result *into,
                             scree_error *error) {
    const stress_settings *settings = found->settings;
    scree_world *world = NULL;
    double *samples = malloc(settings->steps * sizeof *samples);
    scree_status status =
        samples ? open_world(settings, into->width, executor, profiled, &world, error) : SCREE_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < settings->steps && status == SCREE_OK; i++) {
        status = scene_feed(settings->scene, world, error);
        const double started = now_ms();
        if (status == SCREE_OK) status = scree_world_step(world);
        samples[i] = now_ms() - started;
        if (profiled) samples[i] = account(world, into, 1.0 / settings->steps);
    }
    if (status == SCREE_OK) {
        const uint64_t hash = scree_world_hash(world), counts_hash = hash_counts(world);
        const summary ms = summarise(samples, settings->steps);
        if (profiled == (into->series == PROJECTED) && (into->ms.mean <= 0 || ms.mean < into->ms.mean))
            into->ms = ms;
        if (into->counts_hash) into->agrees &= hash == into->hash && counts_hash == into->counts_hash;
        into->hash = hash;
        into->counts_hash = counts_hash;
        found->simd = scree_world_stats(world).simd;
    }
    free(samples);
    scree_world_destroy(world);
    return status;
}

/* For a projection: the step is cut up for many threads, and the caller does it all. */
static void *start_nothing(void *context, scree_job_fn *job, void *job_context, uint32_t job_count) {
    (void)context, (void)job, (void)job_context, (void)job_count;
    return NULL;
}

static void finish_nothing(void *context, void *batch) {
    (void)context, (void)batch;
}

static int32_t width_for(const stress_settings *settings, series kind, uint32_t threads) {
    const int64_t width = settings->world.width_cells,
                  wanted = kind == WEAK || kind == WEAK_PINNED ? (width + 3) / 4 * threads : width;
    return wanted > INT32_MAX ? INT32_MAX : (int32_t)wanted;
}

/* The first result of each width is one thread's, unless weak scaling has to run that apart. */
static scree_status measure(results *found, series kind, uint32_t threads, scree_error *error) {
    enum { TIMED_RUNS = 3 };
    result *into = &found->items[found->count];
    *into = (result){kind, threads, width_for(found->settings, kind, threads), .agrees = true};
    const result *known = found->items;
    while (known->width != into->width) known++;
    into->hash = known->hash;
    into->counts_hash = known->counts_hash;
    scree_status status =
        known == into && threads > 1 ? run_once(found, (scree_executor){0}, false, into, error) : SCREE_OK;
    into->ms = (summary){0};

    scree_pool *pool = NULL;
    if (status == SCREE_OK && kind != PROJECTED)
        status = start_pool(threads,
                            kind == STRONG_PINNED || kind == WEAK_PINNED ? SCREE_PIN_CORE : SCREE_PIN_NONE,
                            &pool, error);
    const scree_executor executor =
        pool ? scree_pool_executor(pool) : (scree_executor){start_nothing, finish_nothing, NULL, threads};
    for (int run = kind == PROJECTED ? TIMED_RUNS : 0; run <= TIMED_RUNS && status == SCREE_OK; run++)
        status = run_once(found, executor, run == TIMED_RUNS, into, error);
    scree_pool_destroy(pool);

    const result *alone = found->items;
    while (alone->series != kind) alone++;
    double work_ms = 0;
    for (int phase = 0; phase < SCREE_STEP_PHASE_COUNT; phase++)
        work_ms += into->phases[phase].serial + into->phases[phase].work;
    into->speedup =
        (kind == PROJECTED ? work_ms : alone->ms.mean * into->width / alone->width) / into->ms.mean;
    found->count++;
    return status;
}

scree_status sweep(results *found, scree_error *error) {
    const stress_settings *settings = found->settings;
    const bool wanted[SERIES_COUNT] = {
        settings->strong && settings->unpinned, settings->strong && settings->pinned,
        settings->weak && settings->unpinned, settings->weak && settings->pinned, true};
    uint32_t total = 0;
    for (series kind = 0; kind < SERIES_COUNT; kind++) {
        const thread_counts *counts = kind == PROJECTED ? &settings->projected : &settings->measured;
        if (!wanted[kind] || !counts->count) continue;
        const int32_t widest = width_for(settings, kind, counts->items[counts->count - 1]);
        if ((int64_t)widest * settings->world.height_cells > SCREE_MAX_IMAGE_CELLS)
            return CLI_FAIL(error, SCREE_TOO_LARGE,
                            "%s scaling would need %dx%d cells, and a scene has at most 16384x16384 in all",
                            series_names[kind], widest, settings->world.height_cells);
        total += counts->count;
    }
    progress bar = progress_start(total);
    scree_status status = SCREE_OK;
    for (series kind = 0; kind < SERIES_COUNT; kind++) {
        const thread_counts *counts = kind == PROJECTED ? &settings->projected : &settings->measured;
        for (uint32_t i = 0; wanted[kind] && i < counts->count && status == SCREE_OK; i++) {
            status = measure(found, kind, counts->items[i], error);
            progress_update(&bar, found->count);
        }
    }
    progress_end(&bar);
    return status;
}

static void write_event(FILE *stream, const char *name, const char *suffix, int thread, uint64_t start_ns,
                        uint64_t end_ns) {
    (void)fprintf(
        stream,
        ",\n{\"name\": \"%s%s\", \"ph\": \"X\", \"pid\": 1, \"tid\": %d, \"ts\": %.3f, \"dur\": %.3f}", name,
        suffix, thread, (double)start_ns / 1e3, (double)(end_ns - start_ns) / 1e3);
}

scree_status write_trace(void *context, FILE *stream, scree_error *error) {
    const stress_settings *settings = context;
    scree_pool *pool = NULL;
    scree_world *world = NULL;
    scree_status status =
        start_pool(settings->measured.items[settings->measured.count - 1], SCREE_PIN_NONE, &pool, error);
    if (status == SCREE_OK)
        status =
            open_world(settings, settings->world.width_cells, scree_pool_executor(pool), true, &world, error);
    for (uint32_t i = 0; i < settings->steps && status == SCREE_OK; i++) {
        status = scene_feed(settings->scene, world, error);
        if (status == SCREE_OK) status = scree_world_step(world);
    }
    const scree_profile profile = scree_world_profile(world);
    (void)fputs("{\"displayTimeUnit\": \"ns\", \"traceEvents\": [\n"
                "{\"name\": \"thread_name\", \"ph\": \"M\", \"pid\": 1, \"tid\": 0, \"args\": {\"name\": "
                "\"caller\"}}",
                stream);
    for (const scree_loop *loop = profile.loops; loop && loop < profile.loops + profile.loop_count; loop++) {
        write_event(stream, phase_names[loop->phase], " loop", 0, loop->start_ns, loop->end_ns);
        for (const scree_task *each = profile.tasks + loop->first_task, *end = each + loop->task_count;
             each < end; each++)
            write_event(stream, phase_names[loop->phase], "", (int)each->thread, each->start_ns,
                        each->end_ns);
    }
    (void)fputs("\n]}\n", stream);
    scree_world_destroy(world);
    scree_pool_destroy(pool);
    return status;
}
