/* pool.h: numbered jobs on several threads, whose results are delivered in their order.
 * Promises: memory does not grow with the number of jobs. */
#ifndef MINIMO_CLI_STUDY_POOL_H
#define MINIMO_CLI_STUDY_POOL_H

#include "cli/cli.h"

/* Embed each of these two as the first member of a struct of your own. */

typedef struct {
    size_t index;
    Arena *arena; /* for the job and its result, until that has been delivered */
} Job;

typedef struct Batch {
    size_t job_size; /* of the struct that embeds a Job; it starts zeroed */
    void (*work)(const struct Batch *self, Job *job);

    /* On any thread, but never on two at once. False drops the jobs that remain. */
    bool (*deliver)(struct Batch *self, const Job *job);
} Batch;

/* Does the jobs from `first` to before `end`. With `threads` 0, it uses every core that it may.
 * Deliveries may take memory from `arena`. */
void pool_run(Arena *arena, Batch *batch, size_t first, size_t end, size_t threads);

#endif
