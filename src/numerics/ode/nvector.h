/* nvector.h: the vectors that SUNDIALS computes with. Its own are built without optimisation by
 * some distributions, which makes a whole run several times slower. */
#ifndef MINIMO_NUMERICS_ODE_NVECTOR_H
#define MINIMO_NUMERICS_ODE_NVECTOR_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <sundials/sundials_nvector.h>

/* Zeroed. It and its clones live in the arena. */
N_Vector nvector_new(Arena *arena, SUNContext context, uint32_t size);

/* Whether memory has run out for a clone. Ask once SUNDIALS is set up, and before it computes. */
bool nvector_lacks_clone(N_Vector vector);

static inline double *nvector_values(N_Vector vector)
{
    return vector->content;
}

#endif
