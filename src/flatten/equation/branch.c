/* If-equations. Parameters choose a branch here, the connections and switches choose one in dae/,
 * and any other condition joins the branches, equation by equation, into if-expressions. */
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

static bool note_special(Visitor *visitor, ExprId id)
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
        .visitor = {fl->ir, fl->scratch, HAS_SPECIAL | HAS_VARIABLE, note_special, {0}}};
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

/* Joining branches */

typedef struct {
    Flattener *fl;
    EquationList otherwise;
    bool *is_taken;
} Pairing;

static Equation with_left(Equation equation, ExprId left)
{
    if (equation.left != left && equation.right == left) {
        equation.right = equation.left;
        equation.left = left;
    }
    return equation;
}

/* For each equation of `then`, the one of `otherwise` that has the same left side, or NO_INDEX. */
static uint32_t *pair_by_left(Pairing *pairing, EquationList then)
{
    Flattener *fl = pairing->fl;
    Map by_left = {0};
    for (uint32_t i = pairing->otherwise.count; i-- > 0;)
        if (ir_expr(fl->ir, pairing->otherwise.items[i].left).kind != EXPR_LITERAL)
            map_put(fl->scratch, &by_left, pairing->otherwise.items[i].left, i);

    uint32_t *partners = ARENA_ARRAY(fl->scratch, uint32_t, then.count);
    for (uint32_t i = 0; i < then.count; i++) {
        uint32_t index = map_get(&by_left, then.items[i].left);
        partners[i] = index == NO_INDEX || pairing->is_taken[index] ? NO_INDEX : index;
        if (partners[i] != NO_INDEX)
            pairing->is_taken[index] = true;
    }
    return partners;
}

/* The others go in order, each with the next of its type. */
static bool pair_the_rest(Pairing *pairing, EquationList then, uint32_t *partners)
{
    uint32_t next[TYPE_OBJECT + 1] = {0};
    for (uint32_t i = 0; i < then.count; i++) {
        if (partners[i] != NO_INDEX)
            continue;
        ScalarType type = then.items[i].type == TYPE_INTEGER ? TYPE_REAL : then.items[i].type;
        for (uint32_t *at = &next[type]; partners[i] == NO_INDEX; ++*at) {
            if (*at == pairing->otherwise.count)
                return false;
            ScalarType other = pairing->otherwise.items[*at].type;
            if (pairing->is_taken[*at] || (other == TYPE_INTEGER ? TYPE_REAL : other) != type)
                continue;
            pairing->is_taken[*at] = true;
            partners[i] = *at;
        }
    }
    return true;
}

static Equation join(Ir *ir, ExprId condition, Equation then, Equation otherwise)
{
    otherwise = with_left(otherwise, then.left);
    if (otherwise.left != then.left) {
        then = with_left(then, otherwise.left);
        if (otherwise.left != then.left && otherwise.right == then.right) {
            then = with_left(then, then.right);
            otherwise = with_left(otherwise, then.left);
        }
    }
    then.left = expr_if(ir, condition, then.left, otherwise.left);
    then.right = expr_if(ir, condition, then.right, otherwise.right);
    if (otherwise.type == TYPE_REAL)
        then.type = TYPE_REAL;
    return then;
}

static bool check_same_targets(const Pairing *pairing, EquationList then, const uint32_t *partners)
{
    const Equation *alone = NULL;
    for (uint32_t i = pairing->otherwise.count; i-- > 0;)
        alone = pairing->is_taken[i] ? alone : &pairing->otherwise.items[i];
    for (uint32_t i = then.count; i-- > 0;)
        alone = partners[i] != NO_INDEX ? alone : &then.items[i];
    if (!alone)
        return true;
    Flattener *fl = pairing->fl;
    const char *name = ir_slot_name(fl->scratch, fl->ir, ir_expr_slot(fl->ir, alone->left));
    diag_error(fl->diags, alone->span,
               "in a when-equation every branch must give '%s' a value, if any does", name);
    diag_hint(fl->diags, "to keep its value in a branch, write '%s = pre(%s);'", name, name);
    return false;
}

static bool check_same_count(Flattener *fl, uint32_t then, uint32_t otherwise, Span span)
{
    if (then == otherwise)
        return true;
    diag_error(fl->diags, span,
               "this branch has %u equation%s and the next has %u, but they need the same number, "
               "since the condition can change during the run",
               then, plural(then), otherwise);
    diag_hint(fl->diags, otherwise ? "say in every branch what each of its variables is"
                                   : "add an else branch, or use 'when' to act at an instant");
    return false;
}

bool merge_branches(const Place *place, ExprId condition, EquationList then, EquationList otherwise,
                    bool same_targets, Span span)
{
    Flattener *fl = place->context.fl;
    Pairing pairing = {fl, otherwise, ARENA_ARRAY(fl->scratch, bool, otherwise.count)};
    uint32_t *partners = pair_by_left(&pairing, then);
    if (same_targets ? !check_same_targets(&pairing, then, partners)
                     : !check_same_count(fl, then.count, otherwise.count, span))
        return false;
    if (!pair_the_rest(&pairing, then, partners)) {
        diag_error(fl->diags, span, "the branches do not have equations of the same types");
        return false;
    }
    for (uint32_t i = 0; i < otherwise.count; i++) {
        Equation partner = otherwise.items[partners[i]];
        if (then.items[i].presence || partner.presence) {
            diag_unsupported(fl->diags, span,
                             "conditions on connections within a condition that can change");
            return false;
        }
        VEC_PUSH(fl->scratch, place->block->equations,
                 join(fl->ir, condition, then.items[i], partner));
    }
    return true;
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
    inner.is_optional |= is_optional && awaited.connections;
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
        return merge_branches(place, condition, then.equations, otherwise.equations,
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
    return lower_branches(place, clause, 0);
}
