/* Array sizes, and the operations that build arrays: repetition, slicing, promotion, reduction and
 * element-wise operations.
 *
 * Each operation describes one item of its result in terms of a symbolic iterator, and wraps that
 * in a comprehension. For example, a + b becomes {a[i] + b[i] for i in 1:n}. Subscripting a
 * comprehension substitutes the subscript for the iterator, so nested operations fuse, and the cost
 * of translation does not depend on n. */
#include "flatten/value/shape.h"

#include "base/verify.h"
#include "ir/rewrite.h"

/* Sizes */

Dimension dimension_of(ExprId size)
{
    return (Dimension){size, type_plain(KIND_INTEGER)};
}

bool dimension_count(const Flattener *fl, Dimension dimension, uint32_t *count)
{
    double number;
    if (dimension.size == EXPR_NONE || !expr_is_literal(fl->ir, dimension.size, &number) ||
        !(number >= 0 && number <= UINT32_MAX))
        return false;
    *count = (uint32_t)number;
    return true;
}

uint32_t dimension_size(const Flattener *fl, Dimension dimension)
{
    return (uint32_t)ir_expr(fl->ir, dimension.size).number;
}

uint32_t *dimension_sizes(Flattener *fl, const Dimension *dimensions, uint32_t rank)
{
    uint32_t *sizes = ARENA_ARRAY(fl->scratch, uint32_t, rank);
    for (uint32_t i = 0; i < rank; i++)
        dimension_count(fl, dimensions[i], &sizes[i]);
    return sizes;
}

double dimensions_product(const Ir *ir, const Dimension *dimensions, uint32_t rank)
{
    double product = 1;
    for (uint32_t i = 0; i < rank; i++)
        product *= ir_expr(ir, dimensions[i].size).number;
    return product;
}

uint32_t value_length(const Flattener *fl, const Value *array)
{
    return dimension_size(fl, array->dimensions[0]);
}

uint32_t expr_length(Ir *ir, ExprId array)
{
    double length = 0;
    expr_is_literal(ir, expr_size(ir, array, 0), &length);
    return (uint32_t)length;
}

void add_scalars(Flattener *fl, ExprId array, ExprList *scalars)
{
    if (ir_expr(fl->ir, array).rank == 0) {
        VEC_PUSH(fl->scratch, *scalars, array);
        return;
    }
    uint32_t length = expr_length(fl->ir, array);
    for (uint32_t i = 1; i <= length; i++)
        add_scalars(fl, expr_element(fl->ir, array, expr_integer(fl->ir, i)), scalars);
}

bool sizes_differ(const Flattener *fl, ExprId a, ExprId b)
{
    uint32_t first, second;
    return dimension_count(fl, dimension_of(a), &first) &&
           dimension_count(fl, dimension_of(b), &second) && first != second;
}

bool shapes_differ(const Flattener *fl, const Value *a, const Value *b)
{
    if (a->rank != b->rank)
        return true;
    for (uint32_t i = 0; i < a->rank; i++)
        if (sizes_differ(fl, a->dimensions[i].size, b->dimensions[i].size))
            return true;
    return false;
}

/* Building arrays */

ExprId new_iterator(Flattener *fl)
{
    return ir_new_local(fl->ir, "i", TYPE_INTEGER, 0);
}

/* This search looks for `{a, b, ...}[f(iterator)]`, where the list has at least `count` items. */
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

/* Returns one expression for each iteration if `item` subscripts an explicit list with the
 * iterator, and otherwise an empty list. Unrolling then costs no more than the list did. It lets
 * the zeros of the list fold, and shows which variable each element reads. The ir unrolls short
 * arrays itself. */
static ExprList unroll_over_list(Flattener *fl, ExprId iterator, ExprId size, ExprId item)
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
        ExprList items = unroll_over_list(fl, iterator, dimension.size, item->expr);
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
    ExprList terms = unroll_over_list(fl, iterator, count, term);
    return terms.count > 0 ? reduce_terms(fl, reduction, terms.items, terms.count)
                           : expr_reduce(fl->ir, reduction, iterator, count, term);
}

Elementwise elementwise_begin(Flattener *fl, const Dimension *dimensions, uint32_t rank)
{
    Elementwise each = {.fl = fl, .rank = rank};
    if (rank == 0)
        return each;
    each.dimensions = ARENA_COPY(fl->scratch, Dimension, dimensions, rank);
    each.iterators = ARENA_ARRAY(fl->scratch, ExprId, rank);
    for (uint32_t i = 0; i < rank; i++)
        each.iterators[i] = new_iterator(fl);
    return each;
}

bool elementwise_join(Elementwise *each, const Value *array, Span span)
{
    assert(array->rank >= each->rank);
    for (uint32_t i = 0; i < each->rank; i++) {
        ExprId size = each->dimensions[i].size;
        ExprId other = array->dimensions[i].size;
        if (size == EXPR_NONE || other == EXPR_NONE || sizes_differ(each->fl, size, other))
            return false;
        each->dimensions[i].size = with_size_check(each->fl, size, other, size, span);
    }
    return true;
}

bool elementwise_operands(Flattener *fl, ValueList operands, Span span, Elementwise *each)
{
    *each = elementwise_begin(fl, NULL, 0);
    VEC_EACH (operand, operands) {
        if ((*operand)->rank == 0)
            continue;
        if (each->rank == 0)
            *each = elementwise_begin(fl, (*operand)->dimensions, (*operand)->rank);
        else if ((*operand)->rank != each->rank || !elementwise_join(each, *operand, span))
            return false;
    }
    return true;
}

const Value *elementwise_item(const Elementwise *each, const Value *value)
{
    for (uint32_t i = 0; i < each->rank && value->rank > 0; i++)
        value = value_item(each->fl, value, each->iterators[i]);
    return value;
}

const Value *elementwise_end(const Elementwise *each, const Value *item)
{
    for (uint32_t i = each->rank; item && i-- > 0;)
        item = value_tabulate(each->fl, each->iterators[i], each->dimensions[i], item);
    return item;
}

const Value *identity_matrix(Flattener *fl, ExprId size)
{
    Elementwise each =
        elementwise_begin(fl, (Dimension[]){dimension_of(size), dimension_of(size)}, 2);
    ExprId on_diagonal = expr_binary(fl->ir, BUILTIN_EQUAL, each.iterators[0], each.iterators[1]);
    return elementwise_end(&each, value_scalar(fl, type_plain(KIND_INTEGER), VARIABILITY_CONSTANT,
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
    Elementwise each = elementwise_begin(fl, value->dimensions, value->rank);
    const Value *item = elementwise_item(&each, value);
    for (uint32_t i = value->rank; i < rank; i++)
        item = value_array(fl, (ValueList){&item, 1, 1}, type_plain(KIND_INTEGER));
    return elementwise_end(&each, item);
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
    assert(first + subscripts.count <= array->rank);
    Elementwise each = elementwise_begin(fl, array->dimensions, first);
    const Value *item = elementwise_item(&each, array);
    const Value *slice =
        elementwise_end(&each, slice_from(fl, item, subscripts.items, subscripts.count));
    VEC_EACH (subscript, subscripts)
        if (*subscript)
            slice = value_raise_variability(fl, slice, (*subscript)->variability);
    return slice;
}
