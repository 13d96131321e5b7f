/* The Jacobian J of Newton's method, and the corrections that it gives.
 *
 * J is computed one colour at a time, exactly where the system has directional derivatives and
 * otherwise by finite differences. Its rows and columns are then equilibrated, so that a small
 * pivot means a singular matrix and not a poor choice of units. A singular J is factored with
 * complete pivoting, and the unknowns that get no pivot are not corrected. */
#include "numerics/nonlinear/newton.h"

#include "numerics/differences.h"
#include "numerics/doubles.h"

/* A pivot of the equilibrated Jacobian counts as zero if it is within about ten rounding errors. */
static const double NEGLIGIBLE_PIVOT = 2e-15;

/* An equation whose row of the Jacobian is zero has no scale of its own. With this one, its
 * residual may be newton.c's STAGNATION_TOLERANCE / ZERO_ROW_SCALE, which is close to rounding
 * error. */
static const double ZERO_ROW_SCALE = 1e4;

static double unknown_scale(const Newton *newton, uint32_t unknown)
{
    return fabs(newton->current.unknowns[unknown]) + newton_unit(newton, unknown);
}

/* Takes the columns of one colour from the system's own directional derivative, if it has one. */
static bool differentiate_exactly(Newton *newton, Colour colour)
{
    NonlinearSystem *system = newton->system;
    SparsityPattern pattern = newton->matrix.pattern;
    double *sum = newton->trial.residuals;
    if (!system->directional_derivative || !newton_ensure_evaluated(newton) ||
        !system->directional_derivative(system, colour, sum) || !all_finite(sum, newton->size))
        return false;
    VEC_EACH (j, colour)
        for (uint32_t entry = pattern.starts[*j]; entry < pattern.starts[*j + 1]; entry++)
            newton->matrix.values[entry] = sum[pattern.rows[entry]];
    return true;
}

typedef struct {
    DifferenceJacobian base;
    Newton *newton;
} ResidualJacobian;

static bool evaluate_perturbed(DifferenceJacobian *jacobian, const double *unknowns,
                               double *residuals)
{
    return newton_evaluate_at(((ResidualJacobian *)jacobian)->newton, unknowns, residuals);
}

/* A relative increment of sqrt(epsilon) balances the truncation error against the rounding error.
 * A linear system has no truncation error, so its increment is as large as the unknown's scale. */
static bool differentiate_numerically(Newton *newton, Colour colour)
{
    double relative_increment = newton->system->is_linear ? 1 : sqrt(DBL_EPSILON);
    VEC_EACH (j, colour)
        newton->increments[*j] = relative_increment * unknown_scale(newton, *j);
    copy_doubles(newton->trial.unknowns, newton->current.unknowns, newton->size);
    ResidualJacobian jacobian = {{.evaluate = evaluate_perturbed,
                                  .point = newton->current.unknowns,
                                  .values = newton->current.residuals,
                                  .increments = newton->increments,
                                  .perturbed_point = newton->trial.unknowns,
                                  .perturbed_values = newton->trial.residuals,
                                  .pattern = newton->matrix.pattern,
                                  .entries = newton->matrix.values},
                                 newton};
    return difference_columns(&jacobian.base, colour);
}

/* Scales each equation by the inverse of its largest term, which is estimated as |J_ij| times
 * the scale of unknown j. */
static void choose_row_scales(Newton *newton)
{
    SparsityPattern pattern = newton->matrix.pattern;
    double *scales = newton->row_scales;
    memset(scales, 0, newton->size * sizeof *scales);
    for (uint32_t column = 0; column < newton->size; column++) {
        double scale = unknown_scale(newton, column);
        for (uint32_t entry = pattern.starts[column]; entry < pattern.starts[column + 1]; entry++)
            scales[pattern.rows[entry]] =
                greater(scales[pattern.rows[entry]], scale * fabs(newton->matrix.values[entry]));
    }
    for (uint32_t row = 0; row < newton->size; row++)
        scales[row] = scales[row] >= DBL_MIN ? 1 / scales[row] : ZERO_ROW_SCALE;
}

/* Scales the rows, and then the columns so that the largest entry of each has the magnitude 1. */
static void equilibrate(Newton *newton)
{
    choose_row_scales(newton);
    SparsityPattern pattern = newton->matrix.pattern;
    double *values = newton->matrix.values;
    for (uint32_t column = 0; column < newton->size; column++) {
        uint32_t begin = pattern.starts[column], end = pattern.starts[column + 1];
        for (uint32_t entry = begin; entry < end; entry++)
            values[entry] *= newton->row_scales[pattern.rows[entry]];
        double largest = largest_magnitude(values + begin, end - begin);
        double scale = newton->column_scales[column] = largest >= DBL_MIN ? 1 / largest : 1;
        for (uint32_t entry = begin; entry < end; entry++)
            values[entry] *= scale;
    }
}

bool newton_compute_jacobian(Newton *newton)
{
    newton->jacobian_state = JACOBIAN_NONE;
    VEC_EACH (colour, newton->colouring)
        if (!differentiate_exactly(newton, *colour) && !differentiate_numerically(newton, *colour))
            return false;
    equilibrate(newton);
    return true;
}

int newton_orientation(const Newton *newton)
{
    bool is_known =
        newton->jacobian_state == JACOBIAN_REGULAR && newton->matrix.lu_kind == LU_DENSE;
    return is_known ? dense_determinant_sign(&newton->matrix.dense) : 0;
}

/* Corrections */

bool newton_compute_correction(Newton *newton, NewtonIterate *iterate)
{
    if (newton->size == 1 &&
        newton->jacobian_state == JACOBIAN_REGULAR) { /* J was scaled to 1 or -1 */
        double scales = newton->row_scales[0] * newton->column_scales[0];
        iterate->correction[0] = -iterate->residuals[0] * (scales * newton->matrix.values[0]);
        iterate->inconsistency = 0;
        return isfinite(iterate->correction[0]);
    }
    for (uint32_t i = 0; i < newton->size; i++)
        iterate->correction[i] = -iterate->residuals[i] * newton->row_scales[i];
    iterate->inconsistency = matrix_solve(&newton->matrix, iterate->correction);
    for (uint32_t i = 0; i < newton->size; i++)
        iterate->correction[i] *= newton->column_scales[i];
    return all_finite(iterate->correction, newton->size);
}

/* Complete pivoting gets a larger threshold, so that it too finds a nearly singular matrix
 * singular. */
bool newton_refresh_jacobian(Newton *newton)
{
    if (!newton_compute_jacobian(newton))
        return false;
    newton->smallest_pivot = matrix_factor(&newton->matrix);
    if (newton->smallest_pivot > NEGLIGIBLE_PIVOT)
        newton->jacobian_state = JACOBIAN_REGULAR;
    else if (matrix_factor_rank_deficient(&newton->matrix, 8 * NEGLIGIBLE_PIVOT))
        newton->jacobian_state = JACOBIAN_SINGULAR;
    newton->is_jacobian_fresh = true;
    return newton->jacobian_state != JACOBIAN_NONE &&
           newton_compute_correction(newton, &newton->current);
}
