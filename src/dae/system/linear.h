/* linear.h: writes an expression as a linear function of one unknown. */
#ifndef MINIMO_DAE_SYSTEM_LINEAR_H
#define MINIMO_DAE_SYSTEM_LINEAR_H

#include "ir/ir.h"

/* The form coefficient * unknown + rest, where neither part reads the unknown. The coefficient
 * is EXPR_NONE if there is no such form, and EXPR_ZERO if the unknown does not occur. */
typedef struct {
    ExprId coefficient, rest;
} LinearForm;

/* `unknown` is a scalar access. Another access of the same variable, as a whole or with a
 * computed subscript, might read the same element, so there is then no linear form. A caller who
 * knows that no other access does so sets `is_alone`. */
LinearForm linear_split(Ir *ir, Arena *scratch, ExprId id, ExprId unknown, bool is_alone);

/* Returns the value of the unknown at which the form is zero. */
ExprId linear_root(Ir *ir, LinearForm linear);

/* Solves residual = 0 if the residual is c * unknown^2 + rest, with a literal c. Of the two
 * roots, it takes the one with the sign that the unknown has now. It returns EXPR_NONE for any
 * other residual. */
ExprId solve_pure_square(Ir *ir, Arena *scratch, ExprId residual, ExprId unknown);

#endif
