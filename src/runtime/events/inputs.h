/* inputs.h: inputs that follow a table. Each of its rows is a time event, so the solver steps over
 * none. Before the first row and after the last, these hold. */
#ifndef MINIMO_RUNTIME_EVENTS_INPUTS_H
#define MINIMO_RUNTIME_EVENTS_INPUTS_H

#include "runtime/run.h"

/* Before initialisation. */
void inputs_start(Run *run);

/* Moves on past the rows that are due, and tells whether there were any. */
bool inputs_tick(Run *run);

/* Infinite after the last row. */
double inputs_next_time(const Run *run);

#endif
