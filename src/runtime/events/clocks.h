/* clocks.h: the ticks of clocks (specification, chapter 16). dae/clocks/schedule.h describes the
 * tables that they follow. A function that returns a bool is false if it has failed the run, unless
 * it is a question. */
#ifndef MINIMO_RUNTIME_EVENTS_CLOCKS_H
#define MINIMO_RUNTIME_EVENTS_CLOCKS_H

#include "runtime/events/tick_records.h"

typedef struct Clocks Clocks;

/* Returns NULL for a model without clocks. */
Clocks *clocks_new(Equations *eq);
void clocks_archive(Clocks *clocks, Archive *archive);

/* Starts all clocks at the present time, once the initial system is solved. */
bool clocks_start(Clocks *clocks);

/* Within an event, evaluates the partitions of the clocks that are due now, or whose conditions
 * have become true since the last call. */
bool clocks_tick(Clocks *clocks, EvaluationKind kind);

/* Whether the condition of an event clock has changed since the last call of clocks_tick. */
bool clocks_have_event(const Clocks *clocks);

TickRecords *clocks_records(const Clocks *clocks);

/* The time of the next tick that is known ahead, or infinity. */
double clocks_next_time(const Clocks *clocks);

#endif
