/* The damping follows Deuflhard, "Newton Methods for Nonlinear Problems", section 3.3: a step is
 * good if the correction after it is smaller, which no scaling of the equations can change. */
#include "numerics/nonlinear/newton.h"

#include "numerics/doubles.h"

enum {
    MOST_ITERATIONS = 200,
    DISTRUST = 16 /* solves, after an old Jacobian has failed at its first step */
};

/* Corrections, relative to the unknowns. Integrators take differences of solutions, so the aim is
 * close to rounding; the looser bounds serve where rounding stops the iteration short of it. */
static const double CONVERGED = 1e-12;
static const double STAGNANT = 1e-8;
static const double STAGNANT_LINEAR = 1e-4;

/* A residual this small, beside the terms of its equation, is rounding. */
static const double ROUNDING = 16 * DBL_EPSILON;

static const double LEAST_DAMPING = 1e-10;

/* Of the equilibrated Jacobian: some ten roundings. */
static const double NEGLIGIBLE_PIVOT = 2e-15;

/* A full step is taken if it shrinks the correction to this share. An old Jacobian must do better,
 * since a fresh one might. */
static const double FRESH_CONTRACTION = 0.75;
static const double STALE_CONTRACTION = 0.25;

/* The scale of a solution that is zero among rounding errors. */
static const double SCALE_OF_ZERO = 1e-3;

static Iterate new_iterate(Arena *arena, uint32_t size)
{
    return (Iterate){.unknowns = ARENA_ARRAY(arena, double, size),
                     .residuals = ARENA_ARRAY(arena, double, size),
                     .correction = ARENA_ARRAY(arena, double, size)};
}

Newton *newton_new(Arena *arena, NonlinearSystem *system)
{
    uint32_t size = system->pattern.size;
    Newton *newton = ARENA_NEW(arena, Newton);
    *newton = (Newton){.at = new_iterate(arena, size),
                       .nominals = ARENA_ARRAY(arena, double, size),
                       .system = system,
                       .size = size,
                       .colouring = pattern_colour(arena, system->pattern),
                       .matrix = matrix_new(arena, system->pattern),
                       .row_scales = ARENA_ARRAY(arena, double, size),
                       .column_scales = ARENA_ARRAY(arena, double, size),
                       .trial = new_iterate(arena, size),
                       .guess = ARENA_ARRAY(arena, double, size)};
    return newton;
}

bool newton_evaluate(Newton *newton, Iterate *iterate)
{
    newton->is_evaluated = iterate == &newton->at;
    return newton->system->residuals(newton->system, iterate->unknowns, iterate->residuals) &&
           all_finite(iterate->residuals, newton->size);
}

/* Scales */

static void update_scale(Newton *newton)
{
    double reached = greater(newton->peak, largest_magnitude(newton->at.unknowns, newton->size));
    newton->scale = lesser(reached, 1);
}

static double scale_given(const Newton *newton, uint32_t unknown, double otherwise)
{
    double nominal = newton->nominals[unknown];
    return fabs(newton->at.unknowns[unknown]) + (nominal > 0 ? nominal : otherwise);
}

double newton_scale(const Newton *newton, uint32_t unknown)
{
    return scale_given(newton, unknown, newton->scale > 0 ? newton->scale : 1);
}

static double size_given(const Newton *newton, const Iterate *iterate, double otherwise)
{
    double size = 0;
    for (uint32_t i = 0; i < newton->size; i++)
        size = greater(size, fabs(iterate->correction[i]) / scale_given(newton, i, otherwise));
    return size;
}

/* While all is zero nothing tells the scale, and no correction counts as small. */
static double correction_size(const Newton *newton, const Iterate *iterate)
{
    return size_given(newton, iterate, greater(newton->scale, INFINITESIMAL));
}

/* Corrections */

static bool find_correction(Newton *newton, Iterate *iterate)
{
    if (newton->size == 1 && newton->jacobian == JACOBIAN_REGULAR) { /* the matrix is 1 or -1 */
        double scales = newton->row_scales[0] * newton->column_scales[0];
        iterate->correction[0] = -iterate->residuals[0] * (scales * newton->matrix.values[0]);
        iterate->missed = 0;
        return isfinite(iterate->correction[0]);
    }
    for (uint32_t i = 0; i < newton->size; i++)
        iterate->correction[i] = -iterate->residuals[i] * newton->row_scales[i];
    iterate->missed = matrix_solve(&newton->matrix, iterate->correction);
    for (uint32_t i = 0; i < newton->size; i++)
        iterate->correction[i] *= newton->column_scales[i];
    return all_finite(iterate->correction, newton->size);
}

static bool refresh(Newton *newton)
{
    if (!newton_linearize(newton))
        return false;
    if (matrix_factor(&newton->matrix) > NEGLIGIBLE_PIVOT)
        newton->jacobian = JACOBIAN_REGULAR;
    else if (matrix_factor_deficient(&newton->matrix, 8 * NEGLIGIBLE_PIVOT))
        newton->jacobian = JACOBIAN_SINGULAR;
    newton->is_fresh = true;
    return newton->jacobian != JACOBIAN_NONE && find_correction(newton, &newton->at);
}

/* The iteration */

void newton_move(Newton *newton)
{
    Iterate left = newton->at;
    newton->at = newton->trial;
    newton->trial = left;
    newton->is_evaluated = true;
    newton->is_fresh = false;
    update_scale(newton);
}

/* Whether a step of a linear system has left only rounding, which no further step can remove. The
 * scales stand for the terms of an equation, unless all the residuals began far below them. */
static bool is_trial_exact(const Newton *newton)
{
    const double *before = newton->at.residuals, *after = newton->trial.residuals;
    double largest = 0;
    for (uint32_t i = 0; i < newton->size; i++)
        largest = greater(largest, fabs(before[i]) * newton->row_scales[i]);
    for (uint32_t i = 0; i < newton->size; i++)
        if (fabs(after[i]) > ROUNDING * fabs(before[i]) &&
            fabs(after[i]) * newton->row_scales[i] > ROUNDING * lesser(largest, 1))
            return false;
    return true;
}

/* The size of the correction that remains after a step; infinite if that leaves the domain. */
static double try_step(Newton *newton, double damping)
{
    Iterate *at = &newton->at, *trial = &newton->trial;
    for (uint32_t i = 0; i < newton->size; i++)
        trial->unknowns[i] = at->unknowns[i] + damping * at->correction[i];
    if (!newton_evaluate(newton, trial))
        return INFINITY;
    if (newton->system->is_linear && newton->jacobian == JACOBIAN_REGULAR &&
        is_trial_exact(newton)) {
        memset(trial->correction, 0, newton->size * sizeof(double));
        trial->missed = 0;
        return 0;
    }
    return find_correction(newton, trial) ? correction_size(newton, trial) : INFINITY;
}

static bool take_damped_step(Newton *newton, double size)
{
    for (double damping = 0.5; damping >= LEAST_DAMPING;) {
        if (try_step(newton, damping) <= (1 - damping / 4) * size) {
            newton_move(newton);
            return true;
        }
        damping *= damping > 0.05 ? 0.5 : 0.25;
    }
    return false;
}

/* Whether the steps that remain at this rate cost more than a new Jacobian. */
static bool is_too_slow(const Newton *newton, double size, double rate)
{
    /* A fresh Jacobian ends a linear system's iteration at once, and a colour costs less than a
     * step. */
    uint32_t price =
        newton->system->is_linear ? newton->colouring.count / 2 : newton->colouring.count + 2;
    for (uint32_t i = 0; i < price && size > CONVERGED; i++)
        size *= rate;
    return size > CONVERGED;
}

static bool settle_for_iterate(Newton *newton)
{
    return newton->at.missed <= STAGNANT && newton_return(newton);
}

/* A solution of zero among rounding errors has no scale of its own, and is given one. */
static bool settle_for_zero(Newton *newton)
{
    if (size_given(newton, &newton->at, 1) > CONVERGED || !settle_for_iterate(newton))
        return false;
    newton->peak = greater(newton->peak, SCALE_OF_ZERO);
    return true;
}

/* An unknown far below the scale, as a concentration may be, is refined as far as rounding lets it.
 */
static bool has_converged(const Newton *newton, double size)
{
    return size <= CONVERGED && (size <= DBL_EPSILON || newton->system->is_linear ||
                                 size_given(newton, &newton->at, DBL_MIN) <= STAGNANT);
}

static bool iterate(Newton *newton)
{
    double stagnant = newton->system->is_linear ? STAGNANT_LINEAR : STAGNANT;
    double size = correction_size(newton, &newton->at);
    for (int turn = 0; turn < MOST_ITERATIONS; turn++) {
        if (has_converged(newton, size) && (turn > 0 || !newton->system->is_linear))
            return settle_for_iterate(newton);
        double next = try_step(newton, 1), rate = next / size;
        if (next <= size * (newton->is_fresh ? FRESH_CONTRACTION : STALE_CONTRACTION)) {
            newton_move(newton);
            size = next > 0 ? correction_size(newton, &newton->at) : 0;
            if (!is_too_slow(newton, size, rate))
                continue;
        } else if (size <= (newton->is_fresh ? stagnant : CONVERGED)) {
            return settle_for_iterate(newton);
        } else if (newton->is_fresh && !take_damped_step(newton, size)) {
            break;
        }
        if (turn == 0 && !newton->distrusted)
            newton->distrusted = DISTRUST;
        if (!refresh(newton))
            return false;
        size = correction_size(newton, &newton->at);
    }
    return settle_for_zero(newton);
}

static bool solve_from_iterate(Newton *newton)
{
    update_scale(newton);
    newton->is_fresh = false;
    if (!newton_evaluate(newton, &newton->at))
        return false;
    if (newton->distrusted && --newton->distrusted)
        newton->jacobian = JACOBIAN_NONE;
    if (newton->jacobian == JACOBIAN_REGULAR && find_correction(newton, &newton->at))
        return iterate(newton);
    if (!newton->system->is_linear && largest_magnitude(newton->at.residuals, newton->size) == 0)
        return true;
    return refresh(newton) && iterate(newton);
}

/* Starting from zero makes the result independent of earlier ones, and keeps exact zeros exact. */
static bool solve_linear(Newton *newton)
{
    if (newton->jacobian != JACOBIAN_SINGULAR) {
        memset(newton->at.unknowns, 0, newton->size * sizeof(double));
        if (solve_from_iterate(newton) && newton->jacobian == JACOBIAN_REGULAR)
            return true;
        copy_doubles(newton->at.unknowns, newton->guess, newton->size);
    }
    return solve_from_iterate(newton);
}

bool newton_solve(Newton *newton)
{
    copy_doubles(newton->guess, newton->at.unknowns, newton->size);
    if (!(newton->system->is_linear ? solve_linear(newton) : solve_from_iterate(newton)))
        return false;
    newton->peak = greater(newton->peak, newton->scale);
    return true;
}

bool newton_solve_tangent(Newton *newton, double *change)
{
    if (largest_magnitude(change, newton->size) == 0)
        return true;
    if (!refresh(newton) || !newton_return(newton))
        return false;
    Iterate response = {.residuals = change, .correction = change};
    return find_correction(newton, &response);
}
