/* delays/: delay() and spatialDistribution(), which both give back what went in earlier
 * (specification, 3.7.4.1 and 3.7.4.2). Whatever records here takes the inputs from the values.
 *
 *   delays.h   all delays and transports of a model
 *   history.h  the past of one delayed signal
 *   profile.h  the contents of one transport */
#ifndef MINIMO_RUNTIME_DELAYS_DELAYS_H
#define MINIMO_RUNTIME_DELAYS_DELAYS_H

#include "runtime/equations/archive.h"

typedef struct Delays Delays;

Delays *delays_new(Equations *eq);
void delays_archive(Delays *delays, Archive *archive);

/* Empties one that belongs to a new instance of a dynamic component. */
void delay_forget(Delays *delays, uint32_t number);
void transport_forget(Delays *delays, uint32_t number);

/* Takes up one that a change of structure has brought back. Its input counts as constant for the
 * time of its absence. */
void delay_resume(Delays *delays, uint32_t number);

/* The services DELAY and TRANSPORT. Before anything is recorded, they give the initial values. */
bool delay_read(const Delays *delays, uint32_t number, double delay_time, double *result);
double transport_read(const Delays *delays, uint32_t number, int end, double position);

/* Records the inputs at a point of the solution, and again after an event at that point. */
void delays_record(Delays *delays);
void delays_record_event(Delays *delays);

/* At an event, lets the jumps that are due come out, and tells whether there were any. */
bool delays_release_jumps(Delays *delays);

/* The time at which a jump next comes out of a delay whose delay time is constant. */
double delays_next_jump(const Delays *delays);

/* The jumps of the other delays are located like zero crossings. This gives a margin for each
 * active delay, as numerics/nonlinear/roots.h defines them: at `values`, or for NULL at the point
 * that was last recorded. */
void delays_margins(const Delays *delays, const double *values, double *margins);

/* The time by which the inputs must be recorded again. */
double delays_next_sample(const Delays *delays);

/* The time beyond which the next step must not go. */
double delays_step_limit(const Delays *delays);

#endif
