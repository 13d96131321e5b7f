/* failure.h: ends a run with a message in the modeller's terms: when, where, with which values, and
 * what to try. Each speaks of the run's values as they are. Those with a result are false. */
#ifndef MINIMO_RUNTIME_FAILURE_H
#define MINIMO_RUNTIME_FAILURE_H

#include "runtime/run.h"

void run_fail(Run *run, Span span, const char *format, ...) PRINTF_LIKE(3, 4);

/* For messages, in the run's scratch: the modeller's name for a slot, and " at time 1.25". */
const char *run_name_at(const Run *run, Slot slot);
const char *run_moment(const Run *run);

/* Straight after an evaluation has failed. */
bool fail_with_trouble(Run *run);

/* After a pass of an event that has had too many. */
bool fail_at_endless_event(Run *run);

void warn_of_free_loop(Run *run, const AlgebraicLoop *loop);

#endif
