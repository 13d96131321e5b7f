/* Sticking on a branch that the model has for the surface itself, as in
 *
 *     friction = if v > 0 then 2 elseif v < 0 then -2 else max(-3, min(3, pull))
 *
 * The exact solution takes the last branch as it reaches v = 0, and stays there for as long as that
 * branch gives g' = 0. A located event lies just beyond the surface, so it would skip the branch.
 * Therefore the branch is tried whenever the surface is reached. If it holds the states, they are
 * put on the surface, and its relations are forced to their values for z = 0.
 *
 * One of the two sides may itself give g' = 0 while the other leads back to it, as in a peak
 * detector:
 *
 *     der(peak) = if x > peak then max(0, der(x)) else 0
 *
 * The exact solution stays on that side, but the integrator's errors make the relation chatter.
 * Once it does, the model sticks with that side as its branch.
 *
 * No reaction is needed. The reserve of such a surface tells whether g' is still zero. Watching g
 * instead would find the release late, since g leaves zero only with the square of the time. */
#include "runtime/contact/surface.h"

/* Whether the model has such a branch */

/* At z = 0 a relation keeps the value that it has on one side. There is a third branch if two
 * relations differ in that side. `sign` is that of the one function where the other is positive. */
static bool differ_at_zero(const Equations *eq, uint32_t own, uint32_t other, double sign)
{
    return (crossing_of(eq, own)->is_strict == crossing_of(eq, other)->is_strict) == (sign < 0);
}

static bool has_own_branch(const Contacts *contacts, const Surface *surface)
{
    VEC_EACH (relation, surface->relations)
        if (differ_at_zero(contacts->eq, surface->crossing, relation->crossing, relation->sign))
            return true;
    return false;
}

/* This guesses the same from the values alone, so that other models need compile no derivatives. */
static bool may_have_own_branch(const Contacts *contacts, uint32_t crossing)
{
    const Equations *eq = contacts->eq;
    const CrossingState *own = crossing_state(contacts, crossing);
    VEC_EACH (other, eq->active->crossings) {
        const CrossingState *state = crossing_state(contacts, *other);
        double z = state->is_due ? state->z : crossing_value(eq, *other);
        if ((state->is_due || flight_begins_at(own, z)) && relation_is_free(contacts, *other) &&
            differ_at_zero(eq, crossing, *other, copysign(1, z) * own->z))
            return true;
    }
    return false;
}

/* Trying it */

/* Gives the derivative of g along a direction of the states, with the relations as they are where g
 * has this sign; or NaN. Without a direction it gives g', and leaves x' in the sensitivities'
 * `derivatives`. */
static double derivative_on_branch(Contacts *contacts, const Surface *surface, double sign,
                                   const double *direction)
{
    Equations *eq = contacts->eq;
    Sensitivities *sensitivities = sensitivities_of(eq);
    bool was_muted = eq->is_muted;
    sliding_forget(contacts);
    equations_copy(eq, eq->saved, eq->values);
    eq->is_muted = true;
    surface_force(contacts, surface, sign);
    bool is_valid =
        iterate_without_whens(eq) &&
        (direction ? differentiate_crossings(eq, 0, direction, sensitivities->velocities)
                   : forces_find_velocities(contacts)) &&
        !isnan(surface_gap(contacts, surface));
    eq->is_muted = was_muted;
    equations_copy(eq, eq->values, eq->saved);
    sliding_forget(contacts);
    return is_valid ? surface_entry(contacts, surface, sensitivities->velocities) : NAN;
}

static double velocity_on_branch(Contacts *contacts, const Surface *surface, double sign)
{
    return derivative_on_branch(contacts, surface, sign, NULL);
}

/* Sets the reaction to the direction in which a side differs from the branch, and `delassus` to
 * what that does to g'. Of the two sides it takes the one that differs more. Gives g' on the
 * branch. A side is measured by its own g, since that of a conducting diode is tiny beside that of
 * a blocking one, although it is far from holding the states. */
static double compare_with_sides(Contacts *contacts, Surface *surface)
{
    const Equations *eq = contacts->eq;
    const double *derivatives = sensitivities_of(contacts->eq)->derivatives;
    double own = velocity_on_branch(contacts, surface, surface->branch);
    doubles_clear(eq->arena, &surface->reaction, eq->mode->state_count);
    copy_doubles(surface->reaction.items, derivatives, eq->mode->state_count);
    double below = velocity_on_branch(contacts, surface, -1);
    double side = velocity_on_branch(contacts, surface, 1);
    if (isnan(side) || fabs(below - own) > fabs(side - own))
        side = velocity_on_branch(contacts, surface, -1);
    for (uint32_t i = 0; i < surface->reaction.count; i++)
        surface->reaction.items[i] = derivatives[i] - surface->reaction.items[i];
    surface->delassus =
        surface->branch == 0
            ? side - own
            : derivative_on_branch(contacts, surface, surface->branch, surface->reaction.items);
    return own;
}

/* On a side, the model's equations hold whatever g is, so the states stay as they are. */
static void put_on_surface(Contacts *contacts, Surface *surface)
{
    if (surface->branch != 0)
        return;
    if (fabs(surface->delassus) > 0)
        move_states(contacts->eq, -surface->gap / surface->delassus, surface->reaction.items);
    surface->gap = 0;
}

static bool holds(const Surface *surface, double velocity)
{
    return fabs(velocity) < NEGLIGIBLE * fabs(surface->delassus);
}

/* The last test asks of a side that the other one leads back to it. */
static bool sticks_on(Contacts *contacts, Surface *surface, double branch)
{
    surface->branch = branch;
    surface->gap = surface_gap(contacts, surface);
    bool sticks =
        holds(surface, compare_with_sides(contacts, surface)) && branch * surface->delassus >= 0;
    if (sticks)
        put_on_surface(contacts, surface);
    surface_enter(contacts, surface, sticks ? SURFACE_STUCK : surface->phase);
    return sticks;
}

bool sticking_begins(Contacts *contacts, Surface *surface)
{
    return has_own_branch(contacts, surface) && sticks_on(contacts, surface, 0);
}

/* A model that has stopped the motion by itself, with a discrete mode, is left alone. */
bool sticking_try(Contacts *contacts, uint32_t crossing, double rebound)
{
    if (fabs(rebound) < NEGLIGIBLE || isnan(crossing_value(contacts->eq, crossing)) ||
        !may_have_own_branch(contacts, crossing))
        return false;
    Surface *surface = sliding_open(contacts, crossing);
    if (!surface)
        return false;
    surface_enter(contacts, surface, SURFACE_LEAVING);
    if (sticking_begins(contacts, surface))
        return true;
    surface_enter(contacts, surface, SURFACE_UNTRACKED);
    return false;
}

bool sticking_try_sides(Contacts *contacts, uint32_t crossing)
{
    Surface *surface = sliding_open(contacts, crossing);
    if (!surface)
        return false;
    surface_enter(contacts, surface, SURFACE_LEAVING);
    if (sticks_on(contacts, surface, 1) || sticks_on(contacts, surface, -1))
        return true;
    surface_enter(contacts, surface, SURFACE_UNTRACKED);
    return false;
}

/* While it sticks */

/* It turns negative at twice the velocity that holds, so the event is sure to find that it does
 * not.
 */
double sticking_reserve(const Surface *surface)
{
    double excess = fabs(surface->velocity / (2 * NEGLIGIBLE * surface->delassus));
    return surface->resolution * greater(-1, 1 - excess);
}

/* The integrator lets g drift, which the branch may feel. So it is tried once more at g = 0. If
 * it lets go, the model changes at once to the side that it leads to. */
RoundResult sticking_review(Contacts *contacts, Surface *surface)
{
    const Sensitivities *sensitivities = sensitivities_of(contacts->eq);
    double gap = surface_gap(contacts, surface);
    if (!(fabs(gap - surface->gap) <= surface->resolution))
        return change_to(contacts, surface, SURFACE_UNTRACKED);
    if (holds(surface, surface_entry(contacts, surface, sensitivities->velocities)))
        return ROUND_UNCHANGED;
    surface->gap = gap;
    compare_with_sides(contacts, surface);
    put_on_surface(contacts, surface);
    double velocity = velocity_on_branch(contacts, surface, surface->branch);
    if (holds(surface, velocity))
        return change_to(contacts, surface, SURFACE_STUCK);
    if (velocity < 0)
        surface->side = -surface->side;
    surface->order = 1;
    flight_launch(contacts, surface, SURFACE_LEAVING);
    return ROUND_CHANGED;
}
