#include "runtime/charts/switching.h"

#include "dae/access.h"
#include "runtime/charts/charts.h"
#include "runtime/charts/parts.h"
#include "runtime/delays/delays.h"
#include "runtime/events/clock.h"
#include "runtime/events/crossings.h"
#include "runtime/events/pass.h"
#include "runtime/failure.h"
#include "runtime/scales.h"
#include "runtime/stage.h"
#include "runtime/start.h"

/* The errors of many steps add up to some tens of what one step is allowed. */
static const double EXPLAINED_TOLERANCES = 100;

/* Less than this is rounding, even where all states are zero. */
static const double NEGLIGIBLE = 1e-14;

typedef struct Switching {
    SlotList switches;
    SlotValues kept;  /* values to put back once new instances are initialised */
    VEC(double) left; /* by the plan's constrained variables: what the actions left */

    /* By the slot of a trigger: the latest census that found it live, or 0. */
    uint64_t *censuses;
    uint64_t census;
} Switching;

Switching *switching_new(Run *run)
{
    Switching *switching = ARENA_NEW(run->arena, Switching);
    switching->censuses = ARENA_ARRAY(run->arena, uint64_t, run->executable->plan->ir->slot_count);
    switching->census = 1;
    return switching;
}

static bool enter_structure(Run *run, IndexList fresh)
{
    SlotList *switches = &run->switching->switches;
    switches->count = 0;
    VEC_EACH (slot, run_charts(run)->switches)
        if (run->values[*slot] != 0)
            VEC_PUSH(run->arena, *switches, *slot);
    return stage_switch(run,
                        &(Structure){.switches = *switches, .new_parts = fresh, .is_later = true});
}

static bool is_fresh(const Run *run, Slot slot)
{
    return part_is_waiting(run, run_variable(run, slot)->part);
}

/* Constraints */

/* The choice of states decides which variables are computed, so it is reviewed first. */
static bool note_constrained(Run *run)
{
    Switching *switching = run->switching;
    bool has_switched;
    if (!stage_review(run, &has_switched))
        return false;
    switching->left.count = 0;
    VEC_EACH (constrained, run->stage->plan->constrained)
        VEC_PUSH(run->arena, switching->left, run->values[constrained->value]);
    return true;
}

static bool is_explained(const Run *run, double left, double solved, double scale)
{
    double size = greater(fabs(left), fabs(solved)) + scale;
    return fabs(left - solved) <=
           EXPLAINED_TOLERANCES * run->settings.tolerance * size + NEGLIGIBLE;
}

static bool fail_at_constraint(Run *run, const Constrained *constrained, double left)
{
    const char *name = ir_slot_name(run->scratch, run->stage->plan->ir, constrained->value);
    run_fail(run, constrained->span,
             "this equation%s cannot hold at time %.9g: it needs %s = %.9g, but the actions "
             "have left %s = %.9g",
             of_owner(run->scratch, constrained->owner), run->time, name,
             run->values[constrained->value], name, left);
    diag_hint(run->diags, "a variable under der() never jumps by itself: let the action assign "
                          "values that satisfy the equation and its derivatives");
    return false;
}

bool switching_check(Run *run)
{
    const double *left = run->switching->left.items;
    double scale = scales_shared_now(run);
    VEC_EACH (constrained, run->stage->plan->constrained) {
        if (!is_explained(run, *left, run->values[constrained->value], scale) &&
            !is_fresh(run, constrained->value))
            return fail_at_constraint(run, constrained, *left);
        left++;
    }
    return true;
}

/* EventSources */

/* Whether the trigger is a new instance's; the next census then finds that it has arrived. */
static bool is_renewed(Run *run, Slot slot)
{
    if (!is_fresh(run, slot))
        return false;
    run->switching->censuses[slot] = 0;
    return true;
}

static void renew_triggers(Run *run)
{
    const EventSources *triggers = run->triggers;
    VEC_EACH (i, run->live->crossings)
        if (is_renewed(run, triggers->crossings.items[*i].function))
            crossing_forget(run, *i);
    VEC_EACH (i, run->live->samplers)
        if (is_renewed(run, triggers->samplers.items[*i].tick))
            sampler_forget(run, *i);
    VEC_EACH (i, run->live->delays)
        if (is_renewed(run, triggers->delays.items[*i].input))
            delay_forget(run, *i);
    VEC_EACH (i, run->live->transports)
        if (is_renewed(run, triggers->transports.items[*i].position))
            transport_forget(run, *i);
}

static bool has_arrived(Switching *switching, Slot slot)
{
    bool was_live = switching->censuses[slot] == switching->census - 1;
    switching->censuses[slot] = switching->census;
    return !was_live;
}

static bool take_census(Run *run)
{
    const EventSources *triggers = run->triggers;
    Switching *switching = run->switching;
    switching->census++;
    VEC_EACH (i, run->live->crossings)
        if (has_arrived(switching, triggers->crossings.items[*i].function))
            crossing_forget(run, *i);
    VEC_EACH (i, run->live->delays)
        if (has_arrived(switching, triggers->delays.items[*i].input))
            delay_resume(run, *i);
    VEC_EACH (i, run->live->samplers)
        if (has_arrived(switching, triggers->samplers.items[*i].tick) && !sampler_resume(run, *i))
            return false;
    return true;
}

bool switching_follow(Run *run)
{
    return enter_structure(run, (IndexList){0}) && take_census(run) && note_constrained(run);
}

/* New instances */

static void keep(Run *run, Slot slot)
{
    VEC_PUSH(run->arena, run->switching->kept, (SlotValue){slot, run->values[slot]});
}

/* Initialisation needs the others at rest, each equal to its pre. But what the actions have changed
 * is still to be noticed by edge(), change() and when. */
static void hold_others(Run *run)
{
    VEC_EACH (i, run->live->pre_variables) {
        const PreVariable *memory = &run->triggers->pre_variables.items[*i];
        if (run->values[memory->pre] == run->values[memory->value] || is_fresh(run, memory->value))
            continue;
        keep(run, memory->pre);
        run->values[memory->pre] = run->values[memory->value];
    }
}

static bool initialize(Run *run, IndexList fresh)
{
    run->switching->kept.count = 0;
    VEC_EACH (part, fresh) {
        SlotList assigned = part_assigned(run, *part);
        VEC_EACH (slot, assigned)
            keep(run, *slot);
    }
    if (!enter_structure(run, fresh))
        return false;
    renew_triggers(run);
    hold_others(run);
    if (!run_evaluate(run, MODE_LITERAL, run->stage->plan->bind) || !note_constrained(run) ||
        !start_solve(run) || !switching_check(run))
        return fail_with_trouble(run);
    pass_remember(run, true);
    VEC_EACH (kept, run->switching->kept)
        run->values[kept->slot] = kept->value;
    return true;
}

/* Entry actions may add further instances, or drop one whose turn has not come. */
bool switching_start_instances(Run *run)
{
    for (IndexList fresh; (fresh = parts_waiting(run)).count > 0;) {
        if (!initialize(run, fresh))
            return false;
        VEC_EACH (part, fresh)
            part_start(run, *part);
        VEC_EACH (part, fresh)
            if (part_is_settling(run, *part) && !charts_enter(run, *part))
                return fail_with_trouble(run);
    }
    return true;
}
