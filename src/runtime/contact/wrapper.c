/* The HybridSystem that wraps a model instance while surfaces are tracked.
 *
 * Through it the solver sees the states on their surfaces, and the derivatives with their
 * reactions. In the place of the zero-crossing function of an active surface it sees the surface's
 * reserve, which is positive as long as the force is one that the surface can give. */
#include "runtime/contact/groups.h"

#include "base/indices.h"

/* A force may leave its range by this share of it, so that noise does not release a surface. */
static const double SLACK = 1e-9;

/* The integrator restarts when its states are so many tolerances off the surfaces. A restart has
 * errors of its own, and no tolerance makes the differenced accelerations better than the second
 * bound. */
static const double MOST_DRIFT = 50;
static const double UNAVOIDABLE_DRIFT = 1e-9;

/* Reserves */

/* A contact can only push, and the share of a side lies between 0 and 1. */
static double reserve_of(const Surface *surface, double slack)
{
    if (surface->is_switching)
        return surface->delassus > 0 ? lesser(surface->force, 1 - surface->force) + slack : -1;
    return surface->impact == IMPACT_DAMPED ? surface->force + slack * surface->peak_force : -1;
}

/* With half of the slack, the surface is sure to be released at the event that its reserve causes.
 */
bool surface_must_release(const Surface *surface)
{
    return reserve_of(surface, SLACK / 2) < 0;
}

static void show_reserve(Contacts *contacts, const Surface *surface, double reserve)
{
    Equations *eq = contacts->eq;
    surface_hide_crossings(contacts, surface);
    if (reserve != 0)
        eq->values[crossing_of(eq, surface->crossing)->function] =
            relation_value(eq, surface->crossing) ? -reserve : reserve;
}

/* Values that are shown in the place of the equations' own. Some of those are computed only at
 * events, so they must be put back before the equations are evaluated again. */

static void keep_own_value(Contacts *contacts, Slot slot)
{
    const Equations *eq = contacts->eq;
    VEC_PUSH(eq->arena, contacts->overwritten, (SlotValue){slot, eq->values[slot]});
}

void show_instead(Contacts *contacts, Slot slot, double value)
{
    if (contacts->eq->values[slot] == value)
        return;
    keep_own_value(contacts, slot);
    contacts->eq->values[slot] = value;
}

static void restore_own_values(Contacts *contacts)
{
    while (contacts->overwritten.count > 0) {
        SlotValue own = VEC_POP(contacts->overwritten);
        contacts->eq->values[own.slot] = own.value;
    }
}

/* Computes again what reads the derivatives, such as a = der(v), now that these include the contact
 * forces. Sliding needs none of this, since every variable has been computed on each side. */
static bool show_derivative_readers(Contacts *contacts)
{
    const DerivativeReaders *readers = &contacts->eq->mode->plan->derivative_readers;
    bool has_contact = false;
    VEC_EACH (surface, contacts->active)
        has_contact |= !(*surface)->is_switching;
    if (!has_contact)
        return true;
    VEC_EACH (slot, readers->slots)
        keep_own_value(contacts, *slot);
    return equations_evaluate(contacts->eq, AT_SOLUTION, readers->update);
}

static bool evaluate_on_surfaces(Contacts *contacts, FunctionId function)
{
    Equations *eq = contacts->eq;
    const Sensitivities *sensitivities = sensitivities_of(eq);
    double distance;
    if (!forces_project(contacts, &distance) || !sliding_evaluate(contacts, function))
        return false;
    contacts->has_drifted = distance > MOST_DRIFT * eq->settings.tolerance + UNAVOIDABLE_DRIFT;
    for (uint32_t i = 0; i < eq->mode->state_count; i++)
        if (sensitivities->derivatives[i] != sensitivities->free_derivatives[i])
            show_instead(contacts, eq->mode->plan->states.items[i].derivative,
                         sensitivities->derivatives[i]);
    VEC_EACH (surface, contacts->active)
        show_reserve(contacts, *surface, greater(reserve_of(*surface, SLACK), -1));
    return function != eq->mode->plan->outputs || show_derivative_readers(contacts);
}

static bool measure_stuck(Contacts *contacts)
{
    bool is_measured = false;
    VEC_EACH (surface, contacts->tracked) {
        if ((*surface)->phase != SURFACE_STUCK)
            continue;
        if (!is_measured && !forces_find_velocities(contacts))
            return false;
        is_measured = true;
        (*surface)->gap = surface_gap(contacts, *surface);
        (*surface)->velocity =
            surface_entry(contacts, *surface, sensitivities_of(contacts->eq)->velocities);
    }
    return true;
}

/* The system */

static void set_states(HybridSystem *wrapper, double time, const double *states)
{
    Contacts *contacts = (Contacts *)wrapper;
    restore_own_values(contacts);
    equations_set_states(contacts->eq, time, states);
}

static bool compute_derivatives(HybridSystem *wrapper, double time, const double *states,
                                double *derivatives)
{
    Contacts *contacts = (Contacts *)wrapper;
    Equations *eq = contacts->eq;
    set_states(wrapper, time, states);
    if (contacts->active.count == 0) {
        bool is_valid = equations_derivatives(eq, derivatives);
        dormant_clear_derivatives(contacts, derivatives);
        return is_valid;
    }
    if (!forces_solve(contacts))
        return false;
    copy_doubles(derivatives, sensitivities_of(eq)->derivatives, eq->mode->state_count);
    return true;
}

static bool evaluate(HybridSystem *wrapper, FunctionId function)
{
    Contacts *contacts = (Contacts *)wrapper;
    HybridSystem *inner = &contacts->model->system;
    if (!measure_stuck(contacts) ||
        !(contacts->active.count > 0 ? evaluate_on_surfaces(contacts, function)
                                     : inner->evaluate(inner, function)))
        return false;
    VEC_EACH (surface, contacts->tracked)
        if ((*surface)->phase == SURFACE_STUCK)
            show_reserve(contacts, *surface, sticking_reserve(*surface));
        else
            flight_show(contacts, *surface);
    dormant_show(contacts);
    return true;
}

static bool accept(HybridSystem *wrapper)
{
    Contacts *contacts = (Contacts *)wrapper;
    HybridSystem *inner = &contacts->model->system;
    inner->accept(inner);
    VEC_EACH (surface, contacts->tracked)
        flight_accept(contacts, *surface);
    surfaces_sweep(contacts);
    return contacts->active.count > 0 && contacts->has_drifted;
}

static double step_limit(const HybridSystem *wrapper)
{
    const Contacts *contacts = (const Contacts *)wrapper;
    const HybridSystem *inner = &contacts->model->system;
    double time = contacts->eq->time, step_size = INFINITY;
    VEC_EACH (surface, contacts->tracked)
        if ((*surface)->phase <= SURFACE_LEAVING)
            step_size = lesser(step_size, flight_step_size(contacts, *surface));
    return lesser(inner->step_limit(inner), time + greater(step_size, 8 * rounding_error_of(time)));
}

Contacts *contacts_new(ModelInstance *model, const ZenoDetector *zeno)
{
    Equations *eq = &model->equations;
    Contacts *contacts = ARENA_NEW(eq->arena, Contacts);
    *contacts = (Contacts){
        .wrapper = {model, compute_derivatives, set_states, evaluate, accept, step_limit},
        .start_review = {placed_let_go},
        .model = model,
        .eq = eq,
        .crossings = &model->causes.crossings,
        .zeno = zeno,
        .by_crossing = ARENA_ARRAY(eq->arena, Surface *, eq->sources->crossings.count),
        .reviewed = ARENA_ARRAY(eq->arena, bool, eq->sources->crossings.count),
        .grouping = groups_new(eq->arena),
        .forces = forces_new(eq->arena),
        .cache = reuse_new(eq->arena),
        .dormant = dormant_new(eq->arena),
        .sliding = sliding_new(eq->arena)};
    model->start_review = &contacts->start_review;
    return contacts;
}

HybridSystem *contacts_system(Contacts *contacts)
{
    return contacts->tracked.count + dormant_surfaces(contacts).count > 0
               ? &contacts->wrapper
               : &contacts->model->system;
}

/* Snapshots. The directions and the forces are not stored, since they are measured at every point.
 * A dormant cluster is restored as one that is awake. */

static void archive_surface(const Contacts *contacts, Surface *surface, Archive *archive)
{
    Flight *flight = &surface->flight;
    double *numbers[] = {&surface->side,       &surface->branch, &surface->magnitude,
                         &surface->resolution, &surface->gap,    &surface->residual_gap,
                         &surface->peak_force, &flight->start,   &flight->duration,
                         &flight->patience,    &flight->depth,   &surface->delassus,
                         &surface->last_share};
    bool *flags[] = {&surface->is_switching, &surface->is_successor, &surface->is_announced,
                     &flight->is_small,      &flight->is_tentative,  &flight->has_left};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        archive_double(archive, numbers[i]);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        archive_bool(archive, flags[i]);
    surface->phase = archive_choice(archive, surface->phase, SURFACE_SLIDING);
    surface->impact = archive_choice(archive, surface->impact, IMPACT_DAMPED);
    archive_u32(archive, &surface->impacts);
    surface->order = 1 + archive_choice(archive, surface->order == 2, 1);
    ARCHIVE_LENGTH(archive, surface->relations);
    VEC_EACH (relation, surface->relations) {
        archive_index(archive, &relation->crossing, contacts->eq->sources->crossings.count);
        archive_double(archive, &relation->sign);
    }
}

/* A surface of the list was stored, has a phase, is listed once, and belongs to the active mode. */
static void restore_tracked(Contacts *contacts, IndexList crossings, Archive *archive)
{
    VEC_EACH (crossing, crossings) {
        Surface *surface = archive->is_damaged ? NULL : contacts->by_crossing[*crossing];
        if (!surface || surface->is_listed ||
            !indices_contain(contacts->eq->active->crossings, *crossing)) {
            archive->is_damaged = true;
            return;
        }
        surface->is_listed = true;
        VEC_PUSH(contacts->eq->arena, contacts->tracked, surface);
    }
    surfaces_list_active(contacts);
}

void contacts_archive(Contacts *contacts, Archive *archive)
{
    Equations *eq = contacts->eq;
    uint32_t count = eq->sources->crossings.count;
    for (uint32_t i = 0; i < count; i++) {
        Surface **surface = &contacts->by_crossing[i];
        if (!archive_choice(archive, *surface != NULL, true))
            continue;
        if (archive->is_reading)
            *surface = ARENA_COPY(eq->arena, Surface, &(Surface){.crossing = i}, 1);
        archive_surface(contacts, *surface, archive);
        archive_bool(archive, &crossing_state(contacts, i)->is_tracked);
    }
    IndexList tracked = {0};
    VEC_EACH (surface, contacts->tracked)
        VEC_PUSH(archive->arena, tracked, (*surface)->crossing);
    VEC_EACH (surface, dormant_surfaces(contacts))
        VEC_PUSH(archive->arena, tracked, (*surface)->crossing);
    archive_indices(archive, &tracked, count);
    archive_slot_values(archive, eq, &contacts->overwritten);
    if (archive->is_reading)
        restore_tracked(contacts, tracked, archive);
}
