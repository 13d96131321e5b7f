/* directional.h: directional derivatives of the active mode's equations. */
#ifndef MINIMO_RUNTIME_EQUATIONS_DIRECTIONAL_H
#define MINIMO_RUNTIME_EQUATIONS_DIRECTIONAL_H

#include "runtime/equations/equations.h"

typedef struct DirectionalDerivative DirectionalDerivative;

/* `function` is one of the plan's, and computes `outputs` from `inputs`. The inputs can be whatever
 * it only reads: time, states, top-level inputs and parameters. Both lists are copied. This
 * compiles code, so keep the result as long as the mode lasts. It may move the values. */
DirectionalDerivative *directional_new(Equations *eq, FunctionId function, SlotList inputs,
                                       SlotList outputs);

/* Sets `result`, by output, to the Jacobian at the present values times `seed`, by input. It leaves
 * the values as the function computes them. On false, `failure` says why. */
bool directional_apply(DirectionalDerivative *derivative, const double *seed, double *result);

/* What forces it to use finite differences, as in "the external function 'f'"; or NULL. */
const char *directional_obstacle(const DirectionalDerivative *derivative);

/* ---- Scales */

/* The size against which the changes of a state count as small or large. */
double state_size(const Equations *eq, uint32_t state);

/* A time over which the motion is known to develop: the time since the start. Early in a run it is
 * rather the time in which the fastest state changes by its size, up to one second. */
double motion_time_scale(const Equations *eq);

/* The step of a central difference in time. */
double difference_time_step(const Equations *eq);

#endif
