/* Watches the flight that follows an impact.
 *
 * A relation that has caused an impact cannot cause the next one until it has changed back. If the
 * bounce is too small for that, the body would sink through the surface unnoticed. So each flight
 * is watched until the relation has changed back, and sinking to a small depth is made an event of
 * its own, at which active_set.c lets the body rest.
 *
 * The height and duration of a flight are foreseen from those of the one before and the coefficient
 * of restitution e, as for a parabola: the height shrinks by e^2 and the duration by e. A flight
 * too low for the integrator's error control to see gets a limit on the step size. */
#include "runtime/contact/surface.h"

/* A flight is small below so many tolerances of the magnitude of z. It is small in any case below
 * the second share of it. */
static const double SMALL_TOLERANCES = 1e3;
static const double SMALL_FLIGHT = 1e-4;

/* A flight that is foreseen to stay below so many resolutions may already be one too low. */
static const double DOUBTFUL_HEIGHT = 1e3;

/* The speed of a rebound is measured over this share of the flight before. */
static const double REBOUND_SHARE = 1e-4;

/* A method of high order is exact for a parabola, and its steps need only show that the body has
 * left. One that restarts at order 1 needs more. Euler's method stays there, and adds energy with
 * each step. */
static double steps_per_flight(const Equations *eq)
{
    if (eq->settings.solver == SOLVER_EULER)
        return 256;
    return eq->restarts_at_full_order ? 4 : 32;
}

/* The impact */

static double height_before(const CrossingState *impact)
{
    return greater(impact->excursion, impact->hysteresis);
}

/* A parabola of height h that lands at speed v has taken 4 h / v. */
static double duration_before(const Equations *eq, const CrossingState *impact)
{
    return lesser(motion_time_scale(eq), 4 * height_before(impact) / fabs(impact->slope));
}

bool flight_begins_at(const CrossingState *impact, double z)
{
    return fabs(z) <= 2 * fabs(impact->z) + 4 * impact->hysteresis;
}

static bool is_still_at_zero(const Contacts *contacts, uint32_t crossing)
{
    return flight_begins_at(crossing_state(contacts, crossing),
                            crossing_value(contacts->eq, crossing));
}

/* One short step of Euler's method gives the new slope of z. That needs no derivatives of the
 * equations, which a model that only bounces should not have to compile. */
static double rebound_over(Contacts *contacts, uint32_t crossing, double share)
{
    Equations *eq = contacts->eq;
    const CrossingState *impact = crossing_state(contacts, crossing);
    Slot z = crossing_of(eq, crossing)->function;
    double step = share * duration_before(eq, impact);
    equations_copy(eq, eq->saved, eq->values);
    VEC_EACH (state, eq->mode->plan->states)
        eq->values[state->value] += step * eq->saved[state->derivative];
    eq->values[SLOT_TIME] += step;
    bool is_valid = equations_evaluate(eq, AT_TRIAL, eq->mode->plan->crossings);
    double slope = is_valid ? (eq->values[z] - eq->saved[z]) / step : NAN;
    equations_copy(eq, eq->values, eq->saved);
    return -slope / impact->slope;
}

double flight_rebound(Contacts *contacts, uint32_t crossing)
{
    return is_still_at_zero(contacts, crossing) ? rebound_over(contacts, crossing, REBOUND_SHARE)
                                                : NAN;
}

/* After a gentle impact on a floor that is curved or accelerates, the curvature of z outweighs its
 * slope even over that step. Richardson's extrapolation from a second step removes it. */
static double restitution_of(Contacts *contacts, uint32_t crossing)
{
    double rebound = flight_rebound(contacts, crossing);
    return rebound <= -TRIAL_ERROR
               ? 2 * rebound - rebound_over(contacts, crossing, 2 * REBOUND_SHARE)
               : rebound;
}

static double largest_state(const Equations *eq)
{
    double largest = 0;
    VEC_EACH (state, eq->mode->plan->states)
        largest = greater(largest, fabs(eq->values[state->value]));
    return largest;
}

/* Whether that step moves z and the time by so much that rounding cannot hide a bounce. */
static bool is_rebound_resolved(const Equations *eq, const CrossingState *impact)
{
    double least_step = TRIAL_ERROR * REBOUND_SHARE * duration_before(eq, impact);
    return least_step > rounding_error_of(eq->time) &&
           least_step * fabs(impact->slope) > rounding_error_of(largest_state(eq));
}

/* Starting a flight */

/* Whether the model is known to have an impact law for the opposite side of this relation. */
static bool is_hit_from_other_side(const Surface *known, double side)
{
    return impact_is_known(known) && known->side != side;
}

static void take_off(Contacts *contacts, Surface *surface, SurfacePhase phase, Flight flight)
{
    flight.start = contacts->eq->time;
    flight.depth = greater(0, -surface->gap) + CLEARANCE * surface->resolution;
    flight.depth += flight.depth / 2;
    surface->flight = flight;
    surface_enter(contacts, surface, phase);
}

/* How much z changes if each state is off by about the tolerance. The signs vary, so that the
 * errors of two bodies do not cancel. */
static double error_of_gap(Equations *eq, uint32_t crossing)
{
    double before = crossing_value(eq, crossing);
    equations_copy(eq, eq->saved, eq->values);
    for (uint32_t i = 0; i < eq->mode->state_count; i++)
        *state_value(eq, i) *= 1 + eq->settings.tolerance * cos(i * i);
    bool is_valid = equations_evaluate(eq, AT_TRIAL, eq->mode->plan->crossings);
    double error = is_valid ? fabs(crossing_value(eq, crossing) - before) : 0;
    equations_copy(eq, eq->values, eq->saved);
    return error;
}

/* The states may be far larger than z, as on a floor that is far from the origin. */
static bool is_small(Equations *eq, uint32_t crossing, const CrossingState *impact, double height,
                     double duration)
{
    if (eq->settings.solver == SOLVER_EULER && duration < steps_per_flight(eq) * eq->settings.step)
        return true;
    double share = SMALL_TOLERANCES * eq->settings.tolerance;
    return height < greater(share, SMALL_FLIGHT) * greater(impact->magnitude, 1) ||
           (height < share * largest_state(eq) &&
            height < SMALL_TOLERANCES * error_of_gap(eq, crossing));
}

/* Whether a function that shows no bounce has really passed through zero. After a small flight the
 * speed may be so wrong that the jump sends the gap inwards. */
static bool is_passing_sure(Equations *eq, uint32_t crossing, const CrossingState *impact,
                            const Surface *known)
{
    return !impact_is_known(known) && is_rebound_resolved(eq, impact) &&
           !is_small(eq, crossing, impact, height_before(impact), INFINITY);
}

/* In doubt a flight is watched even without a visible bounce. Of two impacts at once, one may undo
 * the other. */
bool flight_after_impact(Contacts *contacts, uint32_t crossing, bool is_alone)
{
    Equations *eq = contacts->eq;
    const CrossingState *impact = crossing_state(contacts, crossing);
    const Surface *known = contacts->by_crossing[crossing];
    bool follows_small = known && known->phase == SURFACE_FLYING && known->flight.is_small;
    double flown = follows_small ? eq->time - known->flight.start : 0;
    double side = impact->is_true ? -1 : 1;
    if ((!is_alone && is_hit_from_other_side(known, side)) ||
        crossing_jumps(eq, crossing).count == 0)
        return false;
    double restitution = restitution_of(contacts, crossing);
    bool has_bounced = restitution > -TRIAL_ERROR;
    bool has_passed =
        !has_bounced && !follows_small && is_alone && is_passing_sure(eq, crossing, impact, known);
    if (!is_still_at_zero(contacts, crossing) || has_passed)
        return false;
    restitution = clamp(restitution, TRIAL_ERROR, 1);
    double duration = restitution * duration_before(eq, impact);
    double height = restitution * restitution * height_before(impact);
    Surface *surface = surface_open(contacts, crossing, side);
    surface->is_successor = false;
    surface->impacts = impact->excursion <= surface->resolution ? surface->impacts + 1 : 0;
    surface->gap = surface_gap(contacts, surface);
    take_off(contacts, surface, SURFACE_FLYING,
             (Flight){.duration = duration,
                      .patience = 4 * greater(duration, flown),
                      .is_small = is_small(eq, crossing, impact, height, duration),
                      .is_tentative = !has_bounced && !follows_small});
    return height < DOUBTFUL_HEIGHT * surface->resolution;
}

/* Only the side on which the relation keeps its value is watched. On the other it makes an event.
 */
void flight_from_surface(Contacts *contacts, uint32_t crossing)
{
    bool is_true = relation_value(contacts->eq, crossing);
    Surface *surface = surface_open(contacts, crossing, is_true ? 1 : -1);
    surface->gap = surface_gap(contacts, surface);
    take_off(contacts, surface, SURFACE_FLYING,
             (Flight){.duration = INFINITY, .is_tentative = true});
}

/* Bodies that touch are within rounding errors of their surfaces, so any impact or projection may
 * change their relations. A projection moves them by up to the resolution of its own surface. */
void flight_after_change(Contacts *contacts, uint32_t crossing, double reach)
{
    const Surface *known = contacts->by_crossing[crossing];
    double side = relation_value(contacts->eq, crossing) ? 1 : -1;
    bool is_watched = known && flight_is_close(known) && known->side == side;
    if (crossing_state(contacts, crossing)->forced || is_watched ||
        is_hit_from_other_side(known, side))
        return;
    reach = greater(reach,
                    greater(surface_resolution(contacts, crossing), known ? known->resolution : 0));
    if (fabs(crossing_value(contacts->eq, crossing)) <= reach &&
        (impact_is_known(known) || impact_is_possible(contacts, crossing)))
        flight_from_surface(contacts, crossing);
}

/* Nothing is known of such a flight, so its steps start very short. */
void flight_launch(Contacts *contacts, Surface *surface, SurfacePhase phase)
{
    double duration = difference_time_step(contacts->eq);
    take_off(contacts, surface, phase,
             (Flight){.duration = duration, .patience = 4 * duration, .is_small = true});
}

/* During a flight */

bool flight_is_close(const Surface *surface)
{
    return surface->phase == SURFACE_LEAVING ||
           (surface->phase == SURFACE_FLYING && !surface->flight.has_left);
}

/* The event is located only roughly, so a little less than the depth counts. */
bool flight_has_sunk(const Surface *surface)
{
    return surface->gap <= -0.75 * surface->flight.depth;
}

/* A body that an acceleration a presses all the time crosses the resolution r within sqrt(2 r / a).
 * This one has taken more than twice as long. */
bool flight_has_lain(const Contacts *contacts, const Surface *surface)
{
    const Flight *flight = &surface->flight;
    double overdue = contacts->eq->time - flight->start - flight->patience;
    return overdue > 0 && -surface->acceleration * overdue * overdue > 8 * surface->resolution;
}

void flight_show(Contacts *contacts, Surface *surface)
{
    if (!flight_is_close(surface))
        return;
    double shown = surface->gap = surface_gap(contacts, surface);
    double above_depth = shown + surface->flight.depth;
    if (surface->phase == SURFACE_LEAVING) {
        surface_hide_crossings(contacts, surface);
        shown = above_depth;
    } else if (surface_is_inside(contacts, surface)) {
        shown = greater(shown, -above_depth);
    }
    contacts->eq->values[crossing_of(contacts->eq, surface->crossing)->function] =
        surface->side * shown;
}

void flight_accept(Contacts *contacts, Surface *surface)
{
    Flight *flight = &surface->flight;
    double flown = contacts->eq->time - flight->start;
    if (surface->phase == SURFACE_LEAVING && !(surface->gap <= surface->resolution)) {
        flight->patience = 4 * flown;
        surface_enter(contacts, surface, SURFACE_FLYING);
    }
    if (surface->phase != SURFACE_FLYING)
        return;
    flight->has_left |= !surface_is_inside(contacts, surface) || isnan(surface->gap);
    if (flight->has_left && (!flight->is_small || flown > flight->patience))
        surface_enter(contacts, surface, SURFACE_UNTRACKED);
}

/* Once the flight is overdue, the steps grow geometrically. */
double flight_step_size(const Contacts *contacts, const Surface *surface)
{
    const Flight *flight = &surface->flight;
    double overdue = contacts->eq->time - flight->start - flight->duration;
    return greater(flight->duration / steps_per_flight(contacts->eq), overdue / 4);
}
