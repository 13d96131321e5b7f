/* Integers, Booleans and enumerations that are computed from continuously varying values.
 *
 * Such variables are evaluated only at events (specification, 3.8.4). The relations within a
 * function cause none, so a variable that takes the function's result would keep a stale value. The
 * result n is therefore replaced by integer(n + 0.5), and a Boolean b by (if b then 1 else 0) >
 * 0.5. These have the same values, and their zero-crossing functions change sign wherever n or b
 * jumps. */
#include "flatten/equation/equation.h"
#include "flatten/expression/lowering.h"

static bool is_between_events(const LowerContext *context, const Value *value)
{
    return value->variability == VARIABILITY_CONTINUOUS && !context->no_events &&
           !context->in_when && !context->in_initial && !context->is_clocked;
}

/* An event would repeat the effect of an impure call. */
static bool can_have_events(Flattener *fl, const Value *value)
{
    TypeKind kind = value->type.kind;
    return (kind == KIND_INTEGER || kind == KIND_BOOLEAN || kind == KIND_ENUMERATION) &&
           (ir_expr(fl->ir, value->expr).traits & (HAS_CALL | HAS_EFFECT)) == HAS_CALL;
}

const Value *with_events_at_jumps(const LowerContext *context, const Value *value)
{
    Flattener *fl = context->fl;
    Ir *ir = fl->ir;
    if (!is_between_events(context, value) || !can_have_events(fl, value))
        return value;
    Elementwise each = elementwise_begin(fl, value->dimensions, value->rank);
    ExprId item = elementwise_item(&each, value)->expr, half = expr_real(ir, 0.5);
    ExprId crossing = value->type.kind == KIND_BOOLEAN
                          ? expr_binary(ir, BUILTIN_GREATER,
                                        expr_if(ir, item, expr_real(ir, 1), expr_real(ir, 0)), half)
                          : expr_unary(ir, BUILTIN_INTEGER, expr_add(ir, item, half));
    return elementwise_end(
        &each, value_with_event(context, value->type, VARIABILITY_CONTINUOUS, crossing));
}

const Value *as_discrete(const LowerContext *context, const Value *target, const Value *value,
                         Span span)
{
    Flattener *fl = context->fl;
    TypeKind kind = target->type.kind;
    if (kind == KIND_REAL || kind == KIND_RECORD || !is_between_events(context, value))
        return value;
    const char *text = text_format(
        fl->ir->arena,
        "a value of type %s can change only at events, but this one may change between them",
        value_type_name(fl, target));
    VEC_PUSH(fl->ir->arena, fl->model->faults_unless_clocked,
             (FaultUnlessClocked){
                 value->expr, span, can_have_events(fl, value), text,
                 "compute it in a when-clause, or from relations outside noEvent and functions"});
    return with_events_at_jumps(context, value);
}
