/* What a model or a run tells about itself. */
#include "api/run.h"

#include <string.h>
#include <sys/stat.h>

ToolModelFacts tool_model_facts(const mm_model *model)
{
    const Plan *plan = model->executable.plan;
    ToolModelFacts facts = {
        .equations = plan->unknown_count,
        .unknowns = plan->unknown_count,
        .states = plan->states.count,
        .loops = plan->loops.count,
        .crossings = plan->triggers->crossings.count,
        .files = model->sources.count,
        .engine = program_engine(model->executable.program) == ENGINE_VM ? "vm" : "native",
    };
    VEC_EACH (loop, plan->loops)
        if (loop->unknowns.count > facts.largest_loop)
            facts.largest_loop = loop->unknowns.count;
    memcpy(facts.seconds, model->seconds, sizeof facts.seconds);
    return facts;
}

ToolRunFacts tool_run_facts(const mm_run *run)
{
    RunStats stats = run_stats(run->run);
    return (ToolRunFacts){
        .solver = stats.method,
        .steps = stats.steps,
        .rejected_steps = stats.rejected_steps,
        .evaluations = stats.evaluations,
        .jacobians = stats.jacobians,
        .state_events = stats.state_events,
        .time_events = stats.time_events,
        .structures = stats.structures,
        .rows = stats.rows,
        .seconds = run->seconds,
    };
}

bool tool_model_has_read(const mm_model *model, const char *path)
{
    struct stat wanted;
    if (stat(path, &wanted) != 0)
        return false;
    VEC_EACH (source, model->sources) {
        struct stat found;
        if (stat((*source)->path, &found) == 0 && S_ISREG(found.st_mode) &&
            found.st_dev == wanted.st_dev && found.st_ino == wanted.st_ino)
            return true;
    }
    return false;
}
