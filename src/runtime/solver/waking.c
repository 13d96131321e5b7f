/* Handles the step in which a state that has always been zero first moves.
 *
 * That step has had the shared scale for it. So if the state turns out to be tiny, its error may be
 * as large as all that it will ever do. The step is taken again, with a scale that follows from the
 * state's derivative in it. This happens at most twice for a state.
 *
 * If only the step's error has moved the state, and out of its domain, it is put back to zero. */
#include "numerics/ode/tolerance.h"
#include "runtime/solver/noise.h"
#include "runtime/solver/scale_history.h"

/* What rises from an event on is held to the size that it has reached in the first step. Later,
 * only a narrow feature sets a state going, and the step says nothing of its width. The state may
 * then have the error that a hop across the feature would give it. */
static double waking_scale(const StateScales *scales, uint32_t state, double rate)
{
    const Solver *solver = scales->integration->solver;
    const GroupHistory *history = history_of(scales, state);
    bool is_first_step = solver->step_begin == solver->restart_time;
    if (rate == 0 || scales->nominals[state] > 0 ||
        (is_first_step ? history->waking_scale > 0 : history->has_met_feature))
        return INFINITY;
    double scale = is_first_step ? HEADROOM * rate * (solver->step_end - solver->step_begin)
                                 : rate * solver_hop_size(solver) /
                                       damped_tolerance(&scales->integration->ode);
    return greater(scale, least_scale_of(scales, history));
}

static bool is_far_below_scale(const StateScales *scales, uint32_t state, double scale)
{
    return HEADROOM * scale < scales->integration->scales[state];
}

static bool does_any_need_waking(const StateScales *scales, const double *derivatives)
{
    VEC_EACH (state, scales->resting)
        if (is_far_below_scale(scales, *state,
                               waking_scale(scales, *state, fabs(derivatives[*state]))))
            return true;
    return false;
}

/* The members of a group share the largest scale that any of them needs. A derivative that is only
 * a rounding error wakes nothing. */
bool scales_wake(StateScales *scales, double time, const double *derivatives)
{
    Integration *integration = scales->integration;
    double *errors = scales->other_derivatives, *wanted = scales->work;
    if (integrator_has_fixed_step(integration->ode.settings) || are_own_scales_suspended(scales) ||
        !does_any_need_waking(scales, derivatives))
        return false;
    integration->integrator->interpolate(integration->integrator, time, scales->point);
    if (!noise_measure(integration, time, scales->point, errors, scales->work))
        return false;
    memset(wanted, 0, scales->groups.count * sizeof *wanted);
    VEC_EACH (state, scales->resting) {
        double rate = fabs(derivatives[*state]), *scale = &wanted[scales->groups.of_state[*state]];
        if (rate > HEADROOM * errors[*state])
            *scale = greater(*scale, waking_scale(scales, *state, rate));
    }
    bool has_woken = false;
    VEC_EACH (state, scales->resting) {
        double scale = wanted[scales->groups.of_state[*state]];
        if (scale == 0 || !is_far_below_scale(scales, *state, scale))
            continue;
        GroupHistory *history = history_of(scales, *state);
        history->waking_scale = integration->scales[*state] = scale;
        history->has_met_feature =
            integration->solver->step_begin > integration->solver->restart_time;
        has_woken = true;
    }
    return has_woken;
}

bool scales_wake_at_step_end(StateScales *scales)
{
    const Solver *solver = scales->integration->solver;
    Integrator *integrator = scales->integration->integrator;
    if (scales->resting.count == 0 || solver->step_end == solver->step_begin)
        return false;
    integrator->interpolate(integrator, solver->step_end, scales->derivatives);
    VEC_EACH (state, scales->resting)
        scales->derivatives[*state] /= solver->step_end - solver->step_begin;
    return scales_wake(scales, solver->step_end, scales->derivatives);
}

/* The scale that the state had before it woke decides what counts as zero. */
static bool is_only_error(const StateScales *scales, uint32_t state, double value)
{
    double scale = scales->nominals[state] > 0 ? scales->nominals[state] : scales->eq->state_scale;
    return greater(peak_of(history_of(scales, state)), fabs(value)) <=
           scales->integration->ode.settings->tolerance * scale;
}

bool scales_return_to_rest(StateScales *scales)
{
    Equations *eq = scales->eq;
    IndexList returned = {0};
    Arena *scratch = arena_new(eq->arena);
    for (uint32_t i = 0; i < eq->mode->state_count; i++) {
        scales->point[i] = *state_value(eq, i);
        if (scales->point[i] < 0 && is_only_error(scales, i, scales->point[i])) {
            *state_value(eq, i) = 0;
            VEC_PUSH(scratch, returned, i);
        }
    }
    bool is_cured = returned.count > 0 && equations_evaluate(eq, AT_TRIAL, eq->mode->plan->outputs);
    VEC_EACH (state, returned)
        is_cured = is_cured && *state_derivative(eq, *state) >= 0;
    if (!is_cured)
        equations_set_states(eq, eq->values[SLOT_TIME], scales->point);
    arena_free(scratch);
    return is_cured;
}
