#include "cli/command.h"

#include <string.h>

static const command *const commands[] = {&run_command,    &cave_command, &materials_command,
                                          &stress_command, &info_command, NULL};

static void show_usage(FILE *stream) {
    (void)fputs("usage: scree COMMAND [options]\n\n", stream);
    for (const command *const *each = commands; *each; each++)
        (void)fprintf(stream, "  %-11s%s\n", (*each)->name, (*each)->summary);
    (void)fputs("\n'scree COMMAND --help' lists a command's options.\n", stream);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        show_usage(stderr);
        return EXIT_WRONG_CALL;
    }
    for (const command *const *each = commands; *each; each++)
        if (strcmp(argv[1], (*each)->name) == 0) return (*each)->run(*each, argc - 1, argv + 1);
    if (strcmp(argv[1], "--version") == 0)
        printf("scree %s\n", scree_version());
    else if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "help") == 0)
        show_usage(stdout);
    else
        wrong_call("unknown command '%s'", argv[1]);
    return conclude(SCREE_OK, NULL);
}
