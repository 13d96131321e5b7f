/* Schedules time events.
 *
 * The k-th tick of sample(start, interval) is computed as start + k * interval, and never by adding
 * up intervals, so ticks do not drift. Two instants that differ only by rounding error count as one
 * event. That is why sample(0, 0.1) ticks together with sample(0, 0.3), and at a stop time of 0.3,
 * although 3 * 0.1 is not 0.3 in floating point. */
#include "runtime/events/time_events.h"

#include "base/limit.h"
#include "runtime/equations/failure.h"
#include "runtime/equations/profiler.h"

TimeEvents time_events_new(Equations *eq)
{
    return (TimeEvents){.eq = eq,
                        .tick_numbers = ARENA_ARRAY(eq->arena, double, eq->sources->samplers.count),
                        .clocks = clocks_new(eq)};
}

void time_events_archive(TimeEvents *times, Archive *archive)
{
    archive_doubles(archive, times->tick_numbers, times->eq->sources->samplers.count);
    if (times->clocks)
        clocks_archive(times->clocks, archive);
}

/* Samplers */

static double next_tick(const TimeEvents *times, uint32_t number)
{
    const Sampler *sampler = &times->eq->sources->samplers.items[number];
    const double *values = times->eq->values;
    return values[sampler->start] + times->tick_numbers[number] * values[sampler->interval];
}

/* The rounding error of a tick that is due about now. */
static double tick_rounding(const Equations *eq, const Sampler *sampler)
{
    return rounding_error_of(greater(fabs(eq->time), fabs(eq->values[sampler->start])));
}

static bool check_interval(Equations *eq, const Sampler *sampler)
{
    double interval = eq->values[sampler->interval];
    double latest = greater(fabs(eq->settings.start), fabs(eq->settings.stop));
    if (interval > 4 * rounding_error_of(latest) && !isnan(eq->values[sampler->start]))
        return true;
    fail_run(eq, sampler->span, "the interval of sample() is %g, which is %s", interval,
             interval > 0 ? "too short to tell its times apart" : "not positive");
    diag_hint(eq->diags, "the arguments are the first time and the interval: sample(0, 0.1)");
    return false;
}

static bool check_tick_count(Equations *eq, const Sampler *sampler)
{
    double interval = eq->values[sampler->interval];
    double ticks = (eq->settings.stop - greater(eq->time, eq->values[sampler->start])) / interval;
    if (ticks > LIMIT_STEPS)
        fail_run(eq, sampler->span,
                 "the interval of sample(), %g, makes %.3g events in this run, and the limit is %g",
                 interval, ticks, LIMIT_STEPS);
    return ticks <= LIMIT_STEPS;
}

bool sampler_start(TimeEvents *times, uint32_t number)
{
    Equations *eq = times->eq;
    const Sampler *sampler = &eq->sources->samplers.items[number];
    if (!check_interval(eq, sampler) || !check_tick_count(eq, sampler))
        return false;
    double since_start = eq->time - tick_rounding(eq, sampler) - eq->values[sampler->start];
    times->tick_numbers[number] =
        greater(times->tick_numbers[number], ceil(since_start / eq->values[sampler->interval]));
    return true;
}

void sampler_forget(TimeEvents *times, uint32_t number)
{
    times->tick_numbers[number] = 0;
}

/* The schedule */

bool time_events_tick(TimeEvents *times)
{
    Equations *eq = times->eq;
    bool has_ticked = input_table_tick(&times->inputs, eq);
    VEC_EACH (i, eq->active->samplers) {
        const Sampler *sampler = &eq->sources->samplers.items[*i];
        if (next_tick(times, *i) > eq->time + tick_rounding(eq, sampler))
            continue;
        eq->values[sampler->tick] = 1;
        times->tick_numbers[*i]++;
        if (eq->profiler)
            profiler_count_tick(eq, sampler);
        has_ticked = true;
    }
    return has_ticked;
}

void time_events_clear_ticks(TimeEvents *times)
{
    const Equations *eq = times->eq;
    VEC_EACH (i, eq->active->samplers)
        eq->values[eq->sources->samplers.items[*i].tick] = 0;
}

/* Times that the modeller has written are exact. A computed time that lies within rounding of one
 * of those gives way to it. */
void time_events_schedule(TimeEvents *times, double delayed_jump)
{
    const Equations *eq = times->eq;
    times->next_relation = INFINITY;
    VEC_EACH (i, eq->active->event_times) {
        double time = eq->values[eq->sources->event_times.items[*i].instant];
        if (time > eq->time)
            times->next_relation = lesser(times->next_relation, time);
    }
    double exact = lesser(lesser(times->next_relation, input_table_next_time(&times->inputs)),
                          eq->settings.stop);
    double computed =
        times->clocks ? lesser(delayed_jump, clocks_next_time(times->clocks)) : delayed_jump;
    VEC_EACH (i, eq->active->samplers)
        computed = lesser(computed, next_tick(times, *i));
    times->next = computed < exact - rounding_error_of(exact) ? greater(eq->time, computed) : exact;
}
