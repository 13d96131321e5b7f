/* The parts that the interfaces to CVODE and IDA share.
 *
 * An implicit method solves a nonlinear system in each step by Newton's method, whose iteration
 * matrix is shift I + factor J, with J = df/dx. SUNDIALS decides when that matrix is renewed. It
 * is formed, factored and solved here, with J from coloured finite differences and the LU of
 * matrix.h, behind a SUNLinearSolver that only forwards the calls.
 *
 * SUNDIALS' dense solver would take one evaluation of f for each state and O(n^3) operations,
 * and like its vectors it may have been built without optimisation (see nvector.c). A
 * hand-written C version of a large sparse model took 21 s with that solver, 1.0 s with KLU and
 * a coloured Jacobian, and 0.29 s with the vectors of nvector.c as well.
 *
 * The code works with SUNDIALS 6 and 7. Version 7 has no `realtype`, so `double` is used
 * throughout. The width of `sunindextype` depends on how SUNDIALS was built, so no array of
 * indices is passed to it. */
#include "numerics/ode/implicit.h"

#include "base/map.h"
#include "base/verify.h"
#include "numerics/differences.h"
#include "numerics/doubles.h"

#if SUNDIALS_VERSION_MAJOR >= 7
#include <sundials/sundials_logger.h>
#endif

enum {
    /* SUNDIALS only warns of a step that leaves the time unchanged, and would go on for ever. A few
     * are allowed, since the step size may grow again. */
    MAX_STALLED_STEPS = 10
};

/* The rounding errors of f may change the iteration matrix by the inverse of this number. */
static const double NOISE_MARGIN = 30;

/* The SUNDIALS context */

typedef struct {
    Cleanup cleanup;
    SUNContext context;
} ContextOwner;

static void release_context(Cleanup *cleanup)
{
    SUNContext_Free(&((ContextOwner *)cleanup)->context);
}

/* Version 7 prints errors and warnings through the context, the warnings on standard output.
 * Version 6 prints through each integrator, and is silenced there. */
#if SUNDIALS_VERSION_MAJOR >= 7
static bool create_quiet_context(SUNContext *context)
{
    SUNLogger logger;
    return SUNContext_Create(SUN_COMM_NULL, context) == 0 &&
           SUNContext_ClearErrHandlers(*context) == 0 &&
           SUNContext_GetLogger(*context, &logger) == 0 &&
           SUNLogger_SetWarningFilename(logger, "/dev/null") == 0 &&
           SUNLogger_SetErrorFilename(logger, "/dev/null") == 0;
}
#else
static bool create_quiet_context(SUNContext *context)
{
    return SUNContext_Create(NULL, context) == 0;
}
#endif

static SUNContext new_context(Arena *arena)
{
    ContextOwner *owner = ARENA_NEW(arena, ContextOwner);
    if (!create_quiet_context(&owner->context))
        arena_exhausted(arena);
    owner->cleanup.release = release_context;
    arena_on_free(arena, &owner->cleanup);
    return owner->context;
}

/* The linear solver and the matrix, as SUNDIALS sees them */

static SUNLinearSolver_Type solver_type(SUNLinearSolver solver)
{
    (void)solver;
    return SUNLINEARSOLVER_DIRECT;
}

static int solve(SUNLinearSolver solver, SUNMatrix placeholder, N_Vector solution,
                 N_Vector right_side, double tolerance)
{
    (void)placeholder, (void)tolerance;
    const ImplicitIntegrator *method = solver->content;
    copy_doubles(nvector_values(solution), nvector_values(right_side), method->ode->size);
    matrix_solve(&method->matrix, nvector_values(solution));
    return CALLBACK_DONE;
}

static SUNLinearSolver new_solver(ImplicitIntegrator *method)
{
    SUNLinearSolver solver = ARENA_NEW(method->arena, struct _generic_SUNLinearSolver);
    solver->content = method;
    solver->sunctx = method->context;
    solver->ops = ARENA_NEW(method->arena, struct _generic_SUNLinearSolver_Ops);
    solver->ops->gettype = solver_type;
    solver->ops->solve = solve;
    return solver;
}

static SUNMatrix_ID placeholder_type(SUNMatrix placeholder)
{
    (void)placeholder;
    return SUNMATRIX_CUSTOM;
}

static int clear_placeholder(SUNMatrix placeholder)
{
    (void)placeholder;
    return CALLBACK_DONE;
}

static SUNMatrix new_placeholder(ImplicitIntegrator *method)
{
    SUNMatrix placeholder = ARENA_NEW(method->arena, struct _generic_SUNMatrix);
    placeholder->sunctx = method->context;
    placeholder->ops = ARENA_NEW(method->arena, struct _generic_SUNMatrix_Ops);
    placeholder->ops->getid = placeholder_type;
    placeholder->ops->zero = clear_placeholder;
    return placeholder;
}

/* Set-up and steps */

/* The pattern must include the whole diagonal. */
static uint32_t *find_diagonal(Arena *arena, SparsityPattern pattern)
{
    uint32_t *diagonal = ARENA_ARRAY(arena, uint32_t, pattern.size);
    for (uint32_t column = 0; column < pattern.size; column++)
        for (diagonal[column] = pattern.starts[column]; pattern.rows[diagonal[column]] != column;)
            diagonal[column]++;
    return diagonal;
}

void implicit_init(ImplicitIntegrator *method, Arena *arena, Ode *ode)
{
    assert(ode->size > 0);
    SparsityPattern pattern =
        pattern_with_diagonal(arena, pattern_of(arena, ode->size, ode->sparsity));
    method->ode = ode;
    method->arena = arena;
    method->context = new_context(arena);
    method->solver = new_solver(method);
    method->placeholder = new_placeholder(method);
    method->states = nvector_new(arena, method->context, ode->size);
    method->interpolated = N_VClone(method->states);
    method->matrix = matrix_new(arena, pattern);
    method->jacobian = ARENA_ARRAY(arena, double, pattern_entries(pattern));
    method->diagonal = find_diagonal(arena, pattern);
    method->colouring = pattern_colour(arena, pattern);
    method->increments = ARENA_ARRAY(arena, double, ode->size);
    method->work_states = ARENA_ARRAY(arena, double, ode->size);
    method->work_derivatives = ARENA_ARRAY(arena, double, ode->size);
}

static void release_memory(Cleanup *cleanup)
{
    ImplicitIntegrator *method = OWNER_OF(cleanup, ImplicitIntegrator, cleanup);
    method->destroy(&method->memory);
}

void implicit_own_memory(ImplicitIntegrator *method, void *memory, void (*destroy)(void **memory))
{
    if (!memory)
        arena_exhausted(method->arena);
    method->memory = memory;
    method->destroy = destroy;
    method->cleanup.release = release_memory;
    arena_on_free(method->arena, &method->cleanup);
}

void implicit_restart(ImplicitIntegrator *method, double time, const double *states)
{
    method->restart_time = method->end = time;
    method->elapsed = method->elapsed_before = 0;
    method->rejections = 0;
    method->stalled_steps = 0;
    copy_doubles(nvector_values(method->states), states, method->ode->size);
}

bool implicit_finish_step(ImplicitIntegrator *method, double elapsed, double limit,
                          bool is_at_limit)
{
    method->stalled_steps = elapsed > method->elapsed ? 0 : method->stalled_steps + 1;
    method->elapsed_before = method->elapsed;
    method->elapsed = elapsed;
    method->end = is_at_limit ? limit : clamp(method->restart_time + elapsed, method->end, limit);
    return method->stalled_steps < MAX_STALLED_STEPS;
}

double implicit_elapsed_at(const ImplicitIntegrator *method, double time)
{
    return clamp(time - method->restart_time, method->elapsed_before, method->elapsed);
}

void implicit_count_rejections(ImplicitIntegrator *method, long total)
{
    method->ode->stats->rejected_steps += (uint64_t)(total - method->rejections);
    method->rejections = total;
}

int implicit_error_weights(N_Vector states, N_Vector weights, void *data)
{
    const Ode *ode = ((const ImplicitIntegrator *)data)->ode;
    const double *values = nvector_values(states);
    double *results = nvector_values(weights), inverse_tolerance = 1 / ode_tolerance(ode);
    for (uint32_t i = 0; i < ode->size; i++)
        results[i] = inverse_tolerance / (fabs(values[i]) + ode->scales[i]);
    return CALLBACK_DONE;
}

/* The Jacobian */

/* Returns the increment of state i, which changes by about `change` in a step. The factor
 * sqrt(epsilon) balances the truncation error against the rounding error. The second term keeps the
 * increment of a state at zero from vanishing. It is a small fraction of the allowed error,
 * because f may be nonlinear in a state even where that state is far below its scale. The fraction
 * is larger where f has so much rounding error that the quotients would show nothing else. */
static double state_increment(const Ode *ode, uint32_t i, double state, double change)
{
    double allowed_error = ode->settings->tolerance * (fabs(state) + ode->scales[i]);
    return sqrt(DBL_EPSILON) * (fabs(state) + fabs(change)) +
           clamp(NOISE_MARGIN * ode->noise_share, 1e-4, 1) * allowed_error;
}

typedef struct {
    DifferenceJacobian base;
    Ode *ode;
    double time;
} OdeJacobian;

static bool evaluate_perturbed(DifferenceJacobian *base, const double *states, double *derivatives)
{
    const OdeJacobian *jacobian = (const OdeJacobian *)base;
    return jacobian->ode->derivatives(jacobian->ode, jacobian->time, states, derivatives);
}

/* Columns that leave the domain in both directions are zero, which only slows the iteration. */
void implicit_update_jacobian(ImplicitIntegrator *method, double elapsed, const double *states,
                              const double *derivatives, double step_size)
{
    Ode *ode = method->ode;
    ode->stats->jacobians++;
    for (uint32_t i = 0; i < ode->size; i++)
        method->increments[i] = state_increment(ode, i, states[i], step_size * derivatives[i]);
    copy_doubles(method->work_states, states, ode->size);
    OdeJacobian jacobian = {{.evaluate = evaluate_perturbed,
                             .point = states,
                             .values = derivatives,
                             .increments = method->increments,
                             .perturbed_point = method->work_states,
                             .perturbed_values = method->work_derivatives,
                             .pattern = method->matrix.pattern,
                             .entries = method->jacobian},
                            ode,
                            method->restart_time + elapsed};
    ode->is_inner_stage = true;
    VEC_EACH (colour, method->colouring)
        difference_columns(&jacobian.base, *colour);
    ode->is_inner_stage = false;
}

static void multiply_by_jacobian(const ImplicitIntegrator *method, const double *vector,
                                 double *product)
{
    SparsityPattern pattern = method->matrix.pattern;
    memset(product, 0, pattern.size * sizeof *product);
    for (uint32_t column = 0; column < pattern.size; column++)
        for (uint32_t entry = pattern.starts[column]; entry < pattern.starts[column + 1]; entry++)
            product[pattern.rows[entry]] += method->jacobian[entry] * vector[column];
}

/* This is the power method: when a vector is multiplied by J again and again, its growth in each
 * iteration tends to the spectral radius. The growth oscillates if the dominant eigenvalues are
 * a complex pair, so the result is its geometric mean over several iterations. The start vector
 * is pseudo-random with no zero element, so that it is unlikely to miss the dominant
 * eigenvector. */
double implicit_spectral_radius(ImplicitIntegrator *method)
{
    enum {
        WARM_UP_ITERATIONS = 2,
        MEASURED_ITERATIONS = 4
    };
    uint32_t size = method->ode->size;
    double *vector = method->work_states, *product = method->work_derivatives, growth = 1;
    for (uint32_t i = 0; i < size; i++)
        vector[i] = (double)(hash_mix(size, i) % 2001) - 1000.5;
    for (int iteration = 0; iteration < WARM_UP_ITERATIONS + MEASURED_ITERATIONS; iteration++) {
        multiply_by_jacobian(method, vector, product);
        double largest = largest_magnitude(product, size);
        if (largest == 0)
            return 0;
        for (uint32_t i = 0; i < size; i++)
            vector[i] = product[i] / largest;
        growth *= iteration < WARM_UP_ITERATIONS ? 1 : largest;
    }
    return pow(growth, 1.0 / MEASURED_ITERATIONS);
}

int implicit_factor(ImplicitIntegrator *method, double shift, double factor)
{
    SparseMatrix *matrix = &method->matrix;
    for (uint32_t entry = 0, count = pattern_entries(matrix->pattern); entry < count; entry++)
        matrix->values[entry] = factor * method->jacobian[entry];
    for (uint32_t i = 0; i < matrix->pattern.size; i++)
        matrix->values[method->diagonal[i]] += shift;
    bool is_regular = matrix_factor(matrix) > 0;
    method->shift = is_regular ? shift : 0;
    return is_regular ? CALLBACK_DONE : CALLBACK_RETRY;
}

void implicit_damp(Integrator *self, double *vector)
{
    const ImplicitIntegrator *method = (const ImplicitIntegrator *)self;
    if (method->shift == 0)
        return;
    matrix_solve(&method->matrix, vector);
    for (uint32_t i = 0; i < method->ode->size; i++)
        vector[i] *= method->shift;
}
