/* Steady states, also where the Jacobian J of f is singular.
 *
 * Where J is regular, Newton's method on f(x) = 0 is all that it takes. Otherwise the steady states
 * form a continuum, or there is none, for one of these reasons:
 *
 *   - A cyclic coordinate. f does not change along a vector n, so J n = 0, and the states in n only
 *     integrate other states, as positions do speeds. They may move along n at any rate. With n_p =
 * 1 for one of them, the motion relative to that is  g(x) = f(x) - n f_p(x).
 *   - A linear conservation law. Some vector l has l'g(x) = 0 for all x, so l'x never changes. With
 *     l_q = 1, the equation g_q = 0 follows from the others, and l'(x - start) = 0 takes its place.
 *     Since g_p is 0, this also holds each cyclic coordinate where it is.
 *   - A conservation law that is not linear. No equation for it is known, so x' = g(x) is
 * integrated from the start until it has settled, and Newton's method only refines the result.
 *
 * J may be singular at the start by accident, as that of v^2 is at 0. So n and l are computed at an
 * irregular point near the start, and count only if they also hold at a second one. */
#include "numerics/equilibrium.h"

#include "numerics/doubles.h"
#include "numerics/linear/null_space.h"
#include "numerics/ode/integrator.h"

enum {
    MOST_SETTLING_STEPS = 20000 /* a decay takes hundreds, and an oscillation any number */
};

/* The irregular points lie about this fraction of each state away from the start. */
static const double DISPLACEMENT = 1e-3;

/* A sum vanishes if it is this small against its terms. That is far above their rounding errors,
 * and far below what the displacement changes in a law that is not linear. */
static const double VANISHING = 1e-9;

typedef struct {
    NonlinearSystem equations;
    Ode ode;
    Arena *arena;
    AutonomousSystem *system;
    uint32_t size;
    const double *start;
    NullSpace cycles, laws; /* the vectors n and l */
    double *seed;
} EquilibriumSearch;

static double *new_vector(const EquilibriumSearch *search)
{
    return ARENA_ARRAY(search->arena, double, search->size);
}

/* The equations */

/* Turns f into g, or a column of the Jacobian of f into one of g. */
static void subtract_drift(const EquilibriumSearch *search, double *vector)
{
    VEC_EACH (cycle, search->cycles) {
        double rate = vector[cycle->pivot];
        for (uint32_t i = 0; i < search->size; i++)
            vector[i] -= cycle->elements[i] * rate;
    }
}

static bool compute_motion(const EquilibriumSearch *search, const double *states, double *motion)
{
    if (!search->system->derivatives(search->system, states, motion))
        return false;
    subtract_drift(search, motion);
    return true;
}

/* Puts l'(x - origin) in the place of each law. A NULL stands for the origin 0. */
static void impose_laws(const EquilibriumSearch *search, const double *x, const double *origin,
                        double *rows)
{
    VEC_EACH (law, search->laws) {
        rows[law->pivot] = 0;
        for (uint32_t i = 0; i < search->size; i++)
            rows[law->pivot] += law->elements[i] * (x[i] - (origin ? origin[i] : 0));
    }
}

static bool compute_residuals(NonlinearSystem *equations, const double *states, double *residuals)
{
    const EquilibriumSearch *search = (EquilibriumSearch *)equations;
    if (!compute_motion(search, states, residuals))
        return false;
    impose_laws(search, states, search->start, residuals);
    return true;
}

static bool sum_columns(NonlinearSystem *equations, Colour columns, double *sum)
{
    const EquilibriumSearch *search = (EquilibriumSearch *)equations;
    memset(search->seed, 0, search->size * sizeof *search->seed);
    VEC_EACH (column, columns)
        search->seed[*column] = 1;
    if (!search->system->jacobian_times(search->system, search->seed, sum))
        return false;
    subtract_drift(search, sum);
    impose_laws(search, search->seed, NULL, sum);
    return true;
}

/* Cyclic coordinates and linear conservation laws */

typedef struct {
    double *motion;
    double *jacobian; /* by columns */
} Linearisation;

/* The multiples of the golden ratio have no pattern that a model could share. */
static bool linearise_near_start(const EquilibriumSearch *search, uint32_t number,
                                 Linearisation *point)
{
    uint32_t size = search->size;
    double *states = new_vector(search);
    for (uint32_t i = 0; i < size; i++) {
        double irregular = 1 + fmod((1 + sqrt(5)) / 2 * (2 * i + number + 1), 1);
        double start = search->start[i];
        states[i] = start + DISPLACEMENT * irregular * (start != 0 ? start : DISPLACEMENT);
    }
    *point =
        (Linearisation){new_vector(search), ARENA_ARRAY(search->arena, double, (size_t)size *size)};
    bool is_valid = search->system->derivatives(search->system, states, point->motion);
    for (uint32_t j = 0; is_valid && j < size; j++) {
        double *column = point->jacobian + (size_t)j * size;
        memset(search->seed, 0, size * sizeof *search->seed);
        search->seed[j] = 1;
        is_valid = search->system->jacobian_times(search->system, search->seed, column) &&
                   all_finite(column, size);
    }
    return is_valid;
}

static bool is_orthogonal(const double *vector, const double *other, size_t stride, uint32_t size)
{
    double sum = 0, terms = 0;
    for (uint32_t i = 0; i < size; i++) {
        sum += vector[i] * other[i * stride];
        terms += fabs(vector[i] * other[i * stride]);
    }
    return fabs(sum) <= VANISHING * terms;
}

/* The levels of connected tanks also move together, but they act on each other. If they rise
 * without end, that is no steady state. Nor is a state that rises whatever the others do. */
static bool is_cyclic(const double *vector, const double *jacobian, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++) {
        if (!is_orthogonal(vector, jacobian + i, size, size))
            return false;
        bool reads_state = false;
        for (uint32_t j = 0; vector[i] != 0 && j < size; j++) {
            bool reads_this = jacobian[i + (size_t)j * size] != 0;
            if (reads_this && vector[j] != 0)
                return false;
            reads_state |= reads_this;
        }
        if (vector[i] != 0 && !reads_state)
            return false;
    }
    return true;
}

static bool is_law(const double *vector, Linearisation point, uint32_t size)
{
    for (uint32_t j = 0; j < size; j++)
        if (!is_orthogonal(vector, point.jacobian + (size_t)j * size, 1, size))
            return false;
    return is_orthogonal(vector, point.motion, 1, size);
}

static void find_cycles_and_laws(EquilibriumSearch *search)
{
    uint32_t size = search->size;
    Linearisation points[2];
    if (!linearise_near_start(search, 0, &points[0]) ||
        !linearise_near_start(search, 1, &points[1]))
        return;
    NullSpace right = null_space_of(search->arena, points[0].jacobian, size, 1, size);
    VEC_EACH (vector, right)
        if (is_cyclic(vector->elements, points[1].jacobian, size))
            VEC_PUSH(search->arena, search->cycles, *vector);
    for (size_t k = 0; k < COUNT_OF(points); k++) {
        subtract_drift(search, points[k].motion);
        for (uint32_t j = 0; j < size; j++)
            subtract_drift(search, points[k].jacobian + (size_t)j * size);
    }
    NullSpace left = null_space_of(search->arena, points[0].jacobian, size, size, 1);
    VEC_EACH (vector, left)
        if (is_law(vector->elements, points[1], size))
            VEC_PUSH(search->arena, search->laws, *vector);
}

/* Following the motion */

static bool compute_derivatives(Ode *ode, double time, const double *states, double *derivatives)
{
    (void)time;
    return compute_motion(OWNER_OF(ode, EquilibriumSearch, ode), states, derivatives);
}

/* Whether, at their present rates, the states would hardly move in as long again as has passed.
 * That is measured against `excursions`, the farthest that each has been from the start. One that
 * has hardly moved at all may go on with rounding errors. */
static bool has_settled(const EquilibriumSearch *search, const double *states, double time,
                        double *excursions)
{
    double *motion = search->seed, tolerance = search->ode.settings->tolerance;
    bool is_still = compute_motion(search, states, motion);
    for (uint32_t i = 0; i < search->size; i++) {
        excursions[i] = greater(excursions[i], fabs(states[i] - search->start[i]));
        is_still &= fabs(motion[i]) * time <=
                    tolerance * (excursions[i] + tolerance * search->ode.scales[i]);
    }
    return is_still;
}

/* `states` comes as a steady state, which gives the scales, and becomes the one that is reached. */
static bool settle(EquilibriumSearch *search, double tolerance, double *states)
{
    double *scales = new_vector(search), *excursions = new_vector(search);
    for (uint32_t i = 0; i < search->size; i++) {
        double size = greater(fabs(search->start[i]), fabs(states[i]));
        scales[i] = size > 0 ? size : DISPLACEMENT;
    }
    IntegratorSettings settings = {
        .solver = SOLVER_BDF, .tolerance = tolerance, .max_step = INFINITY};
    IntegratorStats stats = {0};
    search->ode = (Ode){.size = search->size,
                        .settings = &settings,
                        .stats = &stats,
                        .scales = scales,
                        .least_errors = new_vector(search),
                        .most_errors = scales,
                        .derivatives = compute_derivatives};
    Arena *scratch = arena_new(search->arena);
    Integrator *integrator = integrator_new(scratch, &search->ode);
    integrator->restart(integrator, 0, search->start);
    bool is_settled = false;
    double time = 0;
    for (int i = 0; i < MOST_SETTLING_STEPS && !is_settled &&
                    integrator->step(integrator, greater(1, time / tolerance), &time);
         i++) {
        integrator->interpolate(integrator, time, states);
        is_settled = has_settled(search, states, time, excursions);
    }
    arena_free(scratch);
    return is_settled;
}

/* The search */

static Newton *newton_from(EquilibriumSearch *search, Sparsity sparsity, const double *guess)
{
    search->equations.pattern = pattern_of(search->arena, search->size, sparsity);
    Newton *newton = newton_new(search->arena, &search->equations);
    copy_doubles(newton->current.unknowns, guess, search->size);
    return newton;
}

/* Whether the solution is the start itself, or has no others beside it. A conservation law that is
 * not linear makes J singular only on the solutions, which Newton's method reaches to half of the
 * digits at least. newton_solve_tangent leaves the equilibrated Jacobian at the solution. */
static bool is_determined(const EquilibriumSearch *search, Newton *newton)
{
    double *any_change = new_vector(search);
    any_change[0] = 1;
    return memcmp(newton->current.unknowns, search->start, search->size * sizeof(double)) == 0 ||
           (newton_solve_tangent(newton, any_change) &&
            matrix_factor(&newton->matrix) > sqrt(DBL_EPSILON));
}

static Equilibrium conclude(const EquilibriumSearch *search, EquilibriumOutcome outcome,
                            const Newton *newton)
{
    double *drift = new_vector(search), *motion = new_vector(search);
    search->system->derivatives(search->system, newton->current.unknowns, drift);
    copy_doubles(motion, drift, search->size);
    subtract_drift(search, motion);
    for (uint32_t i = 0; i < search->size; i++)
        drift[i] -= motion[i];
    return (Equilibrium){outcome, newton->current.unknowns, drift};
}

Equilibrium equilibrium_find(Arena *arena, AutonomousSystem *system, const double *start,
                             double tolerance)
{
    EquilibriumSearch search = {
        .equations = {.residuals = compute_residuals, .directional_derivative = sum_columns},
        .arena = arena,
        .system = system,
        .size = system->size,
        .start = start,
        .seed = ARENA_ARRAY(arena, double, system->size)};
    Newton *newton = newton_from(&search, system->sparsity, start);
    if (newton_solve(newton) && is_determined(&search, newton))
        return conclude(&search, EQUILIBRIUM_FOUND, newton);

    find_cycles_and_laws(&search);
    Sparsity sparsity = search.laws.count > 0 ? (Sparsity){0} : system->sparsity;
    newton = newton_from(&search, sparsity, start);
    if (!newton_solve(newton) && !newton_search(newton, arena_new(arena)))
        return conclude(&search, EQUILIBRIUM_NOT_FOUND, newton);
    if (is_determined(&search, newton))
        return conclude(&search, EQUILIBRIUM_FOUND, newton);

    Newton *refinement = newton_from(&search, sparsity, newton->current.unknowns);
    return settle(&search, tolerance, refinement->current.unknowns) && newton_solve(refinement)
               ? conclude(&search, EQUILIBRIUM_FOUND, refinement)
               : conclude(&search, EQUILIBRIUM_ARBITRARY, newton);
}
