#include "cli/command.h"

#include "base/clock.h"
#include "io/path.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { MAX_OPTIONS = 48, FIRST_OPTION_CODE = 256 };

void wrong_call(const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)fputs("scree: ", stderr);
    (void)vfprintf(stderr, format, values);
    (void)fputs("\nAdd --help for the options.\n", stderr);
    va_end(values);
    exit(EXIT_WRONG_CALL);
}

int conclude(scree_status status, const scree_error *error) {
    if (status != SCREE_OK)
        (void)fprintf(stderr, "scree: %s\n", error->message[0] ? error->message : scree_status_text(status));
    else if (fflush(stdout) != 0 || ferror(stdout))
        (void)fprintf(stderr, "scree: cannot write the output: %s\n", strerror(errno));
    else
        return EXIT_SUCCESS;
    return EXIT_FAILED;
}

static _Noreturn void show_help(const command *self) {
    printf("usage: scree %s%s [options]\n\n%s.\n\n", self->name, self->operands, self->summary);
    for (int i = 0; i < self->option_count; i++) {
        const option_spec *spec = &self->options[i];
        int width = printf("  --%s %s", spec->name, spec->value ? spec->value : "");
        printf("%*s%s\n", width < 26 ? 26 - width : 1, "", spec->help);
    }
    if (self->more_help) self->more_help();
    exit(conclude(SCREE_OK, NULL));
}

char **parse_options(const command *self, int argc, char **argv, int least, int most,
                     void (*take)(void *settings, given option), void *settings) {
    struct option table[MAX_OPTIONS] = {{"help", no_argument, NULL, 'h'}};
    for (int i = 0; i < self->option_count; i++)
        table[i + 1] =
            (struct option){self->options[i].name, self->options[i].value ? required_argument : no_argument,
                            NULL, FIRST_OPTION_CODE + i};
    for (int code; (code = getopt_long(argc, argv, ":h", table, NULL)) != -1;) {
        if (code == 'h') show_help(self);
        if (code == ':') wrong_call("%s needs a value", argv[optind - 1]);
        if (code == '?' && optopt && optopt < FIRST_OPTION_CODE) wrong_call("unknown option -%c", optopt);
        if (code == '?') wrong_call("unknown option %s", argv[optind - 1]);
        int index = code - FIRST_OPTION_CODE;
        take(settings, (given){index, self->options[index].name, optarg});
    }
    if (argc - optind < least) wrong_call("%s needs%s", self->name, self->operands);
    if (argc - optind > most) wrong_call("unexpected argument '%s'", argv[optind + most]);
    return argv + optind;
}

/* Null unless the text starts with digits that fit. strtoull alone would accept a minus sign. */
static const char *read_digits(const char *text, uint64_t *value) {
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !errno ? end : NULL;
}

uint64_t parse_integer(given option, uint64_t least, uint64_t most) {
    uint64_t value;
    const char *end = read_digits(option.text, &value);
    if (!end || *end || value < least || value > most)
        wrong_call("--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", option.name, least,
                   most, option.text);
    return value;
}

void parse_size(given option, int32_t *width, int32_t *height) {
    uint64_t across, down = 0;
    const char *end = read_digits(option.text, &across);
    end = end && (*end == 'x' || *end == 'X') ? read_digits(end + 1, &down) : NULL;
    if (!end || *end || !across || !down || across > INT32_MAX || down > INT32_MAX)
        wrong_call("--%s takes a width and a height of at least 1, such as 640x360, not '%s'", option.name,
                   option.text);
    *width = (int32_t)across;
    *height = (int32_t)down;
}

scree_simd parse_simd(given option) {
    for (scree_simd simd = 0; simd < SCREE_SIMD_COUNT; simd++)
        if (strcasecmp(option.text, scree_simd_name(simd)) == 0) return simd;
    wrong_call("unknown instruction set '%s'; 'scree info' lists those that run here", option.text);
}

static int choose(given option, const char *typed, const char *const *choices, const char *what) {
    char list[128] = "";
    for (int i = 0; choices[i]; i++) {
        if (typed && strcasecmp(typed, choices[i]) == 0) return i;
        (void)snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s",
                       !i               ? ""
                       : choices[i + 1] ? ", "
                                        : " or ",
                       choices[i]);
    }
    wrong_call("--%s takes %s%s, not '%s'", option.name, what, list, option.text);
}

int parse_choice(given option, const char *const *words) {
    return choose(option, option.text, words, "");
}

int parse_ending(given option, const char *const *endings) {
    return choose(option, strrchr(option.text, '.'), endings, "a file that ends in ");
}

scree_status check_writable(const char *path, scree_error *error) {
    if (!path) return SCREE_OK;
    destination *target = scree_path_follow(path);
    const int failure =
        target && access(access(path, F_OK) == 0 ? path : target->folder, W_OK) == 0 ? 0 : errno;
    free(target);
    return failure ? CLI_FAIL(error, SCREE_SYSTEM_ERROR, "cannot write %s: %s", path, strerror(failure))
                   : SCREE_OK;
}

void check_distinct(const char *name, const char *path, const char *other_name, const char *other_path) {
    if (path && other_path && scree_path_is_same(path, other_path))
        wrong_call("%s and %s are the same file, %s", name, other_name, path);
}

scree_status start_pool(uint32_t thread_count, scree_pinning pinning, scree_pool **pool, scree_error *error) {
    scree_pool_def def = scree_pool_def_default();
    def.thread_count = thread_count;
    def.pinning = pinning;
    return scree_pool_create(&def, pool, error);
}

void print_topology(FILE *stream, scree_topology cpus) {
    (void)fprintf(
        stream, "packages: %u, cache groups: %u, cores: %u (%u performance), hardware threads: %u\n",
        cpus.packages, cpus.cache_groups, cpus.cores, cpus.performance_cores, cpus.hardware_threads);
    if (cpus.quota_cpus) (void)fprintf(stream, "CPU quota: %u\n", cpus.quota_cpus);
}

double now_ms(void) {
    return (double)scree_clock_ns() / 1e6;
}
