/* A relation that has made an impact is no guard against the next until it has turned back. So each
 * flight is watched until then, and sinking through the surface is made an event of its own. */
#include "runtime/stage.h"
#include "runtime/zeno/surface.h"

/* A restitution that is zero but for the errors of estimating it. */
static const double NO_RESTITUTION = 1e-3;

/* Of the gap's magnitude: a flight is small below so many tolerances, and in any case below the
 * share, since the states may be far larger than the gap. */
static const double SMALL_TOLERANCES = 1e3;
static const double SMALL_FLIGHT = 1e-4;

/* Of the resolution: a flight that is foreseen to stay lower may already be one too low. */
static const double DOUBTFUL_HEIGHT = 1e3;

/* Of the flight before: the time over which the speed of a rebound is measured. */
static const double REBOUND_LAPSE = 1e-4;

/* Of the resolution: how deep a flight may sink. */
static const double DEPTH_SHARE = 1.0 / 64;

/* Of the run: how long a flight of which nothing is known is taken to last. */
static const double BRIEF_SHARE = 1e-5;

/* Of the run: a body that has not sunk for so long is no longer bouncing. */
static const double LYING_SHARE = 1e-3;

/* Steps in a small flight. Euler's method adds energy with each, more the longer it is. */
static double steps_per_flight(const Run *run)
{
    return run->settings.solver == SOLVER_EULER ? 256 : 32;
}

static double height_before(const Watch *watch)
{
    return greater(watch->excursion, watch->band);
}

/* A parabola of height h that lands at speed v has taken 4 h / v. */
static double duration_before(const Run *run, const Watch *watch)
{
    return lesser(run_span(run), 4 * height_before(watch) / fabs(watch->slope));
}

bool flight_begins_at(const Watch *impact, double gap)
{
    return fabs(gap) <= 2 * fabs(impact->gap) + 4 * impact->band;
}

static bool is_still_at_zero(const Run *run, uint32_t crossing)
{
    return flight_begins_at(watch_of(run, crossing), gap_of(run, crossing));
}

double flight_rebound(Run *run, uint32_t crossing)
{
    if (!is_still_at_zero(run, crossing))
        return NAN;
    const Watch *watch = watch_of(run, crossing);
    Slot gap = crossing_of(run, crossing)->function;
    double lapse = REBOUND_LAPSE * duration_before(run, watch);
    stage_copy(run, run->after, run->values);
    VEC_EACH (state, run->stage->plan->states)
        run->values[state->value] += lapse * run->after[state->derivative];
    run->values[SLOT_TIME] += lapse;
    bool is_valid = run_evaluate(run, MODE_TRIAL, run->stage->plan->crossings);
    double slope = is_valid ? (run->values[gap] - run->after[gap]) / lapse : NAN;
    stage_copy(run, run->values, run->after);
    return -slope / watch->slope;
}

static void take_off(Run *run, Surface *surface, Phase phase, Flight flight)
{
    flight.start = run->time;
    flight.depth = greater(0, -surface->g) + DEPTH_SHARE * surface->resolution;
    flight.depth += flight.depth / 2;
    surface->flight = flight;
    surface_enter(run, surface, phase);
}

static bool is_small(const Run *run, const Watch *watch, double height, double duration)
{
    if (run->settings.solver == SOLVER_EULER &&
        duration < steps_per_flight(run) * run->settings.step)
        return true;
    return height < greater(SMALL_TOLERANCES * run->settings.tolerance, SMALL_FLIGHT) *
                        greater(watch->magnitude, 1);
}

/* After a small flight the speed may be so wrong that the jump sends the gap inwards, and of two
 * impacts at once one may undo the other. */
bool flight_after_impact(Run *run, uint32_t crossing, bool is_alone)
{
    const Watch *watch = watch_of(run, crossing);
    const Surface *known = run->zeno->by_crossing[crossing];
    bool follows_small = known && known->phase == PHASE_FLYING && known->flight.is_small;
    double flown = follows_small ? run->time - known->flight.start : 0;
    double share = flight_rebound(run, crossing);
    bool has_bounced = share > -NO_RESTITUTION;
    if (!is_still_at_zero(run, crossing) || (!has_bounced && !follows_small && is_alone))
        return false;
    share = clamp(share, NO_RESTITUTION, 1);
    double duration = share * duration_before(run, watch);
    double height = share * share * height_before(watch);
    Surface *surface = surface_open(run, crossing, watch->holds ? -1 : 1);
    surface->g = surface_g(run, surface);
    take_off(run, surface, PHASE_FLYING,
             (Flight){.duration = duration,
                      .patience = 4 * greater(duration, flown),
                      .is_small = is_small(run, watch, height, duration),
                      .is_tentative = !has_bounced && !follows_small});
    return height < DOUBTFUL_HEIGHT * surface->resolution;
}

/* On the side where the relation turns, it makes its own event. */
void flight_from_surface(Run *run, uint32_t crossing)
{
    bool holds = relation_holds(run, crossing);
    Surface *surface = surface_open(run, crossing, holds ? 1 : -1);
    surface->g = surface_g(run, surface);
    take_off(run, surface, PHASE_FLYING, (Flight){.duration = INFINITY, .is_tentative = true});
}

void flight_launch(Run *run, Surface *surface, Phase phase)
{
    double duration = BRIEF_SHARE * run_span(run);
    take_off(run, surface, phase,
             (Flight){.duration = duration, .patience = 4 * duration, .is_small = true});
}

bool flight_is_close(const Surface *surface)
{
    return surface->phase == PHASE_LEAVING ||
           (surface->phase == PHASE_FLYING && !surface->flight.has_left);
}

bool flight_has_sunk(const Surface *surface)
{
    return surface->g <= -0.75 * surface->flight.depth;
}

void flight_show(Run *run, Surface *surface)
{
    if (!flight_is_close(surface))
        return;
    double g = surface->g = surface_g(run, surface), room = g + surface->flight.depth;
    if (surface->phase == PHASE_LEAVING) {
        surface_hide_gaps(run, surface);
        g = room;
    } else if (surface_is_inside(run, surface)) {
        g = greater(g, -room);
    }
    run->values[crossing_of(run, surface->crossing)->function] = surface->side * g;
}

static void follow(Run *run, Surface *surface)
{
    Flight *flight = &surface->flight;
    double flown = run->time - flight->start;
    if (surface->phase == PHASE_LEAVING && !(surface->g <= surface->resolution)) {
        flight->patience = 4 * flown;
        surface_enter(run, surface, PHASE_FLYING);
    }
    if (surface->phase != PHASE_FLYING)
        return;
    flight->has_left |= !surface_is_inside(run, surface) || isnan(surface->g);
    flight->is_tentative |= flown > greater(flight->patience, LYING_SHARE * run_span(run));
    if (flight->has_left && (!flight->is_small || flown > flight->patience))
        surface_enter(run, surface, PHASE_NONE);
}

void zeno_accept(Run *run)
{
    VEC_EACH (surface, run->zeno->surfaces)
        follow(run, *surface);
    surfaces_sweep(run);
}

double zeno_step_limit(const Run *run)
{
    double length = INFINITY;
    VEC_EACH (surface, run->zeno->surfaces) {
        const Flight *flight = &(*surface)->flight;
        double overdue = run->time - flight->start - flight->duration;
        if (!surface_holds(*surface))
            length = lesser(length, greater(flight->duration / steps_per_flight(run), overdue / 4));
    }
    return run->time + greater(length, 8 * rounding_of(run->time));
}
