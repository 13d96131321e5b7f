/* relevance.h: leaves the zero crossings unwatched whose relations no equation reads at present. */
#ifndef MINIMO_RUNTIME_EVENTS_RELEVANCE_H
#define MINIMO_RUNTIME_EVENTS_RELEVANCE_H

#include "runtime/events/zero_crossings.h"

/* Is called before each event. It brings the ignored relations up to date in the values, since they
 * are the first guess of a mixed loop. */
void relevance_prepare_event(const ZeroCrossings *crossings);

/* Is called after each event, before the solver resumes. `was_idle` says that a zero crossing has
 * caused it, and that it has changed no state and no derivative. This may move the values. */
void relevance_review(ZeroCrossings *crossings, bool was_idle);

#endif
