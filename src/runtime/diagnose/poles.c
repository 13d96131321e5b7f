/* Detects poles of the derivatives, by two signs.
 *
 * A derivative that grows and then changes its sign may have gone through infinity. Bisection on
 * the line between the ends of the step tells a pole from a zero or a jump.
 *
 * Steps that shrink to the rounding of time under a huge derivative, and then grow again, have
 * jumped across a pole.
 *
 * Not handled: a pole that keeps its sign, and that the error control does not notice. */
#include "runtime/diagnose/poles.h"

#include "runtime/diagnose/stall.h"
#include "runtime/equations/failure.h"

enum {
    ROUNDS = 8,
    HALVINGS = 4, /* in a round, which brings the farther end at least eight times closer */
    FEW_STATES = 64
};

/* A derivative must grow by this factor in each round, as x^(-1/3) does. */
static const double LEAST_GROWTH = 2;

/* Step sizes, in units of the rounding error of the time. */
static const double SHORTEST_STEP = 30;
static const double LONG_STEP = 1e6;

/* A model with many states is watched only while its steps are below this share of the longest. */
static const double SLOWED = 0.25;

/* An evaluation of the derivatives. */
typedef struct {
    double time;
    double *states, *derivatives;
} DerivativeSample;

struct PoleDetector {
    ModelInstance *model;
    Equations *eq;
    Slot reported; /* the state of the latest warning */

    /* Since the latest event, which has left these two as they are: */
    uint64_t events;
    const Plan *plan;
    double longest_step;
    uint32_t known; /* how many of the points */

    DerivativeSample points[3]; /* of the latest steps, the latest first */
    uint32_t capacity;
    struct {
        bool is_approached; /* steps have been long since the latest event */
        StateVariable state;
        double time; /* NaN unless steps have been as short as they can be */
    } short_steps;
};

PoleDetector *poles_new(ModelInstance *model)
{
    Equations *eq = &model->equations;
    PoleDetector *poles = ARENA_NEW(eq->arena, PoleDetector);
    *poles = (PoleDetector){model, eq, .reported = NO_INDEX, .short_steps.time = NAN};
    return poles;
}

static void warn(PoleDetector *poles, const StateVariable *state, double time)
{
    Equations *eq = poles->eq;
    if (poles->reported == state->value)
        return;
    poles->reported = state->value;
    diag_warning(eq->diags, equations_variable(eq, state->value)->span,
                 "%s seems to be infinite at time %.9g; the solver has stepped over that, and '%s' "
                 "may be wrong from there on",
                 message_name(eq, state->derivative), time, message_name(eq, state->value));
    diag_hint(eq->diags, "look for a divisor that passes through zero, or tan() at a right angle");
}

void fail_at_pole(Equations *eq, TrappingPole pole)
{
    const StateVariable *state = pole.state;
    fail_run(
        eq, equations_variable(eq, state->value)->span,
        "the solution ends at time %.9g: '%s' is driven from both sides to where %s is infinite",
        pole.time, message_name(eq, state->value), message_name(eq, state->derivative));
    diag_hint(eq->diags, "look for a divisor that reaches zero, and end the run or change the "
                         "equation before it does");
}

/* Steps that shrink to the rounding of time on their own, under a huge derivative, and then grow
 * again have jumped across a pole. After an event they may just be following a fast transient. */
static void review_length(PoleDetector *poles, double step_end, const double *scales)
{
    const Equations *eq = poles->eq;
    double roundings = (step_end - eq->time) / rounding_error_of(step_end);
    poles->short_steps.is_approached |= roundings > LONG_STEP;
    const StateVariable *state = poles->short_steps.is_approached && roundings < SHORTEST_STEP
                                     ? state_at_pole(eq, scales)
                                     : NULL;
    if (state) {
        poles->short_steps.state = *state;
        poles->short_steps.time = eq->time;
    } else if (roundings > LONG_STEP && !isnan(poles->short_steps.time)) {
        warn(poles, &poles->short_steps.state, poles->short_steps.time);
        poles->short_steps.time = NAN;
    }
}

/* A change of sign */

/* Puts a point on the line from the last but one to the last into the run's values. */
static void go_to(const PoleDetector *poles, double share)
{
    const DerivativeSample *from = &poles->points[1], *to = &poles->points[0];
    poles->eq->values[SLOT_TIME] = from->time + share * (to->time - from->time);
    for (uint32_t i = 0; i < poles->plan->states.count; i++)
        *state_value(poles->eq, i) = from->states[i] + share * (to->states[i] - from->states[i]);
}

static double derivative_here(Equations *eq, const StateVariable *state)
{
    bool is_valid = equations_evaluate(eq, AT_TRIAL, eq->mode->plan->derivatives);
    return is_valid ? eq->values[state->derivative] : NAN;
}

/* Bisection closes in on a zero, a jump or a pole. Only at the last do both ends keep growing. */
static bool find_pole(const PoleDetector *poles, uint32_t i, double shares[2])
{
    double derivatives[2] = {poles->points[1].derivatives[i], poles->points[0].derivatives[i]};
    for (int round = 0; round < ROUNDS; round++) {
        double before = lesser(fabs(derivatives[0]), fabs(derivatives[1]));
        for (int halving = 0; halving < HALVINGS; halving++) {
            double middle = (shares[0] + shares[1]) / 2;
            go_to(poles, middle);
            double derivative = derivative_here(poles->eq, &poles->plan->states.items[i]);
            if (!(fabs(derivative) >= before))
                return false;
            int side = (derivative < 0) != (derivatives[0] < 0);
            shares[side] = middle;
            derivatives[side] = derivative;
        }
        if (lesser(fabs(derivatives[0]), fabs(derivatives[1])) < LEAST_GROWTH * before)
            return false;
    }
    return true;
}

/* Whether the state's own move across the pole is what turns its derivative, and turns it back. */
static bool is_trap(const PoleDetector *poles, uint32_t i, const double shares[2])
{
    Equations *eq = poles->eq;
    go_to(poles, shares[1]);
    double beyond = *state_value(eq, i);
    go_to(poles, shares[0]);
    double move = beyond - *state_value(eq, i);
    *state_value(eq, i) = beyond;
    return move * poles->points[1].derivatives[i] > 0 &&
           move * derivative_here(eq, &poles->plan->states.items[i]) < 0;
}

static TrappingPole examine(PoleDetector *poles, uint32_t i)
{
    double shares[2] = {0, 1};
    if (!find_pole(poles, i, shares))
        return (TrappingPole){0};
    TrappingPole pole = {&poles->plan->states.items[i], poles->eq->values[SLOT_TIME]};
    if (is_trap(poles, i, shares))
        return pole;
    warn(poles, pole.state, pole.time);
    return (TrappingPole){0};
}

static void record_point(PoleDetector *poles)
{
    const Equations *eq = poles->eq;
    DerivativeSample point = poles->points[2];
    point.time = eq->values[SLOT_TIME];
    for (uint32_t i = 0; i < poles->plan->states.count; i++) {
        point.states[i] = eq->values[poles->plan->states.items[i].value];
        point.derivatives[i] = eq->values[poles->plan->states.items[i].derivative];
    }
    poles->points[2] = poles->points[1];
    poles->points[1] = poles->points[0];
    poles->points[0] = point;
    poles->known += poles->known < COUNT_OF(poles->points);
}

/* On its way through zero a derivative shrinks first. One that has grown and then changes its sign
 * may have gone through infinity. The largest is examined, since it drives the others. */
static TrappingPole review_signs(PoleDetector *poles)
{
    const double *now = poles->points[0].derivatives, *last = poles->points[1].derivatives;
    const double *earlier = poles->points[2].derivatives;
    uint32_t suspect = NO_INDEX;
    for (uint32_t i = 0; i < poles->plan->states.count; i++)
        if (now[i] * last[i] < 0 && last[i] * earlier[i] > 0 && fabs(last[i]) > fabs(earlier[i]) &&
            (suspect == NO_INDEX || fabs(last[i]) > fabs(last[suspect])))
            suspect = i;
    return suspect != NO_INDEX ? examine(poles, suspect) : (TrappingPole){0};
}

static void start_afresh(PoleDetector *poles, uint64_t events)
{
    Equations *eq = poles->eq;
    poles->events = events;
    poles->plan = eq->mode->plan;
    poles->longest_step = 0;
    poles->known = 0;
    poles->short_steps.is_approached = false;
    if (poles->plan->states.count <= poles->capacity)
        return;
    poles->capacity = 2 * poles->plan->states.count;
    for (size_t k = 0; k < COUNT_OF(poles->points); k++)
        poles->points[k] = (DerivativeSample){0, ARENA_ARRAY(eq->arena, double, poles->capacity),
                                              ARENA_ARRAY(eq->arena, double, poles->capacity)};
}

TrappingPole poles_review_step(PoleDetector *poles, double step_end, const double *scales)
{
    const Equations *eq = poles->eq;
    uint64_t events = poles->model->state_events + poles->model->time_events;
    if (events != poles->events || eq->mode->plan != poles->plan ||
        eq->mode->state_count > poles->capacity)
        start_afresh(poles, events);
    review_length(poles, step_end, scales);

    double step = step_end - eq->time;
    poles->longest_step = greater(poles->longest_step, step);
    if (model_is_constrained(poles->model) ||
        (eq->mode->state_count > FEW_STATES && step > SLOWED * poles->longest_step)) {
        poles->known = 0;
        return (TrappingPole){0};
    }
    record_point(poles);
    return poles->known == COUNT_OF(poles->points) ? review_signs(poles) : (TrappingPole){0};
}
