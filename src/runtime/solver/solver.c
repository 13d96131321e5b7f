/* Connects the integrator with the model, and takes its steps. Each step is then reviewed, and may
 * be cut short or taken again. progress.c deals with an integrator that gets nowhere. */
#include "runtime/solver/solver.h"

#include "runtime/diagnose/diagnose.h"
#include "runtime/equations/dae_form.h"
#include "runtime/equations/loops.h"
#include "runtime/equations/profiler.h"
#include "runtime/solver/defect.h"
#include "runtime/solver/progress.h"
#include "runtime/solver/scales.h"
#include "runtime/solver/scan.h"

enum {
    MOST_DENSE_STATES = 64
};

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
                       .likely_event = -INFINITY,
                       .progress = progress_new(eq)};
    solver->defect = defect_new(solver);
    return solver;
}

/* The ODE of a mode */

static bool compute_derivatives(Ode *ode, double time, const double *states, double *derivatives)
{
    const Integration *integration = (Integration *)ode;
    Solver *solver = integration->solver;
    solver->stats.evaluations++;
    bool is_valid =
        defect_compute_derivatives(solver->defect, integration, time, states, derivatives);
    progress_note_trial(solver, is_valid);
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
    double *least_errors = ARENA_ARRAY(mode->arena, double, mode->state_count);
    double *most_errors = ARENA_ARRAY(mode->arena, double, mode->state_count);
    mode->integration = ARENA_NEW(mode->arena, Integration);
    *mode->integration =
        (Integration){.ode = {.size = mode->state_count,
                              .sparsity = mode->plan->sparsity,
                              .dae_form = dae_form_new(solver->eq),
                              .settings = &solver->settings,
                              .stats = &solver->stats,
                              .cost = mode->plan->cost,
                              .scales = scales,
                              .least_errors = least_errors,
                              .most_errors = most_errors,
                              .derivatives = compute_derivatives},
                      .solver = solver,
                      .has_traced_derivatives = mode->state_count > 0 &&
                                                scan_is_needed(solver->eq, mode->plan->derivatives),
                      .has_traced_crossings = scan_is_needed(solver->eq, mode->plan->crossings),
                      .has_traced_outputs = solver->eq->sink->segment &&
                                            scan_is_needed(solver->eq, mode->plan->outputs),
                      .scales = scales,
                      .least_errors = least_errors,
                      .most_errors = most_errors,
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

bool solver_undo_spurious_fault(Solver *solver)
{
    return scales_return_to_rest(integration_of(solver)->scaling);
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
    double *work = ARENA_ARRAY(scratch, double, integration->ode.size);
    uint32_t state = integrator_limiting_state(integration->integrator, &integration->ode, work);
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
    progress_review_pace(solver);
    Pole pole = defect_pole(solver->defect);
    if (!pole.division)
        return STEP_TAKEN;
    bool has_values = progress_take_step_back(solver);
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
    if (solver->likely_event > eq->time)
        limit = lesser(limit, solver->likely_event);
    integrator->interpolate(integrator, eq->time, integration->step_start);
    if (solver->is_step_cut)
        integrator->restart(integrator, eq->time, integration->step_start);
    solver->is_step_cut = false;
    solver->step_begin = eq->time;
    solver->settings.stop = eq->settings.stop;
    scales_follow(integration->scaling, integration->step_start);
    if (is_instant(eq->time, limit)) {
        integrator->restart(integrator, limit, integration->step_start);
        solver->step_end = limit;
        return STEP_TAKEN;
    }
    if (progress_has_stalled(solver) || !integrator->step(integrator, limit, &solver->step_end))
        return progress_recover(solver);
    if (eq->profiler)
        profile_step(solver, limit);
    return review_step(solver);
}
