/* The start values that initialisation takes where conditions are missing: which come first, and
 * what the modeller is told. */
#include "dae/initial/initial.h"

/* Who gave a start value, in the order in which they are trusted (specification, 8.6.2). */
typedef enum {
    GIVER_MODEL,
    GIVER_COMPONENT,
    GIVER_NONE
} Giver;

static Giver giver_of(const Planner *planner, Slot slot)
{
    if (!aliases_start(planner->aliases, slot))
        return GIVER_NONE;
    return aliases_start_depth(planner->aliases, slot) == 0 ? GIVER_MODEL : GIVER_COMPONENT;
}

/* Whether it lost its place as a state to another's claim, rather than to a vanishing pivot: an
 * angle under no der(), or a position beside a spring's length with StateSelect.prefer. */
static bool may_lead(const Planner *planner, Slot slot, Giver giver)
{
    StateClaim claim = aliases_claim(planner->aliases, slot);
    if (claim == CLAIM_ALGEBRAIC)
        return giver != GIVER_NONE;
    return claim != CLAIM_DERIVATIVE && giver == GIVER_MODEL && !planner->plan->pivots_vary;
}

SlotList initial_ranked_starts(const Planner *planner)
{
    SlotList slots = {0};
    for (Giver giver = GIVER_MODEL; giver <= GIVER_NONE; giver++) {
        VEC_EACH (state, planner->plan->states)
            if (giver_of(planner, state->value) == giver)
                VEC_PUSH(planner->scratch, slots, state->value);
        VEC_EACH (dummy, planner->plan->structure.dummies) {
            Slot slot = slot_origin(planner->ir, *dummy);
            if (giver_of(planner, slot) == giver && may_lead(planner, slot, giver))
                VEC_PUSH(planner->scratch, slots, slot);
        }
    }
    return slots;
}

void initial_report_assumed(Planner *planner, DiagKind kind, SlotList slots)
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
void initial_hint_at_guess(Planner *planner, SlotList assumed)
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
            ir_variable_at(planner->ir, solved)->flags & VAR_HELPER ||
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
