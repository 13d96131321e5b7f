/* Changes of structure, after actions have added or removed components or changed a switch.
 *
 * New instances are initialised by an initial system of their own, in which everything else is
 * held. Then the mode for the present switches is entered, and the causes of events that it brings
 * are set up. The states carry over, since each variable keeps its slot.
 *
 * A variable under der() must not jump by itself. The new structure may constrain such a variable,
 * as a taut string does the position of its mass. If solving the equations then moves it from the
 * value that the actions left, the run fails, because minimo does not invent an impact law. */
#include "runtime/charts/switching.h"

#include "dae/access.h"
#include "runtime/equations/failure.h"
#include "runtime/equations/initial.h"
#include "runtime/equations/modes.h"
#include "runtime/equations/pre.h"

/* The errors of many steps add up to some tens of what one step is allowed. */
static const double EXPLAINED_TOLERANCES = 100;

/* A smaller difference is rounding, even where all states are zero. */
static const double NEGLIGIBLE = 1e-14;

struct Switching {
    Equations *eq;
    EventCauses *causes;
    Interpreter *charts;
    Parts *parts;
    SlotList switches;
    SlotValues kept;  /* values to put back once the new instances are initialised */
    VEC(double) left; /* by the plan's constrained variables: what the actions left */

    /* Each change of structure has a number. A cause of events is known here by one of its slots,
     * and `last_active` has the latest change after which it was active, or 0. */
    uint64_t change;
    uint64_t *last_active;
};

Switching *switching_new(Equations *eq, EventCauses *causes, Interpreter *charts, Parts *parts)
{
    Switching *switching = ARENA_NEW(eq->arena, Switching);
    *switching = (Switching){
        eq,          causes,
        charts,      parts,
        .change = 1, .last_active = ARENA_ARRAY(eq->arena, uint64_t, equations_common_slots(eq))};
    return switching;
}

static Map anticipated_switches(const Equations *eq)
{
    Map switches = {0};
    arena_reset(eq->scratch);
    VEC_EACH (pseudostate, equations_charts(eq)->pseudostates)
        if (eq->values[pseudostate->active] != 0)
            map_put(eq->scratch, &switches, pseudostate->stands_for, true);
    return switches;
}

static bool enter_structure(Switching *switching, IndexList new_parts)
{
    SlotList *switches = &switching->switches;
    Map anticipated = anticipated_switches(switching->eq);
    switches->count = 0;
    VEC_EACH (slot, equations_charts(switching->eq)->switches)
        if (switching->eq->values[*slot] != 0 || map_get(&anticipated, *slot) != NO_INDEX)
            VEC_PUSH(switching->eq->arena, *switches, *slot);
    return modes_switch(
        switching->eq,
        &(Structure){.switches = *switches, .new_parts = new_parts, .is_later = true});
}

static bool is_new(const Switching *switching, Slot slot)
{
    return part_is_waiting(switching->parts, equations_variable(switching->eq, slot)->part);
}

/* Constraints */

/* The choice of states decides which variables are computed, so it is reviewed first. */
static bool note_constrained(Switching *switching)
{
    bool has_switched;
    if (!modes_review_states(switching->eq, &has_switched))
        return false;
    switching->left.count = 0;
    VEC_EACH (constrained, switching->eq->mode->plan->constrained)
        VEC_PUSH(switching->eq->arena, switching->left, switching->eq->values[constrained->value]);
    return true;
}

/* The scale that the states share, with their present values counted in. */
static double state_scale_now(const Equations *eq)
{
    double peak = eq->state_peak;
    VEC_EACH (state, eq->mode->plan->states)
        peak = greater(peak, fabs(eq->values[state->value]));
    return lesser(peak, 1);
}

/* Whether the errors of integration can account for the difference. */
static bool is_explained(const Equations *eq, double left, double solved, double scale)
{
    double size = greater(fabs(left), fabs(solved)) + scale;
    return fabs(left - solved) <= EXPLAINED_TOLERANCES * eq->settings.tolerance * size + NEGLIGIBLE;
}

static bool fail_at_constraint(Equations *eq, const ConstrainedVariable *constrained, double left)
{
    const char *name = ir_slot_name(eq->scratch, eq->mode->plan->ir, constrained->value);
    fail_run(eq, constrained->span,
             "this equation%s cannot hold at time %.9g: it needs %s = %.9g, but the actions "
             "have left %s = %.9g",
             owner_phrase(eq->scratch, constrained->owner), eq->time, name,
             eq->values[constrained->value], name, left);
    diag_hint(eq->diags, "a variable under der() never jumps by itself: let the action assign "
                         "values that satisfy the equation and its derivatives");
    return false;
}

bool switching_check(const Switching *switching)
{
    const double *left = switching->left.items;
    double scale = state_scale_now(switching->eq);
    VEC_EACH (constrained, switching->eq->mode->plan->constrained) {
        if (!is_explained(switching->eq, *left, switching->eq->values[constrained->value], scale) &&
            !is_new(switching, constrained->value))
            return fail_at_constraint(switching->eq, constrained, *left);
        left++;
    }
    return true;
}

/* Causes of events */

/* Tells whether a cause of events belongs to a new instance. If so, it counts as having arrived at
 * the next change, even if the instance before had it too. */
static bool is_renewed(Switching *switching, Slot slot)
{
    if (!is_new(switching, slot))
        return false;
    switching->last_active[slot] = 0;
    return true;
}

static void forget_renewed_causes(Switching *switching)
{
    const EventSources *sources = switching->eq->sources;
    VEC_EACH (i, switching->eq->active->crossings)
        if (is_renewed(switching, sources->crossings.items[*i].function))
            crossing_forget(&switching->causes->crossings, *i);
    VEC_EACH (i, switching->eq->active->samplers)
        if (is_renewed(switching, sources->samplers.items[*i].tick))
            sampler_forget(&switching->causes->times, *i);
    VEC_EACH (i, switching->eq->active->delays)
        if (is_renewed(switching, sources->delays.items[*i].input))
            delay_forget(switching->causes->delays, *i);
    VEC_EACH (i, switching->eq->active->transports)
        if (is_renewed(switching, sources->transports.items[*i].position))
            transport_forget(switching->causes->delays, *i);
}

static bool has_arrived(Switching *switching, Slot slot)
{
    bool was_active = switching->last_active[slot] == switching->change - 1;
    switching->last_active[slot] = switching->change;
    return !was_active;
}

static bool start_arrived_causes(Switching *switching)
{
    const EventSources *sources = switching->eq->sources;
    switching->change++;
    VEC_EACH (i, switching->eq->active->crossings)
        if (has_arrived(switching, sources->crossings.items[*i].function))
            crossing_forget(&switching->causes->crossings, *i);
    VEC_EACH (i, switching->eq->active->delays)
        if (has_arrived(switching, sources->delays.items[*i].input))
            delay_resume(switching->causes->delays, *i);
    VEC_EACH (i, switching->eq->active->samplers)
        if (has_arrived(switching, sources->samplers.items[*i].tick) &&
            !sampler_start(&switching->causes->times, *i))
            return false;
    return true;
}

void switching_resume(Switching *switching)
{
    const Equations *eq = switching->eq;
    switching->change++;
    VEC_EACH (i, eq->active->crossings)
        switching->last_active[eq->sources->crossings.items[*i].function] = switching->change;
    VEC_EACH (i, eq->active->delays)
        switching->last_active[eq->sources->delays.items[*i].input] = switching->change;
    VEC_EACH (i, eq->active->samplers)
        switching->last_active[eq->sources->samplers.items[*i].tick] = switching->change;
}

bool switching_follow(Switching *switching)
{
    return enter_structure(switching, (IndexList){0}) && start_arrived_causes(switching) &&
           note_constrained(switching);
}

/* New instances */

static void keep(Switching *switching, Slot slot)
{
    VEC_PUSH(switching->eq->arena, switching->kept, (SlotValue){slot, switching->eq->values[slot]});
}

/* The initial system needs every other variable to equal its pre value. But edge(), change() and
 * when must still notice what the actions have changed, so those pre values are put back
 * afterwards. */
static void hold_others(Switching *switching)
{
    VEC_EACH (i, switching->eq->active->pre_variables) {
        const PreVariable *variable = &switching->eq->sources->pre_variables.items[*i];
        if (switching->eq->values[variable->pre] == switching->eq->values[variable->value] ||
            is_new(switching, variable->value))
            continue;
        keep(switching, variable->pre);
        switching->eq->values[variable->pre] = switching->eq->values[variable->value];
    }
}

static bool initialize(Switching *switching, IndexList new_parts)
{
    switching->kept.count = 0;
    VEC_EACH (part, new_parts) {
        SlotList assigned = part_assigned(switching->parts, *part);
        VEC_EACH (slot, assigned)
            keep(switching, *slot);
    }
    if (!enter_structure(switching, new_parts))
        return false;
    forget_renewed_causes(switching);
    hold_others(switching);
    if (!equations_evaluate(switching->eq, AT_EXACT_EVENT, switching->eq->mode->plan->bind) ||
        !note_constrained(switching) || !initial_solve(switching->eq) ||
        !switching_check(switching))
        return fail_after_evaluation(switching->eq);
    pre_update(switching->eq, true);
    VEC_EACH (kept, switching->kept)
        switching->eq->values[kept->slot] = kept->value;
    return true;
}

/* Entry actions may add further instances, or drop one whose turn has not come. */
bool switching_start_instances(Switching *switching)
{
    for (IndexList new_parts; (new_parts = parts_waiting(switching->parts)).count > 0;) {
        if (!initialize(switching, new_parts))
            return false;
        VEC_EACH (part, new_parts)
            part_start(switching->parts, *part);
        VEC_EACH (part, new_parts)
            if (part_is_starting(switching->parts, *part) &&
                !interpreter_enter(switching->charts, *part))
                return fail_after_evaluation(switching->eq);
    }
    return true;
}
