/* Pseudo-transient continuation (Kelley and Keyes, SIAM J. Numer. Anal. 35, 1998).
 *
 * To solve f(x) = 0 for a model x' = f(x), it takes implicit Euler steps
 *
 *     f(x) = (x - previous) / h
 *
 * while the time stands still. A short step is easy to solve, and follows the model's own motion,
 * which stays where its equations are defined. Each success lengthens the step, until it is
 * Newton's method for the steady state. There is no error control, since only the end of the way
 * matters. */
#include "runtime/equations/pseudo_time.h"

/* The first step changes no state by more than this share. A far shorter one would drown the
 * derivatives in the rounding errors of the difference quotient. */
static const double FIRST_CHANGE = 1e-2;

/* The longest step exceeds even the time constants of the ground. */
static const double SHORTEST_STEP = 1e-12;
static const double LONGEST_STEP = 1e12;
static const double STEP_GROWTH = 4;

enum {
    MOST_STEPS = 500, /* a model that has no steady state would go on for ever */

    /* Simplified equations are meant to be easy to solve, and the actual ones are tried next. So
     * their way is left once its failures have undone half the growth that is to be made. */
    MOST_SIMPLIFIED_FAILURES = 10
};

static void set_step(Equations *eq, double step)
{
    eq->values[eq->mode->plan->steady_start.rate] = 1 / step;
}

static bool solve_step(Equations *eq, double step)
{
    set_step(eq, step);
    return equations_evaluate(eq, AT_EXACT_EVENT, eq->mode->plan->initialize);
}

bool pseudo_time_begin(Equations *eq)
{
    set_step(eq, SHORTEST_STEP);
    return equations_evaluate(eq, AT_TRIAL, eq->mode->plan->steady_start.save);
}

static double first_step(const Equations *eq)
{
    double step = LONGEST_STEP;
    for (uint32_t i = 0; i < eq->mode->state_count; i++) {
        double nominal = state_nominal(eq, i);
        double size = fabs(*state_value(eq, i)) + (nominal > 0 ? nominal : 1);
        step = lesser(step, FIRST_CHANGE * size / fabs(*state_derivative(eq, i)));
    }
    return greater(step, SHORTEST_STEP);
}

bool pseudo_time_follow(Equations *eq, bool is_simplified)
{
    double step = first_step(eq);
    int failures = 0;
    if (is_simplified)
        eq->values[eq->sources->homotopy] = 0;
    for (int i = 0; i < MOST_STEPS && step >= SHORTEST_STEP && !eq->is_halted; i++) {
        if (!pseudo_time_begin(eq))
            return false;
        if (step > LONGEST_STEP)
            return true;
        copy_doubles(eq->saved, eq->values, eq->slot_count);
        if (solve_step(eq, step)) {
            step *= STEP_GROWTH;
        } else if (is_simplified && ++failures == MOST_SIMPLIFIED_FAILURES) {
            return false;
        } else {
            copy_doubles(eq->values, eq->saved, eq->slot_count);
            step /= STEP_GROWTH * STEP_GROWTH;
        }
    }
    return false;
}
