/* The derivatives that BUILTIN_TABLE names. Where one has a kink, they take the side that the value
 * takes, which keeps a Jacobian regular there. */
#include "ir/derive.h"

typedef struct {
    Ir *ir;
    ExprId value; /* the operation itself */
    ExprId x, y, dx, dy;
} Operation;

#define ADD(a, b) expr_add(o->ir, a, b)
#define SUBTRACT(a, b) expr_subtract(o->ir, a, b)
#define MULTIPLY(a, b) expr_multiply(o->ir, a, b)
#define DIVIDE(a, b) expr_divide(o->ir, a, b)
#define SQUARE(a) MULTIPLY(a, a)
#define OF(builtin, a) expr_unary(o->ir, BUILTIN_##builtin, a)
#define OF_TWO(builtin, a, b) expr_binary(o->ir, BUILTIN_##builtin, a, b)
#define IF(condition, a, b) expr_if(o->ir, condition, a, b)

#define RULE(name, derivative)             \
    static ExprId name(const Operation *o) \
    {                                      \
        return derivative;                 \
    }

RULE(d_zero, expr_integer(o->ir, 0))
RULE(d_same, o->dx)
RULE(d_negate, OF(NEGATE, o->dx))
RULE(d_multiply, ADD(MULTIPLY(o->dx, o->y), MULTIPLY(o->x, o->dy)))
RULE(d_divide, DIVIDE(SUBTRACT(o->dx, MULTIPLY(o->value, o->dy)), o->y))
RULE(d_abs, IF(OF_TWO(LESS, o->x, EXPR_ZERO), OF(NEGATE, o->dx), o->dx))
RULE(d_min, IF(OF_TWO(LESS, o->x, o->y), o->dx, o->dy))
RULE(d_max, IF(OF_TWO(GREATER, o->x, o->y), o->dx, o->dy))
RULE(d_mod, SUBTRACT(o->dx, MULTIPLY(OF(FLOOR, DIVIDE(o->x, o->y)), o->dy)))
RULE(d_rem, SUBTRACT(o->dx, MULTIPLY(OF_TWO(DIV, o->x, o->y), o->dy)))
RULE(d_sqrt, DIVIDE(o->dx, MULTIPLY(expr_real(o->ir, 2), o->value)))
RULE(d_exp, MULTIPLY(o->value, o->dx))
RULE(d_log, DIVIDE(o->dx, o->x))
RULE(d_log10, DIVIDE(o->dx, MULTIPLY(OF(LOG, expr_real(o->ir, 10)), o->x)))
RULE(d_sin, MULTIPLY(OF(COS, o->x), o->dx))
RULE(d_cos, OF(NEGATE, MULTIPLY(OF(SIN, o->x), o->dx)))
RULE(d_tan, MULTIPLY(ADD(EXPR_ONE, SQUARE(o->value)), o->dx))
RULE(d_asin, DIVIDE(o->dx, OF(SQRT, SUBTRACT(EXPR_ONE, SQUARE(o->x)))))
RULE(d_acos, OF(NEGATE, d_asin(o)))
RULE(d_atan, DIVIDE(o->dx, ADD(EXPR_ONE, SQUARE(o->x))))
RULE(d_atan2, DIVIDE(SUBTRACT(MULTIPLY(o->y, o->dx), MULTIPLY(o->x, o->dy)),
                     ADD(SQUARE(o->x), SQUARE(o->y))))
RULE(d_sinh, MULTIPLY(OF(COSH, o->x), o->dx))
RULE(d_cosh, MULTIPLY(OF(SINH, o->x), o->dx))
RULE(d_tanh, MULTIPLY(SUBTRACT(EXPR_ONE, SQUARE(o->value)), o->dx))

/* The formulas fail at x = 0 where x^0 and 0^y are merely constant, hence the two ifs. */
static ExprId d_power(const Operation *o)
{
    ExprId lowered = MULTIPLY(o->y, OF_TWO(POWER, o->x, SUBTRACT(o->y, EXPR_ONE)));
    ExprId by_base = IF(OF_TWO(EQUAL, o->y, EXPR_ZERO), EXPR_ZERO, lowered);
    if (o->dy == EXPR_ZERO)
        return MULTIPLY(by_base, o->dx);
    ExprId by_exponent =
        IF(OF_TWO(EQUAL, o->x, EXPR_ZERO), EXPR_ZERO, MULTIPLY(o->value, OF(LOG, o->x)));
    return ADD(MULTIPLY(by_base, o->dx), MULTIPLY(by_exponent, o->dy));
}

#define BUILTIN_AS_RULE(name, spelling, arity, yields, value, domain, derivative) derivative,

ExprId derive_builtin(Ir *ir, ExprId id, const ExprId *derivatives)
{
    static ExprId (*const rules[])(const Operation *o) = {BUILTIN_TABLE(BUILTIN_AS_RULE)};
    Expr node = ir_expr(ir, id);
    uint32_t last = node.count - 1;
    return rules[node.index](&(Operation){ir, id, node.operands[0], node.operands[last],
                                          derivatives[0], derivatives[last]});
}
