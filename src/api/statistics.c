/* The sizes, counts and times that a model and a run report about themselves. */
#include "api/run.h"

void mm_model_get_statistics(const mm_model *model, mm_model_statistics *statistics)
{
    const Plan *plan = model->executable.plan;
    mm_model_statistics all = {
        .files = model->sources.count,
        .equations = plan->unknown_count,
        .states = plan->states.count,
        .algebraic_loops = plan->loops.count,
        .zero_crossings = plan->sources->crossings.count,
        .engine = program_engine(model->executable.program) == ENGINE_VM ? "vm" : "native",
        .parse_seconds = model->seconds[TOOL_STAGE_AST],
        .flatten_seconds = model->seconds[TOOL_STAGE_FLAT],
        .sort_seconds = model->seconds[TOOL_STAGE_SORTED],
        .compile_seconds = model->seconds[TOOL_STAGE_CODE],
    };
    VEC_EACH (loop, plan->loops)
        if (loop->unknowns.count > all.largest_loop)
            all.largest_loop = loop->unknowns.count;
    call_write_result(statistics, &all, sizeof all);
}

void mm_run_get_statistics(const mm_run *run, mm_run_statistics *statistics)
{
    RunStats stats = run_stats(run->run);
    mm_run_statistics all = {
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
    call_write_result(statistics, &all, sizeof all);
}
