/* The built-in mathematical functions and conversions (specification, 3.7.1 to 3.7.3). */
#include "flatten/intrinsic/intrinsic.h"

static TypeKind result_kind(const IntrinsicCall *call)
{
    Yields yields = builtin_info((Builtin)call->intrinsic->variant)->yields;
    for (uint32_t i = 0; yields == YIELDS_WIDEST && i < call->count; i++)
        if (call->values[i]->type.kind == KIND_REAL)
            return KIND_REAL;
    return yields == YIELDS_REAL ? KIND_REAL : KIND_INTEGER;
}

/* A quotient or a remainder of Integers would show the digits that a dividend has lost. */
static ExprId first_operand(const IntrinsicCall *call)
{
    Builtin builtin = (Builtin)call->intrinsic->variant;
    bool divides = builtin == BUILTIN_DIV || builtin == BUILTIN_MOD || builtin == BUILTIN_REM;
    ExprId x = call->values[0]->expr;
    return divides && result_kind(call) == KIND_INTEGER ? expr_unary(call->fl->ir, BUILTIN_EXACT, x)
                                                        : x;
}

static ExprId operation(const IntrinsicCall *call)
{
    ExprId operands[] = {first_operand(call), call->values[call->count - 1]->expr};
    return expr_builtin(call->fl->ir, (Builtin)call->intrinsic->variant, operands);
}

static const Value *lower_plain(const IntrinsicCall *call)
{
    return intrinsic_result(call, result_kind(call), operation(call));
}

static const Value *lower_discontinuous(const IntrinsicCall *call)
{
    return value_with_event(call->context, type_plain(result_kind(call)), call->variability,
                            operation(call));
}

/* It gets events only where dae/prepare/sign_tests.c finds them safe, so it stays continuous. */
static const Value *lower_sign(const IntrinsicCall *call)
{
    return intrinsic_result(call, KIND_INTEGER, lower_discontinuous(call)->expr);
}

/* mod(x, y) and rem(x, y) are x - q*y for a rounded quotient q. The event is put on q, which is
 * held between events, so that the remainder is smooth there. */
static const Value *lower_remainder(const IntrinsicCall *call)
{
    Ir *ir = call->fl->ir;
    ExprId x = call->values[0]->expr;
    ExprId y = call->values[1]->expr;
    ExprId quotient = call->intrinsic->variant == BUILTIN_MOD
                          ? expr_unary(ir, BUILTIN_FLOOR, expr_divide(ir, x, y))
                          : expr_binary(ir, BUILTIN_DIV, x, y);
    Type type = type_plain(result_kind(call));
    ExprId held = value_with_event(call->context, type, call->variability, quotient)->expr;
    if (held == quotient)
        return lower_plain(call);
    return intrinsic_result(call, type.kind, expr_subtract(ir, x, expr_multiply(ir, held, y)));
}

static const Value *lower_semi_linear(const IntrinsicCall *call)
{
    Ir *ir = call->fl->ir;
    ExprId x = call->values[0]->expr;
    ExprId is_positive = expr_binary(ir, BUILTIN_GREATER_EQUAL, x, expr_real(ir, 0));
    ExprId slope = expr_if(ir, is_positive, call->values[1]->expr, call->values[2]->expr);
    return intrinsic_result(call, KIND_REAL, expr_multiply(ir, x, slope));
}

static const Value *lower_ordinal(const IntrinsicCall *call)
{
    return intrinsic_result(call, KIND_INTEGER, call->values[0]->expr);
}

/* String */

enum {
    STRING_VALUE,
    STRING_DIGITS,
    STRING_LENGTH,
    STRING_LEFT,
    STRING_FORMAT
};

static ExprId literal_name(Flattener *fl, const Value *value)
{
    AstLiteralList literals = type_literals(fl, value->type);
    ExprList names = {0};
    VEC_EACH (literal, literals)
        VEC_PUSH(fl->scratch, names, expr_string(fl->ir, literal->name->text));
    if (names.count == 0)
        return expr_string(fl->ir, "");
    return expr_element(fl->ir, expr_array(fl->ir, names.items, names.count), value->expr);
}

static ExprId number_format(const IntrinsicCall *call)
{
    Ir *ir = call->fl->ir;
    const Value *digits = call->values[STRING_DIGITS];
    if (call->values[STRING_FORMAT])
        return call->values[STRING_FORMAT]->expr;
    if (!digits)
        return expr_string(ir, call->values[STRING_VALUE]->type.kind == KIND_REAL ? ".6g" : "d");
    ExprId precision = expr_binary(ir, BUILTIN_FORMAT, digits->expr, expr_string(ir, "d"));
    ExprId start = expr_binary(ir, BUILTIN_CONCATENATE, expr_string(ir, "."), precision);
    return expr_binary(ir, BUILTIN_CONCATENATE, start, expr_string(ir, "g"));
}

static bool options_fit(const IntrinsicCall *call)
{
    const Value **values = call->values;
    if (values[STRING_DIGITS] && values[STRING_VALUE]->type.kind != KIND_REAL)
        return refuse_argument(call, STRING_VALUE, "a Real with 'significantDigits'");
    if (!values[STRING_FORMAT])
        return true;
    if (!type_is_numeric(values[STRING_VALUE]->type))
        return refuse_argument(call, STRING_VALUE, "a number with 'format'");
    if (!values[STRING_DIGITS] && !values[STRING_LENGTH] && !values[STRING_LEFT])
        return true;
    diag_error(call->fl->diags, call->span, "'String' takes no other option beside 'format'");
    return false;
}

static const Value *lower_string(const IntrinsicCall *call)
{
    Ir *ir = call->fl->ir;
    const Value *value = call->values[STRING_VALUE];
    const Value *length = call->values[STRING_LENGTH];
    const Value *left = call->values[STRING_LEFT];
    if (!options_fit(call))
        return NULL;

    ExprId text;
    if (value->type.kind == KIND_BOOLEAN)
        text = expr_if(ir, value->expr, expr_string(ir, "true"), expr_string(ir, "false"));
    else if (value->type.kind == KIND_ENUMERATION)
        text = literal_name(call->fl, value);
    else
        text = expr_binary(ir, BUILTIN_FORMAT, value->expr, number_format(call));
    if (length)
        text = expr_builtin(ir, BUILTIN_PAD,
                            (ExprId[]){text, length->expr, left ? left->expr : EXPR_TRUE});
    return intrinsic_result(call, KIND_STRING, text);
}

enum {
    NUMBERS = TAKES_NUMBER | AS_ITEMS,
    OPTION = AS_SCALAR | AS_OPTIONAL
};

const Intrinsic scalar_intrinsics[] = {
    {"abs", lower_plain, BUILTIN_ABS, 0, {{"v", NUMBERS}}},
    {"fabs", lower_plain, BUILTIN_ABS, 0, {{"v", NUMBERS}}},
    {"sign", lower_sign, BUILTIN_SIGN, 0, {{"v", NUMBERS}}},
    {"sqrt", lower_plain, BUILTIN_SQRT, 0, {{"v", NUMBERS}}},
    {"exp", lower_plain, BUILTIN_EXP, 0, {{"x", NUMBERS}}},
    {"log", lower_plain, BUILTIN_LOG, 0, {{"x", NUMBERS}}},
    {"log10", lower_plain, BUILTIN_LOG10, 0, {{"x", NUMBERS}}},
    {"sin", lower_plain, BUILTIN_SIN, 0, {{"x", NUMBERS}}},
    {"cos", lower_plain, BUILTIN_COS, 0, {{"x", NUMBERS}}},
    {"tan", lower_plain, BUILTIN_TAN, 0, {{"x", NUMBERS}}},
    {"asin", lower_plain, BUILTIN_ASIN, 0, {{"x", NUMBERS}}},
    {"acos", lower_plain, BUILTIN_ACOS, 0, {{"x", NUMBERS}}},
    {"atan", lower_plain, BUILTIN_ATAN, 0, {{"x", NUMBERS}}},
    {"atan2", lower_plain, BUILTIN_ATAN2, 0, {{"y", NUMBERS}, {"x", NUMBERS}}},
    {"sinh", lower_plain, BUILTIN_SINH, 0, {{"x", NUMBERS}}},
    {"cosh", lower_plain, BUILTIN_COSH, 0, {{"x", NUMBERS}}},
    {"tanh", lower_plain, BUILTIN_TANH, 0, {{"x", NUMBERS}}},
    {"floor", lower_discontinuous, BUILTIN_FLOOR, 0, {{"x", NUMBERS}}},
    {"ceil", lower_discontinuous, BUILTIN_CEIL, 0, {{"x", NUMBERS}}},
    {"integer", lower_discontinuous, BUILTIN_INTEGER, 0, {{"x", NUMBERS}}},
    {"div", lower_discontinuous, BUILTIN_DIV, 0, {{"x", NUMBERS}, {"y", NUMBERS}}},
    {"mod", lower_remainder, BUILTIN_MOD, 0, {{"x", NUMBERS}, {"y", NUMBERS}}},
    {"rem", lower_remainder, BUILTIN_REM, 0, {{"x", NUMBERS}, {"y", NUMBERS}}},
    {"semiLinear", lower_semi_linear,
     .inputs = {{"x", NUMBERS}, {"positiveSlope", NUMBERS}, {"negativeSlope", NUMBERS}}},
    {"Integer", lower_ordinal, .inputs = {{"e", TAKES_ENUMERATION | AS_ITEMS}}},
    {"String", lower_string, .flags = OVERLOADS,
     .inputs = {[STRING_VALUE] = {"x", TAKES_ORDERED | AS_ITEMS},
                [STRING_DIGITS] = {"significantDigits", TAKES_INTEGER | OPTION},
                [STRING_LENGTH] = {"minimumLength", TAKES_INTEGER | OPTION},
                [STRING_LEFT] = {"leftJustified", TAKES_BOOLEAN | OPTION},
                [STRING_FORMAT] = {"format", TAKES_STRING | OPTION}}},
    {0}};
