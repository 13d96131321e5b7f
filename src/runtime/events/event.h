/* event.h: what happens at one instant: the iteration of the equations (specification, 8.6), the
 * rows around it, and the integrator's restart if it needs one.
 * Each call takes the event's time from the run's values, and may end the run. */
#ifndef MINIMO_RUNTIME_EVENTS_EVENT_H
#define MINIMO_RUNTIME_EVENTS_EVENT_H

#include "runtime/run.h"

/* With the values that initialisation gave. */
void event_at_start(Run *run);

/* With all values as they are just before it. */
void event_handle(Run *run);

/* With the last values that could be computed in `before`, and a time and states just beyond them
 * in the values. Fails the run unless relations that turn there make the equations valid again. */
void event_beyond_fault(Run *run);

/* With the values of a pause in `before`, and parameters that have changed since. */
void event_after_change(Run *run);

/* Within an event whose equations have settled: lets them and the charts settle again. False if the
 * run has ended. */
bool event_iterate(Run *run);

#endif
