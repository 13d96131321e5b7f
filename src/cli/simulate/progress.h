/* progress.h: a line on standard error that tells how far a run has come, once the run has taken
 * longer than a second. A thread of its own redraws the line, so that it goes on even while the
 * solver is stuck between two rows. */
#ifndef MINIMO_CLI_SIMULATE_PROGRESS_H
#define MINIMO_CLI_SIMULATE_PROGRESS_H

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>

/* A zeroed progress line shows nothing. */
typedef struct {
    double start, stop;
    _Atomic double time;
    bool is_running;
    bool is_shown; /* guarded by the lock of stderr */
    pthread_t thread;
    sem_t finished;
} ProgressLine;

void progress_start(ProgressLine *progress, double start, double stop);
void progress_stop(ProgressLine *progress);

static inline void progress_reach(ProgressLine *progress, double time)
{
    atomic_store_explicit(&progress->time, time, memory_order_relaxed);
}

/* Call these two before and after writing anything else to standard error during the run. */
void progress_hide(ProgressLine *progress);
void progress_allow(void);

#endif
