/* Start values choose among the roots of a nonlinear equation, also where they are given for a
 * neighbour: with `dy = y2 - y1` and start values for y1 and y2, dy is guessed from those. */
#include "dae/initial/initial.h"

static Map unguessed_unknowns(Planner *planner)
{
    Map slots = {0};
    VEC_EACH (loop, planner->plan->loops)
        VEC_EACH (unknown, loop->unknowns)
            if (!loop->is_linear && !aliases_start(planner->aliases, unknown->value))
                map_put(planner->scratch, &slots, unknown->value, true);
    return slots;
}

/* The one slot in the row without a start value, where there is just one. */
static Slot only_unguessed(const Planner *planner, const System *system, uint32_t row)
{
    Slot found = NO_INDEX;
    VEC_EACH (edge, row_edges(system, row)) {
        if (aliases_start(planner->aliases, edge->slot))
            continue;
        if (found != NO_INDEX)
            return NO_INDEX;
        found = edge->slot;
    }
    return found;
}

void initial_pass_guesses(Planner *planner, System *system)
{
    Ir *ir = planner->ir;
    Map wanting = unguessed_unknowns(planner);
    for (uint32_t row = 0; wanting.count > 0 && row < system->rows.count; row++) {
        Slot slot = row_is_causal(system, row) ? NO_INDEX : only_unguessed(planner, system, row);
        if (slot == NO_INDEX || map_get(&wanting, slot) != true ||
            !planner->is_fresh[ir_variable_at(ir, slot)->part])
            continue;
        Solution solution = solution_at(system, row, row_solve(system, row, slot));
        if (!solution.value || (ir_expr(ir, solution.value).traits & (HAS_HAZARD | HAS_EFFECT)))
            continue;
        VEC_PUSH(
            ir->arena, ir_function(ir, planner->plan->bind)->body,
            statement_assign(row_equation(system, row)->span, solution.target, solution.value));
        map_put(planner->scratch, &wanting, slot, false);
    }
}
