/* writes.c: what statements may change, which a loop must know before its body is compiled. */
#include "codegen/compiler/compiler.h"

bool writes_has(const Writes *writes, ExprId root)
{
    return map_get(&writes->roots, root) != NO_INDEX;
}

void writes_add(Compiler *c, Writes *writes, ExprId root)
{
    if (root == EXPR_NONE || writes_has(writes, root))
        return;
    map_put(c->scratch, &writes->roots, root, writes->list.count);
    VEC_PUSH(c->scratch, writes->list, root);
}

/* A function that touches variables has no outputs, or else is marked impure. */
bool statement_may_write_any_variable(const Ir *ir, const Statement *statement)
{
    if (statement->kind != STATEMENT_CALL)
        return statement->kind == STATEMENT_EFFECT;
    const Function *function = ir_function(ir, ir_expr(ir, statement->call.call).index);
    return function->is_impure || function->outputs.count == 0;
}

static void add_targets(Compiler *c, Writes *writes, ExprList targets)
{
    VEC_EACH (target, targets)
        if (*target != EXPR_NONE)
            writes_add(c, writes, expr_root(c->ir, *target));
}

static void add_external(Compiler *c, Writes *writes, const External *external)
{
    VEC_EACH (argument, external->arguments)
        if (argument->is_written)
            add_targets(c, writes, argument->values);
    add_targets(c, writes, external->result.values);
}

static void add_statements(Compiler *c, Writes *writes, StatementList statements)
{
    VEC_EACH (statement, statements) {
        writes->any_variable |= statement_may_write_any_variable(c->ir, statement);
        switch (statement->kind) {
        case STATEMENT_ASSIGN:
            writes_add(c, writes, expr_root(c->ir, statement->assign.target));
            break;
        case STATEMENT_CALL:
            add_targets(c, writes, statement->call.targets);
            break;
        case STATEMENT_IF:
        case STATEMENT_WHILE:
            add_statements(c, writes, statement->branch.body);
            add_statements(c, writes, statement->branch.otherwise);
            break;
        case STATEMENT_FOR:
            add_statements(c, writes, statement->loop.body);
            break;
        case STATEMENT_BREAK:
        case STATEMENT_RETURN:
            writes->may_leave = true;
            break;
        case STATEMENT_EXTERNAL:
            add_external(c, writes, statement->external);
            break;
        case STATEMENT_EFFECT:
        case STATEMENT_ASSERT:
            break;
        }
    }
}

Writes writes_of(Compiler *c, StatementList statements)
{
    Writes writes = {0};
    add_statements(c, &writes, statements);
    return writes;
}
