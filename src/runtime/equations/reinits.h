/* reinits.h: the effects of reinit, which one pass of an event asks for and the next one sees. */
#ifndef MINIMO_RUNTIME_EQUATIONS_REINITS_H
#define MINIMO_RUNTIME_EQUATIONS_REINITS_H

#include "runtime/equations/equations.h"

/* The service REINIT, for the branch of a when-clause that has fired last. */
void reinit_request(Equations *eq, Slot state, double value);

/* Follows a pass. Where several when-clauses have asked for the same state, it computes the
 * requests of each from what the earlier ones leave. The values stay as they are. Is false if an
 * evaluation has failed. */
bool reinits_put_in_sequence(Equations *eq);

/* Assigns what the latest pass has asked for, and tells whether a state has changed. */
bool reinits_apply(Equations *eq);

#endif
