/* Traversals of the expression graph: rewriting, visiting, the search for a subexpression, and
 * substitution.
 *
 * Expressions share nodes, so a traversal that treated them as trees could take exponential time.
 * Each traversal therefore records the nodes that it has handled, and uses a node's traits to skip
 * expressions that cannot concern it. */
#include "ir/rewrite.h"

#include "ir/store.h"

ExprId rewrite(Rewriter *rewriter, ExprId id)
{
    if (!(ir_expr(rewriter->ir, id).traits & rewriter->traits))
        return id;
    ExprId result = map_get(&rewriter->done, id);
    if (result != NO_INDEX)
        return result;
    result = rewriter->replace(rewriter, id);
    if (!result)
        result = rewrite_operands(rewriter, id);
    map_put(rewriter->scratch, &rewriter->done, id, result);
    return result;
}

ExprId rewrite_operands(Rewriter *rewriter, ExprId id)
{
    Ir *ir = rewriter->ir;
    Expr node = ir_expr(ir, id);
    double condition;
    if (node.kind == EXPR_IF &&
        expr_is_literal(ir, rewrite(rewriter, node.operands[0]), &condition))
        return rewrite(rewriter, node.operands[condition != 0 ? 1 : 2]);

    OperandBuffer buffer;
    ExprId *operands = operands_reserve(ir, &buffer, node.count);
    for (uint32_t i = 0; i < node.count; i++)
        operands[i] = rewrite(rewriter, node.operands[i]);
    return operands_release(&buffer, expr_rebuild(ir, id, operands));
}

static ExprList rewrite_list(Rewriter *rewriter, ExprList list)
{
    ExprList copy = {0};
    VEC_EACH (id, list)
        VEC_PUSH(rewriter->ir->arena, copy, rewrite(rewriter, *id));
    return copy;
}

static const External *rewrite_external(Rewriter *rewriter, const External *external)
{
    Arena *arena = rewriter->ir->arena;
    External *copy = ARENA_COPY(arena, External, external, 1);
    copy->arguments.capacity = copy->arguments.count;
    copy->arguments.items =
        ARENA_COPY(arena, ExternalArgument, external->arguments.items, external->arguments.count);
    VEC_EACH (argument, copy->arguments)
        argument->values = rewrite_list(rewriter, argument->values);
    copy->result.values = rewrite_list(rewriter, copy->result.values);
    return copy;
}

/* A branch that cannot be taken is not rewritten at all. */
static void rewrite_if(Rewriter *rewriter, const Statement *statement, StatementList *list)
{
    ExprId condition = rewrite(rewriter, statement->branch.condition);
    StatementList body = {0}, otherwise = {0};
    if (condition != EXPR_FALSE)
        body = rewrite_statements(rewriter, statement->branch.body);
    if (condition != EXPR_TRUE)
        otherwise = rewrite_statements(rewriter, statement->branch.otherwise);
    statements_add_if(rewriter->ir, list, statement->span, condition, body, otherwise);
}

static void rewrite_statement(Rewriter *rewriter, Statement s, StatementList *list)
{
    switch (s.kind) {
    case STATEMENT_ASSIGN:
        s.assign.target = rewrite(rewriter, s.assign.target);
        s.assign.value = rewrite(rewriter, s.assign.value);
        break;
    case STATEMENT_CALL:
        s.call.call = rewrite(rewriter, s.call.call);
        s.call.targets = rewrite_list(rewriter, s.call.targets);
        break;
    case STATEMENT_EFFECT:
        s.effect = rewrite(rewriter, s.effect);
        if (expr_is_literal(rewriter->ir, s.effect, NULL))
            return;
        break;
    case STATEMENT_IF:
        rewrite_if(rewriter, &s, list);
        return;
    case STATEMENT_WHILE:
        s.branch.condition = rewrite(rewriter, s.branch.condition);
        if (s.branch.condition == EXPR_FALSE)
            return;
        s.branch.body = rewrite_statements(rewriter, s.branch.body);
        break;
    case STATEMENT_FOR:
        s.loop.iterator = rewrite(rewriter, s.loop.iterator);
        s.loop.first = rewrite(rewriter, s.loop.first);
        s.loop.step = rewrite(rewriter, s.loop.step);
        s.loop.last = rewrite(rewriter, s.loop.last);
        s.loop.body = rewrite_statements(rewriter, s.loop.body);
        break;
    case STATEMENT_ASSERT:
        s.check.condition = rewrite(rewriter, s.check.condition);
        if (s.check.condition == EXPR_TRUE)
            return;
        s.check.message = rewrite(rewriter, s.check.message);
        s.check.is_error = rewrite(rewriter, s.check.is_error);
        break;
    case STATEMENT_EXTERNAL:
        s.external = rewrite_external(rewriter, s.external);
        break;
    case STATEMENT_BREAK:
    case STATEMENT_RETURN:
        break;
    }
    VEC_PUSH(rewriter->ir->arena, *list, s);
}

StatementList rewrite_statements(Rewriter *rewriter, StatementList statements)
{
    StatementList list = {0};
    if (statements.count > 0) /* most have one statement, where a new vector has room for four */
        list = (StatementList){ARENA_ARRAY(rewriter->ir->arena, Statement, statements.count), 0,
                               statements.count};
    VEC_EACH (statement, statements)
        rewrite_statement(rewriter, *statement, &list);
    return list;
}

void visit(Visitor *visitor, ExprId id)
{
    Expr node = ir_expr(visitor->ir, id);
    if (!(node.traits & visitor->traits) || map_get(&visitor->seen, id) != NO_INDEX)
        return;
    map_put(visitor->scratch, &visitor->seen, id, 0);
    if (visitor->enter(visitor, id))
        for (uint32_t i = 0; i < node.count; i++)
            visit(visitor, node.operands[i]);
}

static void visit_list(Visitor *visitor, ExprList list)
{
    VEC_EACH (id, list)
        visit(visitor, *id);
}

static void visit_statement(Visitor *visitor, const Statement *s)
{
    switch (s->kind) {
    case STATEMENT_ASSIGN:
        visit(visitor, s->assign.target);
        visit(visitor, s->assign.value);
        break;
    case STATEMENT_CALL:
        visit(visitor, s->call.call);
        visit_list(visitor, s->call.targets);
        break;
    case STATEMENT_EFFECT:
        visit(visitor, s->effect);
        break;
    case STATEMENT_IF:
    case STATEMENT_WHILE:
        visit(visitor, s->branch.condition);
        visit_statements(visitor, s->branch.body);
        visit_statements(visitor, s->branch.otherwise);
        break;
    case STATEMENT_FOR:
        visit(visitor, s->loop.iterator);
        visit(visitor, s->loop.first);
        visit(visitor, s->loop.step);
        visit(visitor, s->loop.last);
        visit_statements(visitor, s->loop.body);
        break;
    case STATEMENT_ASSERT:
        visit(visitor, s->check.condition);
        visit(visitor, s->check.message);
        visit(visitor, s->check.is_error);
        break;
    case STATEMENT_EXTERNAL:
        VEC_EACH (argument, s->external->arguments)
            visit_list(visitor, argument->values);
        visit_list(visitor, s->external->result.values);
        break;
    case STATEMENT_BREAK:
    case STATEMENT_RETURN:
        break;
    }
}

void visit_statements(Visitor *visitor, StatementList statements)
{
    VEC_EACH (statement, statements)
        visit_statement(visitor, statement);
}

/* expr_contains and substitute run most often, because the constructors themselves use them. They
 * keep their results in the store's memo table. Both rely on a node's id being greater than those
 * of its operands: a node cannot contain one with a greater id than its own. */

typedef struct {
    Ir *ir;
    ExprId part;
    uint8_t traits; /* the part's traits, which every node that contains it has too */
    uint64_t stamp;
} ContainsSearch;

static bool search(const ContainsSearch *s, ExprId id)
{
    if (id <= s->part)
        return id == s->part;
    Expr node = ir_expr(s->ir, id);
    if (!node.count || (node.traits & s->traits) != s->traits || memo_get(s->ir, s->stamp, id))
        return false;
    for (uint32_t i = 0; i < node.count; i++)
        if (search(s, node.operands[i]))
            return true;
    memo_put(s->ir, s->stamp, id, id);
    return false;
}

bool expr_contains(Ir *ir, ExprId id, ExprId part)
{
    ContainsSearch s = {ir, part, ir_expr(ir, part).traits & (uint8_t)~LOST_A_FACTOR,
                        memo_begin(ir)};
    bool found = search(&s, id);
    memo_end(ir);
    return found;
}

typedef struct {
    Ir *ir;
    const ExprId *locals, *values;
    uint32_t count;
    ExprId least_local; /* the least id among the locals that change */
    uint64_t stamp;
} Substitution;

static ExprId apply(const Substitution *s, ExprId id);

/* Returns whether `iterator` shadows one of the locals, or would capture a variable in a value that
 * is substituted into `body`. */
static bool clashes(const Substitution *s, ExprId iterator, ExprId body)
{
    for (uint32_t i = 0; i < s->count; i++)
        if (s->locals[i] == iterator || (expr_contains(s->ir, s->values[i], iterator) &&
                                         expr_contains(s->ir, body, s->locals[i])))
            return true;
    return false;
}

/* Substitutes into the operands of a TABULATE or REDUCE. On a clash, the iterator is first replaced
 * by a fresh one (alpha conversion). */
static void apply_under_iterator(const Substitution *s, const ExprId *old, ExprId *operands)
{
    ExprId iterator = old[0], body = old[2];
    bool is_shadowed = s->count == 1 && s->locals[0] == iterator;
    if (!is_shadowed && clashes(s, iterator, body)) {
        const char *name = ir_local(s->ir, iterator)->name;
        iterator = ir_new_local(s->ir, name, TYPE_INTEGER, 0);
        body = substitute(s->ir, body, &old[0], &iterator, 1);
    }
    operands[0] = iterator;
    operands[1] = apply(s, old[1]);
    operands[2] = is_shadowed ? body : apply(s, body);
}

static ExprId apply_to_operands(const Substitution *s, ExprId id, Expr node)
{
    double condition;
    if (node.kind == EXPR_IF && expr_is_literal(s->ir, apply(s, node.operands[0]), &condition))
        return apply(s, node.operands[condition != 0 ? 1 : 2]);

    OperandBuffer buffer;
    ExprId *operands = operands_reserve(s->ir, &buffer, node.count);
    if (node.kind == EXPR_TABULATE || node.kind == EXPR_REDUCE)
        apply_under_iterator(s, node.operands, operands);
    else
        for (uint32_t i = 0; i < node.count; i++)
            operands[i] = apply(s, node.operands[i]);
    return operands_release(&buffer, expr_rebuild(s->ir, id, operands));
}

static ExprId apply(const Substitution *s, ExprId id)
{
    Expr node = ir_expr(s->ir, id);
    if (id < s->least_local || !(node.traits & HAS_LOCAL))
        return id;
    if (node.kind == EXPR_LOCAL) {
        for (uint32_t i = 0; i < s->count; i++)
            if (s->locals[i] == id)
                return inherit_lost_factor(s->ir, id, s->values[i]);
        return id;
    }
    ExprId result = memo_get(s->ir, s->stamp, id);
    if (!result) {
        result = inherit_lost_factor(s->ir, id, apply_to_operands(s, id, node));
        memo_put(s->ir, s->stamp, id, result);
    }
    return result;
}

ExprId substitute(Ir *ir, ExprId id, const ExprId *locals, const ExprId *values, uint32_t count)
{
    Substitution s = {ir, locals, values, count, NO_INDEX, memo_begin(ir)};
    for (uint32_t i = 0; i < count; i++)
        if (locals[i] != values[i] && locals[i] < s.least_local)
            s.least_local = locals[i];
    ExprId result = apply(&s, id);
    memo_end(ir);
    return result;
}
