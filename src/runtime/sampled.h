/* sampled.h: the partial derivatives of a sampled system, over one of its periods.
 *
 * Beside its states x and its inputs u, such a system has a memory m: the Reals that keep their
 * values between ticks. Every matrix here has a column for each of x, m and u, in that order. */
#ifndef MINIMO_RUNTIME_SAMPLED_H
#define MINIMO_RUNTIME_SAMPLED_H

#include "runtime/runtime.h"

/* One evaluation at a tick, and the time that passes after it. */
typedef struct {
    const double *matrix; /* has a row for the new value of each m */
    double duration;      /* is 0 unless it is the last one of its instant */
} SampledStage;

typedef struct {
    double period; /* the least common multiple of all; 0 if there is none */
    SlotList memory;
    double *flow;             /* between ticks: a row for each der(x), and then for each output */
    VEC(SampledStage) stages; /* of one period, which begins with a tick of the slowest clock */
} SampledJacobian;

/* An input of a linear model: a parameter that readers of the variable add to it. */
typedef struct {
    Slot variable, offset;
    bool is_included; /* the variable's own value has the offset in it */
} InputOffset;
typedef VEC(InputOffset) InputOffsets;

/* Differentiates a paused run at its present values. Warns of each sample() or clock that it must
 * leave out, because it has no period in common with the others. The result lives in the run. */
RunStatus run_differentiate_sampled(Run *run, InputOffsets inputs, SlotList outputs,
                                    SampledJacobian *result);

#endif
