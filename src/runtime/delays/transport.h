/* transport.h: one spatialDistribution. Its functions have the meanings of those in delays.h. */
#ifndef MINIMO_RUNTIME_DELAYS_TRANSPORT_H
#define MINIMO_RUNTIME_DELAYS_TRANSPORT_H

#include "runtime/delays/profile.h"

typedef struct {
    Equations *eq;
    const Transport *transport;
    Profile profile;
    Sampling sampling;
    double time, shift, inflow; /* at the latest point, which need not have become a parcel */
    bool is_forward;
    double speed;          /* of the contents there; NaN after an event */
    bool has_extrapolated; /* a trial has read beyond the last parcel */
} Pipe;

Pipe pipe_new(Equations *eq, const Transport *transport);
void pipe_archive(Pipe *pipe, Archive *archive);
void pipe_forget(Pipe *pipe);

double pipe_read(Pipe *pipe, int end, double shift);

bool pipe_rejects_point(Pipe *pipe);

/* Follows the rejection of a point. Tells whether the step rests on an extrapolation or on a wrong
 * speed, and takes it as given up then. */
bool pipe_rejects_step(Pipe *pipe);

void pipe_record(Pipe *pipe);
void pipe_begin_event(Pipe *pipe);
void pipe_record_event(Pipe *pipe);

double pipe_step_limit(const Pipe *pipe);

#endif
