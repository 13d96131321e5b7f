/* Lowers if-equations (specification, 8.3.4). What the condition depends on decides how:
 *
 * 1. A parameter expression is evaluated, and only the selected branch is lowered.
 * 2. A condition on the connections, on active states or on isAdded is structural. The equations
 *    of both branches are kept, each with the condition under which it is present, and dae/
 *    selects them for each structure. The branches may differ in their number of equations.
 * 3. Under any other condition, both branches must have equally many equations. They are paired,
 *    and l1 = r1 and l2 = r2 become (if c then l1 else l2) = (if c then r1 else r2).
 *
 * Equations with the same left side are paired first, because the result can then be solved for
 * that side directly. */
#include "base/verify.h"
#include "flatten/component/component.h"
#include "flatten/equation/equation.h"
#include "ir/rewrite.h"

/* Conditions and branches */

/* This records what a condition depends on. */
typedef struct {
    Visitor visitor;
    bool connections; /* cardinality, isRoot or rooted */
    bool switches;    /* `active` and isAdded */
    bool parameters;
    bool simulation; /* anything else that changes during the simulation */
} ConditionDependencies;

static bool note_dependency(Visitor *visitor, ExprId id)
{
    ConditionDependencies *reads = (ConditionDependencies *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    const Variable *variable =
        node.kind == EXPR_VARIABLE ? ir_variable(visitor->ir, node.index) : NULL;
    if (variable && variable->flags & VAR_SET_BY_CHART)
        reads->switches = true;
    else if (variable && variable->variability <= VARIABILITY_PARAMETER)
        reads->parameters = true;
    else if (variable)
        reads->simulation = true;
    if (node.kind == EXPR_SPECIAL && node.index != SPECIAL_EVENT) {
        bool asks = node.index == SPECIAL_CARDINALITY || node.index == SPECIAL_IS_ROOT ||
                    node.index == SPECIAL_ROOTED;
        reads->connections |= asks;
        reads->simulation |= !asks;
    }
    return true;
}

static ConditionDependencies find_dependencies(Flattener *fl, ExprId condition)
{
    ConditionDependencies reads = {
        .visitor = {fl->ir, fl->scratch, HAS_SPECIAL | HAS_VARIABLE, note_dependency, {0}}};
    visit(&reads.visitor, condition);
    return reads;
}

typedef struct {
    Rewriter rewriter;
    Flattener *fl;
    Span span;
} ParameterFolding;

static ExprId fold_parameter(Rewriter *rewriter, ExprId id)
{
    ParameterFolding *folding = (ParameterFolding *)rewriter;
    Expr node = ir_expr(rewriter->ir, id);
    if (node.kind != EXPR_VARIABLE ||
        ir_variable(rewriter->ir, node.index)->variability > VARIABILITY_PARAMETER)
        return EXPR_NONE;
    return parameter_value(folding->fl, node.index, folding->span);
}

/* The connections are known only to dae/, so a parameter that asks about them stands for its
 * binding. A run can then no longer set it. */
static ExprId expand_question(Rewriter *rewriter, ExprId id)
{
    Flattener *fl = ((ParameterFolding *)rewriter)->fl;
    Expr node = ir_expr(fl->ir, id);
    if (node.kind != EXPR_VARIABLE || !variable_component(fl, node.index) ||
        ir_variable(fl->ir, node.index)->variability != VARIABILITY_PARAMETER ||
        is_left_to_initialisation(fl, node.index))
        return EXPR_NONE;
    Variable *parameter = ir_variable(fl->ir, node.index);
    if (!parameter->binding || !find_dependencies(fl, parameter->binding).connections)
        return EXPR_NONE;
    parameter->flags |= VAR_EVALUATED;
    return parameter->binding;
}

/* Returns the condition with the values of its parameters, or EXPR_NONE if one is not known. */
static ExprId settle_condition(const LowerContext *context, ExprId condition,
                               Variability variability, Span span, const char *what)
{
    Flattener *fl = context->fl;
    DiagMark mark = diag_mark(fl->diags);
    ConditionDependencies reads = find_dependencies(fl, condition);
    if (reads.connections || (reads.switches && !reads.simulation && !context->in_algorithm)) {
        ParameterFolding folding = {
            {fl->ir, fl->scratch, HAS_VARIABLE, fold_parameter, {0}}, fl, span};
        condition = rewrite(&folding.rewriter, condition);
    } else if (variability <= VARIABILITY_PARAMETER) {
        condition = evaluate_expr(fl, condition, span, what);
    }
    if (!diag_failed_since(fl->diags, mark) && condition)
        return condition;
    diag_rewind(fl->diags, mark);
    return EXPR_NONE;
}

/* If a parameter in the condition cannot be evaluated, as with fixed = false, the condition is
 * treated as one that varies. */
ExprId lower_branch_condition(const LowerContext *context, const AstExpr *condition,
                              const char *what)
{
    Flattener *fl = context->fl;
    const Value *value = lower_condition(context, condition, what);
    if (!value)
        return EXPR_NONE;
    ExprId known =
        settle_condition(context, value->expr, value->variability, condition->span, what);
    if (known)
        return known;
    DiagMark mark = diag_mark(fl->diags);
    ParameterFolding expansion = {
        {fl->ir, fl->scratch, HAS_VARIABLE, expand_question, {0}}, fl, condition->span};
    ExprId expanded = rewrite(&expansion.rewriter, value->expr);
    diag_rewind(fl->diags, mark);
    if (expanded != value->expr)
        known = settle_condition(context, expanded, value->variability, condition->span, what);
    return known ? known : value->expr;
}

/* Adds equations that are present only while `presence` holds. The equation of a helper variable
 * stays unconditional, because the variable exists in every structure. */
static void add_conditionally_present(const EquationSite *site, ExprId presence,
                                      EquationList equations)
{
    Flattener *fl = site->context.fl;
    VEC_EACH (equation, equations) {
        VarId left = equation->left ? expr_accessed(fl->ir, equation->left) : VAR_NONE;
        if (!left || equation->kind != EQUATION_DEFINE ||
            !(ir_variable(fl->ir, left)->flags & VAR_HELPER))
            equation->presence =
                equation->presence ? expr_binary(fl->ir, BUILTIN_AND, presence, equation->presence)
                                   : presence;
        VEC_PUSH(fl->scratch, site->buffer->equations, *equation);
    }
}

static bool lower_branches(const EquationSite *site, const AstClause *clause, uint32_t first);

static bool lower_both(const EquationSite *site, const AstClause *clause, uint32_t first,
                       ExprId condition)
{
    Flattener *fl = site->context.fl;
    const AstBranch *branch = &clause->branches.items[first];
    ConditionDependencies reads = find_dependencies(fl, condition);
    bool is_structural = (reads.connections || reads.switches) && !reads.parameters &&
                         !reads.simulation && !site->context.in_when && !site->is_varying;
    EquationBuffer then = {0};
    EquationBuffer otherwise = {0};
    EquationSite inner = *site;
    inner.reads_connections |= is_structural && reads.connections;
    inner.is_varying |= !is_structural;
    inner.buffer = &then;
    inner.guard = expr_binary(fl->ir, BUILTIN_AND, site->guard, condition);
    bool ok = lower_equations(&inner, branch->body);
    inner.buffer = &otherwise;
    inner.guard =
        expr_binary(fl->ir, BUILTIN_AND, site->guard, expr_unary(fl->ir, BUILTIN_NOT, condition));
    if (!lower_branches(&inner, clause, first + 1) || !ok)
        return false;

    statements_add_if(fl->ir, &site->buffer->effects, branch->span, condition, then.effects,
                      otherwise.effects);
    if (!is_structural)
        return merge_branches(fl, site->buffer, condition, then.equations, otherwise.equations,
                              site->context.in_when, branch->span);
    add_conditionally_present(site, condition, then.equations);
    add_conditionally_present(site, expr_unary(fl->ir, BUILTIN_NOT, condition),
                              otherwise.equations);
    return true;
}

static bool lower_branches(const EquationSite *site, const AstClause *clause, uint32_t first)
{
    for (; first < clause->branches.count; first++) {
        const AstBranch *branch = &clause->branches.items[first];
        ExprId condition = EXPR_TRUE;
        if (branch->condition)
            condition = lower_branch_condition(&site->context, branch->condition,
                                               "the condition of an if-equation");
        if (condition == EXPR_TRUE)
            return lower_equations(site, branch->body);
        if (condition != EXPR_FALSE)
            return condition && lower_both(site, clause, first, condition);
    }
    return true;
}

bool lower_if_equation(const EquationSite *site, const AstClause *clause)
{
    clause = group_branches(&site->context, clause);
    return clause && lower_branches(site, clause, 0);
}

/* Merging two branches */

typedef struct {
    Flattener *fl;
    EquationList otherwise;
    bool *is_taken;
} BranchPairing;

static Equation with_left(Equation equation, ExprId left)
{
    if (equation.left != left && equation.right == left) {
        equation.right = equation.left;
        equation.left = left;
    }
    return equation;
}

/* Returns, for each equation of `then`, the index of the one in `otherwise` that has the same left
 * side, or NO_INDEX. */
static uint32_t *pair_by_left(BranchPairing *pairing, EquationList then)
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

/* Pairs the remaining equations in order, each with the next one of its type. Integer counts as
 * Real. */
static bool pair_the_rest(BranchPairing *pairing, EquationList then, uint32_t *partners)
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

/* Joins two equations. Their sides are first swapped so that a side that they share needs no
 * if-expression. */
static Equation join_equations(Ir *ir, ExprId condition, Equation then, Equation otherwise)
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

static bool check_same_targets(const BranchPairing *pairing, EquationList then,
                               const uint32_t *partners)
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

bool merge_branches(Flattener *fl, EquationBuffer *merged, ExprId condition, EquationList then,
                    EquationList otherwise, bool same_targets, Span span)
{

    BranchPairing pairing = {fl, otherwise, ARENA_ARRAY(fl->scratch, bool, otherwise.count)};
    uint32_t *partners = pair_by_left(&pairing, then);
    if (same_targets ? !check_same_targets(&pairing, then, partners)
                     : !check_same_count(fl, then.count, otherwise.count, span))
        return false;
    if (!pair_the_rest(&pairing, then, partners)) {
        diag_error(fl->diags, span, "the branches do not have equations of the same types");
        return false;
    }
    assert(then.count == otherwise.count);
    for (uint32_t i = 0; i < otherwise.count; i++) {
        Equation partner = otherwise.items[partners[i]];
        assert(!then.items[i].presence && !partner.presence);
        VEC_PUSH(fl->scratch, merged->equations,
                 join_equations(fl->ir, condition, then.items[i], partner));
    }
    return true;
}
