/* tolerance.h: the error that a step may add to each state. */
#ifndef MINIMO_NUMERICS_ODE_TOLERANCE_H
#define MINIMO_NUMERICS_ODE_TOLERANCE_H

#include "numerics/doubles.h"
#include "numerics/ode/integrator.h"

/* Returns the relative tolerance of the next step, for a state whose errors are damped. */
double damped_tolerance(const Ode *ode);

/* Returns that of a step of this size for `count` states whose errors may not be.
 * It allows for the error norm, which is a mean over all states. */
double undamped_tolerance(const Ode *ode, double step_size, uint32_t count);

static inline double allowed_error(const Ode *ode, size_t i, double state, double tolerance)
{
    return greater(tolerance * (fabs(state) + ode->scales[i]), ode->least_errors[i]);
}

/* Computes the inverse of each state's allowed error. */
void error_weights(const Ode *ode, double tolerance, const double *states, double *weights);

/* Does the same for a step of this size, where only these states may be undamped. If
 * they are NULL, any one may be. */
void error_weights_for_step(const Ode *ode, double step_size, const IndexList *undamped,
                            const double *states, double *weights);

#endif
