/* Deals with an integrator that gets nowhere.
 *
 * An integrator that is refused at every trial point does not fail by itself. It creeps towards the
 * obstacle with ever shorter steps. So progress is watched, and a stall is met by these remedies:
 *
 *   - If the trials failed at the edge of a domain, an event is tried just beyond it, since that
 *     edge may be where a relation changes.
 *   - Otherwise the solver hops a tiny way ahead, and restarts the integrator. A jump of f that
 *     makes no event cannot be crossed within the tolerance of a state that is tiny until then.
 *   - If that does not help, the absolute tolerances are loosened as well.
 *   - After a few such restarts at about the same time, the run fails. */
#include "runtime/solver/progress.h"

#include "runtime/diagnose/diagnose.h"
#include "runtime/equations/failure.h"
#include "runtime/solver/defect.h"
#include "runtime/solver/scales.h"

enum {
    CREEPING_STEPS = 5000,
    CREEPING_FAULTS = 60,
    THRASHING_STEPS = 20000,
    PACE_STEPS = 200000, /* between two reviews of the pace */
    MOST_RECOVERIES = 3
};

/* So many steps, or faults, must cover more than these shares of the time since the start. */
static const double STEPS_SHARE = 1e-9;
static const double FAULTS_SHARE = 1e-6;

/* A fault that lies within so many tolerances of the solution may be the edge of a domain. */
static const double FAULT_REACH = 100;

/* An integrator that covers this share of the run has truly recovered, and is not thrashing. */
static const double RECOVERED_SHARE = 1e-3;

/* A hop is this share of the time, which is a few thousand rounding errors. */
static const double HOP_SHARE = 1e-12;

/* The user is told once of a run that, at the pace of its latest steps, needs more than this many.
 */
static const double ENDLESS_STEPS = 1e9;

/* Counts what has happened since a time. */
typedef struct {
    double start;
    uint32_t count;
} Tally;

struct Progress {
    Tally steps, faults, recoveries, recent_steps;
    uint64_t rejected_before; /* the recent steps */
    bool is_hopeless;

    Tally paced_steps; /* since the pace was last reviewed */
    uint64_t time_events_before, state_events_before;
    bool has_warned;

    double fault_time; /* of the latest trial that failed */
    VEC(double) fault_states;
    bool is_latest_trial_faulty;
};

Progress *progress_new(const Equations *eq)
{
    Progress *progress = ARENA_NEW(eq->arena, Progress);
    *progress = (Progress){.paced_steps.start = eq->time, .fault_time = NAN};
    return progress;
}

static void count(Tally *tally, double time, double longest)
{
    if (tally->count == 0 || time - tally->start > longest)
        *tally = (Tally){time, 0};
    tally->count++;
}

static double since_start(const Equations *eq)
{
    return eq->time - eq->settings.start;
}

void progress_note_trial(Solver *solver, bool is_valid)
{
    const Equations *eq = solver->eq;
    Progress *progress = solver->progress;
    progress->is_latest_trial_faulty = !is_valid;
    if (is_valid)
        return;
    count(&progress->faults, eq->time, FAULTS_SHARE * since_start(eq));
    progress->fault_time = eq->values[SLOT_TIME];
    progress->fault_states.count = 0;
    VEC_EACH (state, eq->mode->plan->states)
        VEC_PUSH(eq->arena, progress->fault_states, eq->values[state->value]);
}

/* Recovering from a stall */

bool progress_take_step_back(Solver *solver)
{
    Equations *eq = solver->eq;
    const Integration *integration = eq->mode->integration;
    integration->integrator->restart(integration->integrator, eq->time, integration->step_start);
    solver->step_end = eq->time;
    if (!solver_compute_outputs(solver, eq->time))
        return false;
    equations_copy(eq, eq->before_event, eq->values);
    return true;
}

/* A diverging iteration of an implicit method fails too, but far from the solution, whose values
 * and derivatives are in `before_event`. */
static bool is_fault_on_solution(const Solver *solver)
{
    const Equations *eq = solver->eq;
    const Progress *progress = solver->progress;
    for (uint32_t i = 0; i < progress->fault_states.count; i++) {
        StateVariable state = eq->mode->plan->states.items[i];
        double value = eq->before_event[state.value];
        double motion = eq->before_event[state.derivative] * (progress->fault_time - eq->time);
        if (!(fabs(progress->fault_states.items[i] - value - motion) <=
              fabs(value) + fabs(motion) + eq->mode->integration->scales[i]))
            return false;
    }
    return true;
}

static bool is_stuck_at_fault(const Solver *solver)
{
    const Equations *eq = solver->eq;
    return solver->progress->fault_states.count == eq->mode->state_count &&
           is_fault_on_solution(solver) &&
           (solver->progress->is_latest_trial_faulty ||
            fabs(solver->progress->fault_time - eq->time) <= FAULTS_SHARE * since_start(eq));
}

/* The run goes on from the point of the fault, so that must be right to about the tolerance. A
 * method with a fixed step comes no closer than one step. */
static bool is_fault_within_reach(const Solver *solver)
{
    const Equations *eq = solver->eq;
    const Progress *progress = solver->progress;
    for (uint32_t i = 0; i < progress->fault_states.count; i++) {
        double value = eq->before_event[eq->mode->plan->states.items[i].value];
        double allowed =
            solver->settings.tolerance * (fabs(value) + eq->mode->integration->scales[i]);
        if (!(fabs(progress->fault_states.items[i] - value) <= FAULT_REACH * allowed))
            return integrator_has_fixed_step(&solver->settings);
    }
    return true;
}

static void load_fault(Solver *solver)
{
    Equations *eq = solver->eq;
    const Progress *progress = solver->progress;
    double next_event = model_next_event_time(solver->system->model);
    eq->values[SLOT_TIME] = greater(eq->time, lesser(progress->fault_time, next_event));
    for (uint32_t i = 0; i < progress->fault_states.count; i++)
        *state_value(eq, i) = progress->fault_states.items[i];
}

/* The fault that the trials have met is the better explanation, if there is one. */
static StepResult give_up(Solver *solver)
{
    Equations *eq = solver->eq;
    const double *scales = eq->mode->integration->scales;
    if (is_stuck_at_fault(solver) && !is_blowing_up(eq, scales)) {
        load_fault(solver);
        if (!equations_evaluate(eq, AT_TRIAL, eq->mode->plan->derivatives)) {
            fail_after_evaluation(eq);
            return STEP_FAILED;
        }
    }
    equations_copy(eq, eq->values, eq->before_event);
    Pole pole = defect_pole_at_stall(solver->defect);
    if (pole.division && !is_blowing_up(eq, scales))
        fail_at_pole(eq, pole.division->span, pole.time, pole.state);
    else
        fail_at_stall(eq, scales);
    return STEP_FAILED;
}

double solver_hop_size(const Solver *solver)
{
    double end = solver->step_end;
    return HOP_SHARE * greater(fabs(end), end - solver->settings.start);
}

/* This is a step of Euler's method from the present values. Nothing checks its error, so it is left
 * out if a state would move by more than a few tolerances of the largest, as near a pole. */
static StepResult hop(Solver *solver, double limit)
{
    Equations *eq = solver->eq;
    Integration *integration = eq->mode->integration;
    double end = lesser(eq->time + solver_hop_size(solver), limit);
    for (uint32_t i = 0; i < integration->ode.size; i++) {
        double change = (end - eq->time) * *state_derivative(eq, i);
        double size = fabs(*state_value(eq, i)) + greater(integration->scales[i], eq->state_scale);
        if (fabs(change) > FAULT_REACH * solver->settings.tolerance * size)
            return STEP_NONE;
        integration->states[i] = *state_value(eq, i) + change;
    }
    integration->integrator->restart(integration->integrator, end, integration->states);
    solver->step_end = end;
    return STEP_TAKEN;
}

StepResult progress_recover(Solver *solver)
{
    Equations *eq = solver->eq;
    Progress *progress = solver->progress;
    /* An implicit method does not evaluate the end of a step, which may thus lie beyond an edge. */
    if (!progress_take_step_back(solver))
        return STEP_AT_FAULT;
    count(&progress->recoveries, eq->time, RECOVERED_SHARE * since_start(eq));
    /* A few faults among thousands of steps are stray iterates, and no edge of a domain. */
    bool has_stray_faults =
        progress->steps.count > CREEPING_STEPS && progress->recoveries.count == 1;
    progress->steps.count = progress->faults.count = 0;
    if (progress->is_hopeless || defect_pole_at_stall(solver->defect).division ||
        progress->recoveries.count > MOST_RECOVERIES ||
        is_blowing_up(eq, eq->mode->integration->scales))
        return give_up(solver);
    if (is_stuck_at_fault(solver) && is_fault_within_reach(solver) && !has_stray_faults) {
        load_fault(solver);
        return STEP_AT_FAULT;
    }
    solver_restart(solver);
    scales_after_stall(eq->mode->integration->scaling, progress->recoveries.count - 1);
    equations_copy(eq, eq->values, eq->before_event);
    return hop(solver, solver->system->step_limit(solver->system));
}

/* Watching the progress */

static bool is_creeping(Solver *solver)
{
    Progress *progress = solver->progress;
    count(&progress->steps, solver->eq->time, STEPS_SHARE * since_start(solver->eq));
    return progress->steps.count > CREEPING_STEPS || progress->faults.count > CREEPING_FAULTS;
}

/* At a jump that makes no event, and that both sides drive the states back to, the integrator would
 * inch on for hours while it rejects a large share of its steps. */
static bool is_thrashing(Solver *solver)
{
    Progress *progress = solver->progress;
    Tally *steps = &progress->recent_steps;
    count(steps, solver->eq->time, RECOVERED_SHARE * equations_span(solver->eq));
    if (steps->count == 1)
        progress->rejected_before = solver->stats.rejected_steps;
    uint64_t rejected = solver->stats.rejected_steps - progress->rejected_before;
    return steps->count > THRASHING_STEPS && 4 * rejected > steps->count;
}

/* A run must not fail only because minimo has tightened the tolerance by itself. */
static bool give_up_tightening(Solver *solver)
{
    const Equations *eq = solver->eq;
    if (!solver->settings.is_tolerance_default)
        return false;
    solver->settings.is_tolerance_default = false;
    solver->progress->recent_steps.count = 0;
    diag_warning(eq->diags, eq->executable->model->span,
                 "the derivatives are so rough that from time %.9g on, each step keeps only to the "
                 "tolerance %g",
                 eq->time, solver->settings.tolerance);
    return true;
}

bool progress_has_stalled(Solver *solver)
{
    solver->progress->is_hopeless = is_thrashing(solver) && !give_up_tightening(solver);
    return solver->progress->is_hopeless || is_creeping(solver);
}

static bool is_users_choice(const IntegratorSettings *settings, double step_size)
{
    return integrator_has_fixed_step(settings) || step_size > settings->max_step / 2;
}

void progress_review_pace(Solver *solver)
{
    const ModelInstance *model = solver->system->model;
    const Equations *eq = solver->eq;
    Progress *progress = solver->progress;
    if (progress->has_warned || ++progress->paced_steps.count < PACE_STEPS)
        return;
    double step_size = (eq->time - progress->paced_steps.start) / PACE_STEPS;
    Pace pace = {step_size, (eq->settings.stop - eq->time) / step_size,
                 model->time_events - progress->time_events_before,
                 model->state_events - progress->state_events_before, PACE_STEPS};
    progress->has_warned = step_size > 0 && pace.steps_left > ENDLESS_STEPS &&
                           !is_users_choice(&solver->settings, step_size);
    if (progress->has_warned)
        warn_of_slow_run(&model->causes.crossings, eq->mode->integration->scales, pace);
    progress->paced_steps = (Tally){eq->time, 0};
    progress->time_events_before = model->time_events;
    progress->state_events_before = model->state_events;
}
