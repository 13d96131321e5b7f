/* The direction of a contact force, found from the model's own impact law.
 *
 * A Modelica model declares no contacts. It only says what an impact does, by reinit or by an
 * action. A resting contact is the limit of ever smaller impacts, so its force acts in the
 * direction of the jump J(v) of the states for a vanishing speed of approach v:
 *
 *     d = lim J(v) / v,  as v goes to 0.
 *
 * That limit is measured by two trial impacts, at a small speed v and at 2 v. Then J(2 v) - J(v) is
 * v d, and 2 J(v) - J(2 v) is the jump that would remain at speed zero, which must be nothing. The
 * jump changes g' by (1 + e) v, which gives the coefficient of restitution e.
 *
 * A trial impact leaves no trace. It runs copies of the event function and of the actions that keep
 * only what assigns states. The model first settles with the relations as they are in flight, which
 * arms its when-clauses and charts, and then with their other values. */
#include "runtime/contact/surface.h"

#include "runtime/equations/modes.h"
#include "runtime/equations/pre.h"
#include "runtime/equations/reinits.h"
#include "runtime/equations/substitutes.h"

enum {
    MOST_PASSES = 8 /* from the change of a relation to the jump that it causes */
};

/* The trial speed comes from changing one state by this share of its size. */
static const double PROBE = 1e-5;

/* A restitution above this is 1 but for the errors of measuring. */
static const double MOST_RESTITUTION = 1 - 1e-7;

/* The probe state is chosen anew once its effect has fallen to this share. */
static const double WEAKEST_PROBE = 0.1;

/* A trial impact */

typedef struct TrialImpact {
    SlicedFunctions slices;
    bool *was_true, *has_risen; /* by active event variable of the charts */
    double *states;
} TrialImpact;

static TrialImpact *trial_impact_of(Equations *eq)
{
    Sensitivities *sensitivities = sensitivities_of(eq);
    if (sensitivities->trial_impact)
        return sensitivities->trial_impact;
    Arena *arena = eq->mode->arena;
    ImpactSlices sliced = dae_slice_impacts(modes_store(eq), eq->mode->plan, equations_charts(eq));
    TrialImpact *trial = sensitivities->trial_impact = ARENA_NEW(arena, TrialImpact);
    *trial = (TrialImpact){{sliced.slices, modes_compile(eq, sliced.functions)},
                           ARENA_ARRAY(arena, bool, eq->active->events.count),
                           ARENA_ARRAY(arena, bool, eq->active->events.count),
                           ARENA_ARRAY(arena, double, eq->mode->state_count)};
    return trial;
}

/* The trial has its own record of the event variables, so that the charts' queue is not touched. */
static void read_event_variables(const Equations *eq, TrialImpact *trial, bool notes_rises)
{
    for (uint32_t i = 0; i < eq->active->events.count; i++) {
        Slot slot = equations_charts(eq)->events.items[eq->active->events.items[i]];
        bool is_true = eq->values[slot] != 0;
        trial->has_risen[i] =
            notes_rises && (trial->has_risen[i] || (is_true && !trial->was_true[i]));
        trial->was_true[i] = is_true;
    }
}

static EnabledList select_transitions(const Equations *eq, Interpreter *charts, TrialImpact *trial)
{
    read_event_variables(eq, trial, true);
    EnabledList selected = interpreter_select(charts, NO_INDEX);
    for (uint32_t i = 0; selected.count == 0 && i < eq->active->events.count; i++) {
        if (trial->has_risen[i])
            selected = interpreter_select(charts, eq->active->events.items[i]);
        trial->has_risen[i] = false;
    }
    return selected;
}

static bool run_trial_pass(Contacts *contacts, TrialImpact *trial, bool *goes_on)
{
    Equations *eq = contacts->eq;
    pre_update(eq, true);
    eq->reinits.count = 0;
    if (!equations_run_action(eq, eq->mode->plan->event) || !reinits_put_in_sequence(eq))
        return false;
    reinits_apply(eq);
    Interpreter *charts = contacts->model->charts ? contacts->model->charts->interpreter : NULL;
    EnabledList selected = charts ? select_transitions(eq, charts, trial) : (EnabledList){0};
    VEC_EACH (enabled, selected)
        if (interpreter_is_still_enabled(charts, *enabled) &&
            !interpreter_take(charts, enabled->transition))
            return false;
    *goes_on = selected.count > 0 || pre_any_differs(eq);
    return true;
}

/* Puts the states back, and tells whether any had jumped. */
static bool take_jumps(Equations *eq, const TrialImpact *trial, double *jumps)
{
    bool has_jumped = false;
    for (uint32_t i = 0; i < eq->mode->state_count; i++) {
        double *state = state_value(eq, i);
        jumps[i] = *state - trial->states[i];
        *state = trial->states[i];
        has_jumped |= jumps[i] != 0;
    }
    return has_jumped;
}

/* Iterates with the relations forced to the side where g has this sign. */
static bool iterate_on_side(Contacts *contacts, SurfaceList surfaces, double sign, double *jumps)
{
    Equations *eq = contacts->eq;
    TrialImpact *trial = trial_impact_of(eq);
    bool goes_on = true;
    for (uint32_t i = 0; i < eq->mode->state_count; i++)
        trial->states[i] = *state_value(eq, i);
    VEC_EACH (surface, surfaces)
        surface_force(contacts, *surface, sign);
    for (int pass = 0; pass < MOST_PASSES && goes_on; pass++) {
        if (!run_trial_pass(contacts, trial, &goes_on))
            return false;
        if (take_jumps(eq, trial, jumps) && sign < 0)
            break;
    }
    return true;
}

static void move_off(Equations *eq, const Surface *surface, double clearances)
{
    VEC_EACH (i, crossing_states(eq, surface->crossing))
        move_state(eq, *i,
                   clearances * CLEARANCE * surface->resolution * surface->displacement.items[*i]);
}

/* Moving the model between the two sides could make it hit another surface. So that is done only
 * where the impact comes from a relation that cannot be forced. */
static bool go_through_impact(Contacts *contacts, SurfaceList surfaces, double *jumps)
{
    VEC_EACH (surface, surfaces)
        move_off(contacts->eq, *surface, (*surface)->is_successor ? 1 : -1);
    if (!iterate_on_side(contacts, surfaces, 1, jumps))
        return false;
    VEC_EACH (surface, surfaces)
        if ((*surface)->is_successor)
            move_off(contacts->eq, *surface, -2);
    return iterate_on_side(contacts, surfaces, -1, jumps);
}

bool impact_try(Contacts *contacts, SurfaceList surfaces, double *jumps)
{
    Equations *eq = contacts->eq;
    assert(eq->is_muted && !eq->slices);
    TrialImpact *trial = trial_impact_of(eq);
    VEC_EACH (surface, surfaces)
        VEC_EACH (relation, (*surface)->relations)
            relation->kept = crossing_state(contacts, relation->crossing)->forced;
    read_event_variables(eq, trial, false);

    eq->slices = &trial->slices;
    bool is_valid = go_through_impact(contacts, surfaces, jumps);
    eq->slices = NULL;

    VEC_EACH (surface, surfaces)
        VEC_EACH (relation, (*surface)->relations)
            crossing_state(contacts, relation->crossing)->forced = relation->kept;
    if (contacts->model->charts)
        interpreter_undo_trial(contacts->model->charts->interpreter);
    return is_valid;
}

/* Giving the model a speed of approach */

/* A change of the states, and what it does. */
typedef struct {
    double *direction, *displacement;
    double effect; /* on g' */
} StateChange;

/* Computes (dg/dx) direction. */
static bool gap_change(Contacts *contacts, const Surface *surface, const double *direction,
                       double *change)
{
    double *changes = sensitivities_of(contacts->eq)->changes;
    if (!differentiate_crossings(contacts->eq, 0, direction, changes))
        return false;
    *change = surface_entry(contacts, surface, changes);
    return true;
}

static bool measure_change(Contacts *contacts, const Surface *surface, StateChange *change)
{
    return differentiate_derivatives(contacts->eq, change->direction, change->displacement) &&
           gap_change(contacts, surface, change->displacement, &change->effect);
}

static bool change_one_state(Contacts *contacts, const Surface *surface, uint32_t state,
                             StateChange *probe)
{
    memset(probe->direction, 0, contacts->eq->mode->state_count * sizeof(double));
    probe->direction[state] = 1;
    return measure_change(contacts, surface, probe);
}

/* Another of its relations may be the one that causes the jump. */
static IndexList surface_jumps(const Equations *eq, const Surface *surface)
{
    const Cluster *cluster = crossing_cluster(eq, surface->crossing);
    return cluster && surface->relations.count > 1 ? cluster->jumping_states
                                                   : crossing_jumps(eq, surface->crossing);
}

/* Among the states that an impact may change and that g does not read, chooses the one that changes
 * g' most. */
static bool choose_probe(Contacts *contacts, Surface *surface, StateChange *probe)
{
    double best = 0;
    surface->probe_state = NO_INDEX;
    IndexList candidates = surface_jumps(contacts->eq, surface);
    VEC_EACH (state, candidates) {
        uint32_t i = *state;
        double leap;
        if (!change_one_state(contacts, surface, i, probe))
            return false;
        double strength = fabs(probe->effect) * state_size(contacts->eq, i);
        if (!(strength > best))
            continue;
        if (!gap_change(contacts, surface, probe->direction, &leap))
            return false;
        if (leap == 0) {
            best = strength;
            surface->probe_state = i;
            surface->probe_effect = fabs(probe->effect);
        }
    }
    return surface->probe_state == NO_INDEX ||
           change_one_state(contacts, surface, surface->probe_state, probe);
}

/* The state that served at the point before serves again, unless the surface has turned far. */
static bool find_probe(Contacts *contacts, Surface *surface, StateChange *probe)
{
    const Equations *eq = contacts->eq;
    if (surface->mode != eq->mode->id) {
        surface_clear_directions(contacts, surface);
        surface->mode = eq->mode->id;
        surface->probe_state = NO_INDEX;
    }
    if (surface->probe_state == NO_INDEX)
        return choose_probe(contacts, surface, probe);
    return change_one_state(contacts, surface, surface->probe_state, probe) &&
           (fabs(probe->effect) > WEAKEST_PROBE * surface->probe_effect ||
            choose_probe(contacts, surface, probe));
}

/* The second bound is for a speed that was once huge. Its size is about 1 at rest, but a relation
 * on it has kept a wide hysteresis, which the trial must exceed. */
static double probe_speed(const Equations *eq, const Surface *surface, double effect)
{
    return greater(PROBE * state_size(eq, surface->probe_state) * fabs(effect),
                   surface->resolution / motion_time_scale(eq));
}

/* The limit */

/* Computes J(speed), after moving the states to g = 0 and g' = -speed. */
static bool jump_at(Contacts *contacts, Surface *surface, StateChange probe, double speed,
                    double *jumps)
{
    Equations *eq = contacts->eq;
    trial_begin(eq);
    move_states(eq, -surface->gap / probe.effect, probe.displacement);
    move_states(eq, -(surface->velocity + speed) / probe.effect, probe.direction);
    bool is_valid = impact_try(contacts, (SurfaceList){&surface, 1, 1}, jumps);
    trial_end(eq);
    return is_valid;
}

/* Turns J(v) into the jump at speed zero, and J(2 v) into the jump per unit of speed. */
static void extrapolate(const Equations *eq, double speed, double *slow, double *fast)
{
    for (uint32_t i = 0; i < eq->mode->state_count; i++) {
        double difference = fast[i] - slow[i];
        slow[i] -= difference;
        fast[i] =
            fabs(difference) > NEGLIGIBLE * PROBE * state_size(eq, i) ? difference / speed : 0;
    }
}

/* `leap` is the jump of g for a unit of speed, which is a time, and must be next to none. */
static ImpactKind classify(const Equations *eq, double restitution, double leap,
                           const double *remainder)
{
    bool vanishes = relative_length(eq, remainder) <= 4 * PROBE;
    if (!vanishes || fabs(leap) > difference_time_step(eq))
        return IMPACT_IRREGULAR;
    if (!(restitution > -TRIAL_ERROR))
        return IMPACT_NONE;
    return restitution < MOST_RESTITUTION ? IMPACT_DAMPED : IMPACT_ELASTIC;
}

static void set_directions(Surface *surface, StateChange change)
{
    for (uint32_t i = 0; i < surface->reaction.count; i++) {
        surface->reaction.items[i] = change.direction[i] / change.effect;
        surface->displacement.items[i] = change.displacement[i] / change.effect;
    }
}

bool impact_is_possible(Contacts *contacts, uint32_t crossing)
{
    Equations *eq = contacts->eq;
    IndexList jumps = crossing_jumps(eq, crossing);
    if (jumps.count != 1)
        return jumps.count > 0;
    Sensitivities *sensitivities = sensitivities_of(eq);
    double *direction = memset(sensitivities->work[0], 0, eq->mode->state_count * sizeof(double));
    direction[jumps.items[0]] = 1;
    trial_begin(eq);
    bool is_valid = differentiate_crossings(eq, 0, direction, sensitivities->changes);
    trial_end(eq);
    return !is_valid || !(fabs(sensitivities->changes[sensitivities->places[crossing]]) > 0);
}

bool impact_stops_approach(const Surface *surface)
{
    return surface->impact != IMPACT_NONE && surface->restitution > -TRIAL_ERROR;
}

bool impact_measure(Contacts *contacts, Surface *surface)
{
    const Equations *eq = contacts->eq;
    double **work = sensitivities_of(contacts->eq)->work, *remainder = work[0], leap;
    StateChange jump = {work[1], work[2], 0}, probe = {work[3], work[4], 0};
    surface->impact = IMPACT_NONE;
    if (!find_probe(contacts, surface, &probe))
        return false;
    if (surface->probe_state == NO_INDEX)
        return true;
    set_directions(surface, probe);
    double speed = surface->probe_speed = probe_speed(eq, surface, probe.effect);
    if (!jump_at(contacts, surface, probe, speed, remainder) ||
        !jump_at(contacts, surface, probe, 2 * speed, jump.direction))
        return false;
    extrapolate(eq, speed, remainder, jump.direction);
    if (!measure_change(contacts, surface, &jump) ||
        !gap_change(contacts, surface, jump.direction, &leap))
        return false;
    surface->restitution = jump.effect - 1;
    surface->impact = classify(eq, surface->restitution, leap, remainder);
    if (impact_stops_approach(surface))
        set_directions(surface, jump);
    return true;
}
