/* knees.h: settles a piecewise law at the point where its pieces meet. */
#ifndef MINIMO_RUNTIME_EVENTS_KNEES_H
#define MINIMO_RUNTIME_EVENTS_KNEES_H

#include "runtime/events/zero_crossings.h"

/* The service SOLVE_MIXED_LOOP of dae/plan.h. It is mixed_loop_solve, with a second try if no
 * choice agrees only because relations are at their knees or limits. */
bool mixed_loop_settle(ZeroCrossings *crossings, uint32_t number);

#endif
