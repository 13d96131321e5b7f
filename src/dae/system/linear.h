/* linear.h: an expression as a linear function of one unknown. */
#ifndef MINIMO_DAE_SYSTEM_LINEAR_H
#define MINIMO_DAE_SYSTEM_LINEAR_H

#include "ir/ir.h"

/* coefficient * unknown + rest. The coefficient is EXPR_NONE where there is no such form, and
 * EXPR_ZERO where the unknown does not occur. */
typedef struct {
    ExprId coefficient, rest;
} Linear;

/* `unknown` is a scalar access. Another access of its variable, by computed subscripts or as a
 * whole, spoils the form unless the caller knows that it `is_alone` in reaching that element. */
Linear linear_split(Ir *ir, Arena *scratch, ExprId id, ExprId unknown, bool is_alone);

/* The value of the unknown that makes it zero. */
ExprId linear_root(Ir *ir, Linear linear);

/* The root with the sign that the unknown has now, where that is in the residual only as a multiple
 * of its square; else EXPR_NONE. */
ExprId square_root_of(Ir *ir, Arena *scratch, ExprId residual, ExprId unknown);

#endif
