/* Lists the states, makes the final matching, and checks that the states are those which the
 * model's reinits and StateSelect attributes need.
 *
 * A state is a variable whose derivative exists and is no dummy. The integrator supplies the
 * states, and every other variable and every derivative is an unknown. */
#include "dae/states/states.h"

#include "base/indices.h"
#include "ir/print.h"

/* Also takes the states out of the matching's unknowns. */
static StateVariableList list_states(const PassContext *context, SlotList dummies,
                                     DynamicSystem *dynamic)
{
    StateVariableList states = {0};
    SlotList variables = model_variable_slots(context, &dynamic->model);
    VEC_EACH (base, variables) {
        for (Slot slot = *base, derivative;
             (derivative = derivative_slot(dynamic, slot)) != NO_INDEX; slot = derivative) {
            if (indices_contain(dummies, derivative))
                continue;
            dynamic->matching->column.items[slot] = NO_INDEX;
            VEC_PUSH(context->arena, states,
                     (StateVariable){slot, derivative,
                                     aliases_nominal_slot(dynamic->model.aliases, slot)});
        }
    }
    return states;
}

bool match_with_states(const PassContext *context, SlotList dummies, DynamicSystem *dynamic,
                       StateVariableList *states)
{
    if (dynamic->differentiated_rows.count == 0) {
        *states = list_states(context, dummies, dynamic);
        return true;
    }

    /* The rows that were differentiated need unknowns too, so the matching starts again. */
    if (dynamic_matching_new(context, dynamic, UNKNOWNS_ALL, &dynamic->matching) != PASS_SUCCEEDED)
        return false;
    *states = list_states(context, dummies, dynamic);
    IndexList unmatched = matching_maximize(dynamic->matching);
    if (unmatched.count > 0)
        diag_error(
            context->diags, row_equation(dynamic->system, unmatched.items[0])->span,
            "this equation constrains the states, but no choice of states leaves it an unknown");
    return unmatched.count == 0;
}

/* If the target's subscript is not known, any state among the array's elements is enough. */
static void check_reinit(const PassContext *context, const DynamicSystem *dynamic,
                         const ReinitTarget *reinit)
{
    VarId var = expr_accessed(context->ir, reinit->target);
    Slot exact = ir_expr_slot(context->ir, reinit->target);
    const Variable *variable = ir_variable(context->ir, var ? var : VAR_TIME);
    bool has_state = exact != NO_INDEX && slot_is_state(dynamic, exact);
    for (uint32_t i = 0; exact == NO_INDEX && i < variable->size && !has_state; i++)
        has_state = slot_is_state(dynamic, variable->slot + i);
    if (has_state)
        return;
    diag_error(context->diags, reinit->span,
               "reinit needs a state, but the equations determine '%s' at every instant",
               expr_excerpt(context->scratch, context->ir, reinit->target));
    diag_hint(context->diags,
              "reinitialise a variable that stands under der() and is not constrained");
}

bool check_reinits(const PassContext *context, const DynamicSystem *dynamic)
{
    DiagMark mark = diag_mark(context->diags);
    VEC_EACH (reinit, dynamic->reinits)
        check_reinit(context, dynamic, reinit);
    return !diag_failed_since(context->diags, mark);
}

/* Whether some row, other than that of the state's derivative, could be solved for the state. */
static bool could_be_computed(const DynamicSystem *dynamic, Slot state)
{
    uint32_t own = dynamic->matching->row_of.items[derivative_slot(dynamic, state)];
    for (uint32_t row = 0; row < dynamic->system->rows.count; row++)
        if (row != own && row_may_solve(dynamic->system, row, state))
            return true;
    return false;
}

/* StateSelect does not change the solution, so one that is not obeyed is usually no error. It is
 * one only if no choice of states could obey it. */
void check_state_select(const PassContext *context, const DynamicSystem *dynamic, Slot slot,
                        bool is_constant)
{
    const Variable *variable = ir_variable_at(context->ir, slot);
    if (!variable->state_select || !variable_is_continuous(variable))
        return;
    double select =
        ir_expr(context->ir, ir_attribute_at(context->ir, variable->state_select, slot)).number;
    const char *fault = NULL;
    if (select == STATE_NEVER && slot_is_state(dynamic, slot) && !could_be_computed(dynamic, slot))
        fault = "never, but the equations leave no other choice of states";
    if (select == STATE_ALWAYS && is_constant)
        fault = "always, but the equations leave it no freedom";
    if (fault)
        diag_error(context->diags, variable->span, "'%s' has StateSelect.%s",
                   ir_slot_name(context->scratch, context->ir, slot), fault);
}
