/* Loops that run side by side become one, so that what their bodies share is computed once: the
 * distances in the x and the y equation of a swarm, say. No sum changes its order. */
#include "dae/solve/solver.h"

/* Beyond this, a body outgrows the registers and the check below grows quadratic. */
enum {
    LONGEST_BODY = 16
};

static bool is_loop_of_assignments(const Statement *statement)
{
    if (statement->kind != STATEMENT_FOR || statement->loop.body.count >= LONGEST_BODY)
        return false;
    VEC_EACH (inner, statement->loop.body)
        if (inner->kind != STATEMENT_ASSIGN)
            return false;
    return true;
}

static bool can_join(Ir *ir, const Statement *loop, const Statement *next)
{
    if (!is_loop_of_assignments(loop) || !is_loop_of_assignments(next) ||
        loop->loop.first != next->loop.first || loop->loop.step != next->loop.step ||
        loop->loop.last != next->loop.last)
        return false;
    VEC_EACH (earlier, loop->loop.body)
        if (expr_contains(ir, next->loop.body.items[0].assign.value,
                          expr_root(ir, earlier->assign.target)))
            return false;
    return true;
}

bool loops_join(Ir *ir, Statement *loop, const Statement *next)
{
    if (!can_join(ir, loop, next))
        return false;
    Statement added = next->loop.body.items[0];
    added.assign.target =
        substitute(ir, added.assign.target, &next->loop.iterator, &loop->loop.iterator, 1);
    added.assign.value =
        substitute(ir, added.assign.value, &next->loop.iterator, &loop->loop.iterator, 1);
    VEC_PUSH(ir->arena, loop->loop.body, added);
    return true;
}

typedef struct {
    Rewriter rewriter;
    Span span;
    ExprId iterator, count; /* of the first sum found */
    ExprList targets;       /* of the loop: a sum that reads one cannot move ahead of it */
    StatementList starts, turns;
} Summer;

static bool may_move(const Summer *summer, ExprId id)
{
    VEC_EACH (target, summer->targets)
        if (expr_contains(summer->rewriter.ir, id, *target))
            return false;
    return !(ir_expr(summer->rewriter.ir, id).traits & HAS_EFFECT);
}

/* Only sums that are always evaluated are taken. */
static ExprId take_sum(Rewriter *rewriter, ExprId id)
{
    Summer *summer = (Summer *)rewriter;
    Ir *ir = rewriter->ir;
    Expr node = ir_expr(ir, id);
    if (node.kind != EXPR_REDUCE)
        return node.kind == EXPR_SUM || (node.kind == EXPR_BUILTIN && node.type != TYPE_BOOLEAN)
                   ? EXPR_NONE
                   : id;
    if (node.index != REDUCE_SUM || (summer->count && node.operands[1] != summer->count) ||
        !may_move(summer, id))
        return id;
    summer->count = node.operands[1];
    ExprId total = ir_new_local(ir, "sum", node.type, 0);
    ExprId term = substitute(ir, node.operands[2], &node.operands[0], &summer->iterator, 1);
    VEC_PUSH(ir->arena, summer->starts, statement_assign(summer->span, total, EXPR_ZERO));
    VEC_PUSH(ir->arena, summer->turns,
             statement_assign(summer->span, total, expr_add(ir, total, term)));
    return total;
}

void sums_join(Ir *ir, Statement *loop)
{
    if (!is_loop_of_assignments(loop))
        return;
    Arena *scratch = arena_new(ir->arena);
    Summer summer = {.rewriter = {ir, scratch, HAS_LOCAL, take_sum, {0}},
                     .iterator = ir_new_local(ir, "j", TYPE_INTEGER, 0)};
    VEC_EACH (statement, loop->loop.body)
        VEC_PUSH(scratch, summer.targets, expr_root(ir, statement->assign.target));
    StatementList rest = {0};
    VEC_EACH (statement, loop->loop.body) {
        summer.span = statement->span;
        VEC_PUSH(scratch, rest,
                 statement_assign(statement->span, statement->assign.target,
                                  rewrite(&summer.rewriter, statement->assign.value)));
    }
    if (summer.turns.count > 1) {
        Statement inner = {
            .kind = STATEMENT_FOR,
            .span = loop->span,
            .loop = {summer.iterator, EXPR_ONE, EXPR_ONE, summer.count, summer.turns}};
        VEC_PUSH(ir->arena, summer.starts, inner);
        statements_append(ir, &summer.starts, rest);
        loop->loop.body = summer.starts;
    }
    arena_free(scratch);
}
