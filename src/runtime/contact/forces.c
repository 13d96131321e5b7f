/* The contact forces of the active surfaces, and the projection that keeps the states on them.
 *
 * Active surface i has a gap g_i(t, x), which must stay 0, and a reaction direction d_i(t, x). For
 * a resting contact that direction comes from the model's own impact law (impact.c). For a sliding
 * mode it is the difference between f on the two sides (filippov.c). The states then obey
 *
 *     x' = f(t, x) + sum_j lambda_j d_j.
 *
 * The order of a surface is the first derivative of g that its reaction changes: 2 for a body on a
 * floor, and mostly 1 for a relay. Asking that this derivative is zero for every active surface
 * gives
 *
 *     D lambda = -a,
 *
 * where a_i is that derivative without any reaction, and D_ij is its change for a unit of lambda_j.
 * D is the Delassus matrix of contact mechanics. Each of its blocks (groups.c) is factored with
 * complete pivoting, so a contact that only repeats what the others do, like the fourth leg of a
 * table, gets no force. Sliding surfaces that repeat each other, as around a ring of bodies that
 * stick, all keep a part: of the many solutions, a small shift of the diagonal picks the nearest to
 * their last shares.
 *
 * These forces keep g at zero only up to the integrator's errors. So each point of the solution is
 * projected onto the surfaces by a simplified Newton iteration with the same matrix: first along
 * the displacements until g = 0, and then along the reactions until g' = 0 (Hairer and Wanner,
 * Solving Ordinary Differential Equations II, section VII.2).
 *
 * The bounds of lambda count only at events, where active_set.c releases what would exceed them. */
#include "runtime/contact/groups.h"

#include "numerics/linear/complementarity.h"

enum {
    MOST_CORRECTIONS = 8,
    SHIFTED_REFINEMENTS = 3, /* each leaves about the shift times the error before it */
};

/* A pivot below this share of a surface's own diagonal entry marks a redundant constraint. */
static const double REDUNDANT = 1e-7;

typedef struct ContactForces {
    DoubleList column, amounts;                /* by active surface */
    DoubleList constants, solution, residuals; /* by surface of one group */
} ContactForces;

ContactForces *forces_new(Arena *arena)
{
    return ARENA_NEW(arena, ContactForces);
}

/* The Delassus matrix */

static bool has_second_order(const Contacts *contacts)
{
    VEC_EACH (surface, contacts->active)
        if ((*surface)->order == 2)
            return true;
    return false;
}

/* Fills in (dg/dx) direction for the active surfaces of one order. */
static bool fill_column(Contacts *contacts, uint32_t order, const double *direction, double *column)
{
    SurfaceList active = contacts->active;
    double *changes = sensitivities_of(contacts->eq)->changes;
    bool is_measured = false;
    for (uint32_t i = 0; i < active.count; i++) {
        if (active.items[i]->order != order)
            continue;
        if (!is_measured && !differentiate_crossings(contacts->eq, 0, direction, changes))
            return false;
        is_measured = true;
        column[i] = surface_entry(contacts, active.items[i], changes);
    }
    return true;
}

/* A reaction d changes g' by (dg/dx) d. Where that is zero, it changes g'' by (dg/dx) (df/dx) d. */
bool forces_column(Contacts *contacts, const double *reaction, double *displacement, double *column)
{
    return fill_column(contacts, 1, reaction, column) &&
           (!has_second_order(contacts) ||
            (differentiate_derivatives(contacts->eq, reaction, displacement) &&
             fill_column(contacts, 2, displacement, column)));
}

static double row_scale(const Surface *surface)
{
    return surface->delassus != 0 ? 1 / fabs(surface->delassus) : 1;
}

static Surface *member_of(const Contacts *contacts, const SurfaceGroup *group, uint32_t member)
{
    return contacts->active.items[group->places.items[member]];
}

static double *matrix_column(const SurfaceGroup *group, uint32_t column)
{
    return group->matrix.items + (size_t)column * group->places.count;
}

/* Measures column k of every block that has one. */
static bool measure_columns(Contacts *contacts, SurfaceGroups groups, uint32_t k)
{
    Equations *eq = contacts->eq;
    double **work = sensitivities_of(eq)->work, *column = contacts->forces->column.items;
    double *reaction = memset(work[0], 0, eq->mode->state_count * sizeof(double));
    double *displacement = memset(work[1], 0, eq->mode->state_count * sizeof(double));
    VEC_EACH (group, groups)
        if (k < group->places.count)
            surface_add(eq, member_of(contacts, group, k), reaction, 1,
                        member_of(contacts, group, k)->reaction);
    if (!forces_column(contacts, reaction, displacement, column))
        return false;
    VEC_EACH (group, groups) {
        if (k >= group->places.count)
            continue;
        Surface *surface = member_of(contacts, group, k);
        surface->delassus = column[group->places.items[k]];
        VEC_EACH (i, group->states)
            surface->displacement.items[*i] = displacement[*i];
        for (uint32_t i = 0; i < group->places.count; i++)
            matrix_column(group, k)[i] = column[group->places.items[i]];
    }
    return true;
}

static void factor_with_shift(const Contacts *contacts, SurfaceGroup *group, double shift)
{
    uint32_t count = group->places.count;
    if (count > group->capacity) {
        group->capacity = 2 * count;
        group->factors = dense_new(contacts->eq->arena, group->capacity);
    }
    group->factors.size = count;
    group->is_shifted = shift > 0;
    copy_doubles(group->factors.entries, group->matrix.items, group->matrix.count);
    for (uint32_t i = 0; i < count; i++)
        if (member_of(contacts, group, i)->order == 1)
            dense_column(&group->factors, i)[i] += shift;
    dense_factor_rank_deficient(&group->factors, REDUNDANT);
}

static void factor_block(const Contacts *contacts, SurfaceGroup *group)
{
    for (uint32_t j = 0; j < group->places.count; j++)
        for (uint32_t i = 0; i < group->places.count; i++)
            matrix_column(group, j)[i] *= row_scale(member_of(contacts, group, i));
    factor_with_shift(contacts, group, 0);
    if (group->factors.rank < group->places.count && group->sliding.count > 1)
        factor_with_shift(contacts, group, 10 * REDUNDANT);
}

static bool factor_delassus(Contacts *contacts)
{
    ContactForces *forces = contacts->forces;
    Arena *arena = contacts->eq->arena;
    SurfaceGroups groups = groups_of(contacts);
    DoubleList *lists[] = {&forces->column, &forces->amounts, &forces->constants, &forces->solution,
                           &forces->residuals};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        doubles_clear(arena, lists[i], contacts->active.count);
    uint32_t largest = 0;
    VEC_EACH (group, groups) {
        doubles_clear(arena, &group->matrix, group->places.count * group->places.count);
        largest = group->places.count > largest ? group->places.count : largest;
    }
    for (uint32_t k = 0; k < largest; k++)
        if (!measure_columns(contacts, groups, k))
            return false;
    VEC_EACH (group, groups)
        factor_block(contacts, group);
    return true;
}

/* One step of iterative refinement. */
static void refine(ContactForces *forces, const SurfaceGroup *group)
{
    uint32_t count = group->places.count;
    double *residuals = forces->residuals.items;
    for (uint32_t i = 0; i < count; i++)
        residuals[i] = 0 - forces->constants.items[i];
    for (uint32_t j = 0; j < count; j++)
        doubles_add(residuals, -forces->solution.items[j],
                    (DoubleList){matrix_column(group, j), count, count});
    dense_solve(&group->factors, residuals);
    doubles_add(forces->solution.items, 1, (DoubleList){residuals, count, count});
}

/* Solves D y = -b for one block, where b_i is the derivative of g_i that lies `below` orders under
 * its order. It leaves b in `constants` and y in `solution`. */
static void solve_block(const Contacts *contacts, const SurfaceGroup *group, uint32_t below)
{
    ContactForces *forces = contacts->forces;
    for (uint32_t i = 0; i < group->places.count; i++) {
        const Surface *surface = member_of(contacts, group, i);
        double derivatives[] = {surface->gap, surface->velocity, surface->acceleration};
        forces->constants.items[i] =
            below <= surface->order ? derivatives[surface->order - below] * row_scale(surface) : 0;
        forces->solution.items[i] =
            below == 0 && group->is_shifted && surface->order == 1 ? surface->last_share : 0;
    }
    for (int i = 0; i < (group->is_shifted ? SHIFTED_REFINEMENTS : 1); i++)
        refine(forces, group);
}

/* Does so for all blocks, and gives y by active surface. */
static const double *solve_delassus(Contacts *contacts, uint32_t below)
{
    ContactForces *forces = contacts->forces;
    SurfaceGroups groups = groups_of(contacts);
    VEC_EACH (group, groups) {
        solve_block(contacts, group, below);
        for (uint32_t i = 0; i < group->places.count; i++)
            forces->amounts.items[group->places.items[i]] = forces->solution.items[i];
    }
    return forces->amounts.items;
}

/* The forces */

static bool measure_velocities(Contacts *contacts)
{
    Equations *eq = contacts->eq;
    Sensitivities *sensitivities = sensitivities_of(eq);
    if (!equations_derivatives(eq, sensitivities->free_derivatives) ||
        !differentiate_crossings(eq, 1, sensitivities->free_derivatives, sensitivities->velocities))
        return false;
    VEC_EACH (surface, contacts->active) {
        (*surface)->gap = surface_gap(contacts, *surface);
        (*surface)->velocity = surface_entry(contacts, *surface, sensitivities->velocities);
    }
    return true;
}

static bool measure_directions(Contacts *contacts)
{
    if (!sliding_measure(contacts))
        return false;
    VEC_EACH (surface, contacts->active)
        if (!(*surface)->is_switching && !impact_measure(contacts, *surface))
            return false;
    reuse_prepare(contacts);
    return factor_delassus(contacts);
}

static bool measure_accelerations(Contacts *contacts)
{
    Sensitivities *sensitivities = sensitivities_of(contacts->eq);
    if (has_second_order(contacts) &&
        !crossing_accelerations(contacts->eq, sensitivities->free_derivatives,
                                sensitivities->accelerations))
        return false;
    VEC_EACH (surface, contacts->active)
        (*surface)->acceleration = surface_entry(contacts, *surface, sensitivities->accelerations);
    return true;
}

static bool add_reactions(Contacts *contacts)
{
    Equations *eq = contacts->eq;
    SurfaceList active = contacts->active;
    Sensitivities *sensitivities = sensitivities_of(eq);
    const double *free_derivatives = sensitivities->free_derivatives;
    double *derivatives = sensitivities->derivatives;
    if (!measure_velocities(contacts) ||
        !(reuse_is_possible(contacts) || measure_directions(contacts)) ||
        !measure_accelerations(contacts))
        return false;
    const double *lambda = solve_delassus(contacts, 0);
    copy_doubles(derivatives, free_derivatives, eq->mode->state_count);
    for (uint32_t i = 0; i < active.count; i++) {
        active.items[i]->force = lambda[i];
        if (!active.items[i]->is_switching)
            surface_add(eq, active.items[i], derivatives, lambda[i], active.items[i]->reaction);
    }
    sliding_add_reactions(contacts, derivatives);
    for (uint32_t i = 0; i < eq->mode->state_count; i++)
        if (fabs(derivatives[i]) < ROUNDING * fabs(free_derivatives[i]))
            derivatives[i] = 0; /* a body at rest shows exactly that */
    return true;
}

bool forces_solve(Contacts *contacts)
{
    double *derivatives = sensitivities_of(contacts->eq)->derivatives;
    bool is_valid = contacts->active.count > 0 ? add_reactions(contacts)
                                               : equations_derivatives(contacts->eq, derivatives);
    dormant_clear_derivatives(contacts, derivatives);
    return is_valid;
}

bool forces_find_velocities(Contacts *contacts)
{
    Sensitivities *sensitivities = sensitivities_of(contacts->eq);
    return forces_solve(contacts) &&
           differentiate_crossings(contacts->eq, 1, sensitivities->derivatives,
                                   sensitivities->velocities);
}

bool forces_bound(Contacts *contacts, const SurfaceGroup *group)
{
    ContactForces *forces = contacts->forces;
    uint32_t count = group->places.count;
    solve_block(contacts, group, 0);
    double *lambda = forces->solution.items, *upper = forces->residuals.items;
    for (uint32_t i = 0; i < count; i++) {
        if (!(member_of(contacts, group, i)->delassus > 0))
            return false;
        upper[i] = member_of(contacts, group, i)->is_switching ? 1 : INFINITY;
        lambda[i] = clamp(lambda[i], 0, upper[i]);
    }
    Complementarity problem = {count, group->matrix.items, forces->constants.items, upper};
    if (!complementarity_solve(problem, lambda))
        return false;
    for (uint32_t i = 0; i < count; i++)
        member_of(contacts, group, i)->force = member_of(contacts, group, i)->last_share =
            lambda[i];
    return true;
}

/* The projection */

/* Moves along the reactions for `below` 1, and along the displacements for 2. Returns how far. */
static double correct(Contacts *contacts, uint32_t below)
{
    Equations *eq = contacts->eq;
    SurfaceList active = contacts->active;
    const double *amounts = solve_delassus(contacts, below);
    double *correction =
        memset(sensitivities_of(eq)->work[0], 0, eq->mode->state_count * sizeof(double));
    for (uint32_t i = 0; i < active.count; i++)
        if (below <= active.items[i]->order)
            surface_add(eq, active.items[i], correction, amounts[i],
                        below == 1 ? active.items[i]->reaction : active.items[i]->displacement);
    move_states(eq, 1, correction);
    return relative_length(eq, correction);
}

void forces_close_gaps(Contacts *contacts)
{
    correct(contacts, 2);
}

bool forces_project(Contacts *contacts, double *distance)
{
    assert(contacts->active.count > 0);
    *distance = 0;
    for (int iteration = 0; iteration < MOST_CORRECTIONS; iteration++) {
        if (!forces_solve(contacts))
            return false;
        double moved = correct(contacts, 2);
        if (moved > 0 && !measure_velocities(contacts))
            return false;
        moved += correct(contacts, 1);
        *distance += moved;
        if (moved <= ROUNDING)
            break;
    }
    VEC_EACH (surface, contacts->active) {
        (*surface)->residual_gap = (*surface)->gap;
        (*surface)->peak_force = greater((*surface)->peak_force, (*surface)->force);
    }
    return true;
}
