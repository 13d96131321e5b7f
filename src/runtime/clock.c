/* Times that differ only by rounding are one for samplers, so that sample(0, 0.1) ticks with
 * sample(0, 0.3), and at a stop time of 0.3. */
#include "runtime/clock.h"

#include "runtime/delays.h"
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

static double periods_to_first_tick(const Run *run, const Sampler *sampler)
{
    double lead = run->time - slack(run, sampler, run->time) - run->values[sampler->start];
    return greater(0, ceil(lead / run->values[sampler->interval]));
}

Clock *clock_new(Run *run)
{
    Clock *clock = ARENA_NEW(run->arena, Clock);
    clock->periods = ARENA_ARRAY(run->arena, double, run->triggers->samplers.count);
    for (uint32_t i = 0; i < run->triggers->samplers.count; i++) {
        const Sampler *sampler = &run->triggers->samplers.items[i];
        if (!check_interval(run, sampler))
            return NULL;
        clock->periods[i] = periods_to_first_tick(run, sampler);
    }
    return clock;
}

bool clock_tick(Run *run)
{
    bool has_ticked = false;
    for (uint32_t i = 0; i < run->triggers->samplers.count; i++) {
        const Sampler *sampler = &run->triggers->samplers.items[i];
        double due = tick_time(run, sampler, run->clock->periods[i]);
        if (due > run->time + slack(run, sampler, run->time))
            continue;
        run->values[sampler->tick] = 1;
        run->clock->periods[i]++;
        has_ticked = true;
    }
    return has_ticked;
}

void clock_clear_ticks(Run *run)
{
    VEC_EACH (sampler, run->triggers->samplers)
        run->values[sampler->tick] = 0;
}

void clock_schedule(Run *run)
{
    Clock *clock = run->clock;
    clock->instant = INFINITY;
    VEC_EACH (slot, run->triggers->instants)
        if (run->values[*slot] > run->time)
            clock->instant = lesser(clock->instant, run->values[*slot]);
    double exact = lesser(clock->instant, run->settings.stop);
    double loose = delays_next_jump(run);
    for (uint32_t i = 0; i < run->triggers->samplers.count; i++)
        loose = lesser(loose, tick_time(run, &run->triggers->samplers.items[i], clock->periods[i]));
    clock->next = loose < exact - rounding_of(exact) ? greater(run->time, loose) : exact;
}
