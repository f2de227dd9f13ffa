/* Starting a thread as a guest. */
#pragma once

#include "base/affinity.h"

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <unistd.h>

/* Returns an errno. The thread leaves to the host's own threads the signals that are sent to a whole process.
 * It takes the rest, since a managed runtime that it calls into needs them: for faults, and to stop it for
 * collection. */
static inline int start_thread(pthread_t *thread, void *(*run)(void *), void *argument) {
#ifdef _WIN32
    return pthread_create(thread, NULL, run, argument);
#else
    static const int left[] = {SIGHUP,  SIGINT,  SIGQUIT,  SIGTERM, SIGALRM, SIGCHLD, SIGCONT, SIGTSTP,
                               SIGTTIN, SIGTTOU, SIGWINCH, SIGIO,   SIGPIPE, SIGXFSZ, SIGUSR1};
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGABRT};
    sigset_t hosts;
    pthread_sigmask(SIG_SETMASK, NULL, &hosts);
    sigset_t inherited = hosts;
    for (size_t i = 0; i < sizeof left / sizeof *left; i++) sigaddset(&inherited, left[i]);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) sigdelset(&inherited, faults[i]);
    pthread_sigmask(SIG_SETMASK, &inherited, NULL);
    const int failure = pthread_create(thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &hosts, NULL);
    if (!failure) release_from_pin(*thread);
    return failure;
#endif
}

/* A forked child has none of its parent's threads, and their locks may be held for ever. */
static inline bool is_forked_from(pid_t starter) {
    return getpid() != starter;
}
