/* Decides at an event which contacts and sliding modes begin and end.
 *
 * Resting contacts obey a complementarity condition. For each, either it presses and its gap does
 * not accelerate, or it has no force and its gap does not accelerate inwards:
 *
 *     lambda_i >= 0,   g_i'' >= 0,   lambda_i g_i'' = 0.
 *
 * This is solved by an active-set method. Each round measures all tracked surfaces, makes one
 * change, and lets the event iterate again, until a round changes nothing. The changes, in order of
 * priority:
 *
 *   1. A surface that the event has moved the model off is released. One that it has driven the
 *      model into gets an impact.
 *   2. The states are projected onto the active surfaces. One whose force is out of range is
 * released.
 *   3. A body comes to rest if it is pressed against a surface, its next bounce would stay below
 * the resolution, and its impacts lose speed.
 *
 * A sliding mode begins when a relation has just changed and both of its sides drive the states
 * back to its surface, which is Filippov's condition 0 < lambda < 1. It ends by rule 1 or 2. */
#include "runtime/contact/surface.h"

#include "base/indices.h"
#include "runtime/equations/failure.h"
#include "runtime/equations/pre.h"

enum {
    /* A body that hits a resting stack passes its speed to and fro, and loses a share each time. */
    MOST_ROUNDS = 100000,

    /* Releasing one contact may press another, and so on, but not for ever within one event. */
    MOST_ATTEMPTS = 4
};

/* A projection that moves the states by less than this share needs no further iteration. */
static const double UNMOVED = 1e-10;

/* A start value that is meant to lie on a surface misses it by less. */
static const double PLACED = 1e-12;

/* A side with a smaller share does not drive the states back; it only lets them lie. */
static const double LEAST_SHARE = 1e-8;

typedef enum {
    ROUND_UNCHANGED,
    ROUND_CHANGED, /* the event must iterate again */
    ROUND_FAILED   /* the run has ended */
} RoundResult;

static RoundResult change_to(Contacts *contacts, Surface *surface, SurfacePhase phase)
{
    surface_enter(contacts, surface, phase);
    return ROUND_CHANGED;
}

/* The rules for resting contact */

static RoundResult fail_to_rest(Contacts *contacts, const Surface *surface)
{
    fail_at_impacts(contacts, surface->crossing, surface->impact);
    return ROUND_FAILED;
}

/* Finds out what an impact on it does. Is false if the run has ended. */
static bool examine(Contacts *contacts, Surface *surface)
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
    if (!examine(contacts, surface))
        return ROUND_FAILED;
    if (surface->impact >= IMPACT_ELASTIC || is_first_impact(surface))
        return strike(contacts, surface);
    return surface->flight.is_tentative || surface->impact == IMPACT_NONE
               ? change_to(contacts, surface, SURFACE_UNTRACKED)
               : ROUND_UNCHANGED;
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

static RoundResult try_resting(Contacts *contacts, Surface *surface)
{
    bool is_pressed = surface->acceleration < 0;
    bool may_rest = is_pressed && !surface_is_fast(contacts, surface, surface->acceleration) &&
                    surface->attempts < MOST_ATTEMPTS;
    if (!may_rest && !flight_has_sunk(surface))
        return ROUND_UNCHANGED;
    if (!examine(contacts, surface))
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
static void release_contact(Contacts *contacts, Surface *surface)
{
    bool lies =
        !surface->is_announced && surface->force > -surface_least_acceleration(contacts, surface);
    flight_launch(contacts, surface, lies ? SURFACE_FLYING : SURFACE_LEAVING);
}

/* The rules for sliding modes */

static bool is_attracting(const Surface *surface)
{
    return surface->delassus > 0 && surface->force > LEAST_SHARE &&
           surface->force < 1 - LEAST_SHARE;
}

/* Where the sides differ only in g'', the model swings about the surface. It slides once the swings
 * are too small to resolve. */
static bool swings(const Contacts *contacts, const Surface *surface)
{
    double weaker_side = surface->delassus * lesser(surface->force, 1 - surface->force);
    return surface->order == 2 && surface_is_fast(contacts, surface, weaker_side);
}

/* A relation in a branch has no function while the other branch is taken, so both are looked at. */
static bool find_relations_on_both_sides(Contacts *contacts, Surface *surface)
{
    Equations *eq = contacts->eq;
    if (!surface_find_relations(contacts, surface))
        return false;
    trial_begin(eq);
    surface_force(contacts, surface, -1);
    bool is_valid = equations_evaluate(eq, AT_EVENT, eq->mode->plan->event) &&
                    surface_find_relations(contacts, surface);
    trial_end(eq);
    return is_valid;
}

static bool enter_sliding(Contacts *contacts, Surface *surface)
{
    Equations *eq = contacts->eq;
    surface_enter(contacts, surface, SURFACE_SLIDING);
    pre_update(eq, true);
    return equations_evaluate(eq, AT_EVENT, eq->mode->plan->event);
}

/* Whether the events of a relation with another surface accumulate along with this one's. */
static bool accumulates_with_another(const Contacts *contacts, const Surface *surface)
{
    VEC_EACH (other, contacts->eq->active->crossings)
        if (!surface_has_relation(surface, *other) &&
            zeno_accumulates_beside(contacts->zeno, *other, surface->crossing))
            return true;
    return false;
}

static bool does_slide(Contacts *contacts, Surface *surface)
{
    surface->order = 1;
    if (!forces_solve(contacts))
        return false;
    if (surface->delassus == 0) {
        if (accumulates_with_another(contacts, surface))
            return false;
        surface->order = 2;
        surface->resolution =
            greater(surface->resolution, contacts->eq->settings.tolerance * surface->magnitude);
        if (!forces_solve(contacts))
            return false;
    }
    return is_attracting(surface) && !swings(contacts, surface);
}

/* Tells whether a relation that has just changed slides. The values stay as they were. */
static bool try_sliding(Contacts *contacts, uint32_t crossing)
{
    Equations *eq = contacts->eq;
    bool was_muted = eq->is_muted;
    Surface *surface = surface_open(contacts, crossing, relation_value(eq, crossing) ? -1 : 1);
    surface->is_switching = true;
    surface->mode = 0;
    surface->gap = surface_gap(contacts, surface);
    sensitivities_of(eq); /* this may add slots, which must be saved too */
    equations_copy(eq, eq->saved, eq->values);
    eq->is_muted = true;
    bool is_valid = find_relations_on_both_sides(contacts, surface);
    bool slides = enter_sliding(contacts, surface) && is_valid && does_slide(contacts, surface);
    eq->is_muted = was_muted;
    equations_copy(eq, eq->values, eq->saved);
    if (!slides)
        surface_enter(contacts, surface, SURFACE_UNTRACKED);
    return slides;
}

static bool heads_inwards(const Surface *surface)
{
    return (surface->order == 1 ? surface->velocity : surface->acceleration) < 0;
}

static RoundResult review_switching_motion(Contacts *contacts, Surface *surface)
{
    bool is_over;
    if (surface->phase == SURFACE_SLIDING) {
        is_over = !(fabs(surface->gap) <= fabs(surface->residual_gap) + surface->resolution) ||
                  (is_attracting(surface) && swings(contacts, surface));
    } else {
        /* If it has sunk where the equations lead away, only the integrator has erred. */
        bool has_sunk = flight_has_sunk(surface);
        is_over =
            !(surface->gap <= surface->resolution) ||
            (has_sunk && (heads_inwards(surface) || surface->gap < -2 * surface->flight.depth));
        if (has_sunk && !is_over)
            surface->flight.depth *= 4;
    }
    return is_over ? change_to(contacts, surface, SURFACE_UNTRACKED) : ROUND_UNCHANGED;
}

/* The model leaves on the side whose share has reached 1. */
static void release_sliding(Contacts *contacts, Surface *surface)
{
    if (surface->delassus > 0 ? surface->force > 0.5 : heads_inwards(surface))
        surface->side = -surface->side;
    surface->gap = 0;
    flight_launch(contacts, surface, SURFACE_LEAVING);
}

/* The rounds */

/* Drops the surfaces whose relations have gone with a change of structure. A relation that is no
 * longer forced belongs to a new instance. */
static void drop_departed(Contacts *contacts)
{
    VEC_EACH (each, contacts->tracked) {
        Surface *surface = *each;
        bool is_whole =
            surface->phase < SURFACE_LEAVING || crossing_state(contacts, surface->crossing)->forced;
        VEC_EACH (relation, surface->relations)
            is_whole &= indices_contain(contacts->eq->active->crossings, relation->crossing);
        if (!is_whole)
            surface_enter(contacts, surface, SURFACE_UNTRACKED);
    }
}

static bool measure_surfaces(Contacts *contacts)
{
    Equations *eq = contacts->eq;
    Sensitivities *sensitivities = sensitivities_of(eq);
    sliding_forget(contacts);
    if (!forces_solve(contacts) ||
        !crossing_accelerations(eq, sensitivities->derivatives, sensitivities->accelerations) ||
        !differentiate_crossings(eq, 1, sensitivities->derivatives, sensitivities->velocities))
        return false;
    VEC_EACH (each, contacts->tracked) {
        Surface *surface = *each;
        if (!flight_is_close(surface))
            continue;
        surface->gap = surface_gap(contacts, surface);
        surface->velocity = surface_entry(contacts, surface, sensitivities->velocities);
        surface->acceleration = surface_entry(contacts, surface, sensitivities->accelerations);
    }
    return true;
}

static RoundResult review_motion(Contacts *contacts, Surface *surface)
{
    if (!surface_is_active(surface) && !flight_is_close(surface))
        return ROUND_UNCHANGED;
    if (surface->is_switching)
        return review_switching_motion(contacts, surface);
    return surface->phase == SURFACE_RESTING ? review_resting_motion(contacts, surface)
                                             : review_flying_motion(contacts, surface);
}

static bool is_needless(const Surface *surface)
{
    return surface_must_release(surface) ||
           (!surface->is_switching && !surface->is_announced && !(surface->force > 0));
}

static RoundResult review_forces(Contacts *contacts)
{
    double distance = 0;
    if (contacts->active.count > 0 && !forces_project(contacts, &distance)) {
        fail_after_evaluation(contacts->eq);
        return ROUND_FAILED;
    }
    if (distance > UNMOVED)
        return ROUND_CHANGED;
    VEC_EACH (surface, contacts->active)
        if (is_needless(*surface)) {
            ((*surface)->is_switching ? release_sliding : release_contact)(contacts, *surface);
            return ROUND_CHANGED;
        }
    return ROUND_UNCHANGED;
}

static RoundResult run_round(Contacts *contacts)
{
    const SurfaceList *tracked = &contacts->tracked;
    drop_departed(contacts);
    if (!measure_surfaces(contacts)) {
        fail_after_evaluation(contacts->eq);
        return ROUND_FAILED;
    }
    RoundResult result = ROUND_UNCHANGED;
    for (uint32_t i = 0; i < tracked->count && result == ROUND_UNCHANGED; i++)
        result = review_motion(contacts, tracked->items[i]);
    if (result == ROUND_UNCHANGED)
        result = review_forces(contacts);
    for (uint32_t i = 0; i < tracked->count && result == ROUND_UNCHANGED; i++)
        if (flight_is_close(tracked->items[i]) && !tracked->items[i]->is_switching)
            result = try_resting(contacts, tracked->items[i]);
    return result;
}

static bool check_independence(Contacts *contacts)
{
    const Surface *coupled;
    if (!sliding_find_coupling(contacts, &coupled))
        return fail_after_evaluation(contacts->eq);
    return !coupled || fail_at_coupling(contacts, coupled->crossing);
}

static bool find_active_set(Contacts *contacts, EventSummary *event)
{
    for (int round = 0; round < MOST_ROUNDS; round++) {
        RoundResult result = run_round(contacts);
        if (result == ROUND_UNCHANGED)
            return check_independence(contacts);
        if (result == ROUND_FAILED || !model_iterate_event(contacts->model))
            return false;
        event->needs_restart = true;
    }
    return fail_at_impacts(contacts, VEC_LAST(contacts->tracked)->crossing, IMPACT_NONE);
}

/* What the event has brought. Each `notice` that has a result is true if rounds are needed. */

/* Whether it is a relation that is neither forced nor already watched on this side. */
static bool is_free(const Contacts *contacts, uint32_t crossing)
{
    const Surface *surface = contacts->by_crossing[crossing];
    const CrossingState *state = crossing_state(contacts, crossing);
    bool is_watched = surface && flight_is_close(surface) && state->is_true == (surface->side > 0);
    return crossing_of(contacts->eq, crossing)->relation != NO_INDEX && !state->forced &&
           !is_watched;
}

static bool notice_flights(Contacts *contacts, bool has_reinit)
{
    bool needs_rounds = false;
    VEC_EACH (each, contacts->tracked) {
        Surface *surface = *each;
        surface->attempts = 0;
        if (!flight_is_close(surface))
            continue;
        surface->gap = surface_gap(contacts, surface);
        if (surface->phase == SURFACE_FLYING && !surface_is_inside(contacts, surface))
            surface->flight.has_left = true;
        else
            needs_rounds |=
                has_reinit || flight_has_sunk(surface) || surface->phase == SURFACE_LEAVING;
    }
    return needs_rounds;
}

/* An impact may leave the chart state whose guard caused it, for one that waits on the same
 * surface.
 */
static bool notice_successors(Contacts *contacts, const CrossingState *gone)
{
    bool needs_rounds = false;
    VEC_EACH (crossing, contacts->eq->active->crossings) {
        CrossingState *state = crossing_state(contacts, *crossing);
        if (!isnan(state->z) || !is_free(contacts, *crossing) ||
            !flight_begins_at(gone, crossing_value(contacts->eq, *crossing)))
            continue;
        state->magnitude = gone->magnitude;
        flight_from_surface(contacts, *crossing);
        contacts->by_crossing[*crossing]->is_successor = true;
        needs_rounds = true;
    }
    return needs_rounds;
}

static bool notice_impacts(Contacts *contacts)
{
    const Equations *eq = contacts->eq;
    uint32_t due = 0;
    bool needs_rounds = false;
    VEC_EACH (crossing, eq->active->crossings)
        due += crossing_state(contacts, *crossing)->is_due;
    VEC_EACH (crossing, eq->active->crossings)
        if (crossing_state(contacts, *crossing)->is_due && is_free(contacts, *crossing))
            needs_rounds |= isnan(crossing_value(eq, *crossing))
                                ? notice_successors(contacts, crossing_state(contacts, *crossing))
                                : flight_after_impact(contacts, *crossing, due == 1);
    return needs_rounds;
}

static bool notice_chattering(Contacts *contacts)
{
    bool slides = false;
    VEC_EACH (crossing, contacts->eq->active->crossings)
        if (crossing_state(contacts, *crossing)->is_due && is_free(contacts, *crossing) &&
            (flight_rebound(contacts, *crossing) > 0 ||
             zeno_may_chatter(contacts->zeno, *crossing)))
            slides |= try_sliding(contacts, *crossing);
    return slides;
}

/* A body that starts on its floor has had no impact, nor has one that comes back where it was left.
 */
static void notice_placed(Contacts *contacts)
{
    VEC_EACH (crossing, contacts->eq->active->crossings) {
        const Surface *known = contacts->by_crossing[*crossing];
        double resolution = greater(PLACED, known ? known->resolution : 0);
        if (fabs(crossing_value(contacts->eq, *crossing)) <= resolution &&
            is_free(contacts, *crossing) && !(known && known->phase))
            flight_from_surface(contacts, *crossing);
    }
}

/* Reports the changes, and shows the values as the solver will see them. */
static bool conclude(Contacts *contacts, bool had_rounds)
{
    VEC_EACH (surface, contacts->tracked)
        if (!report_change(contacts, *surface))
            return false;
    surfaces_sweep(contacts);
    HybridSystem *system = contacts_system(contacts);
    return system->evaluate(system, had_rounds ? contacts->eq->mode->plan->outputs : 0) ||
           fail_after_evaluation(contacts->eq);
}

bool contacts_review_event(Contacts *contacts, EventSummary *event)
{
    Equations *eq = contacts->eq;
    contacts->overwritten.count = 0; /* the event has computed everything afresh */
    event->needs_restart |= contacts->active.count > 0;
    drop_departed(contacts);
    bool needs_rounds = notice_flights(contacts, event->has_reinit) || contacts->active.count > 0;
    if (event->has_reinit && !contacts->model->is_terminated)
        needs_rounds |= notice_impacts(contacts);
    if (event->changes_motion && !event->has_reinit && notice_chattering(contacts)) {
        needs_rounds = event->needs_restart = true;
        if (!model_iterate_event(contacts->model))
            return false;
    }
    if (needs_rounds && !find_active_set(contacts, event))
        return false;
    if ((event->origin == EVENT_AT_START || eq->mode_has_changed) && eq->mode->plan->has_reinits) {
        if (needs_rounds && !equations_evaluate(eq, AT_TRIAL, eq->mode->plan->crossings))
            return fail_after_evaluation(eq);
        notice_placed(contacts);
    }
    return conclude(contacts, needs_rounds);
}
