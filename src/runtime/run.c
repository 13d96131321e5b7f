/* Makes a run, reads it, and gives it values from outside. */
#include "runtime/run.h"

#include "runtime/equations/modes.h"
#include "runtime/equations/profiler.h"

Run *run_new(Arena *arena, const Executable *executable, const RunSettings *settings, Sink *sink,
             Diags *diags)
{
    Arena *own = arena_new(arena);
    Run *run = ARENA_NEW(own, Run);
    run->arena = own;
    run->holds_events_from = INFINITY;
    run->model = model_new(own, executable, settings, sink, diags);
    run->eq = &run->model->equations;
    if (settings->is_profiled)
        profiler_start(run->eq);
    run->zeno = zeno_new(&run->model->causes.crossings);
    run->contacts = contacts_new(run->model, run->zeno);
    run->solver = solver_new(run->model);
    run->locator = locator_new(run->solver);
    run->recorder = recorder_new(run->eq);
    return run;
}

void run_free(Run *run)
{
    arena_free(run->arena);
}

/* Values from outside */

void run_set_table(Run *run, InputTable table)
{
    assert(!run->eq->mode);
    run->model->causes.times.inputs.table = table;
}

void run_supply(Run *run, SlotValues values)
{
    assert(!run->eq->mode);
    model_supply(run->model, values);
}

bool run_can_change(const Run *run, Slot parameter)
{
    return model_can_change(run->model, parameter);
}

static bool log_entries(Sink *sink, LoggedEventList entries)
{
    VEC_EACH (entry, entries)
        if (sink->event && !sink->event(sink, entry))
            return false;
    return true;
}

RunStatus run_change(Run *run, SlotValues helpers, SlotValues parameters, LoggedEventList entries)
{
    if (model_change(run->model, helpers, parameters)) {
        if (log_entries(run->eq->sink, entries))
            run_event(run, EVENT_FROM_OUTSIDE);
        else
            run->eq->status = RUN_REFUSED;
    }
    return run_until(run, run->eq->time);
}

/* Reading */

const Plan *run_plan(const Run *run)
{
    return run->eq->mode->plan;
}

const double *run_values(const Run *run)
{
    return run->eq->values;
}

const bool *run_absent(const Run *run)
{
    return run->recorder->absent;
}

const char *run_string(const Run *run, double value)
{
    return equations_string(run->eq, value);
}

RunStats run_stats(const Run *run)
{
    const IntegratorStats *integrator = &run->solver->stats;
    return (RunStats){.method = integrator->method,
                      .steps = integrator->steps,
                      .rejected_steps = integrator->rejected_steps,
                      .evaluations = integrator->evaluations,
                      .jacobians = integrator->jacobians,
                      .state_events = run->model->state_events,
                      .time_events = run->model->time_events,
                      .structures = run->eq->mode ? modes_planned(run->eq) : 0,
                      .rows = run->recorder->rows};
}

ProfileEntries run_profile(const Run *run, Arena *arena, ProfileKind kind)
{
    return profiler_entries(run->eq, arena, kind);
}
