/* The iteration matrix of an implicit method.
 *
 * Where the ODE has a DAE form x' = f(x, w), 0 = r(x, w), its Jacobian
 *
 *     J = f_x - f_w r_w^-1 r_x
 *
 * is dense although all four parts are sparse. It is then never formed. The sparse system
 *
 *     | shift I + factor f_x   factor f_w | | y |   | b |
 *     |        r_x                r_w     | | u | = | 0 |
 *
 * has the same solution y, as eliminating u shows. The integrator still sees only the states, so
 * its error control and its restarts need no consistent values of w.
 *
 * That system is singular where r_w is, as in a loop that leaves some unknowns free. From then on J
 * itself is used.
 *
 * The row of each state is divided by the state's size. Otherwise pivoting would solve for a tiny
 * state from the equation of a large one, whose rounding errors exceed all that it may change.
 *
 * A state that rests at zero has no size, and is often at the edge of its domain. So where nothing
 * in J leads to it from a nonzero part of b, its part of y is set to zero exactly. */
#include "numerics/ode/iteration_matrix.h"

#include "base/map.h"
#include "numerics/doubles.h"
#include "numerics/linear/matrix.h"
#include "numerics/ode/undamped.h"

struct IterationMatrix {
    Arena *arena;
    Ode *ode;
    OdeJacobian *jacobian; /* is NULL before the first renewal */
    SparseMatrix lu;
    uint32_t *diagonal;         /* for each column, the index of its diagonal entry */
    double *row_factors;        /* by which the rows of the Jacobian enter the matrix */
    double *weights;            /* by which the rows of the states are multiplied besides */
    double *vector, *product;   /* have room for the algebraic unknowns too */
    bool *is_resting;           /* by state */
    IndexList resting, pending; /* the states that may still be; room for a search */
    double shift;               /* of the latest factors; 0 while there are none */
    IndexList undamped;
    double spectral_radius; /* is NaN until it is needed */
};

IterationMatrix *iteration_matrix_new(Arena *arena, Ode *ode)
{
    return ARENA_COPY(arena, IterationMatrix, (&(IterationMatrix){.arena = arena, .ode = ode}), 1);
}

static uint32_t *find_diagonal(Arena *arena, SparsityPattern pattern)
{
    uint32_t *diagonal = ARENA_ARRAY(arena, uint32_t, pattern.size);
    for (uint32_t column = 0; column < pattern.size; column++)
        diagonal[column] = pattern_entry_at(pattern, column, column);
    return diagonal;
}

static void set_up(IterationMatrix *matrix, DaeForm *form)
{
    Arena *arena = matrix->arena;
    matrix->jacobian = jacobian_new(arena, matrix->ode, form);
    SparsityPattern pattern = matrix->jacobian->matrix.pattern;
    matrix->lu = matrix_new(arena, pattern);
    matrix->diagonal = find_diagonal(arena, pattern);
    matrix->row_factors = ARENA_ARRAY(arena, double, pattern.size);
    matrix->is_resting = ARENA_ARRAY(arena, bool, matrix->ode->size);
    matrix->weights = ARENA_ARRAY(arena, double, matrix->ode->size);
    matrix->vector = ARENA_ARRAY(arena, double, pattern.size);
    matrix->product = ARENA_ARRAY(arena, double, pattern.size);
}

/* Resting states */

/* Notes that this state moves, and with it all that depend on it. */
static void set_moving(IterationMatrix *matrix, uint32_t state)
{
    const DifferenceJacobian *jacobian = &matrix->jacobian->matrix;
    matrix->is_resting[state] = false;
    VEC_PUSH(matrix->arena, matrix->pending, state);
    while (matrix->pending.count > 0) {
        uint32_t column = VEC_POP(matrix->pending);
        PATTERN_EACH (entry, jacobian->pattern, column) {
            uint32_t row = jacobian->pattern.rows[entry];
            if (matrix->is_resting[row] && jacobian->entries[entry] != 0) {
                matrix->is_resting[row] = false;
                VEC_PUSH(matrix->arena, matrix->pending, row);
            }
        }
    }
}

static void find_resting(IterationMatrix *matrix, const double *states)
{
    matrix->resting.count = 0;
    for (uint32_t i = 0; i < matrix->ode->size; i++) {
        matrix->is_resting[i] = states[i] == 0;
        if (matrix->is_resting[i])
            VEC_PUSH(matrix->arena, matrix->resting, i);
    }
    for (uint32_t i = 0; matrix->resting.count > 0 && i < matrix->ode->size; i++)
        if (states[i] != 0)
            set_moving(matrix, i);
}

static void solve_keeping_rest(IterationMatrix *matrix, double *vector)
{
    VEC_EACH (state, matrix->resting)
        if (matrix->is_resting[*state] && vector[*state] != 0)
            set_moving(matrix, *state);
    matrix_solve(&matrix->lu, vector);
    uint32_t kept = 0;
    VEC_EACH (state, matrix->resting)
        if (matrix->is_resting[*state]) {
            vector[*state] = 0;
            matrix->resting.items[kept++] = *state;
        }
    matrix->resting.count = kept;
}

/* Factoring and solving */

bool iteration_matrix_factor(IterationMatrix *matrix, double shift, double factor)
{
    SparseMatrix *lu = &matrix->lu;
    const double *entries = matrix->jacobian->matrix.entries;
    for (uint32_t i = 0; i < matrix->ode->size; i++) {
        matrix->weights[i] = 1 / (fabs(matrix->jacobian->point[i]) + matrix->ode->scales[i]);
        matrix->row_factors[i] = factor * matrix->weights[i];
    }
    for (uint32_t entry = 0, count = pattern_entries(lu->pattern); entry < count; entry++)
        lu->values[entry] = matrix->row_factors[lu->pattern.rows[entry]] * entries[entry];
    for (uint32_t i = 0; i < matrix->ode->size; i++)
        lu->values[matrix->diagonal[i]] += shift * matrix->weights[i];
    bool is_regular = matrix_factor(lu) > 0;
    matrix->ode->factor_entries = matrix_sparse_factor_entries(lu);
    matrix->shift = is_regular ? shift : 0;
    return is_regular;
}

static void weigh(const IterationMatrix *matrix, const double *right_side, double *weighed)
{
    for (uint32_t i = 0; i < matrix->ode->size; i++)
        weighed[i] = right_side[i] * matrix->weights[i];
}

/* Leaves y and u in `vector`. */
static void solve_with_unknowns(IterationMatrix *matrix, const double *right_side)
{
    uint32_t states = matrix->ode->size;
    weigh(matrix, right_side, matrix->vector);
    memset(matrix->vector + states, 0, (matrix->lu.pattern.size - states) * sizeof(double));
    matrix_solve(&matrix->lu, matrix->vector);
}

void iteration_matrix_solve(IterationMatrix *matrix, const double *right_side, double *solution)
{
    if (matrix->jacobian->form) {
        solve_with_unknowns(matrix, right_side);
        copy_doubles(solution, matrix->vector, matrix->ode->size);
    } else {
        weigh(matrix, right_side, solution);
        solve_keeping_rest(matrix, solution);
    }
}

void iteration_matrix_damp(IterationMatrix *matrix, double *vector)
{
    if (matrix->shift == 0)
        return;
    iteration_matrix_solve(matrix, vector, vector);
    for (uint32_t i = 0; i < matrix->ode->size; i++)
        vector[i] *= matrix->shift;
}

/* The spectral radius */

/* Sets `product` to J times `vector`. A DAE form must have been factored with a shift of 1 and a
 * factor of 0, so that solving adds u = -r_w^-1 r_x y. */
static void multiply_by_jacobian(IterationMatrix *matrix)
{
    const DifferenceJacobian *jacobian = &matrix->jacobian->matrix;
    SparsityPattern pattern = jacobian->pattern;
    if (matrix->jacobian->form)
        solve_with_unknowns(matrix, matrix->vector);
    memset(matrix->product, 0, pattern.size * sizeof(double));
    for (uint32_t column = 0; column < pattern.size; column++)
        PATTERN_EACH (entry, pattern, column)
            matrix->product[pattern.rows[entry]] +=
                jacobian->entries[entry] * matrix->vector[column];
}

/* This is the power method: when a vector is multiplied by J again and again, its growth in each
 * iteration tends to the spectral radius. The growth oscillates if the dominant eigenvalues are
 * a complex pair, so the result is its geometric mean over several iterations. The start vector
 * is pseudo-random with no zero element, so that it is unlikely to miss the dominant
 * eigenvector. */
static double power_method(IterationMatrix *matrix)
{
    enum {
        WARM_UP_ITERATIONS = 2,
        MEASURED_ITERATIONS = 4
    };
    uint32_t size = matrix->ode->size;
    double growth = 1;
    for (uint32_t i = 0; i < size; i++)
        matrix->vector[i] = (double)(hash_mix(size, i) % 2001) - 1000.5;
    for (int iteration = 0; iteration < WARM_UP_ITERATIONS + MEASURED_ITERATIONS; iteration++) {
        multiply_by_jacobian(matrix);
        double largest = largest_magnitude(matrix->product, size);
        if (largest == 0)
            return 0;
        for (uint32_t i = 0; i < size; i++)
            matrix->vector[i] = matrix->product[i] / largest;
        growth *= iteration < WARM_UP_ITERATIONS ? 1 : largest;
    }
    return pow(growth, 1.0 / MEASURED_ITERATIONS);
}

double iteration_matrix_spectral_radius(IterationMatrix *matrix)
{
    if (isnan(matrix->spectral_radius))
        matrix->spectral_radius = power_method(matrix);
    return matrix->spectral_radius;
}

/* Renewing */

/* The residuals have any units, so each of their rows is divided by its largest entry. */
static void scale_residuals(IterationMatrix *matrix)
{
    const DifferenceJacobian *jacobian = &matrix->jacobian->matrix;
    SparsityPattern pattern = jacobian->pattern;
    double *factors = memset(matrix->row_factors, 0, pattern.size * sizeof(double));
    for (uint32_t entry = 0; entry < pattern_entries(pattern); entry++)
        factors[pattern.rows[entry]] =
            greater(factors[pattern.rows[entry]], fabs(jacobian->entries[entry]));
    for (uint32_t row = matrix->ode->size; row < pattern.size; row++)
        factors[row] = 1 / greater(factors[row], DBL_MIN);
}

void iteration_matrix_renew(IterationMatrix *matrix, double time, const double *states,
                            const double *derivatives, double step_size)
{
    if (!matrix->jacobian)
        set_up(matrix, matrix->ode->dae_form);
    OdeJacobian *jacobian = matrix->jacobian;
    jacobian_update(jacobian, time, states, derivatives, step_size);
    matrix->spectral_radius = NAN;
    if (matrix->ode->settings->is_tolerance_default)
        undamped_find(matrix->arena, jacobian, &matrix->undamped);
    if (!jacobian->form) {
        find_resting(matrix, states);
        return;
    }
    scale_residuals(matrix);
    if (iteration_matrix_factor(matrix, 1, 0)) {
        matrix->spectral_radius = power_method(matrix);
    } else {
        set_up(matrix, NULL);
        iteration_matrix_renew(matrix, time, states, derivatives, step_size);
    }
}

const IndexList *iteration_matrix_undamped(const IterationMatrix *matrix)
{
    return matrix->jacobian ? &matrix->undamped : NULL;
}

const double *iteration_matrix_derivatives(const IterationMatrix *matrix)
{
    return matrix->jacobian->values;
}
