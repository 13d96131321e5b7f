/* The start values that initialisation takes where conditions are missing: which come first, and
 * what the modeller is told. */
#include "dae/planner.h"

static void add_states(const Planner *planner, bool has_start, SlotList *slots)
{
    VEC_EACH (state, planner->plan->states)
        if ((aliases_start(planner->aliases, state->value) != EXPR_NONE) == has_start)
            VEC_PUSH(planner->scratch, *slots, state->value);
}

/* A start value that was written comes before a default, also that of an angle which is no state
 * only because no der() of it is written. */
SlotList planner_ranked_starts(const Planner *planner)
{
    SlotList slots = {0};
    add_states(planner, true, &slots);
    VEC_EACH (dummy, planner->plan->structure.dummies) {
        Slot slot = slot_origin(planner->ir, *dummy);
        if (aliases_claim(planner->aliases, slot) == CLAIM_ALGEBRAIC &&
            aliases_start(planner->aliases, slot))
            VEC_PUSH(planner->scratch, slots, slot);
    }
    add_states(planner, false, &slots);
    return slots;
}

void planner_report_assumed(Planner *planner, DiagKind kind, SlotList slots)
{
    if (slots.count == 0)
        return;
    bool is_one = slots.count == 1;
    diag_report(planner->diags, kind, ir_variable_at(planner->ir, slots.items[0])->span,
                "no initial condition determines %s, so %s",
                slots_excerpt(planner->scratch, planner->ir, slots),
                is_one ? "it begins at its start value" : "they begin at their start values");
    diag_hint(planner->diags, "write fixed = true to say that this is meant");
}

/* With `U = c*T` and a start value for T alone, the modeller hardly expects U to begin at 0. */
void planner_hint_at_guess(Planner *planner, SlotList assumed)
{
    Map defaulted = {0};
    VEC_EACH (slot, assumed)
        if (!aliases_start(planner->aliases, *slot))
            map_put(planner->scratch, &defaulted, *slot, true);
    for (uint32_t row = 0; defaulted.count > 0 && row < planner->system->rows.count; row++) {
        Edges edges = row_edges(planner->system, row);
        Slot solved = matching_unknown(planner->matching, row);
        if (edges.count != 2 || solved == NO_INDEX || !aliases_start(planner->aliases, solved) ||
            !variable_is_continuous(ir_variable_at(planner->ir, solved)) ||
            !row_solve(planner->system, row, solved).value ||
            map_get(&defaulted, edges.items[edges.items[0].slot == solved].slot) == NO_INDEX)
            continue;
        diag_hint(
            planner->diags,
            "the start value of '%s' is only a guess: write fixed = true there to begin from it",
            ir_slot_name(planner->scratch, planner->ir, solved));
        return;
    }
}
