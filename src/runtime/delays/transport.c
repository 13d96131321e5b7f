/* Decides when the inflow of a spatialDistribution becomes a parcel of its profile.
 *
 * Two errors are controlled. One is that of the straight lines between the parcels. The other is
 * that of the speed, from which the length of a step is chosen such that it does not pass over a
 * pulse in the contents. */
#include "runtime/delays/transport.h"

/* The contents may move this much further than their latest speed predicts: a share of the
 * distance, and a share of the pipe, for when they begin to move. */
static const double SPEED_ERROR = 0.25, SHIFT_ERROR = 1e-3;

/* The speed is trusted for so many spacings of the samples. */
static const double MOST_SPACINGS = 64;

/* In seconds. A pipe has no time scale before it moves, and the spacing soon grows or shrinks. */
static const double FIRST_SPACING = 1e-12;

Pipe pipe_new(Equations *eq, const Transport *transport)
{
    return (Pipe){eq, transport, .profile.arena = eq->arena};
}

void pipe_archive(Pipe *pipe, Archive *archive)
{
    profile_archive(&pipe->profile, archive);
    sampling_archive(&pipe->sampling, archive);
    archive_double(archive, &pipe->time);
    archive_double(archive, &pipe->shift);
    archive_double(archive, &pipe->inflow);
    archive_bool(archive, &pipe->is_forward);
    archive_double(archive, &pipe->speed);
}

void pipe_forget(Pipe *pipe)
{
    pipe->profile.count = 0;
}

static int inlet(const Pipe *pipe)
{
    return !pipe->is_forward;
}

static double present_inflow(const Pipe *pipe)
{
    return pipe->eq->values[pipe->is_forward ? pipe->transport->in0 : pipe->transport->in1];
}

static double resolution_at(double time)
{
    return 4 * rounding_error_of(time) + TINY_MAGNITUDE;
}

double pipe_read(Pipe *pipe, int end, double shift)
{
    const Transport *transport = pipe->transport;
    if (pipe->profile.count == 0)
        return pipe->eq->values[transport->values + (end ? transport->count - 1 : 0)];
    pipe->has_extrapolated |=
        pipe->eq->kind == AT_TRIAL && profile_has_left(&pipe->profile, shift, end);
    return profile_read(&pipe->profile, shift, end);
}

/* Recording */

static double speed_error(const Pipe *pipe)
{
    const double *values = pipe->eq->values;
    double moved = values[pipe->transport->position] - pipe->shift;
    double predicted = isnan(pipe->speed) ? 0 : pipe->speed * (values[SLOT_TIME] - pipe->time);
    return fabs(moved - predicted) / (SPEED_ERROR * fabs(moved) + SHIFT_ERROR);
}

static SamplePoint present_point(const Pipe *pipe)
{
    const Equations *eq = pipe->eq;
    double time = eq->values[SLOT_TIME], inflow = present_inflow(pipe);
    double deviation = profile_deviation(&pipe->profile, eq->values[pipe->transport->position],
                                         inlet(pipe), inflow);
    SamplePoint point = {time, inflow, .order = 2, .resolution = resolution_at(time)};
    point.error = greater(sampling_error(&pipe->sampling, eq, point, deviation), speed_error(pipe));
    return point;
}

bool pipe_rejects_point(Pipe *pipe)
{
    return pipe->profile.count > 0 &&
           sampling_rejects(&pipe->sampling, pipe->eq, present_point(pipe));
}

bool pipe_rejects_step(Pipe *pipe)
{
    bool has_extrapolated = pipe->has_extrapolated;
    pipe->has_extrapolated = false;
    return has_extrapolated || (pipe->profile.count > 0 && speed_error(pipe) > 1);
}

static void feed_latest(Pipe *pipe)
{
    profile_feed(&pipe->profile, pipe->shift, inlet(pipe), pipe->inflow);
}

static void read_values(Pipe *pipe)
{
    const Equations *eq = pipe->eq;
    pipe->time = eq->time;
    pipe->shift = eq->values[pipe->transport->position];
    pipe->is_forward = eq->values[pipe->transport->forward] != 0;
    pipe->inflow = present_inflow(pipe);
}

static void fill(Pipe *pipe)
{
    const double *values = pipe->eq->values;
    const Transport *transport = pipe->transport;
    read_values(pipe);
    pipe->sampling = (Sampling){.last = pipe->time, .next = pipe->time + FIRST_SPACING};
    for (uint32_t i = 0; i < transport->count; i++) {
        double value = values[transport->values + i];
        profile_fill(&pipe->profile, pipe->shift, values[transport->points + i], value);
        pipe->sampling.magnitude = greater(pipe->sampling.magnitude, fabs(value));
    }
}

void pipe_record(Pipe *pipe)
{
    const Equations *eq = pipe->eq;
    if (pipe->profile.count == 0)
        fill(pipe);
    if (eq->time <= pipe->time)
        return;
    SamplePoint point = present_point(pipe);
    if (point.error > 1)
        feed_latest(pipe);
    pipe->speed = (eq->values[pipe->transport->position] - pipe->shift) / (eq->time - pipe->time);
    read_values(pipe);
    if (point.error > 1) {
        feed_latest(pipe);
        feed_latest(pipe); /* a second parcel ends the line that the jump would tilt */
        sampling_pass_jump(&pipe->sampling, eq, point);
    } else if (sampling_is_due(&pipe->sampling, point.time,
                               profile_has_left(&pipe->profile, pipe->shift, !inlet(pipe)))) {
        feed_latest(pipe);
        sampling_advance(&pipe->sampling, point);
    }
}

/* The flow may turn, and then what has entered last is the first to come out. */
void pipe_begin_event(Pipe *pipe)
{
    if (pipe->profile.count > 0)
        feed_latest(pipe);
}

void pipe_record_event(Pipe *pipe)
{
    if (pipe->profile.count == 0)
        fill(pipe);
    read_values(pipe);
    feed_latest(pipe);
    pipe->speed = NAN;
    sampling_restart(&pipe->sampling, pipe->time, pipe->inflow, resolution_at(pipe->time));
}

/* Steps */

/* What enters from now on is known up to the next sample, and takes a while to cross the pipe. */
double pipe_step_limit(const Pipe *pipe)
{
    const Equations *eq = pipe->eq;
    const Sampling *sampling = &pipe->sampling;
    if (pipe->profile.count == 0)
        return INFINITY;
    double to_sample = sampling->next - eq->time, step = to_sample;
    if (!isnan(pipe->speed)) {
        double reach = profile_reach(&pipe->profile, pipe->shift, !inlet(pipe),
                                     sampling_tolerance(sampling, eq, 0));
        double speed = fabs(pipe->speed) + TINY_MAGNITUDE;
        step = lesser(lesser(reach / speed, to_sample + 1 / speed),
                      MOST_SPACINGS * (sampling->next - sampling->last));
    }
    return eq->time + greater(step, resolution_at(eq->time));
}
