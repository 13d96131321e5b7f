/* The search for a solution when Newton's method fails from the guess, or finds an implausible
 * one.
 *
 * The first remedy is the Levenberg-Marquardt method (Nocedal and Wright, "Numerical
 * Optimization", section 10.3). It reduces the sum of the squared residuals by steps dx with
 *
 *     (J'J + mu I) dx = -J'F,
 *
 * where J and F are equilibrated as in newton.c. A small damping parameter mu gives Newton's
 * step, and a large one gives a short step of steepest descent. The matrix is regular for any
 * positive mu, so a singular Jacobian does not stop the method. It may end in a local minimum
 * that is no solution, so Newton's method is run from its result and decides.
 *
 * The second remedy is to run Newton's method from a fixed list of other guesses (multistart).
 * For one unknown, the last remedy is bisection between two of those guesses whose residuals differ
 * in sign. That also works across a flat stretch, such as the temperature of a boiling fluid as a
 * function of its enthalpy. None of these is sure to find a solution that exists. */
#include "numerics/nonlinear/newton.h"

#include "base/verify.h"
#include "numerics/doubles.h"

enum {
    MAX_MARQUARDT_SIZE = 200,     /* the normal equations are dense, and take O(n^3) time */
    MAX_MARQUARDT_ITERATIONS = 60 /* it only has to come near enough for Newton's method */
};

/* The damping parameter is relative to a Jacobian whose largest entries are 1. It starts small,
 * so that the first step is nearly Newton's. It grows after a rejected step and shrinks after an
 * accepted one. Beyond its maximum, the steps are too short to matter. */
static const double INITIAL_DAMPING = 1e-2;
static const double DAMPING_GROWTH = 8;
static const double MAX_DAMPING = 1e10;

/* How far the other guesses lie from the original one, in units of each unknown's scale. The
 * near ones come first, so that a solution near the original guess is preferred. */
static const double GUESS_DISTANCES[] = {1e-3, 0.1, 1, -0.1, -1, 10, -10, 1e2, 1e3, 1e5, -1e2};

static double sum_of_squares(const Newton *newton, const NewtonIterate *iterate)
{
    double sum = 0;
    for (uint32_t row = 0; row < newton->size; row++) {
        double scaled = iterate->residuals[row] * newton->row_scales[row];
        sum += scaled * scaled;
    }
    return sum;
}

static double column_product(const SparseMatrix *matrix, uint32_t column, const double *vector)
{
    SparsityPattern pattern = matrix->pattern;
    double sum = 0;
    for (uint32_t entry = pattern.starts[column]; entry < pattern.starts[column + 1]; entry++)
        sum += matrix->values[entry] * vector[pattern.rows[entry]];
    return sum;
}

/* Sets `normal` to J'J + damping I. `work` has room for one column. */
static void form_normal_matrix(const SparseMatrix *matrix, double damping, DenseLu *normal,
                               double *work)
{
    SparsityPattern pattern = matrix->pattern;
    for (uint32_t j = 0; j < pattern.size; j++) {
        memset(work, 0, pattern.size * sizeof *work);
        for (uint32_t entry = pattern.starts[j]; entry < pattern.starts[j + 1]; entry++)
            work[pattern.rows[entry]] = matrix->values[entry];
        for (uint32_t i = 0; i < pattern.size; i++)
            dense_column(normal, j)[i] = column_product(matrix, i, work) + (i == j ? damping : 0);
    }
}

/* Computes the trial iterate, and tells whether it reduces the sum of squares. */
static bool try_marquardt_step(Newton *newton, double damping, DenseLu *normal)
{
    NewtonIterate *current = &newton->current, *trial = &newton->trial;
    double *work = trial->residuals, *step = trial->correction;
    form_normal_matrix(&newton->matrix, damping, normal, work);
    if (dense_factor(normal) == 0)
        return false;
    for (uint32_t i = 0; i < newton->size; i++)
        work[i] = -current->residuals[i] * newton->row_scales[i];
    for (uint32_t i = 0; i < newton->size; i++)
        step[i] = column_product(&newton->matrix, i, work);
    dense_solve(normal, step);
    for (uint32_t i = 0; i < newton->size; i++)
        trial->unknowns[i] = current->unknowns[i] + step[i] * newton->column_scales[i];
    return newton_evaluate(newton, trial) &&
           sum_of_squares(newton, trial) < sum_of_squares(newton, current);
}

static void levenberg_marquardt(Newton *newton, Arena *scratch)
{
    DenseLu normal = dense_new(scratch, newton->size);
    double damping = INITIAL_DAMPING;
    for (int iteration = 0; iteration < MAX_MARQUARDT_ITERATIONS && newton_compute_jacobian(newton);
         iteration++) {
        while (!try_marquardt_step(newton, damping, &normal))
            if ((damping *= DAMPING_GROWTH) > MAX_DAMPING)
                return;
        newton_accept_trial(newton);
        damping /= DAMPING_GROWTH;
    }
}

static bool solve_with_fresh_jacobian(Newton *newton)
{
    newton->jacobian_state = JACOBIAN_NONE;
    return newton_solve(newton);
}

/* Each unknown moves by a different amount, because it is often a symmetry that makes the
 * Jacobian singular at a guess. The fractional parts of the multiples of the golden ratio never
 * repeat. */
static void perturb_guess(Newton *newton, const double *guess, double distance)
{
    const double golden_ratio = 0.6180339887498949;
    for (uint32_t i = 0; i < newton->size; i++) {
        double scale = fabs(guess[i]) + (newton->nominals[i] > 0 ? newton->nominals[i] : 1);
        newton->current.unknowns[i] =
            guess[i] + distance * scale * (0.5 + fmod(golden_ratio * (i + 1), 1));
    }
}

/* Gives the residual of a single equation at x, or NaN. */
static double residual_at(Newton *newton, double x)
{
    newton->current.unknowns[0] = x;
    return newton_evaluate(newton, &newton->current) ? newton->current.residuals[0] : NAN;
}

/* The sign may change at a jump or a pole too, so Newton's method has the last word. */
static bool bisect(Newton *newton, double from, double to)
{
    double first = residual_at(newton, from);
    if (!(first * residual_at(newton, to) < 0))
        return false;
    for (int i = 0; i < DBL_MANT_DIG; i++) {
        double middle = from / 2 + to / 2;
        *(first * residual_at(newton, middle) > 0 ? &from : &to) = middle;
    }
    return solve_with_fresh_jacobian(newton);
}

bool newton_search(Newton *newton, Arena *scratch)
{
    const double *guess = ARENA_COPY(scratch, double, newton->guess, newton->size);
    copy_doubles(newton->current.unknowns, guess, newton->size);
    if (newton->size <= MAX_MARQUARDT_SIZE && newton_evaluate(newton, &newton->current))
        levenberg_marquardt(newton, scratch);
    const double *closest = ARENA_COPY(scratch, double, newton->current.unknowns, newton->size);
    if (solve_with_fresh_jacobian(newton))
        return true;
    for (size_t i = 0; i < COUNT_OF(GUESS_DISTANCES); i++) {
        perturb_guess(newton, guess, GUESS_DISTANCES[i]);
        if (solve_with_fresh_jacobian(newton))
            return true;
    }
    for (size_t i = 0; i < COUNT_OF(GUESS_DISTANCES) && newton->size == 1; i++) {
        perturb_guess(newton, guess, GUESS_DISTANCES[i]);
        if (bisect(newton, guess[0], newton->current.unknowns[0]))
            return true;
    }
    copy_doubles(newton->current.unknowns, closest, newton->size);
    return false;
}

bool newton_search_plausible(Newton *newton, Arena *scratch)
{
    const double *guess = ARENA_COPY(scratch, double, newton->guess, newton->size);
    assert(newton->system->is_plausible);
    const double *found = ARENA_COPY(scratch, double, newton->current.unknowns, newton->size);
    double peak_magnitude = newton->peak_magnitude; /* rejected solutions must not set the scale */
    for (size_t i = 0; i < COUNT_OF(GUESS_DISTANCES); i++) {
        perturb_guess(newton, guess, GUESS_DISTANCES[i]);
        if (solve_with_fresh_jacobian(newton) && newton->system->is_plausible(newton->system))
            return true;
        newton->peak_magnitude = peak_magnitude;
    }
    copy_doubles(newton->current.unknowns, found, newton->size);
    return solve_with_fresh_jacobian(newton);
}
