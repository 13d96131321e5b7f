/* poles.h: notices where the integrator has stepped over an infinite derivative, which its control
 * of errors may well miss. */
#ifndef MINIMO_RUNTIME_POLES_H
#define MINIMO_RUNTIME_POLES_H

#include "runtime/run.h"

typedef struct Poles Poles;

Poles *poles_new(Run *run);

/* Straight after a step, whose last evaluation is in the run's values; it may change those. Warns
 * of a pole. Where the solution ends at it, takes the step back and fails the run. */
void poles_review_step(Poles *poles);

#endif
