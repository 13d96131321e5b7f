/* The interface to IDA, the BDF method of SUNDIALS for equations F(t, x, x') = 0 (Hindmarsh and
 * others, "SUNDIALS: suite of nonlinear and differential/algebraic equation solvers", 2005).
 *
 * IDA is given the residuals F = x' - f(t, x), so it sees no algebraic unknowns. Its Newton
 * iteration has the matrix shift I - J, where the shift is a coefficient of the method divided
 * by the step size. It is run one step at a time, in the same way as CVODE in cvode.c. */
#include "numerics/doubles.h"
#include "numerics/ode/implicit.h"

#include <ida/ida.h>

typedef struct {
    ImplicitIntegrator implicit;
    N_Vector derivatives;
    bool is_started; /* IDA has been given the states of the latest restart */
} Ida;

static int evaluate_residuals(double time, N_Vector states, N_Vector derivatives,
                              N_Vector residuals, void *data)
{
    ImplicitIntegrator *method = data;
    if (!method->ode->derivatives(method->ode, method->restart_time + time, nvector_values(states),
                                  nvector_values(residuals)))
        return CALLBACK_RETRY;
    N_VLinearSum(1, derivatives, -1, residuals, residuals);
    return CALLBACK_DONE;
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
    iteration_matrix_solve(method->matrix, nvector_values(right_side), nvector_values(solution));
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

/* IDA requires a matrix object, but never reads its entries. */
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

/* IDA's own x' is only a prediction here, so the finite differences need f to be evaluated anew. */
static int set_up_linear_system(double time, double shift, N_Vector states, N_Vector derivatives,
                                N_Vector residuals, SUNMatrix placeholder, void *data,
                                N_Vector f_values, N_Vector work1, N_Vector work2)
{
    (void)derivatives, (void)residuals, (void)placeholder, (void)work1, (void)work2;
    ImplicitIntegrator *method = data;
    if (!method->ode->derivatives(method->ode, method->restart_time + time, nvector_values(states),
                                  nvector_values(f_values)))
        return CALLBACK_RETRY;
    iteration_matrix_renew(method->matrix, method->restart_time + time, nvector_values(states),
                           nvector_values(f_values), 1 / shift);
    return iteration_matrix_factor(method->matrix, shift, -1) ? CALLBACK_DONE : CALLBACK_RETRY;
}

/* Steps */

static void restart(Integrator *self, double time, const double *states)
{
    Ida *ida = (Ida *)self;
    implicit_restart(&ida->implicit, time, states);
    ida->is_started = false;
}

/* IDA needs consistent initial derivatives. Evaluating them can fail and a restart cannot, so
 * this is left to the first step. */
static bool start(Ida *ida)
{
    ImplicitIntegrator *method = &ida->implicit;
    ida->is_started =
        method->ode->derivatives(method->ode, method->restart_time, nvector_values(method->states),
                                 nvector_values(ida->derivatives)) &&
        IDAReInit(method->memory, 0, method->states, ida->derivatives) == IDA_SUCCESS;
    return ida->is_started;
}

static void count_rejections(Ida *ida)
{
    long error_test_failures, convergence_failures;
    IDAGetNumErrTestFails(ida->implicit.memory, &error_test_failures);
    IDAGetNumNonlinSolvConvFails(ida->implicit.memory, &convergence_failures);
    implicit_count_rejections(&ida->implicit, error_test_failures + convergence_failures);
}

static bool step(Integrator *self, double limit, double *reached)
{
    Ida *ida = (Ida *)self;
    ImplicitIntegrator *method = &ida->implicit;
    void *memory = method->memory;
    double stop = limit - method->restart_time, elapsed = method->elapsed;
    if ((!ida->is_started && !start(ida)) || IDASetStopTime(memory, stop) < 0)
        return false;
    int result = IDASolve(memory, stop, &elapsed, method->states, ida->derivatives, IDA_ONE_STEP);
    count_rejections(ida);
    bool has_stepped =
        result >= 0 && implicit_finish_step(method, elapsed, limit, result == IDA_TSTOP_RETURN);
    *reached = method->end;
    return has_stepped;
}

static void interpolate(Integrator *self, double time, double *states)
{
    Ida *ida = (Ida *)self;
    ImplicitIntegrator *method = &ida->implicit;
    bool is_inside = ida->is_started && time < method->end &&
                     IDAGetDky(method->memory, implicit_elapsed_at(method, time), 0,
                               method->interpolated) == IDA_SUCCESS;
    copy_doubles(states, nvector_values(is_inside ? method->interpolated : method->states),
                 method->ode->size);
}

static void damp(Integrator *self, double *vector)
{
    iteration_matrix_damp(((ImplicitIntegrator *)self)->matrix, vector);
}

static void local_errors(Integrator *self, double *errors)
{
    const ImplicitIntegrator *method = (const ImplicitIntegrator *)self;
    IDAGetEstLocalErrors(method->memory, method->interpolated);
    implicit_weigh_errors(method, errors);
}

static bool configure(Ida *ida, void *memory)
{
    ImplicitIntegrator *method = &ida->implicit;
#if SUNDIALS_VERSION_MAJOR < 7
    IDASetErrFile(memory, NULL);
#endif
    return IDAInit(memory, evaluate_residuals, 0, method->states, ida->derivatives) ==
               IDA_SUCCESS &&
           IDASetUserData(memory, method) == IDA_SUCCESS &&
           IDAWFtolerances(memory, implicit_error_weights) == IDA_SUCCESS &&
           IDASetLinearSolver(memory, new_solver(method), new_placeholder(method)) == IDA_SUCCESS &&
           IDASetJacFn(memory, set_up_linear_system) == IDA_SUCCESS &&
           IDASetMaxStep(memory, method->ode->settings->max_step) == IDA_SUCCESS &&
           IDASetMaxErrTestFails(memory, MAX_ERROR_TEST_FAILURES) == IDA_SUCCESS &&
           IDASetMaxConvFails(memory, MAX_CONVERGENCE_FAILURES) == IDA_SUCCESS;
}

Integrator *ida_new(Arena *arena, Ode *ode)
{
    Ida *ida = ARENA_NEW(arena, Ida);
    ImplicitIntegrator *method = &ida->implicit;
    method->base = (Integrator){"ida", restart, step, interpolate, NULL, damp, local_errors, false};
    implicit_init(method, arena, ode);
    ida->derivatives = N_VClone(method->states);
    void *memory = IDACreate(method->context);
    implicit_own_memory(method, memory, IDAFree);
    if (!configure(ida, memory) || nvector_has_clone_failed(method->states))
        arena_exhausted(arena);
    return &method->base;
}
