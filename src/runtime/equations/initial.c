/* Solves the initial system, with homotopy continuation for its guesses.
 *
 * homotopy(actual, simplified) stands for  lambda * actual + (1 - lambda) * simplified
 * (specification, 3.7.4.3). The system is first solved at lambda = 0, where the modeller has made
 * it easy. Then lambda is raised in steps, and each solution is the guess for the next. A step that
 * fails is retried at a quarter of its size, and one that succeeds doubles it.
 *
 * Not handled: a path that turns back in lambda. The start values are then used as they are. */
#include "runtime/equations/initial.h"

#include "runtime/equations/reinits.h"

static const double LONGEST_HOMOTOPY_STEP = 0.25;
static const double SHORTEST_HOMOTOPY_STEP = 1e-4;

static bool solve(Equations *eq)
{
    return equations_evaluate(eq, AT_EXACT_EVENT, eq->mode->plan->initialize);
}

static bool solve_at(Equations *eq, double lambda)
{
    eq->values[eq->sources->homotopy] = lambda;
    return solve(eq);
}

static bool follow_homotopy(Equations *eq)
{
    if (!solve_at(eq, 0))
        return false;
    double lambda = 0, step = LONGEST_HOMOTOPY_STEP;
    while (lambda < 1 && step >= SHORTEST_HOMOTOPY_STEP) {
        copy_doubles(eq->saved, eq->values, eq->slot_count);
        if (solve_at(eq, lesser(1, lambda + step))) {
            lambda = eq->values[eq->sources->homotopy];
            step = lesser(2 * step, LONGEST_HOMOTOPY_STEP);
        } else {
            copy_doubles(eq->values, eq->saved, eq->slot_count);
            step /= 4;
        }
    }
    return lambda == 1;
}

static void improve_guesses(Equations *eq)
{
    arena_reset(eq->scratch);
    const double *starts = ARENA_COPY(eq->scratch, double, eq->values, eq->slot_count);
    bool was_muted = eq->is_muted;
    eq->is_muted = true;
    if (!follow_homotopy(eq))
        copy_doubles(eq->values, starts, eq->slot_count);
    eq->is_muted = was_muted;
    eq->values[eq->sources->homotopy] = 1;
}

bool initial_solve(Equations *eq)
{
    if (eq->sources->homotopy != NO_INDEX && eq->mode->plan->loops.count > 0)
        improve_guesses(eq);
    eq->reinits.count = 0;
    if (!solve(eq))
        return false;
    reinits_apply(eq);
    return equations_check_finite(eq) &&
           equations_evaluate(eq, AT_EXACT_EVENT, eq->mode->plan->check_start);
}
