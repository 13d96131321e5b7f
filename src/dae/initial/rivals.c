/* Variables that are equal, but for their signs, share one start value. Where two of them have
 * different ones on the same authority, the choice is arbitrary (specification, 8.6.2). That is
 * worth a warning only where the value decides something. */
#include "dae/initial/initial.h"
#include "dae/structure/valuer.h"

#include <math.h>

/* Of their size: values that were worked out in two ways differ by less. */
static const double ROUNDING = 1e-12;

typedef struct {
    Planner *planner;
    Valuer *valuer;
    Map deciding; /* the representatives whose start value counts, until they have had a warning */
} Judge;

static double own_start(const Judge *judge, Slot slot)
{
    Ir *ir = judge->planner->ir;
    return valuer_number(judge->valuer, ir_attribute_at(ir, ir_variable_at(ir, slot)->start, slot));
}

static void warn(const Judge *judge, Slot giver, Slot rival)
{
    Planner *planner = judge->planner;
    const char *taken = ir_slot_name(planner->scratch, planner->ir, giver);
    const char *ignored = ir_slot_name(planner->scratch, planner->ir, rival);
    diag_warning(
        planner->diags, ir_variable_at(planner->ir, rival)->span,
        "the start value %g of '%s' is ignored: an equation ties it to '%s', which starts at %g",
        own_start(judge, rival), ignored, taken, own_start(judge, giver));
    diag_hint(planner->diags, "give only one of them a start value, or make them agree");
}

static void judge_member(Judge *judge, Slot member)
{
    Planner *planner = judge->planner;
    Ir *ir = planner->ir;
    const Variable *variable = ir_variable_at(ir, member);
    if (!variable->start)
        return;
    ExprId stand_in = aliases_apply(planner->aliases, ir_slot_expr(ir, member));
    Slot representative = signed_access_slot(ir, stand_in);
    if (map_get(&judge->deciding, representative) != true ||
        variable->start_depth != aliases_start_depth(planner->aliases, representative))
        return;
    double sign = expr_is_builtin(ir, stand_in, BUILTIN_NEGATE) ? -1 : 1;
    double shared =
        sign * valuer_number(judge->valuer, aliases_start(planner->aliases, representative));
    if (fabs(own_start(judge, member) - shared) > ROUNDING * fabs(shared)) {
        warn(judge, aliases_start_giver(planner->aliases, representative), member);
        map_put(planner->scratch, &judge->deciding, representative, false);
    }
}

/* A guess chooses among the roots of a nonlinear loop; but those of libraries are mere defaults. */
static void add_guesses(const Planner *planner, SlotList *slots)
{
    VEC_EACH (loop, planner->plan->loops)
        VEC_EACH (unknown, loop->unknowns)
            if (!loop->is_linear && aliases_start_depth(planner->aliases, unknown->value) == 0 &&
                !aliases_fixed(planner->aliases, unknown->value))
                VEC_PUSH(planner->scratch, *slots, unknown->value);
}

void initial_warn_of_rivals(Planner *planner, SlotList assumed)
{
    Judge judge = {planner, valuer_new(planner, false), {0}};
    SlotList deciding = assumed;
    add_guesses(planner, &deciding);
    if (deciding.count == 0)
        return;
    VEC_EACH (slot, deciding)
        map_put(planner->scratch, &judge.deciding, *slot, true);
    VEC_EACH (slot, deciding)
        judge_member(&judge, *slot);
    VEC_EACH (slot, aliases_list(planner->aliases))
        judge_member(&judge, *slot);
}
