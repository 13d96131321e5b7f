/* Takes the integrator's steps, and deals with an integrator that gets nowhere.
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
#include "runtime/solver/solver.h"

#include "runtime/diagnose/diagnose.h"
#include "runtime/equations/dae_form.h"
#include "runtime/equations/failure.h"
#include "runtime/equations/loops.h"
#include "runtime/equations/profiler.h"
#include "runtime/solver/defect.h"
#include "runtime/solver/scales.h"
#include "runtime/solver/scan.h"

enum {
    CREEPING_STEPS = 5000,
    CREEPING_FAULTS = 60,
    THRASHING_STEPS = 20000,
    PACE_STEPS = 200000, /* between two reviews of the pace */
    MOST_RECOVERIES = 3,
    MOST_DENSE_STATES = 64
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

typedef struct Progress {
    Tally steps, faults, recoveries, recent_steps;
    uint64_t rejected_before; /* the recent steps */
    bool is_hopeless;

    Tally paced_steps; /* since the pace was last reviewed */
    uint64_t time_events_before, state_events_before;
    bool has_warned;

    double fault_time; /* of the latest trial that failed */
    VEC(double) fault_states;
    bool is_latest_trial_faulty;
} Progress;

Solver *solver_new(ModelInstance *model)
{
    Equations *eq = &model->equations;
    const RunSettings *given = &eq->settings;
    Solver *solver = ARENA_NEW(eq->arena, Solver);
    *solver = (Solver){.system = &model->system,
                       .eq = eq,
                       .settings = {.solver = given->solver,
                                    .tolerance = given->tolerance,
                                    .is_tolerance_default = given->is_tolerance_default,
                                    .max_step = given->max_step,
                                    .start = given->start,
                                    .step_size = given->step},
                       .stats.method = "none",
                       .progress = ARENA_NEW(eq->arena, Progress)};
    solver->defect = defect_new(solver);
    *solver->progress = (Progress){.paced_steps.start = eq->time, .fault_time = NAN};
    return solver;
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

/* The ODE of a mode */

static void note_fault(Solver *solver)
{
    const Equations *eq = solver->eq;
    Progress *progress = solver->progress;
    count(&progress->faults, eq->time, FAULTS_SHARE * since_start(eq));
    progress->fault_time = eq->values[SLOT_TIME];
    progress->fault_states.count = 0;
    VEC_EACH (state, eq->mode->plan->states)
        VEC_PUSH(eq->arena, progress->fault_states, eq->values[state->value]);
}

static bool compute_derivatives(Ode *ode, double time, const double *states, double *derivatives)
{
    const Integration *integration = (Integration *)ode;
    Solver *solver = integration->solver;
    solver->stats.evaluations++;
    bool is_valid =
        defect_compute_derivatives(solver->defect, integration, time, states, derivatives);
    solver->progress->is_latest_trial_faulty = !is_valid;
    if (!is_valid)
        note_fault(solver);
    return is_valid;
}

bool solver_probe(Solver *solver, double time, const double *states, double *derivatives)
{
    solver->stats.evaluations++;
    return solver->system->derivatives(solver->system, time, states, derivatives);
}

static Integration *integration_of(Solver *solver)
{
    CompiledMode *mode = solver->eq->mode;
    if (mode->integration)
        return mode->integration;
    double *scales = ARENA_ARRAY(mode->arena, double, mode->state_count);
    mode->integration = ARENA_NEW(mode->arena, Integration);
    *mode->integration =
        (Integration){.ode = {.size = mode->state_count,
                              .sparsity = mode->plan->sparsity,
                              .dae_form = dae_form_new(solver->eq),
                              .settings = &solver->settings,
                              .stats = &solver->stats,
                              .cost = mode->plan->cost,
                              .scales = scales,
                              .derivatives = compute_derivatives},
                      .solver = solver,
                      .has_traced_derivatives = mode->state_count > 0 &&
                                                scan_is_needed(solver->eq, mode->plan->derivatives),
                      .has_traced_crossings = scan_is_needed(solver->eq, mode->plan->crossings),
                      .has_traced_outputs = solver->eq->sink->segment &&
                                            scan_is_needed(solver->eq, mode->plan->outputs),
                      .scales = scales,
                      .states = ARENA_ARRAY(mode->arena, double, mode->state_count),
                      .step_start = ARENA_ARRAY(mode->arena, double, mode->state_count)};
    mode->integration->scaling = scales_new(mode->integration);
    return mode->integration;
}

void solver_archive(Solver *solver, Archive *archive)
{
    scales_archive(integration_of(solver)->scaling, archive);
}

/* Restarting */

void solver_note_event(Solver *solver, bool has_reinit, bool is_chattering)
{
    solver->states_have_jumped |= has_reinit;
    integration_of(solver)->ode.is_chattering = is_chattering;
}

/* Contact forces couple states that the equations do not. In a large model, though, a dense
 * Jacobian would cost more than the extra steps that an incomplete one causes. The DAE form knows
 * nothing of those forces. */
static void allow_for_contact_forces(Integration *integration)
{
    if (integration->ode.sparsity.starts && integration->ode.size <= MOST_DENSE_STATES) {
        integration->ode.sparsity = (Sparsity){0};
        integration->integrator = NULL;
    }
    if (integration->ode.dae_form) {
        integration->ode.dae_form = NULL;
        integration->integrator = NULL;
    }
}

void solver_restart(Solver *solver)
{
    Equations *eq = solver->eq;
    Integration *integration = integration_of(solver);
    if (model_is_constrained(solver->system->model))
        allow_for_contact_forces(integration);
    if (!integration->integrator)
        integration->integrator = integrator_new(eq->mode->arena, &integration->ode);
    if (integration->ode.size > 0)
        solver->stats.method = integration->integrator->name;
    defect_restart(solver->defect, solver->states_have_jumped || eq->mode_has_changed);
    solver->states_have_jumped = solver->is_step_cut = false;
    if (eq->mode_has_changed) {
        equations_copy(eq, eq->before_event, eq->values);
        equations_copy(eq, eq->saved, eq->values);
        eq->mode_has_changed = false;
    }
    for (uint32_t i = 0; i < integration->ode.size; i++)
        integration->states[i] = *state_value(eq, i);
    integration->integrator->restart(integration->integrator, eq->time, integration->states);
    solver->step_end = solver->restart_time = eq->time;
    integration->ode.steps_at_event = solver->stats.steps;
    scales_restart(integration->scaling, integration->states);
}

/* Dense output */

void solver_interpolate(Solver *solver, double time)
{
    Integration *integration = solver->eq->mode->integration;
    integration->integrator->interpolate(integration->integrator, time, integration->states);
    solver->system->set_states(solver->system, time, integration->states);
}

bool solver_compute_outputs(Solver *solver, double time)
{
    solver_interpolate(solver, time);
    return solver->system->evaluate(solver->system, solver->eq->mode->plan->outputs) &&
           equations_check_finite(solver->eq);
}

static bool compute_derivatives_at_step_end(Solver *solver)
{
    solver_interpolate(solver, solver->step_end);
    return equations_evaluate(solver->eq, AT_TRIAL, solver->eq->mode->plan->derivatives);
}

/* Equal derivatives at the event prove little, since two branches may meet there and then part. The
 * step survives if they are also equal at its end, where the integrator has evaluated them. */
bool solver_step_survives_event(Solver *solver)
{
    Equations *eq = solver->eq;
    uint32_t count = eq->mode->state_count;
    if (solver->step_end <= eq->time || count == 0)
        return true;
    if (solver->is_step_cut)
        return false;
    double *after_event = eq->mode->integration->step_start;
    equations_copy(eq, eq->saved, eq->values);
    bool survives = compute_derivatives_at_step_end(solver);
    for (uint32_t i = 0; i < count; i++)
        after_event[i] = *state_derivative(eq, i);
    equations_copy(eq, eq->values, eq->before_event);
    survives = survives && compute_derivatives_at_step_end(solver);
    for (uint32_t i = 0; survives && i < count; i++)
        survives = !differ_beyond_rounding(after_event[i], *state_derivative(eq, i));
    equations_copy(eq, eq->values, eq->saved);
    return survives && defect_check_survives_event(solver->defect);
}

/* Recovering from a stall */

/* A failed step may have spoilt the integrator's states, so the last good ones are put back. They
 * are left in `before_event`, unless even they cannot be evaluated. */
static bool take_step_back(Solver *solver)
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

/* This is a step of Euler's method from the present values. */
static StepResult hop(Solver *solver, double limit)
{
    Equations *eq = solver->eq;
    Integration *integration = eq->mode->integration;
    double end = lesser(eq->time + solver_hop_size(solver), limit);
    for (uint32_t i = 0; i < integration->ode.size; i++)
        integration->states[i] = *state_value(eq, i) + (end - eq->time) * *state_derivative(eq, i);
    integration->integrator->restart(integration->integrator, end, integration->states);
    solver->step_end = end;
    return STEP_TAKEN;
}

static StepResult recover(Solver *solver)
{
    Equations *eq = solver->eq;
    Progress *progress = solver->progress;
    /* An implicit method does not evaluate the end of a step, which may thus lie beyond an edge. */
    if (!take_step_back(solver))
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

static bool is_users_choice(const IntegratorSettings *settings, double step_size)
{
    return integrator_has_fixed_step(settings) || step_size > settings->max_step / 2;
}

/* A run that is sound but slow may be meant to be so. It gets a warning, and goes on. */
static void review_pace(Solver *solver)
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

/* One step */

/* Nothing moves in so short a time, and no integrator takes such a step. */
static bool is_instant(double from, double to)
{
    return to - from <= 4 * rounding_error_of(to) + TINY_MAGNITUDE * TINY_MAGNITUDE;
}

/* A step that ends at its limit, or has the longest size, was not limited by its error. */
static void profile_step(Solver *solver, double limit)
{
    Equations *eq = solver->eq;
    const Integration *integration = eq->mode->integration;
    if (solver->step_end == limit ||
        solver->step_end >= solver->step_begin + solver->settings.max_step)
        return;
    Arena *scratch = arena_new(eq->arena);
    double *work = ARENA_ARRAY(scratch, double, 2 * (size_t)integration->ode.size);
    uint32_t state = integrator_limiting_state(integration->integrator, &integration->ode,
                                               solver->step_end, work);
    if (state != NO_INDEX)
        profiler_count_step(eq, state);
    arena_free(scratch);
}

static StepResult review_step(Solver *solver)
{
    Equations *eq = solver->eq;
    solver->stats.steps += eq->mode->state_count > 0;
    solver->is_step_cut = scales_wake_at_step_end(eq->mode->integration->scaling);
    if (solver->is_step_cut) {
        solver->step_end = solver->step_begin;
        return STEP_TAKEN;
    }
    solver->is_step_cut = !defect_check_step(solver->defect);
    if (!solver->is_step_cut)
        loops_accept(eq);
    review_pace(solver);
    Pole pole = defect_pole(solver->defect);
    if (!pole.division)
        return STEP_TAKEN;
    bool has_values = take_step_back(solver);
    fail_at_pole(eq, pole.division->span, pole.time, pole.state);
    return has_values ? STEP_FAILED : STEP_NONE;
}

StepResult solver_step(Solver *solver)
{
    Equations *eq = solver->eq;
    Integration *integration = eq->mode->integration;
    Integrator *integrator = integration->integrator;
    eq->restarts_at_full_order = integrator->restarts_at_full_order;
    assert(solver->step_end <= eq->time && !eq->mode_has_changed);
    double limit =
        lesser(solver->system->step_limit(solver->system), defect_step_limit(solver->defect));
    integrator->interpolate(integrator, eq->time, integration->step_start);
    if (solver->is_step_cut)
        integrator->restart(integrator, eq->time, integration->step_start);
    solver->is_step_cut = false;
    solver->step_begin = eq->time;
    scales_follow(integration->scaling, integration->step_start);
    if (is_instant(eq->time, limit)) {
        integrator->restart(integrator, limit, integration->step_start);
        solver->step_end = limit;
        return STEP_TAKEN;
    }
    solver->progress->is_hopeless = is_thrashing(solver);
    if (solver->progress->is_hopeless || is_creeping(solver) ||
        !integrator->step(integrator, limit, &solver->step_end))
        return recover(solver);
    if (eq->profiler)
        profile_step(solver, limit);
    return review_step(solver);
}
