/* Inelastic collapse: infinitely many impacts among several bodies in no time.
 *
 * A plate that falls on a tall stack passes its speed down and up again, and each impact takes a
 * share of it. In a tall enough stack that never ends (Bernu and Mazighi, 1990). Its limit is one
 * joint impact, whose impulses p solve the complementarity problem
 *
 *     w = v + D p,   p >= 0,   w >= 0,
 *
 * with w_i = 0 wherever the impacts do not end. Here v and w are the velocities g' before and
 * after, and D is the Delassus matrix of all the surfaces that touch.
 *
 * An impact at surface i adds -(1 + e_i) w_i / D_ii to p_i. Repeating that for each surface with
 * w_i < 0 is a relaxation method for the problem, and it is also just what the model's impacts
 * would go on to do. So a body that would have flown off after finitely many still does. */
#include "runtime/contact/surface.h"

#include "runtime/equations/failure.h"

enum {
    /* The model's own impact law is run for so many impacts in a row at which a surface touches. */
    MOST_IMPACTS = 8,

    /* Momentum spreads through n bodies by diffusion, in a multiple of n^2 sweeps. */
    SWEEPS_PER_SQUARE = 10000
};

/* Lets a surface that touches rest for the moment. Is false if the run has ended. */
static bool include_if_touching(Contacts *contacts, Surface *surface)
{
    bool is_forced_by_another =
        crossing_state(contacts, surface->crossing)->forced && surface->phase < SURFACE_LEAVING;
    surface->impacts = 0;
    if (surface->is_switching || surface_is_active(surface) || is_forced_by_another ||
        !(fabs(surface_gap(contacts, surface)) <= surface->resolution))
        return true;
    surface->gap = surface_gap(contacts, surface);
    surface->velocity =
        surface_entry(contacts, surface, sensitivities_of(contacts->eq)->velocities);
    if (!resting_examine(contacts, surface))
        return false;
    if (surface->impact == IMPACT_DAMPED)
        surface_enter(contacts, surface, SURFACE_RESTING);
    return true;
}

/* Each array goes by active surface. */
typedef struct {
    SurfaceList surfaces;
    double *delassus; /* by columns */
    double *velocities, *impulses;
    double time_scale; /* an approach that stays within the resolution for so long has ended */
} JointImpact;

/* Tells whether any surface was hit. */
static bool sweep(JointImpact *joint)
{
    uint32_t count = joint->surfaces.count;
    bool has_hit = false;
    for (uint32_t j = 0; j < count; j++) {
        const Surface *surface = joint->surfaces.items[j];
        double *column = joint->delassus + (size_t)j * count;
        if (surface->is_switching || surface->impact != IMPACT_DAMPED ||
            !(-joint->velocities[j] * joint->time_scale > surface->resolution))
            continue;
        double impulse = -(1 + surface->restitution) * joint->velocities[j] / column[j];
        joint->impulses[j] += impulse;
        doubles_add(joint->velocities, impulse, (DoubleList){column, count, count});
        has_hit = true;
    }
    return has_hit;
}

static bool measure(Contacts *contacts, JointImpact *joint)
{
    if (!forces_solve(contacts))
        return false;
    for (uint32_t j = 0; j < joint->surfaces.count; j++) {
        Surface *surface = joint->surfaces.items[j];
        joint->velocities[j] = surface->velocity;
        if (!forces_column(contacts, surface->reaction.items, surface->displacement.items,
                           joint->delassus + (size_t)j * joint->surfaces.count))
            return false;
    }
    return true;
}

/* Is false if the run has ended. */
static bool hit_jointly(Contacts *contacts, Arena *arena, uint32_t cause)
{
    size_t count = contacts->active.count;
    JointImpact joint = {contacts->active, ARENA_ARRAY(arena, double, count *count),
                         ARENA_ARRAY(arena, double, count), ARENA_ARRAY(arena, double, count),
                         motion_time_scale(contacts->eq)};
    if (!measure(contacts, &joint))
        return fail_after_evaluation(contacts->eq);
    for (size_t sweeps = 0; sweep(&joint); sweeps++)
        if (sweeps > SWEEPS_PER_SQUARE * count * count)
            return fail_at_impacts(contacts, cause, IMPACT_NONE);
    forces_close_gaps(contacts);
    for (size_t j = 0; j < count; j++)
        move_states(contacts->eq, joint.impulses[j], joint.surfaces.items[j]->reaction.items);
    return true;
}

/* The rounds that follow release the surfaces that part, or that would have to pull. */
RoundResult collapse_review(Contacts *contacts, const Surface *cause)
{
    if (cause->impacts < MOST_IMPACTS)
        return ROUND_UNCHANGED;
    VEC_EACH (crossing, contacts->eq->active->crossings)
        if (contacts->by_crossing[*crossing] &&
            !include_if_touching(contacts, contacts->by_crossing[*crossing]))
            return ROUND_FAILED;
    if (contacts->active.count == 0)
        return ROUND_CHANGED;
    Arena *arena = arena_new(contacts->eq->arena);
    bool goes_on = hit_jointly(contacts, arena, cause->crossing);
    arena_free(arena);
    return goes_on ? ROUND_CHANGED : ROUND_FAILED;
}
