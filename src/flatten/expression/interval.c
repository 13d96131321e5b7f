/* `a:b` and `a:step:b` (specification, 10.4.3). */
#include "flatten/expression/lowering.h"

/* The part of a step by which rounding may leave a range short of its end, as in 0:0.1:0.3. */
#define RANGE_SLACK 1e-10

typedef struct {
    Type type;
    Variability variability;
    ExprId first, step, last; /* positions, for Booleans and enumerations */
} Interval;

static bool type_interval(const Context *context, const AstExpr *expr, Interval *interval)
{
    Flattener *fl = context->fl;
    const Value *first = lower(context, expr->range.first);
    const Value *step = expr->range.step ? lower(context, expr->range.step) : value_integer(fl, 1);
    const Value *last = lower(context, expr->range.last);
    if (!first || !step || !last)
        return false;

    ValueList bounds = {(const Value *[]){first, last, step}, expr->range.step ? 3 : 2, 3};
    if (!values_unify(fl, bounds, expr->span, "the bounds of a range"))
        return false;
    Type type = bounds.items[0]->type;
    bool is_ordinal = type_is_ordinal(type);
    if (first->rank > 0 || !(type_is_numeric(type) || (is_ordinal && !expr->range.step))) {
        diag_error(fl->diags, expr->span, "a range %scannot run over %s",
                   is_ordinal ? "with a step " : "", value_type_name(fl, first));
        return false;
    }
    *interval =
        (Interval){.type = type,
                   .variability = variability_max(
                       variability_max(first->variability, last->variability), step->variability),
                   .first = settle(context, index_position(fl, first)),
                   .step = settle(context, step->expr),
                   .last = settle(context, index_position(fl, last))};
    return true;
}

static ExprId interval_size(Ir *ir, const Interval *interval)
{
    ExprId steps = expr_subtract(ir, interval->last, interval->first);
    if (interval->type.kind == KIND_REAL || !expr_is(ir, interval->step, 1)) {
        steps = expr_divide(ir, steps, interval->step);
        if (interval->type.kind == KIND_REAL)
            steps = expr_add(ir, steps, expr_real(ir, RANGE_SLACK));
        steps = expr_unary(ir, BUILTIN_INTEGER, steps);
    } else if (expr_is(ir, interval->first, 1)) {
        bool is_size = ir_expr(ir, interval->last).kind == EXPR_SIZE;
        return is_size ? interval->last : expr_binary(ir, BUILTIN_MAX, interval->last, EXPR_ZERO);
    }
    return expr_binary(ir, BUILTIN_MAX, expr_add(ir, steps, EXPR_ONE), EXPR_ZERO);
}

static ExprId interval_item(Ir *ir, const Interval *interval, ExprId at)
{
    if (interval->type.kind != KIND_REAL && expr_is(ir, interval->step, 1))
        return expr_add(ir, at, expr_subtract(ir, interval->first, EXPR_ONE));
    ExprId steps = expr_subtract(ir, at, EXPR_ONE);
    return expr_add(ir, interval->first, expr_multiply(ir, steps, interval->step));
}

const Value *lower_interval(const Context *context, const AstExpr *expr)
{
    Flattener *fl = context->fl;
    Interval interval;
    if (!type_interval(context, expr, &interval))
        return NULL;
    if (expr_is(fl->ir, interval.step, 0)) {
        diag_error(fl->diags, expr->range.step->span, "the step of a range cannot be zero");
        return NULL;
    }
    ExprId size = settle_size(context, interval_size(fl->ir, &interval), expr->span,
                              "the size of this range");
    if (size == EXPR_NONE)
        return NULL;
    ExprId at = new_iterator(fl);
    const Value *item =
        index_at(fl, interval.type, interval.variability, interval_item(fl->ir, &interval, at));
    return value_tabulate(fl, at, dimension_of(size), item);
}
