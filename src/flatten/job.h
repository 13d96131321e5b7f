/* job.h: work that is done on demand and once, and that may turn out to need itself.
 *
 *     if (job_start(fl, &job, instance, "the size of"))
 *         job_finish(fl, &job, work());
 *     return job_is_done(&job); */
#ifndef MINIMO_FLATTEN_JOB_H
#define MINIMO_FLATTEN_JOB_H

#include "flatten/flattener.h"

/* A zeroed job has not begun. */
typedef struct {
    enum {
        JOB_WAITING,
        JOB_RUNNING,
        JOB_DONE,
        JOB_FAILED
    } stage;
    uint32_t errors; /* how many had been reported when it failed */
} Job;

/* True where the caller must do the work now. A failed job runs again only if its errors have been
 * taken back since, as after a trial. */
bool job_start(Flattener *fl, Job *job, const Instance *instance, const char *what);
void job_finish(Flattener *fl, Job *job, bool succeeded);

static inline bool job_is_done(const Job *job)
{
    return job->stage == JOB_DONE;
}

#endif
