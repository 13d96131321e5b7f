/* stall.h: explains why the integrator gets nowhere: a state blows up or is too fast, or events
 * come too often. Each function judges by the present values, and by the scales of the states. */
#ifndef MINIMO_RUNTIME_DIAGNOSE_STALL_H
#define MINIMO_RUNTIME_DIAGNOSE_STALL_H

#include "runtime/events/zero_crossings.h"

/* Fails the run where the integrator cannot go on. All values must have been computed. */
void fail_at_stall(Equations *eq, const double *scales);

bool is_blowing_up(const Equations *eq, const double *scales);

/* The state whose derivative is out of all proportion to the time since the start; or NO_INDEX. */
uint32_t sudden_state(const Equations *eq, const double *scales);

/* Fails the run where a division makes the derivative of this state infinite. */
void fail_at_pole(Equations *eq, Span division, double time, uint32_t state);

/* What the latest steps have been like. */
typedef struct {
    double step_size, steps_left;
    uint64_t time_events, state_events, steps;
} Pace;

/* Warns of what keeps the steps so short, and has the warning shown at once. */
void warn_of_slow_run(const ZeroCrossings *crossings, const double *scales, Pace pace);

#endif
