/* Builds the system of equations that holds while time passes, and decides which of its slots a
 * matching is to solve for. */
#include "dae/system/dynamic_system.h"

#include "base/indices.h"

Slot derivative_slot(const DynamicSystem *dynamic, Slot slot)
{
    return slot < dynamic->derivatives.count ? dynamic->derivatives.items[slot] : NO_INDEX;
}

Slot add_derivative_slot(const PassContext *context, Slot slot, DynamicSystem *dynamic)
{
    Slot derivative = slot_companion(context->ir, slot, COMPANION_DER);
    indices_extend(context->scratch, &dynamic->derivatives, slot + 1, NO_INDEX);
    dynamic->derivatives.items[slot] = derivative;
    return derivative;
}

bool slot_is_state(const DynamicSystem *dynamic, Slot slot)
{
    return derivative_slot(dynamic, slot) != NO_INDEX &&
           dynamic->matching->row_of.items[slot] == NO_INDEX;
}

/* Adds each derivative that `system` reads, and the lower derivatives of the same variable. */
static void add_derivatives_read(const PassContext *context, const EquationSystem *system,
                                 DynamicSystem *dynamic)
{
    const Ir *ir = context->ir;
    VEC_EACH (edge, system->edges) {
        for (Slot slot = edge->slot;
             variable_is_companion(ir_variable_at(ir, slot), COMPANION_DER);) {
            slot = slot_origin(ir, slot);
            if (slot_is_present(context, dynamic->model.config, slot))
                add_derivative_slot(context, slot, dynamic);
        }
    }
}

static EquationSystem *system_of(const PassContext *context, PhaseRewriter *phase,
                                 EquationList equations)
{
    EquationSystem *system = system_new(context->scratch, context->ir, NULL, context->diags);
    VEC_EACH (equation, equations) {
        Equation lowered = phase_rewrite_equation(phase, equation);
        system_add(system, &lowered);
    }
    return system;
}

const bool *find_slots_under_der(const PassContext *context, const SimplifiedModel *model)
{
    DynamicSystem written = {.model = *model};
    PhaseRewriter phase = phase_rewriter(context, model->config, false);
    add_derivatives_read(context, system_of(context, &phase, model->equations), &written);
    bool *is_under_der = ARENA_ARRAY(context->scratch, bool, context->ir->slot_count);
    for (Slot slot = 0; slot < written.derivatives.count; slot++)
        is_under_der[slot] = derivative_slot(&written, slot) != NO_INDEX;
    return is_under_der;
}

bool dynamic_system_build(const PassContext *context, const SimplifiedModel *model,
                          SlotList promoted, DynamicSystem *dynamic)
{
    DiagMark mark = diag_mark(context->diags);
    *dynamic = (DynamicSystem){.model = *model};
    VEC_EACH (slot, promoted)
        add_derivative_slot(context, *slot, dynamic);
    PhaseRewriter running = phase_rewriter(context, model->config, false);
    dynamic->system = system_of(context, &running, model->equations);
    dynamic->first_derived_row = dynamic->system->rows.count;
    add_derivatives_read(context, dynamic->system, dynamic);

    /* An initial equation may read a derivative that only index reduction can supply. */
    PhaseRewriter initial = phase_rewriter(context, model->config, true);
    initial.reinits = running.reinits;
    add_derivatives_read(context, system_of(context, &initial, model->initial_equations), dynamic);
    dynamic->reinits = initial.reinits;
    return !diag_failed_since(context->diags, mark);
}

static bool is_solved_for(const PassContext *context, const Configuration *config, VarId var)
{
    const Variable *variable = ir_variable(context->ir, var);
    if (!config->is_present[variable->part] || (variable->flags & VAR_SET_BY_CHART) ||
        variable->system != context->dae->system)
        return false;
    if (variable->origin)
        return variable->role == COMPANION_IN_STREAM;
    return var < context->dae->variable_count && variable->variability >= VARIABILITY_DISCRETE;
}

SlotList model_variable_slots(const PassContext *context, const SimplifiedModel *model)
{
    SlotList slots = {0};
    for (VarId var = VAR_TIME + 1; var < context->ir->variables.count; var++) {
        const Variable *variable = ir_variable(context->ir, var);
        uint32_t count = is_solved_for(context, model->config, var) ? variable->size : 0;

        for (Slot slot = variable->slot; slot < variable->slot + count; slot++)
            if (!aliases_is_eliminated(model->aliases, slot))
                VEC_PUSH(context->scratch, slots, slot);
    }
    return slots;
}

static void add_unknowns_of(const DynamicSystem *dynamic, Matching *matching, Slot base,
                            UnknownSet unknowns)
{
    for (Slot slot = base; slot != NO_INDEX; slot = derivative_slot(dynamic, slot)) {
        if (unknowns == UNKNOWNS_MERGED_DERIVATIVES)
            matching->column.items[slot] = base;
        else if (unknowns == UNKNOWNS_ALL || derivative_slot(dynamic, slot) == NO_INDEX)
            matching_add_unknown(matching, slot);
    }
}

/* Such a helper is computed by its definition if that is present, and else nothing reads it. It
 * is never an unknown for another row. */
static void exclude_conditional_helpers(const PassContext *context, Matching *matching,
                                        SlotList variables)
{
    VEC_EACH (slot, variables)
        if (map_get(&context->dae->conditional_helpers, ir_slot_variable(context->ir, *slot)) !=
            NO_INDEX)
            matching->column.items[*slot] = NO_INDEX;
}

PassOutcome refuse_algorithm_derivative(const PassContext *context, const EquationSystem *system,
                                        uint32_t row, Slot slot)
{
    diag_unsupported(context->diags, row_equation(system, row)->span,
                     "der() of '%s', which this algorithm computes,",
                     ir_slot_name(context->scratch, context->ir, slot));
    diag_hint(
        context->diags,
        "compute it in an equation, or in an algorithm that uses the result of no impure call");
    return PASS_NEEDS_SPLIT;
}

PassOutcome dynamic_matching_new(const PassContext *context, const DynamicSystem *dynamic,
                                 UnknownSet unknowns, Matching **result)
{
    Matching *matching = matching_new(context->scratch, dynamic->system);
    SlotList variables = model_variable_slots(context, &dynamic->model);
    VEC_EACH (slot, variables)
        add_unknowns_of(dynamic, matching, *slot, unknowns);
    if (context->dae->conditional_helpers.count > 0)
        exclude_conditional_helpers(context, matching, variables);
    if (!matching_assign_causal_rows(matching))
        return PASS_FAILED;
    VEC_EACH (slot, variables) {
        uint32_t row = matching->row_of.items[*slot];
        if (row != NO_INDEX && derivative_slot(dynamic, *slot) != NO_INDEX)
            return refuse_algorithm_derivative(context, dynamic->system, row, *slot);
    }
    *result = matching;
    return PASS_SUCCEEDED;
}
