/* Reuses the directions of the contact forces from one point to the next.
 *
 * Measuring one contact costs several evaluations of the whole model, so many would be slow. But
 * most lie on flat floors, where their directions never change. A trial impact on many contacts at
 * once tells whether that is so, provided that it was the sum of the single impacts when those were
 * last measured.
 *
 * Impacts that change the same state do not add up. So the contacts are coloured, such that those
 * of one colour share no state, and each colour has a trial. A stack needs two colours. */
#include "runtime/contact/surface.h"

typedef struct {
    SurfaceList contacts;
    DoubleList sum;    /* of their single impacts */
    DoubleList impact; /* what try_joint_impact gave when they were measured */
} ContactColour;

typedef struct DirectionCache {
    uint64_t mode; /* in which the directions were found reusable; else 0 */
    VEC(ContactColour) colours;
    uint32_t used; /* the other colours only keep their memory */
    DoubleList latest;
} DirectionCache;

DirectionCache *reuse_new(Arena *arena)
{
    return ARENA_NEW(arena, DirectionCache);
}

void reuse_forget(Contacts *contacts)
{
    contacts->cache->mode = 0;
}

/* Gives the jumps of the states, and then what the sum of the reactions does to each surface. */
static bool try_joint_impact(Contacts *contacts, SurfaceList hit, DoubleList *result)
{
    Equations *eq = contacts->eq;
    Sensitivities *sensitivities = sensitivities_of(eq);
    uint32_t states = eq->mode->state_count;
    double *move = memset(sensitivities->work[0], 0, states * sizeof(double));
    double *reaction = memset(sensitivities->work[1], 0, states * sizeof(double));
    doubles_clear(eq->arena, result, states + contacts->active.count);
    VEC_EACH (each, hit) {
        const Surface *contact = *each;
        surface_add(eq, contact, move, -contact->gap, contact->displacement);
        surface_add(eq, contact, move, -contact->velocity - contact->probe_speed,
                    contact->reaction);
        surface_add(eq, contact, reaction, contact->probe_speed, contact->reaction);
    }
    trial_begin(eq);
    move_states(eq, 1, move);
    bool is_valid = impact_try(contacts, hit, result->items);
    trial_end(eq);
    return is_valid &&
           forces_column(contacts, reaction, sensitivities->work[2], result->items + states);
}

static bool agree(const double *a, const double *b, uint32_t count, double share)
{
    double allowed = share * largest_magnitude(a, count);
    for (uint32_t i = 0; i < count; i++)
        if (!(fabs(a[i] - b[i]) <= allowed))
            return false;
    return true;
}

bool reuse_is_possible(Contacts *contacts)
{
    DirectionCache *cache = contacts->cache;
    uint32_t states = contacts->eq->mode->state_count;
    if (cache->mode != contacts->eq->mode->id)
        return false;
    for (uint32_t i = 0; i < cache->used; i++) {
        const ContactColour *colour = &cache->colours.items[i];
        if (!try_joint_impact(contacts, colour->contacts, &cache->latest))
            return false;
        const double *cached = colour->impact.items, *latest = cache->latest.items;
        if (!agree(cached, latest, states, NEGLIGIBLE) ||
            !agree(cached + states, latest + states, contacts->active.count, NEGLIGIBLE))
            return false;
    }
    return true;
}

/* Colouring */

static bool shares_a_state(const Equations *eq, const Surface *contact, DoubleList others)
{
    VEC_EACH (i, crossing_states(eq, contact->crossing))
        if (contact->reaction.items[*i] != 0 && others.items[*i] != 0)
            return true;
    return false;
}

static ContactColour *colour_for(Contacts *contacts, const Surface *contact)
{
    const Equations *eq = contacts->eq;
    DirectionCache *cache = contacts->cache;
    for (uint32_t i = 0; i < cache->used; i++)
        if (!shares_a_state(eq, contact, cache->colours.items[i].sum))
            return &cache->colours.items[i];
    if (cache->used == cache->colours.count)
        VEC_PUSH(eq->arena, cache->colours, (ContactColour){0});
    ContactColour *colour = &cache->colours.items[cache->used++];
    colour->contacts.count = 0;
    doubles_clear(eq->arena, &colour->sum, eq->mode->state_count);
    return colour;
}

void reuse_prepare(Contacts *contacts)
{
    DirectionCache *cache = contacts->cache;
    cache->mode = cache->used = 0;
    VEC_EACH (each, contacts->active) {
        Surface *contact = *each;
        if (contact->is_switching || contact->impact != IMPACT_DAMPED)
            return;
        ContactColour *colour = colour_for(contacts, contact);
        VEC_PUSH(contacts->eq->arena, colour->contacts, contact);
        surface_add(contacts->eq, contact, colour->sum.items,
                    (1 + contact->restitution) * contact->probe_speed, contact->reaction);
    }
    if (cache->used == contacts->active.count)
        return; /* nothing would be saved */
    for (uint32_t i = 0; i < cache->used; i++) {
        ContactColour *colour = &cache->colours.items[i];
        if (!try_joint_impact(contacts, colour->contacts, &colour->impact) ||
            !agree(colour->sum.items, colour->impact.items, colour->sum.count, TRIAL_ERROR))
            return;
    }
    cache->mode = contacts->eq->mode->id;
}
