/* Each hold adds a force times its push to the derivatives. The forces are those that keep every
 * contact's bend and every relay's rate at zero: one linear system for all. That keeps the surfaces
 * only up to the integrator's errors, so each point that the run looks at is projected onto them
 * (Hairer and Wanner, Solving Ordinary Differential Equations II, section VII.2). */
#include "runtime/stage.h"
#include "runtime/zeno/surface.h"

enum {
    MOST_CORRECTIONS = 8
};

/* Of a hold's own grip: below this, it only repeats what the others do. */
static const double REDUNDANT = 1e-7;

/* After a correction this small, the next would be a rounding error. */
static const double CONVERGED = 1e-10;

static bool has_second_order(const Zeno *zeno)
{
    VEC_EACH (hold, zeno->holds)
        if ((*hold)->order == 2)
            return true;
    return false;
}

static bool measure_rates(Run *run)
{
    Gauge *gauge = gauge_of(run);
    if (!stage_find_slopes(run, gauge->free) || !gauge_gaps(run, 1, gauge->free, gauge->rates))
        return false;
    VEC_EACH (hold, run->zeno->holds) {
        (*hold)->g = surface_g(run, *hold);
        (*hold)->rate = surface_share(run, *hold, gauge->rates);
    }
    return true;
}

static bool feel_in_order(Run *run, uint32_t order, const double *direction, double *effects)
{
    SurfaceList holds = run->zeno->holds;
    double *changes = gauge_of(run)->changes;
    bool is_measured = false;
    for (uint32_t i = 0; i < holds.count; i++) {
        if (holds.items[i]->order != order)
            continue;
        if (!is_measured && !gauge_gaps(run, 0, direction, changes))
            return false;
        is_measured = true;
        effects[i] = surface_share(run, holds.items[i], changes);
    }
    return true;
}

bool holds_feel(Run *run, const double *push, double *shift, double *effects)
{
    return feel_in_order(run, 1, push, effects) &&
           (!has_second_order(run->zeno) ||
            (gauge_response(run, push, shift) && feel_in_order(run, 2, shift, effects)));
}

static double row_scale(const Surface *hold)
{
    return hold->grip != 0 ? 1 / fabs(hold->grip) : 1;
}

static bool factor_grips(Run *run)
{
    Zeno *zeno = run->zeno;
    uint32_t count = zeno->holds.count;
    if (count > zeno->most_holds) {
        zeno->most_holds = 2 * count;
        zeno->grips = dense_new(run->arena, zeno->most_holds);
    }
    zeno->grips.size = count;
    for (uint32_t j = 0; j < count; j++) {
        Surface *hold = zeno->holds.items[j];
        if (!holds_feel(run, hold->push.items, hold->shift.items, dense_column(&zeno->grips, j)))
            return false;
        hold->grip = dense_column(&zeno->grips, j)[j];
    }
    for (uint32_t j = 0; j < count; j++)
        for (uint32_t i = 0; i < count; i++)
            dense_column(&zeno->grips, j)[i] *= row_scale(zeno->holds.items[i]);
    dense_factor_deficient(&zeno->grips, REDUNDANT);
    return true;
}

/* The amounts of the pushes that cancel, in each hold, the derivative of g that is `below` orders
 * under the one that they change. */
static const double *amounts_against(Run *run, uint32_t below)
{
    Zeno *zeno = run->zeno;
    vector_clear(run->arena, &zeno->amounts, zeno->holds.count);
    for (uint32_t i = 0; i < zeno->holds.count; i++) {
        const Surface *hold = zeno->holds.items[i];
        double derivatives[] = {hold->g, hold->rate, hold->bend};
        if (below <= hold->order)
            zeno->amounts.items[i] = -derivatives[hold->order - below] * row_scale(hold);
    }
    dense_solve(&zeno->grips, zeno->amounts.items);
    return zeno->amounts.items;
}

static bool measure_pushes(Run *run)
{
    if (!sides_measure(run))
        return false;
    VEC_EACH (hold, run->zeno->holds)
        if (!(*hold)->is_relay && !jump_measure(run, *hold))
            return false;
    steady_record(run);
    return factor_grips(run);
}

static bool measure_holds(Run *run)
{
    Gauge *gauge = gauge_of(run);
    if (!measure_rates(run) || !(steady_still_holds(run) || measure_pushes(run)))
        return false;
    if (has_second_order(run->zeno) && !gauge_bends(run, gauge->free, gauge->bends))
        return false;
    VEC_EACH (hold, run->zeno->holds)
        (*hold)->bend = surface_share(run, *hold, gauge->bends);
    return true;
}

bool holds_balance(Run *run)
{
    SurfaceList holds = run->zeno->holds;
    Gauge *gauge = gauge_of(run);
    if (holds.count == 0)
        return stage_find_slopes(run, gauge->slopes);
    if (!measure_holds(run))
        return false;
    const double *forces = amounts_against(run, 0);
    copy_doubles(gauge->slopes, gauge->free, gauge->size);
    for (uint32_t i = 0; i < holds.count; i++) {
        holds.items[i]->force = forces[i];
        if (!holds.items[i]->is_relay)
            vector_add(gauge->slopes, forces[i], holds.items[i]->push);
    }
    sides_add_reactions(run, gauge->slopes);
    for (uint32_t i = 0; i < gauge->size; i++)
        if (fabs(gauge->slopes[i]) < CONVERGED * fabs(gauge->free[i]))
            gauge->slopes[i] = 0;
    return true;
}

/* Along the pushes for `below` 1, and along the shifts for 2. Returns how far. */
static double correct(Run *run, uint32_t below)
{
    SurfaceList holds = run->zeno->holds;
    Gauge *gauge = gauge_of(run);
    const double *amounts = amounts_against(run, below);
    double *correction = memset(gauge->spares[0], 0, gauge->size * sizeof(double));
    for (uint32_t i = 0; i < holds.count; i++)
        if (below <= holds.items[i]->order)
            vector_add(correction, amounts[i],
                       below == 1 ? holds.items[i]->push : holds.items[i]->shift);
    gauge_move(run, 1, correction);
    return gauge_length(run, correction);
}

bool holds_project(Run *run, double *distance)
{
    *distance = 0;
    for (int turn = 0; turn < MOST_CORRECTIONS; turn++) {
        if (!holds_balance(run))
            return false;
        double moved = correct(run, 2);
        if (moved > 0 && !measure_rates(run))
            return false;
        moved += correct(run, 1);
        *distance += moved;
        if (moved <= CONVERGED)
            break;
    }
    VEC_EACH (hold, run->zeno->holds) {
        (*hold)->held_g = (*hold)->g;
        (*hold)->peak_force = greater((*hold)->peak_force, (*hold)->force);
    }
    return true;
}
