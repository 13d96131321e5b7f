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
 * function that heads for zero is also sampled where a parabola with its value and slope would
 * touch zero.
 *
 * Invariant: no margin is negative at the equations' time.
 *
 * Not handled: a brief excursion of a function that has been straight until then. */
#include "runtime/solver/event_location.h"

#include "numerics/nonlinear/roots.h"
#include "runtime/equations/failure.h"
#include "runtime/equations/loops.h"

/* Changes of a function below this share of its magnitude are not worth following closely. */
static const double RIPPLE = 1e-7;

/* The relative error of extrapolation that is aimed at. It takes about a dozen samples in each
 * period of a sine. */
static const double AIMED_ERROR = 0.15;

/* After a restart the slopes are unknown, so the first sample comes after this share of the
 * spacing. That sample cannot show an error, and must not be a reason to widen the spacing. */
static const double FIRST_SAMPLE = 0.125;

/* A function that is only rounding errors, as in a mechanism at rest, would keep the spacing at its
 * least for ever. So once so many more samples than not have been within so many least spacings, a
 * tiny error of extrapolation is taken for noise, with a margin. */
static const uint32_t MOST_CLOSE_SAMPLES = 64;
static const double CLOSE_SPACINGS = 16;
static const double LEAST_NOISE = 1e-13, MOST_NOISE = 1e-9, NOISE_MARGIN = 100;

struct EventLocator {
    RootSearch search; /* over the margins of the active crossings, then those of the delays */
    Solver *solver;
    Equations *eq;
    EventCauses *causes;
    bool needs_outputs;

    double spacing;
    double next_sample;
    uint32_t close_samples;
};

/* Sampling */

static bool evaluate_at(const EventLocator *locator, double time)
{
    Solver *solver = locator->solver;
    if (locator->needs_outputs)
        return solver_compute_outputs(solver, time);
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
           equations_evaluate(eq, AT_SOLUTION, eq->mode->plan->check);
}

static bool evaluate_margins(RootSearch *search, double time, double *margins)
{
    const EventLocator *locator = (EventLocator *)search;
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

static Arrival stop_at_fault(EventLocator *locator, double last_valid, double first_invalid)
{
    Equations *eq = locator->eq;
    if (!solver_compute_outputs(locator->solver, last_valid)) {
        fail_after_evaluation(eq);
        return FOUND_FAILURE;
    }
    equations_copy(eq, eq->before_event, eq->values);
    solver_interpolate(locator->solver, first_invalid);
    return FOUND_FAULT;
}

/* The search computes only the zero-crossing functions, unless something else turns out to fail. */
static Arrival find_event(EventLocator *locator)
{
    RootSearch *search = &locator->search;
    double end = search->right.time;
    locator->needs_outputs = !search->right.is_valid;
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
    return extrapolation_error(state, z, elapsed) / (fabs(z) + fabs(state->z) + ripple_of(state));
}

static void discount_noise(EventLocator *locator, double elapsed)
{
    const Equations *eq = locator->eq;
    if (locator->next_sample - eq->time > CLOSE_SPACINGS * equations_least_spacing(eq)) {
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
        if (error < MOST_NOISE && relative_error(state, z, elapsed) > AIMED_ERROR)
            state->noise = greater(LEAST_NOISE, NOISE_MARGIN * error);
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
    locator->spacing = 4 * error <= AIMED_ERROR
                           ? greater(locator->spacing, 2 * elapsed)
                           : elapsed * greater(0.25, sqrt(AIMED_ERROR / error));
}

/* A parabola that just touches zero does so twice as far away as its tangent reaches zero. */
static double time_to_graze(const EventLocator *locator)
{
    double wait = INFINITY;
    VEC_EACH (i, locator->eq->active->crossings) {
        const CrossingState *state = &locator->causes->crossings.states[*i];
        if (state->z * state->slope < 0 && fabs(state->z) > ripple_of(state))
            wait = lesser(wait, -2 * state->z / state->slope);
    }
    return wait;
}

static void plan_next_sample(EventLocator *locator, double wait)
{
    const Equations *eq = locator->eq;
    locator->next_sample = eq->active->crossings.count > 0 ? eq->time + wait : INFINITY;
}

bool locator_accept(EventLocator *locator)
{
    const Equations *eq = locator->eq;
    HybridSystem *system = locator->solver->system;
    double elapsed = eq->values[SLOT_TIME] - eq->time, least = equations_least_spacing(eq);
    discount_noise(locator, elapsed);
    adapt_spacing(locator, elapsed);
    bool needs_restart = system->accept(system);
    plan_next_sample(locator, greater(lesser(time_to_graze(locator), locator->spacing), least));
    return needs_restart;
}

/* A function that has just appeared may move fast, so it is sampled soon. */
void locator_resume(EventLocator *locator, bool has_restarted)
{
    const Equations *eq = locator->eq;
    VEC_EACH (i, eq->active->crossings)
        if (isnan(locator->causes->crossings.states[*i].z) && !isnan(crossing_value(eq, *i)))
            locator->spacing = 0;
    plan_next_sample(locator, greater(locator->spacing * (has_restarted ? FIRST_SAMPLE : 1),
                                      equations_least_spacing(eq)));
}

double locator_next_sample(const EventLocator *locator)
{
    return lesser(locator->next_sample, delays_next_sample(locator->causes->delays));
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
                              .next_sample = INFINITY};
    return locator;
}
