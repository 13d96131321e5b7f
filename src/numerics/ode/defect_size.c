/* The defect p'(t) - f(t, p(t)) of the dense output p, as a multiple of the allowed error (Enright,
 * "A new error-control for initial value solvers", 1989).
 *
 * A defect d that lasted for the whole step h would cause an error of h d. In a stiff component it
 * is far less, since the component decays at once, so the method may damp the defect first. */
#include "numerics/doubles.h"
#include "numerics/ode/integrator.h"

/* p' is a difference over this share of the step, or over so many rounding errors of the time. */
static const double DIFFERENCE_SHARE = 1e-5;
static const double LEAST_ROUNDINGS = 1e4;

static Defect largest_defect(const Ode *ode, DefectPoint point, const double *defects)
{
    Defect largest = {0};
    for (uint32_t i = 0; i < ode->size; i++) {
        double size =
            fabs(defects[i]) / (fabs(point.states[i]) + greater(ode->scales[i], point.least_scale));
        if (size > largest.size)
            largest = (Defect){size, i};
    }
    largest.size *= (point.step_end - point.step_begin) / ode->settings->tolerance;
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
