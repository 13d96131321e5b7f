/* The parts that the interfaces to CVODE and IDA share.
 *
 * An implicit method solves a nonlinear system in each step by Newton's method, whose matrix is
 * formed, factored and solved by iteration_matrix.h.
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

#include "base/verify.h"
#include "numerics/ode/tolerance.h"

#if SUNDIALS_VERSION_MAJOR >= 7
#include <sundials/sundials_logger.h>
#endif

enum {
    /* SUNDIALS only warns of a step that leaves the time unchanged, and would go on for ever. A few
     * are allowed, since the step size may grow again. */
    MAX_STALLED_STEPS = 10
};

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

/* Set-up and steps */

void implicit_init(ImplicitIntegrator *method, Arena *arena, Ode *ode)
{
    assert(ode->size > 0);
    method->ode = ode;
    method->arena = arena;
    method->context = new_context(arena);
    method->states = nvector_new(arena, method->context, ode);
    method->interpolated = N_VClone(method->states);
    method->matrix = iteration_matrix_new(arena, ode);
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
    ImplicitIntegrator *method = data;
    error_weights_for_step(method->ode, method->elapsed - method->elapsed_before,
                           iteration_matrix_undamped(method->matrix), nvector_values(states),
                           nvector_values(weights));
    method->weights = nvector_values(weights);
    return CALLBACK_DONE;
}

void implicit_weigh_errors(const ImplicitIntegrator *method, double *shares)
{
    for (uint32_t i = 0; i < method->ode->size; i++)
        shares[i] = nvector_values(method->interpolated)[i] * method->weights[i];
}
