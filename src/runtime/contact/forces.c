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
 * D is the Delassus matrix of contact mechanics. It is factored with complete pivoting, so a
 * contact that only repeats what the others do, like the fourth leg of a table, gets no force.
 * Sliding surfaces that repeat each other, as around a ring of bodies that stick, all keep a part:
 * of the many solutions, a small shift of the diagonal picks the nearest to their last shares.
 *
 * These forces keep g at zero only up to the integrator's errors. So each point of the solution is
 * projected onto the surfaces by a simplified Newton iteration with the same matrix: first along
 * the displacements until g = 0, and then along the reactions until g' = 0 (Hairer and Wanner,
 * Solving Ordinary Differential Equations II, section VII.2).
 *
 * The bounds of lambda count only at events, where active_set.c releases what would exceed them. */
#include "runtime/contact/surface.h"

#include "numerics/linear/complementarity.h"

enum {
    MOST_CORRECTIONS = 8,
    SHIFTED_REFINEMENTS = 3, /* each leaves about the shift times the error before it */
};

/* A pivot below this share of a surface's own diagonal entry marks a redundant constraint. */
static const double REDUNDANT = 1e-7;

typedef struct ContactForces {
    DoubleList matrix; /* D by columns, each row divided by its diagonal entry */
    DenseLu delassus;  /* its factors */
    bool is_shifted;   /* they are those of a matrix with a shifted diagonal */
    uint32_t capacity;
    DoubleList constants, amounts, residuals; /* by active surface */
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

static double *matrix_column(const Contacts *contacts, uint32_t column)
{
    return contacts->forces->matrix.items + (size_t)column * contacts->active.count;
}

static void factor_with_shift(Contacts *contacts, double shift)
{
    ContactForces *forces = contacts->forces;
    SurfaceList active = contacts->active;
    if (active.count > forces->capacity) {
        forces->capacity = 2 * active.count;
        forces->delassus = dense_new(contacts->eq->arena, forces->capacity);
    }
    forces->delassus.size = active.count;
    forces->is_shifted = shift > 0;
    copy_doubles(forces->delassus.entries, forces->matrix.items, forces->matrix.count);
    for (uint32_t i = 0; i < active.count; i++)
        if (active.items[i]->order == 1)
            dense_column(&forces->delassus, i)[i] += shift;
    dense_factor_rank_deficient(&forces->delassus, REDUNDANT);
}

static bool factor_delassus(Contacts *contacts)
{
    ContactForces *forces = contacts->forces;
    SurfaceList active = contacts->active;
    doubles_clear(contacts->eq->arena, &forces->matrix, active.count * active.count);
    for (uint32_t j = 0; j < active.count; j++) {
        Surface *surface = active.items[j];
        double *column = matrix_column(contacts, j);
        if (!forces_column(contacts, surface->reaction.items, surface->displacement.items, column))
            return false;
        surface->delassus = column[j];
    }
    for (uint32_t j = 0; j < active.count; j++)
        for (uint32_t i = 0; i < active.count; i++)
            matrix_column(contacts, j)[i] *= row_scale(active.items[i]);
    factor_with_shift(contacts, 0);
    if (forces->delassus.rank < active.count && sliding_count(contacts) > 1)
        factor_with_shift(contacts, 10 * REDUNDANT);
    return true;
}

/* One step of iterative refinement. */
static void refine(Contacts *contacts)
{
    ContactForces *forces = contacts->forces;
    uint32_t count = contacts->active.count;
    doubles_clear(contacts->eq->arena, &forces->residuals, count);
    doubles_add(forces->residuals.items, -1, forces->constants);
    for (uint32_t j = 0; j < count; j++)
        doubles_add(forces->residuals.items, -forces->amounts.items[j],
                    (DoubleList){matrix_column(contacts, j), count, count});
    dense_solve(&forces->delassus, forces->residuals.items);
    doubles_add(forces->amounts.items, 1, forces->residuals);
}

/* Solves D y = -b, where b_i is the derivative of g_i that lies `below` orders under its order. */
static const double *solve_delassus(Contacts *contacts, uint32_t below)
{
    ContactForces *forces = contacts->forces;
    doubles_clear(contacts->eq->arena, &forces->constants, contacts->active.count);
    doubles_clear(contacts->eq->arena, &forces->amounts, contacts->active.count);
    for (uint32_t i = 0; i < contacts->active.count; i++) {
        const Surface *surface = contacts->active.items[i];
        double derivatives[] = {surface->gap, surface->velocity, surface->acceleration};
        if (below <= surface->order)
            forces->constants.items[i] = derivatives[surface->order - below] * row_scale(surface);
        if (below == 0 && forces->is_shifted && surface->order == 1)
            forces->amounts.items[i] = surface->last_share;
    }
    for (int i = 0; i < (forces->is_shifted ? SHIFTED_REFINEMENTS : 1); i++)
        refine(contacts);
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
            doubles_add(derivatives, lambda[i], active.items[i]->reaction);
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

bool forces_bound(Contacts *contacts)
{
    ContactForces *forces = contacts->forces;
    SurfaceList active = contacts->active;
    solve_delassus(contacts, 0);
    double *lambda = forces->amounts.items, *upper = forces->residuals.items;
    for (uint32_t i = 0; i < active.count; i++) {
        if (!(active.items[i]->delassus > 0))
            return false;
        upper[i] = active.items[i]->is_switching ? 1 : INFINITY;
        lambda[i] = clamp(lambda[i], 0, upper[i]);
    }
    Complementarity problem = {active.count, forces->matrix.items, forces->constants.items, upper};
    if (!complementarity_solve(problem, lambda))
        return false;
    for (uint32_t i = 0; i < active.count; i++)
        active.items[i]->force = active.items[i]->last_share = lambda[i];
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
            doubles_add(correction, amounts[i],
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
