/* Running the scree command as a user does. */
#pragma once

#include "support.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef _GNU_SOURCE
extern char **environ;
#endif

static const char *program = SCREE_COMMAND;
static char output[1 << 16], errors[1 << 16];

static inline void collect(const char *name, char text[1 << 16]) {
    char *content = read_file(scratch_path(name), NULL);
    (void)snprintf(text, 1 << 16, "%s", content);
    free(content);
}

/* Runs in the scratch folder, with arguments split at spaces. Returns the exit status. */
static inline int scree(const char *line) {
    char *words = strdup(line), *argv[32] = {"scree"};
    for (int count = 1; (argv[count] = strtok(count == 1 ? words : NULL, " "));) count++;
    assert_int_equal(chdir(scratch_path("")), 0);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "out", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, "err", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child;
    int status = 0;
    assert_int_equal(posix_spawn(&child, program, &streams, NULL, argv, environ), 0);
    assert_true(waitpid(child, &status, 0) == child && WIFEXITED(status));
    posix_spawn_file_actions_destroy(&streams);
    free(words);
    collect("out", output);
    collect("err", errors);
    return WEXITSTATUS(status);
}

static inline void prints(const char *line, const char *part) {
    int status = scree(line);
    assert_string_equal(errors, "");
    assert_int_equal(status, 0);
    assert_mentions(output, part);
}

static inline void fails(const char *line, int status, const char *cause) {
    assert_int_equal(scree(line), status);
    assert_mentions(errors, cause);
    assert_string_equal(output, "");
}
