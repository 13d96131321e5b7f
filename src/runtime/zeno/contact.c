/* The rule for impacts that pile up: when the model comes to rest, and when it leaves again. */
#include "runtime/events/event.h"
#include "runtime/failure.h"
#include "runtime/zeno/surface.h"

/* In one event. Releasing one contact may press another, and so on, but not for ever. */
enum {
    MOST_ATTEMPTS = 4
};

/* Of the run: a body that passes a surface so soon after it was placed there never lay on it. */
static const double PASSING_SHARE = 1e-6;

static Outcome change_to(Run *run, Surface *surface, Phase phase)
{
    surface_enter(run, surface, phase);
    return OUTCOME_CHANGED;
}

static Outcome give_up(Run *run, const Surface *surface)
{
    stop_at_bounces(run, surface->crossing, surface->jump);
    return OUTCOME_ENDED;
}

static bool examine(Run *run, Surface *surface)
{
    bool has_twins = surface->phase == PHASE_LEAVING;
    if (!has_twins)
        surface->twins.count = 1;
    return ((has_twins || surface_find_twins(run, surface)) && jump_measure(run, surface)) ||
           fail_with_trouble(run);
}

static void lift_to_surface(Run *run, Surface *surface)
{
    gauge_move(run, greater(0, -surface->g), surface->shift.items);
    surface->g = greater(0, surface->g);
}

/* The relation may be true already, so it is turned back first. */
static Outcome strike(Run *run, Surface *surface)
{
    lift_to_surface(run, surface);
    surface_enter(run, surface, PHASE_LEAVING);
    if (!event_iterate(run))
        return OUTCOME_ENDED;
    surface_force(run, surface, -1);
    if (!event_iterate(run))
        return OUTCOME_ENDED;
    flight_launch(run, surface, PHASE_FLYING);
    return OUTCOME_CHANGED;
}

static Outcome review_rest(Run *run, Surface *surface)
{
    if (isnan(surface->g) || surface->jump == JUMP_NONE)
        return change_to(run, surface, PHASE_NONE);
    bool is_lifted = surface->g > greater(0, surface->held_g) + surface->resolution;
    double pressure = greater(fabs(surface->bend), greater(surface->force, surface->peak_force));
    bool is_fast = surface_is_fast(run, surface, pressure);
    if (is_lifted || (is_fast && surface->rate > 0)) {
        flight_launch(run, surface, PHASE_FLYING);
        return OUTCOME_CHANGED;
    }
    if (is_fast)
        return strike(run, surface);
    return surface->jump == JUMP_DAMPED || surface->force < 0 ? OUTCOME_SAME
                                                              : give_up(run, surface);
}

Outcome contact_review_motion(Run *run, Surface *surface, bool has_reinit)
{
    const Flight *flight = &surface->flight;
    if (surface->phase == PHASE_RESTING)
        return review_rest(run, surface);
    if (!(surface->g <= surface->resolution))
        return change_to(run, surface, PHASE_NONE);
    if (surface->rate >= 0 || !surface_is_fast(run, surface, surface->bend))
        return OUTCOME_SAME;
    if (flight->is_tentative && !has_reinit &&
        run->time - flight->start < PASSING_SHARE * run_span(run))
        return change_to(run, surface, PHASE_NONE);
    if (!examine(run, surface))
        return OUTCOME_ENDED;
    if (surface->jump >= JUMP_ELASTIC)
        return strike(run, surface);
    return flight->is_tentative || surface->jump == JUMP_NONE ? change_to(run, surface, PHASE_NONE)
                                                              : OUTCOME_SAME;
}

/* With nothing to press it, only the integrator's errors have made it sink. */
static Outcome put_back(Run *run, Surface *surface)
{
    lift_to_surface(run, surface);
    gauge_move(run, greater(0, -surface->rate), surface->push.items);
    surface->flight.depth *= 2;
    return OUTCOME_CHANGED;
}

static Outcome review_sinking(Run *run, Surface *surface, bool is_pressed)
{
    if (surface->jump == JUMP_DAMPED || (surface->jump == JUMP_ELASTIC && !is_pressed))
        return put_back(run, surface);
    bool is_no_bounce = surface->jump == JUMP_NONE ||
                        (surface->jump == JUMP_IRREGULAR && surface->flight.is_tentative);
    return is_no_bounce ? change_to(run, surface, PHASE_NONE) : give_up(run, surface);
}

Outcome contact_review_flight(Run *run, Surface *surface)
{
    bool is_pressed = surface->bend < -surface_least_bend(run, surface);
    bool may_rest = is_pressed && !surface_is_fast(run, surface, surface->bend) &&
                    surface->attempts < MOST_ATTEMPTS;
    if (!may_rest && !flight_has_sunk(surface))
        return OUTCOME_SAME;
    if (!examine(run, surface))
        return OUTCOME_ENDED;
    if (may_rest && surface->jump == JUMP_DAMPED) {
        surface->attempts++;
        return change_to(run, surface, PHASE_RESTING);
    }
    return flight_has_sunk(surface) ? review_sinking(run, surface, is_pressed) : OUTCOME_SAME;
}

/* One that is dropped before it has borne anything just lies there, and keeps its relation. */
void contact_release(Run *run, Surface *surface)
{
    bool lies = !surface->is_announced && surface->force > -surface_least_bend(run, surface);
    flight_launch(run, surface, lies ? PHASE_FLYING : PHASE_LEAVING);
}
