/* failure.h: ends a run with a message in the modeller's terms: when, where, with which values, and
 * what to try. Each message speaks of the values as they are. A function that fails the run returns
 * false, so that its caller can pass that on. */
#ifndef MINIMO_RUNTIME_EQUATIONS_FAILURE_H
#define MINIMO_RUNTIME_EQUATIONS_FAILURE_H

#include "runtime/equations/equations.h"

bool fail_run(Equations *eq, Span span, const char *format, ...) PRINTF_LIKE(3, 4);

/* Reports the `failure` that the latest evaluation has left, unless the run is over already. */
bool fail_after_evaluation(Equations *eq);

/* Reports an event iteration that does not converge, after its last pass. */
bool fail_at_endless_event(Equations *eq);

void warn_of_undetermined_loop(Equations *eq, const AlgebraicLoop *loop);

/* Parts of messages, which live in the scratch arena: the modeller's name for a slot, and the
 * present time as " at time 1.25". */
const char *message_name(const Equations *eq, Slot slot);
const char *message_loop_unknowns(const Equations *eq, const AlgebraicLoop *loop);
const char *message_time(const Equations *eq);

#endif
