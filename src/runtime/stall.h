/* stall.h: why the integrator gets nowhere, judged from the run's values: a state that blows up or
 * is too fast, or events that come too often. */
#ifndef MINIMO_RUNTIME_STALL_H
#define MINIMO_RUNTIME_STALL_H

#include "runtime/run.h"

/* Where the integrator cannot go on, with all values computed. */
void fail_at_stall(Run *run);

bool is_blowing_up(const Run *run);

/* The state whose derivative is beyond all measure in the latest evaluation, or NULL. */
const StateVariable *state_at_pole(const Run *run);

/* Of the latest steps. */
typedef struct {
    double stride, steps_left;
    uint64_t time_events, state_events, steps;
} Pace;

/* Names what keeps the steps so short, and has the sink told at once. */
void warn_of_crawl(Run *run, Pace pace);

#endif
