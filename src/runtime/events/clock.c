/* Times that differ only by rounding are one for samplers, so that sample(0, 0.1) ticks with
 * sample(0, 0.3), and at a stop time of 0.3. */
#include "runtime/events/clock.h"

#include "base/limit.h"
#include "runtime/delays/delays.h"
#include "runtime/events/inputs.h"
#include "runtime/failure.h"

static double tick_time(const Run *run, const Sampler *sampler, double periods)
{
    return run->values[sampler->start] + periods * run->values[sampler->interval];
}

static double slack(const Run *run, const Sampler *sampler, double time)
{
    return rounding_of(greater(fabs(time), fabs(run->values[sampler->start])));
}

static bool check_interval(Run *run, const Sampler *sampler)
{
    double interval = run->values[sampler->interval];
    double latest = greater(fabs(run->settings.start), fabs(run->settings.stop));
    if (interval > 4 * rounding_of(latest) && !isnan(run->values[sampler->start]))
        return true;
    run_fail(run, sampler->span, "the interval of sample() is %g, which is %s", interval,
             interval > 0 ? "too short to tell its times apart" : "not positive");
    diag_hint(run->diags, "the arguments are the first time and the interval: sample(0, 0.1)");
    return false;
}

static bool check_ticks(Run *run, const Sampler *sampler)
{
    double interval = run->values[sampler->interval];
    double ticks =
        (run->settings.stop - greater(run->time, run->values[sampler->start])) / interval;
    if (ticks > LIMIT_STEPS)
        run_fail(run, sampler->span,
                 "the interval of sample(), %g, makes %.3g events in this run, and the limit is %g",
                 interval, ticks, LIMIT_STEPS);
    return ticks <= LIMIT_STEPS;
}

static double periods_to_first_tick(const Run *run, const Sampler *sampler)
{
    double lead = run->time - slack(run, sampler, run->time) - run->values[sampler->start];
    return greater(0, ceil(lead / run->values[sampler->interval]));
}

static bool set_sampler(Run *run, Clock *clock, uint32_t number)
{
    const Sampler *sampler = &run->triggers->samplers.items[number];
    if (!check_interval(run, sampler) || !check_ticks(run, sampler))
        return false;
    clock->periods[number] = greater(clock->periods[number], periods_to_first_tick(run, sampler));
    return true;
}

Clock *clock_new(Run *run)
{
    Clock *clock = ARENA_NEW(run->arena, Clock);
    clock->periods = ARENA_ARRAY(run->arena, double, run->triggers->samplers.count);
    VEC_EACH (i, run->live->samplers)
        if (!set_sampler(run, clock, *i))
            return NULL;
    return clock;
}

void sampler_forget(Run *run, uint32_t number)
{
    run->clock->periods[number] = 0;
}

bool sampler_resume(Run *run, uint32_t number)
{
    return set_sampler(run, run->clock, number);
}

bool clock_tick(Run *run)
{
    bool has_ticked = inputs_tick(run);
    VEC_EACH (i, run->live->samplers) {
        const Sampler *sampler = &run->triggers->samplers.items[*i];
        double due = tick_time(run, sampler, run->clock->periods[*i]);
        if (due > run->time + slack(run, sampler, run->time))
            continue;
        run->values[sampler->tick] = 1;
        run->clock->periods[*i]++;
        has_ticked = true;
    }
    return has_ticked;
}

void clock_clear_ticks(Run *run)
{
    VEC_EACH (i, run->live->samplers)
        run->values[run->triggers->samplers.items[*i].tick] = 0;
}

void clock_schedule(Run *run)
{
    Clock *clock = run->clock;
    clock->instant = INFINITY;
    VEC_EACH (i, run->live->event_times) {
        double instant = run->values[run->triggers->event_times.items[*i]];
        if (instant > run->time)
            clock->instant = lesser(clock->instant, instant);
    }
    double exact = lesser(lesser(clock->instant, inputs_next_time(run)), run->settings.stop);
    double loose = delays_next_jump(run);
    VEC_EACH (i, run->live->samplers)
        loose =
            lesser(loose, tick_time(run, &run->triggers->samplers.items[*i], clock->periods[*i]));
    clock->next = loose < exact - rounding_of(exact) ? greater(run->time, loose) : exact;
}
