/* Lets clocks tick.
 *
 * Each clock knows the number of the step of its base clock at which it ticks next. Which clocks
 * tick together is decided by those whole numbers. The time of step k is
 *
 *     start + (elapsed + (k - origin) * interval) / (steps * resolution)
 *
 * where `origin` is the step at which the interval last changed, and `elapsed` is the numerator
 * there. For a rational clock that is one division of two whole numbers, so Clock(1, 10) ticks at
 * the doubles nearest to 0.1, 0.2 and 0.3. */
#include "runtime/events/clocks.h"

#include "base/limit.h"
#include "runtime/equations/failure.h"

static const uint64_t NEVER = UINT64_MAX;

typedef struct {
    uint64_t next; /* the next step at which one of its clocks ticks; or the next event's number */
    uint64_t origin;
    double elapsed, interval;
    double next_time;
    bool is_due;
    bool condition; /* of an event clock, when it was last read; false before the start */
} BaseClockState;

typedef struct {
    uint64_t next;
    double last; /* the numerator of the time of its last tick; for an event clock, that time */
} SubClockState;

struct Clocks {
    Equations *eq;
    const ClockSchedule *schedule;
    double start;
    BaseClockState *bases;
    SubClockState *clocks;
    TickRecords *records;
};

Clocks *clocks_new(Equations *eq)
{
    const ClockSchedule *schedule = &eq->sources->clocks;
    if (schedule->clocks.count == 0)
        return NULL;
    Clocks clocks = {eq,
                     schedule,
                     0,
                     ARENA_ARRAY(eq->arena, BaseClockState, schedule->bases.count),
                     ARENA_ARRAY(eq->arena, SubClockState, schedule->clocks.count),
                     tick_records_new(eq)};
    return ARENA_COPY(eq->arena, Clocks, &clocks, 1);
}

void clocks_archive(Clocks *clocks, Archive *archive)
{
    archive_double(archive, &clocks->start);
    for (uint32_t i = 0; i < clocks->schedule->bases.count; i++) {
        BaseClockState *state = &clocks->bases[i];
        archive_u64(archive, &state->next);
        archive_u64(archive, &state->origin);
        archive_double(archive, &state->elapsed);
        archive_double(archive, &state->interval);
        archive_double(archive, &state->next_time);
        archive_bool(archive, &state->condition);
    }
    for (uint32_t i = 0; i < clocks->schedule->clocks.count; i++) {
        archive_u64(archive, &clocks->clocks[i].next);
        archive_double(archive, &clocks->clocks[i].last);
    }
    tick_records_archive(clocks->records, archive);
}

/* Time */

static double numerator_at(const BaseClockState *state, uint64_t step)
{
    return state->elapsed + (double)(step - state->origin) * state->interval;
}

static double in_seconds(const BaseClock *base, double numerator)
{
    return numerator / ((double)base->steps * base->resolution);
}

/* Takes the interval that follows the present step from its variable. */
static bool read_interval(Clocks *clocks, const BaseClock *base, BaseClockState *state)
{
    double interval = clocks->eq->values[base->interval];
    if (!(interval > 0) && base->kind != BASE_EVENT)
        return fail_run(clocks->eq, base->span,
                        "the interval of this clock is %g at time %.9g, but must be positive",
                        interval / base->resolution, clocks->eq->time);
    if (interval != state->interval) {
        state->elapsed = numerator_at(state, state->next);
        state->origin = state->next;
        state->interval = interval;
    }
    return true;
}

/* Finds the next step of each base clock that is due. */
static void schedule_next(Clocks *clocks)
{
    const ClockSchedule *schedule = clocks->schedule;
    for (uint32_t i = 0; i < schedule->bases.count; i++)
        if (clocks->bases[i].is_due && schedule->bases.items[i].kind != BASE_EVENT)
            clocks->bases[i].next = NEVER;
    for (uint32_t i = 0; i < schedule->clocks.count; i++) {
        uint32_t base = schedule->clocks.items[i].base;
        if (schedule->bases.items[base].kind != BASE_EVENT &&
            clocks->clocks[i].next < clocks->bases[base].next)
            clocks->bases[base].next = clocks->clocks[i].next;
    }
    for (uint32_t i = 0; i < schedule->bases.count; i++) {
        const BaseClock *base = &schedule->bases.items[i];
        BaseClockState *state = &clocks->bases[i];
        if (state->is_due)
            state->next_time =
                base->kind == BASE_EVENT || state->next == NEVER
                    ? INFINITY
                    : clocks->start + in_seconds(base, numerator_at(state, state->next));
        state->is_due = false;
    }
}

static double tick_rounding(const Clocks *clocks)
{
    return rounding_error_of(greater(fabs(clocks->eq->time), fabs(clocks->start)));
}

static bool check_tick_count(const Clocks *clocks, const SubClock *clock)
{
    const BaseClock *base = &clocks->schedule->bases.items[clock->base];
    double period = in_seconds(base, (double)clock->period * clocks->bases[clock->base].interval);
    double ticks = equations_span(clocks->eq) / period;
    return base->kind != BASE_PERIODIC || ticks <= LIMIT_STEPS ||
           fail_run(
               clocks->eq, base->span,
               "a clock with the interval %g makes %.3g events in this run, and the limit is %g",
               period, ticks, LIMIT_STEPS);
}

bool clocks_start(Clocks *clocks)
{
    const ClockSchedule *schedule = clocks->schedule;
    Equations *eq = clocks->eq;
    clocks->start = eq->time;
    for (uint32_t i = 0; i < schedule->bases.count; i++) {
        const BaseClock *base = &schedule->bases.items[i];
        clocks->bases[i] = (BaseClockState){.interval = eq->values[base->interval], .is_due = true};
        if (base->kind == BASE_PERIODIC && !read_interval(clocks, base, &clocks->bases[i]))
            return false;
    }
    for (uint32_t i = 0; i < schedule->clocks.count; i++) {
        clocks->clocks[i].next = schedule->clocks.items[i].shift;
        if (!check_tick_count(clocks, &schedule->clocks.items[i]))
            return false;
    }
    schedule_next(clocks);
    return true;
}

double clocks_next_time(const Clocks *clocks)
{
    double time = INFINITY;
    for (uint32_t i = 0; i < clocks->schedule->bases.count; i++)
        time = lesser(time, clocks->bases[i].next_time);
    return time;
}

/* Ticks */

bool clocks_have_event(const Clocks *clocks)
{
    for (uint32_t i = 0; i < clocks->schedule->bases.count; i++) {
        const BaseClock *base = &clocks->schedule->bases.items[i];
        if (base->kind == BASE_EVENT &&
            (clocks->eq->values[base->condition] != 0) != clocks->bases[i].condition)
            return true;
    }
    return false;
}

static bool find_due_bases(Clocks *clocks)
{
    bool is_any_due = false;
    for (uint32_t i = 0; i < clocks->schedule->bases.count; i++) {
        const BaseClock *base = &clocks->schedule->bases.items[i];
        BaseClockState *state = &clocks->bases[i];
        bool condition = base->kind == BASE_EVENT && clocks->eq->values[base->condition] != 0;
        state->is_due = (condition && !state->condition) ||
                        state->next_time <= clocks->eq->time + tick_rounding(clocks);
        state->condition = condition;
        is_any_due |= state->is_due;
    }
    return is_any_due;
}

/* Stores all that the partition of a clock reads at this tick. */
static void begin_tick(Clocks *clocks, const SubClock *clock, SubClockState *state)
{
    Equations *eq = clocks->eq;
    const BaseClock *base = &clocks->schedule->bases.items[clock->base];
    const BaseClockState *base_state = &clocks->bases[clock->base];
    bool is_first = state->next == clock->shift;
    double now = base->kind == BASE_EVENT ? eq->time : numerator_at(base_state, state->next);
    double since_last = is_first || base->kind == BASE_PERIODIC
                            ? (double)clock->period * base_state->interval
                            : now - state->last;
    eq->values[clock->is_ticking] = 1;
    eq->values[clock->is_first] = is_first;
    eq->values[clock->interval] = in_seconds(base, since_last);
    VEC_EACH (sample, clock->samples)
        eq->values[sample->result] = eq->before_event[sample->input];
    state->last = now;
    state->next = state->next < NEVER - clock->period ? state->next + clock->period : NEVER;
}

/* Reads the intervals of the due clocks of one kind. A varying one is read only at its own ticks,
 * and not at the steps between them. */
static bool read_intervals(Clocks *clocks, BaseClockKind kind)
{
    for (uint32_t i = 0; i < clocks->schedule->bases.count; i++) {
        const BaseClock *base = &clocks->schedule->bases.items[i];
        BaseClockState *state = &clocks->bases[i];
        if (state->is_due && base->kind == kind &&
            (kind == BASE_PERIODIC || state->next % base->steps == 0) &&
            !read_interval(clocks, base, state))
            return false;
    }
    return true;
}

static bool check_progress(const Clocks *clocks)
{
    for (uint32_t i = 0; i < clocks->schedule->bases.count; i++)
        if (clocks->bases[i].next_time <= clocks->eq->time + tick_rounding(clocks))
            return fail_run(
                clocks->eq, clocks->schedule->bases.items[i].span,
                "the ticks of this clock are too close to tell their times apart at time %.9g",
                clocks->eq->time);
    return true;
}

bool clocks_tick(Clocks *clocks, EvaluationKind kind)
{
    Equations *eq = clocks->eq;
    const ClockSchedule *schedule = clocks->schedule;
    if (!find_due_bases(clocks))
        return true;
    for (uint32_t i = 0; i < schedule->clocks.count; i++) {
        const SubClock *clock = &schedule->clocks.items[i];
        eq->values[clock->is_ticking] = 0;
        if (clocks->bases[clock->base].is_due &&
            clocks->clocks[i].next == clocks->bases[clock->base].next)
            begin_tick(clocks, clock, &clocks->clocks[i]);
    }
    eq->values[schedule->tolerance] = eq->settings.tolerance;
    if (!read_intervals(clocks, BASE_VARYING) ||
        !(equations_evaluate(eq, kind, schedule->tick) || fail_after_evaluation(eq)) ||
        !read_intervals(clocks, BASE_COUNTED) || !read_intervals(clocks, BASE_PERIODIC))
        return false;
    for (uint32_t i = 0; i < schedule->bases.count; i++)
        clocks->bases[i].next +=
            clocks->bases[i].is_due && schedule->bases.items[i].kind == BASE_EVENT;
    schedule_next(clocks);
    return check_progress(clocks);
}

TickRecords *clocks_records(const Clocks *clocks)
{
    return clocks->records;
}
