/* Constructs values, and takes them apart into fields, items and leaves. An operation on a record
 * recurses into its fields. Every field has the record's dimensions before its own, so that
 * `r[i].x` is item i of the field x. */
#include "flatten/value/value.h"

#include "base/verify.h"
#include "flatten/value/shape.h"
#include "ir/rewrite.h"

const char *value_type_name(Flattener *fl, const Value *value)
{
    Text text = {.arena = fl->scratch};
    text_add(&text, type_name(fl, value->type));
    for (uint32_t i = 0; i < value->rank; i++) {
        uint32_t count;
        text_add(&text, i == 0 ? "[" : ", ");
        if (dimension_count(fl, value->dimensions[i], &count))
            text_addf(&text, "%u", count);
        else
            text_add(&text, ":");
    }
    text_add(&text, value->rank > 0 ? "]" : "");
    return text_string(&text);
}

const Value *value_scalar(Flattener *fl, Type type, Variability variability, ExprId expr)
{
    Value *value = ARENA_NEW(fl->scratch, Value);
    *value = (Value){.type = type, .variability = variability, .expr = expr};
    return value;
}

const Value *value_literal(Flattener *fl, Type type, Variability variability, double number)
{
    return value_scalar(fl, type, variability, expr_literal(fl->ir, type_scalar(type), number));
}

const Value *value_integer(Flattener *fl, double number)
{
    return value_literal(fl, type_plain(KIND_INTEGER), VARIABILITY_CONSTANT, number);
}

Value *value_copy(Flattener *fl, const Value *value)
{
    Value *copy = ARENA_COPY(fl->scratch, Value, value, 1);
    copy->fields.capacity = value->fields.count;
    if (value->fields.count > 0)
        copy->fields.items =
            ARENA_COPY(fl->scratch, ValueField, value->fields.items, value->fields.count);
    return copy;
}

const Value *value_with_expr(Flattener *fl, const Value *value, ExprId expr)
{
    Value *copy = value_copy(fl, value);
    copy->expr = expr;
    return copy;
}

const Value *value_raise_variability(Flattener *fl, const Value *value, Variability variability)
{
    if (value->variability >= variability && !value_has_fields(value))
        return value;
    Value *raised = value_copy(fl, value);
    raised->variability = variability_max(value->variability, variability);
    VEC_EACH (field, raised->fields)
        field->value = value_raise_variability(fl, field->value, variability);
    return raised;
}

const Value *value_field(const Value *record, Name name)
{
    VEC_EACH (field, record->fields)
        if (field->name == name)
            return field->value;
    return NULL;
}

static Dimension *copy_dimensions(Flattener *fl, const Value *value)
{
    return value->rank > 0 ? ARENA_COPY(fl->scratch, Dimension, value->dimensions, value->rank)
                           : NULL;
}

/* A field may have a different size in each record of an array, and that size is then EXPR_NONE.
 * Once one item has been selected, its size can be taken from its expression. */
static void find_open_sizes(Flattener *fl, Value *item)
{
    for (uint32_t i = 0; i < item->rank; i++) {
        if (item->dimensions[i].size != EXPR_NONE)
            continue;
        Dimension *dimensions = copy_dimensions(fl, item);
        dimensions[i].size = expr_size(fl->ir, item->expr, i);
        item->dimensions = dimensions;
    }
}

const Value *value_item(Flattener *fl, const Value *array, ExprId subscript)
{
    assert(array->rank > 0);
    Value *item = value_copy(fl, array);
    item->rank--;
    item->dimensions++;
    VEC_EACH (field, item->fields)
        field->value = value_item(fl, field->value, subscript);
    if (!value_has_fields(array)) {
        item->expr = expr_element(fl->ir, array->expr, subscript);
        find_open_sizes(fl, item);
    }
    return item;
}

static Dimension *array_dimensions(Flattener *fl, ValueList items, Type index)
{
    const Value *first = items.items[0];
    Dimension *dimensions = ARENA_ARRAY(fl->scratch, Dimension, first->rank + 1);
    dimensions[0] = (Dimension){expr_integer(fl->ir, items.count), index};
    for (uint32_t i = 0; i < first->rank; i++) {
        dimensions[i + 1] = first->dimensions[i];
        VEC_EACH (item, items) {
            ExprId size = (*item)->dimensions[i].size;
            if (size == EXPR_NONE || sizes_differ(fl, size, first->dimensions[i].size))
                dimensions[i + 1].size = EXPR_NONE;
        }
    }
    return dimensions;
}

const Value *value_array(Flattener *fl, ValueList items, Type index)
{
    assert(items.count > 0);
    Value *array = value_copy(fl, items.items[0]);
    array->rank++;
    array->dimensions = array_dimensions(fl, items, index);
    VEC_EACH (item, items)
        array->variability = variability_max(array->variability, (*item)->variability);

    VEC_EACH (field, array->fields) {
        ValueList column = {ARENA_ARRAY(fl->scratch, const Value *, items.count), items.count,
                            items.count};
        for (uint32_t i = 0; i < items.count; i++) {
            const Value *own = value_field(items.items[i], field->name);
            column.items[i] = own ? own : field->value;
        }
        field->value = value_array(fl, column, index);
    }
    if (!value_has_fields(array)) {
        ExprId *exprs = ARENA_ARRAY(fl->scratch, ExprId, items.count);
        for (uint32_t i = 0; i < items.count; i++)
            exprs[i] = items.items[i]->expr;
        array->expr = expr_array(fl->ir, exprs, items.count);
    }
    return array;
}

void value_leaves(Flattener *fl, const Value *value, ValueList *leaves)
{
    if (!value_has_fields(value))
        VEC_PUSH(fl->scratch, *leaves, value);
    VEC_EACH (field, value->fields)
        value_leaves(fl, field->value, leaves);
}

void value_exprs(Flattener *fl, const Value *value, ExprList *exprs)
{
    if (!value_has_fields(value))
        VEC_PUSH(fl->scratch, *exprs, value->expr);
    VEC_EACH (field, value->fields)
        value_exprs(fl, field->value, exprs);
}

static const Value *take_leaves(Flattener *fl, const Value *like, const ExprId **next)
{
    Value *value = value_copy(fl, like);
    if (!value_has_fields(like))
        value->expr = *(*next)++;
    VEC_EACH (field, value->fields)
        field->value = take_leaves(fl, field->value, next);
    return value;
}

const Value *value_with_leaves(Flattener *fl, const Value *like, const ExprId *leaves)
{
    return take_leaves(fl, like, &leaves);
}

static ExprId substitute_any(Ir *ir, ExprId expr, ExprList locals, const ExprId *values)
{
    return expr == EXPR_NONE ? expr : substitute(ir, expr, locals.items, values, locals.count);
}

const Value *value_substitute(Flattener *fl, const Value *value, ExprList locals,
                              const ExprId *values)
{
    Value *result = value_copy(fl, value);
    Dimension *dimensions = copy_dimensions(fl, value);
    for (uint32_t i = 0; i < value->rank; i++)
        dimensions[i].size = substitute_any(fl->ir, dimensions[i].size, locals, values);
    result->dimensions = dimensions;
    result->expr = substitute_any(fl->ir, value->expr, locals, values);
    VEC_EACH (field, result->fields)
        field->value = value_substitute(fl, field->value, locals, values);
    return result;
}
