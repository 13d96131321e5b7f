/* The interface to CVODE, which has the BDF and the Adams-Moulton methods with variable order
 * and step size (Hindmarsh and others, "SUNDIALS: suite of nonlinear and differential/algebraic
 * equation solvers", 2005).
 *
 * CVODE is run one step at a time. Its Newton iteration has the matrix I - gamma J, where gamma
 * is the step size times a coefficient of the method. A restart goes back to order 1 and a small
 * step size. It costs about 17 steps, which matters most where events are frequent.
 *
 * A one-step stiff method would restart for nothing, but ARKODE's diagonally implicit methods of
 * the orders 3 and 4 took 2.7 to 5 times as many evaluations on a building with hourly weather
 * data, also where their steps ended at the knots of its tables. Ending there did not help BDF
 * either.
 *
 * CVODE's own root finding is not used. It disables a function that is exactly zero at a start,
 * even beyond CVodeReInit; it ignores a NaN; and it misses two sign changes within one step. The
 * caller locates zero crossings on the dense output instead, with roots.h. */
#include "numerics/doubles.h"
#include "numerics/ode/implicit.h"
#include "numerics/ode/ringing.h"

#include <cvode/cvode.h>
#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>

/* The Jacobian of a stiff system is renewed when gamma has grown by this factor since it was
 * made. */
static const double MAX_GAMMA_GROWTH = 100;

/* The Jacobian of a stiff system has jumped if its norm is this many times that of the one
 * before. */
static const double JACOBIAN_JUMP = 2;

/* The Jacobian hardly matters to the iteration matrix while gamma times its norm is below this. */
static const double NEGLIGIBLE_JACOBIAN = 0.1;

enum {
    HIGHEST_BDF_ORDER = 5,
    HIGHEST_A_STABLE_ORDER = 2
};

typedef struct {
    ImplicitIntegrator implicit;
    double jacobian_gamma; /* the gamma for which the Jacobian was computed */
    double jacobian_norm;
    bool has_jacobian_jumped;
    bool has_restarted;       /* and there has been no set-up since */
    bool is_jacobian_earlier; /* it is from before the latest restart */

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

/* A Jacobian that is far too large makes every Newton correction tiny. CVODE takes that for
 * convergence and for a small error, and so accepts a wrong step. It happens to a Jacobian from
 * within a fast transient once the steps have grown. It happens at once to one from near a pole
 * of f, so a Jacobian that has jumped is used for one step only. Neither matters unless gamma J
 * is larger than the identity. */
static bool may_jacobian_be_too_large(const Cvode *cvode, double gamma)
{
    bool has_step_grown =
        gamma > MAX_GAMMA_GROWTH * cvode->jacobian_gamma && gamma * cvode->jacobian_norm > 1;
    return has_step_grown || cvode->has_jacobian_jumped;
}

/* CVODE asks for a new Jacobian after a restart. But its first steps are so short that the old one
 * serves, whatever the event has changed. If the true one is far larger, the iteration fails, and
 * CVODE asks again. */
static bool needs_jacobian(const Cvode *cvode, bool may_reuse, double gamma)
{
    if (cvode->is_jacobian_earlier && (may_reuse || cvode->has_restarted))
        return gamma * cvode->jacobian_norm > NEGLIGIBLE_JACOBIAN;
    return !may_reuse || may_jacobian_be_too_large(cvode, gamma);
}

static void renew_jacobian(Cvode *cvode, double time, N_Vector states, N_Vector derivatives,
                           double gamma)
{
    ImplicitIntegrator *method = &cvode->implicit;
    double norm =
        iteration_matrix_renew(method->matrix, method->restart_time + time, nvector_values(states),
                               nvector_values(derivatives), gamma);
    cvode->has_jacobian_jumped = norm > JACOBIAN_JUMP * cvode->jacobian_norm && gamma * norm > 1;
    cvode->jacobian_norm = norm;
    cvode->jacobian_gamma = gamma;
    cvode->is_jacobian_earlier = false;
    /* A frequency of 1 asks for a set-up in the very next step, and 0 restores the default. */
    CVodeSetLSetupFrequency(method->memory, cvode->has_jacobian_jumped ? 1 : 0);
}

static int set_up_linear_system(double time, N_Vector states, N_Vector derivatives,
                                SUNMatrix placeholder, sunbooleantype may_reuse,
                                sunbooleantype *is_new, double gamma, void *data, N_Vector work1,
                                N_Vector work2, N_Vector work3)
{
    (void)placeholder, (void)work1, (void)work2, (void)work3;
    Cvode *cvode = data;
    *is_new = needs_jacobian(cvode, may_reuse, gamma);
    cvode->has_restarted = false;
    if (*is_new)
        renew_jacobian(cvode, time, states, derivatives, gamma);
    return implicit_factor(data, 1, -gamma);
}

static void start_at_first_order(Cvode *cvode, double time, const double *states)
{
    implicit_restart(&cvode->implicit, time, states);
    cvode->has_restarted = true;
    cvode->is_jacobian_earlier = cvode->jacobian_gamma > 0;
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
    long error_test_failures, convergence_failures;
    CVodeGetNumErrTestFails(cvode->implicit.memory, &error_test_failures);
    CVodeGetNumNonlinSolvConvFails(cvode->implicit.memory, &convergence_failures);
    implicit_count_rejections(&cvode->implicit, error_test_failures + convergence_failures);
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

typedef struct {
    Cleanup cleanup;
    SUNNonlinearSolver solver;
} NonlinearSolverOwner;

static void release_nonlinear_solver(Cleanup *cleanup)
{
    SUNNonlinSolFree(((NonlinearSolverOwner *)cleanup)->solver);
}

static bool use_fixed_point_iteration(ImplicitIntegrator *method, void *memory)
{
    NonlinearSolverOwner *owner = ARENA_NEW(method->arena, NonlinearSolverOwner);
    *owner = (NonlinearSolverOwner){{.release = release_nonlinear_solver},
                                    SUNNonlinSol_FixedPoint(method->states, 0, method->context)};
    arena_on_free(method->arena, &owner->cleanup);
    return owner->solver && CVodeSetNonlinearSolver(memory, owner->solver) == CV_SUCCESS;
}

static bool use_newton(ImplicitIntegrator *method, void *memory)
{
    return CVodeSetLinearSolver(memory, method->solver, method->placeholder) == CV_SUCCESS &&
           CVodeSetLinSysFn(memory, set_up_linear_system) == CV_SUCCESS;
}

static double spectral_radius(Integrator *self)
{
    return iteration_matrix_spectral_radius(((ImplicitIntegrator *)self)->matrix);
}

Integrator *cvode_new(Arena *arena, Ode *ode, CvodeKind kind)
{
    bool is_adams = kind != CVODE_BDF;
    bool is_fixed_point = kind == CVODE_ADAMS_FIXED_POINT;
    Cvode *cvode = ARENA_NEW(arena, Cvode);
    ImplicitIntegrator *method = &cvode->implicit;
    method->base = (Integrator){is_adams ? "adams" : "bdf",
                                restart,
                                step,
                                interpolate,
                                is_fixed_point ? NULL : spectral_radius,
                                is_fixed_point ? NULL : implicit_damp,
                                local_errors,
                                false};
    implicit_init(method, arena, ode);
    void *memory = CVodeCreate(is_adams ? CV_ADAMS : CV_BDF, method->context);
    implicit_own_memory(method, memory, CVodeFree);
    if (!configure(method, memory) ||
        !(is_fixed_point ? use_fixed_point_iteration : use_newton)(method, memory) ||
        nvector_has_clone_failed(method->states))
        arena_exhausted(arena);
    if (!is_adams)
        cvode->ringing = ringing_new(arena, &method->base, ode);
    return &method->base;
}
