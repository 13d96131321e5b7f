/* Decides at an event which contacts and sliding modes begin and end.
 *
 * Together they obey one complementarity problem. A contact either presses and its gap does not
 * accelerate, or it has no force and its gap does not accelerate inwards:
 *
 *     lambda_i >= 0,   g_i'' >= 0,   lambda_i g_i'' = 0.
 *
 * A sliding mode has a share 0 <= lambda_i <= 1 and g_i' = 0, or it has a share at one of these
 * bounds and g_i' points to that side.
 *
 * It is solved in rounds. Each measures all tracked surfaces, makes the first change that is due,
 * and lets the event iterate again, until a round changes nothing. The changes, in order of
 * priority:
 *
 *   1. Impacts that are passed to and fro among touching bodies are taken to their limit.
 *   2. A surface that the event has moved the model off is released. One that it has driven the
 *      model into gets an impact.
 *   3. The states are projected onto the active surfaces, and the first whose force is out of range
 * is released. Where several of a cluster slide, the problem is solved for all at once instead, and
 * those at their bounds are released.
 *   4. A body that is pressed against a surface comes to rest. */
#include "runtime/contact/groups.h"

#include "runtime/equations/failure.h"
#include "runtime/equations/substitutes.h"

enum {
    MOST_ROUNDS = 100000
};

/* The rounds */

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
    if (surface->phase == SURFACE_STUCK)
        return sticking_review(contacts, surface);
    if (!surface_is_active(surface) && !flight_is_close(surface))
        return ROUND_UNCHANGED;
    return (surface->is_switching ? sliding_review_motion : resting_review_motion)(contacts,
                                                                                   surface);
}

static bool is_needless(const Surface *surface)
{
    return surface_must_release(surface) ||
           (!surface->is_switching && !surface->is_announced && !(surface->force > 0));
}

static void release(Contacts *contacts, Surface *surface)
{
    (surface->is_switching ? sliding_release : resting_release)(contacts, surface);
}

/* Releasing may try a branch, which changes the forces, so all are chosen first. */
static void release_those_at_bounds(Contacts *contacts, const SurfaceGroup *group)
{
    Arena *arena = arena_new(contacts->eq->arena);
    SurfaceList bounded = {0};
    VEC_EACH (place, group->places) {
        Surface *surface = contacts->active.items[*place];
        if (surface->is_switching ? !sliding_is_attracting(surface) : surface->force == 0)
            VEC_PUSH(arena, bounded, surface);
    }
    VEC_EACH (surface, bounded) {
        (*surface)->force = (*surface)->last_share;
        release(contacts, *surface);
    }
    arena_free(arena);
}

static RoundResult review_forces(Contacts *contacts)
{
    double distance = 0;
    if (contacts->active.count > 0 && !forces_project(contacts, &distance)) {
        fail_after_evaluation(contacts->eq);
        return ROUND_FAILED;
    }
    if (distance > ROUNDING)
        return ROUND_CHANGED;
    VEC_EACH (surface, contacts->active)
        if (is_needless(*surface)) {
            const SurfaceGroup *group = group_of(contacts, *surface);
            if (group->sliding.count > 1 && forces_bound(contacts, group))
                release_those_at_bounds(contacts, group);
            else
                release(contacts, *surface);
            return ROUND_CHANGED;
        }
    return ROUND_UNCHANGED;
}

static RoundResult run_round(Contacts *contacts)
{
    const SurfaceList *tracked = &contacts->tracked;
    surfaces_drop_departed(contacts);
    if (!measure_surfaces(contacts)) {
        fail_after_evaluation(contacts->eq);
        return ROUND_FAILED;
    }
    RoundResult result = ROUND_UNCHANGED;
    for (uint32_t i = 0; i < tracked->count && result == ROUND_UNCHANGED; i++)
        result = collapse_review(contacts, tracked->items[i]);
    for (uint32_t i = 0; i < tracked->count && result == ROUND_UNCHANGED; i++)
        result = review_motion(contacts, tracked->items[i]);
    if (result == ROUND_UNCHANGED)
        result = review_forces(contacts);
    for (uint32_t i = 0; i < tracked->count && result == ROUND_UNCHANGED; i++)
        if (flight_is_close(tracked->items[i]) && !tracked->items[i]->is_switching)
            result = resting_try(contacts, tracked->items[i]);
    return result;
}

static bool check_additivity(Contacts *contacts)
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
            return check_additivity(contacts);
        if (result == ROUND_FAILED || !model_iterate_event(contacts->model))
            return false;
        dormant_wake(contacts, false);
        event->needs_restart = true;
    }
    return fail_at_impacts(contacts, VEC_LAST(contacts->tracked)->crossing, IMPACT_NONE);
}

/* What the event has brought. Each `notice` that has a result is true if rounds are needed. */

static bool notice_flights(Contacts *contacts, bool has_reinit)
{
    bool needs_rounds = false;
    VEC_EACH (each, contacts->tracked) {
        Surface *surface = *each;
        surface->attempts = 0;
        needs_rounds |= surface->phase == SURFACE_STUCK;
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
        if (!isnan(state->z) || !relation_is_free(contacts, *crossing) ||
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
        if (crossing_state(contacts, *crossing)->is_due && relation_is_free(contacts, *crossing))
            needs_rounds |= isnan(crossing_value(eq, *crossing))
                                ? notice_successors(contacts, crossing_state(contacts, *crossing))
                                : flight_after_impact(contacts, *crossing, due == 1);
    return needs_rounds;
}

/* A switch with the same surface may have changed without being a cause of the event. */
static bool has_switch_followed(const Contacts *contacts, uint32_t cause)
{
    const Equations *eq = contacts->eq;
    VEC_EACH (other, eq->active->crossings) {
        const CrossingState *state = crossing_state(contacts, *other);
        if (eq->mode->plan->is_switch[*other] && !state->is_due &&
            state->is_true != relation_value(eq, *other) &&
            crossing_cluster(eq, *other) == crossing_cluster(eq, cause))
            return true;
    }
    return false;
}

static bool notice_switches(Contacts *contacts)
{
    const bool *is_switch = contacts->eq->mode->plan->is_switch;
    if (!is_switch)
        return false;
    bool is_held = false;
    VEC_EACH (crossing, contacts->eq->active->crossings) {
        if (!crossing_state(contacts, *crossing)->is_due || !relation_is_free(contacts, *crossing))
            continue;
        if (!is_switch[*crossing] && !has_switch_followed(contacts, *crossing))
            continue;
        double rebound = flight_rebound(contacts, *crossing);
        bool may_chatter = zeno_may_chatter(contacts->zeno, *crossing);
        is_held |= sticking_try(contacts, *crossing, rebound) ||
                   ((rebound > 0 || may_chatter) && sliding_try(contacts, *crossing)) ||
                   (may_chatter && sticking_try_sides(contacts, *crossing));
    }
    return is_held;
}

/* A relation may also change in an event that it did not cause, or change again in the rounds. It
 * then cannot cause the next impact either, so it must be watched like one that did. */

static void note_reviewed(Contacts *contacts)
{
    VEC_EACH (crossing, contacts->eq->active->crossings)
        contacts->reviewed[*crossing] = relation_value(contacts->eq, *crossing);
}

static bool has_changed_unseen(const Contacts *contacts, uint32_t crossing)
{
    const CrossingState *state = crossing_state(contacts, crossing);
    bool reviewed = contacts->reviewed[crossing];
    return relation_value(contacts->eq, crossing) != reviewed ||
           (!state->is_due && !isnan(state->z) && state->is_true != reviewed);
}

/* One with a known impact law is always looked at, since it may have changed twice. */
static void watch_unseen_changes(Contacts *contacts)
{
    double reach = 0;
    VEC_EACH (surface, contacts->tracked)
        reach = greater(reach, (*surface)->resolution);
    VEC_EACH (crossing, contacts->eq->active->crossings)
        if (has_changed_unseen(contacts, *crossing) ||
            impact_is_known(contacts->by_crossing[*crossing]))
            flight_after_change(contacts, *crossing, reach);
}

/* Is false if the run has ended. */
static bool watch_surfaces(Contacts *contacts, const EventSummary *event, bool had_rounds)
{
    Equations *eq = contacts->eq;
    bool is_placed = event->origin == EVENT_AT_START || eq->mode_has_changed;
    if (!eq->mode->plan->has_reinits || !(is_placed || had_rounds || event->has_reinit))
        return true;
    if (had_rounds && !equations_evaluate(eq, AT_TRIAL, eq->mode->plan->crossings))
        return fail_after_evaluation(eq);
    if (is_placed)
        placed_watch(contacts);
    else
        watch_unseen_changes(contacts);
    return true;
}

/* Reports the changes, and shows the values as the solver will see them. */
static bool conclude(Contacts *contacts, bool had_rounds)
{
    VEC_EACH (surface, contacts->active)
        (*surface)->impacts = 0;
    VEC_EACH (surface, contacts->tracked)
        if (!report_change(contacts, *surface))
            return false;
    surfaces_sweep(contacts);
    HybridSystem *system = contacts_system(contacts);
    if (!system->evaluate(system, had_rounds ? contacts->eq->mode->plan->outputs : 0))
        return fail_after_evaluation(contacts->eq);
    dormant_review(contacts);
    return true;
}

void contacts_prepare_event(Contacts *contacts)
{
    bool slides = false;
    VEC_EACH (surface, contacts->active)
        slides |= (*surface)->is_switching;
    VEC_EACH (surface, dormant_surfaces(contacts))
        slides |= (*surface)->is_switching;
    if (slides)
        substitutes_set(contacts->eq, contacts->overwritten);
}

bool contacts_review_event(Contacts *contacts, EventSummary *event)
{
    Equations *eq = contacts->eq;
    contacts->overwritten.count = 0; /* the event has computed everything afresh */
    eq->substitutes.count = 0;
    dormant_wake(contacts, event->origin == EVENT_FROM_OUTSIDE);
    event->needs_restart |= contacts->active.count > 0;
    surfaces_drop_departed(contacts);
    note_reviewed(contacts);
    bool needs_rounds = notice_flights(contacts, event->has_reinit) || contacts->active.count > 0;
    if (event->has_reinit && !contacts->model->is_terminated)
        needs_rounds |= notice_impacts(contacts);
    if (event->changes_motion && !event->has_reinit && notice_switches(contacts)) {
        needs_rounds = event->needs_restart = true;
        if (!model_iterate_event(contacts->model))
            return false;
    }
    if (needs_rounds && !find_active_set(contacts, event))
        return false;
    return watch_surfaces(contacts, event, needs_rounds) && conclude(contacts, needs_rounds);
}
