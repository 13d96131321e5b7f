/* The states that the matching leaves, and whether they are those that the model asks for. */
#include "dae/planner.h"
#include "ir/print.h"

static void list_states(Planner *planner, Matching *matching)
{
    Map dummies = {0};
    VEC_EACH (dummy, planner->plan->structure.dummies)
        map_put(planner->scratch, &dummies, *dummy, 1);
    SlotList variables = planner_variables(planner);
    VEC_EACH (base, variables) {
        for (Slot slot = *base, derivative;
             (derivative = planner_derivative(planner, slot)) != NO_INDEX; slot = derivative) {
            if (map_get(&dummies, derivative) != NO_INDEX)
                continue;
            matching->column.items[slot] = NO_INDEX;
            VEC_PUSH(planner->arena, planner->plan->states,
                     (StateVariable){slot, derivative, planner_nominal(planner, slot)});
        }
    }
}

/* After index reduction, the original rows and the dummies join the matching. */
static bool match_all_rows(Planner *planner)
{
    if (planner->origins.count == 0) {
        list_states(planner, planner->matching);
        return true;
    }
    planner->matching = planner_new_matching(planner, UNKNOWNS_ALL);
    if (!planner->matching)
        return false;
    list_states(planner, planner->matching);
    IndexList unmatched = matching_complete(planner->matching);
    if (unmatched.count > 0)
        diag_error(
            planner->diags, row_equation(planner->system, unmatched.items[0])->span,
            "this equation constrains the states, but no choice of states leaves it an unknown");
    return unmatched.count == 0;
}

bool planner_is_state(const Planner *planner, Slot slot)
{
    return planner_derivative(planner, slot) != NO_INDEX &&
           planner->matching->row_of.items[slot] == NO_INDEX;
}

static void check_reinit(Planner *planner, const Reinit *reinit)
{
    VarId var = expr_accessed(planner->ir, reinit->target);
    Slot exact = ir_expr_slot(planner->ir, reinit->target);
    const Variable *variable = ir_variable(planner->ir, var ? var : VAR_TIME);
    bool has_state = exact != NO_INDEX && planner_is_state(planner, exact);
    for (uint32_t i = 0; exact == NO_INDEX && i < variable->size && !has_state; i++)
        has_state = planner_is_state(planner, variable->slot + i);
    if (has_state)
        return;
    diag_error(planner->diags, reinit->span,
               "reinit needs a state, but the equations determine '%s' at every instant",
               expr_excerpt(planner->scratch, planner->ir, reinit->target));
    diag_hint(planner->diags,
              "reinitialise a variable that stands under der() and is not constrained");
}

static bool has_stand_in(const Planner *planner, Slot state)
{
    uint32_t own = planner->matching->row_of.items[planner_derivative(planner, state)];
    for (uint32_t row = 0; row < planner->system->rows.count; row++)
        if (row != own && row_may_solve(planner->system, row, state))
            return true;
    return false;
}

/* StateSelect does not change the solution, so no equation is differentiated just to obey it. It is
 * an error only where no choice of states could. */
void planner_check_state_select(Planner *planner, Slot slot, bool is_still)
{
    const Variable *variable = ir_variable_at(planner->ir, slot);
    if (!variable->state_select || !variable_is_continuous(variable))
        return;
    double select =
        ir_expr(planner->ir, ir_attribute_at(planner->ir, variable->state_select, slot)).number;
    const char *fault = NULL;
    if (select == STATE_NEVER && planner_is_state(planner, slot) && !has_stand_in(planner, slot))
        fault = "never, but the equations leave no other choice of states";
    if (select == STATE_ALWAYS && is_still)
        fault = "always, but the equations leave it no freedom";
    if (fault)
        diag_error(planner->diags, variable->span, "'%s' has StateSelect.%s",
                   ir_slot_name(planner->scratch, planner->ir, slot), fault);
}

bool planner_list_states(Planner *planner)
{
    if (!match_all_rows(planner))
        return false;
    VEC_EACH (reinit, planner->reinits)
        check_reinit(planner, reinit);
    return true;
}
