/* substitutes.h: values that when-clauses and actions read in the place of the equations' own. */
#ifndef MINIMO_RUNTIME_EQUATIONS_SUBSTITUTES_H
#define MINIMO_RUNTIME_EQUATIONS_SUBSTITUTES_H

#include "runtime/equations/equations.h"

/* Is called as an event begins. `own` has the equations' values of the slots that show others. What
 * those slots show is then read until `substitutes` is emptied. It may compile, and move the
 * values.
 */
void substitutes_set(Equations *eq, SlotValues own);

/* Runs the plan's event function, or what stands in for it, with the present kind of evaluation. */
bool equations_run_event(Equations *eq);

/* Runs an action of a chart, or the initialiser of a dynamic component. */
bool equations_run_action(Equations *eq, FunctionId function);

#endif
