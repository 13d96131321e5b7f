#include "numerics/ode/implicit.h"

#include "numerics/doubles.h"

#if SUNDIALS_VERSION_MAJOR >= 7
#include <sundials/sundials_logger.h>
#endif

enum {
    MOST_IDLE_STEPS = 10
};

typedef struct {
    Cleanup cleanup;
    SUNContext context;
} ContextOwner;

static void release_context(Cleanup *cleanup)
{
    SUNContext_Free(&((ContextOwner *)cleanup)->context);
}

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

static SUNLinearSolver_Type solver_type(SUNLinearSolver solver)
{
    (void)solver;
    return SUNLINEARSOLVER_DIRECT;
}

static int solve(SUNLinearSolver solver, SUNMatrix token, N_Vector solution, N_Vector right_side,
                 double tolerance)
{
    (void)token, (void)tolerance;
    const Implicit *method = solver->content;
    copy_doubles(nvector_values(solution), nvector_values(right_side), method->ode->size);
    matrix_solve(&method->matrix, nvector_values(solution));
    return CALLBACK_DONE;
}

static SUNLinearSolver new_solver(Implicit *method)
{
    SUNLinearSolver solver = ARENA_NEW(method->arena, struct _generic_SUNLinearSolver);
    solver->content = method;
    solver->sunctx = method->context;
    solver->ops = ARENA_NEW(method->arena, struct _generic_SUNLinearSolver_Ops);
    solver->ops->gettype = solver_type;
    solver->ops->solve = solve;
    return solver;
}

static SUNMatrix_ID token_type(SUNMatrix token)
{
    (void)token;
    return SUNMATRIX_CUSTOM;
}

static int clear_token(SUNMatrix token)
{
    (void)token;
    return CALLBACK_DONE;
}

static SUNMatrix new_token(Implicit *method)
{
    SUNMatrix token = ARENA_NEW(method->arena, struct _generic_SUNMatrix);
    token->sunctx = method->context;
    token->ops = ARENA_NEW(method->arena, struct _generic_SUNMatrix_Ops);
    token->ops->getid = token_type;
    token->ops->zero = clear_token;
    return token;
}

static uint32_t *find_diagonal(Arena *arena, SparsityPattern pattern)
{
    uint32_t *diagonal = ARENA_ARRAY(arena, uint32_t, pattern.size);
    for (uint32_t column = 0; column < pattern.size; column++)
        for (diagonal[column] = pattern.starts[column]; pattern.rows[diagonal[column]] != column;)
            diagonal[column]++;
    return diagonal;
}

void implicit_init(Implicit *method, Arena *arena, Ode *ode)
{
    SparsityPattern pattern =
        pattern_with_diagonal(arena, pattern_of(arena, ode->size, ode->sparsity));
    method->ode = ode;
    method->arena = arena;
    method->context = new_context(arena);
    method->solver = new_solver(method);
    method->token = new_token(method);
    method->states = nvector_new(arena, method->context, ode->size);
    method->between = N_VClone(method->states);
    method->matrix = matrix_new(arena, pattern);
    method->jacobian = ARENA_ARRAY(arena, double, pattern_entries(pattern));
    method->diagonal = find_diagonal(arena, pattern);
    method->colouring = pattern_colour(arena, pattern);
    method->moved_states = ARENA_ARRAY(arena, double, ode->size);
    method->moved_slopes = ARENA_ARRAY(arena, double, ode->size);
}

static void release_memory(Cleanup *cleanup)
{
    Implicit *method = OWNER_OF(cleanup, Implicit, cleanup);
    method->destroy(&method->memory);
}

void implicit_adopt(Implicit *method, void *memory, void (*destroy)(void **memory))
{
    if (!memory)
        arena_exhausted(method->arena);
    method->memory = memory;
    method->destroy = destroy;
    method->cleanup.release = release_memory;
    arena_on_free(method->arena, &method->cleanup);
}

void implicit_restart(Implicit *method, double time, const double *states)
{
    method->origin = method->end = time;
    method->lapse = 0;
    method->rejections = 0;
    method->idle_steps = 0;
    copy_doubles(nvector_values(method->states), states, method->ode->size);
}

bool implicit_arrive(Implicit *method, double lapse, double limit, bool is_at_limit)
{
    method->idle_steps = lapse > method->lapse ? 0 : method->idle_steps + 1;
    method->lapse = lapse;
    method->end = is_at_limit ? limit : clamp(method->origin + lapse, method->end, limit);
    return method->idle_steps < MOST_IDLE_STEPS;
}

void implicit_count_rejections(Implicit *method, long total)
{
    method->ode->stats->rejected_steps += (uint64_t)(total - method->rejections);
    method->rejections = total;
}

int implicit_weights(N_Vector states, N_Vector weights, void *data)
{
    const Ode *ode = ((const Implicit *)data)->ode;
    const double *from = nvector_values(states);
    double *to = nvector_values(weights), strictness = 1 / ode->settings->tolerance;
    for (uint32_t i = 0; i < ode->size; i++)
        to[i] = strictness / (fabs(from[i]) + ode->scales[i]);
    return CALLBACK_DONE;
}
