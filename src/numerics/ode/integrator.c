/* The choice of the integrator that the settings ask for, and the state that limits its steps. */
#include "numerics/ode/integrator.h"

#include <math.h>

/* A system without states gets an integrator that does nothing, for which any step is exact.
 * SUNDIALS would report an error for it, or crash. */

static void restart_nothing(Integrator *self, double time, const double *states)
{
    (void)self, (void)time, (void)states;
}

static bool step_to_limit(Integrator *self, double limit, double *reached)
{
    (void)self;
    *reached = limit;
    return true;
}

static void interpolate_nothing(Integrator *self, double time, double *states)
{
    (void)self, (void)time, (void)states;
}

static Integrator *stateless_new(Arena *arena)
{
    Integrator *integrator = ARENA_NEW(arena, Integrator);
    *integrator =
        (Integrator){"none", restart_nothing, step_to_limit, .interpolate = interpolate_nothing};
    return integrator;
}

Integrator *integrator_new(Arena *arena, Ode *ode)
{
    if (ode->size == 0)
        return stateless_new(arena);
    switch (ode->settings->solver) {
    case SOLVER_RK4:
    case SOLVER_EULER:
        return fixed_step_new(arena, ode);
    case SOLVER_IDA:
        return ida_new(arena, ode);
    case SOLVER_BDF:
        return cvode_new(arena, ode, CVODE_BDF);
    case SOLVER_ADAMS:
        return cvode_new(arena, ode, CVODE_ADAMS);
    case SOLVER_AUTO:
        break;
    }
    return automatic_new(arena, ode);
}

uint32_t integrator_limiting_state(Integrator *integrator, const Ode *ode, double *work)
{
    if (!integrator->local_errors)
        return NO_INDEX;
    double largest = 0;
    uint32_t limiting = NO_INDEX;
    integrator->local_errors(integrator, work);
    for (uint32_t i = 0; i < ode->size; i++)
        if (fabs(work[i]) > largest) {
            largest = fabs(work[i]);
            limiting = i;
        }
    return limiting;
}
