/* What a model or a run tells about itself. */
#include "api/run.h"

#include <limits.h>
#include <stdlib.h>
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
        .crossings = plan->sources->crossings.count,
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

/* Of a URI, only the part after the package is compared. */
static bool leads_to(const char *string, const char *resolved, const struct stat *wanted)
{
    static const char scheme[] = "modelica://";
    if (strncasecmp(string, scheme, strlen(scheme)) == 0) {
        const char *tail = strchr(string + strlen(scheme), '/');
        return tail && strlen(tail) <= strlen(resolved) &&
               strcmp(resolved + strlen(resolved) - strlen(tail), tail) == 0;
    }
    struct stat found;
    return strpbrk(string, "./") && stat(string, &found) == 0 && found.st_dev == wanted->st_dev &&
           found.st_ino == wanted->st_ino;
}

bool tool_model_names_file(const mm_model *model, const char *path)
{
    char resolved[PATH_MAX];
    struct stat wanted;
    if (stat(path, &wanted) != 0 || !S_ISREG(wanted.st_mode) || !realpath(path, resolved))
        return false;
    const Ir *ir = model->executable.model->ir;
    double string;
    for (ExprId id = EXPR_ZERO; id < ir->exprs.count; id++)
        if (ir_expr(ir, id).type == TYPE_STRING && expr_is_literal(ir, id, &string) &&
            leads_to(name_by_id(ir->strings, (uint32_t)string)->text, resolved, &wanted))
            return true;
    return false;
}
