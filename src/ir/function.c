#include "ir/ir.h"

Statement statement_assign(Span span, ExprId target, ExprId value)
{
    return (Statement){.kind = STATEMENT_ASSIGN, .span = span, .assign = {target, value}};
}

Statement statement_effect(Span span, ExprId effect)
{
    return (Statement){.kind = STATEMENT_EFFECT, .span = span, .effect = effect};
}

Statement statement_special(Ir *ir, Span span, Special special, const ExprId *operands,
                            uint32_t count)
{
    return statement_effect(span, expr_special(ir, special, TYPE_BOOLEAN, operands, count));
}

Statement statement_assert(Span span, ExprId condition, ExprId message)
{
    return (Statement){
        .kind = STATEMENT_ASSERT, .span = span, .check = {condition, message, EXPR_TRUE}};
}

Statement statement_for(Span span, ExprId iterator, ExprId count, StatementList body)
{
    return (Statement){
        .kind = STATEMENT_FOR, .span = span, .loop = {iterator, EXPR_ONE, EXPR_ONE, count, body}};
}

Statement statement_call(Ir *ir, Span span, ExprId call)
{
    uint32_t count = ir_function(ir, ir_expr(ir, call).index)->outputs.count;
    ExprList targets = {ARENA_ARRAY(ir->arena, ExprId, count), count, count};
    return (Statement){.kind = STATEMENT_CALL, .span = span, .call = {call, targets}};
}

void statements_append(Ir *ir, StatementList *list, StatementList more)
{
    VEC_EACH (statement, more)
        VEC_PUSH(ir->arena, *list, *statement);
}

void statements_add_if(Ir *ir, StatementList *list, Span span, ExprId condition, StatementList body,
                       StatementList otherwise)
{
    double number;
    if (expr_is_literal(ir, condition, &number)) {
        statements_append(ir, list, number != 0 ? body : otherwise);
    } else if (body.count || otherwise.count) {
        Statement branch = {
            .kind = STATEMENT_IF, .span = span, .branch = {condition, body, otherwise}};
        VEC_PUSH(ir->arena, *list, branch);
    }
}

uint32_t count_real_locals(const Ir *ir, ExprList locals)
{
    uint32_t count = 0;
    VEC_EACH (local, locals)
        count += ir_expr(ir, *local).type == TYPE_REAL;
    return count;
}
