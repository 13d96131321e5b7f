/* tolerance.h: the error that a step may add to each state. */
#ifndef MINIMO_NUMERICS_ODE_TOLERANCE_H
#define MINIMO_NUMERICS_ODE_TOLERANCE_H

#include "numerics/doubles.h"
#include "numerics/ode/integrator.h"

/* This is still six digits above the rounding errors. */
static const double TIGHT_TOLERANCE = 1e-10;

/* Returns the relative tolerance of the next step, for a state whose errors are damped. */
double damped_tolerance(const Ode *ode);

/* Returns the states that get TIGHT_TOLERANCE in place of that. */
IndexList tight_states(const Ode *ode);

/* Returns that of a step of this size, for a state whose errors may not be. */
double undamped_tolerance(const Ode *ode, double step_size);

static inline double allowed_error(const Ode *ode, size_t i, double state, double tolerance)
{
    double error = tolerance * (fabs(state) + ode->scales[i]);
    return greater(lesser(error, ode->most_errors[i]), ode->least_errors[i]);
}

/* Computes the inverse of each state's allowed error. */
void error_weights(const Ode *ode, double tolerance, const double *states, double *weights);

/* Does the same for a step of this size, where only these states may be undamped. If
 * they are NULL, all may be. */
void error_weights_for_step(const Ode *ode, double step_size, const IndexList *undamped,
                            const double *states, double *weights);

/* This is the root mean square of the weighted errors, as is usual. In a large system, though, that
 * would hide the error of one state among many at rest. So it is at least a tenth of the largest.
 * Where no tolerance is stated, it is the largest itself. Both vectors are padded with zeros. */
__attribute__((always_inline)) static inline double
error_norm(const Ode *ode, const DoubleQuad *errors, const DoubleQuad *weights)
{
    size_t size = ode->size;
    double least_share = ode->settings->is_tolerance_default ? 1 : 0.1;
    DoubleQuad sum = {0}, largest = {0};
    for (size_t i = 0; i < (size + 3) / 4; i++) {
        DoubleQuad share = errors[i] * weights[i], square = share * share;
        largest = QUAD_CHOOSE(square > largest, square, largest);
        sum += square;
    }
    double mean = (sum[0] + sum[1] + (sum[2] + sum[3])) / (double)size;
    double most = greater(greater(largest[0], largest[1]), greater(largest[2], largest[3]));
    return sqrt(greater(mean, least_share * least_share * most));
}

#endif
