/* undamped.h: finds the states that may take part in an undamped oscillation. */
#ifndef MINIMO_NUMERICS_ODE_UNDAMPED_H
#define MINIMO_NUMERICS_ODE_UNDAMPED_H

#include "numerics/ode/jacobian.h"

/* Replaces the contents of `states`, which live in the arena. */
void undamped_find(Arena *arena, const OdeJacobian *jacobian, IndexList *states);

#endif
