/* nvector.h: the vectors that SUNDIALS computes with. */
#ifndef MINIMO_NUMERICS_ODE_NVECTOR_H
#define MINIMO_NUMERICS_ODE_NVECTOR_H

#include "numerics/doubles.h"
#include "numerics/ode/integrator.h"

#include <stdbool.h>
#include <stdint.h>
#include <sundials/sundials_nvector.h>

/* Returns a zero for each state. It and its clones live in the arena. */
N_Vector nvector_new(Arena *arena, SUNContext context, const Ode *ode);

/* Tells whether memory has run out for a clone of this vector. Call it after SUNDIALS has been
 * set up, and before it computes anything. */
bool nvector_has_clone_failed(N_Vector vector);

static inline double *nvector_values(N_Vector vector)
{
    return vector->content;
}

/* These end with zeros, up to a multiple of four elements. */
static inline DoubleQuad *nvector_quads(N_Vector vector)
{
    return vector->content;
}

#endif
