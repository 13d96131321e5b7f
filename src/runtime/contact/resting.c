/* The rules by which a body comes to rest on a surface, hits it, and leaves it.
 *
 * A body comes to rest if it is pressed against the surface, its next bounce would stay below the
 * resolution, and its impacts lose speed. A body that touches the surface and moves into it faster
 * than that has an impact, though no relation has changed to cause one. */
#include "runtime/contact/surface.h"

#include "runtime/equations/failure.h"

enum {
    /* Releasing one contact may press another, and so on, but not for ever within one event. */
    MOST_ATTEMPTS = 4
};

static RoundResult fail_to_rest(Contacts *contacts, const Surface *surface)
{
    fail_at_impacts(contacts, surface->crossing, surface->impact);
    return ROUND_FAILED;
}

bool resting_examine(Contacts *contacts, Surface *surface)
{
    bool knows_relations = surface->phase == SURFACE_LEAVING;
    if (!knows_relations)
        surface->relations.count = 1;
    surface_allow_for_rounding(contacts, surface);
    return ((knows_relations || surface_find_relations(contacts, surface)) &&
            impact_measure(contacts, surface)) ||
           fail_after_evaluation(contacts->eq);
}

static void lift_to_surface(Contacts *contacts, Surface *surface)
{
    move_states(contacts->eq, greater(0, -surface->gap), surface->displacement.items);
    surface->gap = greater(0, surface->gap);
}

/* Causes a real impact. The relation may be true already, so it is changed back first. */
static RoundResult strike(Contacts *contacts, Surface *surface)
{
    surface->impacts++;
    lift_to_surface(contacts, surface);
    surface_enter(contacts, surface, SURFACE_LEAVING);
    if (!model_iterate_event(contacts->model))
        return ROUND_FAILED;
    surface_force(contacts, surface, -1);
    if (!model_iterate_event(contacts->model))
        return ROUND_FAILED;
    flight_launch(contacts, surface, SURFACE_FLYING);
    return ROUND_CHANGED;
}

static RoundResult review_resting_motion(Contacts *contacts, Surface *surface)
{
    if (isnan(surface->gap) || surface->impact == IMPACT_NONE)
        return change_to(contacts, surface, SURFACE_UNTRACKED);
    bool is_lifted = surface->gap > greater(0, surface->residual_gap) + surface->resolution;
    double pressure =
        greater(fabs(surface->acceleration), greater(surface->force, surface->peak_force));
    bool is_fast = surface_is_fast(contacts, surface, pressure);
    if (is_lifted || (is_fast && surface->velocity > 0)) {
        flight_launch(contacts, surface, SURFACE_FLYING);
        return ROUND_CHANGED;
    }
    if (is_fast)
        return strike(contacts, surface);
    return surface->impact == IMPACT_DAMPED || surface->force < 0 ? ROUND_UNCHANGED
                                                                  : fail_to_rest(contacts, surface);
}

/* A jump that does not vanish with the speed is no way to rest, but it may still turn a body back
 * that has lain on the surface. */
static bool is_first_impact(const Surface *surface)
{
    return surface->flight.is_tentative && impact_stops_approach(surface);
}

static RoundResult review_flying_motion(Contacts *contacts, Surface *surface)
{
    if (!(surface->gap <= surface->resolution))
        return change_to(contacts, surface, SURFACE_UNTRACKED);
    if (surface->velocity >= 0 || !surface_is_fast(contacts, surface, surface->acceleration))
        return ROUND_UNCHANGED;
    if (!resting_examine(contacts, surface))
        return ROUND_FAILED;
    if (surface->impact >= IMPACT_ELASTIC || is_first_impact(surface))
        return strike(contacts, surface);
    return surface->flight.is_tentative || surface->impact == IMPACT_NONE
               ? change_to(contacts, surface, SURFACE_UNTRACKED)
               : ROUND_UNCHANGED;
}

RoundResult resting_review_motion(Contacts *contacts, Surface *surface)
{
    return surface->phase == SURFACE_RESTING ? review_resting_motion(contacts, surface)
                                             : review_flying_motion(contacts, surface);
}

/* With nothing to press the body, only the integrator's errors have made it sink. */
static RoundResult put_back(Contacts *contacts, Surface *surface)
{
    lift_to_surface(contacts, surface);
    move_states(contacts->eq, greater(0, -surface->velocity), surface->reaction.items);
    surface->flight.depth *= 2;
    return ROUND_CHANGED;
}

static RoundResult review_sinking(Contacts *contacts, Surface *surface, bool is_pressed)
{
    if (surface->impact == IMPACT_DAMPED || (surface->impact == IMPACT_ELASTIC && !is_pressed))
        return put_back(contacts, surface);
    if (surface->impact == IMPACT_IRREGULAR && is_first_impact(surface))
        return strike(contacts, surface);
    bool is_no_bounce = surface->impact == IMPACT_NONE ||
                        (surface->impact == IMPACT_IRREGULAR &&
                         (surface->flight.is_tentative || flight_has_lain(contacts, surface)));
    return is_no_bounce ? change_to(contacts, surface, SURFACE_UNTRACKED)
                        : fail_to_rest(contacts, surface);
}

RoundResult resting_try(Contacts *contacts, Surface *surface)
{
    bool is_pressed = surface->acceleration < 0;
    bool may_rest = is_pressed && !surface_is_fast(contacts, surface, surface->acceleration) &&
                    surface->attempts < MOST_ATTEMPTS;
    if (!may_rest && !flight_has_sunk(surface))
        return ROUND_UNCHANGED;
    if (!resting_examine(contacts, surface))
        return ROUND_FAILED;
    if (may_rest && surface->impact == IMPACT_DAMPED) {
        surface->attempts++;
        return change_to(contacts, surface, SURFACE_RESTING);
    }
    return flight_has_sunk(surface) ? review_sinking(contacts, surface, is_pressed)
                                    : ROUND_UNCHANGED;
}

/* A contact that is released before it has borne anything just lies there, and keeps its relation.
 */
void resting_release(Contacts *contacts, Surface *surface)
{
    bool lies =
        !surface->is_announced && surface->force > -surface_least_acceleration(contacts, surface);
    flight_launch(contacts, surface, lies ? SURFACE_FLYING : SURFACE_LEAVING);
}
