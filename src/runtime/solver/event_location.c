/* Event location: finds the first time at which a zero-crossing function crosses zero.
 *
 * The integrator knows nothing of events. It takes a step with all relations held, and then the
 * zero-crossing functions are evaluated on its dense output (Cellier and Kofman, Continuous System
 * Simulation, chapter 9). Each function has a margin, which turns negative when its relation must
 * change (events/zero_crossings.c). If one is negative at a sample, the event lies between that
 * sample and the one before, and numerics/nonlinear/roots.h narrows that bracket.
 *
 * A point where the equations cannot be evaluated, or where an assert fails, counts as beyond the
 * event too. So the same search finds the edge of a domain.
 *
 * A function that crosses zero twice between two samples would be missed. So samples are also taken
 * inside long steps. Their spacing is controlled like a step size: each function is extrapolated
 * along its latest secant, and the error of that is kept small against its distance from zero. A
 * function that heads for zero is also sampled where that secant reaches zero, which
 * cannot pass over a convex dip. A function that has been straight can bend suddenly only through
 * one of a few operations, and crossing_scan.h adds the samples that those need.
 *
 * Invariant: no margin is negative at the equations' time. */
#include "runtime/solver/event_location.h"

#include "numerics/nonlinear/roots.h"
#include "runtime/equations/failure.h"
#include "runtime/equations/loops.h"
#include "runtime/solver/crossing_scan.h"

/* Changes of a function below this share of its magnitude are not worth following closely. */
static const double RIPPLE = 1e-7;

/* The relative error of extrapolation that is aimed at. It takes about a dozen samples in each
 * period of a sine. */
static const double AIMED_ERROR = 0.15;

/* After a restart the slopes are unknown, so the first sample comes after this share of the
 * spacing. That sample cannot show an error, and must not be a reason to widen the spacing. */
static const double FIRST_SAMPLE = 0.125;

/* The dense output is smooth within a step, so the spacing need not fall below this share of it. A
 * model without states takes one step from event to event, so the time since the latest event
 * counts if it is less. A sample that is aimed at a zero may come as soon as the second share of
 * the step. */
static const double LEAST_SPACING = 1e-3;
static const double RESOLUTION = 1e-9;

/* A function that is only rounding errors, as in a mechanism at rest, would keep the spacing at its
 * least for ever. So once so many more samples than not have been within so many least spacings,
 * the error of extrapolation is taken for noise, with a margin. */
static const uint32_t MOST_CLOSE_SAMPLES = 64;
static const double CLOSE_SPACINGS = 16;
static const double NOISE_MARGIN = 100;

struct EventLocator {
    RootSearch search; /* over the margins of the active crossings, then those of the delays */
    Solver *solver;
    Equations *eq;
    EventCauses *causes;
    bool needs_outputs;
    const PartialOutputs *partial; /* stands in for the outputs; or NULL */

    CrossingScan *scan;
    double evaluated_time; /* at which the scan has left the functions in the values; or NaN */

    double spacing;
    double wait; /* from the latest sample to the next, as the functions ask for it */
    double graze_wait;
    double sample_time, event_time; /* of the latest ones */
    uint32_t close_samples;
    bool was_surprised; /* the latest sample was far from its extrapolation */
};

/* Sampling */

static bool evaluate_at(EventLocator *locator, double time)
{
    Solver *solver = locator->solver;
    bool is_evaluated = time == locator->evaluated_time;
    locator->evaluated_time = NAN;
    if (locator->partial) {
        solver_interpolate(solver, time);
        return partial_outputs_compute(locator->eq, locator->partial);
    }
    if (locator->needs_outputs)
        return solver_compute_outputs(solver, time);
    if (is_evaluated)
        return true;
    solver_interpolate(solver, time);
    return solver->system->evaluate(solver->system, locator->eq->mode->plan->crossings);
}

/* With NULL for `values`, it gives the margins at the equations' time. */
static void compute_margins(const EventLocator *locator, const double *values, double *margins)
{
    crossings_margins(&locator->causes->crossings, values, margins);
    delays_margins(locator->causes->delays, values, margins + locator->eq->active->crossings.count);
}

/* Asserts mean nothing beyond a crossing, where the equations are no longer the right ones. */
static bool check_point(const EventLocator *locator, double *margins)
{
    Equations *eq = locator->eq;
    compute_margins(locator, eq->values, margins);
    return !locator->needs_outputs || !eq->mode->has_checks ||
           root_any_negative(margins, locator->search.count) ||
           (locator->partial ? partial_outputs_check(eq, locator->partial)
                             : equations_evaluate(eq, AT_SOLUTION, eq->mode->plan->check));
}

static bool evaluate_margins(RootSearch *search, double time, double *margins)
{
    EventLocator *locator = (EventLocator *)search;
    return evaluate_at(locator, time) && check_point(locator, margins);
}

/* Makes the sample the right end of the bracket, and tells whether it lies before any event. */
static bool is_before_events(EventLocator *locator, double time)
{
    RootSample *sample = &locator->search.right;
    sample->time = time;
    sample->is_valid = evaluate_at(locator, time);
    if (!sample->is_valid)
        return false;
    crossings_rescale(&locator->causes->crossings);
    sample->is_valid = check_point(locator, sample->values);
    return sample->is_valid && !root_any_negative(sample->values, locator->search.count);
}

/* The search */

/* Steps that are too short to advance the time may have passed the edge already. */
static Arrival stop_at_fault(EventLocator *locator, double last_valid, double first_invalid)
{
    Equations *eq = locator->eq;
    Solver *solver = locator->solver;
    bool is_valid = solver_compute_outputs(solver, last_valid);
    if (!is_valid && !solver_undo_spurious_fault(solver)) {
        solver_compute_outputs(solver, last_valid); /* for its fault */
        if (last_valid == solver->step_begin)
            return STARTED_AT_FAULT;
        fail_after_evaluation(eq);
        return FOUND_FAILURE;
    }
    equations_copy(eq, eq->before_event, eq->values);
    if (is_valid)
        solver_interpolate(solver, first_invalid);
    return FOUND_FAULT;
}

/* The search computes only the zero-crossing functions, unless something else turns out to fail. */
static Arrival find_event(EventLocator *locator)
{
    RootSearch *search = &locator->search;
    double end = search->right.time;
    locator->needs_outputs = !search->right.is_valid;
    locator->partial = NULL;
    search->left.time = locator->eq->time;
    compute_margins(locator, NULL, search->left.values);
    root_search_narrow(search);
    if (search->right.is_valid && solver_compute_outputs(locator->solver, search->right.time))
        return FOUND_EVENT;
    if (loops_horizon(locator->eq) < end)
        return NOT_MOVED;
    if (locator->needs_outputs)
        return stop_at_fault(locator, search->left.time, search->right.time);
    search->right.is_valid = false;
    return find_event(locator);
}

Arrival locator_advance(EventLocator *locator, Waypoint waypoint)
{
    Equations *eq = locator->eq;
    assert(waypoint.time >= eq->time && waypoint.time <= locator->solver->step_end);
    locator->needs_outputs = waypoint.needs_outputs;
    locator->partial = waypoint.partial;
    locator->search.count = eq->active->crossings.count + eq->active->delays.count;
    if (!waypoint.needs_outputs && locator->search.count + eq->active->transports.count == 0) {
        eq->time = waypoint.time;
        return ARRIVED_UNCHECKED;
    }
    if (!is_before_events(locator, waypoint.time))
        return loops_horizon(eq) < waypoint.time ? NOT_MOVED : find_event(locator);
    return waypoint.time == locator->causes->times.next ? FOUND_EVENT : ARRIVED;
}

/* The spacing of the samples */

static double ripple_of(const CrossingState *state)
{
    return RIPPLE * state->magnitude + state->noise;
}

static double extrapolation_error(const CrossingState *state, double z, double elapsed)
{
    return fabs(state->z + state->slope * elapsed - z);
}

static double relative_error(const CrossingState *state, double z, double elapsed)
{
    if (state->is_ignored)
        return 0;
    return extrapolation_error(state, z, elapsed) / (fabs(z) + fabs(state->z) + ripple_of(state));
}

static double resolution(const EventLocator *locator)
{
    const Solver *solver = locator->solver;
    return greater(RESOLUTION * (solver->step_end - solver->step_begin),
                   4 * rounding_error_of(locator->sample_time));
}

static double least_spacing(const EventLocator *locator)
{
    const Solver *solver = locator->solver;
    double smooth =
        lesser(solver->step_end - solver->step_begin, locator->sample_time - locator->event_time);
    return greater(LEAST_SPACING * smooth, resolution(locator));
}

static void discount_noise(EventLocator *locator, double elapsed)
{
    const Equations *eq = locator->eq;
    if (locator->wait > CLOSE_SPACINGS * least_spacing(locator)) {
        locator->close_samples -= locator->close_samples > 0;
        return;
    }
    if (locator->close_samples < MOST_CLOSE_SAMPLES) {
        locator->close_samples++;
        return;
    }
    VEC_EACH (i, eq->active->crossings) {
        CrossingState *state = &locator->causes->crossings.states[*i];
        double z = crossing_value(eq, *i), error = extrapolation_error(state, z, elapsed);
        if (relative_error(state, z, elapsed) > AIMED_ERROR)
            state->noise = NOISE_MARGIN * error;
    }
}

/* The error of a straight line grows with the square of the spacing. */
static void adapt_spacing(EventLocator *locator, double elapsed)
{
    const Equations *eq = locator->eq;
    double error = 0;
    VEC_EACH (i, eq->active->crossings)
        error = greater(error, relative_error(&locator->causes->crossings.states[*i],
                                              crossing_value(eq, *i), elapsed));
    locator->was_surprised = error > 4 * AIMED_ERROR;
    locator->spacing = 4 * error <= AIMED_ERROR
                           ? greater(locator->spacing, 2 * elapsed)
                           : elapsed * greater(0.25, sqrt(AIMED_ERROR / error));
}

static double time_to_graze(const EventLocator *locator)
{
    double wait = INFINITY;
    VEC_EACH (i, locator->eq->active->crossings) {
        const CrossingState *state = &locator->causes->crossings.states[*i];
        if (state->z * state->slope < 0 && fabs(state->z) > ripple_of(state) && !state->is_ignored)
            wait = lesser(wait, -state->z / state->slope);
    }
    return wait;
}

bool locator_accept(EventLocator *locator)
{
    const Equations *eq = locator->eq;
    HybridSystem *system = locator->solver->system;
    double elapsed = eq->values[SLOT_TIME] - eq->time;
    discount_noise(locator, elapsed);
    adapt_spacing(locator, elapsed);
    bool needs_restart = system->accept(system);
    locator->sample_time = eq->time;
    locator->wait = locator->spacing;
    locator->graze_wait = time_to_graze(locator);
    return needs_restart;
}

/* A function that has just appeared may move fast, so it is sampled soon. */
void locator_resume(EventLocator *locator, const EventSummary *event)
{
    const Equations *eq = locator->eq;
    bool has_new_function = false;
    VEC_EACH (i, eq->active->crossings)
        has_new_function |=
            isnan(locator->causes->crossings.states[*i].z) && !isnan(crossing_value(eq, *i));
    if (has_new_function)
        locator->spacing *= LEAST_SPACING;
    locator->spacing = greater(locator->spacing, RESOLUTION * equations_span(eq));
    locator->sample_time = locator->event_time = eq->time;
    locator->wait = locator->spacing * (event->needs_restart ? FIRST_SAMPLE : 1);
    locator->graze_wait = INFINITY;
    crossing_scan_restart(locator->scan, event->has_reinit || eq->mode_has_changed);
}

/* After a surprise, the secants must be renewed before the scan's next sample. */
double locator_next_sample(EventLocator *locator)
{
    double for_delays = delays_next_sample(locator->causes->delays);
    if (locator->eq->active->crossings.count == 0)
        return for_delays;
    ScannedSample scanned = crossing_scan_next(locator->scan);
    locator->evaluated_time = scanned.is_evaluated ? scanned.time : NAN;
    double wait = locator->wait;
    if (locator->was_surprised && scanned.time < locator->solver->step_end)
        wait = lesser(wait, FIRST_SAMPLE * (scanned.time - locator->sample_time));
    wait = lesser(greater(wait, least_spacing(locator)), locator->graze_wait + resolution(locator));
    return lesser(lesser(locator->sample_time + wait, scanned.time), for_delays);
}

EventLocator *locator_new(Solver *solver)
{
    Equations *eq = solver->eq;
    uint32_t most = eq->sources->crossings.count + eq->sources->delays.count;
    EventLocator *locator = ARENA_NEW(eq->arena, EventLocator);
    *locator = (EventLocator){.search = {.evaluate = evaluate_margins,
                                         .left.values = ARENA_ARRAY(eq->arena, double, most),
                                         .right.values = ARENA_ARRAY(eq->arena, double, most),
                                         .trial.values = ARENA_ARRAY(eq->arena, double, most)},
                              .solver = solver,
                              .eq = eq,
                              .causes = &solver->system->model->causes,
                              .scan = crossing_scan_new(solver),
                              .evaluated_time = NAN,
                              .sample_time = eq->time,
                              .event_time = eq->time,
                              .graze_wait = INFINITY};
    return locator;
}
