/* builtin.h: the table of built-in operations on scalars. Constant folding, the VM and the native
 * code all take their definitions from here. */
#ifndef MINIMO_IR_BUILTIN_H
#define MINIMO_IR_BUILTIN_H

#include "base/name.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    TYPE_REAL,
    TYPE_INTEGER, /* enumerations too */
    TYPE_BOOLEAN,
    TYPE_STRING,
    TYPE_OBJECT
} ScalarType;

typedef enum {
    YIELDS_REAL,
    YIELDS_INTEGER,
    YIELDS_BOOLEAN,
    YIELDS_STRING,
    YIELDS_WIDEST /* Real if any operand is Real, and else the type of the first operand */
} Yields;

/* The columns are the name, the spelling, the number of operands, the type of the result, the
 * function for the value and the domain (both in builtin.c), and the rule for the derivative (in
 * differentiate.c).
 *
 *   - AND and OR do not evaluate their second operand if the first decides the result.
 *   - EQUAL and NOT_EQUAL also serve for Strings and Booleans, by comparing their numbers.
 *   - COMPARE orders two strings, and gives -1, 0 or 1.
 *   - FORMAT takes a number, and the part of a C format that follows the %.
 *   - PAD takes a string, a width, and whether to justify to the left.
 *   - BEYOND takes a subject, its value and a bound, and says that the value is beyond the bound.
 *   - EXACT gives its Integer operand, and fails if that is too large for a double to hold exactly.
 */
#define BUILTIN_TABLE(X)                                                  \
    X(NEGATE, "-", 1, WIDEST, negate, anywhere, d_negate)                 \
    X(MULTIPLY, "*", 2, WIDEST, multiply, anywhere, d_multiply)           \
    X(DIVIDE, "/", 2, REAL, divide, nonzero_divisor, d_divide)            \
    X(POWER, "^", 2, REAL, pow, real_power, d_power)                      \
    X(LESS, "<", 2, BOOLEAN, less, anywhere, d_zero)                      \
    X(LESS_EQUAL, "<=", 2, BOOLEAN, less_equal, anywhere, d_zero)         \
    X(GREATER, ">", 2, BOOLEAN, greater, anywhere, d_zero)                \
    X(GREATER_EQUAL, ">=", 2, BOOLEAN, greater_equal, anywhere, d_zero)   \
    X(EQUAL, "==", 2, BOOLEAN, equal, anywhere, d_zero)                   \
    X(NOT_EQUAL, "<>", 2, BOOLEAN, not_equal, anywhere, d_zero)           \
    X(AND, "and", 2, BOOLEAN, logical_and, anywhere, d_zero)              \
    X(OR, "or", 2, BOOLEAN, logical_or, anywhere, d_zero)                 \
    X(NOT, "not", 1, BOOLEAN, logical_not, anywhere, d_zero)              \
    X(ABS, "abs", 1, WIDEST, fabs, anywhere, d_abs)                       \
    X(SIGN, "sign", 1, INTEGER, sign, anywhere, d_zero)                   \
    X(MIN, "min", 2, WIDEST, minimum, anywhere, d_min)                    \
    X(MAX, "max", 2, WIDEST, maximum, anywhere, d_max)                    \
    X(FLOOR, "floor", 1, REAL, floor, anywhere, d_zero)                   \
    X(CEIL, "ceil", 1, REAL, ceil, anywhere, d_zero)                      \
    X(INTEGER, "integer", 1, INTEGER, floor, anywhere, d_zero)            \
    X(DIV, "div", 2, WIDEST, quotient, nonzero_divisor, d_zero)           \
    X(MOD, "mod", 2, WIDEST, modulo, nonzero_divisor, d_mod)              \
    X(REM, "rem", 2, WIDEST, truncated_remainder, nonzero_divisor, d_rem) \
    X(EXACT, "exact", 1, WIDEST, identity, exact_integer, d_identity)     \
    X(SQRT, "sqrt", 1, REAL, sqrt, not_negative, d_sqrt)                  \
    X(EXP, "exp", 1, REAL, exp, anywhere, d_exp)                          \
    X(LOG, "log", 1, REAL, log, positive, d_log)                          \
    X(LOG10, "log10", 1, REAL, log10, positive, d_log10)                  \
    X(SIN, "sin", 1, REAL, sin, anywhere, d_sin)                          \
    X(COS, "cos", 1, REAL, cos, anywhere, d_cos)                          \
    X(TAN, "tan", 1, REAL, tan, anywhere, d_tan)                          \
    X(ASIN, "asin", 1, REAL, asin, within_one, d_asin)                    \
    X(ACOS, "acos", 1, REAL, acos, within_one, d_acos)                    \
    X(ATAN, "atan", 1, REAL, atan, anywhere, d_atan)                      \
    X(ATAN2, "atan2", 2, REAL, atan2, anywhere, d_atan2)                  \
    X(SINH, "sinh", 1, REAL, sinh, anywhere, d_sinh)                      \
    X(COSH, "cosh", 1, REAL, cosh, anywhere, d_cosh)                      \
    X(TANH, "tanh", 1, REAL, hyperbolic_tangent, anywhere, d_tanh)        \
    X(CONCATENATE, "+", 2, STRING, concatenate, anywhere, d_zero)         \
    X(COMPARE, "compare", 2, INTEGER, compare, anywhere, d_zero)          \
    X(FORMAT, "String", 2, STRING, format, fitting_format, d_zero)        \
    X(PAD, "pad", 3, STRING, pad, anywhere, d_zero)                       \
    X(BEYOND, "beyond", 3, STRING, beyond, anywhere, d_zero)

enum {
    BUILTIN_MAX_ARITY = 3
};

#define BUILTIN_AS_ENUM(name, spelling, arity, yields, value, domain, derivative) BUILTIN_##name,
typedef enum {
    BUILTIN_TABLE(BUILTIN_AS_ENUM) BUILTIN_COUNT
} Builtin;

typedef struct {
    const char *spelling;
    uint32_t arity;
    Yields yields;

    /* Exactly one of these three is set. `on_strings` returns false if a format does not fit its
     * number or the result is too long. */
    double (*unary)(double x);
    double (*binary)(double x, double y);
    bool (*on_strings)(Names *strings, const double *operands, double *result);

    /* Tests the operands, or is NULL if all values are allowed. A NaN always passes. A unary
     * operation passes 0 as `y`. */
    bool (*in_domain)(double x, double y);
    const char *domain_error; /* the message for other operands, such as "division by zero" */
} BuiltinInfo;

const BuiltinInfo *builtin_info(Builtin builtin);

/* Evaluates the operation. Returns false if the operands are outside its domain. */
bool builtin_apply(Builtin builtin, Names *strings, const double *operands, double *result);

#endif
