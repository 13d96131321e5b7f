/* Checks Integer arithmetic for overflow.
 *
 * An Integer is held in a double, so it is exact below 2^53. A sum or a product that gets there is
 * an error, even if the final result would be small again. Two cases need no check. A subscript
 * that is too large fails its own check, and must stay affine for the analysis of loops. And no run
 * lasts long enough to count that far by ones. */
#include "flatten/value/value.h"

static bool counts_by_one(const Ir *ir, Expr sum)
{
    return sum.count == 2 && (expr_is(ir, sum.operands[0], 1) || expr_is(ir, sum.operands[1], 1) ||
                              expr_is(ir, sum.operands[1], -1));
}

static bool may_overflow(const Ir *ir, Expr node)
{
    switch (node.kind) {
    case EXPR_LITERAL: /* such a literal is left where folding has overflowed */
        return !builtin_info(BUILTIN_EXACT)->in_domain(node.number, 0);
    case EXPR_SUM:
        return !counts_by_one(ir, node);
    case EXPR_BUILTIN:
        return node.index == BUILTIN_MULTIPLY;
    case EXPR_REDUCE:
        return node.index == REDUCE_SUM || node.index == REDUCE_PRODUCT;
    default:
        return false;
    }
}

/* Returns the first operand whose value becomes part of the node's own, as all later ones then do.
 */
static uint32_t first_value_operand(Expr node)
{
    switch (node.kind) {
    case EXPR_SUM:
    case EXPR_ARRAY:
        return 0;
    case EXPR_BUILTIN:
        return node.index == BUILTIN_EXACT ? node.count : 0;
    case EXPR_IF:
        return 1;
    case EXPR_TABULATE:
    case EXPR_REDUCE:
        return 2;
    default:
        return node.count;
    }
}

static ExprId add_checks(Flattener *fl, ExprId id, Map *done)
{
    Expr node = ir_expr(fl->ir, id);
    uint32_t first = first_value_operand(node);
    if (node.type != TYPE_INTEGER || (first == node.count && !may_overflow(fl->ir, node)))
        return id;
    if (map_get(done, id) != NO_INDEX)
        return map_get(done, id);
    ExprId checked = id;
    if (first < node.count) {
        ExprId *operands = ARENA_COPY(fl->scratch, ExprId, node.operands, node.count);
        for (uint32_t i = first; i < node.count; i++)
            operands[i] = add_checks(fl, operands[i], done);
        checked = expr_rebuild(fl->ir, id, operands);
    }
    if (may_overflow(fl->ir, node))
        checked = expr_unary(fl->ir, BUILTIN_EXACT, checked);
    map_put(fl->scratch, done, id, checked);
    return checked;
}

ExprId with_overflow_checks(Flattener *fl, ExprId expr)
{
    return add_checks(fl, expr, &(Map){0});
}
