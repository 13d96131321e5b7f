/* Detection of Zeno behaviour: infinitely many events in a finite time.
 *
 * contact/ carries a run through the two kinds of Zeno point that have a physical continuation,
 * resting and sliding. This is the last resort for all others, where a run would either hang, or
 * miss an event once it is too small to resolve and go on with a wrong result. Three patterns
 * count:
 *
 *   - A burst: very many changes of one relation in a short time, while its zero-crossing function
 *     stays within a small multiple of its hysteresis.
 *   - Accumulation: the cycles of one relation shrink steadily, and its swings approach the
 *     hysteresis. Two tanks that share a hose do this with too few events to make a burst. An
 *     event that has no effect does not count, since nothing is lost if the next one is missed.
 *   - Very many events of any kind, so close that the time can hardly tell them apart. */
#include "runtime/diagnose/zeno.h"

#include "runtime/equations/directional.h"

enum {
    FIRST_CHATTER_EVENTS = 8, /* of a burst, after which an explicit method gives way to BDF */
    BURST_EVENTS = 100,
    DENSE_EVENTS = 1000,
    SHRINKING_CYCLES = 6
};

/* A burst lies within this share of the time since the start, and its function stays within so many
 * hystereses. */
static const double BURST_SHARE = 1e-4;
static const double BURST_HYSTERESES = 1e3;

/* A function that turns back at once has got no further from zero than so many hystereses. */
static const double LEAST_HYSTERESES = 4;

/* An explicit method at its stability limit may swing a function widely, as it does the voltage of
 * a blocking diode. Events within this share of the time since the start count as chattering too.
 */
static const double RAPID_SHARE = 1e-6;

/* Dense events are on average no further apart than so many rounding errors of the time. */
static const double DENSE_ROUNDINGS = 16;

/* Events accumulate when a cycle has shrunk by this factor, and the function stays within so many
 * hystereses. */
static const double SHRUNK = 1e-3;
static const double LAST_HYSTERESES = 300;

/* A function that has never been larger is taken for rounding errors once it chatters. */
static const double NOISE = 1e-13;

typedef struct {
    double start;
    uint32_t count;
    bool has_reinit;
} Burst;

/* The recent events of one relation. A cycle lasts from one event to the next but one. */
typedef struct {
    Burst burst;
    Burst rapid;           /* the events in a very short time, however large their swings */
    uint32_t small_events; /* in a row with small swings, however long they take */
    double times[2];       /* of the latest two events, the latest first */
    double cycles[2];      /* the lengths of the cycles that ended then */
    double excursion;      /* before the latest event */
    uint32_t shrinking;    /* events in a row that ended a shorter cycle than the one before */
    double longest_cycle;  /* from which the shrinking has been steady */
    double ratio;          /* of the latest cycle to the one before it; 0 if unknown */
} EventHistory;

struct ZenoDetector {
    const Equations *eq;
    ZeroCrossings *crossings;
    EventHistory *histories; /* by ZeroCrossing */
    Burst all_events;
};

ZenoDetector *zeno_new(ZeroCrossings *crossings)
{
    const Equations *eq = crossings->eq;
    ZenoDetector *zeno = ARENA_NEW(eq->arena, ZenoDetector);
    *zeno = (ZenoDetector){.eq = eq,
                           .crossings = crossings,
                           .histories =
                               ARENA_ARRAY(eq->arena, EventHistory, eq->sources->crossings.count)};
    return zeno;
}

void zeno_archive(ZenoDetector *zeno, Archive *archive)
{
    for (uint32_t i = 0; i < zeno->eq->sources->crossings.count; i++) {
        EventHistory *history = &zeno->histories[i];
        archive_double(archive, &history->burst.start);
        archive_u32(archive, &history->burst.count);
        archive_bool(archive, &history->burst.has_reinit);
        archive_u32(archive, &history->small_events);
        archive_doubles(archive, history->times, COUNT_OF(history->times));
        archive_doubles(archive, history->cycles, COUNT_OF(history->cycles));
        archive_double(archive, &history->excursion);
        archive_u32(archive, &history->shrinking);
        archive_double(archive, &history->longest_cycle);
    }
}

/* Trying at the powers of two keeps the cost of failed tries small. */
bool zeno_may_chatter(const ZenoDetector *zeno, uint32_t crossing)
{
    uint32_t events = zeno->histories[crossing].small_events;
    return events >= 2 && (events & (events - 1)) == 0;
}

bool zeno_accumulates_beside(const ZenoDetector *zeno, uint32_t other, uint32_t own)
{
    return zeno->histories[other].shrinking >= SHRINKING_CYCLES &&
           zeno->histories[other].times[0] > zeno->histories[own].times[1];
}

void zeno_forget_burst(ZenoDetector *zeno)
{
    zeno->all_events.count = 0;
}

/* One step may lead from an event to the next with no sample in between, so the swing is also
 * estimated from the slope. */
static double excursion_of(const ZenoDetector *zeno, uint32_t crossing)
{
    const CrossingState *state = &zeno->crossings->states[crossing];
    double elapsed = zeno->eq->time - zeno->histories[crossing].times[0];
    return greater(state->excursion, fabs(state->slope) * elapsed);
}

static bool accumulates(ZenoDetector *zeno, uint32_t crossing)
{
    EventHistory *history = &zeno->histories[crossing];
    const CrossingState *state = &zeno->crossings->states[crossing];
    double excursion = excursion_of(zeno, crossing), swing = greater(excursion, history->excursion);
    double cycle = zeno->eq->time - history->times[1];
    /* One sudden drop, as where chattering sets in, is no steady shrinking. */
    if (!(cycle < history->cycles[1]) || cycle < SHRUNK * history->cycles[1]) {
        history->shrinking = 0;
        history->longest_cycle = cycle;
    }
    /* Neither is a drop that slows down, since a Zeno point needs about the same ratio throughout.
     */
    double ratio = cycle / history->cycles[1];
    if (history->ratio > 0 && ratio > sqrt(history->ratio))
        history->longest_cycle = greater(cycle, history->cycles[1]);
    history->ratio = ratio;
    history->shrinking++;
    history->times[1] = history->times[0];
    history->times[0] = zeno->eq->time;
    history->cycles[1] = history->cycles[0];
    history->cycles[0] = cycle;
    history->excursion = excursion;
    return history->shrinking >= SHRINKING_CYCLES && cycle < SHRUNK * history->longest_cycle &&
           state->magnitude >= NOISE &&
           swing < LAST_HYSTERESES * zeno->crossings->relative_hysteresis * state->magnitude;
}

/* The guards of statecharts are not analysed. */
static bool is_switch(const Equations *eq, uint32_t crossing)
{
    return !eq->mode->plan->is_switch || eq->active->charts.count > 0 ||
           eq->mode->plan->is_switch[crossing];
}

/* Whether the event has changed a variable by more than solving the loops again could. A relation
 * that cannot change the motion by itself may also change one by less than the tolerance. */
static bool has_effect(const Equations *eq, uint32_t crossing)
{
    double tolerance = eq->settings.tolerance;
    double scale = eq->state_scale * (is_switch(eq, crossing) ? tolerance : 1);
    VEC_EACH (range, eq->mode->shown)
        for (Slot slot = range->first; slot < range->first + range->count; slot++) {
            double before = eq->before_event[slot], after = eq->values[slot];
            if (fabs(after - before) > tolerance * (fabs(before) + scale))
                return true;
        }
    return false;
}

static uint32_t extend_burst(Burst *burst, double time, double longest, bool has_reinit)
{
    if (burst->count == 0 || time - burst->start > longest)
        *burst = (Burst){time, 0, false};
    burst->has_reinit |= has_reinit;
    return ++burst->count;
}

/* A burst of mere rounding errors is ended by widening the hysteresis. So is one that changes
 * nothing, since the relation then cannot be what drives its function back. */
static bool completes_burst(ZenoDetector *zeno, uint32_t crossing, bool has_reinit)
{
    const Equations *eq = zeno->eq;
    EventHistory *history = &zeno->histories[crossing];
    CrossingState *state = &zeno->crossings->states[crossing];
    Burst *burst = &history->burst;
    double relative_hysteresis = zeno->crossings->relative_hysteresis;
    bool is_noise = state->magnitude < NOISE;
    /* A function that has come back without a jump did not keep its slope. */
    double excursion = has_reinit ? excursion_of(zeno, crossing) : state->excursion;
    if (!is_noise && excursion > BURST_HYSTERESES * relative_hysteresis * state->magnitude)
        burst->count = 0;
    if (burst->count == 0 && state->excursion > eq->settings.tolerance * state->magnitude)
        history->small_events = 0;
    history->small_events++;
    /* Such a function needs no earlier, slower motion to show that it is chattering. */
    bool stays_at_zero = is_noise || excursion <= LEAST_HYSTERESES * state->hysteresis;
    double longest =
        BURST_SHARE * (stays_at_zero ? motion_time_scale(eq) : eq->time - eq->settings.start);
    if (extend_burst(burst, eq->time, longest, has_reinit) < BURST_EVENTS)
        return false;
    if (!is_noise && (burst->has_reinit || has_effect(eq, crossing)))
        return true;
    state->magnitude = greater(NOISE / relative_hysteresis, BURST_HYSTERESES * state->magnitude);
    /* An exact zero would change the relation whatever the hysteresis. */
    double *width = &state->knee_widths[state->is_true];
    if (crossing_value(eq, crossing) == 0)
        *width = greater(*width, DBL_MIN);
    burst->count = 0;
    return false;
}

/* The branch that a relation changes to may hold z at exactly zero, as the torque of one of two
 * brakes on a shaft stays at its limit while the other still sticks. That changes the relation back
 * within the same event, again and again. So from then on the new value stands at zero. */
static void stand_at_zero(ZenoDetector *zeno, uint32_t crossing)
{
    CrossingState *state = &zeno->crossings->states[crossing];
    const Burst *burst = &zeno->histories[crossing].burst;
    double *width = &state->knee_widths[!state->is_true];
    if (burst->count >= FIRST_CHATTER_EVENTS && !burst->has_reinit &&
        crossing_value(zeno->eq, crossing) == 0 &&
        relation_value(zeno->eq, crossing) == state->is_true)
        *width = greater(*width, DBL_MIN);
}

static ZenoFinding finding_of(const Burst *burst, uint32_t crossing)
{
    if (crossing == NO_INDEX)
        return (ZenoFinding){.kind = ZENO_TIME_EVENTS};
    return (ZenoFinding){.kind = burst->has_reinit ? ZENO_IMPACTS : ZENO_CHATTERING,
                         .crossing = crossing};
}

ZenoFinding zeno_count_event(ZenoDetector *zeno, bool has_reinit)
{
    const Equations *eq = zeno->eq;
    uint32_t cause = NO_INDEX;
    bool begins_to_chatter = false;
    VEC_EACH (crossing, eq->active->crossings) {
        const CrossingState *state = &zeno->crossings->states[*crossing];
        const Burst *burst = &zeno->histories[*crossing].burst;
        if (!state->is_due)
            continue;
        cause = *crossing;
        if (state->forced)
            continue;
        if (completes_burst(zeno, cause, has_reinit))
            return finding_of(burst, cause);
        stand_at_zero(zeno, cause);
        uint32_t rapid = extend_burst(&zeno->histories[cause].rapid, eq->time,
                                      RAPID_SHARE * (eq->time - eq->settings.start), has_reinit);
        begins_to_chatter |=
            !has_reinit && (burst->count >= FIRST_CHATTER_EVENTS || rapid >= FIRST_CHATTER_EVENTS);
        if (accumulates(zeno, cause) && !state->is_tracked && (has_reinit || has_effect(eq, cause)))
            return (ZenoFinding){.kind = ZENO_ACCUMULATION, .crossing = cause};
    }
    uint32_t most = DENSE_EVENTS + 10 * eq->sources->crossings.count;
    double longest = most * DENSE_ROUNDINGS * rounding_error_of(eq->time);
    if (extend_burst(&zeno->all_events, eq->time, longest, has_reinit) >= most)
        return finding_of(&zeno->all_events, cause);
    return (ZenoFinding){.begins_to_chatter = begins_to_chatter};
}
