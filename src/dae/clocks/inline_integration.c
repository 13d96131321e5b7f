/* Integrates the differential equations of a partition that has a state machine.
 *
 * Which of its equations hold is decided at the same tick, perhaps from the result of the step. So
 * such a partition is not stepped as a whole. Instead der(x) becomes a clocked variable d, and the
 * solver method becomes one more clocked equation, which is evaluated wherever der(x) is:
 *
 *     x = previous(x) + h ((1 - theta) previous(d) + theta d)
 *
 * Here theta is 0, 1/2 or 1 for the explicit, the trapezoidal and the implicit Euler method. At the
 * first tick, and when its state has been reset, x is its start value instead. If several states
 * integrate one `outer output`, previous(d) is that of the state which was active. */
#include "dae/clocks/lowering.h"
#include "ir/differentiate.h"

static ExprId der_of_access(Differentiator *differentiator, ExprId access)
{
    Ir *ir = differentiator->ir;
    const Variable *variable = ir_variable(ir, expr_accessed(ir, access));
    if (expr_accessed(ir, access) == VAR_TIME)
        return expr_real(ir, 1);
    if (variable->variability != VARIABILITY_CONTINUOUS)
        return EXPR_ZERO;
    if (ir_expr(ir, access).rank == 0)
        return expr_special(ir, SPECIAL_DER, TYPE_REAL, &access, 1);
    ExprId i = ir_new_local(ir, "i", TYPE_INTEGER, 0);
    return expr_tabulate(ir, i, expr_size(ir, access, 0),
                         der_of_access(differentiator, expr_element(ir, access, i)));
}

ExprId der_of_variables(ClockAnalysis *analysis, ExprId operand, Span span)
{
    Differentiator differentiator = {.ir = analysis->ir,
                                     .scratch = analysis->scratch,
                                     .in_time = true,
                                     .of_access = der_of_access};
    ExprId derivative = differentiate(&differentiator, operand);
    if (!derivative)
        diag_error(analysis->diags, span, "der() cannot differentiate %s", differentiator.obstacle);
    return derivative ? derivative : EXPR_ZERO;
}

static ExprId add_clocked_real(const ClockedLowering *lowering, ExprId like, const char *role)
{
    Ir *ir = lowering->rewriter.ir;
    const char *name =
        text_format(ir->arena, "%s(%s)", role, ir_slot_name(ir->arena, ir, ir_expr_slot(ir, like)));
    VarId var =
        helper_variable(ir, name, TYPE_REAL, VARIABILITY_DISCRETE, (Domain){0}, lowering->span);
    ir_variable(ir, var)->system = SYSTEM_CLOCKED;
    return expr_variable(ir, var);
}

static InlineState *find_state(ClockedLowering *lowering, ExprId shared)
{
    Arena *scratch = lowering->rewriter.scratch;
    if (map_get(&lowering->inline_state_of, shared) == NO_INDEX) {
        map_put(scratch, &lowering->inline_state_of, shared, lowering->inline_states.count);
        VEC_PUSH(scratch, lowering->inline_states,
                 (InlineState){shared, .partition = lowering->partition, .span = lowering->span});
    }
    return &lowering->inline_states.items[map_get(&lowering->inline_state_of, shared)];
}

ExprId inline_derivative(ClockedLowering *lowering, Expr der)
{
    Ir *ir = lowering->rewriter.ir;
    ExprId value = der.operands[0];
    if (!expr_accessed(ir, value) && !expr_is_special(ir, value, SPECIAL_DER))
        return rewrite(&lowering->rewriter,
                       der_of_variables(lowering->analysis, value, lowering->span));
    if (ir_expr_slot(ir, value) == NO_INDEX) {
        diag_unsupported(lowering->analysis->diags, lowering->span,
                         "this derivative in a partition that has a state machine");
        diag_hint(lowering->analysis->diags, "write der() of one variable with literal subscripts");
        return EXPR_ZERO;
    }
    bool is_in_state = der.count > 1;
    InlineState *state = find_state(lowering, is_in_state ? der.operands[1] : value);
    VEC_EACH (use, state->uses)
        if (use->value == value)
            return use->derivative;
    InlineUse use = {value, add_clocked_real(lowering, value, "der"),
                     .is_active = is_in_state ? der.operands[2] : EXPR_TRUE,
                     .is_reset = is_in_state ? der.operands[3] : EXPR_FALSE};
    VEC_PUSH(lowering->rewriter.scratch, state->uses, use);
    return use.derivative;
}

static void add_equation(const ClockedLowering *lowering, const InlineState *state,
                         ExprId condition, ExprId left, ExprId right)
{
    ClockAnalysis *analysis = lowering->analysis;
    VEC_PUSH(analysis->scratch, analysis->clocked_equations,
             (Equation){.type = TYPE_REAL,
                        .span = state->span,
                        .owner = "",
                        .clock = expr_binary(analysis->ir, BUILTIN_AND,
                                             state->partition->is_ticking, condition),
                        .left = left,
                        .right = right});
}

/* Returns previous(d). A variable of one state keeps it while that state is suspended. One that
 * states share stands still in a state that does not integrate it. */
static ExprId previous_derivative(ClockedLowering *lowering, const InlineState *state)
{
    Ir *ir = lowering->rewriter.ir;
    ExprId latest = state->uses.items[0].derivative;
    if (state->uses.items[0].value != state->shared) {
        ExprId chosen = expr_real(ir, 0);
        VEC_EACH (use, state->uses)
            chosen = expr_if(ir, use->is_active, use->derivative, chosen);
        latest = add_clocked_real(lowering, state->shared, "der");
        add_equation(lowering, state, EXPR_TRUE, latest, chosen);
    }
    ExprId before = add_stored_value(ir, "previous derivative", TYPE_REAL, state->span);
    VEC_PUSH(ir->arena, state->partition->saves, statement_assign(state->span, before, latest));
    return before;
}

static void add_step(ClockedLowering *lowering, const InlineState *state, double theta)
{
    Ir *ir = lowering->rewriter.ir;
    const ClockPartition *partition = state->partition;
    Slot slot = ir_expr_slot(ir, state->shared);
    ExprId start = ir_attribute_at(ir, ir_variable_at(ir, slot)->start, slot);
    ExprId earlier =
        expr_multiply(ir, expr_real(ir, 1 - theta), previous_derivative(lowering, state));
    VEC_EACH (use, state->uses) {
        ExprId slope =
            expr_add(ir, earlier, expr_multiply(ir, expr_real(ir, theta), use->derivative));
        ExprId stepped = expr_add(ir, previous_of(lowering, state->shared),
                                  expr_multiply(ir, partition->interval, slope));
        ExprId restarts = expr_binary(ir, BUILTIN_OR, partition->is_first, use->is_reset);
        add_equation(lowering, state, use->is_active, use->value,
                     expr_if(ir, restarts, start ? start : expr_real(ir, 0), stepped));
    }
}

void inline_steps_add(ClockedLowering *lowering)
{
    VEC_EACH (state, lowering->inline_states) {
        SolverMethod method = state->partition->method;
        if (method == METHOD_EXPLICIT_EULER || method == METHOD_IMPLICIT_EULER) {
            add_step(lowering, state, method == METHOD_IMPLICIT_EULER);
        } else if (method == METHOD_IMPLICIT_TRAPEZOID) {
            add_step(lowering, state, 0.5);
        } else {
            diag_unsupported(lowering->analysis->diags, state->span,
                             "the solver method \"%s\" in a partition that has a state machine",
                             solver_method_spelling(method));
            diag_hint(lowering->analysis->diags,
                      "choose \"ExplicitEuler\", \"ImplicitEuler\" or \"ImplicitTrapezoid\"");
        }
    }
}
