/* Finite differences.
 *
 * Every derivative here is a difference quotient (f(a) - f(b)) / (a - b) of a function on a line.
 * A point that lies outside the function's domain is replaced by a second choice, so that a
 * derivative can still be taken at the edge of the domain.
 *
 * For a Jacobian J, the line runs from x in the direction d = sum of h_j e_j, where j goes over the
 * columns of one colour, h_j is the increment and e_j the unit vector. These columns share no row,
 * so each element of f(x + d) - f(x) belongs to just one of them:
 *
 *     J_ij = (f_i(x + d) - f_i(x)) / h_j.
 *
 * The whole Jacobian thus takes one evaluation for each colour instead of one for each column
 * (Curtis, Powell and Reid, "On the estimation of sparse Jacobian matrices", 1974).
 *
 * No error is estimated, and a jump of f between the two points goes unnoticed. */
#include "numerics/differences.h"

#include <math.h>

/* Evaluates at `distance`, or at `fallback` if that lies outside the domain. Returns the distance
 * that was used, or NaN if both lie outside. */
static inline double evaluate_in_domain(LineFunction *function, double distance, double fallback,
                                        double *values)
{
    if (function->evaluate(function, distance, values))
        return distance;
    return function->evaluate(function, fallback, values) ? fallback : NAN;
}

bool difference_central(LineFunction *function, double step, double *work, double *derivative)
{
    double ahead = evaluate_in_domain(function, step, 0, derivative);
    double width = ahead - evaluate_in_domain(function, -step, 0, work);
    for (uint32_t i = 0; i < function->size; i++)
        derivative[i] = (derivative[i] - work[i]) / width;
    return fabs(width) > 0;
}

/* The function on the line x + s d that belongs to one colour. */
typedef struct {
    LineFunction base;
    DifferenceJacobian *jacobian;
    Colour columns;
} ColourLine;

static bool evaluate_on_colour_line(LineFunction *function, double distance, double *values)
{
    const ColourLine *line = (const ColourLine *)function;
    DifferenceJacobian *jacobian = line->jacobian;
    VEC_EACH (j, line->columns)
        jacobian->perturbed_point[*j] = jacobian->point[*j] + distance * jacobian->increments[*j];
    return jacobian->evaluate(jacobian, jacobian->perturbed_point, values);
}

bool difference_columns(DifferenceJacobian *jacobian, Colour columns)
{
    SparsityPattern pattern = jacobian->pattern;
    const double *values = jacobian->values;
    double *perturbed = jacobian->perturbed_values, *entries = jacobian->entries;
    ColourLine line = {{pattern.size, evaluate_on_colour_line}, jacobian, columns};
    bool is_valid = !isnan(evaluate_in_domain(&line.base, 1, -1, perturbed));
    VEC_EACH (j, columns) {
        /* The sum x_j + h_j was rounded, so the divisor is the increment that was really made. */
        double inverse = 1 / (jacobian->perturbed_point[*j] - jacobian->point[*j]);
        for (uint32_t entry = pattern.starts[*j]; entry < pattern.starts[*j + 1]; entry++) {
            uint32_t row = pattern.rows[entry];
            entries[entry] = is_valid ? inverse * (perturbed[row] - values[row]) : 0;
        }
        jacobian->perturbed_point[*j] = jacobian->point[*j];
    }
    return is_valid;
}
