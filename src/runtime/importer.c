/* A run whose events, and perhaps whose steps, are commanded by the importer of an FMU.
 *
 * In co-simulation the run integrates as usual, but holds an event back until the importer has seen
 * the values before it and has set its inputs. In model exchange the importer takes the place of
 * the solver and of event location. It is shown the same HybridSystem, so contacts and sliding
 * modes work there too. Both kinds of event are then carried out by run_event. */
#include "runtime/run.h"

#include "runtime/equations/directional.h"
#include "runtime/equations/failure.h"

void run_use_foreign_solver(Run *run)
{
    run->eq->settings.has_foreign_solver = true;
}

RunStatus run_status(const Run *run)
{
    return run->eq->status;
}

bool run_has_first_states(const Run *run)
{
    StateVariableList first = run->eq->executable->plan->states, present = run_plan(run)->states;
    for (uint32_t i = 0; first.count == present.count && i < first.count; i++)
        if (first.items[i].value != present.items[i].value)
            return false;
    return first.count == present.count;
}

/* Events */

void run_hold_events(Run *run, double from)
{
    run->holds_events_from = from;
}

void run_hold_event(Run *run, EventHold hold)
{
    run->held_event = hold;
}

void run_expect_event(Run *run, double time)
{
    run->solver->likely_event = time;
}

EventHold run_held_event(const Run *run)
{
    return run->held_event;
}

double run_next_event_time(const Run *run)
{
    return model_next_event_time(run->model);
}

static EventOrigin origin_of(EventHold hold)
{
    return hold == HOLD_LOCATED        ? EVENT_LOCATED
           : hold == HOLD_BEYOND_FAULT ? EVENT_BEYOND_FAULT
                                       : EVENT_FROM_OUTSIDE;
}

/* A located event would otherwise try to keep the integrator's step, whatever the inputs do. */
RunStatus run_update(Run *run, SlotValues helpers, SlotValues parameters)
{
    Equations *eq = run->eq;
    bool has_changed = model_change(run->model, helpers, parameters);
    EventHold hold = run->held_event;
    run->held_event = HOLD_NONE;
    eq->mode_has_changed |= has_changed && hold == HOLD_LOCATED;
    if (has_changed || hold != HOLD_NONE)
        run_event(run, origin_of(hold));
    return run_until(run, eq->time);
}

/* The stop time */

void run_move_stop(Run *run, double stop, double interval)
{
    Equations *eq = run->eq;
    eq->settings.stop = stop;
    eq->settings.interval = interval;
    run->recorder = recorder_new(eq);
    recorder_start(run->recorder, true);
    time_events_schedule(&run->model->causes.times, delays_next_jump(run->model->causes.delays));
}

RunStatus run_stop_here(Run *run)
{
    if (run->eq->sources->terminal == NO_INDEX)
        return run->eq->status;
    run->eq->settings.stop = run->eq->values[SLOT_TIME];
    run->held_event = HOLD_LOCATED;
    return run_update(run, (SlotValues){0}, (SlotValues){0});
}

/* Model exchange */

/* A failure at a point that the importer may reject is described, but does not end the run. Each
 * loop starts from its latest solution, so it must not be left with a failed attempt. */
static bool reject_point(Run *run)
{
    Equations *eq = run->eq;
    fail_after_evaluation(eq);
    if (!eq->is_halted)
        eq->status = RUN_PAUSED;
    const Plan *plan = eq->mode->plan;
    for (uint32_t i = 0; i < plan->continuous_loop_count; i++)
        VEC_EACH (unknown, plan->loops.items[i].unknowns)
            eq->values[unknown->value] = eq->before_event[unknown->value];
    return false;
}

void run_set_continuous(Run *run, SlotValue helper)
{
    run->eq->values[helper.slot] = helper.value;
}

bool run_compute_derivatives(Run *run, double time, const double *states, double *derivatives)
{
    HybridSystem *system = run->solver->system;
    return system->derivatives(system, time, states, derivatives) || reject_point(run);
}

bool run_compute_crossings(Run *run, double time, const double *states)
{
    HybridSystem *system = run->solver->system;
    system->set_states(system, time, states);
    return system->evaluate(system, run->eq->mode->plan->crossings) || reject_point(run);
}

bool run_compute_outputs(Run *run, double time, const double *states)
{
    HybridSystem *system = run->solver->system;
    system->set_states(system, time, states);
    return (system->evaluate(system, run->eq->mode->plan->outputs) &&
            equations_check_finite(run->eq)) ||
           reject_point(run);
}

double run_event_indicator(const Run *run, uint32_t index)
{
    return crossing_indicator(&run->model->causes.crossings,
                              run->eq->active->crossings.items[index]);
}

/* Asserts mean nothing beyond a crossing, where the equations are no longer the right ones. */
RunStatus run_accept_point(Run *run, bool *needs_event)
{
    Equations *eq = run->eq;
    HybridSystem *system = run->solver->system;
    crossings_rescale(&run->model->causes.crossings);
    *needs_event = crossings_any_due(&run->model->causes.crossings);
    if (*needs_event || eq->values[SLOT_TIME] <= eq->time)
        return eq->status;
    equations_copy(eq, eq->before_event, eq->values);
    if (equations_evaluate(eq, AT_SOLUTION, eq->mode->plan->check))
        *needs_event = system->accept(system);
    else
        fail_after_evaluation(eq);
    return run_until(run, eq->time);
}

/* Directional derivatives */

bool run_multiply_jacobian(Run *run, SlotList inputs, SlotList outputs, const double *seed,
                           double *product)
{
    Equations *eq = run->eq;
    if (model_is_constrained(run->model))
        return diag_refuse(eq->diags, NULL,
                           "there are no directional derivatives while the model rests or slides");
    if (run->jacobian_mode != eq->mode->id)
        run->jacobian = directional_new(eq, eq->mode->plan->event, inputs, outputs);
    run->jacobian_mode = eq->mode->id;
    equations_copy(eq, eq->saved, eq->values);
    eq->is_muted = true;
    bool is_valid = directional_apply(run->jacobian, seed, product) || reject_point(run);
    eq->is_muted = false;
    equations_copy(eq, eq->values, eq->saved);
    return is_valid;
}
