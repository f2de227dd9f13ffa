/* What the subcommands share: their shape, their options and how they fail. */
#pragma once

#include <scree/io.h>
#include <scree/scree.h>

enum { EXIT_FAILED = 1, EXIT_WRONG_CALL = 2 };

typedef struct option_spec {
    const char *name;
    const char *value; /* What help calls its value; null for a flag. */
    const char *help;
} option_spec;

/* One option as it was typed. */
typedef struct given {
    int option; /* Its index in the command's list. */
    const char *name, *text;
} given;

typedef struct command {
    const char *name, *operands, *summary;
    const option_spec *options;
    int option_count;
    void (*more_help)(void); /* May be null. */
    int (*run)(const struct command *self, int argc, char **argv);
} command;

extern const command run_command, cave_command, materials_command, stress_command, info_command;

/* Passes each option to `take`, and returns the operands, of which there must be from `least` to `most`.
 * Like the parsers below, it ends the program on a wrong call, and after --help. */
char **parse_options(const command *self, int argc, char **argv, int least, int most,
                     void (*take)(void *settings, given option), void *settings);

uint64_t parse_integer(given option, uint64_t least, uint64_t most);
void parse_size(given option, int32_t *width, int32_t *height);
scree_simd parse_simd(given option);

/* Which of some words the value is, or which of some endings, such as ".png", it has. Lists end with null. */
int parse_choice(given option, const char *const *words);
int parse_ending(given option, const char *const *endings);

_Noreturn void wrong_call(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints the error if there is one, and gives the exit status. */
int conclude(scree_status status, const scree_error *error);

/* Fails now, not after a long run, if a file could not be written. Accepts a null path. */
scree_status check_writable(const char *path, scree_error *error);

/* Ends the program if two options would write over each other, or one over an input. Either path may be null.
 */
void check_distinct(const char *name, const char *path, const char *other_name, const char *other_path);

/* 0 threads means the topology's count. */
scree_status start_pool(uint32_t thread_count, scree_pinning pinning, scree_pool **pool, scree_error *error);

void print_topology(FILE *stream, scree_topology cpus);

double now_ms(void);

#define CLI_FAIL(error, status, ...)                                                                         \
    ((void)snprintf((error)->message, sizeof(error)->message, __VA_ARGS__), (status))
