#include "runtime/zeno.h"

#include "ir/print.h"
#include "runtime/crossings.h"
#include "runtime/failure.h"
#include "runtime/stage.h"

enum {
    BURST_TURNS = 100,
    PILE_EVENTS = 1000
};

/* Chattering is a burst of turns within this share of the run, none of which leaves zero by more
 * than so many bands. A pile is any events at all within the smaller share. */
static const double BURST_SHARE = 1e-4;
static const double BURST_BANDS = 1e3;
static const double PILE_SHARE = 1e-9;

/* A gap that has never been larger is taken for rounding errors once it chatters. */
static const double NOISE = 1e-13;

/* A restitution that is zero but for the errors of estimating it. */
static const double NO_RESTITUTION = 1e-3;

/* Of the gap's magnitude: whatever the tolerance, since the states may be far larger than the gap.
 */
static const double SMALL_FLIGHT = 1e-4;

static const double SUNK_BANDS = 16;

/* The flight after a reinit has stopped or reversed a gap at zero. */
typedef struct {
    uint32_t crossing;
    double start, duration; /* as foreseen from the flight before */
    double patience;        /* after this, a body that lies still is at rest */
    double floor;           /* the depth at which it has sunk through */
    double gap;             /* at the latest look */
    bool holds;             /* the value that the relation turned to at the impact */
    bool is_small;          /* the integrator's error control would not resolve it */
    bool has_left;          /* the relation has turned back */
} Flight;

typedef struct {
    double start;
    uint32_t count;
    bool has_reinit;
} Burst;

typedef struct Zeno {
    VEC(Flight) flights;
    Burst *bursts; /* by crossing */
    Burst pile;
} Zeno;

Zeno *zeno_new(Run *run)
{
    Zeno *zeno = ARENA_NEW(run->arena, Zeno);
    zeno->bursts = ARENA_ARRAY(run->arena, Burst, run->triggers->crossings.count);
    return zeno;
}

static const Crossing *crossing_of(const Run *run, uint32_t number)
{
    return &run->triggers->crossings.items[number];
}

static const char *relation_text(Run *run, uint32_t number)
{
    return expr_excerpt(run->scratch, run->stage->plan->ir, crossing_of(run, number)->written);
}

static bool stop_at_bounces(Run *run, uint32_t number)
{
    run_fail(run, crossing_of(run, number)->span,
             "the events of '%s' pile up at time %.9g, a Zeno point: the next bounce is too small "
             "to resolve",
             relation_text(run, number), run->time);
    diag_hint(run->diags, "let the model come to rest, with a Boolean that turns the motion off "
                          "once a rebound is slow enough; or stop the run before this time");
    return false;
}

static bool stop_at_chatter(Run *run, uint32_t number)
{
    run_fail(run, crossing_of(run, number)->span,
             "'%s' is chattering at time %.9g: each of its values at once brings about the other",
             relation_text(run, number), run->time);
    diag_hint(run->diags, "give the switch two thresholds, or replace the jump by a steep but "
                          "smooth function such as tanh");
    return false;
}

static bool stop_at_pile(Run *run, uint32_t number, const Burst *burst)
{
    if (number != NO_INDEX)
        return burst->has_reinit ? stop_at_bounces(run, number) : stop_at_chatter(run, number);
    run_fail(run, run->executable->model->span,
             "time events pile up at time %.9g, a Zeno point: the run cannot get past it",
             run->time);
    diag_hint(run->diags, "keep the time from one event to the next above some least value");
    return false;
}

/* Bounces */

/* How fast the relation's gap leaves zero after the event, in units of how fast it came. Follows
 * the states' tangents for `lapse`, and leaves the values as they were. */
static double restitution(Run *run, uint32_t number, double lapse)
{
    Slot gap = crossing_of(run, number)->gap;
    copy_doubles(run->after, run->values, run->slot_count);
    VEC_EACH (state, run->stage->plan->states)
        run->values[state->value] += lapse * run->values[state->derivative];
    run->values[SLOT_TIME] += lapse;
    bool is_valid = run_evaluate(run, MODE_TRIAL, run->stage->plan->crossings);
    double slope = is_valid ? (run->values[gap] - run->after[gap]) / lapse : NAN;
    copy_doubles(run->values, run->after, run->slot_count);
    return -slope / run->crossings->watches[number].slope;
}

static void drop_flight(Zeno *zeno, uint32_t index)
{
    zeno->flights.items[index] = VEC_LAST(zeno->flights);
    zeno->flights.count--;
}

/* How long it took if it was a small one, else 0. */
static double end_flight(Zeno *zeno, uint32_t number, double time)
{
    for (uint32_t i = 0; i < zeno->flights.count; i++)
        if (zeno->flights.items[i].crossing == number) {
            Flight flight = zeno->flights.items[i];
            drop_flight(zeno, i);
            return flight.is_small ? time - flight.start : 0;
        }
    return 0;
}

/* A parabola of height h that lands at speed v has taken 4 h / v. After a small flight the speed
 * may be so wrong that the reinit sends the gap inwards; that too is watched. */
static void consider_bounce(Run *run, uint32_t number)
{
    const Watch *watch = &run->crossings->watches[number];
    double gap = run->values[crossing_of(run, number)->gap];
    double small_flight = end_flight(run->zeno, number, run->time);
    if (!(fabs(gap) <= 2 * fabs(watch->gap) + 4 * watch->band))
        return;
    double height = greater(watch->excursion, watch->band);
    double duration = lesser(run_span(run), 4 * height / fabs(watch->slope));
    double share = restitution(run, number, 1e-4 * duration);
    if (!(share > -NO_RESTITUTION) && small_flight == 0)
        return;
    share = clamp(share, NO_RESTITUTION, 1);
    double resolved =
        greater(1e3 * run->settings.tolerance, SMALL_FLIGHT) * greater(watch->magnitude, 1);
    Flight flight = {.crossing = number,
                     .start = run->time,
                     .duration = share * duration,
                     .patience = 4 * greater(share * duration, small_flight),
                     .floor =
                         fabs(gap) + SUNK_BANDS * run->crossings->relative_band * watch->magnitude,
                     .gap = gap,
                     .holds = !watch->holds,
                     .is_small = share * share * height < resolved};
    VEC_PUSH(run->arena, run->zeno->flights, flight);
}

double zeno_step_limit(const Run *run)
{
    double limit = INFINITY;
    VEC_EACH (flight, run->zeno->flights) {
        double length = greater(flight->duration / 32, (run->time - flight->start) / 4);
        limit = lesser(limit, run->time + greater(length, 8 * rounding_of(run->time)));
    }
    return limit;
}

static bool is_over(const Run *run, const Flight *flight, double gap)
{
    double flown = run->values[SLOT_TIME] - flight->start;
    if (flight->has_left)
        return !flight->is_small || flown > flight->patience;
    bool lies_still = gap == flight->gap && flown > flight->patience;
    return lies_still || isnan(gap) || flown > 1e4 * flight->patience;
}

bool zeno_review_gaps(Run *run)
{
    Zeno *zeno = run->zeno;
    for (uint32_t i = zeno->flights.count; i-- > 0;) {
        Flight *flight = &zeno->flights.items[i];
        const Watch *watch = &run->crossings->watches[flight->crossing];
        double gap = run->values[crossing_of(run, flight->crossing)->gap];
        flight->has_left |= watch->holds != flight->holds;
        if (!flight->has_left && watch_clearance(watch, gap) > flight->floor)
            return stop_at_bounces(run, flight->crossing);
        if (is_over(run, flight, gap))
            drop_flight(zeno, i);
        else
            flight->gap = gap;
    }
    return true;
}

/* Bursts and piles */

static uint32_t extend_burst(Burst *burst, double time, double longest, bool has_reinit)
{
    if (burst->count == 0 || time - burst->start > longest)
        *burst = (Burst){time, 0, false};
    burst->has_reinit |= has_reinit;
    return ++burst->count;
}

static bool chatters(Run *run, uint32_t number, bool has_reinit)
{
    Watch *watch = &run->crossings->watches[number];
    Burst *burst = &run->zeno->bursts[number];
    bool is_noise = watch->magnitude < NOISE;
    if (!is_noise &&
        watch->excursion > BURST_BANDS * run->crossings->relative_band * watch->magnitude)
        burst->count = 0;
    if (extend_burst(burst, run->time, BURST_SHARE * run_span(run), has_reinit) < BURST_TURNS)
        return false;
    if (!is_noise)
        return true;
    watch->magnitude = NOISE / run->crossings->relative_band;
    burst->count = 0;
    return false;
}

void zeno_forget_pile(Run *run)
{
    run->zeno->pile.count = 0;
}

bool zeno_review_event(Run *run, bool has_reinit)
{
    uint32_t count = run->triggers->crossings.count, cause = NO_INDEX;
    VEC_EACH (i, run->live->crossings) {
        if (!run->crossings->watches[*i].is_due)
            continue;
        cause = *i;
        if (chatters(run, *i, has_reinit))
            return stop_at_pile(run, *i, &run->zeno->bursts[*i]);
        if (has_reinit)
            consider_bounce(run, *i);
    }
    double longest = PILE_SHARE * run_span(run) + PILE_EVENTS * rounding_of(run->time);
    return extend_burst(&run->zeno->pile, run->time, longest, has_reinit) <
               PILE_EVENTS + 10 * count ||
           stop_at_pile(run, cause, &run->zeno->pile);
}
