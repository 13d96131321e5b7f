/* The variables under der() that are no states, each with the equation to blame if an action gives
 * it a value that it cannot keep. */
#include "dae/planner.h"

enum {
    LONGEST_CHAIN = 8 /* of equations that only name a derivative; a longer one is a loop */
};

static void add_constrained(Planner *planner, Slot slot, const Equation *equation)
{
    VEC_PUSH(planner->arena, planner->plan->constrained,
             (Constrained){slot, equation->span, equation->owner});
}

/* vy = der(y) constrains nothing by itself; the equation that computes der(y) does. */
static const Equation *constraint_behind(const Planner *planner, uint32_t row)
{
    for (uint32_t steps = 0; steps < LONGEST_CHAIN && row < planner->first_derived_row; steps++) {
        uint32_t next = NO_INDEX;
        VEC_EACH (edge, row_edges(planner->system, row)) {
            uint32_t source = planner->matching->row_of.items[edge->slot];
            if (source != row && source != NO_INDEX &&
                variable_is_companion(ir_variable_at(planner->ir, edge->slot), COMPANION_DER))
                next = source;
        }
        if (next == NO_INDEX)
            break;
        row = next;
    }
    return row_equation(planner->system, row);
}

void planner_list_constrained(Planner *planner)
{
    SlotList variables = planner_variables(planner);
    VEC_EACH (base, variables)
        for (Slot slot = *base; slot != NO_INDEX && planner->is_kept[slot];
             slot = planner_derivative(planner, slot)) {
            uint32_t row = planner->matching->row_of.items[slot];
            if (row != NO_INDEX && planner_derivative(planner, slot) != NO_INDEX)
                add_constrained(planner, slot, constraint_behind(planner, row));
        }
    VEC_EACH (slot, aliases_list(planner->aliases))
        if (planner->is_kept[*slot] && planner_gives_derivative(planner, *slot))
            add_constrained(planner, *slot, aliases_reason(planner->aliases, *slot));
}
