/* The rules by which a sliding mode begins and ends.
 *
 * It begins when a relation has just changed and both of its sides drive the states back to its
 * surface, which is Filippov's condition 0 < lambda < 1. It ends when an event moves the states
 * off, or lambda reaches a bound. */
#include "runtime/contact/groups.h"

#include "runtime/equations/pre.h"

/* A side with next to no share does not drive the states back; it only lets them lie. */
bool sliding_is_attracting(const Surface *surface)
{
    return surface->delassus > 0 && surface->force > NEGLIGIBLE && surface->force < 1 - NEGLIGIBLE;
}

/* Where the sides differ only in g'', the model swings about the surface. It slides once the swings
 * are too small to resolve. */
static bool swings(const Contacts *contacts, const Surface *surface)
{
    double weaker_side = surface->delassus * lesser(surface->force, 1 - surface->force);
    return surface->order == 2 && surface_is_fast(contacts, surface, weaker_side);
}

/* A relation in a branch has no function while the other branch is taken, so both are looked at. */
Surface *sliding_open(Contacts *contacts, uint32_t crossing)
{
    Equations *eq = contacts->eq;
    Surface *surface = surface_open(contacts, crossing, relation_value(eq, crossing) ? -1 : 1);
    surface->is_switching = true;
    surface->mode = 0;
    surface->last_share = 0.5;
    surface->gap = surface_gap(contacts, surface);
    if (!surface_find_relations(contacts, surface))
        return NULL;
    trial_begin(eq);
    surface_force(contacts, surface, -1);
    bool is_valid = equations_evaluate(eq, AT_EVENT, eq->mode->plan->event) &&
                    surface_find_relations(contacts, surface);
    trial_end(eq);
    VEC_EACH (relation, surface->relations)
        crossing_state(contacts, relation->crossing)->forced = FORCED_NOT;
    return is_valid ? surface : NULL;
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

/* Lets a surface that has been tried before slide for the moment, if the states are on it. */
static void include_if_touching(Contacts *contacts, Surface *surface)
{
    bool is_free =
        surface->phase == SURFACE_LEAVING || !crossing_state(contacts, surface->crossing)->forced;
    if (!is_free || !surface->is_switching || surface->order != 1 || !(surface->delassus > 0) ||
        !(fabs(surface_gap(contacts, surface)) <= surface->resolution))
        return;
    if (surface_is_inside(contacts, surface))
        surface->side = -surface->side;
    surface->gap = surface_gap(contacts, surface);
    surface->last_share = 0.5;
    surface_enter(contacts, surface, SURFACE_SLIDING);
}

/* Where surfaces meet, none can be judged alone. All enter, and the rounds release what must go. */
static bool meets_others(Contacts *contacts, const Surface *surface)
{
    const Cluster *cluster = crossing_cluster(contacts->eq, surface->crossing);
    equations_copy(contacts->eq, contacts->eq->values, contacts->eq->saved);
    VEC_EACH (crossing, contacts->eq->active->crossings)
        if (contacts->by_crossing[*crossing] &&
            crossing_cluster(contacts->eq, *crossing) == cluster)
            include_if_touching(contacts, contacts->by_crossing[*crossing]);
    return group_of(contacts, surface)->sliding.count > 1;
}

static bool does_slide(Contacts *contacts, Surface *surface)
{
    surface->order = 1;
    if (!forces_solve(contacts))
        return false;
    if (surface->delassus > 0 && meets_others(contacts, surface))
        return true;
    if (surface->delassus == 0) {
        if (accumulates_with_another(contacts, surface))
            return false;
        surface->order = 2;
        surface->resolution =
            greater(surface->resolution, contacts->eq->settings.tolerance * surface->magnitude);
        if (!forces_solve(contacts))
            return false;
    }
    return sliding_is_attracting(surface) && !swings(contacts, surface);
}

bool sliding_try(Contacts *contacts, uint32_t crossing)
{
    Equations *eq = contacts->eq;
    bool was_muted = eq->is_muted;
    sensitivities_of(eq); /* this may add slots, which must be saved too */
    equations_copy(eq, eq->saved, eq->values);
    eq->is_muted = true;
    Surface *surface = sliding_open(contacts, crossing);
    bool slides = surface && enter_sliding(contacts, surface) && does_slide(contacts, surface);
    eq->is_muted = was_muted;
    equations_copy(eq, eq->values, eq->saved);
    if (surface && !slides)
        surface_enter(contacts, surface, SURFACE_UNTRACKED);
    return slides;
}

static bool heads_inwards(const Surface *surface)
{
    return (surface->order == 1 ? surface->velocity : surface->acceleration) < 0;
}

RoundResult sliding_review_motion(Contacts *contacts, Surface *surface)
{
    bool is_over;
    if (surface->phase == SURFACE_SLIDING) {
        is_over = !(fabs(surface->gap) <= fabs(surface->residual_gap) + surface->resolution) ||
                  (sliding_is_attracting(surface) && swings(contacts, surface));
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
void sliding_release(Contacts *contacts, Surface *surface)
{
    if (surface->delassus > 0 ? surface->force > 0.5 : heads_inwards(surface))
        surface->side = -surface->side;
    surface->gap = 0;
    flight_launch(contacts, surface, SURFACE_LEAVING);
    sticking_begins(contacts, surface);
}
