/* Replaces der(), pre() and inStream() by companion variables.
 *
 * After this pass, der(x) is an ordinary variable whose origin is x. der() of an expression is
 * differentiated symbolically until only variables stand under der(). The pass also records
 * which variables stand under der() in an equation, and which ones a reinit names. State
 * selection needs both. */
#include "dae/access.h"
#include "dae/equations.h"
#include "dae/prepare/prepared.h"
#include "ir/differentiate.h"

typedef struct {
    Differentiator differentiator;
    bool marks_variables;
    const Variable *unmarked; /* the last variable seen whose derivative no equation has */
} DerLowering;

typedef struct {
    Rewriter rewriter;
    DerLowering derivative;
    Arena *arena;
    Dae *dae;
    Diags *diags;
    Span span; /* of the current equation */
} CompanionLowering;

static ExprId derivative_of_access(Differentiator *differentiator, ExprId access)
{
    Ir *ir = differentiator->ir;
    VarId var = expr_accessed(ir, access);
    Variable *variable = ir_variable(ir, var);
    DerLowering *self = (DerLowering *)differentiator;
    if (var == VAR_TIME || !variable_is_continuous(variable))
        return access_derivative(ir, access);
    if (self->marks_variables)
        variable->flags |= VAR_UNDER_DER;
    else if (!(variable->flags & VAR_UNDER_DER))
        self->unmarked = variable;
    return access_derivative(ir, access);
}

static ExprId lower_der(CompanionLowering *lowering, ExprId operand)
{
    Differentiator *differentiator = &lowering->derivative.differentiator;
    ExprId derivative = differentiate(differentiator, operand);
    if (derivative)
        return derivative;
    if (differentiator->lacks_rule)
        diag_unsupported(lowering->diags, lowering->span, "der() of %s", differentiator->obstacle);
    else
        diag_error(lowering->diags, lowering->span, "der() cannot differentiate %s",
                   differentiator->obstacle);
    return EXPR_ZERO;
}

/* A parameter is its own pre() or inStream(), and so is a literal that folding has left in the
 * place of a variable. */
static ExprId lower_companion(Ir *ir, ExprId operand, Companion role)
{
    VarId var = expr_accessed(ir, operand);
    if (!var || ir_variable(ir, var)->variability < VARIABILITY_DISCRETE)
        return operand;
    return expr_redirect(ir, operand, ir_companion(ir, var, role));
}

/* The operand may select among several variables, as `c[i].x` does. The same selection is then
 * made among their companions. */
static ExprId lower_companions(Ir *ir, ExprId operand, Companion role);

static ExprId lower_operand_companions(Ir *ir, ExprId id, Companion role)
{
    Expr node = ir_expr(ir, id);
    ExprId *operands = ARENA_COPY(ir->arena, ExprId, node.operands, node.count);
    uint32_t count = node.kind == EXPR_ELEMENT ? 1 : node.count;
    for (uint32_t i = node.kind == EXPR_IF ? 1 : 0; i < count; i++)
        operands[i] = lower_companions(ir, operands[i], role);
    return expr_rebuild(ir, id, operands);
}

static ExprId lower_companions(Ir *ir, ExprId operand, Companion role)
{
    if (expr_accessed(ir, operand) || !(ir_expr(ir, operand).traits & HAS_VARIABLE))
        return lower_companion(ir, operand, role);
    return lower_operand_companions(ir, operand, role);
}

static ExprId lower_special(Rewriter *rewriter, ExprId id)
{
    CompanionLowering *lowering = (CompanionLowering *)rewriter;
    Ir *ir = rewriter->ir;
    Expr node = ir_expr(ir, id);
    if (node.kind != EXPR_SPECIAL)
        return EXPR_NONE;
    switch (node.index) {
    case SPECIAL_DER:
        return lower_der(lowering, rewrite(rewriter, node.operands[0]));
    case SPECIAL_PRE:
        return lower_companions(ir, rewrite(rewriter, node.operands[0]), COMPANION_PRE);
    case SPECIAL_IN_STREAM:
        return lower_companions(ir, rewrite(rewriter, node.operands[0]), COMPANION_IN_STREAM);
    case SPECIAL_REINIT:
        map_put(lowering->arena, &lowering->dae->reinitialized, expr_accessed(ir, node.operands[0]),
                1);
        return EXPR_NONE;
    default:
        return EXPR_NONE;
    }
}

static EquationList lower_equations(CompanionLowering *lowering, EquationList equations)
{
    EquationList lowered = {0};
    VEC_RESERVE(lowering->arena, lowered, equations.count);
    VEC_EACH (equation, equations) {
        lowering->span = equation->span;
        VEC_PUSH(lowering->arena, lowered, equation_rewrite(&lowering->rewriter, equation));
    }
    return lowered;
}

static void lower_actions(CompanionLowering *lowering)
{
    VEC_EACH (id, lowering->dae->model->charts.actions) {
        Function *action = ir_function(lowering->rewriter.ir, *id);
        lowering->span = action->span;
        lowering->derivative.unmarked = NULL;
        action->body = rewrite_statements(&lowering->rewriter, action->body);
        if (!lowering->derivative.unmarked)
            continue;
        diag_error(lowering->diags, action->span,
                   "this action reads der(%s), which no equation computes",
                   lowering->derivative.unmarked->name);
        diag_hint(lowering->diags, "let an equation give it to a variable, and read that");
    }
}

/* An action that assigns a variable under der() reinitialises a state. Any other variable that
 * an action assigns is discrete, and the equations treat it as known. */
static void mark_action_variables(Ir *ir)
{
    for (VarId var = VAR_TIME; var < ir->variables.count; var++) {
        Variable *variable = ir_variable(ir, var);
        if (variable->assigned_at.source && !(variable->flags & VAR_UNDER_DER)) {
            variable->flags |= VAR_SET_BY_CHART;
            variable->variability = VARIABILITY_DISCRETE;
        }
    }
}

bool companions_lower(Arena *arena, Dae *dae, Ir *ir, Diags *diags)
{
    DiagMark mark = diag_mark(diags);
    Arena *scratch = arena_new(arena);
    CompanionLowering lowering = {
        .rewriter = {.ir = ir, .scratch = scratch, .traits = HAS_SPECIAL, .replace = lower_special},
        .derivative =
            {{.ir = ir, .scratch = scratch, .in_time = true, .of_access = derivative_of_access},
             true,
             NULL},
        .arena = arena,
        .dae = dae,
        .diags = diags,
    };
    dae->equations = lower_equations(&lowering, dae->model->equations);
    lowering.derivative.marks_variables = false;
    dae->initial_equations = lower_equations(&lowering, dae->model->initial_equations);
    lower_actions(&lowering);
    if (dae->system == 0)
        mark_action_variables(ir);
    arena_free(scratch);
    return !diag_failed_since(diags, mark);
}
