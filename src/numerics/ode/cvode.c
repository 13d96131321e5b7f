/* SUNDIALS' CVODE, with the BDF or the Adams formulas. */
#include "numerics/doubles.h"
#include "numerics/ode/implicit.h"

#include <cvode/cvode.h>
#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>

/* By this factor steps may outgrow those that a stiff Jacobian was made for. */
static const double OUTGROWN = 100;

/* A stiff Jacobian that is this much larger than the one before has leapt. */
static const double LEAP = 2;

/* Some twenty times what the test for ringing costs. */
static const double DEAR_EFFORT = 2000;
static const double DEAR_EFFORT_PER_STATE = 60;

typedef struct {
    Implicit implicit;
    double jacobian_gamma; /* the scaled step for which the Jacobian was made */
    double jacobian_size;  /* its largest entry */
    bool has_leapt;
} Cvode;

static int find_slopes(double time, N_Vector states, N_Vector slopes, void *data)
{
    Implicit *method = data;
    return method->ode->derivatives(method->ode, method->origin + time, nvector_values(states),
                                    nvector_values(slopes))
               ? CALLBACK_DONE
               : CALLBACK_RETRY;
}

/* A Jacobian that is far too large damps every correction to nothing, which CVODE takes for
 * convergence without an error. That happens to one from within a fast transient once the steps
 * have grown, and to one from beside a pole at once: so one that has leapt serves for one step. */
static bool is_suspect(const Cvode *cvode, double gamma)
{
    bool is_outgrown = gamma > OUTGROWN * cvode->jacobian_gamma && gamma * cvode->jacobian_size > 1;
    return is_outgrown || cvode->has_leapt;
}

static void renew_jacobian(Cvode *cvode, double time, N_Vector states, N_Vector slopes,
                           double gamma)
{
    Implicit *method = &cvode->implicit;
    implicit_update_jacobian(method, time, nvector_values(states), nvector_values(slopes), gamma);
    double size = largest_magnitude(method->jacobian, pattern_entries(method->matrix.pattern));
    cvode->has_leapt = size > LEAP * cvode->jacobian_size && gamma * size > 1;
    cvode->jacobian_size = size;
    cvode->jacobian_gamma = gamma;
    CVodeSetLSetupFrequency(method->memory, cvode->has_leapt ? 1 : 0); /* 0 is the default */
}

static int prepare_system(double time, N_Vector states, N_Vector slopes, SUNMatrix token,
                          sunbooleantype may_reuse, sunbooleantype *is_new, double gamma,
                          void *data, N_Vector spare1, N_Vector spare2, N_Vector spare3)
{
    (void)token, (void)spare1, (void)spare2, (void)spare3;
    *is_new = !may_reuse || is_suspect(data, gamma);
    if (*is_new)
        renew_jacobian(data, time, states, slopes, gamma);
    return implicit_factor(data, 1, -gamma);
}

static void restart(Integrator *self, double time, const double *states)
{
    Cvode *cvode = (Cvode *)self;
    implicit_restart(&cvode->implicit, time, states);
    CVodeReInit(cvode->implicit.memory, 0, cvode->implicit.states);
}

static void count_rejections(Cvode *cvode)
{
    long inaccurate, diverged;
    CVodeGetNumErrTestFails(cvode->implicit.memory, &inaccurate);
    CVodeGetNumNonlinSolvConvFails(cvode->implicit.memory, &diverged);
    implicit_count_rejections(&cvode->implicit, inaccurate + diverged);
}

static bool step(Integrator *self, double limit, double *reached)
{
    Cvode *cvode = (Cvode *)self;
    Implicit *method = &cvode->implicit;
    void *memory = method->memory;
    double stop = limit - method->origin, lapse = method->lapse;
    if (CVodeSetStopTime(memory, stop) < 0)
        return false;
    int result = CVode(memory, stop, method->states, &lapse, CV_ONE_STEP);
    count_rejections(cvode);
    bool has_arrived =
        result >= 0 && implicit_arrive(method, lapse, limit, result == CV_TSTOP_RETURN);
    *reached = method->end;
    return has_arrived;
}

static void interpolate(Integrator *self, double time, double *states)
{
    Cvode *cvode = (Cvode *)self;
    Implicit *method = &cvode->implicit;
    bool is_inside = time < method->end && CVodeGetDky(method->memory, time - method->origin, 0,
                                                       method->between) == CV_SUCCESS;
    copy_doubles(states, nvector_values(is_inside ? method->between : method->states),
                 method->ode->size);
}

static bool configure(Implicit *method, void *memory)
{
#if SUNDIALS_VERSION_MAJOR < 7
    CVodeSetErrFile(memory, NULL);
#endif
    return CVodeInit(memory, find_slopes, 0, method->states) == CV_SUCCESS &&
           CVodeSetUserData(memory, method) == CV_SUCCESS &&
           CVodeWFtolerances(memory, implicit_weights) == CV_SUCCESS &&
           CVodeSetMaxStep(memory, method->ode->settings->max_step) == CV_SUCCESS &&
           CVodeSetMaxHnilWarns(memory, -1) == CV_SUCCESS &&
           CVodeSetMaxErrTestFails(memory, MOST_FAILURES) == CV_SUCCESS &&
           CVodeSetMaxConvFails(memory, MOST_FAILURES) == CV_SUCCESS;
}

typedef struct {
    Cleanup cleanup;
    SUNNonlinearSolver solver;
} IterationOwner;

static void release_iteration(Cleanup *cleanup)
{
    SUNNonlinSolFree(((IterationOwner *)cleanup)->solver);
}

static bool use_plain_iteration(Implicit *method, void *memory)
{
    IterationOwner *owner = ARENA_NEW(method->arena, IterationOwner);
    *owner = (IterationOwner){{.release = release_iteration},
                              SUNNonlinSol_FixedPoint(method->states, 0, method->context)};
    arena_on_free(method->arena, &owner->cleanup);
    return owner->solver && CVodeSetNonlinearSolver(memory, owner->solver) == CV_SUCCESS;
}

static bool use_newton(Implicit *method, void *memory)
{
    return CVodeSetLinearSolver(memory, method->solver, method->token) == CV_SUCCESS &&
           CVodeSetLinSysFn(memory, prepare_system) == CV_SUCCESS;
}

static double fastest_rate(Integrator *self)
{
    return implicit_spectral_radius((Implicit *)self);
}

/* Orders above two keep a fast, lightly damped mode ringing, and the steps as short as its period.
 * CVODE can look out for that, but it adds a sixth to a step of cheap equations. */
static bool affords_ringing_test(const Ode *ode)
{
    return ode->cost > DEAR_EFFORT + DEAR_EFFORT_PER_STATE * ode->size;
}

Integrator *cvode_new(Arena *arena, Ode *ode, CvodeKind kind)
{
    bool is_adams = kind != CVODE_BDF;
    bool is_explicit = kind == CVODE_ADAMS_EXPLICIT;
    Cvode *cvode = ARENA_NEW(arena, Cvode);
    Implicit *method = &cvode->implicit;
    method->base = (Integrator){is_adams ? "adams" : "bdf", restart, step, interpolate,
                                is_explicit ? NULL : fastest_rate};
    implicit_init(method, arena, ode);
    void *memory = CVodeCreate(is_adams ? CV_ADAMS : CV_BDF, method->context);
    implicit_adopt(method, memory, CVodeFree);
    if (!configure(method, memory) ||
        !(is_explicit ? use_plain_iteration : use_newton)(method, memory) ||
        nvector_lacks_clone(method->states))
        arena_exhausted(arena);
    if (!is_adams)
        CVodeSetStabLimDet(memory, affords_ringing_test(ode));
    return &method->base;
}
