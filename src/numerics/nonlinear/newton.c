/* The damped Newton method for F(x) = 0, and its Jacobian J.
 *
 * Each iteration solves J dx = -F(x) for the correction dx, and tries the point x + lambda dx,
 * first with the damping factor lambda = 1. The step is accepted if the correction at the new
 * point, computed with the same J, is smaller than dx by a sufficient factor. This is the
 * natural monotonicity test of Deuflhard, "Newton Methods for Nonlinear Problems", section 3.3.
 * Unlike a test on the residuals, it does not depend on how the equations are scaled.
 * Corrections are measured in the maximum norm, each relative to the scale |x_i| + nominal_i of
 * its unknown.
 *
 * A long step can pass that test by chance, far from the guess, as it does on a cosine whose slope
 * is nearly zero. So a step that moves an unknown by more than its nominal value is taken whole
 * only if F proves almost linear along it. Otherwise it ends at the first minimum of the
 * correction.
 *
 * The factors of J are reused across iterations and across solves for as long as the iteration
 * converges fast with them (the simplified Newton method). A Jacobian is called fresh if it was
 * computed at the current iterate, and stale otherwise. A step is damped only with a fresh one.
 *
 * newton_jacobian.c computes and factors J.
 *
 * A linear system takes the same path. Its first step solves it, and any further steps are
 * iterative refinement.
 *
 * The method is local: it finds the solution to which the guess leads, or none. newton_search.c
 * looks further. */
#include "numerics/nonlinear/newton.h"

#include "base/verify.h"
#include "numerics/doubles.h"

enum {
    /* Convergence is only linear at a multiple root or far up an exponential. */
    MAX_ITERATIONS = 200,

    /* When a stale Jacobian has failed in the first iteration, it probably will in the next solves
     * too. So about this many of them begin with a fresh one. */
    SOLVES_WITHOUT_REUSE = 16,

    FEWEST_FOR_VECTORS = 8
};

/* These bound the norm of the correction. Integrators take differences of solutions, so the
 * tolerance is close to the rounding error. The looser bounds apply when rounding errors stop
 * the iteration from making progress before it gets there. */
static const double TOLERANCE = 1e-12;
static const double STAGNATION_TOLERANCE = 1e-8;
static const double NOISE_TOLERANCE = 1e-6;
static const double LINEAR_STAGNATION_TOLERANCE = 1e-4;

/* A residual that is this small, relative to the terms of its equation, is rounding error. */
static const double RESIDUAL_ROUNDING = 16 * DBL_EPSILON;

/* A step that is still not accepted with this damping factor shows that the correction leads
 * nowhere. */
static const double MIN_DAMPING = 1e-10;

/* A full step is accepted if it shrinks the correction to this fraction. A stale Jacobian has to
 * do better, because a fresh one could be had instead. */
static const double FRESH_CONTRACTION = 0.75;
static const double STALE_CONTRACTION = 0.25;

/* A step that shrinks the correction to this fraction shows that F is almost linear along it. */
static const double LINEAR_CONTRACTION = 1e-3;

/* The search for the first minimum along a long step goes this many times further at each point. */
static const double SEARCH_GROWTH = 4;

/* This becomes the default nominal value once a solution has been zero apart from rounding
 * errors. */
static const double NOMINAL_OF_ZERO = 1e-3;

static NewtonIterate new_iterate(Arena *arena, uint32_t size)
{
    return (NewtonIterate){.unknowns = ARENA_ARRAY(arena, double, size),
                           .residuals = ARENA_ARRAY(arena, double, size),
                           .correction = ARENA_ARRAY(arena, double, size)};
}

Newton *newton_new(Arena *arena, NonlinearSystem *system)
{
    uint32_t size = system->pattern.size;
    Newton *newton = ARENA_NEW(arena, Newton);
    *newton = (Newton){.current = new_iterate(arena, size),
                       .nominals = ARENA_ARRAY(arena, double, size),
                       .system = system,
                       .size = size,
                       .colouring = pattern_colour(arena, system->pattern),
                       .matrix = matrix_new(arena, system->pattern),
                       .row_scales = ARENA_ARRAY(arena, double, size),
                       .column_scales = ARENA_ARRAY(arena, double, size),
                       .trial = new_iterate(arena, size),
                       .increments = ARENA_ARRAY(arena, double, size),
                       .guess = ARENA_ARRAY(arena, double, size)};
    return newton;
}

bool newton_evaluate_at(Newton *newton, const double *unknowns, double *residuals)
{
    newton->is_evaluated = unknowns == newton->current.unknowns;
    return newton->system->residuals(newton->system, unknowns, residuals) &&
           all_finite(residuals, newton->size);
}

bool newton_evaluate(Newton *newton, NewtonIterate *iterate)
{
    return newton_evaluate_at(newton, iterate->unknowns, iterate->residuals);
}

bool newton_ensure_evaluated(Newton *newton)
{
    return newton->is_evaluated || newton_evaluate(newton, &newton->current);
}

/* Scales */

/* The default nominal value is the largest magnitude that the unknowns have had, but at most 1.
 * A system whose unknowns are all tiny is therefore still solved to full relative accuracy. */
static void update_default_nominal(Newton *newton)
{
    double reached =
        greater(newton->peak_magnitude, largest_magnitude(newton->current.unknowns, newton->size));
    newton->default_nominal = lesser(reached, 1);
}

static double scale_with_default(const Newton *newton, uint32_t unknown, double default_nominal)
{
    double nominal = newton->nominals[unknown];
    return fabs(newton->current.unknowns[unknown]) + (nominal > 0 ? nominal : default_nominal);
}

double newton_unit(const Newton *newton, uint32_t unknown)
{
    if (newton->nominals[unknown] > 0)
        return newton->nominals[unknown];
    return newton->default_nominal > 0 ? newton->default_nominal : 1;
}

/* The same as the loop in norm_with_default, for the first `count` unknowns and four at a time. */
FOR_WIDE_VECTORS static double wide_norm(const Newton *newton, const double *correction,
                                         double default_nominal, uint32_t count)
{
    const DoubleQuad fallback = (DoubleQuad){0} + default_nominal;
    DoubleQuad norms = {0};
    for (uint32_t i = 0; i < count; i += 4) {
        DoubleQuad nominals = *(const DoubleQuad *)(newton->nominals + i);
        DoubleQuad scales = QUAD_ABS(*(const DoubleQuad *)(newton->current.unknowns + i)) +
                            QUAD_CHOOSE(nominals > 0, nominals, fallback);
        DoubleQuad shares = QUAD_ABS(*(const DoubleQuad *)(correction + i)) / scales;
        norms = QUAD_CHOOSE(shares > norms, shares, norms);
    }
    return greater(greater(norms[0], norms[1]), greater(norms[2], norms[3]));
}

static double norm_with_default(const Newton *newton, const NewtonIterate *iterate,
                                double default_nominal)
{
    uint32_t wide = newton->size < FEWEST_FOR_VECTORS ? 0 : newton->size / 4 * 4;
    double norm = wide ? wide_norm(newton, iterate->correction, default_nominal, wide) : 0;
    for (uint32_t i = wide; i < newton->size; i++)
        norm = greater(norm, fabs(iterate->correction[i]) /
                                 scale_with_default(newton, i, default_nominal));
    return norm;
}

/* While all the unknowns have only been zero, their scale is unknown and no correction counts as
 * small. */
static double correction_norm(const Newton *newton, const NewtonIterate *iterate)
{
    return norm_with_default(newton, iterate, greater(newton->default_nominal, TINY_MAGNITUDE));
}

/* The iteration */

void newton_accept_trial(Newton *newton)
{
    NewtonIterate previous = newton->current;
    newton->current = newton->trial;
    newton->trial = previous;
    newton->is_evaluated = true;
    newton->is_jacobian_fresh = false;
    update_default_nominal(newton);
}

/* Tells whether the step has solved a linear system up to rounding errors, which no further step
 * can remove. Each residual has to be negligible beside its value before the step, or beside the
 * terms of its equation. The row scales estimate those terms, unless all the residuals were far
 * smaller to begin with. */
static bool is_trial_exact(const Newton *newton)
{
    const double *before = newton->current.residuals, *after = newton->trial.residuals;
    double largest = 0;
    for (uint32_t i = 0; i < newton->size; i++)
        largest = greater(largest, fabs(before[i]) * newton->row_scales[i]);
    for (uint32_t i = 0; i < newton->size; i++)
        if (fabs(after[i]) > RESIDUAL_ROUNDING * fabs(before[i]) &&
            fabs(after[i]) * newton->row_scales[i] > RESIDUAL_ROUNDING * lesser(largest, 1))
            return false;
    return true;
}

/* Evaluates the trial iterate x + damping dx, and returns the norm of its correction. Returns
 * infinity if the trial iterate lies outside the domain. */
static double try_step(Newton *newton, double damping)
{
    NewtonIterate *current = &newton->current, *trial = &newton->trial;
    add_multiple(trial->unknowns, current->unknowns, damping, current->correction, newton->size);
    if (!newton_evaluate(newton, trial)) {
        newton->has_left_domain = true;
        return INFINITY;
    }
    if (newton->system->is_linear && newton->jacobian_state == JACOBIAN_REGULAR &&
        is_trial_exact(newton)) {
        memset(trial->correction, 0, newton->size * sizeof(double));
        trial->inconsistency = 0;
        return 0;
    }
    return newton_compute_correction(newton, trial) ? correction_norm(newton, trial) : INFINITY;
}

/* Reduces the damping factor until the step passes Deuflhard's restricted monotonicity test. The
 * factor is halved at first, and falls faster once it is small. */
static bool take_damped_step(Newton *newton, double norm, double longest)
{
    newton->contraction = 1;
    for (double damping = longest / 2; damping >= MIN_DAMPING * longest;) {
        if (try_step(newton, damping) <= (1 - damping / 4) * norm) {
            newton_accept_trial(newton);
            return true;
        }
        damping *= damping > 0.05 ? 0.5 : 0.25;
    }
    return false;
}

/* The damping factor with which no unknown moves by more than its unit. */
static double unit_damping(const Newton *newton)
{
    double length = 1;
    for (uint32_t i = 0; i < newton->size; i++)
        length = greater(length, fabs(newton->current.correction[i]) / newton_unit(newton, i));
    return 1 / length;
}

/* Returns the damping factor, from `shortest` up to 1, beyond which the correction first grows. Its
 * norm at 0 is `norm`, and at 1 it is `last_norm`. Returns 0 if it grows from the beginning. */
static double first_minimum(Newton *newton, double norm, double last_norm, double shortest)
{
    double best = 0, least = norm, noise = STAGNATION_TOLERANCE * norm;
    for (double damping = shortest; best < 1; damping = lesser(SEARCH_GROWTH * damping, 1)) {
        double next = damping < 1 ? try_step(newton, damping) : last_norm;
        if (next > least + noise)
            break;
        best = damping;
        least = next;
    }
    return least < norm ? best : 0;
}

/* Takes a step with a fresh Jacobian whose full length is too long to be trusted. */
static bool take_long_step(Newton *newton, double norm, double next_norm)
{
    double shortest = unit_damping(newton);
    double damping = first_minimum(newton, norm, next_norm, shortest);
    if (damping == 0)
        return take_damped_step(newton, norm, shortest);
    if (damping == 1 && next_norm > FRESH_CONTRACTION * norm)
        return take_damped_step(newton, norm, 1);
    newton->contraction = greater(newton->contraction, damping < 1 ? 1 : next_norm / norm);
    if (isinf(try_step(newton, damping)))
        return false;
    newton_accept_trial(newton);
    return true;
}

static bool is_too_long(const Newton *newton, double norm, double rate)
{
    return !newton->system->is_linear && rate > LINEAR_CONTRACTION && norm > STAGNATION_TOLERANCE &&
           unit_damping(newton) < 1;
}

/* Tells whether the iterations that remain at this rate of contraction cost more than a fresh
 * Jacobian. */
static bool is_too_slow(const Newton *newton, double norm, double rate)
{
    /* The cost is counted in iterations. It is lower for a linear system, because a fresh
     * Jacobian ends that iteration at once, and one colour takes less work than one iteration. */
    uint32_t jacobian_cost =
        newton->system->is_linear ? newton->colouring.count / 2 : newton->colouring.count + 2;
    for (uint32_t i = 0; i < jacobian_cost && norm > TOLERANCE; i++)
        norm *= rate;
    return norm > TOLERANCE;
}

/* Where the slope is infinite, as that of a square root is at zero, any residual gives a tiny
 * correction. The residual of a true solution there is far smaller than that a short way back. */
static bool is_stopped_by_domain(Newton *newton)
{
    const double short_way = 1e-4, far_smaller = 1e-3;
    if (!newton->has_left_domain)
        return false;
    if (isfinite(try_step(newton, 1))) {
        newton->has_left_domain =
            norm_with_default(newton, &newton->current, DBL_MIN) > STAGNATION_TOLERANCE;
        return false;
    }
    double back = try_step(newton, -short_way / norm_with_default(newton, &newton->current, 1));
    return correction_norm(newton, &newton->current) > far_smaller * back;
}

/* Ends the iteration at the current iterate, which is a solution unless the equations are
 * inconsistent or their solution would lie outside the domain. */
static bool accept_solution(Newton *newton)
{
    return newton->current.inconsistency <= STAGNATION_TOLERANCE && !is_stopped_by_domain(newton) &&
           newton_ensure_evaluated(newton);
}

/* A solution that is zero apart from rounding errors never meets a relative tolerance. It is
 * accepted by an absolute one, and later solves get a nominal value. */
static bool accept_zero_solution(Newton *newton)
{
    if (norm_with_default(newton, &newton->current, 1) > TOLERANCE || !accept_solution(newton))
        return false;
    newton->peak_magnitude = greater(newton->peak_magnitude, NOMINAL_OF_ZERO);
    return true;
}

/* Whether both the correction and the residuals are within the rounding error of a value that the
 * system has computed on its way. */
static bool is_lost_in_inner_values(const Newton *newton)
{
    const NonlinearSystem *system = newton->system;
    double rounding =
        system->inner_magnitude ? RESIDUAL_ROUNDING * system->inner_magnitude(system) : 0;
    return largest_magnitude(newton->current.correction, newton->size) <= rounding &&
           largest_magnitude(newton->current.residuals, newton->size) <= rounding;
}

/* The iteration gets no further. That may be due to the rounding errors of large terms. */
static bool accept_noisy_solution(Newton *newton)
{
    return !newton->refuses_noise && accept_solution(newton) &&
           (correction_norm(newton, &newton->current) <= NOISE_TOLERANCE ||
            is_lost_in_inner_values(newton));
}

/* A tiny correction says little where the Jacobian is huge, as that of a closed valve is: the other
 * variables of the system may still be far off, and a difference quotient would miss their change.
 * So residuals that exceed those of the latest solution are always worth a step. */
static bool has_residual_grown(const Newton *newton)
{
    return largest_magnitude(newton->current.residuals, newton->size) > newton->solved_residual;
}

/* An unknown that is far below its nominal value, as a concentration may be, has to be accurate
 * relative to its own magnitude too, as far as rounding allows. A guess alone does not show that
 * limit, since the solution may have decayed far below it. */
static bool has_converged(const Newton *newton, double norm, bool has_stepped)
{
    if (!(norm <= TOLERANCE) || newton->system->is_linear)
        return norm <= TOLERANCE && has_stepped;
    if (has_stepped ? norm <= DBL_EPSILON : has_residual_grown(newton))
        return has_stepped;
    return norm_with_default(newton, &newton->current, DBL_MIN) <= STAGNATION_TOLERANCE;
}

/* How large the correction may be when a fresh Jacobian no longer reduces it. One step solves a
 * linear system whose matrix is exact and well conditioned. What is left then is the rounding error
 * of the residuals, even if it exceeds a solution that is the difference of huge terms. */
static double stagnation_tolerance(const Newton *newton, double next_norm)
{
    if (!newton->system->is_linear)
        return STAGNATION_TOLERANCE;
    bool is_reliable =
        newton->system->directional_derivative && newton->smallest_pivot > sqrt(DBL_EPSILON);
    return is_reliable && isfinite(next_norm) ? INFINITY : LINEAR_STAGNATION_TOLERANCE;
}

/* A tiny correction may remove a large residual, as that of the flow through a valve that is almost
 * closed. So the iteration has not stagnated while its residuals fall, even if the next correction,
 * of other unknowns, is no smaller. */
static bool is_polishing(const Newton *newton, double next_norm)
{
    return next_norm <= STAGNATION_TOLERANCE &&
           largest_magnitude(newton->trial.residuals, newton->size) <
               LINEAR_CONTRACTION * largest_magnitude(newton->current.residuals, newton->size);
}

/* Iterates from the current iterate, whose correction is known. A linear system always takes at
 * least one step, so that even a tiny solution is not mistaken for zero. */
static bool run_iteration(Newton *newton)
{
    assert(newton->jacobian_state != JACOBIAN_NONE);
    double norm = correction_norm(newton, &newton->current);
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        if (has_converged(newton, norm, iteration > 0))
            return accept_solution(newton);
        double next_norm = try_step(newton, 1), rate = next_norm / norm;
        if (newton->is_jacobian_fresh && is_too_long(newton, norm, rate)) {
            if (!take_long_step(newton, norm, next_norm))
                break;
        } else if (next_norm <=
                   norm * (newton->is_jacobian_fresh ? FRESH_CONTRACTION : STALE_CONTRACTION)) {
            if (newton->is_jacobian_fresh && norm > STAGNATION_TOLERANCE)
                newton->contraction = greater(newton->contraction, rate);
            newton_accept_trial(newton);
            norm = next_norm > 0 ? correction_norm(newton, &newton->current) : 0;
            if (!is_too_slow(newton, norm, rate))
                continue;
        } else if (is_polishing(newton, next_norm)) {
            newton_accept_trial(newton);
            norm = correction_norm(newton, &newton->current);
            continue;
        } else if (norm <= (newton->is_jacobian_fresh ? stagnation_tolerance(newton, next_norm)
                                                      : TOLERANCE) &&
                   !is_stopped_by_domain(newton)) {
            return accept_solution(newton);
        } else if (newton->is_jacobian_fresh && !take_damped_step(newton, norm, 1)) {
            break;
        }
        if (iteration == 0 && !newton->solves_without_reuse)
            newton->solves_without_reuse = SOLVES_WITHOUT_REUSE;
        if (!newton_refresh_jacobian(newton))
            return false;
        norm = correction_norm(newton, &newton->current);
    }
    return accept_zero_solution(newton) || accept_noisy_solution(newton);
}

static bool solve_from_iterate(Newton *newton)
{
    update_default_nominal(newton);
    newton->is_jacobian_fresh = false;
    if (!newton_evaluate(newton, &newton->current))
        return false;
    if (newton->solves_without_reuse && --newton->solves_without_reuse)
        newton->jacobian_state = JACOBIAN_NONE;
    if (newton->jacobian_state == JACOBIAN_REGULAR &&
        newton_compute_correction(newton, &newton->current))
        return run_iteration(newton);
    if (!newton->system->is_linear &&
        largest_magnitude(newton->current.residuals, newton->size) == 0)
        return true;
    return newton_refresh_jacobian(newton) && run_iteration(newton);
}

/* The iteration only approaches a solution of zero. What is left has a random sign, which a
 * relation would follow, so zero itself is taken if it solves the system. */
static bool prefer_exact_zero(Newton *newton)
{
    double left = largest_magnitude(newton->current.unknowns, newton->size);
    if (left == 0 || left > TINY_MAGNITUDE)
        return true;
    NewtonIterate *trial = &newton->trial;
    memset(trial->unknowns, 0, newton->size * sizeof(double));
    if (newton_evaluate(newton, trial) && largest_magnitude(trial->residuals, newton->size) == 0)
        newton_accept_trial(newton);
    return newton_ensure_evaluated(newton);
}

static bool solve_nonlinear(Newton *newton)
{
    return solve_from_iterate(newton) && prefer_exact_zero(newton);
}

/* A regular linear system starts from zero, which makes the result independent of earlier ones
 * and keeps exact zeros exact. A singular one starts from the guess, which its free unknowns
 * keep. */
static bool solve_linear(Newton *newton)
{
    if (newton->jacobian_state != JACOBIAN_SINGULAR) {
        memset(newton->current.unknowns, 0, newton->size * sizeof(double));
        if (solve_from_iterate(newton) && newton->jacobian_state == JACOBIAN_REGULAR)
            return true;
        copy_doubles(newton->current.unknowns, newton->guess, newton->size);
    }
    return solve_from_iterate(newton);
}

bool newton_solve(Newton *newton)
{
    copy_doubles(newton->guess, newton->current.unknowns, newton->size);
    newton->contraction = 0;
    if (!(newton->system->is_linear ? solve_linear(newton) : solve_nonlinear(newton)))
        return false;
    newton->peak_magnitude = greater(newton->peak_magnitude, newton->default_nominal);
    newton->solved_residual = largest_magnitude(newton->current.residuals, newton->size);
    return true;
}

bool newton_solve_tangent(Newton *newton, double *change)
{
    if (largest_magnitude(change, newton->size) == 0)
        return true;
    if (!newton_refresh_jacobian(newton) || !newton_ensure_evaluated(newton))
        return false;
    NewtonIterate response = {.residuals = change, .correction = change};
    return newton_compute_correction(newton, &response);
}
