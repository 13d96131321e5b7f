/* What is tried when Newton's method gets nowhere from the guess, or to a solution that makes no
 * sense. */
#include "numerics/nonlinear/newton.h"

#include "numerics/doubles.h"

enum {
    LARGEST_DESCENT = 200, /* its steps are dense */
    MOST_DESCENTS = 60
};

/* Levenberg-Marquardt's, on a Jacobian whose largest entries are 1: the first, the factor by which
 * it changes, and the one at which no step is left. */
static const double FIRST_RESTRAINT = 1e-2;
static const double RESTRAINT_FACTOR = 8;
static const double MOST_RESTRAINT = 1e10;

/* How far the scattered guesses lie, in the unknowns' scales. */
static const double DISTANCES[] = {1e-3, 0.1, 1, -0.1, -1, 10, -10, 1e2, 1e3, 1e5, -1e2};

static double squared_error(const Newton *newton, const Iterate *iterate)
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

/* J'J + restraint I. `work` is any vector of the right size. */
static void form_normal_matrix(const SparseMatrix *matrix, double restraint, DenseLu *normal,
                               double *work)
{
    SparsityPattern pattern = matrix->pattern;
    for (uint32_t j = 0; j < pattern.size; j++) {
        memset(work, 0, pattern.size * sizeof *work);
        for (uint32_t entry = pattern.starts[j]; entry < pattern.starts[j + 1]; entry++)
            work[pattern.rows[entry]] = matrix->values[entry];
        for (uint32_t i = 0; i < pattern.size; i++)
            dense_column(normal, j)[i] = column_product(matrix, i, work) + (i == j ? restraint : 0);
    }
}

static bool try_restrained_step(Newton *newton, double restraint, DenseLu *normal)
{
    Iterate *at = &newton->at, *trial = &newton->trial;
    double *work = trial->residuals, *step = trial->correction;
    form_normal_matrix(&newton->matrix, restraint, normal, work);
    if (dense_factor(normal) == 0)
        return false;
    for (uint32_t i = 0; i < newton->size; i++)
        work[i] = -at->residuals[i] * newton->row_scales[i];
    for (uint32_t i = 0; i < newton->size; i++)
        step[i] = column_product(&newton->matrix, i, work);
    dense_solve(normal, step);
    for (uint32_t i = 0; i < newton->size; i++)
        trial->unknowns[i] = at->unknowns[i] + step[i] * newton->column_scales[i];
    return newton_evaluate(newton, trial) &&
           squared_error(newton, trial) < squared_error(newton, at);
}

/* Levenberg-Marquardt: a singular Jacobian on the way does not stop it. */
static void descend(Newton *newton, Arena *scratch)
{
    DenseLu normal = dense_new(scratch, newton->size);
    double restraint = FIRST_RESTRAINT;
    for (int turn = 0; turn < MOST_DESCENTS && newton_linearize(newton); turn++) {
        while (!try_restrained_step(newton, restraint, &normal))
            if ((restraint *= RESTRAINT_FACTOR) > MOST_RESTRAINT)
                return;
        newton_move(newton);
        restraint /= RESTRAINT_FACTOR;
    }
}

static bool solve_afresh(Newton *newton)
{
    newton->jacobian = JACOBIAN_NONE;
    return newton_solve(newton);
}

/* Each unknown moves by another share, since symmetry is often what makes a guess singular. */
static void scatter(Newton *newton, const double *guess, double distance)
{
    const double golden = 0.6180339887498949;
    for (uint32_t i = 0; i < newton->size; i++) {
        double scale = fabs(guess[i]) + (newton->nominals[i] > 0 ? newton->nominals[i] : 1);
        newton->at.unknowns[i] = guess[i] + distance * scale * (0.5 + fmod(golden * (i + 1), 1));
    }
}

bool newton_search(Newton *newton, Arena *scratch)
{
    const double *guess = ARENA_COPY(scratch, double, newton->guess, newton->size);
    copy_doubles(newton->at.unknowns, guess, newton->size);
    if (newton->size <= LARGEST_DESCENT && newton_evaluate(newton, &newton->at))
        descend(newton, scratch);
    const double *closest = ARENA_COPY(scratch, double, newton->at.unknowns, newton->size);
    if (solve_afresh(newton))
        return true;
    for (size_t i = 0; i < COUNT_OF(DISTANCES); i++) {
        scatter(newton, guess, DISTANCES[i]);
        if (solve_afresh(newton))
            return true;
    }
    copy_doubles(newton->at.unknowns, closest, newton->size);
    return false;
}

bool newton_search_plausible(Newton *newton, Arena *scratch)
{
    const double *guess = ARENA_COPY(scratch, double, newton->guess, newton->size);
    const double *found = ARENA_COPY(scratch, double, newton->at.unknowns, newton->size);
    double peak = newton->peak; /* the solutions that are passed over must not set the scale */
    for (size_t i = 0; i < COUNT_OF(DISTANCES); i++) {
        scatter(newton, guess, DISTANCES[i]);
        if (solve_afresh(newton) && newton->system->is_plausible(newton->system))
            return true;
        newton->peak = peak;
    }
    copy_doubles(newton->at.unknowns, found, newton->size);
    return solve_afresh(newton);
}
