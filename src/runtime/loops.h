/* loops.h: solves the algebraic loops of a plan. */
#ifndef MINIMO_RUNTIME_LOOPS_H
#define MINIMO_RUNTIME_LOOPS_H

#include "runtime/run.h"

/* The services. */
bool loop_solve(Run *run, uint32_t number);
bool loop_respond(Run *run, uint32_t number);
bool mixed_loop_settle(Run *run, uint32_t number);

/* The latest solutions lie on the run's path. Guesses come from such solutions alone, so a trial
 * that strays to another branch leaves no trace. */
void loops_accept(Stage *stage);

/* After an event or a change of structure: only the present values are a guide. */
void loops_restart(Stage *stage);

#endif
