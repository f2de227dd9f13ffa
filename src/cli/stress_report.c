/* The results of a sweep as text. */
#include "cli/stress.h"

#include <inttypes.h>

static double serial_share(const result *of) {
    double serial = 0, all = 0;
    for (const phase_times *each = of->phases; each < of->phases + SCREE_STEP_PHASE_COUNT; each++) {
        serial += each->serial;
        all += each->serial + (each->work + each->waiting) / of->threads;
    }
    return serial / all;
}

static void print_phases(const result *first, const result *end) {
    printf("\n  threads  us a step");
    for (int phase = 0; phase < SCREE_STEP_PHASE_COUNT; phase++) printf(" %9s", phase_names[phase]);
    for (const result *each = first; each < end; each++)
        for (int kind = 0; kind < (each->threads > 1 ? 3 : 2); kind++) {
            printf("\n  %7.0u  %-9s", kind ? 0 : each->threads,
                   (const char *[]){"serial", "work", "waiting"}[kind]);
            for (const phase_times *phase = each->phases; phase < each->phases + SCREE_STEP_PHASE_COUNT;
                 phase++)
                printf(" %9.1f", 1e3 * (const double[]){phase->serial, phase->work, phase->waiting}[kind]);
        }
    printf("\n");
}

static void print_table(const results *found) {
    const stress_settings *settings = found->settings;
    print_topology(stdout, found->topology);
    printf("%u steps of %s, %d cells high, with %s. Work and waiting are summed over the threads.\n",
           settings->steps, settings->scene->name, settings->world.height_cells,
           scree_simd_name(found->simd));
    for (const result *first = found->items, *each = first, *end = first + found->count; first < end;
         first = each) {
        printf("\n%s\n",
               first->series == PROJECTED
                   ? "PROJECTION, not measured: one thread's task times, with no cost for memory or waking"
                   : series_names[first->series]);
        printf("  threads    width   mean ms    median       p99  speed-up  efficiency    serial  hash\n");
        for (; each < end && each->series == first->series; each++)
            printf("  %7u %8d %9.3f %9.3f %9.3f %9.2f %10.0f%% %8.2f%%  %016" PRIx64 "%s\n", each->threads,
                   each->width, each->ms.mean, each->ms.median, each->ms.p99, each->speedup,
                   100 * each->speedup / each->threads, 100 * serial_share(each), each->hash,
                   each->agrees ? "" : " DIFFERS");
        print_phases(first, each);
    }
}

/* One list of fields serves the header and the rows of CSV, and JSON. */
typedef enum manner { NAMES, VALUES, PAIRS } manner;

static void print_field(manner how, bool *first, const char *name, const char *suffix, const char *value) {
    printf("%s", *first ? "" : how == PAIRS ? ", " : ",");
    if (how != VALUES) printf(how == PAIRS ? "\"%s%s\": " : "%s%s", name, suffix);
    if (how != NAMES) printf("%s", value);
    *first = false;
}

static void print_number(manner how, bool *first, const char *name, const char *suffix, double value) {
    char text[32];
    (void)snprintf(text, sizeof text, "%.9g", value);
    print_field(how, first, name, suffix, text);
}

static void print_row(manner how, const results *found, const result *of) {
    bool first = true;
    char hash[24];
    (void)snprintf(hash, sizeof hash, "\"%016" PRIx64 "\"", of->hash);
    print_field(how, &first, "scaling", "",
                of->series == WEAK || of->series == WEAK_PINNED ? "\"weak\"" : "\"strong\"");
    print_field(how, &first, "pinned", "",
                of->series == STRONG_PINNED || of->series == WEAK_PINNED ? "true" : "false");
    print_field(how, &first, "projected", "", of->series == PROJECTED ? "true" : "false");
    print_number(how, &first, "threads", "", of->threads);
    print_number(how, &first, "width", "", of->width);
    print_number(how, &first, "height", "", found->settings->world.height_cells);
    print_number(how, &first, "ms_mean", "", of->ms.mean);
    print_number(how, &first, "ms_median", "", of->ms.median);
    print_number(how, &first, "ms_p99", "", of->ms.p99);
    print_number(how, &first, "speedup", "", of->speedup);
    print_number(how, &first, "efficiency", "", of->speedup / of->threads);
    print_number(how, &first, "serial_share", "", serial_share(of));
    print_field(how, &first, "hash", "", hash);
    print_field(how, &first, "agrees", "", of->agrees ? "true" : "false");
    for (int phase = 0; phase < SCREE_STEP_PHASE_COUNT; phase++) {
        print_number(how, &first, phase_names[phase], "_serial_ms", of->phases[phase].serial);
        print_number(how, &first, phase_names[phase], "_work_ms", of->phases[phase].work);
        print_number(how, &first, phase_names[phase], "_waiting_ms", of->phases[phase].waiting);
    }
}

static void print_json(const results *found) {
    const scree_topology cpus = found->topology;
    printf("{\"scene\": \"%s\", \"steps\": %u, \"simd\": \"%s\", \"topology\": {\"packages\": %u, "
           "\"cache_groups\": %u, "
           "\"cores\": %u, \"performance_cores\": %u, \"hardware_threads\": %u, \"quota_cpus\": %u}, "
           "\"results\": [",
           found->settings->scene->name, found->settings->steps, scree_simd_name(found->simd), cpus.packages,
           cpus.cache_groups, cpus.cores, cpus.performance_cores, cpus.hardware_threads, cpus.quota_cpus);
    for (uint32_t i = 0; i < found->count; i++) {
        printf("%s\n{", i ? "," : "");
        print_row(PAIRS, found, &found->items[i]);
        printf("}");
    }
    printf("\n]}\n");
}

static void print_csv(const results *found) {
    print_topology(stderr, found->topology);
    for (uint32_t i = 0; i <= found->count; i++, printf("\n"))
        print_row(i ? VALUES : NAMES, found, &found->items[i ? i - 1 : 0]);
}

void print_results(const results *found) {
    (found->settings->format == AS_TABLE  ? print_table
     : found->settings->format == AS_JSON ? print_json
                                          : print_csv)(found);
}
