/* event_location.h: moves along the integrator's latest step, and finds the first event on the way.
 */
#ifndef MINIMO_RUNTIME_SOLVER_EVENT_LOCATION_H
#define MINIMO_RUNTIME_SOLVER_EVENT_LOCATION_H

#include "runtime/equations/partial.h"
#include "runtime/solver/solver.h"

typedef struct EventLocator EventLocator;

EventLocator *locator_new(Solver *solver);

/* A time within the latest step that the run is to move to. */
typedef struct {
    double time;
    bool needs_outputs; /* all variables are computed and checked, not only the crossings */
    const PartialOutputs *partial; /* or only some, if this is not NULL */
} Waypoint;

typedef enum {
    ARRIVED_UNCHECKED, /* nothing can happen on the way, and the equations' time has moved there */
    ARRIVED,           /* no event lies before it: locator_accept must follow */
    NOT_MOVED,         /* an algebraic loop needs a nearer waypoint first */
    FOUND_EVENT,       /* an EVENT_LOCATED must follow */
    FOUND_FAULT,       /* an EVENT_BEYOND_FAULT must follow */
    STARTED_AT_FAULT,  /* so must one here, at the very start of the step */
    FOUND_FAILURE      /* the run has failed */
} Arrival;

/* The time by which the zero-crossing functions must be sampled again, however long the step is.
 * It may overwrite the values, so locator_advance must follow. */
double locator_next_sample(EventLocator *locator);

/* Moves the values towards the waypoint, and stops just before the first event. */
Arrival locator_advance(EventLocator *locator, Waypoint waypoint);

/* Moves the equations' time to where the values are. Is true if the system wants a restart. */
bool locator_accept(EventLocator *locator);

/* Is called at the end of an event, just before model_end_event. */
void locator_resume(EventLocator *locator, const EventSummary *event);

#endif
