/* Lowers an equation section clause by clause, and the equalities in it (specification, 8.3.1).
 * Start at lower_equation_section.
 *
 * An equality of records becomes one for each leaf, and `(a, b) = f(x)` one for each output. In a
 * when-equation, an equality defines the variable on its left and cannot be solved for any
 * other. */
#include "flatten/equation/equation.h"

#include "flatten/connect/connect.h"
#include "flatten/intrinsic/intrinsic.h"
#include "flatten/statement/statement.h"
#include "ir/print.h"

#include <math.h>

/* Calls that must be made only once */

/* The helper variable of an initial equation is a parameter, so that it is no unknown of the
 * simulation. */
static ExprId new_result(const EquationSite *site, const Value *like, Span span)
{
    Flattener *fl = site->context.fl;

    bool is_initial = site->context.in_initial;
    Variable helper = {
        .name = text_format(fl->ir->arena, "(%s)", expr_excerpt(fl->scratch, fl->ir, like->expr)),
        .span = span,
        .type = type_scalar(like->type),
        .variability = is_initial ? VARIABILITY_PARAMETER : VARIABILITY_DISCRETE,
        .flags = VAR_HELPER,
        .rank = like->rank,
        .sizes = dimension_sizes(fl, like->dimensions, like->rank),
        .fixed = is_initial ? EXPR_FALSE : EXPR_TRUE};
    return expr_variable(fl->ir, ir_add_variable(fl->ir, &helper));
}

static bool would_repeat_effect(Flattener *fl, ValueList values)
{
    ExprList leaves = {0};
    unsigned traits = 0;
    VEC_EACH (value, values)
        value_exprs(fl, *value, &leaves);
    VEC_EACH (leaf, leaves)
        traits |= ir_expr(fl->ir, *leaf).traits;
    return traits & HAS_EFFECT && (leaves.count > 1 || ir_expr(fl->ir, leaves.items[0]).rank);
}

/* Each element of a when-equation gets a branch of its own, so no two would share the call. */
static bool would_repeat_work(Flattener *fl, ValueList values)
{
    ExprList leaves = {0};
    VEC_EACH (value, values)
        value_exprs(fl, *value, &leaves);
    double elements = 0;
    VEC_EACH (leaf, leaves) {
        Expr node = ir_expr(fl->ir, *leaf);
        double count = node.kind == EXPR_OUTPUT;
        for (uint32_t i = 0; i < node.rank; i++)
            count *= expr_literal_or(fl->ir, expr_size(fl->ir, *leaf, i), NAN);
        elements += count;
    }
    return elements > IR_UNROLL_LIMIT;
}

static const Value *new_results(const EquationSite *site, const Value *like, Equation *algorithm)
{
    Flattener *fl = site->context.fl;
    Ir *ir = fl->ir;
    ValueList leaves = {0};
    uint32_t first = algorithm->outputs.count;
    value_leaves(fl, like, &leaves);
    VEC_EACH (leaf, leaves) {
        ExprId helper = new_result(site, *leaf, algorithm->span);
        ExprId zero = expr_literal(ir, type_scalar((*leaf)->type), 0);
        VEC_PUSH(ir->arena, algorithm->outputs, helper);
        VEC_PUSH(ir->arena, algorithm->body,
                 statement_assign(algorithm->span, helper, expr_fill_like(ir, helper, zero)));
    }
    return value_raise_variability(
        fl, value_with_leaves(fl, like, algorithm->outputs.items + first), VARIABILITY_DISCRETE);
}

/* Replaces values that would repeat an impure or a large call if they were split into scalars. An
 * algorithm makes the call once and stores its results in helper variables, which the equations
 * then read. In a trial this fails without an error, so that the loop is unrolled. */
static bool call_once(const EquationSite *site, ValueList values, Span span)
{
    const LowerContext *context = &site->context;
    Flattener *fl = context->fl;
    bool is_discrete = context->in_when || context->is_clocked || context->in_initial;
    if (!(is_discrete && would_repeat_effect(fl, values)) &&
        !(context->in_when && !context->is_clocked && would_repeat_work(fl, values)))
        return true;
    if (site->is_trial)
        return false;

    Equation algorithm = {.kind = EQUATION_ALGORITHM, .span = span, .owner = site->owner};
    ValueList results = {0};
    VEC_EACH (value, values)
        VEC_PUSH(fl->scratch, results, new_results(site, *value, &algorithm));
    StatementList call = {0};
    assign_values(&(BodyContext){.context = *context, .statements = &call}, results, values, span);
    statements_add_if(fl->ir, &algorithm.body, span, site->guard, call, (StatementList){0});
    buffer_commit(fl, &(EquationBuffer){.equations = {&algorithm, 1, 1}}, site->owner,
                  context->in_initial);
    for (uint32_t i = 0; i < results.count; i++)
        values.items[i] = results.items[i];
    return true;
}

/* Equalities */

static void equate(const EquationSite *site, const Value *left, const Value *right, Span span)
{
    Flattener *fl = site->context.fl;
    ValueList lefts = {0};
    ValueList rights = {0};
    value_leaves(fl, left, &lefts);
    value_leaves(fl, right, &rights);
    Variability known = site->context.in_initial ? VARIABILITY_CONSTANT : VARIABILITY_PARAMETER;
    for (uint32_t i = 0; i < lefts.count; i++) {
        /* The constants and parameters of a record have their values already. */
        if (left->type.kind == KIND_RECORD && lefts.items[i]->variability <= known &&
            rights.items[i]->variability <= known)
            continue;
        buffer_equate(fl, site->buffer, lefts.items[i]->expr, rights.items[i]->expr, span,
                      site->is_varying);
    }
}

static bool check_when_target(Flattener *fl, const Equation *equation, const AstExpr *target)
{
    VarId var = expr_accessed(fl->ir, equation->left);
    const char *text = span_excerpt(fl->scratch, target->span);
    if (!var || var == VAR_TIME || ir_variable(fl->ir, var)->variability <= VARIABILITY_PARAMETER)
        diag_error(fl->diags, target->span,
                   "a when-equation cannot change '%s', which is no unknown", text);
    else if (ir_expr_slot(fl->ir, equation->left) == NO_INDEX)
        diag_error(fl->diags, target->span,
                   "in a when-equation, the subscripts of '%s' must be parameter expressions",
                   text);
    else
        return true;
    return false;
}

bool check_when_owner(const LowerContext *context, const AstExpr *target)
{
    Flattener *fl = context->fl;
    Instance *head = target->path.parts.count > 1
                         ? instance_member(fl->tree, scope_instance(context->scope),
                                           target->path.parts.items[0].name)
                         : NULL;
    const InstanceContents *contents =
        head && !instance_is_only_outer(head) ? instance_contents(fl->tree, head) : NULL;
    if (!contents ||
        (contents->restriction != AST_IS_MODEL && contents->restriction != AST_IS_BLOCK))
        return true;
    bool is_accepted = diag_tolerate(
        fl->diags, target->span,
        "a when-clause cannot assign '%s', which belongs to a %s within this one",
        span_excerpt(fl->scratch, target->span), ast_restriction_spelling(contents->restriction));
    diag_hint(fl->diags, "assign a variable of this class, and make the two equal by an equation");
    return is_accepted;
}

/* In a when-equation, an equality assigns to the variable on its left (specification, 8.3.5.3). */
static bool define_target(const EquationSite *site, const AstExpr *target, const Value *value,
                          Span span)
{
    Flattener *fl = site->context.fl;
    if (target->kind != AST_REFERENCE) {
        diag_error(fl->diags, target->span,
                   "in a when-equation, the left side must be the variable that gets a new value");
        diag_hint(fl->diags, "write it as 'x = ...', or use reinit(x, ...) for a state");
        return false;
    }
    const Value *left = lower(&site->context, target);
    if (!left || !check_when_owner(&site->context, target) ||
        !(value = value_convert(fl, value, left, span, "the right side")))
        return false;
    EquationList *equations = &site->buffer->equations;
    uint32_t first = equations->count;
    equate(site, left, value, span);
    for (uint32_t i = first; i < equations->count; i++) {
        equations->items[i].kind = EQUATION_DEFINE;
        if (!check_when_target(fl, &equations->items[i], target))
            return false;
    }
    return true;
}

static bool lower_side(const EquationSite *site, const AstExpr *side, const Value *right, Span span,
                       bool is_alone)
{
    const LowerContext *context = &site->context;
    Flattener *fl = context->fl;
    if (context->in_when)
        return define_target(site, side, right, span);
    const Value *left = lower(context, side);
    if (!left || !value_unify(fl, &left, &right, span, "the two sides of the equation"))
        return false;
    if (!is_alone)
        right = with_events_at_jumps(context, right);
    else if (!(right = as_discrete(context, left, right, span)) ||
             !(left = as_discrete(context, right, left, span)))
        return false;
    equate(site, left, right, span);
    return true;
}

bool lower_tuple_call(const LowerContext *context, const AstExpr *tuple, const AstExpr *call,
                      ValueList *outputs)
{
    Flattener *fl = context->fl;
    if (call->kind != AST_CALL) {
        diag_error(fl->diags, call->span, "only a call of a function can give a list of results");
        return false;
    }
    LoweredCall lowered = {0};
    if (!lower_call(context, call, &lowered))
        return false;
    *outputs = lowered.outputs;
    if (tuple->items.count > outputs->count) {
        diag_error(fl->diags, tuple->span, "the list has %u places, but '%s' has %u output%s",
                   tuple->items.count, span_excerpt(fl->scratch, call->call->function.span),
                   outputs->count, plural(outputs->count));
        return false;
    }
    VEC_EACH (item, tuple->items)
        if (*item && (*item)->kind != AST_REFERENCE) {
            diag_error(fl->diags, (*item)->span, "only a variable can receive a result in a list");
            return false;
        }
    return true;
}

static bool lower_equality(const EquationSite *site, const AstClause *clause)
{
    const AstExpr *left = clause->pair.left;
    if (left->kind != AST_TUPLE) {
        const Value *right = lower(&site->context, clause->pair.right);
        return right && call_once(site, (ValueList){&right, 1, 1}, clause->span) &&
               lower_side(site, left, right, clause->span, true);
    }
    ValueList outputs = {0};
    bool ok = lower_tuple_call(&site->context, left, clause->pair.right, &outputs) &&
              call_once(site, outputs, clause->span);
    for (uint32_t i = 0; ok && i < left->items.count; i++)
        if (left->items.items[i])
            ok = lower_side(site, left->items.items[i], outputs.items[i], clause->span, false);
    return ok;
}

/* Clauses */

/* Checks that a connection may be made here. Connections must be known before the simulation, and
 * before any condition asks about them. */
static bool may_connect(const EquationSite *site, Span span, const char *what)
{
    const char *where = site->context.in_when || site->context.is_clocked ? "a when-equation"
                        : site->context.in_initial ? "an initial equation section"
                        : site->is_varying ? "an if-equation whose condition is no parameter "
                                             "expression"
                        : site->reads_connections
                            ? "an if-equation whose condition depends on the connections"
                            : NULL;
    if (where)
        diag_error(site->context.fl->diags, span, "%s cannot stand in %s", what, where);
    return !where;
}

/* A connect in a structural if-equation is present while its branch is selected. */
static bool lower_connect_equation(const EquationSite *site, const AstClause *clause)
{
    Model *model = site->context.fl->model;
    uint32_t first = model->connections.count;
    if (!may_connect(site, clause->span, "connect") ||
        !lower_connect(&site->context, clause, &site->buffer->effects))
        return false;
    for (uint32_t i = first; site->guard != EXPR_TRUE && i < model->connections.count; i++)
        model->connections.items[i].presence = site->guard;
    return true;
}

static bool lower_equation(const EquationSite *site, const AstClause *clause)
{
    const LowerContext *context = &site->context;
    switch (clause->kind) {
    case AST_CLAUSE_EQUALS:
        return lower_equality(site, clause);
    case AST_CLAUSE_CONNECT:
        return lower_connect_equation(site, clause);
    case AST_CLAUSE_CALL:
        if (is_machine_equation(context, clause->call))
            return may_connect(site, clause->span, "an equation of a state machine") &&
                   !site->is_trial && lower_machine_equation(context, clause->call, site->owner);
        if (is_graph_fact(clause->call))
            return may_connect(site, clause->span, "an operator of the connection graph") &&
                   lower_graph_fact(context, clause->call);
        return lower_effect(context, clause->call, &site->buffer->effects);
    case AST_CLAUSE_IF:
        return lower_if_equation(site, clause);
    case AST_CLAUSE_WHEN:
        return lower_when_equation(site, clause);
    case AST_CLAUSE_FOR:
        return lower_for_equation(site, clause);
    default:
        diag_error(context->fl->diags, clause->span, "a statement cannot stand among equations");
        diag_hint(context->fl->diags, "move it to an algorithm section");
        return false;
    }
}

bool lower_equations(const EquationSite *site, AstClauseList clauses)
{
    bool ok = true;
    VEC_EACH (clause, clauses)
        ok &= lower_equation(site, *clause);
    return ok;
}

void lower_equation_section(const LowerContext *context, const AstSection *section,
                            const char *owner)
{
    EquationBuffer buffer = {0};
    EquationSite site = {
        .context = *context, .buffer = &buffer, .owner = owner, .guard = EXPR_TRUE};
    if (lower_equations(&site, section->clauses))
        buffer_commit(context->fl, &buffer, owner, section->is_initial);
}
