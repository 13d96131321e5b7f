/* derive.h: what the files that differentiate share. Here a derivative may have any rank. It is
 * EXPR_ZERO, whatever the rank, for a constant, and EXPR_NONE after an obstacle. */
#ifndef MINIMO_IR_DERIVE_H
#define MINIMO_IR_DERIVE_H

#include "ir/differentiate.h"

/* Of a BUILTIN node, given those of its operands. */
ExprId derive_builtin(Ir *ir, ExprId id, const ExprId *derivatives);

/* Of a CALL: a call whose outputs are the derivatives of the Real outputs. */
ExprId derive_call(Differentiator *differentiator, ExprId call);

/* The function whose inputs are those of `function` and then the derivative of each that
 * `is_passed` marks, from its statements; or 0, with the obstacle set. */
FunctionId derive_body(Differentiator *differentiator, FunctionId function,
                       const DerivativeInput *inputs);

/* `derivative` as a value of the shape of `id`: a constant's zeros are written out. */
ExprId derivative_in_shape(Ir *ir, ExprId id, ExprId derivative);

static inline bool is_real(const Ir *ir, ExprId id)
{
    return ir_expr(ir, id).type == TYPE_REAL;
}

#endif
