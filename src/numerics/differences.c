/* Finite differences. */
#include "numerics/differences.h"

#include <math.h>

/* Evaluates at `distance`, or else at 0. Returns the distance that was used, or NaN. */
static double evaluate_in_domain(LineFunction *function, double distance, double *values)
{
    if (function->evaluate(function, distance, values))
        return distance;
    return function->evaluate(function, 0, values) ? 0 : NAN;
}

bool difference_central(LineFunction *function, double step, double *work, double *derivative)
{
    double ahead = evaluate_in_domain(function, step, derivative);
    double width = ahead - evaluate_in_domain(function, -step, work);
    for (uint32_t i = 0; i < function->size; i++)
        derivative[i] = (derivative[i] - work[i]) / width;
    return fabs(width) > 0;
}
