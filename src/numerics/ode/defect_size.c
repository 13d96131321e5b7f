/* The defect p'(t) - f(t, p(t)) of the dense output p, as a multiple of the allowed error (Enright,
 * "A new error-control for initial value solvers", 1989).
 *
 * A defect d that lasted for the whole step h would cause an error of h d. In a stiff component it
 * is far less, since the component decays at once, so the method may damp the defect first. */
#include "numerics/ode/tolerance.h"

/* p' is a difference over this share of the step, or over so many rounding errors of the time. */
static const double DIFFERENCE_SHARE = 1e-5;
static const double LEAST_ROUNDINGS = 1e4;

/* Where minimo has tightened the tolerance by itself, the defect is measured against this many
 * times that. A closer look would cut steps for errors that are far below the aim. */
static const double TIGHTENED_ALLOWANCE = 100;

static void note_state(const Ode *ode, DefectPoint point, const double *defects, uint32_t state,
                       double tolerance, Defect *largest)
{
    double magnitude = fabs(point.states[state]) + ode->scales[state];
    double allowed = lesser(ode->settings->tolerance, TIGHTENED_ALLOWANCE * tolerance) * magnitude;
    double size = fabs(defects[state]) * (point.step_end - point.step_begin) /
                  greater(allowed, greater(point.least_error, ode->least_errors[state]));
    if (size > largest->size)
        *largest = (Defect){size, state};
}

static Defect largest_defect(const Ode *ode, DefectPoint point, const double *defects)
{
    Defect largest = {0};
    double tolerance = damped_tolerance(ode);
    for (uint32_t i = 0; i < ode->size; i++)
        note_state(ode, point, defects, i, tolerance, &largest);
    IndexList tight = tight_states(ode);
    VEC_EACH (i, tight)
        note_state(ode, point, defects, *i, TIGHT_TOLERANCE, &largest);
    return largest;
}

Defect integrator_defect(Integrator *integrator, const Ode *ode, DefectPoint point, double *work)
{
    double h = point.step_end - point.step_begin;
    double reach = greater(DIFFERENCE_SHARE * h, LEAST_ROUNDINGS * rounding_error_of(point.time));
    double before = greater(point.time - reach, point.step_begin);
    double after = lesser(point.time + reach, point.step_end);
    double *defects = work, *earlier = work + ode->size;
    integrator->interpolate(integrator, after, defects);
    integrator->interpolate(integrator, before, earlier);
    for (uint32_t i = 0; i < ode->size; i++)
        defects[i] = (defects[i] - earlier[i]) / (after - before) - point.derivatives[i];
    Defect defect = largest_defect(ode, point, defects);
    if (!integrator->damp || defect.size <= point.damped_above)
        return defect;
    integrator->damp(integrator, defects);
    return largest_defect(ode, point, defects);
}
