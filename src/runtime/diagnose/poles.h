/* poles.h: notices where the integrator has stepped over an infinite derivative, which its error
 * control may well miss. */
#ifndef MINIMO_RUNTIME_DIAGNOSE_POLES_H
#define MINIMO_RUNTIME_DIAGNOSE_POLES_H

#include "runtime/instance/instance.h"

typedef struct PoleDetector PoleDetector;

/* A pole into which its own state is driven from both sides, so that the solution ends there. */
typedef struct {
    const StateVariable *state; /* is NULL if there is none */
    double time;
} TrappingPole;

PoleDetector *poles_new(ModelInstance *model);

/* Is called straight after a step, whose last evaluation is in the values. It may change those. It
 * warns of a pole that the solution has passed, and returns one that it cannot pass. */
TrappingPole poles_review_step(PoleDetector *poles, double step_end, const double *scales);

void fail_at_pole(Equations *eq, TrappingPole pole);

#endif
