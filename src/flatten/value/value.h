/* value/: a Modelica value while it is translated: its type, shape and variability, over ir
 * expressions. Values are constant once made, and live in the flattener's scratch arena.
 *
 *   type.h     types
 *   value.c    values, their fields and their items
 *   convert.c  a value as another type or shape wants it
 *   shape.h    sizes, and how to build one array from others */
#ifndef MINIMO_FLATTEN_VALUE_VALUE_H
#define MINIMO_FLATTEN_VALUE_VALUE_H

#include "flatten/value/type.h"

typedef struct Value Value;

typedef struct {
    ExprId size; /* a literal, except in functions; EXPR_NONE for a declared `:` */
    Type index;  /* Integer, Boolean or an enumeration; in the ir all count from 1 */
} Dimension;

typedef struct {
    Name name;
    const Value *value; /* with the record's dimensions before its own */
} Field;

struct Value {
    Type type;
    Variability variability;
    uint32_t rank;
    const Dimension *dimensions;
    ExprId expr; /* of rank `rank`; EXPR_NONE for a record or function */
    VEC(Field) fields;
};
typedef VEC(const Value *) ValueList;

static inline Variability variability_max(Variability a, Variability b)
{
    return a > b ? a : b;
}

static inline bool value_has_fields(const Value *value)
{
    return value->type.kind == KIND_RECORD || value->type.kind == KIND_FUNCTION;
}

/* value.c */

const Value *value_scalar(Flattener *fl, Type type, Variability variability, ExprId expr);
const Value *value_literal(Flattener *fl, Type type, Variability variability, double number);
const Value *value_integer(Flattener *fl, double number);

/* A copy to change; it shares the dimensions, but not the list of fields. */
Value *value_copy(Flattener *fl, const Value *value);

const Value *value_with_expr(Flattener *fl, const Value *value, ExprId expr);

/* The value, held to be no less variable than `variability`. */
const Value *value_raise(Flattener *fl, const Value *value, Variability variability);

/* The value with each local replaced, in its sizes too. */
const Value *value_substitute(Flattener *fl, const Value *value, ExprList locals,
                              const ExprId *values);

/* The item at a subscript, from 1, of the first dimension. Records too. */
const Value *value_item(Flattener *fl, const Value *array, ExprId subscript);

/* NULL, and no error, where there is none. */
const Value *value_field(const Value *record, Name name);

/* Items of one type and shape, one or more, as an array with `index` for its first dimension. */
const Value *value_array(Flattener *fl, ValueList items, Type index);

/* Appends the value itself or, for a record, the leaves of its fields in order: how values pass
 * into and out of ir functions. */
void value_leaves(Flattener *fl, const Value *value, ValueList *leaves);

/* Appends the expressions of the value's leaves. */
void value_exprs(Flattener *fl, const Value *value, ExprList *exprs);

/* A value shaped like `like` over other leaves. */
const Value *value_with_leaves(Flattener *fl, const Value *like, const ExprId *leaves);

/* For messages: "Real[3]", "Complex". */
const char *value_type_name(Flattener *fl, const Value *value);

/* convert.c */

/* `value` with the type of `like`'s elements; NULL, and no error, where it cannot have it. */
const Value *value_coerce(Flattener *fl, const Value *value, const Value *like);

/* Coerces one to the other; false, and no error, where neither can be. */
bool value_common_type(Flattener *fl, const Value **a, const Value **b);

/* `value` as it can be bound, assigned or passed to `target`: Integer as Real, fields in the
 * target's order, sizes equal where both are literals. Else an error at `span` about `what`, such
 * as "the binding of 'x'", and NULL. */
const Value *value_convert(Flattener *fl, const Value *value, const Value *target, Span span,
                           const char *what);

/* As value_convert, but the value keeps its own sizes, for the assignment to check. */
const Value *value_for_target(Flattener *fl, const Value *value, const Value *target, Span span,
                              const char *what);

/* Brings both to one type, as for the sides of an equation; or reports why not. */
bool value_unify(Flattener *fl, const Value **left, const Value **right, Span span,
                 const char *what);

/* Coerces all items to one type, and checks that they have one shape. `what` is as in "the
 * elements of an array". */
bool values_unify(Flattener *fl, ValueList items, Span span, const char *what);

#endif
