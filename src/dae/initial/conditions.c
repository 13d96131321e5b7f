/* Conditions join the initial system in the order of their authority, each only if it still finds
 * an unknown. One that the modeller gave and that finds none is checked instead, and start values
 * fill what is left. */
#include "dae/initial/initial.h"
#include "ir/print.h"

/* How far conditions that say the same may differ, as a share of 1 + their size. */
static const double AGREEMENT = 1e-6;

static ExprId sides_agree(Ir *ir, ScalarType type, ExprId left, ExprId right)
{
    if (type != TYPE_REAL)
        return expr_binary(ir, BUILTIN_EQUAL, left, right);
    ExprId size = expr_add(ir, EXPR_ONE, expr_unary(ir, BUILTIN_ABS, right));
    return expr_binary(ir, BUILTIN_LESS_EQUAL,
                       expr_unary(ir, BUILTIN_ABS, expr_subtract(ir, left, right)),
                       expr_multiply(ir, expr_real(ir, AGREEMENT), size));
}

static void add_check(Initial *initial, uint32_t row)
{
    Ir *ir = initial->system->ir;
    const Equation *equation = row_equation(initial->system, row);
    ExprId left = row_instance(initial->system, row, equation->left);
    ExprId right = row_instance(initial->system, row, equation->right);
    Statement check = {.kind = STATEMENT_ASSERT, .span = equation->span};
    check.check.condition = sides_agree(ir, equation->type, left, right);
    check.check.is_error = EXPR_TRUE;
    check.check.is_surplus = true;
    Arena *scratch = initial->planner->scratch;
    check.check.message = expr_string(
        ir, text_format(scratch, "the others leave no way to have %s = %s",
                        expr_excerpt(scratch, ir, left), expr_excerpt(scratch, ir, right)));
    if (check.check.condition != EXPR_TRUE)
        VEC_PUSH(ir->arena, initial->checks, check);
}

static bool try_row(Initial *initial, uint32_t row)
{
    matching_follow(initial->matching);
    return matching_augment(initial->matching, row);
}

static void impose_row(Initial *initial, uint32_t row)
{
    if (!try_row(initial, row))
        add_check(initial, row);
}

static uint32_t add_scalar_row(Initial *initial, Slot slot, ExprId value)
{
    Ir *ir = initial->system->ir;
    const Variable *variable = ir_variable_at(ir, slot);
    Equation equation = {.type = variable->type,
                         .span = variable->span,
                         .owner = "",
                         .part = variable->part,
                         .left = aliases_apply(initial->planner->aliases, ir_slot_expr(ir, slot)),
                         .right = value};
    initial_add_equation(initial, &equation);
    return initial->system->rows.count - 1;
}

/* slot = start, where the slot may be the pre value of the variable with that start. */
static uint32_t add_start_row(Initial *initial, Slot slot)
{
    Planner *planner = initial->planner;
    Ir *ir = planner->ir;
    VarId var = ir_slot_variable(ir, slot);
    const Variable *variable = ir_variable(ir, var);
    bool is_pre = variable_is_companion(variable, COMPANION_PRE);
    ExprId start = (is_pre ? ir_variable(ir, variable->origin) : variable)->start;
    start = start ? start : expr_literal(ir, variable->type, 0);
    if (variable->size <= IR_UNROLL_LIMIT || aliases_removed(planner->aliases, slot))
        return add_scalar_row(initial, slot, ir_attribute_at(ir, start, slot));

    if (map_get(&initial->start_bodies, var) == NO_INDEX) {
        Equation equation =
            equation_for_elements(ir, var, rewrite(&initial->phase.rewriter, start));
        map_put(planner->scratch, &initial->start_bodies, var,
                system_add_body(initial->system, &equation));
    }
    return system_add_row(initial->system, map_get(&initial->start_bodies, var),
                          slot - variable->slot);
}

/* Outside the fresh parts it keeps its value, which a helper remembers. */
static void hold(Initial *initial, Slot slot)
{
    Ir *ir = initial->planner->ir;
    if (initial_is_fresh(initial, slot))
        return;
    Span span = ir_variable_at(ir, slot)->span;
    ExprId held = expr_variable(
        ir, helper_variable(ir, "held", TYPE_REAL, VARIABILITY_PARAMETER, (Domain){0}, span));
    VEC_PUSH(ir->arena, initial->holds, statement_assign(span, held, ir_slot_expr(ir, slot)));
    try_row(initial, add_scalar_row(initial, slot, held));
}

/* The states first, since the rest is best determined by them. */
static void hold_others(Initial *initial)
{
    Planner *planner = initial->planner;
    if (planner->is_first)
        return;
    VEC_EACH (state, planner->plan->states)
        hold(initial, state->value);
    VEC_EACH (constrained, planner->plan->constrained)
        hold(initial, constrained->value);
}

static bool is_fixed(Ir *ir, const Variable *variable, Slot slot)
{
    if (!variable->fixed)
        return variable->variability < VARIABILITY_DISCRETE;
    return ir_attribute_at(ir, variable->fixed, slot) == EXPR_TRUE;
}

static bool stands_for_state(const Planner *planner, Slot slot)
{
    if (aliases_removed(planner->aliases, slot))
        slot = ir_expr_slot(planner->ir,
                            aliases_apply(planner->aliases, ir_slot_expr(planner->ir, slot)));
    return planner_is_state(planner, slot);
}

/* Those of the first `count` rows that have no unknown yet, and set one state, or do not. */
static void impose_equations(Initial *initial, uint32_t count, bool of_states)
{
    for (uint32_t row = 0; row < count; row++) {
        Edges edges = row_edges(initial->system, row);
        bool sets_state =
            edges.count == 1 && stands_for_state(initial->planner, edges.items[0].slot);
        if (sets_state == of_states && !row_is_causal(initial->system, row) &&
            !initial_is_held(initial, row) && initial->matching->slot_of.items[row] == NO_INDEX)
            impose_row(initial, row);
    }
}

static void impose_fixed_starts(Initial *initial, bool of_states)
{
    Ir *ir = initial->system->ir;
    for (VarId var = VAR_TIME + 1; var < initial->planner->dae->variable_count; var++) {
        const Variable *variable = ir_variable(ir, var);
        bool takes_start = variable_is_continuous(variable)
                               ? variable->fixed && !variable->origin
                               : initial_is_open_parameter(initial, var) && !variable->binding;
        for (Slot slot = variable->slot;
             takes_start && initial->planner->is_fresh[variable->part] &&
             slot < variable->slot + variable->size;
             slot++)
            if (is_fixed(ir, variable, slot) &&
                stands_for_state(initial->planner, slot) == of_states)
                impose_row(initial, add_start_row(initial, slot));
    }
}

static void impose_memories(Initial *initial)
{
    Ir *ir = initial->system->ir;
    VEC_EACH (pre, initial->memories) {
        Slot slot = slot_origin(ir, *pre);
        const Variable *variable = ir_variable_at(ir, slot);
        if (variable_is_continuous(variable) || (variable->flags & VAR_DRIVEN))
            impose_row(initial, add_scalar_row(initial, *pre,
                                               aliases_apply(initial->planner->aliases,
                                                             ir_slot_expr(ir, slot))));
        else if (is_fixed(ir, variable, slot))
            impose_row(initial, add_start_row(initial, *pre));
    }
}

/* Those of the slots whose start values were needed; `missing` counts the conditions still due. */
static SlotList fill_with_starts(Initial *initial, SlotList slots, uint32_t *missing)
{
    Planner *planner = initial->planner;
    SlotList taken = {0};
    for (uint32_t i = 0; i < slots.count && *missing != 0; i++) {
        Slot slot = slots.items[i];
        ExprId shared = aliases_lent_start(planner->aliases, slot);
        if (try_row(initial, shared ? add_scalar_row(initial, slot, shared)
                                    : add_start_row(initial, slot))) {
            VEC_PUSH(planner->scratch, taken, slot);
            --*missing;
        }
    }
    return taken;
}

static SlotList free_parameters(const Initial *initial)
{
    const Planner *planner = initial->planner;
    SlotList slots = {0};
    for (VarId var = VAR_TIME; var < planner->dae->variable_count; var++) {
        const Variable *variable = ir_variable(planner->ir, var);
        for (uint32_t i = 0;
             i < variable->size && initial_is_open_parameter(initial, var) && !variable->binding;
             i++)
            VEC_PUSH(planner->scratch, slots, variable->slot + i);
    }
    return slots;
}

static bool complete_with_starts(Initial *initial)
{
    Planner *planner = initial->planner;
    uint32_t missing = matching_open_slots(initial->matching).count;
    if (missing == 0)
        return true;
    fill_with_starts(initial, initial->memories, &missing);
    initial->assumed = fill_with_starts(initial, initial_ranked_starts(planner), &missing);
    if (planner->is_first) {
        initial_report_assumed(planner, DIAG_NOTE, initial->assumed);
        initial_hint_at_guess(planner, initial->assumed);
    }
    initial_report_assumed(planner, DIAG_WARNING,
                           fill_with_starts(initial, free_parameters(initial), &missing));
    if (missing == 0)
        return true;
    SlotList open = matching_open_slots(initial->matching);
    diag_error(planner->diags, ir_variable_at(planner->ir, open.items[0])->span,
               "nothing determines %s at the start",
               slots_excerpt(planner->scratch, planner->ir, open));
    return false;
}

bool initial_impose_conditions(Initial *initial)
{
    uint32_t count = initial->system->rows.count;
    hold_others(initial);
    /* Where more is given than need be, the states are what surely determines the rest. */
    impose_equations(initial, count, true);
    impose_equations(initial, count, false);
    impose_fixed_starts(initial, true);
    uint32_t unreached = initial->planner->unreached.count;
    fill_with_starts(initial, initial->planner->unreached, &unreached);
    impose_fixed_starts(initial, false);
    impose_memories(initial);
    return complete_with_starts(initial);
}
