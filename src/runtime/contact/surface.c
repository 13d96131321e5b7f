/* The records of surfaces: their resolution, their phases, and the relations that they force. */
#include "runtime/contact/groups.h"

#include "base/indices.h"

/* The resolution, as a share of the magnitude of z. It is well below the tolerance, so that a model
 * which ends its own bouncing mostly does so first, and well above the hysteresis of a relation. */
static const double TOLERANCE_SHARE = 1e-2;
static const double RESOLUTION_HYSTERESES = 2e3;

/* This share of the states' scale stands in for the magnitude of a z that has hardly left zero. */
static const double LEAST_MAGNITUDE = 1e-5;

/* Two gradients are parallel if they differ by less than this share. */
static const double PARALLEL = 1e-6;

/* Opening a record */

/* What z changes by when each state changes by its size; or NaN. */
static double crossing_reach(Equations *eq, uint32_t crossing)
{
    Sensitivities *sensitivities = sensitivities_of(eq);
    double *direction = memset(sensitivities->work[0], 0, eq->mode->state_count * sizeof(double));
    VEC_EACH (i, crossing_states(eq, crossing))
        direction[*i] = (2 + sin(*i)) * state_size(eq, *i); /* unequal, so that no terms cancel */
    return differentiate_crossings(eq, 0, direction, sensitivities->changes)
               ? fabs(sensitivities->changes[sensitivities->places[crossing]])
               : NAN;
}

/* It is the scale that the states share, unless nominal values make it less. */
static double crossing_scale(Equations *eq, uint32_t crossing, double shared)
{
    bool has_smaller = false;
    VEC_EACH (i, crossing_states(eq, crossing))
        has_smaller |= state_size(eq, *i) < shared;
    double reach = has_smaller ? crossing_reach(eq, crossing) : 0;
    return reach > 0 ? lesser(reach, shared) : shared;
}

static double crossing_magnitude(const Contacts *contacts, uint32_t crossing)
{
    Equations *eq = contacts->eq;
    double magnitude = crossing_state(contacts, crossing)->magnitude;
    double shared = eq->state_scale > 0 ? eq->state_scale : 1;
    return magnitude >= LEAST_MAGNITUDE * shared
               ? magnitude
               : greater(magnitude, LEAST_MAGNITUDE * crossing_scale(eq, crossing, shared));
}

/* Impacts that are known to lose speed may accumulate, since they end in rest or in a collapse. */
static void set_phase(Contacts *contacts, Surface *surface, SurfacePhase phase)
{
    surface->phase = phase;
    crossing_state(contacts, surface->crossing)->is_tracked =
        phase != SURFACE_UNTRACKED || surface->impact == IMPACT_DAMPED;
}

double surface_resolution(const Contacts *contacts, uint32_t crossing)
{
    double share = greater(TOLERANCE_SHARE * contacts->eq->settings.tolerance,
                           RESOLUTION_HYSTERESES * contacts->crossings->relative_hysteresis);
    return share * crossing_magnitude(contacts, crossing);
}

Surface *surface_open(Contacts *contacts, uint32_t crossing, double side)
{
    const Equations *eq = contacts->eq;
    Surface **record = &contacts->by_crossing[crossing];
    if (!*record)
        *record = ARENA_NEW(eq->arena, Surface);
    Surface *surface = *record;
    surface->crossing = crossing;
    set_phase(contacts, surface, SURFACE_UNTRACKED);
    surface->is_switching = false;
    surface->order = 2;
    surface->side = side;
    surface->resolution = surface_resolution(contacts, crossing);
    surface->relations.count = 0;
    VEC_PUSH(eq->arena, surface->relations, (SurfaceRelation){.crossing = crossing, .sign = 1});
    return surface;
}

void surface_allow_for_rounding(Contacts *contacts, Surface *surface)
{
    double reach = crossing_reach(contacts->eq, surface->crossing);
    surface->resolution = greater(surface->resolution, rounding_error_of(reach));
}

/* Directions */

void surface_clear_directions(Contacts *contacts, Surface *surface)
{
    if (surface->cleared_mode == contacts->eq->mode->id) {
        VEC_EACH (i, crossing_states(contacts->eq, surface->crossing))
            surface->reaction.items[*i] = surface->displacement.items[*i] = 0;
        return;
    }
    surface->cleared_mode = contacts->eq->mode->id;
    DoubleList *directions[] = {&surface->reaction, &surface->displacement};
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        if (!directions[i]->items && contacts->spare_directions.count > 0)
            *directions[i] = VEC_POP(contacts->spare_directions);
        doubles_clear(contacts->eq->arena, directions[i], contacts->eq->mode->state_count);
    }
}

void surface_give_up_directions(Contacts *contacts, Surface *surface)
{
    VEC_PUSH(contacts->eq->arena, contacts->spare_directions, surface->reaction);
    VEC_PUSH(contacts->eq->arena, contacts->spare_directions, surface->displacement);
    surface->reaction = surface->displacement = (DoubleList){0};
    surface->mode = surface->cleared_mode = 0;
}

/* Phases */

static ForcedValue forced_to(bool value)
{
    return value ? FORCED_TRUE : FORCED_FALSE;
}

void surface_force(Contacts *contacts, const Surface *surface, double sign)
{
    VEC_EACH (relation, surface->relations)
        crossing_state(contacts, relation->crossing)->forced =
            forced_to(sign == 0 ? !crossing_of(contacts->eq, relation->crossing)->is_strict
                                : sign * surface->side * relation->sign < 0);
}

/* While a body rests, its relations keep the values that they have, so no when-clause acts. */
static void force_for_phase(Contacts *contacts, const Surface *surface)
{
    if (surface->phase >= SURFACE_LEAVING && surface->phase != SURFACE_RESTING) {
        surface_force(contacts, surface, surface->phase == SURFACE_STUCK ? surface->branch : 1);
        return;
    }
    VEC_EACH (relation, surface->relations)
        crossing_state(contacts, relation->crossing)->forced =
            surface->phase == SURFACE_RESTING
                ? forced_to(relation_value(contacts->eq, relation->crossing))
                : FORCED_NOT;
}

void surfaces_list_active(Contacts *contacts)
{
    contacts->active.count = 0;
    VEC_EACH (surface, contacts->tracked)
        if (surface_is_active(*surface))
            VEC_PUSH(contacts->eq->arena, contacts->active, *surface);
    contacts->crossings->is_constrained =
        contacts->active.count + dormant_surfaces(contacts).count > 0;
    groups_forget(contacts);
    sliding_forget(contacts);
    reuse_forget(contacts);
}

void surface_enter(Contacts *contacts, Surface *surface, SurfacePhase phase)
{
    CrossingState *state = crossing_state(contacts, surface->crossing);
    bool was_active = surface_is_active(surface), was_forced = surface->phase >= SURFACE_LEAVING;
    set_phase(contacts, surface, phase);
    if (!surface->is_listed)
        VEC_PUSH(contacts->eq->arena, contacts->tracked, surface);
    surface->is_listed = true;
    if (was_forced || phase >= SURFACE_LEAVING)
        force_for_phase(contacts, surface);
    if (was_active == surface_is_active(surface))
        return;
    if (was_active)
        state->magnitude = surface->magnitude;
    surface->magnitude = state->magnitude;
    surface->residual_gap = surface->gap;
    surface->peak_force = 0;
    surfaces_list_active(contacts);
}

/* A relation that is no longer forced belongs to a new instance. */
void surfaces_drop_departed(Contacts *contacts)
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

void surfaces_sweep(Contacts *contacts)
{
    SurfaceList *list = &contacts->tracked;
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        Surface *surface = list->items[i];
        surface->is_listed = surface->phase != SURFACE_UNTRACKED;
        if (surface->is_listed)
            list->items[count++] = surface;
    }
    list->count = count;
}

bool relation_is_free(const Contacts *contacts, uint32_t crossing)
{
    const Surface *surface = contacts->by_crossing[crossing];
    const CrossingState *state = crossing_state(contacts, crossing);
    bool is_watched = surface && flight_is_close(surface) && state->is_true == (surface->side > 0);
    return crossing_of(contacts->eq, crossing)->relation != NO_INDEX && !state->forced &&
           !is_watched;
}

/* The gap */

bool surface_is_inside(const Contacts *contacts, const Surface *surface)
{
    return relation_value(contacts->eq, surface->crossing) == (surface->side > 0);
}

double surface_gap(const Contacts *contacts, const Surface *surface)
{
    return surface->side * crossing_value(contacts->eq, surface->crossing);
}

double surface_entry(const Contacts *contacts, const Surface *surface, const double *results)
{
    return surface->side * results[sensitivities_of(contacts->eq)->places[surface->crossing]];
}

/* It could not have moved g beyond the resolution in all the time so far. */
double surface_least_acceleration(const Contacts *contacts, const Surface *surface)
{
    double time = motion_time_scale(contacts->eq);
    return 2 * surface->resolution / (time * time);
}

/* A body that is slowed by a stops after the distance v^2 / 2a. */
bool surface_is_fast(const Contacts *contacts, const Surface *surface, double acceleration)
{
    double slowing = greater(surface_least_acceleration(contacts, surface), fabs(acceleration));
    return surface->velocity * surface->velocity > 2 * slowing * surface->resolution;
}

void surface_hide_crossings(Contacts *contacts, const Surface *surface)
{
    VEC_EACH (relation, surface->relations)
        contacts->eq->values[crossing_of(contacts->eq, relation->crossing)->function] = NAN;
}

/* Relations with the same surface */

bool surface_has_relation(const Surface *surface, uint32_t crossing)
{
    VEC_EACH (relation, surface->relations)
        if (relation->crossing == crossing)
            return true;
    return false;
}

/* Differentiates all z in a pseudo-random direction, which no model singles out. Its part along
 * time is small, or all that lies on one fast floor would seem to have the same surface. */
static bool differentiate_at_random(Equations *eq, IndexList states, double seed, double *changes)
{
    double *direction =
        memset(sensitivities_of(eq)->work[0], 0, eq->mode->state_count * sizeof(double));
    VEC_EACH (i, states)
        direction[*i] = sin(seed * (*i + 1) * (*i + 2)) * state_size(eq, *i);
    return differentiate_crossings(eq, cos(seed) * sqrt(PARALLEL) * motion_time_scale(eq),
                                   direction, changes);
}

static void add_if_same_surface(Contacts *contacts, Surface *surface, uint32_t crossing)
{
    const Sensitivities *sensitivities = sensitivities_of(contacts->eq);
    const double *first = sensitivities->changes, *second = sensitivities->other_changes;
    uint32_t own = sensitivities->places[surface->crossing],
             other = sensitivities->places[crossing];
    double ratio = first[other] / first[own];
    double apart = crossing_value(contacts->eq, crossing) -
                   ratio * surface->side * surface_gap(contacts, surface);
    if (!(fabs(second[other] - ratio * second[own]) < PARALLEL * fabs(second[other]) &&
          fabs(apart) <= fabs(ratio) * surface->resolution))
        return;
    if (contacts->by_crossing[crossing])
        set_phase(contacts, contacts->by_crossing[crossing], SURFACE_UNTRACKED);
    VEC_PUSH(contacts->eq->arena, surface->relations,
             (SurfaceRelation){.crossing = crossing, .sign = copysign(1, ratio)});
}

/* Two functions have one surface if they vanish together and their gradients are parallel. The
 * gradients are taken for parallel if their ratio is the same in two random directions. */
bool surface_find_relations(Contacts *contacts, Surface *surface)
{
    Equations *eq = contacts->eq;
    Sensitivities *sensitivities = sensitivities_of(eq);
    IndexList states = crossing_states(eq, surface->crossing);
    if (!differentiate_at_random(eq, states, 1, sensitivities->changes) ||
        !differentiate_at_random(eq, states, 2, sensitivities->other_changes))
        return false;
    const Cluster *cluster = crossing_cluster(eq, surface->crossing);
    VEC_EACH (crossing, eq->active->crossings)
        if (crossing_cluster(eq, *crossing) == cluster &&
            crossing_of(eq, *crossing)->relation != NO_INDEX &&
            !crossing_state(contacts, *crossing)->forced &&
            !surface_has_relation(surface, *crossing))
            add_if_same_surface(contacts, surface, *crossing);
    return true;
}
