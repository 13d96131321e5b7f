/* time_events.h: the schedule of the events whose times are known ahead. These come from relations
 * on `time`, from sample(), from clocks, from jumps that pass through a delay, from the rows of a
 * table of inputs, and from the stop time. */
#ifndef MINIMO_RUNTIME_EVENTS_TIME_EVENTS_H
#define MINIMO_RUNTIME_EVENTS_TIME_EVENTS_H

#include "runtime/equations/archive.h"
#include "runtime/events/clocks.h"
#include "runtime/events/input_table.h"

typedef struct {
    Equations *eq;
    double next;          /* the exact time of the next event of any of these kinds */
    double next_relation; /* the next time at which a relation on `time` changes */
    double *tick_numbers; /* by Sampler: the k of its next tick, at start + k * interval */
    InputCursor inputs;
    Clocks *clocks; /* is NULL in a model without any */
} TimeEvents;

TimeEvents time_events_new(Equations *eq);
void time_events_archive(TimeEvents *times, Archive *archive);

/* Finds the next tick of a sampler, at the start or when a change of structure brings it. Is false,
 * and fails the run, if its interval is of no use. */
bool sampler_start(TimeEvents *times, uint32_t number);

/* Lets the sampler of a new instance count from its own start again. */
void sampler_forget(TimeEvents *times, uint32_t number);

/* Makes the ticks true that are due now, and tells whether there were any, or a row of inputs. */
bool time_events_tick(TimeEvents *times);
void time_events_clear_ticks(TimeEvents *times);

/* Sets `next` after an event. `delayed_jump` is when a jump next comes out of a delay. */
void time_events_schedule(TimeEvents *times, double delayed_jump);

#endif
