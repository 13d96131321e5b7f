/* delays/: delay() and spatialDistribution(), which both give back what went in earlier
 * (specification, 3.7.4.1 and 3.7.4.2). Whatever records here takes the inputs from the values.
 *
 *   delays.h     all delays and transports of a model
 *   line.h       one delay: when it records, and when its jumps come out
 *   history.h    the past of one delayed signal
 *   transport.h  one spatialDistribution: when it records
 *   profile.h    the contents of one transport
 *   sampling.h   the control of the error, which both share */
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

/* The services DELAY, DELAY_RATE and TRANSPORT. Before anything is recorded, they give the initial
 * values. */
bool delay_read(const Delays *delays, uint32_t number, double delay_time, double *result);
double delay_read_rate(const Delays *delays, uint32_t number, double delay_time);
double transport_read(const Delays *delays, uint32_t number, int end, double position);

typedef enum {
    POINT_ACCEPTED,
    POINT_REJECTED, /* the inputs must first be recorded at a nearer point, delays_next_sample */
    STEP_REJECTED   /* that too, and the step has read an extrapolation that was wrong */
} PointVerdict;

/* Judges the point of the solution that the values hold, before the run moves on to it. */
PointVerdict delays_judge_point(Delays *delays);

/* Records the inputs at a point of the solution, and again after an event at that point. */
void delays_record(Delays *delays);
void delays_record_event(Delays *delays);

/* Begins an event. It lets the jumps that are due come out, and tells whether there were any. */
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
