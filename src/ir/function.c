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

void statements_add_if(Ir *ir, StatementList *list, Span span, ExprId condition, StatementList body,
                       StatementList otherwise)
{
    double number;
    if (expr_is_literal(ir, condition, &number)) {
        StatementList taken = number != 0 ? body : otherwise;
        VEC_EACH (statement, taken)
            VEC_PUSH(ir->arena, *list, *statement);
    } else if (body.count || otherwise.count) {
        Statement branch = {
            .kind = STATEMENT_IF, .span = span, .branch = {condition, body, otherwise}};
        VEC_PUSH(ir->arena, *list, branch);
    }
}

/* The locals that have a value so far, and as a visitor, the search for any other. */
typedef struct {
    Visitor visitor;
    ExprList locals, values;
    Map places; /* of the locals in their list */
    bool reads_unset;
} Inliner;

static void bind(Inliner *inliner, ExprId local, ExprId value)
{
    Arena *scratch = inliner->visitor.scratch;
    uint32_t place = map_get(&inliner->places, local);
    if (place != NO_INDEX) {
        inliner->values.items[place] = value;
        return;
    }
    map_put(scratch, &inliner->places, local, inliner->locals.count);
    VEC_PUSH(scratch, inliner->locals, local);
    VEC_PUSH(scratch, inliner->values, value);
}

static bool find_unset(Visitor *visitor, ExprId id)
{
    Inliner *inliner = (Inliner *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    if (node.kind == EXPR_TABULATE || node.kind == EXPR_REDUCE)
        map_put(visitor->scratch, &visitor->seen, node.operands[0], 0);
    else if (node.kind == EXPR_LOCAL && map_get(&inliner->places, id) == NO_INDEX)
        inliner->reads_unset = true;
    return true;
}

static bool only_assigns(const Ir *ir, const Function *function)
{
    VEC_EACH (statement, function->body)
        if (statement->kind != STATEMENT_ASSIGN || has_effect(ir, statement->assign.value) ||
            ir_expr(ir, statement->assign.target).kind != EXPR_LOCAL)
            return false;
    return true;
}

ExprId function_inline(Ir *ir, ExprId call, uint32_t output)
{
    Expr node = ir_expr(ir, call);
    const Function *function = ir_function(ir, node.index);
    if (has_effect(ir, call) || !only_assigns(ir, function))
        return EXPR_NONE;

    Inliner inliner = {.visitor = {ir, arena_new(ir->arena), HAS_LOCAL, find_unset, {0}}};
    for (uint32_t i = 0; i < node.count; i++)
        bind(&inliner, function->inputs.items[i], node.operands[i]);
    VEC_EACH (statement, function->body) {
        visit(&inliner.visitor, statement->assign.value);
        bind(&inliner, statement->assign.target,
             substitute(ir, statement->assign.value, inliner.locals.items, inliner.values.items,
                        inliner.locals.count));
    }
    uint32_t place = map_get(&inliner.places, function->outputs.items[output]);
    ExprId result =
        place == NO_INDEX || inliner.reads_unset ? EXPR_NONE : inliner.values.items[place];
    arena_free(inliner.visitor.scratch);
    return result;
}
