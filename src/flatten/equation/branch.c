/* If-equations. Parameters choose a branch here, the connections and switches choose one in dae/,
 * and any other condition joins the branches, equation by equation, into if-expressions. */
#include "flatten/component/component.h"
#include "flatten/equation/equation.h"
#include "ir/rewrite.h"

/* What a condition waits for, which translation cannot tell. */
typedef struct {
    Visitor visitor;
    bool connections;
    bool switches; /* `active` and isAdded */
    bool parameters;
    bool run;
} Awaited;

static bool note_awaited(Visitor *visitor, ExprId id)
{
    Awaited *awaited = (Awaited *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    const Variable *variable =
        node.kind == EXPR_VARIABLE ? ir_variable(visitor->ir, node.index) : NULL;
    if (variable && variable->flags & VAR_DRIVEN)
        awaited->switches = true;
    else if (variable && variable->variability <= VARIABILITY_PARAMETER)
        awaited->parameters = true;
    else if (variable)
        awaited->run = true;
    if (node.kind == EXPR_SPECIAL && node.index != SPECIAL_EVENT) {
        bool asks = node.index == SPECIAL_CARDINALITY || node.index == SPECIAL_IS_ROOT ||
                    node.index == SPECIAL_ROOTED;
        awaited->connections |= asks;
        awaited->run |= !asks;
    }
    return true;
}

static Awaited find_awaited(Flattener *fl, ExprId condition)
{
    Awaited awaited = {
        .visitor = {fl->ir, fl->scratch, HAS_SPECIAL | HAS_VARIABLE, note_awaited, {0}}};
    visit(&awaited.visitor, condition);
    return awaited;
}

typedef struct {
    Rewriter rewriter;
    Flattener *fl;
    Span span;
} Folding;

static ExprId fold_parameter(Rewriter *rewriter, ExprId id)
{
    Folding *folding = (Folding *)rewriter;
    Expr node = ir_expr(rewriter->ir, id);
    if (node.kind != EXPR_VARIABLE ||
        ir_variable(rewriter->ir, node.index)->variability > VARIABILITY_PARAMETER)
        return EXPR_NONE;
    return parameter_value(folding->fl, node.index, folding->span);
}

/* A parameter that is found only by initialisation makes it a condition like any other. */
ExprId lower_branch_condition(const Context *context, const AstExpr *condition, const char *what)
{
    Flattener *fl = context->fl;
    const Value *value = lower_condition(context, condition, what);
    if (!value)
        return EXPR_NONE;
    DiagMark mark = diag_mark(fl->diags);
    ExprId known = value->expr;
    Awaited awaited = find_awaited(fl, known);
    if (awaited.connections || (awaited.switches && !awaited.run && !context->in_algorithm)) {
        Folding folding = {
            {fl->ir, fl->scratch, HAS_VARIABLE, fold_parameter, {0}}, fl, condition->span};
        known = rewrite(&folding.rewriter, known);
    } else if (value->variability <= VARIABILITY_PARAMETER) {
        known = evaluate_expr(fl, known, condition->span, what);
    }
    if (!diag_failed_since(fl->diags, mark) && known)
        return known;
    diag_rewind(fl->diags, mark);
    return value->expr;
}

/* A helper is there in every structure, and so must its equation be. */
static void add_optional(const Place *place, ExprId presence, EquationList equations)
{
    Flattener *fl = place->context.fl;
    VEC_EACH (equation, equations) {
        VarId left = equation->left ? expr_accessed(fl->ir, equation->left) : VAR_NONE;
        if (!left || equation->kind != EQUATION_DEFINE ||
            !(ir_variable(fl->ir, left)->flags & VAR_HELPER))
            equation->presence =
                equation->presence ? expr_binary(fl->ir, BUILTIN_AND, presence, equation->presence)
                                   : presence;
        VEC_PUSH(fl->scratch, place->block->equations, *equation);
    }
}

static bool lower_branches(const Place *place, const AstClause *clause, uint32_t first);

static bool lower_both(const Place *place, const AstClause *clause, uint32_t first,
                       ExprId condition)
{
    Flattener *fl = place->context.fl;
    const AstBranch *branch = &clause->branches.items[first];
    Awaited awaited = find_awaited(fl, condition);
    bool is_optional = (awaited.connections || awaited.switches) && !awaited.parameters &&
                       !awaited.run && !place->context.in_when &&
                       !(awaited.switches && place->is_varying);
    Block then = {0};
    Block otherwise = {0};
    Place inner = *place;
    inner.reads_connections |= is_optional && awaited.connections;
    inner.is_varying |= !is_optional;
    inner.block = &then;
    inner.guard = expr_binary(fl->ir, BUILTIN_AND, place->guard, condition);
    bool ok = lower_equations(&inner, branch->body);
    inner.block = &otherwise;
    inner.guard =
        expr_binary(fl->ir, BUILTIN_AND, place->guard, expr_unary(fl->ir, BUILTIN_NOT, condition));
    if (!lower_branches(&inner, clause, first + 1) || !ok)
        return false;

    statements_add_if(fl->ir, &place->block->effects, branch->span, condition, then.effects,
                      otherwise.effects);
    if (!is_optional)
        return merge_branches(fl, place->block, condition, then.equations, otherwise.equations,
                              place->context.in_when, branch->span);
    add_optional(place, condition, then.equations);
    add_optional(place, expr_unary(fl->ir, BUILTIN_NOT, condition), otherwise.equations);
    return true;
}

static bool lower_branches(const Place *place, const AstClause *clause, uint32_t first)
{
    for (; first < clause->branches.count; first++) {
        const AstBranch *branch = &clause->branches.items[first];
        ExprId condition = EXPR_TRUE;
        if (branch->condition)
            condition = lower_branch_condition(&place->context, branch->condition,
                                               "the condition of an if-equation");
        if (condition == EXPR_TRUE)
            return lower_equations(place, branch->body);
        if (condition != EXPR_FALSE)
            return condition && lower_both(place, clause, first, condition);
    }
    return true;
}

bool lower_if_equation(const Place *place, const AstClause *clause)
{
    clause = group_branches(&place->context, clause);
    return clause && lower_branches(place, clause, 0);
}
