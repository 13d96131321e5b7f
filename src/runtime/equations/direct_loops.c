/* Runs the straight-line solution of a small linear loop (dae/derived/direct_solution.c).
 *
 * Newton's method takes several times as long for such a loop, most of it in calls and in scaling.
 * It still solves the loop at events, and wherever the direct solution is not exact up to rounding.
 * Its latest factors also supply the pivots. */
#include "runtime/equations/direct_loops.h"

#include "runtime/equations/modes.h"

enum {
    MOST_UNKNOWNS = 12, /* the code grows with the cube of their number */
    MOST_INNER_VARIABLES = 200,
    COMPILATION_IN_SOLUTIONS = 500
};

/* Newton's method scales its matrix so that the largest entries are 1. */
static const double LEAST_SCALED_PIVOT = 1e-4;

/* A residual that is this share of its terms is rounding error. */
static const double BACKWARD_ERROR = 32 * DBL_EPSILON;

static bool has_good_pivots(const Newton *newton)
{
    return newton->jacobian_state == JACOBIAN_REGULAR && newton->matrix.lu_kind == LU_DENSE &&
           newton->smallest_pivot > LEAST_SCALED_PIVOT;
}

static void read_pivots(const Newton *newton, LoopPivot *pivots)
{
    const DenseLu *lu = &newton->matrix.dense;
    for (uint32_t k = 0; k < newton->size; k++)
        pivots[k].row = k;
    for (uint32_t k = 0; k < newton->size; k++) {
        uint32_t row = pivots[lu->row_swaps[k]].row;
        pivots[lu->row_swaps[k]].row = pivots[k].row;
        double inverse = dense_column(lu, k)[k] * newton->row_scales[row];
        pivots[k] = (LoopPivot){row, 1 / fabs(inverse * newton->column_scales[k])};
    }
}

bool direct_loop_review(DirectLoop *direct, Equations *eq)
{
    const AlgebraicLoop *loop = direct->loop;
    if (direct->program || direct->solutions < COMPILATION_IN_SOLUTIONS)
        return false;
    direct->solutions = 0;
    direct->is_given_up = !loop->tangent || loop->unknowns.count > MOST_UNKNOWNS ||
                          loop->inner_variables.count > MOST_INNER_VARIABLES;
    if (direct->is_given_up || !has_good_pivots(direct->newton))
        return false;
    LoopPivot pivots[MOST_UNKNOWNS];
    read_pivots(direct->newton, pivots);
    direct->function = dae_solve_directly(modes_store(eq), loop, pivots);
    return true;
}

static bool try_code(const DirectLoop *direct, Equations *eq)
{
    const AlgebraicLoop *loop = direct->loop;
    NewtonIterate *iterate = &direct->newton->current;
    if (!equations_run(eq, direct->program, direct->function))
        return false;
    for (uint32_t j = 0; j < loop->unknowns.count; j++)
        iterate->unknowns[j] = eq->values[loop->unknowns.items[j].value];
    if (!newton_evaluate(direct->newton, iterate))
        return false;
    for (uint32_t i = 0; i < loop->residuals.count; i++)
        if (!(fabs(iterate->residuals[i]) <=
              BACKWARD_ERROR * eq->values[loop->residuals.items[i].tangent]))
            return false;
    return true;
}

/* The guess is put back after a failure, since a singular loop keeps a part of it. */
bool direct_loop_solve(DirectLoop *direct, Equations *eq)
{
    if (direct->is_given_up)
        return false;
    direct->solutions++;
    if (!direct->program)
        return false;
    const LoopUnknown *unknowns = direct->loop->unknowns.items;
    uint32_t size = direct->newton->size;
    double guess[MOST_UNKNOWNS];
    for (uint32_t j = 0; j < size; j++)
        guess[j] = eq->values[unknowns[j].value];
    if (try_code(direct, eq))
        return true;
    for (uint32_t j = 0; j < size; j++)
        eq->values[unknowns[j].value] = guess[j];
    direct->is_given_up = ++direct->failures > COMPILATION_IN_SOLUTIONS + direct->solutions / 2;
    return false;
}
