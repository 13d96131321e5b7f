/* A call as one expression in its arguments. */
#include "base/limit.h"
#include "ir/rewrite.h"
#include "ir/store.h"

/* Of a body that is inlined. Functions that each call the one before twice would double in size. */
enum {
    MOST_INLINED_NODES = 2000
};

/* The locals that have a value so far, and as a visitor, the search for any other. */
typedef struct {
    Visitor visitor;
    ExprId *locals, *values; /* with room for one more, whose value is EXPR_NONE */
    uint32_t count;
    bool reads_unset;
} Inliner;

/* The count of the locals, for one without a value. */
static uint32_t place_of(const Inliner *inliner, ExprId local)
{
    uint32_t place = 0;
    while (place < inliner->count && inliner->locals[place] != local)
        place++;
    return place;
}

static void bind(Inliner *inliner, ExprId local, ExprId value)
{
    uint32_t place = place_of(inliner, local);
    inliner->count += place == inliner->count;
    inliner->locals[place] = local;
    inliner->values[place] = value;
}

static bool find_unset(Visitor *visitor, ExprId id)
{
    Inliner *inliner = (Inliner *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    if (node.kind == EXPR_TABULATE || node.kind == EXPR_REDUCE)
        map_put(visitor->scratch, &visitor->seen, node.operands[0], 0);
    else if (node.kind == EXPR_LOCAL && place_of(inliner, id) == inliner->count)
        inliner->reads_unset = true;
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
    uint32_t room = node.count + function->body.count + 1;
    Inliner inliner = {.visitor = {ir, scratch, HAS_LOCAL, find_unset, {0}},
                       .locals = ARENA_ARRAY(scratch, ExprId, room),
                       .values = ARENA_ARRAY(scratch, ExprId, room)};
    for (uint32_t i = 0; i < node.count; i++)
        bind(&inliner, function->inputs.items[i], node.operands[i]);
    bool may_fail = false;
    VEC_EACH (statement, function->body) {
        bool is_check = statement->kind == STATEMENT_ASSERT;
        ExprId value = is_check ? statement->check.condition : statement->assign.value;
        visit(&inliner.visitor, value);
        if (inliner.visitor.seen.count > MOST_INLINED_NODES)
            break;
        value = substitute(ir, value, inliner.locals, inliner.values, inliner.count);
        if (is_check)
            may_fail |= value != EXPR_TRUE;
        else
            bind(&inliner, statement->assign.target, value);
    }
    ExprId result = inliner.values[place_of(&inliner, function->outputs.items[output])];
    bool is_large = inliner.visitor.seen.count > MOST_INLINED_NODES ||
                    expr_depth(ir, result) > LIMIT_SYNTAX_DEPTH;
    arena_free(scratch);
    return inliner.reads_unset || may_fail || is_large ? EXPR_NONE : result;
}
