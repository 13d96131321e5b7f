/* steady_start.h: the initial equations that read derivatives, as der(x) = 0 does. */
#ifndef MINIMO_DAE_INITIAL_STEADY_START_H
#define MINIMO_DAE_INITIAL_STEADY_START_H

#include "dae/pass.h"
#include "dae/plan.h"

/* Fills in the plan's `steady_start`, and returns the initial equations in the form that its
 * structure asks for. */
EquationList write_steady_start(const PassContext *context, EquationList initial_equations,
                                Plan *plan);

#endif
