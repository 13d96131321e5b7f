/* The interface to CVODE, which has the BDF and the Adams-Moulton methods with variable order
 * and step size (Hindmarsh and others, "SUNDIALS: suite of nonlinear and differential/algebraic
 * equation solvers", 2005).
 *
 * CVODE is run one step at a time. It predicts, estimates the errors, and chooses the orders and
 * the step sizes. The implicit equation of a step is solved by corrector.h, which CVODE sees as a
 * SUNNonlinearSolver. A restart goes back to order 1 and a small step size. It costs about 17
 * steps, which matters most where events are frequent.
 *
 * A one-step stiff method would restart for nothing, but ARKODE's diagonally implicit methods of
 * the orders 3 and 4 took 2.7 to 5 times as many evaluations on a building with hourly weather
 * data, also where their steps ended at the knots of its tables. Ending there did not help BDF
 * either.
 *
 * CVODE's own root finding is not used. It disables a function that is exactly zero at a start,
 * even beyond CVodeReInit; it ignores a NaN; and it misses two sign changes within one step. The
 * caller locates zero crossings on the dense output instead, with roots.h. */
#include "numerics/ode/corrector.h"
#include "numerics/ode/implicit.h"
#include "numerics/ode/ringing.h"

#include <cvode/cvode.h>

enum {
    HIGHEST_BDF_ORDER = 5,
    HIGHEST_A_STABLE_ORDER = 2
};

typedef struct {
    ImplicitIntegrator implicit;
    Corrector *corrector;

    RingingDetector *ringing; /* is NULL for Adams */
    bool is_ringing;          /* after the latest step */
    bool is_damping;          /* so it keeps to the orders that are A-stable */
} Cvode;

static int evaluate_derivatives(double time, N_Vector states, N_Vector derivatives, void *data)
{
    ImplicitIntegrator *method = data;
    return method->ode->derivatives(method->ode, method->restart_time + time,
                                    nvector_values(states), nvector_values(derivatives))
               ? CALLBACK_DONE
               : CALLBACK_RETRY;
}

/* The corrector, as SUNDIALS sees it */

static SUNNonlinearSolver_Type solver_type(SUNNonlinearSolver solver)
{
    (void)solver;
    return SUNNONLINEARSOLVER_ROOTFIND;
}

static int ignore_residual_function(SUNNonlinearSolver solver, SUNNonlinSolSysFn function)
{
    (void)solver, (void)function;
    return CALLBACK_DONE;
}

static int correct(SUNNonlinearSolver solver, N_Vector predicted, N_Vector correction,
                   N_Vector weights, double tolerance, sunbooleantype sets_up, void *memory)
{
    (void)sets_up;
    Cvode *cvode = solver->content;
    CorrectorEquation equation = {.weights = nvector_quads(weights), .tolerance = tolerance};
    N_Vector states, derivatives, slopes;
    void *data;
    CVodeGetNonlinearSystemData(memory, &equation.time, &predicted, &states, &derivatives,
                                &equation.gamma, &equation.share, &slopes, &data);
    equation.time += cvode->implicit.restart_time;
    equation.predicted = nvector_quads(predicted);
    equation.slopes = nvector_quads(slopes);
    if (corrector_solve(cvode->corrector, &equation, nvector_quads(correction)))
        return CALLBACK_DONE;
    cvode->implicit.ode->stats->rejected_steps++;
    return SUN_NLS_CONV_RECVR;
}

static SUNNonlinearSolver new_solver(Cvode *cvode)
{
    Arena *arena = cvode->implicit.arena;
    SUNNonlinearSolver solver = ARENA_NEW(arena, struct _generic_SUNNonlinearSolver);
    solver->content = cvode;
    solver->sunctx = cvode->implicit.context;
    solver->ops = ARENA_NEW(arena, struct _generic_SUNNonlinearSolver_Ops);
    solver->ops->gettype = solver_type;
    solver->ops->setsysfn = ignore_residual_function;
    solver->ops->solve = correct;
    return solver;
}

/* Steps */

static void start_at_first_order(Cvode *cvode, double time, const double *states)
{
    implicit_restart(&cvode->implicit, time, states);
    corrector_restart(cvode->corrector);
    CVodeReInit(cvode->implicit.memory, 0, cvode->implicit.states);
}

static void restart(Integrator *self, double time, const double *states)
{
    Cvode *cvode = (Cvode *)self;
    start_at_first_order(cvode, time, states);
    cvode->is_ringing = false;
    if (cvode->ringing)
        ringing_restart(cvode->ringing);
}

/* CVODE lowers its order to a new limit only by a restart. */
static void damp_while_ringing(Cvode *cvode)
{
    ImplicitIntegrator *method = &cvode->implicit;
    if (cvode->is_ringing == cvode->is_damping)
        return;
    cvode->is_damping = cvode->is_ringing;
    CVodeSetMaxOrd(method->memory, cvode->is_damping ? HIGHEST_A_STABLE_ORDER : HIGHEST_BDF_ORDER);
    int order;
    CVodeGetCurrentOrder(method->memory, &order);
    if (cvode->is_damping && order > HIGHEST_A_STABLE_ORDER) {
        N_VScale(1, method->states, method->interpolated);
        start_at_first_order(cvode, method->end, nvector_values(method->interpolated));
    }
}

static void count_rejections(Cvode *cvode)
{
    long error_test_failures;
    CVodeGetNumErrTestFails(cvode->implicit.memory, &error_test_failures);
    implicit_count_rejections(&cvode->implicit, error_test_failures);
}

static bool step(Integrator *self, double limit, double *reached)
{
    Cvode *cvode = (Cvode *)self;
    ImplicitIntegrator *method = &cvode->implicit;
    void *memory = method->memory;
    damp_while_ringing(cvode);
    double stop = limit - method->restart_time, elapsed = method->elapsed;
    /* The stop time survives CVodeReInit, and the versions of SUNDIALS differ in when they clear
     * it. So it is set before every step. */
    if (CVodeSetStopTime(memory, stop) < 0)
        return false;
    int result = CVode(memory, stop, method->states, &elapsed, CV_ONE_STEP);
    count_rejections(cvode);
    bool has_stepped =
        result >= 0 && implicit_finish_step(method, elapsed, limit, result == CV_TSTOP_RETURN);
    *reached = method->end;
    cvode->is_ringing =
        has_stepped && cvode->ringing && ringing_after_step(cvode->ringing, *reached);
    return has_stepped;
}

static void interpolate(Integrator *self, double time, double *states)
{
    Cvode *cvode = (Cvode *)self;
    ImplicitIntegrator *method = &cvode->implicit;
    bool is_inside = method->elapsed > 0 && time < method->end &&
                     CVodeGetDky(method->memory, implicit_elapsed_at(method, time), 0,
                                 method->interpolated) == CV_SUCCESS;
    copy_doubles(states, nvector_values(is_inside ? method->interpolated : method->states),
                 method->ode->size);
}

static void damp(Integrator *self, double *vector)
{
    const Cvode *cvode = (const Cvode *)self;
    corrector_damp(cvode->corrector, cvode->implicit.end, nvector_values(cvode->implicit.states),
                   vector);
}

static void local_errors(Integrator *self, double *errors)
{
    const ImplicitIntegrator *method = (const ImplicitIntegrator *)self;
    CVodeGetEstLocalErrors(method->memory, method->interpolated);
    implicit_weigh_errors(method, errors);
}

static bool configure(ImplicitIntegrator *method, void *memory)
{
#if SUNDIALS_VERSION_MAJOR < 7
    CVodeSetErrFile(memory, NULL);
#endif
    return CVodeInit(memory, evaluate_derivatives, 0, method->states) == CV_SUCCESS &&
           CVodeSetUserData(memory, method) == CV_SUCCESS &&
           CVodeWFtolerances(memory, implicit_error_weights) == CV_SUCCESS &&
           CVodeSetMaxStep(memory, method->ode->settings->max_step) == CV_SUCCESS &&
           CVodeSetMaxHnilWarns(memory, -1) == CV_SUCCESS &&
           CVodeSetMaxErrTestFails(memory, MAX_ERROR_TEST_FAILURES) == CV_SUCCESS &&
           CVodeSetMaxConvFails(memory, MAX_CONVERGENCE_FAILURES) == CV_SUCCESS;
}

static double spectral_radius(Integrator *self)
{
    return iteration_matrix_spectral_radius(((ImplicitIntegrator *)self)->matrix);
}

Integrator *cvode_new(Arena *arena, Ode *ode, CvodeKind kind)
{
    bool is_adams = kind == CVODE_ADAMS;
    Cvode *cvode = ARENA_NEW(arena, Cvode);
    ImplicitIntegrator *method = &cvode->implicit;
    method->base = (Integrator){is_adams ? "adams" : "bdf",
                                restart,
                                step,
                                interpolate,
                                spectral_radius,
                                damp,
                                local_errors,
                                false};
    implicit_init(method, arena, ode);
    void *memory = CVodeCreate(is_adams ? CV_ADAMS : CV_BDF, method->context);
    implicit_own_memory(method, memory, CVodeFree);
    cvode->corrector = corrector_new(arena, ode, method->matrix);
    if (!configure(method, memory) ||
        CVodeSetNonlinearSolver(memory, new_solver(cvode)) != CV_SUCCESS ||
        nvector_has_clone_failed(method->states))
        arena_exhausted(arena);
    if (!is_adams)
        cvode->ringing = ringing_new(arena, &method->base, ode);
    return &method->base;
}
