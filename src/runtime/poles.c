#include "runtime/poles.h"

#include "runtime/failure.h"
#include "runtime/rows.h"
#include "runtime/stage.h"
#include "runtime/stall.h"

enum {
    ROUNDS = 8,
    HALVINGS = 4, /* in a round, which brings the farther end at least eight times closer */
    FEW_STATES = 64
};

/* Of a derivative in each round: that of x^(-1/3). */
static const double LEAST_GROWTH = 2;

/* In roundings of the time. */
static const double SHORTEST_STEP = 30;
static const double LONG_STEP = 1e6;

/* Of the longest step: many states are worth following only while the steps are shorter. */
static const double SLOWED = 0.25;

/* An evaluation of the derivatives. */
typedef struct {
    double time;
    double *states, *slopes;
} Point;

struct Poles {
    Run *run;
    Slot reported; /* the state of the latest warning */

    /* Since the latest event, which has left these two as they are: */
    uint64_t events;
    const Plan *plan;
    double longest_step;
    uint32_t known; /* how many of the points */

    Point points[3]; /* of the latest steps, the latest first */
    uint32_t capacity;
    struct {
        bool is_approached; /* steps have been long since the latest event */
        StateVariable state;
        double time; /* NaN unless steps have been as short as they can be */
    } squeeze;
};

Poles *poles_new(Run *run)
{
    Poles *poles = ARENA_NEW(run->arena, Poles);
    *poles = (Poles){run, .reported = NO_INDEX, .squeeze.time = NAN};
    return poles;
}

static void warn(Poles *poles, const StateVariable *state, double time)
{
    Run *run = poles->run;
    if (poles->reported == state->value)
        return;
    poles->reported = state->value;
    diag_warning(run->diags, run_variable(run, state->value)->span,
                 "%s seems to be infinite at time %.9g; the solver has stepped over that, and '%s' "
                 "may be wrong from there on",
                 run_name_at(run, state->derivative), time, run_name_at(run, state->value));
    diag_hint(run->diags, "look for a divisor that passes through zero, or tan() at a right angle");
}

static void fail(Run *run, const StateVariable *state, double time)
{
    run->step_end = run->time;
    run->stage->integrator->restart(run->stage->integrator, run->time, run->stage->settled);
    if (stage_observe(run, run->time))
        rows_write_last(run, run->values);
    run_fail(
        run, run_variable(run, state->value)->span,
        "the solution ends at time %.9g: '%s' is driven from both sides to where %s is infinite",
        time, run_name_at(run, state->value), run_name_at(run, state->derivative));
    diag_hint(run->diags, "look for a divisor that reaches zero, and end the run or change the "
                          "equation before it does");
}

/* Steps that shrink to the rounding of time on their own, under a huge derivative, and then grow
 * again have jumped across a pole. After an event they may just be following a fast transient. */
static void review_length(Poles *poles)
{
    const Run *run = poles->run;
    double roundings = (run->step_end - run->time) / rounding_of(run->step_end);
    poles->squeeze.is_approached |= roundings > LONG_STEP;
    const StateVariable *state =
        poles->squeeze.is_approached && roundings < SHORTEST_STEP ? state_at_pole(run) : NULL;
    if (state) {
        poles->squeeze.state = *state;
        poles->squeeze.time = run->time;
    } else if (roundings > LONG_STEP && !isnan(poles->squeeze.time)) {
        warn(poles, &poles->squeeze.state, poles->squeeze.time);
        poles->squeeze.time = NAN;
    }
}

/* A change of sign */

/* Puts a point on the line from the last but one to the last into the run's values. */
static void go_to(const Poles *poles, double share)
{
    const Point *from = &poles->points[1], *to = &poles->points[0];
    poles->run->values[SLOT_TIME] = from->time + share * (to->time - from->time);
    for (uint32_t i = 0; i < poles->plan->states.count; i++)
        *state_value(poles->run, i) = from->states[i] + share * (to->states[i] - from->states[i]);
}

static double slope_here(Run *run, const StateVariable *state)
{
    bool is_valid = run_evaluate(run, MODE_TRIAL, run->stage->plan->derivatives);
    return is_valid ? run->values[state->derivative] : NAN;
}

/* Bisection closes in on a zero, a jump or a pole. Only at the last do both ends keep growing. */
static bool find_pole(const Poles *poles, uint32_t i, double shares[2])
{
    double slopes[2] = {poles->points[1].slopes[i], poles->points[0].slopes[i]};
    for (int round = 0; round < ROUNDS; round++) {
        double before = lesser(fabs(slopes[0]), fabs(slopes[1]));
        for (int halving = 0; halving < HALVINGS; halving++) {
            double middle = (shares[0] + shares[1]) / 2;
            go_to(poles, middle);
            double slope = slope_here(poles->run, &poles->plan->states.items[i]);
            if (!(fabs(slope) >= before))
                return false;
            int side = (slope < 0) != (slopes[0] < 0);
            shares[side] = middle;
            slopes[side] = slope;
        }
        if (lesser(fabs(slopes[0]), fabs(slopes[1])) < LEAST_GROWTH * before)
            return false;
    }
    return true;
}

/* Whether the state's own move across the pole is what turns its derivative, and turns it back. */
static bool is_trap(const Poles *poles, uint32_t i, const double shares[2])
{
    Run *run = poles->run;
    go_to(poles, shares[1]);
    double beyond = *state_value(run, i);
    go_to(poles, shares[0]);
    double move = beyond - *state_value(run, i);
    *state_value(run, i) = beyond;
    return move * poles->points[1].slopes[i] > 0 &&
           move * slope_here(run, &poles->plan->states.items[i]) < 0;
}

static void examine(Poles *poles, uint32_t i)
{
    double shares[2] = {0, 1};
    if (!find_pole(poles, i, shares))
        return;
    const StateVariable *state = &poles->plan->states.items[i];
    double time = poles->run->values[SLOT_TIME];
    if (is_trap(poles, i, shares))
        fail(poles->run, state, time);
    else
        warn(poles, state, time);
}

static void record_point(Poles *poles)
{
    const Run *run = poles->run;
    Point point = poles->points[2];
    point.time = run->values[SLOT_TIME];
    for (uint32_t i = 0; i < poles->plan->states.count; i++) {
        point.states[i] = run->values[poles->plan->states.items[i].value];
        point.slopes[i] = run->values[poles->plan->states.items[i].derivative];
    }
    poles->points[2] = poles->points[1];
    poles->points[1] = poles->points[0];
    poles->points[0] = point;
    poles->known += poles->known < COUNT_OF(poles->points);
}

/* On its way through zero a derivative shrinks first. One that has grown and then changes its sign
 * may have gone through infinity. The largest is examined, since it drives the others. */
static void review_signs(Poles *poles)
{
    const double *now = poles->points[0].slopes, *last = poles->points[1].slopes;
    const double *earlier = poles->points[2].slopes;
    uint32_t suspect = NO_INDEX;
    for (uint32_t i = 0; i < poles->plan->states.count; i++)
        if (now[i] * last[i] < 0 && last[i] * earlier[i] > 0 && fabs(last[i]) > fabs(earlier[i]) &&
            (suspect == NO_INDEX || fabs(last[i]) > fabs(last[suspect])))
            suspect = i;
    if (suspect != NO_INDEX)
        examine(poles, suspect);
}

static void start_afresh(Poles *poles, uint64_t events)
{
    Run *run = poles->run;
    poles->events = events;
    poles->plan = run->stage->plan;
    poles->longest_step = 0;
    poles->known = 0;
    poles->squeeze.is_approached = false;
    if (poles->plan->states.count <= poles->capacity)
        return;
    poles->capacity = 2 * poles->plan->states.count;
    for (size_t k = 0; k < COUNT_OF(poles->points); k++)
        poles->points[k] = (Point){0, ARENA_ARRAY(run->arena, double, poles->capacity),
                                   ARENA_ARRAY(run->arena, double, poles->capacity)};
}

void poles_review_step(Poles *poles)
{
    const Run *run = poles->run;
    uint64_t events = run->stats.state_events + run->stats.time_events;
    if (events != poles->events || run->stage->plan != poles->plan ||
        run->stage->ode.size > poles->capacity)
        start_afresh(poles, events);
    review_length(poles);

    double step = run->step_end - run->time;
    poles->longest_step = greater(poles->longest_step, step);
    if (run->is_held ||
        (run->stage->ode.size > FEW_STATES && step > SLOWED * poles->longest_step)) {
        poles->known = 0;
        return;
    }
    record_point(poles);
    if (poles->known == COUNT_OF(poles->points))
        review_signs(poles);
}
