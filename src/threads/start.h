/* Starting a thread as a guest. */
#pragma once

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <unistd.h>

/* Returns an errno. A thread inherits its creator's mask, so this one never sees a signal meant for the host.
 */
static inline int start_thread(pthread_t *thread, void *(*run)(void *), void *argument) {
#ifdef _WIN32
    return pthread_create(thread, NULL, run, argument);
#else
    sigset_t all, hosts;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &hosts);
    const int failure = pthread_create(thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &hosts, NULL);
    return failure;
#endif
}

/* A forked child has none of its parent's threads, and their locks may be held for ever. */
static inline bool is_forked_from(pid_t starter) {
    return getpid() != starter;
}
