/* pool.h: runs numbered jobs on several threads, and delivers their results in order.
 * Promises: memory does not grow with the number of jobs. */
#ifndef MINIMO_ANALYSIS_STUDY_POOL_H
#define MINIMO_ANALYSIS_STUDY_POOL_H

#include "analysis/analysis.h"

/* Embed each of these two as the first member of a struct of your own. */

typedef struct {
    size_t index;
    Arena *arena; /* holds the job and its result, until that has been delivered */
} PoolJob;

typedef struct PoolBatch {
    size_t job_size; /* of the struct that embeds a Job; it starts zeroed */
    void (*work)(const struct PoolBatch *self, PoolJob *job);

    /* This is called on any thread, but never on two at once. If it returns false, the jobs that
     * remain are dropped. */
    bool (*deliver)(struct PoolBatch *self, const PoolJob *job);
} PoolBatch;

/* Does the jobs from `first` to before `end`. With `threads` 0, it uses every core that it may.
 * Deliveries may take memory from `arena`. */
void pool_run(Arena *arena, PoolBatch *batch, size_t first, size_t end, size_t threads);

#endif
