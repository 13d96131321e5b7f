/* What alias removal took out gets its value from its representative, once that is solved for. */
#include "dae/planner.h"

static void write_alias(Planner *planner, Slot slot, StatementList *statements)
{
    Ir *ir = planner->ir;
    ExprId alias = ir_slot_expr(ir, slot);
    VEC_PUSH(planner->scratch, *statements,
             statement_assign(ir_variable_at(ir, slot)->span, alias,
                              aliases_apply(planner->aliases, alias)));
}

bool planner_gives_derivative(Planner *planner, Slot slot)
{
    Ir *ir = planner->ir;
    if (!aliases_removed(planner->aliases, slot_underived(ir, slot)))
        return planner_derivative(planner, slot) != NO_INDEX;
    Slot representative =
        signed_access_slot(ir, aliases_apply(planner->aliases, ir_slot_expr(ir, slot)));
    return representative == NO_INDEX ||
           !variable_is_continuous(ir_variable_at(ir, representative)) ||
           planner_derivative(planner, representative) != NO_INDEX;
}

static void write_aliases(Planner *planner, StatementList *statements)
{
    Ir *ir = planner->ir;
    VEC_EACH (removed, aliases_list(planner->aliases)) {
        Slot slot = *removed;
        if (ir_variable_at(ir, slot)->origin)
            continue;
        write_alias(planner, slot, statements);
        while ((ir_variable_at(ir, slot)->flags & VAR_UNDER_DER) &&
               planner_gives_derivative(planner, slot)) {
            slot = slot_companion(ir, slot, COMPANION_DER);
            write_alias(planner, slot, statements);
        }
    }
}

void planner_write_back(Planner *planner, StatementList *statements)
{
    if (planner->write_back.count == 0)
        write_aliases(planner, &planner->write_back);
    statements_append(planner->ir, statements, planner->write_back);
}

void planner_list_blanks(Planner *planner)
{
    for (VarId var = VAR_TIME; var < planner->dae->variable_count; var++) {
        const Variable *variable = ir_variable(planner->ir, var);
        if (!variable_is_companion(variable, COMPANION_DER))
            continue;
        Slot origin = ir_variable(planner->ir, variable->origin)->slot;
        for (uint32_t i = 0; i < variable->size; i++)
            if (!planner_gives_derivative(planner, origin + i))
                VEC_PUSH(planner->arena, planner->plan->undefined_derivatives, variable->slot + i);
    }
}
