/* stall.h: why the integrator gets nowhere, judged from the run's values: a state that blows up, or
 * a derivative with a pole. */
#ifndef MINIMO_RUNTIME_STALL_H
#define MINIMO_RUNTIME_STALL_H

#include "runtime/run.h"

/* Where the integrator cannot go on, with all values computed. */
void fail_at_stall(Run *run);

bool is_blowing_up(const Run *run);

/* The state whose derivative is beyond all measure in the latest evaluation, or NULL. */
const State *state_at_pole(const Run *run);

void warn_of_pole(Run *run, const State *state, double time);

#endif
