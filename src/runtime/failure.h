/* failure.h: ends a run with a message in the modeller's terms: when, where, with which values, and
 * what to try. Each speaks of the run's values as they are. Those with a result are false. */
#ifndef MINIMO_RUNTIME_FAILURE_H
#define MINIMO_RUNTIME_FAILURE_H

#include "runtime/run.h"

void run_fail(Run *run, Span span, const char *format, ...) PRINTF_LIKE(3, 4);

/* Straight after an evaluation has failed. */
bool fail_with_trouble(Run *run);

/* After a pass of an event that has had too many. */
bool fail_at_endless_event(Run *run);

/* Where the integrator cannot go on, with all values computed. */
void fail_at_stall(Run *run);
bool is_blowing_up(const Run *run);

/* The state whose derivative is beyond all measure in the latest evaluation, or NULL. */
const State *state_at_pole(const Run *run);
void warn_of_pole(Run *run, const State *state, double time);

void warn_of_free_loop(Run *run, const Loop *loop);

static inline bool memory_has_changed(const Run *run, const Memory *memory)
{
    double value = run->values[memory->value], pre = run->values[memory->pre];
    return memory->is_discrete && value != pre && !(isnan(value) && isnan(pre));
}

#endif
