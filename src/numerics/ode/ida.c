/* SUNDIALS' IDA, on the residuals x' - f(t, x) of the sorted equations. */
#include "numerics/doubles.h"
#include "numerics/ode/implicit.h"

#include <ida/ida.h>

typedef struct {
    Implicit implicit;
    N_Vector slopes;
    bool is_started; /* IDA has been given the states of the latest restart */
} Ida;

static int find_residuals(double time, N_Vector states, N_Vector slopes, N_Vector residuals,
                          void *data)
{
    Implicit *method = data;
    if (!method->ode->derivatives(method->ode, method->origin + time, nvector_values(states),
                                  nvector_values(residuals)))
        return CALLBACK_RETRY;
    N_VLinearSum(1, slopes, -1, residuals, residuals);
    return CALLBACK_DONE;
}

static int prepare_system(double time, double shift, N_Vector states, N_Vector slopes,
                          N_Vector residuals, SUNMatrix token, void *data, N_Vector true_slopes,
                          N_Vector spare1, N_Vector spare2)
{
    (void)slopes, (void)residuals, (void)token, (void)spare1, (void)spare2;
    Implicit *method = data;
    if (!method->ode->derivatives(method->ode, method->origin + time, nvector_values(states),
                                  nvector_values(true_slopes)))
        return CALLBACK_RETRY;
    implicit_update_jacobian(method, time, nvector_values(states), nvector_values(true_slopes),
                             1 / shift);
    return implicit_factor(method, shift, -1);
}

static void restart(Integrator *self, double time, const double *states)
{
    Ida *ida = (Ida *)self;
    implicit_restart(&ida->implicit, time, states);
    ida->is_started = false;
}

static bool start(Ida *ida)
{
    Implicit *method = &ida->implicit;
    ida->is_started =
        method->ode->derivatives(method->ode, method->origin, nvector_values(method->states),
                                 nvector_values(ida->slopes)) &&
        IDAReInit(method->memory, 0, method->states, ida->slopes) == IDA_SUCCESS;
    return ida->is_started;
}

static void count_rejections(Ida *ida)
{
    long inaccurate, diverged;
    IDAGetNumErrTestFails(ida->implicit.memory, &inaccurate);
    IDAGetNumNonlinSolvConvFails(ida->implicit.memory, &diverged);
    implicit_count_rejections(&ida->implicit, inaccurate + diverged);
}

static bool step(Integrator *self, double limit, double *reached)
{
    Ida *ida = (Ida *)self;
    Implicit *method = &ida->implicit;
    void *memory = method->memory;
    double stop = limit - method->origin, lapse = method->lapse;
    if ((!ida->is_started && !start(ida)) || IDASetStopTime(memory, stop) < 0)
        return false;
    int result = IDASolve(memory, stop, &lapse, method->states, ida->slopes, IDA_ONE_STEP);
    count_rejections(ida);
    bool has_arrived =
        result >= 0 && implicit_arrive(method, lapse, limit, result == IDA_TSTOP_RETURN);
    *reached = method->end;
    return has_arrived;
}

static void interpolate(Integrator *self, double time, double *states)
{
    Ida *ida = (Ida *)self;
    Implicit *method = &ida->implicit;
    bool is_inside =
        ida->is_started && time < method->end &&
        IDAGetDky(method->memory, time - method->origin, 0, method->between) == IDA_SUCCESS;
    copy_doubles(states, nvector_values(is_inside ? method->between : method->states),
                 method->ode->size);
}

static bool configure(Ida *ida, void *memory)
{
    Implicit *method = &ida->implicit;
#if SUNDIALS_VERSION_MAJOR < 7
    IDASetErrFile(memory, NULL);
#endif
    return IDAInit(memory, find_residuals, 0, method->states, ida->slopes) == IDA_SUCCESS &&
           IDASetUserData(memory, method) == IDA_SUCCESS &&
           IDAWFtolerances(memory, implicit_weights) == IDA_SUCCESS &&
           IDASetLinearSolver(memory, method->solver, method->token) == IDA_SUCCESS &&
           IDASetJacFn(memory, prepare_system) == IDA_SUCCESS &&
           IDASetMaxStep(memory, method->ode->settings->max_step) == IDA_SUCCESS &&
           IDASetMaxErrTestFails(memory, MOST_FAILURES) == IDA_SUCCESS &&
           IDASetMaxConvFails(memory, MOST_FAILURES) == IDA_SUCCESS;
}

Integrator *ida_new(Arena *arena, Ode *ode)
{
    Ida *ida = ARENA_NEW(arena, Ida);
    Implicit *method = &ida->implicit;
    method->base = (Integrator){"ida", restart, step, interpolate, NULL};
    implicit_init(method, arena, ode);
    ida->slopes = N_VClone(method->states);
    void *memory = IDACreate(method->context);
    implicit_adopt(method, memory, IDAFree);
    if (!configure(ida, memory) || nvector_lacks_clone(method->states))
        arena_exhausted(arena);
    return &method->base;
}
