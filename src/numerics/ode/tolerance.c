/* The tolerance of a step.
 *
 * A tolerance that somebody has stated bounds the error of each step. Without one, the aim is an
 * error of at most a thousandth at the end of the run.
 *
 * Errors that are damped, or that merely add up, are BUDGETED: the tolerance begins as the usual
 * one, and the n-th step after an event gets at most ERROR_BUDGET / n. The errors of n steps then
 * add up to the budget times about log n. Where it costs little, the tolerance is TIGHT from the
 * start, which also serves a solution that magnifies its errors. In a large stiff system it is
 * PARTLY_TIGHT: only for the states that the owner has chosen. Where the solution keeps crossing a
 * jump of f, every method has order 1, and the USUAL tolerance is all that can be afforded.
 *
 * An error in an undamped oscillation changes its period, as in an orbit or a wide swing, and so it
 * grows with each step that follows. In a run of N steps, each may therefore have an error of about
 * 1 / N^2. N is estimated from the present step size. That overestimates it in a fast transient, so
 * the tolerance also keeps to a budget of its own, and to what doubles can give. */
#include "numerics/ode/tolerance.h"

static const double ERROR_BUDGET = 1e-4;

/* On pendulums and orbits, N steps at the tolerance e leave an error of up to N^2 e / 30. */
static const double UNDAMPED_FACTOR = 0.03;

static const double UNDAMPED_BUDGET = 1e-8;
static const double LEAST_TOLERANCE = 1e-13;

static bool is_chosen_here(const Ode *ode)
{
    return ode->settings->is_tolerance_default && ode->tolerance_rule != TOLERANCE_USUAL &&
           !integrator_has_fixed_step(ode->settings);
}

double damped_tolerance(const Ode *ode)
{
    if (!is_chosen_here(ode))
        return ode->settings->tolerance;
    if (ode->tolerance_rule == TOLERANCE_TIGHT)
        return TIGHT_TOLERANCE;
    uint64_t n = ode->stats->steps - ode->steps_at_event + 1;
    return clamp(ERROR_BUDGET / (double)n, TIGHT_TOLERANCE, ode->settings->tolerance);
}

IndexList tight_states(const Ode *ode)
{
    bool has_any = is_chosen_here(ode) && ode->tolerance_rule == TOLERANCE_PARTLY_TIGHT;
    return has_any ? ode->tight_states : (IndexList){0};
}

double undamped_tolerance(const Ode *ode, double step_size)
{
    if (!is_chosen_here(ode))
        return ode->settings->tolerance;
    double share = step_size / (ode->settings->stop - ode->settings->start);
    double least = lesser(UNDAMPED_BUDGET / (double)(ode->stats->steps + 1), TIGHT_TOLERANCE);
    double wanted = greater(UNDAMPED_FACTOR * share * share, least);
    return clamp(wanted, LEAST_TOLERANCE, damped_tolerance(ode));
}

FOR_WIDE_VECTORS void error_weights(const Ode *ode, double tolerance, const double *states,
                                    double *weights)
{
    size_t i = 0;
    for (; i + 4 <= ode->size; i += 4) {
        DoubleQuad least = *(const DoubleQuad *)(ode->least_errors + i);
        DoubleQuad most = *(const DoubleQuad *)(ode->most_errors + i);
        DoubleQuad errors = tolerance * (QUAD_ABS(*(const DoubleQuad *)(states + i)) +
                                         *(const DoubleQuad *)(ode->scales + i));
        errors = QUAD_CHOOSE(most < errors, most, errors);
        *(DoubleQuad *)(weights + i) = 1 / QUAD_CHOOSE(least > errors, least, errors);
    }
    for (; i < ode->size; i++)
        weights[i] = 1 / allowed_error(ode, i, states[i], tolerance);
}

static void tighten(const Ode *ode, IndexList chosen, double tolerance, const double *states,
                    double *weights)
{
    VEC_EACH (i, chosen)
        weights[*i] = greater(weights[*i], 1 / allowed_error(ode, *i, states[*i], tolerance));
}

void error_weights_for_step(const Ode *ode, double step_size, const IndexList *undamped,
                            const double *states, double *weights)
{
    double tolerance = undamped_tolerance(ode, step_size);
    error_weights(ode, undamped ? damped_tolerance(ode) : tolerance, states, weights);
    if (undamped)
        tighten(ode, *undamped, tolerance, states, weights);
    tighten(ode, tight_states(ode), TIGHT_TOLERANCE, states, weights);
}
