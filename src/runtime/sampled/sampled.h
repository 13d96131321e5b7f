/* sampled/: the partial derivatives of a sampled system, over one of its periods.
 *
 * Beside its states x and its inputs u, such a system has a memory m: the Reals that keep their
 * values between ticks. Every matrix here has a column for each of x, m and u, in that order.
 *
 * A *counter* is an Integer, a Boolean or a Real that only counts ticks. It passes no signal, but
 * it may make one tick differ from the next.
 *
 *   sampled.c  the ticks and the memory: start here
 *   player.h   plays the ticks, and differentiates each of their stages
 *   cycle.c    finds the period with which the counters make the ticks repeat */
#ifndef MINIMO_RUNTIME_SAMPLED_SAMPLED_H
#define MINIMO_RUNTIME_SAMPLED_SAMPLED_H

#include "runtime/types.h"

/* One evaluation at a tick, and the time that passes after it. */
typedef struct {
    const double *matrix; /* has a row for the new value of each m */
    double duration;      /* is 0 unless it is the last one of its instant */
    double *flow; /* for that time: a row for each der(x), and then for each output; or NULL */
} SampledStage;

typedef struct {
    double period; /* the least common multiple of all, and of the counters' cycle; or 0 */
    SlotList memory;
    VEC(SampledStage) stages; /* of one period, which begins with a tick of the slowest clock */
    IndexList base_periods;   /* the stages at which the clocks alone begin a period */
} SampledJacobian;

/* An input of a linear model: a parameter that readers of the variable add to it. */
typedef struct {
    Slot variable, offset;
    bool is_included; /* the variable's own value has the offset in it */
} InputOffset;
typedef VEC(InputOffset) InputOffsets;

#endif
