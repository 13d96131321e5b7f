/* progress.h: a line on standard error that tells how far a run has come, once it has taken longer
 * than a second. A thread keeps it, so that it goes on while the solver is stuck between rows. */
#ifndef MINIMO_CLI_SIMULATE_PROGRESS_H
#define MINIMO_CLI_SIMULATE_PROGRESS_H

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>

/* A zeroed one shows nothing. */
typedef struct {
    double start, stop;
    _Atomic double time;
    bool is_running;
    bool is_shown; /* guarded by the lock of stderr */
    pthread_t thread;
    sem_t finished;
} Progress;

void progress_start(Progress *progress, double start, double stop);
void progress_stop(Progress *progress);

static inline void progress_reach(Progress *progress, double time)
{
    atomic_store_explicit(&progress->time, time, memory_order_relaxed);
}

/* Around anything else that is written to standard error meanwhile. */
void progress_hide(Progress *progress);
void progress_allow(void);

#endif
