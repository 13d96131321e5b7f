/* Type coercion, and the checks that two values agree in type and shape. The only implicit
 * conversion is from Integer to Real (specification, 10.6.13), which also applies within arrays and
 * records. Sizes are compared here if both are literals, and otherwise at run time. */
#include "base/verify.h"
#include "flatten/value/shape.h"

static const Value *as_real(Flattener *fl, const Value *integer)
{
    Value *real = value_copy(fl, integer);
    double number;
    real->type = type_plain(KIND_REAL);
    if (expr_is_literal(fl->ir, integer->expr, &number))
        real->expr = expr_real(fl->ir, number);
    return real;
}

static const Value *coerce_fields(Flattener *fl, const Value *value, const Value *like)
{
    if (value->fields.count != like->fields.count)
        return NULL;
    Value *record = value_copy(fl, value);
    record->type = like->type;
    for (uint32_t i = 0; i < like->fields.count; i++) {
        ValueField wanted = like->fields.items[i];
        const Value *given = value->fields.items[i].name == wanted.name
                                 ? value->fields.items[i].value
                                 : value_field(value, wanted.name);
        if (!given || given->rank - value->rank != wanted.value->rank - like->rank)
            return NULL;
        record->fields.items[i] = (ValueField){wanted.name, value_coerce(fl, given, wanted.value)};
        if (!record->fields.items[i].value)
            return NULL;
    }
    return record;
}

const Value *value_coerce(Flattener *fl, const Value *value, const Value *like)
{
    if (value->type.kind == KIND_INTEGER && like->type.kind == KIND_REAL)
        return as_real(fl, value);
    if (!type_matches(fl, value->type, like->type))
        return NULL;
    return value->type.kind == KIND_RECORD ? coerce_fields(fl, value, like) : value;
}

bool value_common_type(Flattener *fl, const Value **a, const Value **b)
{
    if ((*a)->type.kind == KIND_FUNCTION)
        return false;
    const Value *coerced = value_coerce(fl, *b, *a);
    if (coerced) {
        *b = coerced;
        return true;
    }
    coerced = value_coerce(fl, *a, *b);
    if (coerced)
        *a = coerced;
    return coerced != NULL;
}

static void report_pair(Flattener *fl, const Value *a, const Value *b, Span span, const char *what)
{
    diag_error(fl->diags, span, "types do not agree in %s: %s and %s", what, value_type_name(fl, a),
               value_type_name(fl, b));
}

bool values_unify(Flattener *fl, ValueList items, Span span, const char *what)
{
    assert(items.count > 0);
    const Value *widest = items.items[0];
    VEC_EACH (item, items) {
        if (!value_common_type(fl, &widest, item) || shapes_differ(fl, widest, *item)) {
            report_pair(fl, items.items[0], *item, span, what);
            return false;
        }
    }
    VEC_EACH (item, items) {
        const Value *coerced = value_coerce(fl, *item, widest);
        *item = coerced ? coerced : *item;
    }
    return true;
}

/* Returns whether a field has different sizes in the records of an array. Its own dimensions begin
 * at `first`. */
static bool has_varying_size(const Value *field, uint32_t first)
{
    for (uint32_t i = first; first > 0 && i < field->rank; i++)
        if (field->dimensions[i].size == EXPR_NONE)
            return true;
    return false;
}

/* Reports the first field, at any depth, whose shape differs between two records of one type. */
static bool fields_fit(Flattener *fl, const Value *a, const Value *b, Span span, const char *what)
{
    if (a->type.kind != KIND_RECORD)
        return true;
    for (uint32_t i = 0; i < a->fields.count; i++) {
        const Value *left = a->fields.items[i].value;
        const Value *right = b->fields.items[i].value;
        if (has_varying_size(right, b->rank)) {
            diag_unsupported(fl->diags, span,
                             "passing on a whole array of records whose '%s' differ in size",
                             a->fields.items[i].name->text);
            return false;
        }
        if (shapes_differ(fl, left, right)) {
            diag_error(fl->diags, span, "the sizes of the field '%s' do not agree in %s: %s and %s",
                       a->fields.items[i].name->text, what, value_type_name(fl, left),
                       value_type_name(fl, right));
            return false;
        }
        if (!fields_fit(fl, left, right, span, what))
            return false;
    }
    return true;
}

/* Gives the value the target's literal sizes, where its own are known only after a function has
 * run. A run-time check makes sure that the two agree. */
static const Value *adopt_sizes(Flattener *fl, const Value *value, const Value *target, Span span)
{
    if (value->rank == 0 && value->type.kind != KIND_RECORD)
        return value;
    if (value->type.kind == KIND_RECORD) {
        Value *record = value_copy(fl, value);
        for (uint32_t i = 0; i < value->fields.count; i++)
            record->fields.items[i].value =
                adopt_sizes(fl, value->fields.items[i].value, target->fields.items[i].value, span);
        if (record->fields.count > 0)
            record->dimensions = record->fields.items[0].value->dimensions;
        return record;
    }

    for (uint32_t i = 0; i < value->rank; i++) {
        uint32_t count;
        ExprId size = value->dimensions[i].size;
        if (size == EXPR_NONE || dimension_count(fl, value->dimensions[i], &count) ||
            !dimension_count(fl, target->dimensions[i], &count))
            continue;
        Elementwise each = elementwise_begin(fl, value->dimensions, i);
        ExprId at = new_iterator(fl);
        const Value *item = value_item(fl, elementwise_item(&each, value), at);
        value = elementwise_end(&each, value_tabulate(fl, at, target->dimensions[i], item));
        value = value_with_size_check(fl, target->dimensions[i].size, size, value, span);
    }
    return value;
}

static void advise_conversion(Flattener *fl, const Value *value, const Value *target)
{
    TypeKind given = value->type.kind;
    TypeKind wanted = target->type.kind;
    if (given == KIND_REAL && wanted == KIND_INTEGER)
        diag_hint(fl->diags, "integer(x) rounds a Real down, and div(a, b) divides Integers");
    else if (given == KIND_BOOLEAN && type_is_numeric(target->type))
        diag_hint(fl->diags, "write 'if b then 1 else 0' for the number of a Boolean");
    else if (type_is_numeric(value->type) && wanted == KIND_BOOLEAN)
        diag_hint(fl->diags, "a Boolean is true, false or a comparison such as 'x > 0'");
    else if (given != KIND_STRING && wanted == KIND_STRING)
        diag_hint(fl->diags, "String(x) gives the text of a value");
    else if (value->rank == 0 && target->rank > 0)
        diag_hint(fl->diags, "fill(x, n) repeats a value, and so does 'each' before a modifier");
}

const Value *value_convert(Flattener *fl, const Value *value, const Value *target, Span span,
                           const char *what)
{
    const Value *coerced = value_coerce(fl, value, target);
    if (!coerced || shapes_differ(fl, value, target)) {
        diag_error(fl->diags, span, "%s must be %s, but is %s", what, value_type_name(fl, target),
                   value_type_name(fl, value));
        advise_conversion(fl, value, target);
        return NULL;
    }
    return fields_fit(fl, target, coerced, span, what) ? adopt_sizes(fl, coerced, target, span)
                                                       : NULL;
}

const Value *value_for_target(Flattener *fl, const Value *value, const Value *target, Span span,
                              const char *what)
{
    return value_convert(fl, value, target, span, what) ? value_coerce(fl, value, target) : NULL;
}

bool value_unify(Flattener *fl, const Value **left, const Value **right, Span span,
                 const char *what)
{
    const Value *a = *left;
    const Value *b = *right;
    if (!value_common_type(fl, &a, &b) || shapes_differ(fl, a, b)) {
        report_pair(fl, *left, *right, span, what);
        advise_conversion(fl, *right, *left);
        return false;
    }
    if (!fields_fit(fl, a, b, span, what))
        return false;
    *left = adopt_sizes(fl, a, b, span);
    *right = adopt_sizes(fl, b, a, span);
    return true;
}
