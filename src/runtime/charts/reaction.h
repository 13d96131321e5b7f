/* reaction.h: what the charts do at one instant, in turns with the solving of the equations.
 * Transitions without an event go first, one at a time. When none is left, the instances that have
 * just started begin to read their events, and then one event of the queue is handled.
 * A model without charts has no reaction, and none of this is called. */
#ifndef MINIMO_RUNTIME_CHARTS_REACTION_H
#define MINIMO_RUNTIME_CHARTS_REACTION_H

#include "runtime/run.h"

/* While all variables have their start values. */
struct Reaction *reaction_new(Run *run);

/* After initialisation: the charts enter their initial states. False if the run has failed. */
bool reaction_start(Run *run);

/* With the equations solved and settled: true if they must be solved again, and false when the
 * charts are at rest or the run has failed. */
bool reaction_step(Run *run);

/* Whether actions have run since the latest pass over the equations. */
bool reaction_has_acted(const Run *run);

/* After each pass, which may have failed. False if the run has. */
bool reaction_review_pass(Run *run);

#endif
