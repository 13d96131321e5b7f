/* Replaces singular semiLinear equations. If x and y are flows of unconnected connectors, both are
 * zero, and `y = semiLinear(x, a, b)` says only 0 = 0. The specification (3.7.4) lets `a = b` take
 * its place, which keeps the system of equations regular. */
#include "flatten/connect/connect.h"

/* Returns a and b if the expression is `x * (if x >= 0 then a else b)`, to which semiLinear is
 * lowered; or NULL. */
static const ExprId *find_slopes(const Ir *ir, ExprId id)
{
    if (!expr_is_builtin(ir, id, BUILTIN_MULTIPLY))
        return NULL;
    const ExprId *factors = ir_expr(ir, id).operands;
    Expr choice = ir_expr(ir, factors[1]);
    if (choice.kind != EXPR_IF || !expr_is_builtin(ir, choice.operands[0], BUILTIN_GREATER_EQUAL))
        return NULL;
    const ExprId *compared = ir_expr(ir, choice.operands[0]).operands;
    return compared[0] == factors[0] && expr_is(ir, compared[1], 0) ? choice.operands + 1 : NULL;
}

static const bool *find_linked_slots(Flattener *fl)
{
    bool *is_linked = ARENA_ARRAY(fl->scratch, bool, fl->ir->slot_count);
    VEC_EACH (connection, fl->model->connections)
        VEC_EACH (link, connection->links)
            is_linked[link->a.slot] = is_linked[link->b.slot] = true;
    return is_linked;
}

static bool is_unconnected_flow(const Ir *ir, const bool *is_linked, ExprId id)
{
    Slot slot = ir_expr_slot(ir, id);
    return slot != NO_INDEX && !is_linked[slot] &&
           ir_variable(ir, expr_accessed(ir, id))->flags & VAR_FLOW;
}

void replace_singular_semi_linear(Flattener *fl)
{
    const Ir *ir = fl->ir;
    const bool *is_linked = NULL;
    VEC_EACH (equation, fl->model->equations) {
        const ExprId *slopes =
            equation->kind == EQUATION_SOLVE ? find_slopes(ir, equation->right) : NULL;
        if (!slopes)
            continue;
        is_linked = is_linked ? is_linked : find_linked_slots(fl);
        if (is_unconnected_flow(ir, is_linked, equation->left) &&
            is_unconnected_flow(ir, is_linked, ir_expr(ir, equation->right).operands[0])) {
            equation->left = slopes[0];
            equation->right = slopes[1];
        }
    }
}
