/* Arrays as rules for their items. */
#include "flatten/value/shape.h"

#include "ir/rewrite.h"

ExprId new_iterator(Flattener *fl)
{
    return ir_new_local(fl->ir, "i", TYPE_INTEGER, 0);
}

typedef struct {
    Visitor visitor;
    Ir *ir;
    ExprId iterator;
    uint32_t count;
    bool found;
} ListSearch;

static bool search_list(Visitor *visitor, ExprId id)
{
    ListSearch *search = (ListSearch *)visitor;
    Ir *ir = search->ir;
    Expr node = ir_expr(ir, id);
    double size;
    if (node.kind == EXPR_ELEMENT && ir_expr(ir, expr_root(ir, id)).kind == EXPR_ARRAY &&
        expr_is_literal(ir, expr_size(ir, node.operands[0], 0), &size) && size >= search->count &&
        expr_contains(ir, node.operands[1], search->iterator))
        search->found = true;
    return !search->found;
}

/* Where the item picks from a written list, one expression for each item costs no more than that
 * list did, and lets its zeros fold and its variables be told apart. Else the result is empty. */
static ExprList write_out(Flattener *fl, ExprId iterator, ExprId size, ExprId item)
{
    ExprList items = {0};
    ListSearch search = {.visitor = {.ir = fl->ir,
                                     .scratch = fl->scratch,
                                     .traits = HAS_LOCAL,
                                     .enter = search_list},
                         .ir = fl->ir,
                         .iterator = iterator};
    if (!dimension_count(fl, dimension_of(size), &search.count) || search.count <= IR_UNROLL_LIMIT)
        return items;
    visit(&search.visitor, item);
    for (uint32_t i = 1; search.found && i <= search.count; i++) {
        ExprId position = expr_integer(fl->ir, i);
        VEC_PUSH(fl->scratch, items, substitute(fl->ir, item, &iterator, &position, 1));
    }
    return items;
}

const Value *value_tabulate(Flattener *fl, ExprId iterator, Dimension dimension, const Value *item)
{
    Dimension *dimensions = ARENA_ARRAY(fl->scratch, Dimension, item->rank + 1);
    dimensions[0] = dimension;
    for (uint32_t i = 0; i < item->rank; i++)
        dimensions[i + 1] = item->dimensions[i];

    Value *array = value_copy(fl, item);
    array->rank++;
    array->dimensions = dimensions;
    VEC_EACH (field, array->fields)
        field->value = value_tabulate(fl, iterator, dimension, field->value);
    if (!value_has_fields(item)) {
        ExprList items = write_out(fl, iterator, dimension.size, item->expr);
        array->expr = items.count > 0 ? expr_array(fl->ir, items.items, items.count)
                                      : expr_tabulate(fl->ir, iterator, dimension.size, item->expr);
    }
    return array;
}

const Value *value_repeat(Flattener *fl, const Value *item, const Dimension *dimensions,
                          uint32_t rank)
{
    for (uint32_t i = rank; i-- > 0;)
        item = value_tabulate(fl, new_iterator(fl), dimensions[i], item);
    return item;
}

ExprId reduce_terms(Flattener *fl, Reduction reduction, const ExprId *terms, uint32_t count)
{
    static const Builtin operations[] = {[REDUCE_PRODUCT] = BUILTIN_MULTIPLY,
                                         [REDUCE_MIN] = BUILTIN_MIN,
                                         [REDUCE_MAX] = BUILTIN_MAX};
    if (reduction == REDUCE_SUM && count > 1)
        return expr_sum(fl->ir, terms, count);
    return expr_join(fl->ir, operations[reduction], terms, count);
}

ExprId reduce_term(Flattener *fl, Reduction reduction, ExprId iterator, ExprId count, ExprId term)
{
    ExprList terms = write_out(fl, iterator, count, term);
    return terms.count > 0 ? reduce_terms(fl, reduction, terms.items, terms.count)
                           : expr_reduce(fl->ir, reduction, iterator, count, term);
}

Sweep sweep_begin(Flattener *fl, const Dimension *dimensions, uint32_t rank)
{
    Sweep sweep = {.fl = fl, .rank = rank};
    if (rank == 0)
        return sweep;
    sweep.dimensions = ARENA_COPY(fl->scratch, Dimension, dimensions, rank);
    sweep.iterators = ARENA_ARRAY(fl->scratch, ExprId, rank);
    for (uint32_t i = 0; i < rank; i++)
        sweep.iterators[i] = new_iterator(fl);
    return sweep;
}

bool sweep_join(Sweep *sweep, const Value *array, Span span)
{
    for (uint32_t i = 0; i < sweep->rank; i++) {
        ExprId size = sweep->dimensions[i].size;
        ExprId other = array->dimensions[i].size;
        if (size == EXPR_NONE || other == EXPR_NONE || sizes_differ(sweep->fl, size, other))
            return false;
        sweep->dimensions[i].size = size_checked(sweep->fl, size, other, size, span);
    }
    return true;
}

bool sweep_operands(Flattener *fl, ValueList operands, Span span, Sweep *sweep)
{
    *sweep = sweep_begin(fl, NULL, 0);
    VEC_EACH (operand, operands) {
        if ((*operand)->rank == 0)
            continue;
        if (sweep->rank == 0)
            *sweep = sweep_begin(fl, (*operand)->dimensions, (*operand)->rank);
        else if ((*operand)->rank != sweep->rank || !sweep_join(sweep, *operand, span))
            return false;
    }
    return true;
}

const Value *sweep_item(const Sweep *sweep, const Value *value)
{
    for (uint32_t i = 0; i < sweep->rank && value->rank > 0; i++)
        value = value_item(sweep->fl, value, sweep->iterators[i]);
    return value;
}

const Value *sweep_end(const Sweep *sweep, const Value *item)
{
    for (uint32_t i = sweep->rank; item && i-- > 0;)
        item = value_tabulate(sweep->fl, sweep->iterators[i], sweep->dimensions[i], item);
    return item;
}

const Value *identity_matrix(Flattener *fl, ExprId size)
{
    Sweep sweep = sweep_begin(fl, (Dimension[]){dimension_of(size), dimension_of(size)}, 2);
    ExprId on_diagonal = expr_binary(fl->ir, BUILTIN_EQUAL, sweep.iterators[0], sweep.iterators[1]);
    return sweep_end(&sweep, value_scalar(fl, type_plain(KIND_INTEGER), VARIABILITY_CONSTANT,
                                          expr_if(fl->ir, on_diagonal, EXPR_ONE, EXPR_ZERO)));
}

const Value *value_if(Flattener *fl, ExprId condition, const Value *then, const Value *otherwise)
{
    Value *value = value_copy(fl, then);
    value->variability = variability_max(then->variability, otherwise->variability);
    if (then->rank > 0) {
        Dimension *dimensions = ARENA_COPY(fl->scratch, Dimension, then->dimensions, then->rank);
        for (uint32_t i = 0; i < then->rank; i++) {
            ExprId size = dimensions[i].size;
            ExprId other = otherwise->dimensions[i].size;
            if (size != other)
                dimensions[i].size =
                    size && other ? expr_if(fl->ir, condition, size, other) : EXPR_NONE;
        }
        value->dimensions = dimensions;
    }
    for (uint32_t i = 0; i < then->fields.count; i++)
        value->fields.items[i].value =
            value_if(fl, condition, then->fields.items[i].value, otherwise->fields.items[i].value);
    if (!value_has_fields(then))
        value->expr = expr_if(fl->ir, condition, then->expr, otherwise->expr);
    return value;
}

const Value *value_promote(Flattener *fl, const Value *value, uint32_t rank)
{
    if (value->rank >= rank)
        return value;
    Sweep sweep = sweep_begin(fl, value->dimensions, value->rank);
    const Value *item = sweep_item(&sweep, value);
    for (uint32_t i = value->rank; i < rank; i++)
        item = value_array(fl, (ValueList){&item, 1, 1}, type_plain(KIND_INTEGER));
    return sweep_end(&sweep, item);
}

static const Value *slice_from(Flattener *fl, const Value *array, const Value **subscripts,
                               uint32_t count)
{
    while (count > 0 && !subscripts[count - 1])
        count--;
    if (count == 0)
        return array;

    const Value *subscript = subscripts[0];
    if (subscript && subscript->rank == 0)
        return slice_from(fl, value_item(fl, array, subscript->expr), subscripts + 1, count - 1);

    ExprId at = new_iterator(fl);
    ExprId position = subscript ? expr_element(fl->ir, subscript->expr, at) : at;
    const Value *item = slice_from(fl, value_item(fl, array, position), subscripts + 1, count - 1);
    return value_tabulate(fl, at, (subscript ? subscript : array)->dimensions[0], item);
}

const Value *value_slice(Flattener *fl, const Value *array, uint32_t first, ValueList subscripts)
{
    if (subscripts.count == 0)
        return array;
    Sweep sweep = sweep_begin(fl, array->dimensions, first);
    const Value *item = sweep_item(&sweep, array);
    const Value *slice =
        sweep_end(&sweep, slice_from(fl, item, subscripts.items, subscripts.count));
    VEC_EACH (subscript, subscripts)
        if (*subscript)
            slice = value_raise(fl, slice, (*subscript)->variability);
    return slice;
}
