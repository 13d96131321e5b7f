/* Relations with hysteresis (specification, 8.5).
 *
 * A relation such as a < b is held at its value between events, and z = a - b is its zero-crossing
 * function. A plain test for a change of sign fails in two ways: a function that is exactly zero
 * after an event can never change its sign, and one that rounding has left just on the wrong side
 * fires again at once. So a relation changes only when z is beyond zero by a hysteresis h, on the
 * side that contradicts its present value. With c = z for a false relation and c = -z for a true
 * one, the margin that event location sees is
 *
 *     m = 1 + c / h,
 *
 * which turns negative at c = -h. The hysteresis is a fixed share of the magnitude of z, far below
 * the tolerance and well above rounding, so it does not depend on the units of the model. */
#include "runtime/events/zero_crossings.h"

#include "runtime/equations/profiler.h"

/* The relative hysteresis is this share of the tolerance, within these bounds. */
static const double TOLERANCE_SHARE = 1e-3;
static const double LEAST_RELATIVE_HYSTERESIS = 1e-14;
static const double MOST_RELATIVE_HYSTERESIS = 1e-11;

/* Margins are divided by the hysteresis, so it is never zero. */
static const double LEAST_HYSTERESIS = 1e-290;

/* Within an event the hysteresis is this much narrower. So the relation that caused the event does
 * change, and with it any other that states the same condition in another form. */
static const double EVENT_NARROWING = 16;

/* The magnitude is the largest |z| so far, but no more than this times the present one, because an
 * exponential that was once huge must still cross zero at the right time. */
static const double MOST_MAGNITUDE_RATIO = 1e3;

/* A tiny threshold is kept to about this share of itself. */
static const double APPROACH_SHARE = 1e-5;

ZeroCrossings crossings_new(Equations *eq)
{
    return (ZeroCrossings){
        .eq = eq,
        .states = ARENA_ARRAY(eq->arena, CrossingState, eq->sources->crossings.count),
        .relative_hysteresis = clamp(TOLERANCE_SHARE * eq->settings.tolerance,
                                     LEAST_RELATIVE_HYSTERESIS, MOST_RELATIVE_HYSTERESIS)};
}

void crossings_archive(ZeroCrossings *crossings, Archive *archive)
{
    for (uint32_t i = 0; i < crossings->eq->sources->crossings.count; i++) {
        CrossingState *state = &crossings->states[i];
        double *numbers[] = {&state->z,          &state->slope,         &state->magnitude,
                             &state->hysteresis, &state->noise,         &state->excursion,
                             state->knee_widths, state->knee_widths + 1};
        for (size_t k = 0; k < COUNT_OF(numbers); k++)
            archive_double(archive, numbers[k]);
        archive_bool(archive, &state->is_true);
        archive_bool(archive, &state->is_limit);
        crossings->has_limits |= state->is_limit;
        state->forced = archive_choice(archive, state->forced, FORCED_TRUE);
    }
}

void crossing_forget(ZeroCrossings *crossings, uint32_t number)
{
    CrossingState *state = &crossings->states[number];
    *state = (CrossingState){.z = NAN, .is_tracked = state->is_tracked};
}

static bool is_true_at(const ZeroCrossing *crossing, double z)
{
    return crossing->is_strict ? z < 0 : z <= 0;
}

/* A function that is exactly zero is no rounding error: something was set to the threshold. */
bool crossing_decide(const ZeroCrossings *crossings, uint32_t number, double z)
{
    const Equations *eq = crossings->eq;
    if (!equations_at_event(eq))
        return relation_value(eq, number);
    const CrossingState *state = &crossings->states[number];
    if (state->forced)
        return state->forced == FORCED_TRUE;
    if (fabs(z) < state->knee_widths[relation_value(eq, number)])
        return relation_value(eq, number);
    bool is_within_hysteresis = z != 0 && fabs(z) < state->hysteresis / EVENT_NARROWING;
    return eq->kind == AT_EVENT && is_within_hysteresis ? relation_value(eq, number)
                                                        : is_true_at(crossing_of(eq, number), z);
}

/* Margins */

/* This is c, which is positive on the side where the relation keeps its value. */
static double clearance(const CrossingState *state, double z)
{
    return state->is_true ? -z : z;
}

static inline double own_margin(const ZeroCrossings *crossings, uint32_t number, double z)
{
    const CrossingState *state = &crossings->states[number];
    double knee_width = state->knee_widths[state->is_true];
    if (z == 0 && knee_width == 0 &&
        is_true_at(crossing_of(crossings->eq, number), 0) != state->is_true)
        return -0.5; /* it has crossed, and the search need not come any closer */
    return 1 + clearance(state, z) / (state->hysteresis + 2 * knee_width);
}

static inline double margin_of(const ZeroCrossings *crossings, uint32_t number, double z)
{
    return crossings->states[number].is_ignored ? 1 : own_margin(crossings, number, z);
}

void crossings_margins(const ZeroCrossings *crossings, const double *values, double *margins)
{
    const Equations *eq = crossings->eq;
    VEC_EACH (i, eq->active->crossings)
        *margins++ =
            margin_of(crossings, *i,
                      values ? values[crossing_of(eq, *i)->function] : crossings->states[*i].z);
}

double crossing_indicator(const ZeroCrossings *crossings, uint32_t number)
{
    const CrossingState *state = &crossings->states[number];
    double z = crossing_value(crossings->eq, number);
    double width = state->hysteresis + 2 * state->knee_widths[state->is_true];
    return clearance(state, isnan(z) || state->is_ignored
                                ? 1
                                : clamp(clearance(state, z) + width, -DBL_MAX, DBL_MAX));
}

bool crossings_any_due(const ZeroCrossings *crossings)
{
    VEC_EACH (i, crossings->eq->active->crossings)
        if (margin_of(crossings, *i, crossing_value(crossings->eq, *i)) < 0)
            return true;
    return false;
}

/* Magnitudes */

static void set_magnitude(const ZeroCrossings *crossings, CrossingState *state, double magnitude)
{
    state->magnitude = magnitude;
    state->hysteresis = greater(LEAST_HYSTERESIS, crossings->relative_hysteresis * magnitude);
}

void crossings_rescale(ZeroCrossings *crossings)
{
    const Equations *eq = crossings->eq;
    VEC_EACH (i, eq->active->crossings) {
        CrossingState *state = &crossings->states[*i];
        double size = fabs(crossing_value(eq, *i));
        if (state->magnitude < 1 && size > state->magnitude)
            set_magnitude(crossings, state, lesser(1, size));
    }
}

/* A function that stays on the wrong side, however slightly, is no rounding error, so its
 * hysteresis is halved until the relation changes. That does not hold while a contact keeps some
 * functions, such as a speed, at zero up to rounding. */
static void follow_magnitude(const ZeroCrossings *crossings, CrossingState *state)
{
    double size = fabs(state->z), magnitude = state->magnitude;
    if (clearance(state, state->z) < 0) {
        if (!crossings->is_constrained)
            state->hysteresis = greater(LEAST_HYSTERESIS, state->hysteresis / 2);
        return;
    }
    if (size > state->hysteresis)
        magnitude =
            clamp(magnitude, lesser(size, DBL_MAX), MOST_MAGNITUDE_RATIO * greater(size, 1));
    state->excursion = greater(state->excursion, size);
    set_magnitude(crossings, state, magnitude);
}

/* A function that has come from afar and is still closing in may be a decaying state less a tiny
 * threshold, so its hysteresis stays a small share of what is left. The way back has the usual one,
 * so rounding errors can cause one event at most. */
static void follow_approach(const ZeroCrossings *crossings, CrossingState *state)
{
    double left = clearance(state, state->z);
    if (left > 0 && clearance(state, state->slope) < 0 && state->excursion > state->hysteresis &&
        !state->is_tracked && !crossings->is_constrained)
        state->hysteresis = clamp(APPROACH_SHARE * left, LEAST_HYSTERESIS, state->hysteresis);
}

/* Moving on */

/* An ignored relation changes without an event. */
static void keep_up_to_date(ZeroCrossings *crossings, uint32_t number)
{
    CrossingState *state = &crossings->states[number];
    if (!state->is_ignored || !(own_margin(crossings, number, state->z) < 0))
        return;
    state->is_true = !state->is_true;
    state->excursion = 0;
}

void crossings_accept(ZeroCrossings *crossings)
{
    const Equations *eq = crossings->eq;
    double per_time = 1 / (eq->values[SLOT_TIME] - eq->time);
    VEC_EACH (i, eq->active->crossings) {
        CrossingState *state = &crossings->states[*i];
        double z = crossing_value(eq, *i);
        state->slope = (z - state->z) * per_time;
        state->z = z;
        keep_up_to_date(crossings, *i);
        follow_magnitude(crossings, state);
        follow_approach(crossings, state);
    }
}

void crossings_mark_due(ZeroCrossings *crossings)
{
    const Equations *eq = crossings->eq;
    double elapsed = eq->values[SLOT_TIME] - eq->time;
    VEC_EACH (i, eq->active->crossings) {
        CrossingState *state = &crossings->states[*i];
        double z = crossing_value(eq, *i);
        state->is_due = margin_of(crossings, *i, z) < 0;
        state->events += state->is_due;
        if (state->is_due && eq->profiler)
            profiler_count_crossing(crossings->eq, crossing_of(eq, *i));
        if (state->is_due && elapsed > 0)
            state->slope = (z - state->z) / elapsed;
        state->z = z;
        keep_up_to_date(crossings, *i);
    }
}

void crossings_resume(ZeroCrossings *crossings, bool has_restarted)
{
    const Equations *eq = crossings->eq;
    VEC_EACH (i, eq->active->crossings) {
        CrossingState *state = &crossings->states[*i];
        double z = crossing_value(eq, *i);
        bool is_true = relation_value(eq, *i);
        if (has_restarted || z != state->z)
            state->slope = NAN;
        if (is_true != state->is_true || state->is_due)
            state->excursion = 0;
        state->z = z;
        state->is_true = is_true;
        set_magnitude(crossings, state, greater(state->magnitude, lesser(fabs(z), DBL_MAX)));
    }
}
