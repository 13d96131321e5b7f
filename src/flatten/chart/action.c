/* Lowers the actions of statecharts. An action is an algorithm that runs at an event. It may also
 * assign continuous states, and change the model's structure with new, add, remove, connect and
 * disconnect. */
#include "ast/walk.h"
#include "flatten/chart/chart.h"

bool lower_action(Flattener *fl, Scope *scope, AstClauseList clauses, StatementList *statements)
{
    AlgorithmOutputs algorithm = {.owner = component_name(fl, scope_instance(scope))};
    BodyContext body = {.context = {.fl = fl,
                                    .scope = scope,
                                    .no_events = true,
                                    .in_when = true,
                                    .in_algorithm = true,
                                    .in_action = true},
                        .statements = statements,
                        .algorithm = &algorithm,
                        .enclosure = "an action"};
    return lower_statements(&body, clauses);
}

/* Assignments */

/* Returns the row-major offset of an access within its variable. */
static ExprId offset_of(Ir *ir, ExprId access)
{
    Expr node = ir_expr(ir, access);
    if (node.kind != EXPR_ELEMENT)
        return EXPR_ZERO;
    ExprId rows =
        expr_multiply(ir, offset_of(ir, node.operands[0]), expr_size(ir, node.operands[0], 0));
    return expr_add(ir, rows, expr_subtract(ir, node.operands[1], EXPR_ONE));
}

void store_in_action(const BodyContext *body, ExprId target, ExprId value, Span span)
{
    Flattener *fl = body->context.fl;
    Ir *ir = fl->ir;
    Variable *variable = ir_variable(ir, expr_accessed(ir, target));
    if (!variable->assigned_at.source)
        variable->assigned_at = span;
    ExprList scalars = {0};
    if (variable->part)
        add_scalars(fl, target, &scalars);
    VEC_EACH (scalar, scalars)
        *scalar = store_in_temporary(
            body, expr_add(ir, expr_integer(ir, variable->slot), offset_of(ir, *scalar)), span);
    body_add(body, statement_assign(span, target, value));
    VEC_EACH (slot, scalars)
        body_add(body, statement_special(ir, span, SPECIAL_ASSIGNED, slot, 1));
}

/* Changes of structure */

/* Returns whether the clause calls the operator `name`. If a user's function has the same name, the
 * operator is meant only where the one argument is a dynamic component. */
static bool calls_operator(const LowerContext *context, const AstClause *clause, const char *name)
{
    if (clause->kind != AST_CLAUSE_CALL || !ast_calls(clause->call, name))
        return false;
    const AstCall *call = clause->call->call;
    const Instance *found = reference_head(context, &call->function);
    if (!found || found->kind != INSTANCE_CLASS)
        return true;
    Flattener *fl = context->fl;
    DiagMark mark = diag_mark(fl->diags);
    PartChoice choice;
    bool takes_part = call->positional.count == 1 &&
                      choose_part(context, call->positional.items[0], ASK_PART, &choice);
    diag_rewind(fl->diags, mark);
    return takes_part;
}

static bool is_creation(const AstClause *clause)
{
    return clause->kind == AST_CLAUSE_ASSIGN && clause->pair.right->kind == AST_NEW;
}

typedef struct {
    AstSearch search;
    const LowerContext *context;
} ReconnectionSearch;

static bool is_reconnection(const AstSearch *search, const AstClause *clause)
{
    return clause->kind == AST_CLAUSE_CONNECT ||
           calls_operator(((const ReconnectionSearch *)search)->context, clause, "disconnect");
}

bool contains_reconnection(const LowerContext *context, AstClauseList clauses)
{
    return ast_any_clause(&(ReconnectionSearch){{is_reconnection}, context}.search, clauses);
}

bool changes_structure(const LowerContext *context, const AstClause *clause)
{
    return context->in_action &&
           (is_creation(clause) || clause->kind == AST_CLAUSE_CONNECT ||
            calls_operator(context, clause, "add") || calls_operator(context, clause, "remove") ||
            calls_operator(context, clause, "disconnect"));
}

/* Lowers add(c) or remove(c). An array, or a slice of one, stands for each of its elements. */
static bool lower_add_or_remove(const BodyContext *body, const AstExpr *call, Special special)
{
    static const char *const names[] = {"c"};
    Flattener *fl = body->context.fl;
    const AstExpr *argument = NULL;
    PartChoice choice;
    if (!match_arguments(&body->context, call, names, 1, 1, &argument) ||
        !choose_part(&body->context, argument, ASK_PART, &choice))
        return false;
    ExprList parts = {0};
    add_scalars(fl, choice.value->expr, &parts);
    if (parts.count && !choice.candidates.count) {
        add_cases(body, EXPR_ZERO, NULL, 0, argument->span);
        return true;
    }
    VEC_EACH (part, parts)
        body_add(body, statement_special(fl->ir, call->span, special, part, 1));
    return true;
}

bool lower_change_of_structure(const BodyContext *body, const AstClause *clause)
{
    static const char *const names[] = {"a", "b"};
    const LowerContext *context = &body->context;
    if (is_creation(clause))
        return lower_creation(body, clause);
    if (clause->kind == AST_CLAUSE_CONNECT)
        return lower_reconnection(body, clause->pair.left, clause->pair.right, true, clause->span);
    if (calls_operator(context, clause, "add"))
        return lower_add_or_remove(body, clause->call, SPECIAL_ADD);
    if (calls_operator(context, clause, "remove"))
        return lower_add_or_remove(body, clause->call, SPECIAL_REMOVE);
    const AstExpr *ends[COUNT_OF(names)] = {0};
    return match_arguments(context, clause->call, names, COUNT_OF(names), 2, ends) &&
           lower_reconnection(body, ends[0], ends[1], false, clause->span);
}
