/* clock.h: the events whose times are known ahead: instants, samplers, delayed jumps, the rows of
 * a table of inputs, the stop. */
#ifndef MINIMO_RUNTIME_EVENTS_CLOCK_H
#define MINIMO_RUNTIME_EVENTS_CLOCK_H

#include "runtime/run.h"

typedef struct Clock {
    double next;     /* the next such event, exactly */
    double instant;  /* the next at which a relation on time turns */
    double *periods; /* by sampler: how many intervals after its start it ticks next */
} Clock;

/* After initialisation. NULL, with a diagnostic, if a sampler's interval is of no use. */
Clock *clock_new(Run *run);

/* For one of a new instance, and for one that a change of structure brings, which may fail so. */
void sampler_forget(Run *run, uint32_t number);
bool sampler_resume(Run *run, uint32_t number);

/* Sets the ticks that are due at the run's time, and tells whether there are any. */
bool clock_tick(Run *run);
void clock_clear_ticks(Run *run);

/* After an event. */
void clock_schedule(Run *run);

#endif
