/* The Jacobian at the iterate: exact where the system can give it, else by differences; and scaled.
 */
#include "numerics/doubles.h"
#include "numerics/nonlinear/newton.h"

/* An equation that no unknown moves has no scale of its own: it must hold to about rounding. */
static const double IDLE_ROW_SCALE = 1e4;

static void store_column(Newton *newton, uint32_t column, const double *sum, double factor)
{
    SparsityPattern pattern = newton->matrix.pattern;
    for (uint32_t entry = pattern.starts[column]; entry < pattern.starts[column + 1]; entry++)
        newton->matrix.values[entry] = factor * sum[pattern.rows[entry]];
}

static bool differentiate(Newton *newton, Colour colour)
{
    NonlinearSystem *system = newton->system;
    double *sum = newton->trial.residuals;
    if (!system->tangent || !newton_return(newton) || !system->tangent(system, colour, sum) ||
        !all_finite(sum, newton->size))
        return false;
    VEC_EACH (column, colour)
        store_column(newton, *column, sum, 1);
    return true;
}

static bool difference(Newton *newton, Colour colour, double direction)
{
    Iterate *at = &newton->at, *trial = &newton->trial;
    double share = direction * (newton->system->is_linear ? 1 : sqrt(DBL_EPSILON));
    copy_doubles(trial->unknowns, at->unknowns, newton->size);
    VEC_EACH (column, colour)
        trial->unknowns[*column] += share * newton_scale(newton, *column);
    if (!newton_evaluate(newton, trial))
        return false;
    for (uint32_t row = 0; row < newton->size; row++)
        trial->residuals[row] -= at->residuals[row];
    VEC_EACH (column, colour)
        store_column(newton, *column, trial->residuals,
                     1 / (trial->unknowns[*column] - at->unknowns[*column]));
    return true;
}

static void choose_row_scales(Newton *newton)
{
    SparsityPattern pattern = newton->matrix.pattern;
    double *scales = newton->row_scales;
    memset(scales, 0, newton->size * sizeof *scales);
    for (uint32_t column = 0; column < newton->size; column++) {
        double scale = newton_scale(newton, column);
        for (uint32_t entry = pattern.starts[column]; entry < pattern.starts[column + 1]; entry++)
            scales[pattern.rows[entry]] =
                greater(scales[pattern.rows[entry]], scale * fabs(newton->matrix.values[entry]));
    }
    for (uint32_t row = 0; row < newton->size; row++)
        scales[row] = scales[row] >= DBL_MIN ? 1 / scales[row] : IDLE_ROW_SCALE;
}

/* Gives each column a largest entry of 1, so that a small pivot means a singular matrix. */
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

bool newton_linearize(Newton *newton)
{
    newton->jacobian = JACOBIAN_NONE;
    VEC_EACH (colour, newton->colouring)
        if (!differentiate(newton, *colour) && !difference(newton, *colour, 1) &&
            !difference(newton, *colour, -1))
            return false;
    equilibrate(newton);
    return true;
}
