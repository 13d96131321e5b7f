/* The system that holds while time passes, and which of its slots are to be solved for. */
#include "base/indices.h"
#include "dae/planner.h"

Slot planner_derivative(const Planner *planner, Slot slot)
{
    return slot < planner->derivatives.count ? planner->derivatives.items[slot] : NO_INDEX;
}

Slot planner_add_derivative(Planner *planner, Slot slot)
{
    Slot derivative = slot_companion(planner->ir, slot, COMPANION_DER);
    indices_extend(planner->scratch, &planner->derivatives, slot + 1, NO_INDEX);
    planner->derivatives.items[slot] = derivative;
    return derivative;
}

static void find_derivatives(Planner *planner, const System *system)
{
    const Ir *ir = planner->ir;
    VEC_EACH (edge, system->edges) {
        for (Slot slot = edge->slot;
             variable_is_companion(ir_variable_at(ir, slot), COMPANION_DER);) {
            slot = slot_origin(ir, slot);
            if (planner_has_slot(planner, slot))
                planner_add_derivative(planner, slot);
        }
    }
}

static System *system_of(Planner *planner, EquationList equations, bool is_initial)
{
    System *system = system_new(planner->scratch, planner->ir, NULL, planner->diags);
    Phase phase = phase_of(planner, is_initial);
    VEC_EACH (equation, equations) {
        Equation lowered = phase_equation(&phase, equation);
        system_add(system, &lowered);
    }
    return system;
}

void planner_find_kept(Planner *planner)
{
    find_derivatives(planner, system_of(planner, planner->equations, false));
    planner->reinits.count = 0;
    planner->is_kept = ARENA_ARRAY(planner->scratch, bool, planner->ir->slot_count);
    for (Slot slot = 0; slot < planner->derivatives.count; slot++)
        planner->is_kept[slot] = planner_derivative(planner, slot) != NO_INDEX;
}

bool planner_build_system(Planner *planner)
{
    DiagMark mark = diag_mark(planner->diags);
    planner->derivatives = planner->origins = (IndexList){0};
    VEC_EACH (slot, planner->wished)
        planner_add_derivative(planner, *slot);
    planner->system = system_of(planner, planner->equations, false);
    planner->first_derived_row = planner->system->rows.count;
    find_derivatives(planner, planner->system);
    /* An initial equation may ask for a derivative that only differentiation can supply. */
    find_derivatives(planner, system_of(planner, planner->initial_equations, true));
    return !diag_failed_since(planner->diags, mark);
}

static bool is_solved_for(const Planner *planner, VarId var)
{
    const Variable *variable = ir_variable(planner->ir, var);
    if (!planner->is_present[variable->part] || (variable->flags & VAR_DRIVEN))
        return false;
    if (variable->origin)
        return variable->role == COMPANION_IN_STREAM;
    return var < planner->dae->variable_count && variable->variability >= VARIABILITY_DISCRETE;
}

SlotList planner_variables(const Planner *planner)
{
    SlotList slots = {0};
    for (VarId var = VAR_TIME + 1; var < planner->ir->variables.count; var++) {
        const Variable *variable = ir_variable(planner->ir, var);
        uint32_t count = is_solved_for(planner, var) ? variable->size : 0;

        for (Slot slot = variable->slot; slot < variable->slot + count; slot++)
            if (!aliases_removed(planner->aliases, slot))
                VEC_PUSH(planner->scratch, slots, slot);
    }
    return slots;
}

static void open_family(const Planner *planner, Matching *matching, Slot base, Unknowns unknowns)
{
    for (Slot slot = base; slot != NO_INDEX; slot = planner_derivative(planner, slot)) {
        if (unknowns == UNKNOWNS_FAMILIES)
            matching->column.items[slot] = base;
        else if (unknowns == UNKNOWNS_ALL || planner_derivative(planner, slot) == NO_INDEX)
            matching_open(matching, slot);
    }
}

/* Such a helper is either claimed by its definition or has no use in this structure. */
static void close_idle_helpers(const Planner *planner, Matching *matching, SlotList variables)
{
    VEC_EACH (slot, variables)
        if (map_get(&planner->dae->conditional_helpers, ir_slot_variable(planner->ir, *slot)) !=
            NO_INDEX)
            matching->column.items[*slot] = NO_INDEX;
}

void planner_refuse_derivative(Planner *planner, uint32_t row, Slot slot)
{
    planner->needs_split = true;
    diag_unsupported(planner->diags, row_equation(planner->system, row)->span,
                     "der() of '%s', which this algorithm computes,",
                     ir_slot_name(planner->scratch, planner->ir, slot));
    diag_hint(planner->diags, "compute it in an equation, or in an algorithm without delay() and "
                              "impure calls that sets whole arrays");
}

Matching *planner_new_matching(Planner *planner, Unknowns unknowns)
{
    Matching *matching = matching_new(planner->scratch, planner->system);
    SlotList variables = planner_variables(planner);
    VEC_EACH (slot, variables)
        open_family(planner, matching, *slot, unknowns);
    if (planner->dae->conditional_helpers.count > 0)
        close_idle_helpers(planner, matching, variables);
    if (!matching_claim(matching))
        return NULL;
    VEC_EACH (slot, variables) {
        uint32_t row = matching->row_of.items[*slot];
        if (row != NO_INDEX && planner_derivative(planner, *slot) != NO_INDEX) {
            planner_refuse_derivative(planner, row, *slot);
            return NULL;
        }
    }
    return matching;
}
