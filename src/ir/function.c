/* The constructors of statements, and the inlining of calls. */
#include "base/limit.h"
#include "ir/ir.h"
#include "ir/rewrite.h"
#include "ir/store.h"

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

/* Inlining executes a straight-line body symbolically. Each local is bound to an expression in the
 * arguments, and each assignment substitutes the bindings so far into its value and binds its
 * target. Branches, loops, effects and assignments to elements are not handled. */

/* A body with more nodes than this is not inlined. In a chain of functions that each call the
 * previous one twice, the size would double at each level. */
enum {
    MAX_INLINED_NODES = 2000
};

/* The locals that have a value so far. As a visitor, it looks for a read of any other local. */
typedef struct {
    Visitor visitor;
    ExprId *locals, *values; /* they have one more entry, whose value is EXPR_NONE */
    uint32_t count;
    bool reads_unset;
} InlineBindings;

/* Returns the position of the local's binding, or `count` if it has none. */
static uint32_t position_of(const InlineBindings *bindings, ExprId local)
{
    uint32_t position = 0;
    while (position < bindings->count && bindings->locals[position] != local)
        position++;
    return position;
}

static void bind(InlineBindings *bindings, ExprId local, ExprId value)
{
    uint32_t position = position_of(bindings, local);
    bindings->count += position == bindings->count;
    bindings->locals[position] = local;
    bindings->values[position] = value;
}

static bool find_unset(Visitor *visitor, ExprId id)
{
    InlineBindings *bindings = (InlineBindings *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    if (node.kind == EXPR_TABULATE || node.kind == EXPR_REDUCE)
        map_put(visitor->scratch, &visitor->seen, node.operands[0], 0);
    else if (node.kind == EXPR_LOCAL && position_of(bindings, id) == bindings->count)
        bindings->reads_unset = true;
    return true;
}

static bool only_assigns(const Ir *ir, const Function *function)
{
    VEC_EACH (statement, function->body) {
        if (statement->kind == STATEMENT_ASSERT)
            continue;
        if (statement->kind != STATEMENT_ASSIGN || has_effect(ir, statement->assign.value) ||
            ir_expr(ir, statement->assign.target).kind != EXPR_LOCAL)
            return false;
    }
    return true;
}

ExprId function_inline(Ir *ir, ExprId call, uint32_t output)
{
    Expr node = ir_expr(ir, call);
    const Function *function = ir_function(ir, node.index);
    if (has_effect(ir, call) || !only_assigns(ir, function))
        return EXPR_NONE;

    Arena *scratch = arena_new(ir->arena);
    uint32_t capacity = node.count + function->body.count + 1;
    InlineBindings bindings = {.visitor = {ir, scratch, HAS_LOCAL, find_unset, {0}},
                               .locals = ARENA_ARRAY(scratch, ExprId, capacity),
                               .values = ARENA_ARRAY(scratch, ExprId, capacity)};
    for (uint32_t i = 0; i < node.count; i++)
        bind(&bindings, function->inputs.items[i], node.operands[i]);
    bool may_fail = false;
    VEC_EACH (statement, function->body) {
        bool is_check = statement->kind == STATEMENT_ASSERT;
        ExprId value = is_check ? statement->check.condition : statement->assign.value;
        visit(&bindings.visitor, value);
        if (bindings.visitor.seen.count > MAX_INLINED_NODES)
            break;
        value = substitute(ir, value, bindings.locals, bindings.values, bindings.count);
        if (is_check)
            may_fail |= value != EXPR_TRUE;
        else
            bind(&bindings, statement->assign.target, value);
    }
    ExprId result = bindings.values[position_of(&bindings, function->outputs.items[output])];
    bool is_large = bindings.visitor.seen.count > MAX_INLINED_NODES ||
                    expr_depth(ir, result) > LIMIT_SYNTAX_DEPTH;
    arena_free(scratch);
    return bindings.reads_unset || may_fail || is_large ? EXPR_NONE : result;
}
