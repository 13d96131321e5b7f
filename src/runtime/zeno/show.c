/* What the rest of the run sees of a held model: the states on their surfaces, the derivatives with
 * their reactions, and in each forced gap how far its hold is from ending. */
#include "runtime/zeno/surface.h"

/* Of the force's range: how far it may go beyond, so that noise does not end a hold. */
static const double SLACK = 1e-9;

/* Tolerances by which the integrator's states may be off the surfaces. A restart has errors of its
 * own, and no tolerance makes the differences that give the bends better than the other bound. */
static const double MOST_DRIFT = 50;
static const double UNAVOIDABLE_DRIFT = 1e-9;

/* Positive while the hold lasts, with so much of the slack. */
static double reserve_of(const Surface *hold, double slack)
{
    if (hold->is_relay)
        return hold->grip > 0 ? lesser(hold->force, 1 - hold->force) + slack : -1;
    return hold->jump == JUMP_DAMPED ? hold->force + slack * hold->peak_force : -1;
}

bool hold_is_lost(const Surface *hold)
{
    return reserve_of(hold, SLACK / 2) < 0;
}

static void show_reserve(Run *run, const Surface *hold)
{
    const ZeroCrossing *crossing = crossing_of(run, hold->crossing);
    double reserve = greater(reserve_of(hold, SLACK), -1);
    surface_hide_gaps(run, hold);
    if (reserve != 0)
        run->values[crossing->function] = relation_holds(run, hold->crossing) ? -reserve : reserve;
}

static void veil(Run *run, Slot slot)
{
    VEC_PUSH(run->arena, run->zeno->veil, (SlotValue){slot, run->values[slot]});
}

void show_instead(Run *run, Slot slot, double value)
{
    if (run->values[slot] == value)
        return;
    veil(run, slot);
    run->values[slot] = value;
}

void zeno_unveil(Run *run)
{
    while (run->zeno->veil.count > 0) {
        SlotValue hidden = VEC_POP(run->zeno->veil);
        run->values[hidden.slot] = hidden.value;
    }
}

bool zeno_slopes(Run *run, double *slopes)
{
    if (!holds_balance(run))
        return false;
    copy_doubles(slopes, gauge_of(run)->slopes, run->stage->ode.size);
    return true;
}

/* Sliding needs none of this, since every variable has been computed on each side. */
static bool show_readers(Run *run)
{
    const DerivativeReaders *readers = &run->stage->plan->derivative_readers;
    bool has_contact = false;
    VEC_EACH (hold, run->zeno->holds)
        has_contact |= !(*hold)->is_relay;
    if (!has_contact)
        return true;
    VEC_EACH (slot, readers->slots)
        veil(run, *slot);
    return run_evaluate(run, MODE_SETTLED, readers->update);
}

static bool evaluate_held(Run *run, FunctionId function)
{
    const Gauge *gauge = gauge_of(run);
    double distance;
    if (!holds_project(run, &distance) || !sides_evaluate(run, function))
        return false;
    run->zeno->has_drifted = distance > MOST_DRIFT * run->settings.tolerance + UNAVOIDABLE_DRIFT;
    for (uint32_t i = 0; i < gauge->size; i++)
        if (gauge->slopes[i] != gauge->free[i])
            show_instead(run, run->stage->plan->states.items[i].derivative, gauge->slopes[i]);
    VEC_EACH (hold, run->zeno->holds)
        show_reserve(run, *hold);
    return function != run->stage->plan->outputs || show_readers(run);
}

bool zeno_evaluate(Run *run, FunctionId function)
{
    if (!(run->is_held ? evaluate_held(run, function) : run_evaluate(run, MODE_SETTLED, function)))
        return false;
    VEC_EACH (surface, run->zeno->surfaces)
        flight_show(run, *surface);
    return true;
}

bool zeno_has_drifted(const Run *run)
{
    return run->is_held && run->zeno->has_drifted;
}
