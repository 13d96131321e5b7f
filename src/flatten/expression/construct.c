/* Arrays from braces and brackets (specification, 10.4). */
#include "flatten/expression/lowering.h"

static const Value *list_of(Flattener *fl, ValueList items, Span span, const char *what)
{
    return values_unify(fl, items, span, what) ? value_array(fl, items, type_plain(KIND_INTEGER))
                                               : NULL;
}

const Value *lower_array(const Context *context, const AstExpr *expr)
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

/* Whether listing the items costs no more than the text that made them. */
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

/* Along the first dimension; by halves, so that the rule for an item stays shallow. */
static const Value *join(Flattener *fl, const Value **parts, uint32_t count)
{
    Ir *ir = fl->ir;
    uint32_t listed = 0;
    while (listed < count && is_listed(fl, parts[listed]))
        listed++;
    if (count == 1)
        return parts[0];
    if (listed == count)
        return join_listed(fl, parts, count);

    const Value *front = join(fl, parts, count / 2);
    const Value *back = join(fl, parts + count / 2, count - count / 2);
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
    Sweep sweep = sweep_begin(fl, widest->dimensions, along);
    Variability variability = VARIABILITY_CONSTANT;
    VEC_EACH (part, parts) {
        if (!can_join(fl, along, &widest, *part) ||
            (part != parts.items && !sweep_join(&sweep, *part, span))) {
            diag_error(fl->diags, span, "%s and %s cannot be joined along dimension %u",
                       value_type_name(fl, parts.items[0]), value_type_name(fl, *part), along + 1);
            return NULL;
        }
        variability = variability_max(variability, (*part)->variability);
    }
    VEC_EACH (part, parts) {
        for (uint32_t i = along + 1; i < widest->rank; i++)
            *part = value_checked(fl, widest->dimensions[i].size, (*part)->dimensions[i].size,
                                  *part, span);
        *part = sweep_item(&sweep, value_coerce(fl, *part, widest));
    }
    return value_raise(fl, sweep_end(&sweep, join(fl, parts.items, parts.count)), variability);
}

/* `[a, b; c, d]` joins along the second dimension, and then along the first. */
const Value *lower_matrix(const Context *context, const AstExpr *expr)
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
