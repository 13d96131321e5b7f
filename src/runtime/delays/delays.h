/* delays.h: delay() and spatialDistribution(), which both give back what went in earlier.
 * Whatever records or measures takes the inputs from the run's values. */
#ifndef MINIMO_RUNTIME_DELAYS_DELAYS_H
#define MINIMO_RUNTIME_DELAYS_DELAYS_H

#include "runtime/run.h"

/* After initialisation. */
struct Delays *delays_new(Run *run);

/* For those of a new instance. */
void delay_forget(Run *run, uint32_t number);
void transport_forget(Run *run, uint32_t number);

/* For one that a change of structure brings. While it was absent, its input stood still. */
void delay_resume(Run *run, uint32_t number);

/* The two services. Before anything is recorded, they give what they give at the start. */
bool delay_read(Run *run, uint32_t number, double lag, double *result);
double transport_read(const Run *run, uint32_t number, int end, double position);

/* At the run's time, and again after an event at that time. */
void delays_record(Run *run);
void delays_record_event(Run *run);

/* At an event: lets the jumps that are due come out, and tells whether there were any. */
bool delays_release(Run *run);

/* When a jump is next due from a constant delay. The margins, one for each live delay as roots.h
 * has them, find those of the others: at `values`, or as last recorded for NULL. */
double delays_next_jump(const Run *run);
void delays_margins(const Run *run, const double *values, double *margins);

/* By when the inputs must be recorded again, and how far the next step may go. */
double delays_next_look(const Run *run);
double delays_step_limit(const Run *run);

#endif
