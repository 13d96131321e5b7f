/* Array constructors (specification, 10.4): lists in braces, concatenation in brackets, and the
 * ranges `a:b` and `a:step:b`. Comprehensions are in iterator.c. */
#include "flatten/expression/lowering.h"

/* Braces */

static const Value *list_of(Flattener *fl, ValueList items, Span span, const char *what)
{
    return values_unify(fl, items, span, what) ? value_array(fl, items, type_plain(KIND_INTEGER))
                                               : NULL;
}

const Value *lower_array(const LowerContext *context, const AstExpr *expr)
{
    Flattener *fl = context->fl;
    ValueList items = {0};
    if (expr->items.count == 0) {
        diag_error(fl->diags, expr->span, "an array in braces needs at least one element");
        diag_hint(fl->diags, "zeros(0) or fill(x, 0) is an empty array");
        return NULL;
    }
    if (!lower_all(context, expr->items, &items))
        return NULL;
    return list_of(fl, items, expr->span, "the elements of an array");
}

/* Concatenation */

/* Returns whether listing the array's items costs no more than the text that made it. */
static bool is_listed(Flattener *fl, const Value *array)
{
    uint32_t count;
    return dimension_count(fl, array->dimensions[0], &count) &&
           (count <= IR_UNROLL_LIMIT || value_has_fields(array) ||
            ir_expr(fl->ir, array->expr).kind == EXPR_ARRAY);
}

static const Value *join_listed(Flattener *fl, const Value **parts, uint32_t count)
{
    ValueList items = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t size = 0;
        dimension_count(fl, parts[i]->dimensions[0], &size);
        for (uint32_t at = 1; at <= size; at++)
            VEC_PUSH(fl->scratch, items, value_item(fl, parts[i], expr_integer(fl->ir, at)));
    }
    return items.count > 0 ? value_array(fl, items, type_plain(KIND_INTEGER)) : parts[0];
}

/* Concatenates along the first dimension. The result at i is `if i <= n then front[i] else
 * back[i - n]`, and the parts are split in halves so that this expression has logarithmic depth. */
static const Value *concatenate_items(Flattener *fl, const Value **parts, uint32_t count)
{
    Ir *ir = fl->ir;
    uint32_t listed = 0;
    while (listed < count && is_listed(fl, parts[listed]))
        listed++;
    if (count == 1)
        return parts[0];
    if (listed == count)
        return join_listed(fl, parts, count);

    const Value *front = concatenate_items(fl, parts, count / 2);
    const Value *back = concatenate_items(fl, parts + count / 2, count - count / 2);
    ExprId split = front->dimensions[0].size;
    ExprId rest = back->dimensions[0].size;
    if (expr_is(ir, split, 0) || expr_is(ir, rest, 0))
        return expr_is(ir, split, 0) ? back : front;

    ExprId at = new_iterator(fl);
    const Value *first = value_item(fl, front, expr_is(ir, split, 1) ? EXPR_ONE : at);
    const Value *second =
        value_item(fl, back, expr_is(ir, rest, 1) ? EXPR_ONE : expr_subtract(ir, at, split));
    Value *item =
        value_copy(fl, value_if(fl, expr_binary(ir, BUILTIN_LESS_EQUAL, at, split), first, second));
    item->dimensions = first->dimensions;
    return value_tabulate(fl, at, dimension_of(expr_add(ir, split, rest)), item);
}

static bool can_join(Flattener *fl, uint32_t along, const Value **widest, const Value *part)
{
    if (!value_common_type(fl, widest, &part) || part->rank != (*widest)->rank)
        return false;
    for (uint32_t i = 0; i < part->rank; i++)
        if (i != along && sizes_differ(fl, part->dimensions[i].size, (*widest)->dimensions[i].size))
            return false;
    return true;
}

const Value *concatenate(Flattener *fl, uint32_t along, ValueList parts, Span span)
{
    const Value *widest = parts.items[0];
    Elementwise each = elementwise_begin(fl, widest->dimensions, along);
    Variability variability = VARIABILITY_CONSTANT;
    VEC_EACH (part, parts) {
        if (!can_join(fl, along, &widest, *part) ||
            (part != parts.items && !elementwise_join(&each, *part, span))) {
            diag_error(fl->diags, span, "%s and %s cannot be joined along dimension %u",
                       value_type_name(fl, parts.items[0]), value_type_name(fl, *part), along + 1);
            return NULL;
        }
        variability = variability_max(variability, (*part)->variability);
    }
    VEC_EACH (part, parts) {
        for (uint32_t i = along + 1; i < widest->rank; i++)
            *part = value_with_size_check(fl, widest->dimensions[i].size,
                                          (*part)->dimensions[i].size, *part, span);
        *part = elementwise_item(&each, value_coerce(fl, *part, widest));
    }
    return value_raise_variability(
        fl, elementwise_end(&each, concatenate_items(fl, parts.items, parts.count)), variability);
}

/* `[a, b; c, d]` joins along the second dimension, and then along the first. */
const Value *lower_matrix(const LowerContext *context, const AstExpr *expr)
{
    Flattener *fl = context->fl;
    bool is_row = expr->kind == AST_MATRIX_ROW;
    ValueList parts = {0};
    if (!lower_all(context, expr->items, &parts) || parts.count == 0)
        return NULL;
    uint32_t rank = 0;
    VEC_EACH (part, parts)
        rank = (*part)->rank > rank ? (*part)->rank : rank;
    if (rank == 0) {
        const Value *row = list_of(fl, parts, expr->span, "the elements of a matrix");
        return row ? value_array(fl, (ValueList){&row, 1, 1}, type_plain(KIND_INTEGER)) : NULL;
    }
    VEC_EACH (part, parts)
        *part = value_promote(fl, *part, rank > 2 ? rank : 2);
    return concatenate(fl, is_row ? 1 : 0, parts, expr->span);
}

/* Ranges */

/* Rounding can leave a Real range just short of its end, as in 0:0.1:0.3. This fraction of a step
 * is added before the number of steps is rounded down. */
#define RANGE_SLACK 1e-10

typedef struct {
    Type type;
    Variability variability;
    ExprId first, step, last; /* are positions, for Booleans and enumerations */
} RangeBounds;

static bool lower_range_bounds(const LowerContext *context, const AstExpr *expr, RangeBounds *range)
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
    *range = (RangeBounds){
        .type = type,
        .variability = variability_max(variability_max(first->variability, last->variability),
                                       step->variability),
        .first = try_evaluate(context, index_position(fl, first)),
        .step = try_evaluate(context, step->expr),
        .last = try_evaluate(context, index_position(fl, last))};
    return true;
}

/* The size is max(floor((last - first)/step) + 1, 0), simplified for an Integer step of 1. */
static ExprId range_size(Ir *ir, const RangeBounds *range)
{
    ExprId steps = expr_subtract(ir, range->last, range->first);
    if (range->type.kind == KIND_REAL || !expr_is(ir, range->step, 1)) {
        steps = expr_divide(ir, steps, range->step);
        if (range->type.kind == KIND_REAL)
            steps = expr_add(ir, steps, expr_real(ir, RANGE_SLACK));
        steps = expr_unary(ir, BUILTIN_INTEGER, steps);
    } else if (expr_is(ir, range->first, 1)) {
        bool is_size = ir_expr(ir, range->last).kind == EXPR_SIZE;
        return is_size ? range->last : expr_binary(ir, BUILTIN_MAX, range->last, EXPR_ZERO);
    }
    return expr_binary(ir, BUILTIN_MAX, expr_add(ir, steps, EXPR_ONE), EXPR_ZERO);
}

static ExprId range_item(Ir *ir, const RangeBounds *range, ExprId at)
{
    if (range->type.kind != KIND_REAL && expr_is(ir, range->step, 1))
        return expr_add(ir, at, expr_subtract(ir, range->first, EXPR_ONE));
    ExprId steps = expr_subtract(ir, at, EXPR_ONE);
    return expr_add(ir, range->first, expr_multiply(ir, steps, range->step));
}

const Value *lower_range_constructor(const LowerContext *context, const AstExpr *expr)
{
    Flattener *fl = context->fl;
    RangeBounds range;
    if (!lower_range_bounds(context, expr, &range))
        return NULL;
    if (expr_is(fl->ir, range.step, 0)) {
        diag_error(fl->diags, expr->range.step->span, "the step of a range cannot be zero");
        return NULL;
    }
    ExprId size =
        evaluate_size(context, range_size(fl->ir, &range), expr->span, "the size of this range");
    if (size == EXPR_NONE)
        return NULL;
    ExprId at = new_iterator(fl);
    const Value *item = index_at(fl, range.type, range.variability, range_item(fl->ir, &range, at));
    return value_tabulate(fl, at, dimension_of(size), item);
}
