/* Sets aside the clusters that have come to rest, so that they cost nothing more.
 *
 * If a cluster (dae/plan.h) is autonomous, and its derivatives are zero under its contact forces,
 * then its states and with them those forces stay as they are. It is then called dormant. Its
 * surfaces keep their phases and their forced relations, but leave the lists of the tracked and the
 * active ones. Its derivatives are set to zero, and the values that it showed are shown again.
 *
 * Only an event can end that, by changing a state of the cluster or something else that it reads.
 * Its surfaces then return to the lists, and the event reviews them as usual. */
#include "runtime/contact/surface.h"

typedef struct {
    SurfaceList surfaces; /* is empty while the cluster is awake */
    SlotValues shown;     /* in the place of the equations' own values */
    DoubleList inputs;    /* as they were when it came to rest */
    bool is_candidate;
} ClusterRest;

typedef struct DormantClusters {
    uint64_t mode; /* by whose clusters `rests` goes */
    VEC(ClusterRest) rests;
    IndexList numbers; /* of the dormant ones */

    /* The following are gathered from those, so that each evaluation runs through plain arrays. */
    IndexList states;
    SlotValues shown;
    SurfaceList surfaces;
} DormantClusters;

DormantClusters *dormant_new(Arena *arena)
{
    return ARENA_NEW(arena, DormantClusters);
}

SurfaceList dormant_surfaces(const Contacts *contacts)
{
    return contacts->dormant->surfaces;
}

static const Cluster *cluster_by_number(const Contacts *contacts, uint32_t number)
{
    return &contacts->eq->mode->plan->clusters.items[number];
}

static void gather(Contacts *contacts, uint32_t number)
{
    Arena *arena = contacts->eq->arena;
    DormantClusters *dormant = contacts->dormant;
    const ClusterRest *rest = &dormant->rests.items[number];
    VEC_PUSH(arena, dormant->numbers, number);
    VEC_EACH (state, cluster_by_number(contacts, number)->states)
        VEC_PUSH(arena, dormant->states, *state);
    VEC_EACH (entry, rest->shown)
        VEC_PUSH(arena, dormant->shown, *entry);
    VEC_EACH (surface, rest->surfaces)
        VEC_PUSH(arena, dormant->surfaces, *surface);
}

/* While they are dormant */

void dormant_clear_derivatives(const Contacts *contacts, double *derivatives)
{
    VEC_EACH (state, contacts->dormant->states)
        derivatives[*state] = 0;
}

void dormant_show(Contacts *contacts)
{
    SlotValues shown = contacts->dormant->shown, *overwritten = &contacts->overwritten;
    double *values = contacts->eq->values;
    VEC_RESERVE(contacts->eq->arena, *overwritten, (size_t)overwritten->count + shown.count);
    VEC_EACH (entry, shown) {
        overwritten->items[overwritten->count++] = (SlotValue){entry->slot, values[entry->slot]};
        values[entry->slot] = entry->value;
    }
}

/* Waking */

static bool is_disturbed(const Contacts *contacts, uint32_t number)
{
    SlotList inputs = cluster_by_number(contacts, number)->inputs;
    const double *before = contacts->dormant->rests.items[number].inputs.items;
    for (uint32_t i = 0; i < inputs.count; i++)
        if (!(contacts->eq->values[inputs.items[i]] == before[i]))
            return true;
    return false;
}

static void wake(Contacts *contacts, ClusterRest *rest)
{
    VEC_EACH (surface, rest->surfaces)
        VEC_PUSH(contacts->eq->arena, contacts->tracked, *surface);
    rest->surfaces.count = 0;
}

void dormant_wake(Contacts *contacts, bool wakes_all)
{
    DormantClusters *dormant = contacts->dormant;
    uint32_t count = dormant->numbers.count, tracked = contacts->tracked.count;
    wakes_all |= dormant->mode != contacts->eq->mode->id;
    VEC_EACH (number, dormant->numbers)
        if (wakes_all || is_disturbed(contacts, *number))
            wake(contacts, &dormant->rests.items[*number]);
    if (contacts->tracked.count == tracked)
        return;
    dormant->numbers.count = dormant->states.count = 0;
    dormant->shown.count = dormant->surfaces.count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (dormant->rests.items[dormant->numbers.items[i]].surfaces.count > 0)
            gather(contacts, dormant->numbers.items[i]);
    surfaces_list_active(contacts);
}

/* Coming to rest */

static ClusterRest *rest_at(const Contacts *contacts, Slot slot)
{
    const Plan *plan = contacts->eq->mode->plan;
    const Cluster *cluster = plan_cluster_at(plan, slot);
    return cluster ? &contacts->dormant->rests.items[cluster - plan->clusters.items] : NULL;
}

static ClusterRest *rest_of(const Contacts *contacts, const Surface *surface)
{
    return rest_at(contacts, crossing_of(contacts->eq, surface->crossing)->function);
}

static bool stands_still(const Equations *eq, const Cluster *cluster)
{
    VEC_EACH (state, cluster->states)
        if (*state_derivative(eq, *state) != 0)
            return false;
    return true;
}

/* A surface that is tracked but not active still needs to be watched. */
static void find_candidates(Contacts *contacts)
{
    const Equations *eq = contacts->eq;
    VEC_EACH (surface, contacts->active) {
        const Cluster *cluster = crossing_cluster(eq, (*surface)->crossing);
        ClusterRest *rest = rest_of(contacts, *surface);
        if (cluster && !rest->is_candidate && cluster->is_autonomous && stands_still(eq, cluster)) {
            rest->is_candidate = true;
            rest->shown.count = 0;
        }
    }
    VEC_EACH (surface, contacts->tracked)
        if (!surface_is_active(*surface) && rest_of(contacts, *surface))
            rest_of(contacts, *surface)->is_candidate = false;
}

static void keep_shown(Contacts *contacts, Slot slot)
{
    ClusterRest *rest = rest_at(contacts, slot);
    if (rest && rest->is_candidate)
        VEC_PUSH(contacts->eq->arena, rest->shown, (SlotValue){slot, contacts->eq->values[slot]});
}

static void set_aside(Contacts *contacts, ClusterRest *rest, Surface *surface)
{
    VEC_PUSH(contacts->eq->arena, rest->surfaces, surface);
    VEC_EACH (relation, surface->relations)
        keep_shown(contacts, crossing_of(contacts->eq, relation->crossing)->function);
    surface_give_up_directions(contacts, surface);
}

/* The inputs are compared after an event, when the values are the equations' own. */
static void keep_inputs(Contacts *contacts, uint32_t number)
{
    const Equations *eq = contacts->eq;
    ClusterRest *rest = &contacts->dormant->rests.items[number];
    rest->inputs.count = 0;
    VEC_EACH (slot, cluster_by_number(contacts, number)->inputs)
        VEC_PUSH(eq->arena, rest->inputs, eq->saved[*slot]);
}

static void copy_own_values(const Contacts *contacts)
{
    const Equations *eq = contacts->eq;
    equations_copy(eq, eq->saved, eq->values);
    for (uint32_t i = contacts->overwritten.count; i-- > 0;)
        eq->saved[contacts->overwritten.items[i].slot] = contacts->overwritten.items[i].value;
}

void dormant_review(Contacts *contacts)
{
    const Equations *eq = contacts->eq;
    DormantClusters *dormant = contacts->dormant;
    if (contacts->active.count == 0 || eq->mode->plan->pivots_vary)
        return;
    dormant->mode = eq->mode->id;
    while (dormant->rests.count < eq->mode->plan->clusters.count)
        VEC_PUSH(eq->arena, dormant->rests, (ClusterRest){0});
    find_candidates(contacts);
    VEC_EACH (entry, contacts->overwritten)
        keep_shown(contacts, entry->slot);
    uint32_t count = 0;
    VEC_EACH (surface, contacts->tracked) {
        ClusterRest *rest = rest_of(contacts, *surface);
        if (rest && rest->is_candidate)
            set_aside(contacts, rest, *surface);
        else
            contacts->tracked.items[count++] = *surface;
    }
    if (count == contacts->tracked.count)
        return;
    contacts->tracked.count = count;
    copy_own_values(contacts);
    for (uint32_t number = 0; number < eq->mode->plan->clusters.count; number++)
        if (dormant->rests.items[number].is_candidate) {
            dormant->rests.items[number].is_candidate = false;
            keep_inputs(contacts, number);
            gather(contacts, number);
        }
    surfaces_list_active(contacts);
}
