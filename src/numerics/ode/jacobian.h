/* jacobian.h: the Jacobian of an ODE by finite differences, as the implicit methods need it. */
#ifndef MINIMO_NUMERICS_ODE_JACOBIAN_H
#define MINIMO_NUMERICS_ODE_JACOBIAN_H

#include "numerics/differences.h"
#include "numerics/ode/integrator.h"

typedef struct {
    /* Its `entries` are the result, and its `pattern` includes the diagonal. The first rows and
     * columns are those of the states. Any others are those of the algebraic unknowns. */
    DifferenceJacobian matrix;

    Ode *ode;
    DaeForm *form; /* is NULL if the matrix is df/dx itself */
    double time, step_size, *point, *values, *increments;
    Colouring colouring;
    struct LongRows *long_rows; /* or NULL */
} OdeJacobian;

OdeJacobian *jacobian_new(Arena *arena, Ode *ode, DaeForm *form);

/* `derivatives` is f at these states. Columns that leave the domain in both directions are zero,
 * which only slows the iteration. */
void jacobian_update(OdeJacobian *jacobian, double time, const double *states,
                     const double *derivatives, double step_size);

#endif
