/* Sliding modes, by Filippov's convex combination (Filippov, Differential Equations with
 * Discontinuous Righthand Sides, 1988).
 *
 * Let f+ be the derivatives on the side of a surface that the model shows, and f- those on the
 * other. Where both point towards the surface, the states slide along it with
 *
 *     x' = f+ + lambda (f- - f+),
 *
 * and forces.c finds the lambda between 0 and 1 that keeps g at zero. Every continuous variable is
 * shown as the same combination of its two values.
 *
 * With several sliding surfaces, a corner is one choice of side for each. Corner 0 is the one that
 * is shown. The discrete values of another corner are kept as a patch to those, which holds until
 * the next event. Up to four surfaces get all of their corners, weighted as if the sides were
 * chosen independently. More surfaces get one corner each, so their effects must simply add up.
 *
 * All this holds for each group of surfaces (groups.c) by itself. One evaluation serves the corners
 * of all groups that have the same number.
 *
 * A switch may act on the surfaces of the others, as the friction between two boxes does. Where
 * those actions add up, x' is the same for every convex combination of the corners that keeps all
 * gaps at zero.
 *
 * Not handled: switches whose actions on the surfaces multiply, for which the combination is not
 * unique. They are detected, and the run fails. */
#include "runtime/contact/groups.h"

#include "runtime/equations/pre.h"

enum {
    MOST_WITH_ALL_CORNERS = 4,
    MOST_PASSES = 16
};

typedef struct SlidingModes {
    uint64_t mode; /* the id of the mode for which the patches were made; 0 after a change */
    SlotValues patches;
    IndexList ends;         /* of each corner's patch */
    DoubleList reactions;   /* by corner and state: f there, less f in corner 0 */
    DoubleList shown, sums; /* by slot: the values in corner 0, and what the others add to them */
    DoubleList column;      /* by active surface */
} SlidingModes;

SlidingModes *sliding_new(Arena *arena)
{
    return ARENA_NEW(arena, SlidingModes);
}

void sliding_forget(Contacts *contacts)
{
    contacts->sliding->mode = 0;
}

/* Corners */

static bool has_all_corners(const SurfaceGroup *group)
{
    return group->sliding.count <= MOST_WITH_ALL_CORNERS;
}

/* Counts those that have a weight. If that is not all of them, one more is kept to test whether the
 * effects add up. It has every surface on its other side. */
static uint32_t corner_count(const SurfaceGroup *group)
{
    return has_all_corners(group) ? 1U << group->sliding.count : group->sliding.count + 1;
}

/* The corner in which only this surface is on its other side. */
static uint32_t corner_of(const SurfaceGroup *group, uint32_t surface)
{
    return has_all_corners(group) ? 1U << surface : surface + 1;
}

/* A corner that the group does not have is like corner 0. */
static bool is_on_other_side(const SurfaceGroup *group, uint32_t corner, uint32_t surface)
{
    if (has_all_corners(group))
        return corner < corner_count(group) && (corner & corner_of(group, surface));
    return corner == corner_of(group, surface) || corner == corner_count(group);
}

static double weight_of(const SurfaceGroup *group, uint32_t corner)
{
    assert(corner > 0);
    if (corner >= corner_count(group))
        return 0;
    if (!has_all_corners(group))
        return group->sliding.items[corner - 1]->force;
    double weight = 1;
    for (uint32_t i = 0; i < group->sliding.count; i++) {
        double lambda = group->sliding.items[i]->force;
        weight *= is_on_other_side(group, corner, i) ? lambda : 1 - lambda;
    }
    return weight;
}

/* Patches */

static void force_corner(Contacts *contacts, uint32_t corner)
{
    SurfaceGroups groups = groups_of(contacts);
    VEC_EACH (group, groups)
        for (uint32_t i = 0; i < group->sliding.count; i++)
            surface_force(contacts, group->sliding.items[i],
                          is_on_other_side(group, corner, i) ? -1 : 1);
}

/* Each condition is made to seem true before. */
bool iterate_without_whens(Equations *eq)
{
    const PreVariable *variables = eq->sources->pre_variables.items;
    bool has_changed = true;
    for (int pass = 0; pass < MOST_PASSES && has_changed; pass++) {
        pre_update(eq, true);
        VEC_EACH (i, eq->active->pre_variables)
            if (variables[*i].is_when_condition)
                eq->values[variables[*i].pre] = 1;
        if (!equations_evaluate(eq, AT_EVENT, eq->mode->plan->event))
            return false;
        has_changed = false;
        VEC_EACH (i, eq->active->pre_variables)
            has_changed |= !variables[*i].is_when_condition && pre_differs(eq, &variables[*i]);
    }
    return true;
}

static bool add_patch(Contacts *contacts, uint32_t corner)
{
    Equations *eq = contacts->eq;
    SlidingModes *sliding = contacts->sliding;
    trial_begin(eq);
    /* All slots are compared below, but a trial keeps only those that are present. */
    double *own = sensitivities_of(eq)->kept.items;
    copy_doubles(own, eq->values, eq->slot_count);
    force_corner(contacts, corner);
    bool is_valid = iterate_without_whens(eq);
    for (Slot slot = 0; slot < eq->slot_count; slot++)
        if (eq->values[slot] != own[slot])
            VEC_PUSH(eq->arena, sliding->patches, (SlotValue){slot, eq->values[slot]});
    VEC_PUSH(eq->arena, sliding->ends, sliding->patches.count);
    force_corner(contacts, 0);
    trial_end(eq);
    return is_valid;
}

static bool make_patches(Contacts *contacts)
{
    const Equations *eq = contacts->eq;
    SlidingModes *sliding = contacts->sliding;
    SurfaceGroups groups = groups_of(contacts);
    uint32_t corners = 0;
    VEC_EACH (group, groups)
        if (corner_count(group) + !has_all_corners(group) > corners)
            corners = corner_count(group) + !has_all_corners(group);
    sliding->patches.count = sliding->ends.count = 0;
    VEC_PUSH(eq->arena, sliding->ends, 0);
    for (uint32_t corner = 1; corner < corners; corner++)
        if (!add_patch(contacts, corner))
            return false;
    sliding->mode = eq->mode->id;
    return true;
}

/* Exchanges a corner's patch with the values, so that a second call undoes the first. */
static void swap_patch(Contacts *contacts, uint32_t corner)
{
    SlidingModes *sliding = contacts->sliding;
    double *values = contacts->eq->values;
    for (uint32_t i = sliding->ends.items[corner - 1]; i < sliding->ends.items[corner]; i++) {
        SlotValue *entry = &sliding->patches.items[i];
        double own = values[entry->slot];
        values[entry->slot] = entry->value;
        entry->value = own;
    }
}

/* The derivatives */

static double *reaction_of(const Contacts *contacts, uint32_t corner)
{
    return contacts->sliding->reactions.items + (size_t)corner * contacts->eq->mode->state_count;
}

static bool measure_corner(Contacts *contacts, uint32_t corner)
{
    Equations *eq = contacts->eq;
    const double *free_derivatives = sensitivities_of(eq)->free_derivatives;
    double *reaction = reaction_of(contacts, corner);
    swap_patch(contacts, corner);
    bool is_valid = equations_derivatives(eq, reaction);
    swap_patch(contacts, corner);
    for (uint32_t i = 0; i < eq->mode->state_count; i++)
        reaction[i] -= free_derivatives[i];
    return is_valid;
}

bool sliding_measure(Contacts *contacts)
{
    const Equations *eq = contacts->eq;
    SlidingModes *sliding = contacts->sliding;
    uint32_t states = eq->mode->state_count;
    if (sliding->mode != eq->mode->id && !make_patches(contacts))
        return false;
    doubles_clear(eq->arena, &sliding->reactions, sliding->ends.count * states);
    for (uint32_t corner = 1; corner < sliding->ends.count; corner++)
        if (!measure_corner(contacts, corner))
            return false;
    SurfaceGroups groups = groups_of(contacts);
    VEC_EACH (group, groups)
        for (uint32_t i = 0; i < group->sliding.count; i++) {
            Surface *surface = group->sliding.items[i];
            const double *reaction = reaction_of(contacts, corner_of(group, i));
            surface_clear_directions(contacts, surface);
            VEC_EACH (state, group->states)
                surface->reaction.items[*state] = reaction[*state];
        }
    return true;
}

void sliding_add_reactions(Contacts *contacts, double *derivatives)
{
    SurfaceGroups groups = groups_of(contacts);
    VEC_EACH (group, groups)
        for (uint32_t corner = 1; corner < corner_count(group); corner++) {
            double weight = weight_of(group, corner);
            const double *reaction = reaction_of(contacts, corner);
            VEC_EACH (state, group->states)
                derivatives[*state] += weight * reaction[*state];
        }
}

/* All other variables */

static bool begin_sums(Contacts *contacts, FunctionId function)
{
    Equations *eq = contacts->eq;
    SlidingModes *sliding = contacts->sliding;
    doubles_clear(eq->arena, &sliding->shown, eq->slot_count);
    doubles_clear(eq->arena, &sliding->sums, eq->slot_count);
    bool is_valid = equations_evaluate(eq, AT_SOLUTION, function);
    copy_doubles(sliding->shown.items, eq->values, eq->slot_count);
    return is_valid;
}

/* Each group must have its weight. */
static bool add_corner(Contacts *contacts, FunctionId function, uint32_t corner)
{
    Equations *eq = contacts->eq;
    SlidingModes *sliding = contacts->sliding;
    swap_patch(contacts, corner);
    bool is_valid = equations_evaluate(eq, AT_TRIAL, function);
    for (Slot slot = 0; slot < eq->slot_count; slot++) {
        double change = eq->values[slot] - sliding->shown.items[slot];
        const SurfaceGroup *group = change != 0 ? group_at(contacts, slot) : NULL;
        if (group)
            sliding->sums.items[slot] += group->weight * change;
    }
    swap_patch(contacts, corner);
    if (is_valid)
        copy_doubles(eq->values, sliding->shown.items, eq->slot_count);
    return is_valid;
}

/* The zero-crossing functions stay with the side that is shown, as their relations do. */
static void keep_continuous_sums(const Contacts *contacts)
{
    const Equations *eq = contacts->eq;
    double *sums = contacts->sliding->sums.items;
    VEC_EACH (crossing, eq->active->crossings)
        sums[crossing_of(eq, *crossing)->function] = 0;
    for (Slot slot = 0; slot < eq->slot_count; slot++)
        if (sums[slot] != 0 &&
            (slot >= eq->mode->plan->ir->slot_count || isnan(sums[slot]) ||
             equations_variable(eq, slot)->variability != VARIABILITY_CONTINUOUS))
            sums[slot] = 0;
}

bool sliding_evaluate(Contacts *contacts, FunctionId function)
{
    Equations *eq = contacts->eq;
    const SlidingModes *sliding = contacts->sliding;
    if (sliding->ends.count < 2)
        return equations_evaluate(eq, AT_SOLUTION, function);
    if (!begin_sums(contacts, function))
        return false;
    SurfaceGroups groups = groups_of(contacts);
    for (uint32_t corner = 1; corner < sliding->ends.count; corner++) {
        VEC_EACH (group, groups)
            group->weight = weight_of(group, corner);
        if (!add_corner(contacts, function, corner))
            return false;
    }
    keep_continuous_sums(contacts);
    for (Slot slot = 0; slot < eq->slot_count; slot++)
        if (sliding->sums.items[slot] != 0)
            show_instead(contacts, slot, eq->values[slot] + sliding->sums.items[slot]);
    return true;
}

/* Coupling */

/* A corner must act on each sliding surface as the sum of its single switches does. */
static bool check_corner(Contacts *contacts, uint32_t corner, const Surface **coupled)
{
    Equations *eq = contacts->eq;
    SlidingModes *sliding = contacts->sliding;
    double **work = sensitivities_of(eq)->work, *excess = work[1];
    copy_doubles(excess, reaction_of(contacts, corner), eq->mode->state_count);
    SurfaceGroups groups = groups_of(contacts);
    VEC_EACH (group, groups)
        for (uint32_t i = 0; i < group->sliding.count; i++)
            if (is_on_other_side(group, corner, i))
                surface_add(eq, group->sliding.items[i], excess, -1,
                            group->sliding.items[i]->reaction);
    doubles_clear(eq->arena, &sliding->column, contacts->active.count);
    if (!forces_column(contacts, excess, work[0], sliding->column.items))
        return false;
    for (uint32_t i = 0; i < contacts->active.count; i++) {
        const Surface *surface = contacts->active.items[i];
        if (surface->is_switching &&
            fabs(sliding->column.items[i]) > NEGLIGIBLE * fabs(surface->delassus))
            *coupled = surface;
    }
    return true;
}

/* Switching all surfaces at once must do to each variable what switching them singly adds up to. */
static bool check_sums(Contacts *contacts, const Surface **coupled)
{
    const Equations *eq = contacts->eq;
    const SlidingModes *sliding = contacts->sliding;
    FunctionId outputs = eq->mode->plan->outputs;
    if (!begin_sums(contacts, outputs))
        return false;
    SurfaceGroups groups = groups_of(contacts);
    for (uint32_t corner = 1; corner < sliding->ends.count; corner++) {
        VEC_EACH (group, groups)
            group->weight = has_all_corners(group)
                                ? 0
                                : (corner < corner_count(group)) - (corner == corner_count(group));
        if (!add_corner(contacts, outputs, corner))
            return false;
    }
    keep_continuous_sums(contacts);
    for (Slot slot = 0; slot < eq->slot_count; slot++)
        if (fabs(sliding->sums.items[slot]) > NEGLIGIBLE * (1 + fabs(eq->values[slot])))
            *coupled = VEC_LAST(group_at(contacts, slot)->sliding);
    return true;
}

bool sliding_find_coupling(Contacts *contacts, const Surface **coupled)
{
    const SlidingModes *sliding = contacts->sliding;
    *coupled = NULL;
    if (contacts->active.count == 0 || sliding->ends.count <= 2)
        return true;
    for (uint32_t corner = 1; corner < sliding->ends.count; corner++)
        if (!check_corner(contacts, corner, coupled))
            return false;
    SurfaceGroups groups = groups_of(contacts);
    VEC_EACH (group, groups)
        if (!has_all_corners(group))
            return check_sums(contacts, coupled);
    return true;
}
