#include "runtime/delays/delays.h"

#include "runtime/delays/history.h"
#include "runtime/delays/profile.h"

enum {
    TRANSPORT_LOOKS = 8 /* in each spacing of the run, since straight lines join them */
};

typedef struct {
    History history;
    double lag; /* when it was last recorded */
} Line;

typedef struct Delays {
    Line *lines;
    Profile *profiles;
} Delays;

static void fill_profile(const Run *run, const Transport *transport, Profile *profile)
{
    const double *values = run->values;
    profile->arena = run->arena;
    for (uint32_t i = 0; i < transport->count; i++)
        profile_fill(profile, values[transport->position], values[transport->points + i],
                     values[transport->values + i]);
}

Delays *delays_new(Run *run)
{
    const EventSources *triggers = run->triggers;
    Delays *delays = ARENA_NEW(run->arena, Delays);
    delays->lines = ARENA_ARRAY(run->arena, Line, triggers->delays.count);
    delays->profiles = ARENA_ARRAY(run->arena, Profile, triggers->transports.count);
    for (uint32_t i = 0; i < triggers->delays.count; i++)
        delays->lines[i].history =
            (History){.arena = run->arena, .tolerance = run->settings.tolerance};
    return delays;
}

void delay_forget(Run *run, uint32_t number)
{
    history_clear(&run->delays->lines[number].history);
}

void delay_resume(Run *run, uint32_t number)
{
    Line *line = &run->delays->lines[number];
    if (line->history.samples.count == 0)
        return;
    double input = VEC_LAST(line->history.samples).value;
    history_record_event(&line->history, input);
    history_record(&line->history, run->time, input);
    history_seek(&line->history, run->time - line->lag);
}

void transport_forget(Run *run, uint32_t number)
{
    run->delays->profiles[number].count = 0;
}

bool delay_read(Run *run, uint32_t number, double lag, double *result)
{
    const Delay *delay = &run->triggers->delays.items[number];
    double slack = run->settings.tolerance * run->values[delay->longest];
    if (!(lag >= -slack && lag <= run->values[delay->longest] + slack)) {
        run->trouble.value = lag;
        return run_trouble(run, TROUBLE_DELAY, number);
    }
    *result = run->delays && run->delays->lines[number].history.samples.count > 0
                  ? history_read(&run->delays->lines[number].history, run->values[SLOT_TIME] - lag)
                  : run->values[delay->input];
    return true;
}

double transport_read(const Run *run, uint32_t number, int end, double position)
{
    const Transport *transport = &run->triggers->transports.items[number];
    return run->delays && run->delays->profiles[number].count > 0
               ? profile_read(&run->delays->profiles[number], position, end)
               : run->values[transport->values + (end ? transport->count - 1 : 0)];
}

static void feed_profiles(Run *run)
{
    VEC_EACH (i, run->live->transports) {
        const Transport *transport = &run->triggers->transports.items[*i];
        if (run->delays->profiles[*i].count == 0)
            fill_profile(run, transport, &run->delays->profiles[*i]);
        int end = run->values[transport->forward] == 0;
        profile_feed(&run->delays->profiles[*i], run->values[transport->position], end,
                     run->values[end ? transport->in1 : transport->in0]);
    }
}

void delays_record(Run *run)
{
    VEC_EACH (i, run->live->delays) {
        const Delay *delay = &run->triggers->delays.items[*i];
        Line *line = &run->delays->lines[*i];
        line->lag = run->values[delay->time];
        history_record(&line->history, run->time, run->values[delay->input]);
        history_forget(&line->history, run->time - run->values[delay->longest]);
    }
    feed_profiles(run);
}

void delays_record_event(Run *run)
{
    VEC_EACH (i, run->live->delays) {
        const Delay *delay = &run->triggers->delays.items[*i];
        Line *line = &run->delays->lines[*i];
        line->lag = run->values[delay->time];
        if (line->history.samples.count == 0)
            history_record(&line->history, run->time, run->values[delay->input]);
        history_record_event(&line->history, run->values[delay->input]);
    }
    feed_profiles(run);
}

/* Within this of its time a jump counts as due. */
static double band(const Run *run)
{
    return 1e-13 * run_span(run) + 2 * rounding_of(run->time);
}

bool delays_release(Run *run)
{
    bool has_jumped = false;
    VEC_EACH (i, run->live->delays) {
        Line *line = &run->delays->lines[*i];
        has_jumped |= history_seek(&line->history, run->time - line->lag + band(run));
    }
    return has_jumped;
}

double delays_next_jump(const Run *run)
{
    double next = INFINITY;
    VEC_EACH (i, run->live->delays) {
        const Line *line = &run->delays->lines[*i];
        if (line->lag == run->values[run->triggers->delays.items[*i].longest])
            next = lesser(next, history_next_jump(&line->history) + line->lag);
    }
    return next;
}

void delays_margins(const Run *run, const double *values, double *margins)
{
    VEC_EACH (i, run->live->delays) {
        const Line *line = &run->delays->lines[*i];
        double read = values ? values[SLOT_TIME] - values[run->triggers->delays.items[*i].time]
                             : run->time - line->lag;
        double room = lesser(history_next_jump(&line->history) - read,
                             read - history_last_jump(&line->history));
        *margins++ = 2 + room / band(run);
    }
}

double delays_next_look(const Run *run)
{
    double stride = run->live->transports.count ? run->spacing / TRANSPORT_LOOKS : INFINITY;
    VEC_EACH (i, run->live->delays)
        stride = lesser(stride, run->delays->lines[*i].history.stride);
    return run->time + greater(stride, run_least_stride(run));
}

/* A step longer than the delay reads a past that is not yet there, and has to extrapolate. */
double delays_step_limit(const Run *run)
{
    double length = run->live->transports.count ? run->spacing : INFINITY;
    VEC_EACH (i, run->live->delays) {
        const Line *line = &run->delays->lines[*i];
        length = lesser(length, greater(line->history.stride, line->lag));
    }
    return run->time + greater(length, run_least_stride(run));
}
