/* Records the inputs of delays and transports, and reads them back.
 *
 * y = delay(u, d) is u(t - d), interpolated in the history of u. A jump of u at time s must reach y
 * as an event at the time t where t - d = s. For a constant d that is a time event. For a varying d
 * it is located like a zero crossing. */
#include "runtime/delays/delays.h"

#include "runtime/delays/history.h"
#include "runtime/delays/profile.h"

enum {
    TRANSPORT_SAMPLES = 8 /* between two points of the grid, since straight lines join them */
};

typedef struct {
    History history;
    double delay_time; /* when it was last recorded */
} DelayLine;

struct Delays {
    Equations *eq;
    DelayLine *lines;  /* by Delay */
    Profile *profiles; /* by Transport */
};

Delays *delays_new(Equations *eq)
{
    const EventSources *sources = eq->sources;
    Delays *delays = ARENA_NEW(eq->arena, Delays);
    *delays = (Delays){eq, ARENA_ARRAY(eq->arena, DelayLine, sources->delays.count),
                       ARENA_ARRAY(eq->arena, Profile, sources->transports.count)};
    for (uint32_t i = 0; i < sources->delays.count; i++)
        delays->lines[i].history =
            (History){.arena = eq->arena, .tolerance = eq->settings.tolerance};
    for (uint32_t i = 0; i < sources->transports.count; i++)
        delays->profiles[i].arena = eq->arena;
    return delays;
}

void delays_archive(Delays *delays, Archive *archive)
{
    for (uint32_t i = 0; i < delays->eq->sources->delays.count; i++) {
        archive_double(archive, &delays->lines[i].delay_time);
        history_archive(&delays->lines[i].history, archive);
    }
    for (uint32_t i = 0; i < delays->eq->sources->transports.count; i++)
        profile_archive(&delays->profiles[i], archive);
}

void delay_forget(Delays *delays, uint32_t number)
{
    history_clear(&delays->lines[number].history);
}

void transport_forget(Delays *delays, uint32_t number)
{
    delays->profiles[number].count = 0;
}

void delay_resume(Delays *delays, uint32_t number)
{
    DelayLine *line = &delays->lines[number];
    if (line->history.samples.count == 0)
        return;
    double input = VEC_LAST(line->history.samples).value, time = delays->eq->time;
    history_record_event(&line->history, input);
    history_record(&line->history, time, input);
    history_seek(&line->history, time - line->delay_time);
}

/* Reading */

bool delay_read(const Delays *delays, uint32_t number, double delay_time, double *result)
{
    Equations *eq = delays->eq;
    const Delay *delay = &eq->sources->delays.items[number];
    const History *history = &delays->lines[number].history;
    double longest = eq->values[delay->max_time], slack = eq->settings.tolerance * longest;
    if (!(delay_time >= -slack && delay_time <= longest + slack)) {
        eq->failure.value = delay_time;
        return equations_fail(eq, FAILURE_DELAY, number);
    }
    *result = history->samples.count > 0 ? history_read(history, eq->values[SLOT_TIME] - delay_time)
                                         : eq->values[delay->input];
    return true;
}

double transport_read(const Delays *delays, uint32_t number, int end, double position)
{
    const Transport *transport = &delays->eq->sources->transports.items[number];
    return delays->profiles[number].count > 0
               ? profile_read(&delays->profiles[number], position, end)
               : delays->eq->values[transport->values + (end ? transport->count - 1 : 0)];
}

/* Recording */

static void fill_profile(const double *values, const Transport *transport, Profile *profile)
{
    for (uint32_t i = 0; i < transport->count; i++)
        profile_fill(profile, values[transport->position], values[transport->points + i],
                     values[transport->values + i]);
}

static void feed_profiles(Delays *delays)
{
    const Equations *eq = delays->eq;
    VEC_EACH (i, eq->active->transports) {
        const Transport *transport = &eq->sources->transports.items[*i];
        if (delays->profiles[*i].count == 0)
            fill_profile(eq->values, transport, &delays->profiles[*i]);
        int end = eq->values[transport->forward] == 0;
        profile_feed(&delays->profiles[*i], eq->values[transport->position], end,
                     eq->values[end ? transport->in1 : transport->in0]);
    }
}

void delays_record(Delays *delays)
{
    const Equations *eq = delays->eq;
    VEC_EACH (i, eq->active->delays) {
        const Delay *delay = &eq->sources->delays.items[*i];
        DelayLine *line = &delays->lines[*i];
        line->delay_time = eq->values[delay->time];
        history_record(&line->history, eq->time, eq->values[delay->input]);
        history_forget(&line->history, eq->time - eq->values[delay->max_time]);
    }
    feed_profiles(delays);
}

void delays_record_event(Delays *delays)
{
    const Equations *eq = delays->eq;
    VEC_EACH (i, eq->active->delays) {
        const Delay *delay = &eq->sources->delays.items[*i];
        DelayLine *line = &delays->lines[*i];
        line->delay_time = eq->values[delay->time];
        if (line->history.samples.count == 0)
            history_record(&line->history, eq->time, eq->values[delay->input]);
        history_record_event(&line->history, eq->values[delay->input]);
    }
    feed_profiles(delays);
}

/* Jumps */

/* A jump counts as due within this distance of its time. */
static double jump_tolerance(const Equations *eq)
{
    return 1e-13 * equations_span(eq) + 2 * rounding_error_of(eq->time);
}

bool delays_release_jumps(Delays *delays)
{
    const Equations *eq = delays->eq;
    bool has_jumped = false;
    VEC_EACH (i, eq->active->delays) {
        DelayLine *line = &delays->lines[*i];
        has_jumped |=
            history_seek(&line->history, eq->time - line->delay_time + jump_tolerance(eq));
    }
    return has_jumped;
}

double delays_next_jump(const Delays *delays)
{
    const Equations *eq = delays->eq;
    double next = INFINITY;
    VEC_EACH (i, eq->active->delays) {
        const DelayLine *line = &delays->lines[*i];
        if (line->delay_time == eq->values[eq->sources->delays.items[*i].max_time])
            next = lesser(next, history_next_jump(&line->history) + line->delay_time);
    }
    return next;
}

void delays_margins(const Delays *delays, const double *values, double *margins)
{
    const Equations *eq = delays->eq;
    VEC_EACH (i, eq->active->delays) {
        const DelayLine *line = &delays->lines[*i];
        double read = values ? values[SLOT_TIME] - values[eq->sources->delays.items[*i].time]
                             : eq->time - line->delay_time;
        double distance = lesser(history_next_jump(&line->history) - read,
                                 read - history_last_jump(&line->history));
        *margins++ = 2 + distance / jump_tolerance(eq);
    }
}

/* Limits on the solver */

double delays_next_sample(const Delays *delays)
{
    const Equations *eq = delays->eq;
    double spacing = eq->active->transports.count ? eq->grid_spacing / TRANSPORT_SAMPLES : INFINITY;
    VEC_EACH (i, eq->active->delays)
        spacing = lesser(spacing, delays->lines[*i].history.spacing);
    return eq->time + greater(spacing, equations_least_spacing(eq));
}

/* A step that is longer than the delay time reads a past that is not recorded yet. It then has to
 * extrapolate, which is accurate for no longer than the history's spacing. */
double delays_step_limit(const Delays *delays)
{
    const Equations *eq = delays->eq;
    double step_size = eq->active->transports.count ? eq->grid_spacing : INFINITY;
    VEC_EACH (i, eq->active->delays) {
        const DelayLine *line = &delays->lines[*i];
        step_size = lesser(step_size, greater(line->history.spacing, line->delay_time));
    }
    return eq->time + greater(step_size, equations_least_spacing(eq));
}
