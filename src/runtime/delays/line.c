/* y = delay(u, d) is u(t - d), interpolated in the history of u.
 *
 * A jump of u at an event at time s must reach y as an event at the time t where t - d = s. For a
 * constant d that is a time event. For a varying d it is located like a zero crossing.
 *
 * A step that is longer than d reads a past that is not recorded yet. It may extrapolate up to the
 * next sample. If the input then turns out to be otherwise, the rest of the step is taken again. */
#include "runtime/delays/line.h"

/* A change at an event that is below this share of the allowed error is no jump. */
static const double LEAST_JUMP = 1e-3;

/* The samples around a kink lie closer than any integrator can step. A delay near zero asks for no
 * steps below this share of the time since the start, and holds its value beyond the next sample.
 */
static const double LEAST_STEP = 1e-8;

enum {
    BREAKPOINTS = 4 /* the later ones are smooth enough for a method of order 5 */
};

DelayLine line_new(Equations *eq, const Delay *delay)
{
    return (DelayLine){eq, delay, .history.arena = eq->arena, .speed = 1,
                       .furthest_read = -INFINITY};
}

void line_archive(DelayLine *line, Archive *archive)
{
    history_archive(&line->history, archive);
    sampling_archive(&line->sampling, archive);
    archive_double(archive, &line->latest.time);
    archive_double(archive, &line->latest.value);
    archive_double(archive, &line->delay_time);
    archive_double(archive, &line->speed);
}

static bool is_empty(const DelayLine *line)
{
    return line->history.samples.count == 0;
}

/* The rounding error of t - d. */
static double resolution_at(const DelayLine *line, double time)
{
    return 4 * rounding_error_of(fabs(time) + line->eq->values[line->delay->max_time]) +
           TINY_MAGNITUDE;
}

void line_forget(DelayLine *line)
{
    history_clear(&line->history);
    line->sampling = (Sampling){0};
}

void line_resume(DelayLine *line)
{
    if (is_empty(line))
        return;
    double time = line->eq->time;
    history_record(&line->history, line->latest);
    history_break(&line->history, line->latest.value);
    line->latest.time = time;
    history_record(&line->history, line->latest);
    history_seek(&line->history, time - line->delay_time);
    sampling_restart(&line->sampling, time, line->latest.value, resolution_at(line, time));
}

double line_read(DelayLine *line, double delay_time)
{
    const Equations *eq = line->eq;
    double time = eq->values[SLOT_TIME] - delay_time;
    if (eq->kind == AT_TRIAL)
        line->furthest_read = greater(line->furthest_read, time);
    return is_empty(line) ? eq->values[line->delay->input]
                          : history_read(&line->history, lesser(time, line->sampling.next));
}

/* Recording */

static SamplePoint present_point(const DelayLine *line)
{
    const Equations *eq = line->eq;
    SamplePoint point = {.time = eq->values[SLOT_TIME], .value = eq->values[line->delay->input]};
    double expected = history_extrapolate(&line->history, point.time, &point.order);
    point.resolution = resolution_at(line, point.time);
    point.error = sampling_error(&line->sampling, eq, point, fabs(point.value - expected));
    return point;
}

bool line_rejects_point(DelayLine *line)
{
    return !is_empty(line) && sampling_rejects(&line->sampling, line->eq, present_point(line));
}

bool line_rejects_step(DelayLine *line)
{
    bool has_extrapolated = line->furthest_read > line->eq->time;
    line->furthest_read = -INFINITY;
    return has_extrapolated;
}

static void record_point(DelayLine *line, SamplePoint point)
{
    HistorySample sample = {point.time, point.value};
    if (point.error > 1) {
        history_record(&line->history, line->latest);
        history_record(&line->history, sample);
        history_break(&line->history, point.value);
        sampling_pass_jump(&line->sampling, line->eq, point);
    } else if (sampling_is_due(&line->sampling, point.time,
                               point.time - line->delay_time > line->sampling.last)) {
        history_record(&line->history, sample);
        sampling_advance(&line->sampling, point);
    }
    line->latest = sample;
}

void line_record(DelayLine *line)
{
    const Equations *eq = line->eq;
    double delay_time = eq->values[line->delay->time], elapsed = eq->time - line->latest.time;
    if (is_empty(line)) {
        line->latest = (HistorySample){eq->time, eq->values[line->delay->input]};
        history_record(&line->history, line->latest);
        line->sampling.last = line->sampling.next = eq->time;
    } else if (elapsed > 0) {
        line->speed = 1 - (delay_time - line->delay_time) / elapsed;
        record_point(line, present_point(line));
    }
    line->delay_time = delay_time;
    history_forget(&line->history, eq->time - eq->values[line->delay->max_time]);
}

void line_record_event(DelayLine *line)
{
    const Equations *eq = line->eq;
    if (is_empty(line))
        line_record(line);
    double input = eq->values[line->delay->input];
    history_record(&line->history, line->latest);
    history_break(&line->history, input);
    if (fabs(input - line->latest.value) >
        LEAST_JUMP * sampling_tolerance(&line->sampling, eq, input))
        history_mark_jump(&line->history);
    line->latest.value = input;
    line->delay_time = eq->values[line->delay->time];
    sampling_restart(&line->sampling, eq->time, input, resolution_at(line, eq->time));
}

/* Jumps */

bool line_release_jumps(DelayLine *line)
{
    double time = line->eq->time;
    return history_seek(&line->history, time - line->delay_time + resolution_at(line, time));
}

double line_next_jump(const DelayLine *line)
{
    return line->delay_time == line->eq->values[line->delay->max_time]
               ? history_next_jump(&line->history) + line->delay_time
               : INFINITY;
}

double line_margin(const DelayLine *line, const double *values)
{
    const Equations *eq = line->eq;
    double read =
        values ? values[SLOT_TIME] - values[line->delay->time] : eq->time - line->delay_time;
    double distance =
        lesser(history_next_jump(&line->history) - read, read - history_last_jump(&line->history));
    return 2 + distance / resolution_at(line, eq->time);
}

/* Steps */

/* The input is constant up to the start, so it has a kink there. In a loop, that returns after each
 * further delay time, one derivative smoother. A Runge-Kutta pair may miss it within a step. A
 * delay that grows puts that time off, and may do so for ever. */
static double distance_to_breakpoint(const DelayLine *line)
{
    double elapsed = line->eq->time - line->eq->settings.start;
    double next = floor(elapsed / line->delay_time + LEAST_STEP) + 1;
    double approach = 1 - next * greater(0, 1 - line->speed);
    return next <= BREAKPOINTS && approach > 0 ? (next * line->delay_time - elapsed) / approach
                                               : INFINITY;
}

double line_step_limit(const DelayLine *line)
{
    const Equations *eq = line->eq;
    if (is_empty(line))
        return INFINITY;
    double read = eq->time - line->delay_time;
    double reach = history_reach(&line->history, read, sampling_tolerance(&line->sampling, eq, 0));
    reach = lesser(reach, distance_to_breakpoint(line));
    double known =
        greater(line->sampling.next - read, LEAST_STEP * (eq->time - eq->settings.start));
    double distance = lesser(reach, known) / greater(1, line->speed);
    return eq->time + greater(distance, resolution_at(line, eq->time));
}
