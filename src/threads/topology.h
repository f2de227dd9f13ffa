#pragma once

#include <scree/threads.h>

#ifdef SCREE_HAS_THREADS
#include <pthread.h>

/* Binds each worker to a thread. The first thread is left for the caller. */
scree_status scree_topology_pin(const pthread_t *workers, uint32_t count, scree_pinning pinning,
                                scree_error *error);
#endif
