/* scree stress */
#include "cli/stress.h"

#include <string.h>

enum {
    SIZE,
    STEPS,
    SEED,
    SIMD,
    THREADS,
    SCALING,
    PIN,
    PROJECT,
    FORMAT,
    JSON,
    CHART,
    TRACE,
    SOAK,
    OPTION_COUNT
};

static const option_spec options[OPTION_COUNT] = {
    [SIZE] = {"size", "WxH",
              "the world (default 2048x2048); weak scaling gives each thread a quarter of its width"},
    [STEPS] = {"steps", "N", "steps in each run (default 100)"},
    [SEED] = {"seed", "N", "the seed of all randomness (default 0)"},
    [SIMD] = {"simd", "NAME", "an instruction set from 'scree info'; by default the fastest"},
    [THREADS] = {"threads", "N,N,...", "thread counts; by default powers of two, up to four times the cores"},
    [SCALING] = {"scaling", "KIND", "strong, weak or both (the default)"},
    [PIN] = {"pin", "KIND", "none, core or both (the default, in a build with hwloc)"},
    [PROJECT] = {"project", "N,N,...", "core counts to project from the times of the tasks"},
    [FORMAT] = {"format", "KIND", "table (the default), json or csv"},
    [JSON] = {"json", NULL, "short for --format json"},
    [CHART] = {"chart", "FILE.svg", "a chart of the speed-ups"},
    [TRACE] = {"trace", "FILE.json", "a Chrome trace of the last step, on the most threads"},
    [SOAK] = {"soak", "SECONDS", "instead, compare threads under random edits and delays for this long"},
};

static void add_count(thread_counts *list, uint32_t threads) {
    uint32_t at = 0;
    while (at < list->count && list->items[at] < threads) at++;
    if (at < list->count && list->items[at] == threads) return;
    if (list->count == MAX_COUNTS) wrong_call("a list has at most %d thread counts", MAX_COUNTS);
    memmove(list->items + at + 1, list->items + at, (list->count++ - at) * sizeof *list->items);
    list->items[at] = threads;
}

static void parse_counts(given option, thread_counts *list) {
    for (const char *rest = option.text;; rest++) {
        char number[24];
        rest += strspn(rest, " ");
        const size_t length = strcspn(rest, ",");
        (void)snprintf(number, sizeof number, "%.*s", (int)length, rest);
        add_count(list,
                  (uint32_t)parse_integer((given){option.option, option.name, number}, 1, SCREE_MAX_THREADS));
        rest += length;
        if (!*rest) return;
    }
}

static void parse_either(given option, const char *one, const char *other, bool *wants_one,
                         bool *wants_other) {
    const int choice = parse_choice(option, (const char *[]){one, other, "both", NULL});
    *wants_one = choice != 1;
    *wants_other = choice != 0;
}

static void take(void *context, given option) {
    enum { MAX_STEPS = 1000000, MAX_SECONDS = 30 * 24 * 3600 };
    stress_settings *settings = context;
    switch (option.option) {
    case SIZE: parse_size(option, &settings->world.width_cells, &settings->world.height_cells); break;
    case STEPS: settings->steps = (uint32_t)parse_integer(option, 1, MAX_STEPS); break;
    case SEED: settings->world.seed = parse_integer(option, 0, UINT64_MAX); break;
    case SIMD: settings->world.simd = parse_simd(option); break;
    case THREADS: parse_counts(option, &settings->measured); break;
    case SCALING: parse_either(option, "strong", "weak", &settings->strong, &settings->weak); break;
    case PIN: parse_either(option, "none", "core", &settings->unpinned, &settings->pinned); break;
    case PROJECT: parse_counts(option, &settings->projected); break;
    case FORMAT:
        settings->format = (format)parse_choice(option, (const char *[]){"table", "json", "csv", NULL});
        break;
    case JSON: settings->format = AS_JSON; break;
    case CHART:
        parse_ending(option, (const char *[]){".svg", NULL});
        settings->chart = option.text;
        break;
    case TRACE: settings->trace = option.text; break;
    default: settings->soak_seconds = (uint32_t)parse_integer(option, 1, MAX_SECONDS);
    }
}

static bool can_pin(void) {
    scree_pool *pool = NULL;
    const scree_status status = start_pool(2, SCREE_PIN_CORE, &pool, NULL);
    scree_pool_destroy(pool);
    return status == SCREE_OK;
}

static scree_status perform(stress_settings *settings, scree_error *error) {
    static results found;
    found = (results){settings, .topology = scree_topology_read()};
    const uint32_t cores = found.topology.default_threads;
    const bool chosen = settings->measured.count;
    for (uint32_t threads = 1; !chosen && threads <= 4 * cores && threads <= SCREE_MAX_THREADS; threads *= 2)
        add_count(&settings->measured, threads);
    add_count(&settings->measured, chosen ? 1 : cores);
    check_distinct("--chart", settings->chart, "--trace", settings->trace);
    scree_status status = check_writable(settings->chart, error);
    if (status == SCREE_OK) status = check_writable(settings->trace, error);
    if (status == SCREE_OK) status = sweep(&found, error);
    if (status != SCREE_OK) return status;
    print_results(&found);
    if (settings->chart) status = scree_file_replace(settings->chart, write_chart, &found, error);
    if (status == SCREE_OK && settings->trace)
        status = scree_file_replace(settings->trace, write_trace, settings, error);
    for (const result *each = found.items; each < found.items + found.count; each++)
        if (!each->agrees)
            return CLI_FAIL(error, SCREE_BAD_DATA,
                            "%u threads (%s) gave another hash or other counts than one thread",
                            each->threads, series_names[each->series]);
    return status;
}

static int run(const command *self, int argc, char **argv) {
    stress_settings settings = {.world = scree_world_def_default(),
                                .steps = 100,
                                .strong = true,
                                .weak = true,
                                .unpinned = true,
                                .pinned = can_pin()};
    settings.world.width_cells = settings.world.height_cells = 2048;
    const char *name = *parse_options(self, argc, argv, 0, 1, take, &settings);
    if (settings.soak_seconds && (name || settings.chart || settings.trace || settings.measured.count ||
                                  settings.projected.count || settings.format))
        wrong_call("a soak chooses its own scenes and threads, and takes only --seed and --simd");
    settings.scene = scene_find(name ? name : "mixed");
    if (!settings.scene) wrong_call("'%s' is not a built-in scene; 'scree info' lists those", name);
    scree_error error = {0};
    return conclude(settings.soak_seconds ? soak(&settings, &error) : perform(&settings, &error), &error);
}

const command stress_command = {
    "stress", " [SCENE]", "Measure how a step scales with threads, or soak-test it", options, OPTION_COUNT,
    NULL,     run};
