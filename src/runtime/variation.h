/* variation.h: how some variables of the running structure change when others do: a Jacobian times
 * a direction. It is exact where the equations can be differentiated, and else taken from central
 * differences. Relations keep their values. */
#ifndef MINIMO_RUNTIME_VARIATION_H
#define MINIMO_RUNTIME_VARIATION_H

#include "runtime/run.h"

typedef struct Variation Variation;

/* `entries` are functions of the plan, which run in order and compute `effects` from `causes`.
 * Causes are whatever they only read: time, states, inputs, parameters. The lists are copied.
 * This compiles code, so keep the result with the stage; it may move the run's values. */
Variation *variation_new(Run *run, IndexList entries, SlotList causes, SlotList effects);

/* At the run's values: `changes`, by effect, for `direction`, by cause. Leaves the values as the
 * entries compute them. On false, `trouble` says why. */
bool variation_apply(Variation *variation, const double *direction, double *changes);

/* What forces it to use differences, as in "the external function 'f'"; or NULL. */
const char *variation_obstacle(const Variation *variation);

#endif
