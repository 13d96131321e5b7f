#include "flatten/job.h"

#include "base/limit.h"

/* Half of the stack is left for the last job. Jobs with deep expressions use the other half early.
 */
static bool has_room(Flattener *fl)
{
    uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
    if (fl->running_jobs == 0)
        fl->first_job_frame = frame;
    return fl->running_jobs < LIMIT_WAITING_JOBS &&
           frame + (LIMIT_STACK_MEGABYTES << 20) / 2 > fl->first_job_frame;
}

bool job_start(Flattener *fl, Job *job, const Instance *instance, const char *what)
{
    if (job->stage == JOB_DONE || (job->stage == JOB_FAILED && fl->diags->errors >= job->errors))
        return false;
    if (job->stage == JOB_RUNNING) {
        diag_error(fl->diags, instance->span, "%s '%s' depends on itself", what,
                   instance_path(fl->tree, instance));
        return false;
    }
    if (!has_room(fl)) {
        diag_error(fl->diags, instance->span,
                   "%s '%s' is needed at the end of too long a chain of declarations", what,
                   instance_path(fl->tree, instance));
        diag_hint(fl->diags, "look for a definition that never ends, or for an array to use");
        return false;
    }
    fl->running_jobs++;
    job->stage = JOB_RUNNING;
    return true;
}

void job_finish(Flattener *fl, Job *job, bool succeeded)
{
    fl->running_jobs--;
    job->stage = succeeded ? JOB_DONE : JOB_FAILED;
    job->errors = fl->diags->errors;
}
