/* events/: what causes an event, and when. The event itself is carried out by instance/.
 *
 *   zero_crossings.h  state events: relations, and the hysteresis of their zero-crossing functions
 *   relevance.h       the zero crossings that need not be located at present
 *   knees.h           relations at the point where the pieces of a continuous law meet
 *   limits.h          relations whose own branch holds their function at zero
 *   time_events.h     events whose times are known ahead
 *   clocks.h          the ticks of clocks
 *   tick_records.h    what delay() and spatialDistribution() in clocked equations remember
 *   input_table.h     inputs that follow a table, each of whose rows is such an event */
#ifndef MINIMO_RUNTIME_EVENTS_EVENTS_H
#define MINIMO_RUNTIME_EVENTS_EVENTS_H

#include "runtime/delays/delays.h"
#include "runtime/events/time_events.h"
#include "runtime/events/zero_crossings.h"

/* The state of all causes of events. */
typedef struct {
    ZeroCrossings crossings;
    TimeEvents times;
    Delays *delays;
} EventCauses;

#endif
