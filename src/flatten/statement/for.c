/* Lowers for-statements (specification, 11.2.2). In a function a loop always stays a loop. In a
 * model it is unrolled if each iteration needs something of its own, such as a zero crossing, a
 * delay, an array size or a connection. Its range must then be a parameter expression. */
#include "ast/walk.h"
#include "flatten/chart/chart.h"
#include "flatten/equation/equation.h"
#include "ir/rewrite.h"

typedef struct {
    const AstClause *clause;
    uint32_t level; /* the index of the current iterator */
    const AstIterator *iterator;
} ForStatement;

static bool lower_level(const BodyContext *body, const AstClause *clause, uint32_t level);

static bool lower_iteration(const BodyContext *body, const ForStatement *loop, const Value *value,
                            StatementList *statements)
{
    IteratorBinding bound = {loop->iterator->name, value, body->context.iterators};
    BodyContext inner = *body;
    inner.context.iterators = &bound;
    inner.statements = statements;
    inner.enclosure = "a for-statement";
    inner.in_loop = true;
    return lower_level(&inner, loop->clause, loop->level + 1);
}

static Statement new_loop(const BodyContext *body, const ForStatement *loop)
{
    Ir *ir = body->context.fl->ir;
    ExprId counter = ir_new_local(ir, ir_intern(ir, loop->iterator->name->text), TYPE_INTEGER, 0);
    return statement_for(loop->iterator->span, counter, EXPR_ONE, (StatementList){0});
}

/* Sets the loop's bounds from an Integer range `a:b` or `a:s:b`, which needs no vector. For any
 * other range it returns false, and it never reports an error. */
static bool lower_bounds(const LowerContext *context, const AstExpr *range, Statement *loop,
                         Variability *variability)
{
    if (!range || range->kind != AST_RANGE)
        return false;
    Flattener *fl = context->fl;
    const AstExpr *parts[] = {range->range.first, range->range.step, range->range.last};
    ExprId *bounds[] = {&loop->loop.first, &loop->loop.step, &loop->loop.last};
    DiagMark mark = diag_mark(fl->diags);
    bool ok = true;
    for (uint32_t i = 0; ok && i < COUNT_OF(parts); i++) {
        if (!parts[i])
            continue;
        const Value *value = lower(context, parts[i]);
        ok = value && value->type.kind == KIND_INTEGER && value->rank == 0;
        if (!ok)
            break;
        ExprId literal = !context->frame && value->variability <= VARIABILITY_PARAMETER
                             ? evaluate_expr(fl, value->expr, parts[i]->span, "the range")
                             : EXPR_NONE;
        *bounds[i] = literal ? literal : value->expr;
        *variability = variability_max(*variability, value->variability);
    }
    diag_rewind(fl->diags, mark);
    return ok && !expr_is(fl->ir, loop->loop.step, 0);
}

/* Sets the loop's bounds, and returns the value of the iterator within the body. */
static const Value *lower_head(const BodyContext *body, const ForStatement *loop,
                               Statement *statement, Variability *variability)
{
    const LowerContext *context = &body->context;
    Flattener *fl = context->fl;
    ExprId counter = statement->loop.iterator;
    if (lower_bounds(context, loop->iterator->range, statement, variability))
        return value_scalar(fl, type_plain(KIND_INTEGER), VARIABILITY_DISCRETE, counter);

    const Value *range = lower_range(context, loop->iterator, loop->clause->loop.body, NULL);
    if (!range)
        return NULL;
    *variability = range->variability;
    statement->loop.first = statement->loop.step = EXPR_ONE;
    statement->loop.last = range->dimensions[0].size;
    Value *item =
        value_copy(fl, value_item(fl, store_in_temporaries(body, range, statement->span), counter));
    item->variability = variability_max(item->variability, VARIABILITY_DISCRETE);
    return item;
}

typedef struct {
    Visitor visitor;
    bool found;
} StatefulSearch;

static bool find_stateful_operator(Visitor *visitor, ExprId id)
{
    ((StatefulSearch *)visitor)->found |= is_stateful_operator(visitor->ir, id);
    return true;
}

static bool needs_unrolling(Flattener *fl, StatementList statements)
{
    StatefulSearch search = {
        .visitor = {fl->ir, fl->scratch, HAS_SPECIAL, find_stateful_operator, {0}}};
    visit_statements(&search.visitor, statements);
    return search.found;
}

/* If the body has a break, the copies are put in a loop of one iteration, which the break
 * leaves. */
static bool unroll(BodyContext body, const ForStatement *loop)
{
    LowerContext *context = &body.context;
    Flattener *fl = context->fl;
    const Value *range = lower_range(context, loop->iterator, loop->clause->loop.body, NULL);
    if (!range || !(range = evaluate_unrolled_range(context, loop->iterator, range)))
        return false;
    Statement once = new_loop(&body, loop);
    bool breaks = ast_clause_contains(loop->clause, AST_CLAUSE_BREAK);
    for (uint32_t i = 1; i <= value_length(fl, range); i++)
        if (!lower_iteration(&body, loop, value_item(fl, range, expr_integer(fl->ir, i)),
                             breaks ? &once.loop.body : body.statements))
            return false;
    if (breaks)
        body_add(&body, once);
    return true;
}

static const Statement *find_assignment(StatementList statements, ExprId target)
{
    const Statement *found = NULL;
    for (uint32_t i = 0; i < statements.count && !found; i++) {
        const Statement *statement = &statements.items[i];
        if (statement->kind == STATEMENT_ASSIGN && statement->assign.target == target)
            found = statement;
        else if (statement->kind == STATEMENT_FOR)
            found = find_assignment(statement->loop.body, target);
        else if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_WHILE)
            found = find_assignment(statement->branch.body, target);
        if (statement->kind == STATEMENT_IF && !found)
            found = find_assignment(statement->branch.otherwise, target);
    }
    return found;
}

/* A flexible array that a range is deduced from must keep its size (specification, 11.2.2.1). */
static bool check_deduced_range(Flattener *fl, const ForStatement *loop, const Statement *statement)
{
    Expr last = ir_expr(fl->ir, statement->loop.last);
    const Statement *resizing = !loop->iterator->range && last.kind == EXPR_SIZE
                                    ? find_assignment(statement->loop.body, last.operands[0])
                                    : NULL;
    if (resizing)
        diag_error(
            fl->diags, resizing->span,
            "the range of '%s' is deduced from this array, so the loop cannot assign all of it",
            loop->iterator->name->text);
    return !resizing;
}

static bool lower_level(const BodyContext *body, const AstClause *clause, uint32_t level)
{
    if (level == clause->loop.iterators.count)
        return lower_statements(body, clause->loop.body);
    Flattener *fl = body->context.fl;
    ForStatement loop = {clause, level, &clause->loop.iterators.items[level]};
    Statement statement = new_loop(body, &loop);
    Variability variability = VARIABILITY_CONSTANT;
    const Value *value = lower_head(body, &loop, &statement, &variability);
    if (!value)
        return false;

    /* A range that reads an outer iterator becomes known once the outer loop has been unrolled. */
    bool can_unroll = body->algorithm && variability <= VARIABILITY_PARAMETER;
    if (can_unroll && body->context.in_action &&
        contains_reconnection(&body->context, clause->loop.body))
        return unroll(*body, &loop);
    BodyContext inner = *body;
    inner.context.no_events |= !can_unroll && !body->in_loop;
    DiagMark mark = diag_mark(fl->diags);
    bool ok = lower_iteration(&inner, &loop, value, &statement.loop.body);
    if (ok && body->algorithm && !can_unroll)
        hoist_stateful_operators(body, &statement);
    if (body->algorithm && (!ok || needs_unrolling(fl, statement.loop.body))) {
        if (can_unroll) {
            diag_rewind(fl->diags, mark);
            return unroll(*body, &loop);
        }
        if (ok) {
            diag_unsupported(
                fl->diags, statement.span,
                "an operator such as delay() on what a loop of varying range computes");
            diag_hint(fl->diags, "apply it before the loop, to an array of a fixed size");
        }
        return false;
    }
    body_add(body, statement);
    return ok && check_deduced_range(fl, &loop, &statement);
}

bool lower_for_statement(const BodyContext *body, const AstClause *clause)
{
    return lower_level(body, clause, 0);
}
