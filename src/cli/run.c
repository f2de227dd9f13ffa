/* scree run */
#include "cli/dump.h"
#include "cli/palette.h"
#include "cli/progress.h"
#include "cli/run_options.h"
#include "scenes/backdrop.h"
#include "scenes/samples.h"
#include "scenes/scenes.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FRAMES = 400, FRAME_HUNDREDTHS = 3, LAST_FRAME_HUNDREDTHS = 150 };

typedef struct run {
    const run_settings *settings;
    const scene *built_in;
    scree_pool *pool;
    scree_materials *materials;
    scree_world *world;
    picture view;
    run_look look;
    uint32_t steps;
    double *step_ms;
    scree_stats stats; /* These are taken before a dump lands the particles. */
    uint64_t hash, counts[SCREE_MAX_MATERIALS];
} run;

/* An interrupted run unwinds, so that no half-written file is left beside the output. */
static volatile sig_atomic_t interrupted;

static void note_interrupt(int signal_number) {
    interrupted = signal_number;
}

static scree_status render_rows(void *context, int32_t first_row, int32_t row_count, uint8_t *pixels) {
    const run *job = context;
    const scree_rect all = scree_world_bounds(job->world);
    const size_t stride = (size_t)all.width * 4;
    scree_canvas canvas = {{0, first_row, all.width, row_count},
                           pixels,
                           stride,
                           .temperature_overlay = job->settings->shows_heat,
                           .flat = job->look == LOOK_FLAT};
    if (job->look != LOOK_LIT) return scree_world_render(job->world, &canvas);
    uint8_t *sky = malloc(stride * (size_t)row_count);
    if (!sky) return SCREE_OUT_OF_MEMORY;
    backdrop_draw(all, first_row, row_count, sky);
    canvas.background = sky;
    canvas.lit = true;
    const scree_light_def light = backdrop_light(all);
    scree_status status = scree_world_update_light(job->world, &light);
    if (status == SCREE_OK) status = scree_world_render(job->world, &canvas);
    free(sky);
    return status;
}

/* By content, since a save may have any name. A pipe cannot be read twice, so it is taken for a PNG. */
static bool is_save(const char *path) {
    char start[6] = "";
    struct stat file;
    FILE *stream = stat(path, &file) == 0 && S_ISREG(file.st_mode) ? fopen(path, "rb") : NULL;
    if (!stream) return false;
    const bool matches = fread(start, sizeof start, 1, stream) && memcmp(start + 1, "SCREE", 5) == 0;
    (void)fclose(stream);
    return matches;
}

static scree_status open_save(run *job, const scree_world_def *def, scree_error *error) {
    const run_settings *settings = job->settings;
    if (settings->has_seed) wrong_call("a saved world keeps its own seed; leave out --seed");
    const scree_load_def wanted = {def->materials, .executor = def->executor, .simd = def->simd};
    scree_status status = scree_world_load(settings->scene, &wanted, &job->world, error);
    if (status == SCREE_OK && scree_world_bounds(job->world).x < 0 && (settings->out || settings->dump))
        return CLI_FAIL(error, SCREE_TOO_LARGE, "%s is an unbounded world, which no picture can hold",
                        settings->scene);
    return status;
}

static scree_status open_scene(run *job, scree_error *error) {
    const char *name = job->settings->scene;
    scree_world_def def = job->settings->world;
    def.executor = scree_pool_executor(job->pool);
    def.materials = job->materials;
    job->built_in = scene_find(name);
    if (!job->built_in && !strpbrk(name, "./") && access(name, F_OK) != 0)
        return CLI_FAIL(error, SCREE_BAD_ARGUMENT,
                        "'%s' is neither a file nor a built-in scene; 'scree run --help' lists those", name);
    if (!job->built_in)
        return is_save(name) ? open_save(job, &def, error) : scree_scene_load(name, &def, &job->world, error);
    if (!def.width_cells) {
        def.width_cells = job->built_in->width;
        def.height_cells = job->built_in->height;
    }
    if ((int64_t)def.width_cells * def.height_cells > SCREE_MAX_IMAGE_CELLS)
        return CLI_FAIL(error, SCREE_TOO_LARGE,
                        "%dx%d is too large; a scene has at most 16384x16384 cells in all", def.width_cells,
                        def.height_cells);
    return scene_create(job->built_in, &def, &job->world, error);
}

static scree_status simulate(run *job, animation *film, scree_error *error) {
    uint32_t every =
        job->settings->steps_per_frame ? job->settings->steps_per_frame : job->steps / MAX_FRAMES + 1;
    progress bar = progress_start(job->steps);
    scree_status status = SCREE_OK;
    for (uint32_t step = 0; step < job->steps && status == SCREE_OK; step++) {
        if (film && step % every == 0) status = animation_add_frame(film, FRAME_HUNDREDTHS);
        if (status == SCREE_OK && job->built_in) status = scene_feed(job->built_in, job->world, error);
        double started = now_ms();
        if (status == SCREE_OK) status = scree_world_step(job->world);
        job->step_ms[step] = now_ms() - started;
        progress_update(&bar, step + 1);
        if (interrupted) status = CLI_FAIL(error, SCREE_SYSTEM_ERROR, "interrupted");
    }
    progress_end(&bar);
    return film && status == SCREE_OK ? animation_add_frame(film, LAST_FRAME_HUNDREDTHS) : status;
}

/* Plays the run once to see its colours, and takes it back. */
static scree_status rehearse(run *job, histogram *seen, scree_error *error) {
    enum { SAMPLES = 24 };
    scree_snapshot *start = NULL;
    scree_status status = scree_world_snapshot(job->world, &start);
    for (uint32_t step = 0; step < job->steps && status == SCREE_OK && !interrupted; step++) {
        if (step % (job->steps / SAMPLES + 1) == 0) status = histogram_add(seen, &job->view);
        if (status == SCREE_OK && job->built_in) status = scene_feed(job->built_in, job->world, error);
        if (status == SCREE_OK) status = scree_world_step(job->world);
    }
    if (status == SCREE_OK) status = histogram_add(seen, &job->view);
    if (status == SCREE_OK) status = scree_world_restore(job->world, start);
    scree_snapshot_destroy(start);
    return status;
}

static scree_status simulate_on_film(void *context, FILE *stream, scree_error *error) {
    run *job = context;
    (void)signal(SIGINT, note_interrupt);
    (void)signal(SIGTERM, note_interrupt);
    histogram *seen = histogram_create();
    scree_status status = seen ? rehearse(job, seen, error) : SCREE_OUT_OF_MEMORY;
    uint32_t colors[GIF_COLORS];
    animation *film = NULL;
    if (status == SCREE_OK)
        status =
            animation_start(stream, &job->view, colors, histogram_choose(seen, colors, GIF_COLORS), &film);
    free(seen);
    if (status != SCREE_OK) return status;
    status = simulate(job, film, error);
    scree_status finished = animation_finish(film);
    return status == SCREE_OK ? finished : status;
}

static void report(const run *job) {
    const summary ms = summarise(job->step_ms, job->steps);
    const scree_stats stats = job->stats;
    scree_rect bounds = scree_world_bounds(job->world);
    uint32_t threads = job->pool ? scree_pool_executor(job->pool).thread_count : 1;
    const uint64_t hash = job->hash;
    if (!job->settings->json) {
        printf("%u steps of %dx%d cells on %u thread%s with %s\n", job->steps, bounds.width, bounds.height,
               threads, threads == 1 ? "" : "s", scree_simd_name(stats.simd));
        printf("%.3f ms a step (median %.3f), %" PRIu64 " chunks awake, hash %016" PRIx64 "\n", ms.mean,
               ms.median, stats.awake_chunks, hash);
        if (job->settings->out) printf("wrote %s\n", job->settings->out);
        if (job->settings->save) printf("saved %s\n", job->settings->save);
        return;
    }
    printf("{\"hash\": \"%016" PRIx64 "\", \"steps\": %" PRIu64
           ", \"width\": %d, \"height\": %d, \"threads\": %u, "
           "\"simd\": \"%s\", \"awake_chunks\": %" PRIu64 ", \"memory_bytes\": %" PRIu64
           ", \"ms_mean\": %.6f, \"ms_median\": %.6f, \"cells\": {",
           hash, stats.steps, bounds.width, bounds.height, threads, scree_simd_name(stats.simd),
           stats.awake_chunks, stats.memory_bytes, ms.mean, ms.median);
    scree_materials_def set = scree_materials_describe(scree_world_materials(job->world));

    for (uint32_t i = 0; i < set.material_count; i++)
        printf("%s\"%s\": %" PRIu64, i ? ", " : "", set.materials[i].name, job->counts[i]);
    printf("}}\n");
}

/* A save may replace the save that it goes on from, and a dump the scene. */
static void check_paths(const run_settings *settings) {
    const char *input = scene_find(settings->scene) ? NULL : settings->scene;
    const char *const names[] = {"--out", "--dump", "--save", "--materials"}, *const paths[] = {
                                                                                  settings->out,
                                                                                  settings->dump,
                                                                                  settings->save,
                                                                                  settings->materials};
    for (int one = 0; one < 4; one++)
        for (int other = one + 1; other < 4; other++)
            check_distinct(names[one], paths[one], names[other], paths[other]);
    for (int one = 0; one < 3; one++) check_distinct(names[one], paths[one], "--colors", settings->colors);
    const int unlike = input && is_save(input) ? 1 : 2;
    check_distinct(names[0], paths[0], "the scene", input);
    check_distinct(names[unlike], paths[unlike], "the scene", input);
}

static scree_status perform(run *job, scree_error *error) {
    const run_settings *settings = job->settings;
    check_paths(settings);
    scree_status status = check_writable(settings->out, error);
    if (status == SCREE_OK) status = check_writable(settings->dump, error);
    if (status == SCREE_OK) status = check_writable(settings->save, error);
    if (status == SCREE_OK) status = start_pool(settings->threads, settings->pinning, &job->pool, error);
    if (status == SCREE_OK && settings->materials)
        status = scree_materials_load(settings->materials, &job->materials, error);
    if (status == SCREE_OK) status = open_scene(job, error);
    if (status == SCREE_OK && settings->colors)
        status = scree_scene_load_colors(settings->colors, job->world, error);
    if (status != SCREE_OK) return status;

    scree_rect bounds = scree_world_bounds(job->world);
    const bool can_be_lit = bounds.width <= SCREE_MAX_LIGHT_SIDE && bounds.height <= SCREE_MAX_LIGHT_SIDE;
    job->look = settings->look ? settings->look : job->built_in && can_be_lit ? LOOK_LIT : LOOK_PLAIN;
    if (job->look == LOOK_LIT && !can_be_lit)
        return CLI_FAIL(error, SCREE_TOO_LARGE, "--look lit is for at most %d cells on a side",
                        SCREE_MAX_LIGHT_SIDE);
    job->view = (picture){bounds.width, bounds.height, settings->scale, render_rows, job};
    job->steps = settings->steps >= 0 ? (uint32_t)settings->steps
                 : job->built_in      ? job->built_in->steps
                                      : PNG_SCENE_STEPS;
    job->step_ms = malloc((job->steps + 1) * sizeof *job->step_ms);
    if (!job->step_ms) return SCREE_OUT_OF_MEMORY;
    if (settings->out) status = picture_check(&job->view, settings->animate, error);
    if (status != SCREE_OK) return status;

    status = settings->animate ? scree_file_replace(settings->out, simulate_on_film, job, error)
                               : simulate(job, NULL, error);
    if (status == SCREE_OK && settings->out && !settings->animate)
        status = picture_save_png(&job->view, settings->out, error);
    job->stats = scree_world_stats(job->world);
    job->hash = scree_world_hash(job->world);
    scree_world_count(job->world, bounds, job->counts);
    if (status == SCREE_OK && settings->save) status = scree_world_save(settings->save, job->world, error);
    if (status == SCREE_OK && settings->dump) status = dump_world(job->world, settings->dump, error);
    if (status == SCREE_OK) report(job);
    return status;
}

int run_scene(const run_settings *settings) {
    run job = {.settings = settings};
    scree_error error = {0};
    scree_status status = perform(&job, &error);
    free(job.step_ms);
    scree_world_destroy(job.world);
    scree_materials_destroy(job.materials);
    scree_pool_destroy(job.pool);
    return conclude(status, &error);
}
