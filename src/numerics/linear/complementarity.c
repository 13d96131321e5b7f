/* The projected Gauss-Seidel method (Cottle, Pang and Stone, The Linear Complementarity Problem,
 * chapter 5). Each sweep sets in turn
 *
 *     x_i := clamp(x_i - omega w_i, 0, upper_i).
 *
 * With omega = 1 it converges if A is positive semidefinite and symmetric but for a scaling, as the
 * matrices of mechanics are. A matrix that is far from symmetric needs a smaller omega, with which
 * the sweeps follow the differential equation x' = -w. So omega is halved whenever a batch of
 * sweeps has brought no progress. */
#include "numerics/linear/complementarity.h"

#include "numerics/doubles.h"

enum {
    BATCH_SWEEPS = 64,
    MOST_BATCHES = 4096
};

/* Returns by how much the worst condition was missed, as a share of the terms of its w_i. */
static double sweep(Complementarity problem, double omega, double *x)
{
    double worst = 0;
    for (uint32_t i = 0; i < problem.size; i++) {
        double w = problem.constant[i], terms = fabs(w) + DBL_MIN;
        for (uint32_t j = 0; j < problem.size; j++) {
            double term = problem.matrix[(size_t)j * problem.size + i] * x[j];
            w += term;
            terms += fabs(term);
        }
        worst = greater(worst, fabs(clamp(x[i] - w, 0, problem.upper[i]) - x[i]) / terms);
        x[i] = clamp(x[i] - omega * w, 0, problem.upper[i]);
    }
    return worst;
}

bool complementarity_solve(Complementarity problem, double *x)
{
    double omega = 1, before = INFINITY;
    for (int batch = 0; batch < MOST_BATCHES; batch++) {
        double worst = 0;
        for (int i = 0; i < BATCH_SWEEPS; i++)
            worst = greater(worst, sweep(problem, omega, x));
        if (!differ_beyond_rounding(1, 1 + worst))
            return true;
        if (worst >= before)
            omega = greater(omega / 2, 1.0 / BATCH_SWEEPS);
        before = worst;
    }
    return false;
}
